"""Rules and wishes to keep players apart, where they meet unpairing, undo and manual changes."""

import shutil
from pathlib import Path

import pytest

from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.wall_chart import event
from upfloat import Forbidden, Player
from upfloat.desk.errors import ConflictError
from upfloat.desk.hall.public import public_event
from upfloat.desk.players import states
from upfloat.desk.rounds import dead_ends, drafts
from upfloat.desk.rounds.reasons import Reasons

SAMPLES = Path(__file__).with_name("samples")
PUPILS = [Player(n, f"Pupil {n}", club="Oak" if n % 2 else "Elm") for n in range(1, 9)]


def undo(arbiter, applied):
    return arbiter.file.undo(applied.entry.revision, who="Arbiter")


def publish(arbiter, number):
    arbiter("pair-round", round=number)
    return arbiter("publish-round", round=number)


def pairs(arbiter, number):
    return [set(game[:2]) for game in arbiter.section.tournament.round(number).games]


@pytest.mark.parametrize("way_back", ["unpair", "undo"])
def test_a_firm_rule_holds_for_the_round_that_is_taken_back(arbiter, way_back):
    published = publish(arbiter, 1)
    assert {1, 5} in pairs(arbiter, 1)
    arbiter("keep-apart", players=(1, 5))
    if way_back == "undo":
        undo(arbiter, published)
        assert drafts.is_stale(arbiter.section)
    else:
        arbiter("unpair-round", round=1)
    publish(arbiter, 1)
    assert {1, 5} not in pairs(arbiter, 1)


def test_a_rule_that_is_redone_holds_for_a_round_taken_back_meanwhile(arbiter):
    publish(arbiter, 1)
    undone = undo(arbiter, arbiter("keep-apart", players=(1, 5)))
    arbiter("unpair-round", round=1)
    undo(arbiter, undone)
    assert arbiter.section.tournament.forbidden == (Forbidden((1, 5), 1),)


def test_the_round_and_the_rule_come_back_as_they_were(arbiter):
    publish(arbiter, 1)
    arbiter("keep-apart", players=(1, 5))
    before = arbiter.section
    undo(arbiter, arbiter("unpair-round", round=1))
    assert arbiter.section == before


def test_a_round_does_not_come_back_against_a_newer_rule(arbiter):
    publish(arbiter, 1)
    unpaired = arbiter("unpair-round", round=1)
    arbiter("keep-apart", players=(1, 5))
    with pytest.raises(ConflictError, match=r"Player 1 \(1\) and Player 5 \(5\) would meet"):
        undo(arbiter, unpaired)
    arbiter("allow-to-meet", players=(1, 5))
    undo(arbiter, unpaired)
    assert {1, 5} in pairs(arbiter, 1)


def test_a_round_in_which_the_arbiter_overruled_a_rule_comes_back(arbiter):
    arbiter("keep-apart", players=(1, 5))
    arbiter("pair-round", round=1, pins=((1, 5),))
    arbiter("publish-round", round=1)
    undo(arbiter, arbiter("unpair-round", round=1))
    assert {1, 5} in pairs(arbiter, 1)


def test_a_rule_that_was_made_again_is_listed_once_after_unpairing(arbiter):
    arbiter("keep-apart", players=(1, 5), last_round=2)
    publish(arbiter, 1)
    arbiter("keep-apart", players=(1, 5))
    arbiter("unpair-round", round=1)
    assert states.kept_apart(arbiter.section) == [states.Apart((1, 5), True, None)]


def test_a_rule_for_later_rounds_stays_there_and_is_listed_so(folder):
    arbiter = Arbiter(stored(folder, event(8, forbidden=[Forbidden((1, 5), 4)])))
    publish(arbiter, 1)
    arbiter("unpair-round", round=1)
    assert states.kept_apart(arbiter.section) == [states.Apart((1, 5), True, None, 4)]


def test_fide_mode_lets_a_round_be_taken_back_under_a_firm_rule(folder):
    fide = in_fide_mode(folder)
    fide("keep-apart", players=(1, 5))
    fide.start_round()
    fide.undo(fide("unpair-round", round=1))
    assert fide.section.tournament.forbidden == (Forbidden((1, 5), 1),)


@pytest.mark.parametrize("is_firm", [True, False])
def test_two_who_share_an_open_board_are_pointed_out(arbiter, is_firm):
    games = arbiter.start_round().games
    [note] = arbiter("keep-apart", players=(2, 6), is_firm=is_firm).notes
    assert "already paired with each other in round 1, at table 2" in note
    arbiter.enter(games[0], "1-0")
    assert arbiter("keep-apart", players=(1, 5), is_firm=is_firm).notes == ()


@pytest.fixture
def school(folder):
    arbiter = Arbiter(stored(folder, event(PUPILS, system="balanced", total_rounds=4)))
    arbiter("set-wishes", club=True)
    return arbiter


def test_keeping_schoolmates_apart_is_no_change_by_hand(school):
    school("pair-round", round=1)
    draft = school.section.draft
    assert (draft.by_wish, draft.by_hand, draft.pairing.notes) == (True, False, ())
    assert school("publish-round", round=1).entry.summary == "Round 1 is published."
    assert all(sum(pair) % 2 for pair in pairs(school, 1))
    assert public_event(school.file.state().event).sections[0].rounds[0].by_hand is False


def test_why_not_two_schoolmates_is_answered_with_their_school(school):
    said = [
        (
            "Pupil 1 (1) and Pupil 5 (5) are both from Oak, and the organiser asked to keep such "
            "players apart."
        )
    ]
    school("pair-round", round=1)
    assert Reasons(school.section, 1, None).why_not(1, against=5) == said
    school("publish-round", round=1)
    then = school.file.as_published(1, 1)
    assert Reasons(school.section, 1, then).why_not(1, against=5) == said


@pytest.mark.parametrize("group", [(1, 2, 4, 6, 8), (1, 2, 9)])
def test_a_later_wish_is_not_given_as_the_reason_for_a_published_round(school, group):
    school.start_round()
    school("add-player", name="Late")
    school("keep-apart", players=group, is_firm=False)
    reasons = Reasons(school.section, 1, school.file.as_published(1, 1))
    assert "Suppose Pupil 1" in reasons.why_not(1, against=2)[0]


def test_a_rule_made_between_the_games_of_a_match_says_that_game_2_stands(folder):
    arbiter = Arbiter(stored(folder, event(6, system="double-swiss", total_rounds=4)))
    arbiter.play_round()
    [note] = arbiter("keep-apart", players=(1, 4)).notes
    assert "still meet in round 2, which is game 2 of their match" in note
    assert arbiter("keep-apart", players=(1, 2)).notes == ()


def test_a_change_by_hand_is_measured_against_the_round_with_the_wishes(school):
    school("pair-round", round=1)
    board = school.section.draft.pairing.boards[0]
    school("swap-players", round=1, player=board.white, other=board.black)
    assert school.section.draft.by_hand
    school("swap-players", round=1, player=board.white, other=board.black)
    assert not school.section.draft.by_hand
    school("pair-round", round=1, pins=((1, 5), (6, 2), (3, 7), (8, 4)))  # the system's own
    assert school.section.draft.by_hand


@pytest.mark.parametrize("reason", ["", "Came late."])
def test_a_change_by_hand_is_not_given_the_wish_as_its_reason(school, reason):
    game = school.start_round().games[0]
    school("swap-players", round=1, player=game.white, other=game.black, reason=reason)
    record = school.section.published[1]
    assert (record.by_hand, record.reason) == (True, reason)


def test_stored_rounds_that_only_a_wish_changed_are_no_longer_by_hand(folder):
    folder.path.mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "kept-apart-version-2.upfloat", folder.path / "schools.upfloat")
    arbiter = Arbiter(folder.open("schools"))
    records = [arbiter.section.published[number] for number in (1, 2, 3, 4)]
    assert [(record.by_wish, record.by_hand, record.reason) for record in records] == [
        (True, False, ""),
        (True, True, ""),
        (True, True, "Came late."),
        (True, False, ""),
    ]
    publishing = arbiter.file.state().revision
    game = arbiter.section.tournament.round(4).games[0]
    undo(arbiter, arbiter("swap-players", round=4, player=game.white, other=game.black))
    arbiter.file.undo(publishing, who="Arbiter")
    draft = arbiter.section.draft
    assert (draft.by_wish, draft.by_hand, drafts.is_stale(arbiter.section)) == (True, False, False)


def test_the_way_out_of_a_dead_end_does_not_speak_of_pins(folder):
    arbiter = Arbiter(stored(folder, event(2, "1 = 2")))
    [way] = dead_ends.dead_end(arbiter.section).ways.values()
    arbiter("pair-round", round=2, pins=way.pins, bye=way.bye)
    [note] = arbiter.section.draft.pairing.notes
    assert note.startswith("This breaks a rule: Player")
