"""A knockout at the desk keeps its standings, and says when it has no winner."""

import pytest

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat import standings
from upfloat.errors import InputError


@pytest.fixture
def cup(folder):
    return Arbiter(stored(folder, event(4, system="knockout", total_rounds=None)))


@pytest.mark.parametrize("way", ["0-1", "1/2-1/2", "*", "undo"])
def test_a_result_that_the_final_rests_on_changes_only_once_that_is_taken_back(cup, way):
    first, second = cup.start_round().games
    entered = cup.enter(first, "1-0")
    cup.enter(second, "1-0")
    cup.play_round()

    def change():
        if way == "undo":
            return cup.file.undo(entered.entry.revision, who="Arbiter")
        return cup.enter(first, way, "correct-result", round=1)

    with pytest.raises(InputError, match=r"are paired in round 2, .* Unpair round 2 first"):
        change()
    assert next(iter(standings(cup.section.tournament))).player.id == 1
    cup("unpair-round", round=2)
    change()
    assert cup.section.tournament.round(1).games[0].result == way.replace("undo", "*")


def test_a_correction_that_keeps_the_winner_is_accepted(cup):
    cup.play_round()
    cup.play_round()
    cup.enter(cup.section.tournament.round(1).games[0], "+-", "correct-result", round=1)
    assert cup.section.tournament.round(1).games[0].result == "+-"


@pytest.mark.parametrize("replay", [None, "1-0"])
def test_a_replay_cannot_take_the_match_from_who_won_the_first_game(cup, replay):
    first, second = cup.start_round().games
    cup.enter(first, "1/2-1/2")
    cup.enter(second, "1-0")
    [again] = cup.start_round().games
    if replay:
        cup.enter(again, replay)
    with pytest.raises(InputError, match=r"play again in round 2, .* Unpair round 2 first"):
        cup.enter(first, "1-0", "correct-result", round=1)
    cup("unpair-round", round=2)
    cup.enter(first, "1-0", "correct-result", round=1)
    assert [set(game[:2]) for game in cup.start_round().games] == [{first.white, second.white}]


def test_a_draw_can_be_corrected_to_a_win_for_who_won_the_replay(cup):
    cup.play_round("1/2-1/2")
    cup.play_round()
    cup.play_round()
    cup.enter(cup.section.tournament.round(1).games[0], "0-1", "correct-result", round=1)
    assert cup.section.tournament.round(1).games[0].result == "0-1"


def test_a_stored_bracket_that_does_not_fit_is_not_final_and_can_be_mended(folder):
    broken = event(4, "1 0-1 4, 2 1-0 3", "1 1-0 2", system="knockout", total_rounds=None)
    cup = Arbiter(stored(folder, broken))
    with pytest.raises(InputError, match="unpair the later rounds"):
        cup("finish-section")
    cup.enter(broken.round(1).games[0], "1-0", "correct-result", round=1)
    assert cup("finish-section").notes == ()


@pytest.mark.parametrize(
    ("final", "said"),
    [(None, "has not been played"), ("1/2-1/2", "is tied"), ("--", "is tied")],
)
def test_finishing_without_a_winner_is_warned_of(cup, final, said):
    cup.play_round()
    if final:
        cup.play_round(final)
    [note] = cup("finish-section").notes
    assert note.startswith(f"The final {said}, so the knockout has no winner")
