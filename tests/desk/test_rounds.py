"""A round from the roll-call to publication, in each kind of event."""

import pytest

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event, shown
from upfloat import InputError, NoLegalPairingError, Player, check
from upfloat.desk.rounds import dead_ends, drafts, review, roll_call
from upfloat.desk.rounds.reasons import Reasons

DEAD_END = ("1 = 4, 2 = 5, 3 = 6", "5 = 1, 6 = 2, 4 = 3", "1 = 6, 4 = 2, 5 = 3")


@pytest.fixture
def at(folder):
    return lambda tournament, **more: Arbiter(stored(folder, tournament, **more))


def players(count, **special):
    return [Player(n, f"Player {n}", **special.get(f"p{n}", {})) for n in range(1, count + 1)]


def test_everyone_is_accounted_for_once(at):
    listed = players(10, p7={"last_round": 1}, p8={"first_round": 2}, p9={"first_round": 3})
    arbiter = at(event(listed, "1 +- 4, 5 1-0 2, 3 -- 6, 7 0-1 10", "2 H, 6 Z"), spare=10)
    found = roll_call.next_round_attendance(arbiter.section)
    assert found.out == {
        "Half-point bye": [2],
        "Absent": [6],
        "Withdrawn": [7],
        "Enters later": [9],
    }
    assert (found.playing, found.late, found.no_shows) == ([1, 3, 4, 5, 8, 10], [8], [3, 4])
    odd = arbiter.section._replace(
        tournament=arbiter.section.tournament.with_bye(2, 1, "zero-point"), checked_in={3: 2}
    )
    found = roll_call.next_round_attendance(odd)
    assert found.out["Spare player, not needed"] == [10]
    assert (found.no_shows, found.unseen) == ([4], [])
    assert roll_call.next_round_attendance(odd._replace(checked_in={5: 2})).unseen == [3, 4, 8]


@pytest.mark.parametrize("system", ["dutch", "round-robin", "double-swiss"])
def test_an_open_game_blocks_the_next_round_until_it_is_postponed(at, system):
    arbiter = at(event(6, system=system, total_rounds=4))
    first, second, third = arbiter.start_round().games
    arbiter.enter(third, "1-0")
    for game, left in (first, 2), (second, 1):
        with pytest.raises(InputError, match="Enter it, or postpone it") as error:
            arbiter("pair-round", round=2)
        assert len(error.value.problems) == left
        arbiter.enter(game, "?")
    arbiter("pair-round", round=2)
    found = roll_call.open_boards(arbiter.section)
    assert [(it.table, it.is_postponed, it.blocks) for it in found] == [
        (1, True, False),
        (2, True, False),
    ]


def test_a_level_knockout_match_is_replayed_or_decided(at):
    arbiter = at(event(4, system="knockout", total_rounds=2))
    one, other = arbiter.start_round().games
    arbiter.enter(one, "1/2-1/2")
    arbiter.enter(other, "?")
    with pytest.raises(InputError, match="Enter it first"):
        arbiter("pair-round", round=2)
    with pytest.raises(InputError, match="not in a tied"):
        arbiter("advance-player", player=2)
    arbiter.enter(other, "1/2-1/2")
    arbiter("advance-player", player=4)
    assert roll_call.tied_knockout_matches(arbiter.section.tournament) == [(2, 3)]
    arbiter.play_round()
    assert arbiter.section.tournament.round(2).games[0][:2] == (3, 2)
    arbiter("pair-round", round=3)
    with pytest.raises(InputError, match="follows a schedule"):
        arbiter("swap-players", round=3, player=1, other=3, overrule=True)
    arbiter("seat-players", round=3, white=1, black=2)  # for third place
    arbiter("publish-round", round=3)
    for game in arbiter.section.tournament.round(3).games:
        arbiter.enter(game, "1-0")
    assert roll_call.is_over(arbiter.section)
    assert check(arbiter.section.tournament).rounds[2].kind == "identical"


@pytest.mark.parametrize(
    ("system", "total", "then"), [("dutch", 1, 2), ("round-robin", None, 6), ("double-swiss", 2, 4)]
)
def test_a_round_can_be_added_after_the_last(at, system, total, then):
    arbiter = at(event(4, system=system, total_rounds=total))
    while not roll_call.is_over(arbiter.section):
        arbiter.play_round()
    with pytest.raises(InputError, match="add a round"):
        arbiter.start_round()
    arbiter("add-round")
    assert arbiter.section.tournament.total_rounds == then
    assert arbiter.start_round().games


def test_a_bye_given_in_advance_is_kept_and_the_same_round_is_paired(at):
    arbiter = at(event(5, "3 U"))
    assert roll_call.next_round_attendance(arbiter.section).out == {"Bye": [3]}
    arbiter("pair-round", round=1)
    with pytest.raises(InputError, match="not taking part in this round"):
        arbiter("give-bye", round=1, player=5)
    arbiter("publish-round", round=1)
    held = arbiter.section.tournament.round(1)
    assert (len(held.games), held.byes) == (2, ((3, "pairing-allocated"),))


def test_a_round_without_games_is_passed_and_taken_back(at):
    arbiter = at(event(3, "2 H", system="round-robin", total_rounds=3))
    before = arbiter.section.tournament
    assert not arbiter.start_round().games
    assert arbiter.section.tournament.rounds_paired == 1
    arbiter("unpair-round", round=1)
    assert arbiter.section.tournament == before


@pytest.mark.parametrize("spare", [None, 5])
def test_taking_back_game_two_leaves_none_of_its_byes(at, spare):
    arbiter = at(event(5, system="double-swiss", total_rounds=4), spare=spare)
    before = arbiter.section.tournament
    arbiter.play_round()
    assert arbiter.start_round().byes
    arbiter("unpair-round", round=2)
    arbiter("unpair-round", round=1)
    assert arbiter.section.tournament == before


def test_pins_outlast_a_stale_draft_where_they_can(at):
    arbiter = at(event(9))
    arbiter("pair-round", round=1, pins=((1, 2), (3, 4)), bye=5)
    section = arbiter.section
    section = section._replace(tournament=section.tournament.with_bye(1, 4, "zero-point"))
    assert drafts.is_stale(section)
    assert drafts.lasting_pins(section) == (((1, 2),), None)


def test_the_draft_marks_floats_colours_and_the_bye_with_reasons(at):
    arbiter = at(event(7, "1 1-0 4, 5 1-0 2, 3 1-0 6, 7 H"))
    arbiter("pair-round", round=2)
    assert shown(arbiter.section.draft.pairing) == "3-1 7-5 2-4 bye 6"
    sheet = review.sheet(arbiter.section, 2, marked=True)
    marks = {it.player.id: it.marks for it in sheet.entrants() if it.marks}
    assert marks == {3: ("colour",), 5: ("down",), 7: ("up",), 4: ("colour",), 6: ("bye",)}
    reasons = Reasons(arbiter.section, 2, None)
    assert not reasons.caveat
    for player, words in (3, "Both should get Black"), (5, "down"), (7, "moved down"), (6, "bye"):
        assert words in " ".join(reasons.why_marked(player, marks[player]))


def test_a_correction_does_not_change_the_reasons_for_a_round(arbiter):
    arbiter.play_round()
    second = arbiter.start_round().games[0]

    def told():
        reasons = Reasons(arbiter.section, 2, arbiter.file.as_published(1, 2))
        return (
            reasons.caveat,
            reasons.why_at_the_time(second.white),
            reasons.why_not(1, against=8)[-2:],
        )

    before = told()
    arbiter.enter(arbiter.section.tournament.round(1).games[0], "0-1", "correct-result", round=1)
    assert told() == before
    assert not before[0]
    assert Reasons(arbiter.section, 2, arbiter.section.tournament).caveat


def test_reasons_are_truthful_about_pins_and_the_spare_player(at):
    arbiter = at(event(7), spare=7)
    arbiter("pair-round", round=1, pins=((1, 2),))
    reasons = Reasons(arbiter.section, 1, None)
    assert "without pinned boards" in reasons.caveat
    assert "The automatic pairing gives White against Player 4" in reasons.why(1)[0]
    assert "spare player" in reasons.why_not(1, against=7)[0]


def test_a_dead_end_is_explained_and_each_way_on_can_be_taken(at):
    arbiter = at(event(6, *DEAD_END, total_rounds=5))
    before = arbiter.file.state()
    with pytest.raises(NoLegalPairingError):
        arbiter("pair-round", round=4)
    assert arbiter.file.state() == before
    found = dead_ends.dead_end(arbiter.section)
    assert "can meet only each other" in found.proof[0]
    assert "may not play each other twice" in found.proof[-1]
    [way] = found.ways.values()
    arbiter("pair-round", round=4, pins=way.pins, bye=way.bye)
    arbiter("publish-round", round=4)
    assert len(check(arbiter.section.tournament).rounds[3].verdicts) == 1
    reasons = Reasons(arbiter.section, 4, arbiter.file.as_published(1, 4))
    assert "no pairing" in reasons.caveat
    assert "played each other in round 1" in reasons.why_not(1, against=4)[0]


def test_the_round_before_a_dead_end_has_a_safer_one(at):
    arbiter = at(event(6, *DEAD_END[:2], total_rounds=5))
    assert dead_ends.dead_end(arbiter.section) is None
    arbiter("pair-round", round=3, pins=((1, 6), (4, 2), (5, 3)))
    draft = arbiter.section.draft._replace(pins=())
    safer = dead_ends.outlook(arbiter.section, draft).instead
    arbiter("pair-round", round=3, pins=safer.pins, bye=safer.bye)
    assert dead_ends.outlook(arbiter.section, arbiter.section.draft) is None


def test_a_team_event_is_accounted_for_by_teams(at):
    arbiter = at(team_event(5, "1 3-1 3, 4 * 2, 5 U", roster=4))
    assert [it[:4] for it in roll_call.open_boards(arbiter.section)] == [(1, 2, 4, 2)]
    assert roll_call.next_round_attendance(arbiter.section).playing == [1, 2, 3, 4, 5]
