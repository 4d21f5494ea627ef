"""Late entry, withdrawal, byes, check-in and the conditions on players."""

from fractions import Fraction

import pytest

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import ByeKind, Forbidden, InputError
from upfloat.desk.errors import ConflictError
from upfloat.desk.players import attendance, states


def seated(held):
    return {player for game in held.games for player in game[:2]}


def pairs(held):
    return {frozenset(game[:2]) for game in held.games}


def scores(arbiter):
    return arbiter.section.tournament.scores()


def test_a_late_entry_after_publication_enters_the_next_round_and_is_told_of_this_one(arbiter):
    arbiter.start_round()
    done = arbiter("add-player", name="Late")
    assert done.notes == (
        "Round 1 is published already. You can still add them to it on the Round page.",
    )
    assert arbiter.section.tournament.player(9).first_round == 2
    with pytest.raises(InputError, match="Round 1 is published already"):
        arbiter("add-player", name="Later", first_round=1)


def test_the_first_round_and_what_the_missed_ones_score_can_be_changed(arbiter):
    arbiter("enter-late", player=8, first_round=3, missed="half-point")
    arbiter.play_round()
    assert scores(arbiter)[8] == Fraction(1, 2)
    arbiter("enter-late", player=8, first_round=2)
    assert scores(arbiter)[8] == 0
    assert 8 in seated(arbiter.start_round())
    with pytest.raises(InputError, match="already been paired"):
        arbiter("enter-late", player=8, first_round=3)


def test_withdrawing_keeps_games_and_drops_later_byes_and_returning_keeps_absences(arbiter):
    arbiter("book-bye", player=1, round=2)
    games = arbiter.start_round().games
    [note] = arbiter("withdraw", player=1).notes
    assert note.startswith("Player 5 (5) has no opponent in round 1.")
    assert arbiter.section.tournament.round(1).games == games
    for game in games:
        arbiter.enter(game, "1-0")
    arbiter.play_round()
    assert arbiter("withdraw", player=1).entry is None
    arbiter("readmit", player=1)
    assert scores(arbiter)[1] == 1
    assert 1 in seated(arbiter.start_round())


def test_nobody_returns_to_a_knockout_that_has_gone_on(folder):
    arbiter = Arbiter(stored(folder, event(4, system="knockout")))
    arbiter("withdraw", player=1)
    arbiter.play_round()
    with pytest.raises(InputError, match="has gone on without"):
        arbiter("readmit", player=1)


def test_the_three_kinds_of_bye_are_booked_and_cancelled(arbiter):
    for player, kind in enumerate(["half-point", "zero-point", "full-point", "half-point"], 1):
        arbiter("book-bye", player=player, round=1, kind=kind)
    assert "also have one in round 1" in arbiter("book-bye", player=1, round=3).notes[0]
    arbiter("cancel-bye", player=4, round=1)
    held = arbiter.start_round()
    assert dict(held.byes) == {
        1: "half-point",
        2: "zero-point",
        3: "full-point",
        8: "pairing-allocated",
    }
    for action, player in ("book-bye", 4), ("book-bye", 8), ("cancel-bye", 1):
        with pytest.raises(InputError, match="published already"):
            arbiter(action, player=player, round=1)
    arbiter("book-bye", player=2, round=1, kind="half-point")  # who has no game
    assert arbiter.section.tournament.scores()[2] == 0.5
    with pytest.raises(InputError, match="no round 4"):
        arbiter("book-bye", player=1, round=4)


@pytest.mark.parametrize(
    ("action", "fields"), [("book-bye", {"round": 1}), ("withdraw", {}), ("remove-player", {})]
)
def test_excusing_everybody_does_not_skip_a_round(folder, action, fields):
    arbiter = Arbiter(stored(folder, event(2, "1 H")))
    with pytest.raises(InputError, match="nobody to pair in round 1"):
        arbiter(action, player=2, **fields)


def test_in_the_double_swiss_byes_and_entries_are_for_whole_matches(folder):
    arbiter = Arbiter(stored(folder, event(7, system="double-swiss", total_rounds=6)))
    arbiter("book-bye", player=7, round=1)
    with pytest.raises(InputError, match="whole match"):
        arbiter("book-bye", player=6, round=4)
    arbiter.play_round()
    arbiter("add-player", name="Late", missed="half-point")
    arbiter.play_round()
    assert (scores(arbiter)[7], scores(arbiter)[8]) == (1, 1)
    assert {7, 8} <= seated(arbiter.start_round())


def test_two_desks_check_in_at_once_and_who_is_typed_in_meanwhile_is_present(arbiter):
    arbiter("add-player", name="Before")
    Arbiter(arbiter.file, "Door")("check-in", revision=1, player=1, round=1)
    arbiter("check-in", revision=1, player=2, round=1)
    again = arbiter("check-in", revision=1, player=1, round=1)
    assert (again.entry, again.notes) == (None, ("Player 1 (1) is checked in already.",))
    arbiter("add-player", name="During")
    arbiter("check-in", player=2, round=1, is_present=False)
    assert [it.id for it in attendance.expected(arbiter.section)[0]] == [1, 10]


def test_check_in_begins_afresh_for_each_round(arbiter):
    arbiter("check-in", player=1, round=1)
    arbiter.start_round()
    assert attendance.expected(arbiter.section)[0] == []
    with pytest.raises(ConflictError, match="for round 2 now"):
        arbiter("check-in", player=2, round=1)


def test_whoever_checks_in_is_paired_unless_they_asked_for_a_bye(arbiter):
    arbiter("book-bye", player=1, round=1, kind="zero-point")
    arbiter("withdraw", player=2)
    arbiter("enter-late", player=3, first_round=3, missed="half-point")
    arbiter("book-bye", player=4, round=1)
    assert all(arbiter("check-in", player=player, round=1).notes for player in (1, 2, 3))
    with pytest.raises(InputError, match="Cancel the bye first"):
        arbiter("check-in", player=4, round=1)
    assert {1, 2, 3} <= seated(arbiter.start_round())
    assert states.byes_of(arbiter.section.tournament, 3) == {}


def test_closing_the_desk_spares_whoever_came_meanwhile(arbiter):
    with pytest.raises(InputError, match="Nobody has checked in"):
        arbiter("close-check-in", round=1)
    for player in range(1, 6):
        arbiter("check-in", player=player, round=1)
    done = arbiter("close-check-in", revision=5, round=1, players=(5, 6))
    assert done.notes == ("These have just checked in, so they stay in the round: Player 5 (5).",)
    arbiter("close-check-in", round=1, players=(7,), outcome="withdrawn")
    arbiter("close-check-in", round=1, outcome="removed")
    after = arbiter.section.tournament
    assert dict(after.round(1).byes) == {6: ByeKind.ZERO_POINT}
    assert [it.last_round for it in after.players] == [None] * 6 + [0]


def test_closing_withdraws_those_who_have_games_instead_of_removing_them(folder):
    arbiter = Arbiter(stored(folder, event(5, "1 1-0 2, 3 = 4")))
    for player in 1, 2, 3:
        arbiter("check-in", player=player, round=2)
    done = arbiter("close-check-in", round=2, outcome="removed")
    assert done.entry.summary == "Removed: Player 5 (5). Withdrawn: Player 4 (4)."


@pytest.mark.parametrize("is_firm", [True, False])
def test_players_are_kept_apart_until_they_may_meet(arbiter, is_firm):
    def drafted():
        arbiter("pair-round", round=1)
        return {frozenset(board[1:]) for board in arbiter.section.draft.pairing.boards}

    arbiter("keep-apart", players=(5, 1), is_firm=not is_firm)
    arbiter("keep-apart", players=(1, 5), is_firm=is_firm, last_round=2)
    assert states.kept_apart(arbiter.section) == [states.Apart((1, 5), is_firm, 2)]
    assert {1, 5} not in drafted()
    arbiter("allow-to-meet", players=(5, 1))
    assert {1, 5} in drafted()


def test_a_firm_rule_is_on_record_for_just_the_rounds_that_it_shaped(arbiter):
    arbiter.play_round()
    arbiter("keep-apart", players=(1, 5, 6))
    arbiter.play_round()
    arbiter("allow-to-meet", players=(1, 5, 6))
    assert arbiter.section.tournament.forbidden == (Forbidden((1, 5, 6), 2, 2),)
    assert states.kept_apart(arbiter.section) == []


def test_clubmates_are_kept_apart_by_a_wish(arbiter):
    for player in 1, 5:
        arbiter("edit-player", player=player, club="Oaks")
    arbiter("set-wishes", club=True, last_round=1)
    assert {1, 5} not in pairs(arbiter.start_round())


def test_a_fixed_table_has_one_holder(arbiter):
    arbiter("fix-table", player=8, table=1)
    with pytest.raises(InputError, match=r"fixed table of Player 8 \(8\)"):
        arbiter("fix-table", revision=1, player=7, table=1)
    assert 8 in arbiter.start_round().games[arbiter.section.tables(1).index(1)][:2]
    arbiter("fix-table", player=8)
    assert arbiter.section.fixed_tables == {}


def test_the_spare_plays_only_when_the_numbers_are_odd(arbiter):
    arbiter("add-player", name="Spare")
    arbiter("set-spare", player=9)
    arbiter.play_round()
    arbiter("withdraw", player=1)
    assert 9 not in seated(arbiter.section.tournament.round(1))
    assert 9 in seated(arbiter.start_round())


def test_bonuses_and_penalties_add_up_and_cancel(arbiter):
    arbiter.play_round()
    arbiter("adjust-score", player=1, points="½")
    arbiter("adjust-score", player=1, points="-2")
    assert scores(arbiter)[1] == Fraction(-1, 2)
    arbiter("adjust-score", player=1, points="1,5", round=1)
    assert arbiter.section.tournament.adjustments == ()
    with pytest.raises(InputError, match="three decimals"):
        arbiter("adjust-score", player=1, points="lots")


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("book-bye", {"player": 1, "round": 1}),
        ("keep-apart", {"players": (1, 2)}),
        ("set-spare", {"player": 1}),
        ("add-player", {"name": "Late", "first_round": 2}),
    ],
)
def test_a_round_robin_refuses_what_would_leave_its_table_unplayed(folder, action, fields):
    with pytest.raises(InputError, match="round robin"):
        Arbiter(stored(folder, event(4, system="round-robin")))(action, **fields)


def test_a_withdrawal_outlasts_the_rounds_that_are_taken_back(arbiter):
    arbiter.play_round()
    arbiter("withdraw", player=2, last_round=2)
    arbiter.start_round()
    arbiter("withdraw", player=1)
    arbiter("unpair-round", round=2)
    assert seated(arbiter.start_round()) & {1, 2} == {2}
    arbiter("unpair-round", round=2)
    arbiter("unpair-round", round=1)
    assert seated(arbiter.start_round()) & {1, 2} == {2}


def test_whoever_withdraws_keeps_their_bye_in_a_round_that_is_paired_again(arbiter):
    arbiter.play_round()
    arbiter("book-bye", player=1, round=2)
    arbiter.start_round()
    arbiter("withdraw", player=1)
    arbiter("unpair-round", round=2)
    arbiter.play_round()
    assert scores(arbiter)[1] == 1.5
    assert 1 not in seated(arbiter.start_round())


@pytest.mark.parametrize("is_absent", [False, True])
def test_an_absent_spare_stays_absent_when_the_round_is_paired_again(folder, is_absent):
    arbiter = Arbiter(stored(folder, event(9, total_rounds=3)))
    arbiter("set-spare", player=9)
    if is_absent:
        arbiter("book-bye", player=9, round=1, kind="zero-point")
    assert 9 not in seated(arbiter.start_round())
    arbiter("unpair-round", round=1)
    arbiter("withdraw", player=1)
    assert (9 in seated(arbiter.start_round())) is not is_absent


def test_teams_and_their_members_stay_withdrawn_when_a_round_is_taken_back(folder):
    arbiter = Arbiter(stored(folder, team_event(6, roster=5)))
    arbiter.start_round()
    arbiter("withdraw", player=1)
    arbiter("withdraw", player=21, is_member=True)
    arbiter("unpair-round", round=1)
    tournament = arbiter.section.tournament
    assert (tournament.entrants.player(1).last_round, tournament.player(21).last_round) == (0, 0)


def test_a_withdrawal_outlasts_the_undoing_of_a_publication(arbiter):
    arbiter.start_round()
    published = arbiter.file.state().revision
    arbiter("withdraw", player=1)
    arbiter.file.undo(published, who="Arbiter")
    with pytest.raises(ConflictError, match="Pair it again"):
        arbiter("publish-round", round=1)
    assert 1 not in seated(arbiter.start_round())
