"""Seeded random positions that are small and hard to pair, for property tests."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import TypeVar

from tests.pairing import literal_dutch
from upfloat.analysis.simulate import Chances, random_players, with_absences, with_random_results
from upfloat.errors import NoLegalPairingError
from upfloat.model import (
    Adjustment,
    Board,
    ByeKind,
    Colour,
    Forbidden,
    Pairing,
    Result,
    Scoring,
    Tournament,
    VirtualPoints,
)
from upfloat.model.system import system_named

T = TypeVar("T")

PORTABLE_SCORINGS = (
    *[Scoring()] * 6,
    Scoring(3, 1),
    Scoring(2, 1),
    Scoring(pairing_allocated_bye="0.5"),
    Scoring(3, 1, pairing_allocated_bye=1),
    Scoring(3, 2, 1),
)
RARE_SCORINGS = (
    Scoring(pairing_allocated_bye=0),
    Scoring(zero_point_bye="0.25", forfeit_loss=-1),
    Scoring(forfeit_win="0.5", full_point_bye="0.75", half_point_bye=0),
    Scoring(3, 1, black_draw="1.5"),
)


def pair_literally(tournament: Tournament, reference: Callable = literal_dutch.pair) -> Pairing:
    """A literal reference, answering as the engine does."""
    answer = reference(tournament)
    if answer is None:
        raise NoLegalPairingError("The literal reference finds no pairing.")
    return _pairing(tournament, *answer)


def positions(
    seed: int,
    most_players: int = 10,
    pair: Callable[[Tournament], Pairing] = pair_literally,
    *,
    fewest_players: int = 3,
    by_hand: float = 0.0,
    portable: bool = False,
    system: str | None = None,
) -> Iterator[Tournament]:
    """One event as it stood before each round, up to the last or one that has no pairing.

    `pair` makes the history; give the engine for more than about 12 players. `by_hand` is the
    chance that a round is instead paired at random, with no regard for scores or colours.
    `portable` keeps to what other engines can be told in a TRF. The event names `system`, and is
    accelerated only if that allows it.
    """
    rng = Random(seed)
    event = _entry_list(rng, _between(rng, fewest_players, most_players), portable)
    event = event.replace(system=system)
    if not system_named(system).accelerates:
        event = event.replace(acceleration=None, virtual_points=())
    chances = _chances(rng)
    for _ in range(event.total_rounds):
        event = with_absences(event, chances, rng)
        if not portable:
            event = _with_arbiters_acts(event, rng)
        yield event
        try:
            pairing = _pair_by_hand(event, rng) if rng.random() < by_hand else pair(event)
        except NoLegalPairingError:
            return
        event = with_random_results(event.with_pairing(pairing), chances, rng)
        if not portable and pairing.boards and rng.random() < 0.05:
            event = event.with_results(pairing.round, {pairing.boards[0].white: Result.ADJOURNED})


def _entry_list(rng: Random, count: int, portable: bool) -> Tournament:
    most_rounds = min(count, 12)
    tight = rng.random() < 0.4
    rounds = _between(rng, max(2, most_rounds - 3) if tight else 2, most_rounds)
    late = _one_of(rng, (0, 0, 0.1, 0.25))
    players = [
        player._replace(first_round=_between(rng, 2, rounds))
        if player.id not in (2, count) and rng.random() < late
        else player
        for player in random_players(count, rng)
    ]
    if not portable and rng.random() < 0.3:  # an id is not a pairing number
        players = [player._replace(id=f"p{count - player.id}") for player in players]
    ids = [player.id for player in players]
    scoring = _one_of(rng, PORTABLE_SCORINGS + (() if portable else RARE_SCORINGS))
    acceleration = _one_of(rng, (None, None, None, None, "baku", "arbitrary"))
    suits_baku = scoring.win == 2 * scoring.draw and scoring.loss == 0
    return Tournament(
        players,
        total_rounds=rounds,
        scoring=scoring,
        initial_colour=_one_of(rng, list(Colour)),
        acceleration="baku" if acceleration == "baku" and suits_baku else None,
        virtual_points=_virtual_points(rng, ids, rounds) if acceleration == "arbitrary" else (),
        forbidden=_forbidden(rng, ids, rounds),
    )


def _virtual_points(rng: Random, ids: list, rounds: int) -> Iterator[VirtualPoints]:
    for player in ids:
        if rng.random() < 0.5:
            first = _between(rng, 1, 2)
            points = Fraction(_between(rng, 1, 4), 2)
            yield VirtualPoints((player,), points, first, _between(rng, first, rounds))


def _forbidden(rng: Random, ids: list, rounds: int) -> Iterator[Forbidden]:
    kind = _one_of(rng, ("none", "none", "none", "pairs", "clubs"))
    if kind == "pairs":
        for _ in range(_between(rng, 1, len(ids))):
            yield Forbidden(tuple(_shuffled(rng, ids)[:2]))
    elif kind == "clubs":
        free = _shuffled(rng, ids)
        for _ in range(_between(rng, 1, 3)):
            size = _between(rng, 2, max(2, len(ids) * 2 // 5))
            club, free = free[:size], free[size:]
            first = _between(rng, 1, 2)
            if len(club) > 1:
                yield Forbidden(tuple(club), first, _between(rng, first, rounds))


def _chances(rng: Random) -> Chances:
    mess = _one_of(rng, (0, 0.02, 0.05, 0.1))
    return Chances(
        draw=_one_of(rng, (0, 0.1, 0.4, 0.9)),
        forfeit=mess * _one_of(rng, (1, 3)),
        odd_result=mess / 2,
        half_point_bye=mess,
        zero_point_bye=mess / 2,
        full_point_bye=mess / 4,
        withdrawal=mess / 5,
        white_advantage=_one_of(rng, (35, 35, 35, 1000)),
    )


def _with_arbiters_acts(event: Tournament, rng: Random) -> Tournament:
    """Now and then: a penalty or bonus, a bye booked ahead, the bye allocated in advance."""
    number = event.rounds_paired + 1
    if rng.random() < 0.05:
        points = Fraction(_one_of(rng, (-2, -1, 1)), 2)
        change = Adjustment(_one_of(rng, event.players).id, points, number - 1)
        event = event.replace(adjustments=(*event.adjustments, change))
    later = event.to_be_paired(number + 1)
    if number < event.total_rounds and len(later) > 2 and rng.random() < 0.1:
        player = event.players[_one_of(rng, later)].id
        event = event.with_bye(number + 1, player, ByeKind.HALF_POINT)
    present = event.to_be_paired(number)
    if len(present) % 2 and rng.random() < 0.05:
        player = event.players[_one_of(rng, present)].id
        event = event.with_bye(number, player, ByeKind.PAIRING_ALLOCATED)
    return event


def _pair_by_hand(event: Tournament, rng: Random) -> Pairing:
    """Random pairs and colours. Two players meet again only when nobody else is left."""
    met = {
        frozenset((game.white, game.black))
        for held in event.rounds
        for game in held.games
        if not game.result.is_forfeit
    }
    present = event.to_be_paired(event.rounds_paired + 1)
    waiting = _shuffled(rng, [event.players[place].id for place in present])
    pairs = []
    while len(waiting) > 1:
        white = waiting.pop()
        black = min(waiting, key=lambda other: frozenset((white, other)) in met)
        waiting.remove(black)
        pairs.append((white, black))
    return _pairing(event, pairs, waiting[0] if waiting else None)


def _pairing(event: Tournament, pairs: list[tuple], bye: int | str | None) -> Pairing:
    boards = tuple(Board(number, *players) for number, players in enumerate(pairs, 1))
    return Pairing("dutch-2026", event.rounds_paired + 1, boards, bye, event.initial_colour)


# Only `random()` is promised to give the same numbers in every version of Python.


def _between(rng: Random, least: int, most: int) -> int:
    return least + int(rng.random() * (most - least + 1))


def _one_of(rng: Random, choices: Sequence[T]) -> T:
    return choices[_between(rng, 0, len(choices) - 1)]


def _shuffled(rng: Random, values: Sequence[T]) -> list[T]:
    return sorted(values, key=lambda _: rng.random())
