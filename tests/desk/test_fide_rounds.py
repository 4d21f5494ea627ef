"""Pairings, results and byes in FIDE mode. Items are those of docs/fide-mode.md."""

import pytest

from tests.desk.test_fide_mode import FIRST, refused
from tests.desk_events import in_fide_mode
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import Forbidden, InputError, Result, formats
from upfloat.desk.errors import FideModeError
from upfloat.desk.fide import mode
from upfloat.desk.rounds import drafts
from upfloat.desk.storage import event_file

SECOND = "4 1-0 1, 2 1-0 3, 5 1-0 8, 7 1-0 6"


@pytest.fixture
def fide(folder):
    return in_fide_mode(folder)


def board(number, game, **more):
    return {"round": number, "white": game.white, "black": game.black, **more}


def test_manual_pairing_of_a_draft_has_a_start_and_an_end(fide):
    fide("pair-round", round=1)
    fide("swap-players", round=1, player=5, other=7)
    assert fide.asked == [(30, 3)]
    fide("swap-players", round=1, player=6, other=8)
    assert fide.asked == []
    published = fide("publish-round", round=1, reason="A test.")
    assert fide.asked == [(30, 4)] * 2
    [comment] = mode.comments(fide.section)
    assert comment.startswith(
        "Round 1 is paired by hand. Automatic pairing: Player 1 (1) - Player 5"
    )
    assert "Changed to: Player 1 (1) - Player 7 (7);" in comment
    assert comment.endswith("Reason: A test.")
    fide.undo(published)
    assert (fide.asked, fide.section.tournament.rounds_paired) == ([(39, 3)], 0)
    assert mode.comments(fide.section) == [comment, "Round 1 is unpaired after it was published."]


def test_a_manual_pairing_that_is_the_engines_needs_no_comment(fide):
    fide("pair-round", round=1, pins=((1, 5),))
    assert fide.asked == [(30, 3)]
    fide("publish-round", round=1)
    assert (fide.asked, mode.comments(fide.section)) == ([], [])


def test_an_announced_wish_is_on_record_but_is_no_manual_pairing(fide):
    fide("keep-apart", players=(1, 5), is_firm=False)
    fide.start_round()
    assert fide.asked == [(20, 2)]
    assert mode.comments(fide.section) == [
        "Round 1 is paired with players kept apart, as the organiser announced."
    ]


@pytest.mark.parametrize("is_ended", [True, False])
def test_manual_pairing_of_a_published_round_has_a_start_and_an_end(fide, is_ended):
    fide.start_round()
    fide("swap-players", round=1, player=5, other=7)
    assert fide.asked == [(30, 3)]
    fide("swap-players", round=1, player=6, other=8)
    for game in fide.section.tournament.round(1).games:
        fide.enter(game, "1-0")
    assert (fide.asked, mode.open_by_hand(fide.section)) == ([], [1])
    if is_ended:
        fide("end-manual-pairing", round=1)
        assert fide.asked == [(30, 4)] * 2
    fide("pair-round", round=2)
    assert fide.asked == ([] if is_ended else [(30, 3), (30, 4), (30, 4)])
    assert mode.open_by_hand(fide.section) == []
    assert mode.comments(fide.section)[1].startswith("Round 1 is paired by hand.")


def test_an_undone_change_to_a_published_round_says_so(fide):
    fide.start_round()
    fide.undo(fide("swap-players", round=1, player=5, other=7))
    fide("end-manual-pairing", round=1)
    assert fide.asked == []
    assert [it[:7] for it in mode.comments(fide.section)] == ["Manual ", "Undone:"]


@pytest.mark.parametrize(
    ("rounds", "action", "fields", "asked"),
    [
        ([FIRST + ", 9 U"], "seat-players", {"white": 5, "black": 1}, (31, 3)),  # a rematch
        ([FIRST + ", 9 U"], "seat-players", {"white": 7, "black": 8}, (31, 3)),  # forbidden
        ([FIRST + ", 9 U"], "give-bye", {"player": 9}, (31, 3)),
        ([FIRST + ", 9 U"], "seat-players", {"white": 1, "black": 2}, (31, 2)),
        (
            [FIRST, "1 1-0 2, 4 1-0 3, 5 1-0 8, 7 1-0 6"],
            "seat-players",
            {"white": 1, "black": 4},
            (31, 3),
        ),
        (
            [FIRST, "1 1-0 2", "3 1-0 1", "1 1-0 6"],  # WWBW, so a third more
            "seat-players",
            {"white": 1, "black": 4},
            (31, 3),
        ),
    ],
)
def test_breaches_are_flagged_while_editing(folder, rounds, action, fields, asked):
    fide = in_fide_mode(folder, event(9, *rounds, forbidden=[Forbidden((7, 8))]))
    number = len(rounds) + 1
    fide("pair-by-hand", round=number)
    fide(action, round=number, overrule=True, **fields)
    assert fide.asked == [asked]


def test_a_pin_that_breaks_a_rule_is_flagged(folder):
    fide = in_fide_mode(folder, event(8, FIRST))
    fide("pair-round", round=2, pins=((5, 1),))
    assert fide.asked == [(30, 3), (31, 3)]


def test_a_round_robin_is_numbered_by_hand(folder):
    fide = in_fide_mode(folder, event(4, system="round-robin", total_rounds=None, lots=7))
    with pytest.raises(InputError, match="1 to 4 once"):
        fide("number-round-robin", players=(1, 2, 3, 4), numbers=(1, 1, 2, 3))
    with pytest.raises(InputError, match="exactly one number"):
        fide("number-round-robin", players=(1, 2, 3), numbers=(1, 2, 3))
    fide("number-round-robin", players=(1, 2, 3, 4), numbers=(3, 4, 2, 1))
    assert [game[:2] for game in fide.start_round().games] == [(4, 2), (3, 1)]  # 1-4 and 2-3
    with pytest.raises(InputError, match="before round 1 is paired"):
        fide("number-round-robin", players=(1, 2, 3, 4), numbers=(1, 2, 3, 4))


@pytest.mark.parametrize(("system", "first"), [("round-robin", 2), ("berger-round-robin", 4)])
def test_the_swap_of_two_rounds_is_a_choice(folder, system, first):
    fide = in_fide_mode(folder, event(4))
    fide("set-pairing-rules", system=system, cycles=2)
    fide.play_round()
    assert fide.start_round().games[0].white == first  # the table has 4-3, and then 2-4


def test_a_round_robin_by_hand_is_checked_for_meetings_and_colours(folder):
    fide = in_fide_mode(folder, event(6, system="round-robin", total_rounds=None))
    fide.play_round()
    fide.play_round()
    fide("pair-round", round=3)
    with pytest.raises(InputError, match="schedule"):
        fide("seat-players", round=3, white=6, black=1, overrule=True)
    fide("swap-players", round=3, player=1, other=3)
    assert fide.asked == [(30, 3), (31, 3)]
    assert "Player 1 (1) has the same colour three times in a row" in fide.warnings[1].text


def test_a_round_robin_with_a_withdrawal_comes_back_without_a_false_alarm(folder):
    fide = in_fide_mode(folder, event(6, system="round-robin", total_rounds=None))
    fide.play_round()
    fide("withdraw", player=1)
    fide.start_round()
    fide.undo(fide("unpair-round", round=2))
    assert fide.asked == []


def test_the_results_that_are_accepted_and_refused(folder):
    fide = in_fide_mode(folder, event(14))
    *games, last = fide.start_round().games
    for game, result in zip(games, ["1/2-0", "0-1/2", "0-0", "+-", "-+", "--"], strict=True):
        fide.enter(game, result)
    for result in "1-1", "1-1/2", "1/2-1", "++", "=-", "+0", "1--", "1/2F-1/2F":
        with pytest.raises(InputError, match="Use one of"):
            fide.enter(last, result)
    fide.enter(last, "1-0")
    fide("set-rated", **board(1, last, rated=False))
    assert not fide.section.tournament.round(1).games[-1].rated
    assert not fide.section.incidents
    assert {it for it in Result if it.is_forfeit} == {"+-", "-+", "--"}


def test_a_second_half_point_bye_is_confirmed_and_a_barred_one_refused(fide):
    fide("book-bye", player=1, round=1)
    assert fide.asked == []
    fide("book-bye", player=1, round=3)
    assert fide.asked == [(34, 3)]
    assert refused(fide, "allow-half-byes", player=1, is_allowed=False) == [34, 34]
    fide("allow-half-byes", player=2, is_allowed=False)
    assert refused(fide, "book-bye", player=2, round=2) == [34]
    assert refused(fide, "enter-late", player=2, first_round=2, missed="half-point") == [34]
    fide("book-bye", player=2, round=2, kind="zero-point")
    fide("allow-half-byes", player=2, is_allowed=True)
    fide("book-bye", player=2, round=2)


def test_the_bar_moves_with_a_player_and_goes_with_them(fide):
    fide("allow-half-byes", player=8, is_allowed=False)
    fide("add-section", name="Juniors")
    fide("move-players", to=2, players=(8,))
    assert [it.no_half_byes for it in fide.file.state().event.sections] == [(), (1,)]


def test_a_full_point_bye_is_deprecated(fide):
    booked = fide("book-bye", player=1, round=2, kind="full-point")
    assert (fide.asked, "advises against" in fide.warnings[0].advice) == ([(35, 2)], True)
    fide.undo(booked)
    assert mode.comments(fide.section) == [
        "Round 2: Player 1 (1) has a full-point bye.",
        "Round 2: the full-point bye of Player 1 (1) is cancelled.",
    ]


def test_an_adjourned_game_is_paired_as_a_draw(folder):
    open_, drawn = (event(8, FIRST.replace("1-0", it, 1)) for it in "*=")
    fide = in_fide_mode(folder, open_)
    adjourned = fide("enter-result", round=1, white=1, black=5, result="?")
    assert fide.asked == [(36, 3)]
    fide.undo(adjourned)
    fide("pair-round", round=2)
    assert fide.asked == [(36, 2)]
    assert fide.section.tournament.round(1).games[0].result is Result.ADJOURNED
    as_drawn = drafts.pair_draft(fide.section._replace(tournament=drawn))
    assert fide.section.draft.pairing.boards == as_drawn.pairing.boards
    assert len(mode.comments(fide.section)) == 3


@pytest.mark.parametrize(("result", "asked"), [("1/2-1/2", []), ("0-1", [(37, 3)])])
def test_an_adjourned_game_takes_its_result_at_any_time(folder, result, asked):
    fide = in_fide_mode(folder, event(8, FIRST.replace("1-0", "?", 1)))
    fide.play_round()
    fide("pair-round", round=3)
    assert fide.asked == [(37, 2)]
    fide("publish-round", round=3)
    assert "   5 w ?" in formats.dumps(fide.section.tournament, "trf")
    fide("enter-result", round=1, white=1, black=5, result=result)
    assert (fide.asked, fide.section.tournament.round(1).games[0].result) == (asked, result)


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("correct-result", {"round": 1, "white": 1, "black": 5, "result": "0-1"}),
        ("swap-colours", {"round": 1, "white": 1, "black": 5}),
        ("exchange-players", {"round": 1, "player": 1, "other": 3}),
        ("set-rated", {"round": 1, "white": 1, "black": 5, "rated": False}),
        ("adjust-score", {"player": 1, "points": "-1"}),
        ("edit-player", {"player": 8, "rating": 2500}),
        ("unpair-round", {"round": 2}),
    ],
)
def test_a_correction_is_confirmed_logged_commented_and_undone(folder, action, fields):
    fide = in_fide_mode(folder, event(8, FIRST))
    fide.start_round()
    before = fide.section.tournament
    done = fide(action, **fields)
    assert [level for _item, level in fide.asked] == [3]
    assert mode.comments(fide.section) == [fide.warnings[0].text]
    fide.undo(done)
    assert (fide.section.tournament, len(mode.comments(fide.section))) == (before, 2)


def test_taking_a_result_away_is_commented(fide):
    fide.undo(fide.enter(fide.start_round().games[0], "--"))
    assert fide.asked == [(6, 3)]
    assert mode.comments(fide.section) == [
        "Round 1: the result 0F-0F of Player 1 (1) against Player 5 (5) is cleared."
    ]


def test_a_bye_that_was_not_booked_is_given_until_its_round_closes(fide):
    fide("book-bye", player=8, round=1, kind="zero-point")
    fide.play_round()
    fide("book-bye", player=8, round=1)
    assert (fide.asked, fide.section.tournament.scores()[8]) == ([(6, 3)], 0.5)
    fide.play_round()
    assert refused(fide, "book-bye", player=8, round=1, kind="zero-point") == [39]


def test_the_result_of_an_adjourned_game_is_timed_from_its_entry(folder):
    fide = in_fide_mode(folder, event(12, total_rounds=6))
    late, other, *rest = fide.start_round().games
    for game in other, *rest:
        fide.enter(game, "1-0")
    fide.play_round()
    fide.play_round()

    def recorded():
        return [game.result for game in fide.section.tournament.round(1).games[:2]]

    fide.undo(fide("enter-result", **board(1, late, result="1/2-1/2")))
    assert recorded() == ["?", "1-0"]
    fide("enter-result", **board(1, late, result="1-0"))
    fide.start_round()
    for game in other, late:
        fide("correct-result", **board(1, game, result="0-1"))
    assert (recorded(), fide.asked) == (["0-1", "1-0"], [(6, 3)])
    for game in fide.section.tournament.round(4).games:
        fide.enter(game, "1-0")
    fide("correct-result", **board(1, late, result="1-0"))
    assert (recorded(), fide.asked) == (["0-1", "1-0"], [(39, 3)])
    assert event_file.read(fide.file.path) == fide.file.state()


def test_a_postponed_match_takes_its_line_up_in_a_closed_round(folder):
    fide = in_fide_mode(folder, team_event(4, roster=5, total_rounds=3))
    fide.start_round()
    fide("fill-lineups", round=1)
    for match in fide.start_round().matches:
        fide.enter(match, "3-1", is_match=True)
    fide("set-lineup", round=1, team=1, players=(11, 12, 13, 15))
    assert (fide.asked, fide.section.late_corrections) == ([], ())
    assert any(15 in game[:2] for game in fide.section.tournament.round(1).games)


def test_boards_that_are_made_by_hand_are_in_order(folder):
    fide = in_fide_mode(folder, event(8, FIRST))
    fide("pair-by-hand", round=2)
    for white, black in (5, 8), (7, 6), (2, 3), (4, 1):
        fide("seat-players", round=2, white=white, black=black)
    fide("publish-round", round=2)
    assert [game.white for game in fide.section.tournament.round(2).games] == [4, 2, 5, 7]


def test_a_team_round_robin_has_the_choice_of_the_swap_too(folder):
    met = []
    for system in "team-round-robin", "berger-round-robin":
        fide = in_fide_mode(folder, team_event(4))
        fide("set-pairing-rules", system=system, cycles=2)
        for match in fide.start_round().matches:
            fide.enter(match, "3-1", is_match=True)
        met.append(fide.start_round().matches[0][:2])
    assert met == [(2, 4), (4, 3)]


def test_a_corrected_line_up_is_commented(folder):
    fide = in_fide_mode(folder, team_event(4, roster=5, total_rounds=3))
    fide.start_round()
    fide("fill-lineups", round=1)
    fide("set-lineup", round=1, team=1, players=(11, 12, 13, 15))
    fide.enter(next(it for it in fide.section.tournament.round(1).games if 15 in it[:2]), "1-0")
    assert not fide.section.incidents
    fide("set-lineup", round=1, team=1, players=(11, 12, 13, 14))
    [comment] = mode.comments(fide.section)
    assert comment.index("Player 15") < comment.index("It has") < comment.index("Player 14")


def test_old_rounds_are_closed_to_undo_and_to_edits(fide):
    fide("book-bye", player=8, round=1)
    entered = [fide.enter(game, "1-0") for game in fide.start_round().games]
    fide.play_round()
    with pytest.raises(FideModeError, match="Round 1 can no longer be changed"):
        fide.undo(entered[0])
    assert refused(fide, "adjust-score", player=1, points="1", round=1) == [39]
    assert refused(fide, "seat-players", round=1, white=8, black=7, overrule=True) == [39]
    recorded = fide.section.tournament
    fide("correct-result", **board(1, recorded.round(1).games[0], result="0-1"))
    assert (fide.asked, fide.section.tournament) == ([(39, 3)], recorded)
    assert mode.log(fide.section)[-1].text == (
        "Round 1: for rating only, Player 1 (1) 1-0 Player 4 (4) is corrected to "
        "Player 1 (1) 0-1 Player 4 (4) (C.04.2 4.3)."
    )
    fide("add-players", text="Late, Lena", missed="half-point")
    assert fide.asked == [(34, 3)]


def test_taking_rounds_back_does_not_open_old_ones(folder):
    fide = in_fide_mode(folder, event(8, FIRST, SECOND))
    fide.start_round()
    fide("unpair-round", round=3)
    fide("unpair-round", round=2)
    assert refused(fide, "unpair-round", round=1) == [39]
    assert refused(fide, "correct-result", round=1, white=1, black=5, result="0-1") == [39]


def test_a_match_corrected_for_rating_only_is_read_back_the_same(folder):
    fide = in_fide_mode(folder, team_event(4, "1 3-1 3, 4 1-3 2", "2 2-2 1, 3 3-1 4"))
    fide("correct-result", round=1, white=1, black=3, result="2.5-1.5", is_match=True)
    assert fide.asked == [(39, 3)]
    assert event_file.read(fide.file.path) == fide.file.state()
