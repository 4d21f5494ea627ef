"""The reasons for a published round stay true when the event changes afterwards."""

import re
from random import Random

import pytest

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat.desk.hall.public import public_event
from upfloat.desk.hall.public_reasons import PublicReasons
from upfloat.desk.rounds.reasons import Reasons
from upfloat.model import Colour, Player
from upfloat.model.system import SYSTEMS


def at_the_desk(arbiter):
    number = arbiter.section.tournament.rounds_paired
    return Reasons(arbiter.section, number, arbiter.file.as_published(1, number))


def in_public(arbiter):
    [section] = public_event(arbiter.file.state().event).sections
    return PublicReasons(section, arbiter.file.as_published(1, len(section.rounds)))


both_places = pytest.mark.parametrize("reasons", [at_the_desk, in_public])


@both_places
def test_after_a_correction_the_answer_gives_the_scores_of_the_time(arbiter, reasons):
    arbiter.play_round()
    arbiter.start_round()
    before = reasons(arbiter).why(5)
    arbiter.enter(arbiter.section.tournament.round(1).games[0], "0-1", "correct-result", round=1)
    assert reasons(arbiter).why(5) == [
        "Round 2 was paired before a correction to round 1. The reasons below use the scores of "
        "that time: Player 5 (5) had 0 (now 1) and Player 1 (1) had 1 (now 0).",
        *before,
    ]


@both_places
@pytest.mark.parametrize("result", ["1-0", "1/2-1/2"])
def test_a_postponed_game_s_result_is_told_of_unless_it_is_the_draw_assumed(
    arbiter, reasons, result
):
    postponed, *others = arbiter.start_round().games
    for game in others:
        arbiter.enter(game, "1-0")
    arbiter.enter(postponed, "?")
    arbiter.start_round()
    before = reasons(arbiter).why(1)
    arbiter.enter(postponed, result, round=1)
    told = (
        "Round 2 was paired while a postponed game of round 1 had no result, so that game counted "
        "as a draw. The reasons below use the scores of that time: Player 1 (1) had 0.5 (now 1) "
        "and Player 5 (5) had 0.5 (now 0)."
    )
    assert reasons(arbiter).why(1) == ([told, *before] if result == "1-0" else before)


def test_why_not_tells_of_a_penalty_that_came_after_the_pairing(arbiter):
    arbiter.play_round()
    arbiter.start_round()
    arbiter("adjust-score", player=1, points="-1", round=1)
    first = at_the_desk(arbiter).why_not(1, against=2)[0]
    assert first.startswith("Round 2 was paired before some scores were changed.")
    assert "Player 1 (1) had 1 (now 0)" in first


@both_places
def test_a_corrected_match_is_told_of(folder, reasons):
    arbiter = Arbiter(stored(folder, team_event(4, "1 3-1 3, 4 1-3 2", total_rounds=3)))
    arbiter.start_round()
    arbiter("correct-result", round=1, white=1, black=3, result="1-3", is_match=True)
    assert "had 2 (now 0)" in reasons(arbiter).why(1)[0]


@both_places
def test_a_new_order_of_the_numbers_is_told_of(folder, reasons):
    players = [Player(n, f"P{n}", 2100 - 10 * n) for n in range(1, 9)]
    arbiter = Arbiter(stored(folder, event(players, total_rounds=3)))
    arbiter.start_round()
    arbiter("edit-player", player=8, rating=2500)
    assert reasons(arbiter).why(8)[0].startswith("The order of the pairing numbers has changed")


@pytest.mark.parametrize(
    "system", [name for name, system in SYSTEMS.items() if system.is_swiss and not system.for_teams]
)
def test_every_number_in_a_reason_is_today_s_number_of_the_player_named(folder, system):
    rng = Random(system)
    players = [Player(n, f"Kid{chr(96 + n)}", 2100 - 10 * n) for n in range(1, 10)]
    arbiter = Arbiter(stored(folder, event(players, total_rounds=6, system=system)))
    for _ in range(2):
        for game in arbiter.start_round().games:
            arbiter.enter(game, rng.choice(["1-0", "0-1", "1/2-1/2"]))
    arbiter.start_round()
    arbiter("add-player", name="Kidlate", rating=2075)
    arbiter("edit-player", player=rng.randint(1, 9), name="Kidrenamed")
    today = arbiter.section.tournament
    numbers = {player.name: str(today.number(player.id)) for player in today.players}
    desk, public, told = at_the_desk(arbiter), in_public(arbiter), []
    for player in range(1, 11):
        told += [*desk.why(player), *public.why(player), *desk.why_not(player, bye=True)]
        told += desk.why_not(player, against=player % 10 + 1)
        told += desk.why_not(player, colour=Colour.WHITE)
    named = set(re.findall(r"(Kid\w+) \((\d+)\)", " ".join(told)))
    assert named == set(numbers.items())


def test_keeping_players_apart_is_never_called_an_alteration(folder):
    arbiter = Arbiter(stored(folder, event(4, total_rounds=2), apart=((1, 3),)))
    arbiter.start_round()
    desk, public = at_the_desk(arbiter), in_public(arbiter)
    assert "because the organiser asked to keep some players apart" in desk.why(1)[0]
    assert "the organiser’s extra conditions" in public.why(1)[0]
    told = " ".join([desk.caveat, *desk.why(1), public.caveat, *public.why(1)])
    assert not re.search("altered|by hand|arbiter’s changes", told)
