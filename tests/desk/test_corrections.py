import pytest

from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.team_chart import team_event
from upfloat import Game, InputError
from upfloat.desk.actions.results import CorrectResult
from upfloat.desk.results import late
from upfloat.desk.results.effects import effects

FIRST = {"round": 1, "white": 1, "black": 5}


def games(arbiter):
    return arbiter.section.tournament.round(1).games


def test_reversed_colours_keep_the_winner(arbiter):
    arbiter.play_round()
    arbiter("swap-colours", **FIRST)
    arbiter("set-rated", round=1, white=5, black=1, rated=False)
    assert games(arbiter)[0] == Game(5, 1, "0-1", rated=False)


def test_players_who_sat_at_each_others_boards(arbiter):
    arbiter.play_round()
    arbiter("exchange-players", round=1, player=5, other=6)
    assert [game[:3] for game in games(arbiter)[:2]] == [(1, 6, "1-0"), (5, 2, "1-0")]
    with pytest.raises(InputError, match="another board"):
        arbiter("exchange-players", round=1, player=1, other=6)


def test_a_disputed_board_is_settled_before_it_is_changed(arbiter):
    arbiter.play_round()
    arbiter("enter-result", **FIRST, result="0-1")
    with pytest.raises(InputError, match="Choose the correct one first"):
        arbiter("swap-colours", **FIRST)


def test_a_correction_for_rating_only_goes_with_its_round(folder):
    arbiter = in_fide_mode(folder)
    arbiter.play_round()
    arbiter.play_round()
    arbiter("correct-result", **FIRST, result="0-1")
    arbiter("leave-fide-mode")
    arbiter("unpair-round", round=2)
    arbiter("unpair-round", round=1)
    arbiter.play_round("1/2-1/2")
    assert late.with_late_corrections(arbiter.section).round(1).games[0] == Game(1, 5, "1/2-1/2")


def corrected(arbiter):
    after = CorrectResult(**FIRST, result="0-1").change(arbiter.section, "Arbiter").section
    return effects(arbiter.section, after, 1)


def test_a_correction_shows_the_places_boards_and_prizes_that_move(arbiter):
    arbiter.play_round()
    arbiter("set-prizes", prizes="40, 40, 40, 40")
    found = corrected(arbiter)
    assert [(it.player.id, it.points) for it in found.moves[:2]] == [(5, (0, 1)), (1, (1, 0))]
    assert (found.round, found.boards) == (None, None)
    assert [["Player 1" in row for row in table.rows] for table in found.prizes] == [
        [True],
        [False],
    ]
    arbiter("pair-round", round=2)
    drafted = corrected(arbiter)
    arbiter("publish-round", round=2)
    assert (drafted.stands, corrected(arbiter).stands) == (False, True)
    assert corrected(arbiter).boards == drafted.boards
    arbiter("unpair-round", round=2)
    arbiter("correct-result", **FIRST, result="0-1")
    assert set(drafted.boards[1]) <= {game[:2] for game in arbiter.start_round().games} != set()
    assert drafted.boards[1]


@pytest.mark.parametrize("cause", ["wish", "hand", "earlier correction"])
def test_a_correction_names_the_boards_that_were_really_published(arbiter, cause):
    arbiter.play_round()
    if cause == "wish":
        arbiter("keep-apart", players=(1, 2, 3, 6, 8), is_firm=False)
    first, second, *_others = arbiter.start_round().games
    if cause == "hand":
        arbiter("swap-players", round=2, player=first.white, other=second.white, overrule=True)
    elif cause == "earlier correction":
        arbiter.enter(games(arbiter)[1], "0-1", "correct-result", round=1)
    published = {game[:2] for game in arbiter.section.tournament.round(2).games}
    gone, come = map(set, corrected(arbiter).boards)
    arbiter("unpair-round", round=2)
    arbiter("correct-result", **FIRST, result="0-1")
    paired_again = {game[:2] for game in arbiter.start_round().games}
    assert (gone, come) == (published - paired_again, paired_again - published)
    assert gone


def test_line_ups_are_filled_in_around_those_given(folder):
    arbiter = Arbiter(stored(folder, team_event(4, roster=5)))
    arbiter.start_round()
    given = arbiter("set-lineup", round=1, team=3, players=(32, 31, 0, 35))
    assert "out of roster order" in given.notes[0]
    arbiter("fill-lineups", round=1, team=1)
    first, second = arbiter.section.tournament.round(1).matches
    assert (first[4:], second[4:]) == (((11, 12, 13, 14), (32, 31, None, 35)), ((), ()))


def test_a_correction_for_rating_only_goes_when_its_round_is_undone(folder):
    arbiter = in_fide_mode(folder)
    first = arbiter.file.state().revision
    arbiter.play_round()
    arbiter.play_round()
    last = arbiter.file.state().revision
    arbiter("correct-result", **FIRST, result="0-1")
    arbiter("leave-fide-mode")
    for revision in range(last, first, -1):
        arbiter.file.undo(revision, who="Arbiter")
    arbiter.play_round("1/2-1/2")
    assert late.with_late_corrections(arbiter.section).round(1).games[0] == Game(1, 5, "1/2-1/2")
