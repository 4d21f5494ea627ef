"""What a stale page, a retry or an undo out of turn must not do."""

import pytest

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat.desk.errors import ConflictError
from upfloat.desk.setup import new_event
from upfloat.errors import InputError


def refused(arbiter, undone, error=ConflictError):
    before = arbiter.file.state()
    with pytest.raises(error, match=r"depend on it|Reopen"):
        arbiter.file.undo(undone.entry.revision, who="Arbiter")
    assert arbiter.file.state() == before


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("book-bye", {"player": 8, "round": 1}),
        ("check-in", {"player": 8, "round": 1}),
        ("keep-apart", {"players": (1, 8)}),
        ("pair-round", {"round": 1, "pins": ((1, 8),)}),
    ],
)
def test_a_stale_page_does_not_reach_whoever_came_after_a_removed_player(arbiter, action, fields):
    arbiter("remove-player", player=8)
    arbiter("add-player", name="Newcomer")
    with pytest.raises(ConflictError, match="has just changed this"):
        arbiter(action, revision=1, **fields)
    assert arbiter("book-bye", revision=1, player=7, round=2).entry
    with pytest.raises(InputError, match="no player with the id 8"):
        arbiter(action, **fields)


def test_a_stale_page_does_not_reach_the_section_that_came_after_a_removed_one(arbiter):
    seen = arbiter("add-section", name="Minor").state.revision
    arbiter("remove-section", section=2)
    arbiter("add-section", name="Major")
    with pytest.raises(ConflictError, match="Minor has been removed"):
        arbiter("add-player", revision=seen, section=2, name="Beginner")


def test_a_repeat_of_what_was_undone_is_not_told_as_saved(arbiter):
    game, seen = arbiter.start_round().games[0], arbiter.file.state().revision
    undo = arbiter.file.undo(arbiter.enter(game, "1-0").entry.revision, who="Deputy")
    with pytest.raises(ConflictError, match="Deputy undid it"):
        arbiter.enter(game, "1-0", revision=seen)
    arbiter.file.undo(undo.entry.revision, who="Deputy")
    assert arbiter.enter(game, "1-0", revision=seen).is_repeat


def test_an_undo_leaves_final_standings_alone(arbiter):
    entered = [arbiter.enter(game, "1-0") for game in arbiter.start_round().games]
    arbiter("finish-section")
    refused(arbiter, entered[0], InputError)


def test_a_round_is_not_undone_from_under_a_dispute(arbiter):
    arbiter("pair-round", round=1)
    published = arbiter("publish-round", round=1)
    game = arbiter.section.tournament.round(1).games[0]
    first = arbiter.enter(game, "1-0")
    arbiter.enter(game, "0-1")
    arbiter.file.undo(first.entry.revision, who="Arbiter")
    refused(arbiter, published)


def test_a_round_does_not_come_back_without_the_one_before(arbiter):
    arbiter.play_round()
    arbiter.play_round()
    second = arbiter("unpair-round", round=2)
    arbiter("unpair-round", round=1)
    refused(arbiter, second)


def test_an_undo_does_not_excuse_everybody_from_a_round(arbiter):
    added = arbiter("add-player", name="Last")
    arbiter("check-in", round=1, player=9)
    arbiter("close-check-in", round=1, players=tuple(range(1, 9)))
    arbiter("check-in", round=1, player=9, is_present=False)
    refused(arbiter, added)


def test_an_undo_does_not_change_a_table_that_has_begun(folder):
    arbiter = Arbiter(stored(folder, event(6, total_rounds=5)))
    chosen = arbiter("set-pairing-rules", system="round-robin")
    removed = arbiter("remove-player", player=3)
    arbiter.play_round()
    refused(arbiter, removed)
    refused(arbiter, chosen)
    taken_back = arbiter("unpair-round", round=1)
    arbiter("add-player", name="Late")
    refused(arbiter, taken_back)


def test_a_line_up_does_not_drop_a_result(folder):
    rosters = "Name\tTeam\nAnn\tNorth\nBo\tNorth\nCy\tSouth\nDi\tSouth"
    arbiter = Arbiter(
        stored(
            folder, new_event.tournament_from_list(rosters, "club", system="swiss-team", boards=2)
        )
    )
    arbiter.start_round()
    arbiter("fill-lineups", round=1)
    for game in arbiter.section.tournament.round(1).games:
        arbiter.enter(game, "1/2-1/2")
    team = arbiter.section.tournament.teams[0]
    with pytest.raises(InputError, match="nobody on board 2"):
        arbiter("set-lineup", round=1, team=team.id, players=(team.players[0], 0))


def test_a_round_of_nobody_is_not_published(arbiter):
    arbiter("add-section", name="Empty")
    arbiter("pair-by-hand", section=2, round=1)
    with pytest.raises(InputError, match="nothing to publish"):
        arbiter("publish-round", section=2, round=1)


def test_undo_outlives_a_round_that_everybody_sat_out(arbiter):
    for player in range(1, 9):
        arbiter("book-bye", player=player, round=2)
    arbiter("pair-round", round=1)
    undone = arbiter.file.undo(arbiter("publish-round", round=1).entry.revision, who="Arbiter")
    arbiter.file.undo(undone.entry.revision, who="Arbiter")
    for game in arbiter.section.tournament.round(1).games:
        arbiter.enter(game, "1-0", round=1)
    entered = arbiter.enter(arbiter.start_round().games[0], "1-0")
    assert set(arbiter.section.published) == {1, 3}
    assert arbiter.file.undo(entered.entry.revision, who="Arbiter").entry


def test_results_that_come_back_do_not_go_to_whoever_has_the_id_now(arbiter):
    arbiter.play_round()
    taken_back = arbiter("unpair-round", round=1)
    removed = arbiter("remove-player", player=8)
    added = arbiter("add-player", name="Newcomer")
    refused(arbiter, taken_back)
    for each in added, removed, taken_back:
        arbiter.file.undo(each.entry.revision, who="Arbiter")
    assert arbiter.section.tournament.rounds_paired == 1


def test_undo_does_not_renumber_once_round_4_is_paired(folder):
    ratings = "\n".join(f"Name {letter}, {2000 - 10 * n}" for n, letter in enumerate("ABCDEFGHIJ"))
    arbiter = Arbiter(stored(folder, new_event.tournament_from_list(ratings, "fide", rounds=5)))
    corrected = arbiter("edit-player", player=10, rating=2500)
    for _ in range(4):
        arbiter.play_round()
    refused(arbiter, corrected)


def test_undo_does_not_take_back_a_place_in_a_match_that_has_begun(folder):
    arbiter = Arbiter(
        stored(folder, new_event.tournament_from_list("4", "club", system="knockout"))
    )
    level, decided = arbiter.start_round().games
    arbiter.enter(level, "1/2-1/2")
    arbiter.enter(decided, "1-0")
    advanced = arbiter("advance-player", player=level.black)
    arbiter.start_round()
    refused(arbiter, advanced)
