"""Changes by hand, to a draft and to a published round."""

from random import Random

import pytest

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event, shown
from upfloat import InputError, NoLegalPairingError, Player
from upfloat.desk.event import Dispute
from upfloat.desk.rounds import moves, review, roll_call, seating
from upfloat.desk.rounds.reasons import Reasons
from upfloat.desk.storage import event_file

ROUND_1 = "1 1-0 4, 5 1-0 2, 3 1-0 6, 7 U"


@pytest.fixture
def at(folder):
    return lambda tournament, **more: Arbiter(stored(folder, tournament, **more))


def tables(arbiter, number):
    """As "1:3-4 2:1-2 bye 5"."""
    boards, byes = seating.seating_of(arbiter.section, number)
    return " ".join([*("{}:{}-{}".format(*it) for it in boards), *(f"bye {it}" for it in byes)])


def offered(arbiter, number, key, *chosen):
    return next(it.action for it in moves.offers(arbiter.section, number, chosen) if it.key == key)


def test_a_swap_pins_its_boards_and_swapping_back_is_the_systems_round(arbiter):
    arbiter("pair-round", round=1)
    arbiter("swap-players", round=1, player=5, other=2)
    draft = arbiter.section.draft
    assert shown(draft.pairing) == "1-2 6-5 3-7 8-4"
    assert (draft.pins, draft.by_hand) == (((1, 2), (6, 5)), True)
    found = review.difference(arbiter.section, 1, seating.seating_of(arbiter.section, 1))
    assert [board[1:] for board in found.due.boards] == [(1, 5), (6, 2)]
    assert found.verdict
    arbiter("swap-players", round=1, player=5, other=2)
    assert not arbiter.section.draft.by_hand


def test_a_breach_is_shown_first_and_needs_overruling(at):
    arbiter = at(event(7, ROUND_1))
    arbiter("pair-round", round=2)
    before = arbiter.file.state()
    with pytest.raises(InputError, match="played each other in round 1"):
        arbiter("seat-players", round=2, white=4, black=1)
    with pytest.raises(InputError, match="had the bye in round 1"):
        arbiter("give-bye", round=2, player=7)
    for key in "seat", "pin":
        preview = moves.preview(arbiter.file.state().event, offered(arbiter, 2, key, 1, 4))
        assert "played each other in round 1" in preview.breaches[0]
        assert (4, 1) in [board[1:] for board in preview.made.boards]
    assert arbiter.file.state() == before
    done = arbiter("seat-players", round=2, white=4, black=1, overrule=True)
    assert "Overruled" in done.entry.summary
    assert "played each other" in arbiter.section.draft.pairing.notes[0]


def test_a_board_of_two_wrong_colours_draws_a_caution(at):
    arbiter = at(event(4, "1 1-0 3, 4 0-1 2"))
    arbiter("pair-round", round=2)
    preview = moves.preview(arbiter.file.state().event, offered(arbiter, 2, "colours", 1))
    assert not preview.breaches
    assert "opposite of their due colour" in preview.cautions[0]


def test_a_round_made_wholly_by_hand_is_published_only_with_everyone_in_it(at):
    arbiter = at(event(5))
    arbiter("pair-by-hand", round=1)
    arbiter("seat-players", round=1, white=5, black=1)
    arbiter("give-bye", round=1, player=2)
    with pytest.raises(InputError, match=r"paired yet: Player 3 \(3\) and Player 4"):
        arbiter("publish-round", round=1)
    arbiter("seat-players", round=1, white=3, black=4)
    arbiter("publish-round", round=1, reason="Lots were drawn.")
    assert tables(arbiter, 1) == "1:5-1 2:3-4 bye 2"
    record = arbiter.section.published[1]
    assert (record.by_hand, record.reason) == (True, "Lots were drawn.")


def test_a_draft_takes_nobody_who_is_excused(at):
    arbiter = at(event(5, "5 H"))
    arbiter("pair-round", round=1)
    with pytest.raises(InputError, match="not taking part in this round"):
        arbiter("swap-players", round=1, player=1, other=5)
    with pytest.raises(InputError, match="no bye to give"):
        arbiter("give-bye", round=1, player=1)


def test_untouched_boards_keep_their_tables_and_results(at):
    late = Player(10, "Late", first_round=2)
    arbiter = at(event([*event(9).players, late]), first_table=11)
    games = arbiter.start_round().games
    assert tables(arbiter, 1) == "11:1-5 12:6-2 13:3-7 14:8-4 bye 9"
    arbiter.enter(games[2], "0-1")
    with pytest.raises(InputError, match=r"Table 13, .* has a result"):
        arbiter("swap-players", round=1, player=1, other=3)
    arbiter("unseat-player", round=1, player=2)
    assert [it.player.id for it in review.sheet(arbiter.section, 1).free] == [2, 6]
    arbiter("seat-players", round=1, white=10, black=9, reason="Came late.")
    arbiter("give-bye", round=1, player=6)
    assert tables(arbiter, 1) == "11:1-5 12:10-9 13:3-7 14:8-4 bye 6"
    section = event_file.read(arbiter.file.path).event.sections[0]
    assert section == arbiter.section
    assert section.tournament.round(1).games[2].result == "0-1"
    assert section.tournament.player(10).first_round == 1
    record = section.published[1]
    assert (record.by_hand, record.reason, record.amended) == (True, "Came late.", 3)


@pytest.mark.parametrize("system", ["dutch", "double-swiss"])
def test_a_late_entry_plays_the_holder_of_the_bye_and_goes_on(at, system):
    arbiter = at(event(5, system=system, total_rounds=4))
    arbiter.start_round()
    arbiter("add-player", name="Late", missed="half-point")
    assert "entered after" in Reasons(arbiter.section, 1, arbiter.file.as_published(1, 1)).why(6)[0]
    arbiter("seat-players", round=1, white=5, black=6)
    for board in roll_call.open_boards(arbiter.section):
        arbiter.enter(board, "1-0")
    assert len(arbiter.start_round().games) == 3
    assert not any(held.byes for held in arbiter.section.tournament.rounds)


def test_one_who_comes_despite_a_booked_bye_is_seen_to_lose_it(at):
    arbiter = at(event(4, "1 * 2, 3 U, 4 H"))
    preview = moves.preview(arbiter.file.state().event, offered(arbiter, 1, "seat", 3, 4))
    assert preview.cautions == ["The bye that Player 4 (4) requested is cancelled."]
    assert not preview.after.tournament.round(1).byes


def test_a_fixed_table_stays_with_its_player(at):
    arbiter = at(event(6), fixed_tables={4: 20})
    arbiter.start_round()
    assert tables(arbiter, 1) == "20:1-4 1:5-2 2:3-6"
    arbiter("swap-players", round=1, player=4, other=6)
    assert tables(arbiter, 1) == "2:1-6 1:5-2 20:3-4"


def test_a_disputed_board_and_the_only_board_stay(at):
    arbiter = at(event(4, "1 * 3, 4 * 2"), disputes=(Dispute(1, 1, 3, False, "1-0", "Deputy"),))
    with pytest.raises(InputError, match="has a result"):
        arbiter("unseat-player", round=1, player=3)
    arbiter("unseat-player", round=1, player=2)
    alone = at(event(2, "1 * 2"))
    with pytest.raises(InputError, match="Use “Unpair round”"):
        alone("unseat-player", round=1, player=2)


def test_an_imported_round_can_be_changed_and_the_change_undone(at):
    arbiter = at(event(6, "1 * 4, 5 * 2, 3 = 6", "2 = 1, 4 = 3, 6 = 5"))
    before = arbiter.file.state().event
    done = arbiter("swap-players", round=1, player=1, other=4)
    assert tables(arbiter, 1) == "1:4-1 2:5-2 3:3-6"
    assert set(arbiter.section.published) == {1, 2}
    assert arbiter.file.undo(done.entry.revision, who="Arbiter").state.event == before


def test_line_ups_go_with_their_teams(at):
    start = team_event(4, "1 * 3, 4 * 2", roster=5)
    for team, lineup in (1, (11, 12, 13, 15)), (3, (31, 32, 33, None)), (2, None):
        start = start.with_lineup(1, team, lineup)
    arbiter = at(start)
    arbiter("swap-players", round=1, player=3, other=2)
    held = arbiter.section.tournament.round(1)
    assert {game[:2] for game in held.games} == {(11, 21), (22, 12), (13, 23), (24, 15)}
    assert held.matches[1].lineups == ((4, ()), (3, (31, 32, 33, None)))
    assert not held.byes
    arbiter("enter-result", round=1, white=11, black=21, result="1-0")
    with pytest.raises(InputError, match="has a result"):
        arbiter("swap-players", round=1, player=3, other=2)


def test_a_round_robin_keeps_its_schedule_but_not_its_colours(at):
    arbiter = at(event(4, system="round-robin", total_rounds=3))
    arbiter.start_round()
    with pytest.raises(InputError, match="follows a schedule"):
        arbiter("swap-players", round=1, player=1, other=2, overrule=True)
    arbiter("swap-players", round=1, player=1, other=4)
    assert tables(arbiter, 1) == "1:4-1 2:2-3"


SYSTEMS = ["dutch", "dutch-2012", "burstein", "lim", "club", "simple", "double-swiss"]


@pytest.mark.parametrize("system", [*SYSTEMS, "round-robin", "knockout", "swiss-team", "olympiad"])
def test_any_offered_move_does_what_its_preview_says(at, system):
    rng, has_teams = Random(system), system in ("swiss-team", "olympiad")
    listed = [Player(n, f"Player {n}", 2000 - n) for n in range(1, 10)]
    start = team_event(9, system=system) if has_teams else event(listed, system=system)
    arbiter, made = at(start.replace(total_rounds=4)), 0
    for number in 1, 2, 3:
        arbiter("pair-round", round=number)
        for step in range(12):
            if step == 6:
                if review.sheet(arbiter.section, number).free:
                    arbiter("pair-round", round=number)
                arbiter("publish-round", round=number)
            section, chosen = arbiter.section, rng.sample(range(1, 10), rng.choice((1, 2)))
            then = arbiter.file.as_published(1, number) if step >= 6 else None
            reasons = Reasons(section, number, then)
            assert reasons.why(chosen[0])
            assert reasons.why_not(chosen[0], against=chosen[0] % 9 + 1)
            try:
                offer = rng.choice(moves.offers(section, number, chosen) or [None])
                preview = offer and moves.preview(arbiter.file.state().event, offer.action)
            except (InputError, NoLegalPairingError):
                continue
            if preview:
                arbiter.file.apply(preview.action, who="A", revision=arbiter.file.state().revision)
                old, new = (seating.seating_of(it, number) for it in (section, arbiter.section))
                assert (old.beyond(new), new.beyond(old)) == (preview.gone, preview.made)
                assert len({board.number for board in new.boards}) == len(new.boards)
                sheet = review.sheet(arbiter.section, number, marked=True)
                assert sorted(it.player.id for it in sheet.entrants()) == list(range(1, 10))
                review.difference(arbiter.section, number, new)
                made += 1
        for board in roll_call.open_boards(arbiter.section):
            arbiter.enter(board, "3-1" if has_teams else "1-0", is_match=has_teams)
    assert made > 3
    assert event_file.read(arbiter.file.path) == arbiter.file.state()
