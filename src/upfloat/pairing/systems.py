"""The table of pairing systems, and the one call that serves them all."""

from collections.abc import Callable
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.model import Pairing, Result, Tournament
from upfloat.pairing import dutch


class System(NamedTuple):
    name: str
    title: str
    pair_round: Callable[[Tournament], Pairing]


_DUTCH_2026 = System(dutch.NAME, "FIDE Dutch system, 2026 rules", dutch.pair_round)

SYSTEMS = {"dutch": _DUTCH_2026, "dutch-2026": _DUTCH_2026}
DEFAULT_SYSTEM = "dutch"


def system_named(name: str | None) -> System:
    try:
        return SYSTEMS[(name or DEFAULT_SYSTEM).strip().lower()]
    except KeyError:
        raise InputError(
            f"Upfloat has no pairing system {name!r}. Choose one with --system: "
            f"{', '.join(SYSTEMS)}."
        ) from None


def pair(tournament: Tournament, system: str | None = None, *, adjourn: bool = False) -> Pairing:
    """Pair the next round. Nothing is changed: `Tournament.with_pairing` adds it to the event.

    `system` overrides the tournament's own, and with neither it is the Dutch system. A game that
    has no result yet is an error, unless `adjourn` allows it to count as a draw (C.04.2 3.1).

    Raises `InputError` if the event is not ready to be paired, and `NoLegalPairingError` if the
    absolute rules leave no way to pair it.
    """
    chosen = system_named(system or tournament.system)
    number = tournament.rounds_paired + 1
    if tournament.total_rounds is not None and number > tournament.total_rounds:
        raise InputError(
            f"The event has {tournament.total_rounds} rounds, and round {number - 1} has been "
            f"paired already. To play on, give a larger number with --rounds."
        )
    notes = _unfinished_games(tournament, adjourn)
    pairing = chosen.pair_round(tournament)
    return pairing._replace(notes=(*notes, *pairing.notes))


def _unfinished_games(tournament: Tournament, adjourn: bool) -> list[str]:
    unfinished = frozenset((Result.PENDING, Result.ADJOURNED))
    problems, notes = [], []
    for number, held in enumerate(tournament.rounds, 1):
        games = [game for game in held.games if game.result in unfinished]
        if games:
            count = "1 unfinished game" if len(games) == 1 else f"{len(games)} unfinished games"
            notes.append(f"Round {number} has {count}, paired as drawn (C.04.2 3.1).")
        problems += [
            f"Round {number}: {tournament.label(game.white)} against "
            f"{tournament.label(game.black)} has no result. Enter it, or pair as if it were "
            "drawn with --adjourn."
            for game in games
            if game.result is Result.PENDING and not adjourn
        ]
    if problems:
        raise InputError(*problems)
    return notes
