"""Seeded random positions of team events that are small and hard to pair, for property tests."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random

from tests.events import (
    _between,
    _forbidden,
    _one_of,
    _pair_by_hand,
    _shuffled,
    _virtual_points,
)
from upfloat import pair as pair_by_engine
from upfloat.errors import NoLegalPairingError
from upfloat.model import ByeKind, Colour, Pairing, Tournament
from upfloat.model.team import Team, TeamAdjustment, TeamRules


def team_positions(
    seed: int,
    most_teams: int = 10,
    pair: Callable[[Tournament], Pairing] = pair_by_engine,
    *,
    system: str,
    fewest_teams: int = 3,
    rules: TeamRules | None = None,
    acceleration: str | None = None,
    by_hand: float = 0.0,
    portable: bool = False,
) -> Iterator[Tournament]:
    """One event as it stood before each round, up to the last or one that has no pairing.

    Results are by match only. `acceleration` is "baku", or "arbitrary" for random virtual points.
    `by_hand` is the chance that a round is paired at random, with no regard for scores or colours.
    `portable` leaves out other ids, penalties and a pairing-allocated bye given in advance.
    """
    rng = Random(seed)
    event = _entry_list(rng, _between(rng, fewest_teams, most_teams), portable)
    ids, rounds = [team.id for team in event.teams], event.total_rounds
    event = event.replace(
        system=system,
        team_rules=rules or TeamRules(),
        forbidden=_forbidden(rng, ids, rounds),
        acceleration="baku" if acceleration == "baku" else None,
        virtual_points=_virtual_points(rng, ids, rounds) if acceleration == "arbitrary" else (),
    )
    mess, draws = _one_of(rng, (0, 0.02, 0.05, 0.1)), _one_of(rng, (0, 0.1, 0.3, 0.9))
    white_wins = _one_of(rng, (0.5, 0.5, 0.5, 0.95))
    for number in range(1, rounds + 1):
        event = _with_absences(event, number, mess, rng)
        if not portable:
            event = _with_arbiters_acts(event, number, rng)
        yield event
        try:
            is_by_hand = rng.random() < by_hand
            pairing = _pair_by_hand(event.entrants, rng) if is_by_hand else pair(event)
        except NoLegalPairingError:
            return
        results = {
            board.white: _result(rng, event.team_rules.boards, 2 * mess, draws, white_wins)
            for board in pairing.boards
        }
        event = event.with_pairing(pairing).with_match_results(number, results)


def _entry_list(rng: Random, count: int, portable: bool) -> Tournament:
    most_rounds = min(count, 12)
    rounds = _between(rng, max(2, most_rounds - 3) if rng.random() < 0.4 else 2, most_rounds)
    late, renamed = _one_of(rng, (0, 0, 0.1, 0.25)), not portable and rng.random() < 0.3
    teams = [
        Team(
            f"t{count - number}" if renamed else number,
            f"Team {number}",
            first_round=_between(rng, 2, rounds)
            if number not in (2, count) and rng.random() < late
            else 1,
        )
        for number in range(1, count + 1)
    ]
    colour = _one_of(rng, list(Colour))
    return Tournament(
        (), total_rounds=rounds, initial_colour=colour, teams=teams, team_rules=TeamRules()
    )


def _present(event: Tournament, number: int) -> list:
    return [event.teams[place].id for place in event.entrants.to_be_paired(number)]


def _with_absences(event: Tournament, number: int, mess: float, rng: Random) -> Tournament:
    """Requested byes and withdrawals. Two teams always stay."""
    kinds = (*[ByeKind.HALF_POINT, ByeKind.ZERO_POINT] * 2, ByeKind.FULL_POINT, None)
    for team in _shuffled(rng, _present(event, number))[2:]:
        if rng.random() >= 2 * mess:
            continue
        if kind := _one_of(rng, kinds):
            event = event.with_bye(number, team, kind)
        elif event.team(team).first_round < number:
            gone = event.team(team)._replace(last_round=number - 1)
            event = event.replace(teams=[gone if it.id == team else it for it in event.teams])
    return event


def _with_arbiters_acts(event: Tournament, number: int, rng: Random) -> Tournament:
    """Now and then: a penalty or bonus, or the bye allocated in advance."""
    if rng.random() < 0.05:
        points = (Fraction(_one_of(rng, (-2, -1, 0, 1))) for _ in range(2))
        change = TeamAdjustment(_one_of(rng, event.teams).id, *points, number - 1)
        event = event.replace(team_adjustments=(*event.team_adjustments, change))
    if rng.random() < 0.05 and len(present := _present(event, number)) % 2:
        event = event.with_bye(number, _one_of(rng, present), ByeKind.PAIRING_ALLOCATED)
    return event


def _result(rng: Random, boards: int, forfeits: float, draws: float, white_wins: float):
    if rng.random() < forfeits:
        return _one_of(rng, ("+-", "+-", "-+", "-+", "--"))
    lead = 0 if rng.random() < draws else _between(rng, 1, boards)
    white = Fraction(boards + (lead if rng.random() < white_wins else -lead), 2)
    return white, boards - white
