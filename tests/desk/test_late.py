"""Corrections by their timing (C.04.2 4.3)."""

import pytest

import upfloat
from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.wall_chart import event
from upfloat import Game, InputError, standings
from upfloat.desk.errors import ConflictError
from upfloat.desk.records.fide import FideMode
from upfloat.desk.results import late
from upfloat.desk.rounds import drafts
from upfloat.desk.standings import tables
from upfloat.desk.storage.event_file import read


def seat(game, number=1):
    return {"round": number, "white": game.white, "black": game.black}


def first(arbiter, board=0):
    return arbiter.section.tournament.round(1).games[board]


def rated(arbiter):
    """As it is after the file is opened again."""
    return late.with_late_corrections(read(arbiter.file.path).event.sections[0])


@pytest.fixture
def too_late(folder):
    arbiter = in_fide_mode(folder)
    arbiter.play_round()
    arbiter.play_round()
    return arbiter


def test_before_the_next_round_is_published_it_is_fixed_and_the_draft_goes_stale(folder):
    arbiter = in_fide_mode(folder)
    arbiter.play_round()
    arbiter("pair-round", round=2)
    assert late.timing(arbiter.section, 1) == "in time"
    arbiter("correct-result", result="0-1", **seat(first(arbiter)))
    assert first(arbiter).result == "0-1"
    assert drafts.is_stale(arbiter.section)


def test_while_the_next_round_is_played_it_stands_and_the_fix_counts(folder):
    arbiter = in_fide_mode(folder)
    arbiter.play_round()
    games = arbiter.start_round().games
    for game in games[1:]:
        arbiter.enter(game, "1-0")
    boards = arbiter.section.tournament.round(2)
    assert late.timing(arbiter.section, 1) == "next stands"
    arbiter("correct-result", result="0-1", **seat(first(arbiter)))
    assert first(arbiter).result == "0-1"
    assert arbiter.section.tournament.round(2) == boards
    assert not arbiter.section.late_corrections
    arbiter.enter(games[0], "?")
    assert late.timing(arbiter.section, 1) == "rating only"


@pytest.mark.parametrize("kind", ["result", "forfeit", "colours", "players"])
def test_after_the_next_round_has_ended_it_is_for_rating_only(too_late, kind):
    before, one, other = too_late.section.tournament, first(too_late), first(too_late, 1)
    too_late("pair-round", round=3)
    action, fields, games = {
        "result": ("correct-result", seat(one) | {"result": "0-1"}, [Game(*one[:2], "0-1")]),
        "forfeit": ("correct-result", seat(one) | {"result": "+-"}, [Game(*one[:2], "+-")]),
        "colours": ("swap-colours", seat(one), [Game(one.black, one.white, "0-1")]),
        "players": (
            "exchange-players",
            {"round": 1, "player": one.white, "other": other.white},
            [Game(other.white, one.black, "1-0"), Game(one.white, other.black, "1-0")],
        ),
    }[kind]
    applied = too_late(action, **fields)
    assert applied.entry.summary.startswith("For rating only.")
    assert too_late.section.tournament == before
    assert not drafts.is_stale(too_late.section)
    assert rated(too_late).round(1).games == (*games, *before.round(1).games[len(games) :])
    assert late.corrected_games(too_late.section) == {(1, it) for game in games for it in game[:2]}
    assert len(late.lines(too_late.section)) == len(games)
    too_late.undo(applied)
    assert rated(too_late) == before


def test_late_corrections_build_on_each_other_and_the_recorded_result_ends_them(too_late):
    game = first(too_late)
    turned = seat(Game(game.black, game.white))
    too_late("swap-colours", **seat(game))
    with pytest.raises(ConflictError, match="a later correction"):
        too_late("correct-result", result="1/2-1/2", **seat(game))
    too_late("correct-result", result="1/2-1/2", **turned)
    too_late("set-rated", rated=False, **turned)
    assert rated(too_late).round(1).games[0] == Game(game.black, game.white, "1/2-1/2", False)
    too_late("set-rated", rated=True, **turned)
    too_late("swap-colours", **turned)
    too_late("correct-result", result="1-0", **seat(game))
    assert too_late.section.late_corrections == ()


@pytest.mark.parametrize("result", ["*", "?"])
def test_an_old_result_cannot_be_taken_away(too_late, result):
    with pytest.raises(InputError, match="cannot be cleared"):
        too_late("correct-result", result=result, **seat(first(too_late)))


def test_a_late_dispute_is_settled_either_way(too_late):
    for board, result in (0, "1-0"), (1, "0-1"):
        too_late("enter-result", result="0-1", **seat(first(too_late, board)))
        too_late("correct-result", result=result, **seat(first(too_late, board)))
        assert rated(too_late).round(1).games[board].result == result
        assert first(too_late, board).result == "1-0"
        assert not too_late.section.disputes


@pytest.mark.parametrize("action", ["enter-result", "correct-result"])
def test_an_adjourned_game_takes_its_result_at_any_time(folder, action):
    arbiter = in_fide_mode(folder)
    game, *others = arbiter.start_round().games
    for each in (game, *others):
        arbiter.enter(each, "?" if each is game else "1-0")
    arbiter.play_round()
    arbiter.play_round()
    arbiter("swap-colours", **seat(game))
    arbiter(action, result="1-0", **seat(game))
    assert first(arbiter) == Game(game.white, game.black, "1-0")
    assert rated(arbiter).round(1).games[0] == Game(game.black, game.white, "0-1")


@pytest.mark.parametrize(
    ("system", "mode", "timing"),
    [
        ("dutch", None, "rewritten"),
        ("dutch", FideMode(0), "rewritten"),
        ("round-robin", FideMode(), "in time"),
    ],
)
def test_other_events_may_rewrite_any_round(folder, system, mode, timing):
    start = event(6, total_rounds=5, system=system)
    arbiter = (
        in_fide_mode(folder, start)
        if mode == FideMode()
        else Arbiter(stored(folder, start, fide_mode=mode))
    )
    for _ in range(3):
        arbiter.play_round()
    assert late.timing(arbiter.section, 1) == timing
    arbiter("correct-result", result="0-1", **seat(first(arbiter)))
    assert first(arbiter).result == "0-1"
    assert not arbiter.section.late_corrections


def test_in_the_double_swiss_the_next_round_is_the_next_match(folder):
    arbiter = in_fide_mode(folder, event(8, total_rounds=6, system="double-swiss"))
    seen = []
    for _ in range(4):
        arbiter.play_round()
        seen.append(late.timing(arbiter.section, 1))
    assert seen == ["in time", "in time", "next stands", "rating only"]


def test_a_match_and_its_line_ups_are_corrected_for_rating_only(folder):
    played = upfloat.simulate(
        players=6, rounds=3, seed=2, system="swiss-team", team_rules=upfloat.TeamRules(2)
    )
    arbiter = in_fide_mode(folder, played)
    match = played.round(1).matches[0]
    one, other = match.white_lineup
    arbiter("set-lineup", round=1, team=match.white, players=(other, one))
    truth = played.with_lineup(1, match.white, (other, one))
    assert arbiter.section.tournament == played
    assert rated(arbiter) == truth
    assert (1, one) in late.corrected_games(arbiter.section)
    assert tables.rated_otherwise(arbiter.section, standings(played)) == {*match[:2]}


def test_a_correction_whose_boards_have_gone_is_reported_and_not_applied(too_late):
    too_late("correct-result", result="0-1", **seat(first(too_late)))
    section = too_late.section.changed(rounds=())
    assert late.lapsed(section) == [1]
    assert late.lines(section) == []
    assert late.with_late_corrections(section) == section.tournament


def test_one_late_correction_is_withdrawn_with_what_it_is_bound_up_with(too_late):
    one, two, three = (first(too_late, board) for board in range(3))
    too_late("correct-result", result="0-1", **seat(three))
    kept = too_late.section.late_corrections
    too_late("exchange-players", round=1, player=one.white, other=two.white)
    assert "rating only" in too_late("enter-result", result="1-0", **seat(one)).notes[0]
    too_late("withdraw-correction", **seat(one))
    assert too_late.section.late_corrections == kept
    with pytest.raises(InputError, match="no correction"):
        too_late("withdraw-correction", **seat(one))
