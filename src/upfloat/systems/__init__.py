"""The pairing systems, one package each, and the calls that reach them through `Engine`."""

from importlib import import_module
from typing import TYPE_CHECKING

from upfloat.model import Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.system import SystemName, system_named
from upfloat.model.tournament import require_tournament
from upfloat.pairing.solver import pair_with
from upfloat.systems.engine import Engine

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer
    from upfloat.pairing.graph import PairingGraph
    from upfloat.pairing.round_input import RoundInput


def engine_of(tournament: Tournament) -> Engine:
    """Return the engine of the event's system. Its package is imported when first used."""
    package = system_named(tournament.entrants.system).package
    engine: Engine = import_module(f"{__name__}.{package}").ENGINE
    return engine


def pair(
    tournament: Tournament, system: SystemName | None = None, *, adjourn: bool = False
) -> Pairing:
    """Pair the next round. Nothing is changed: `Tournament.with_pairing` adds it to the event.

    `system` overrides the tournament's own, and with neither it is the Dutch system, or for
    teams the Swiss Team system. A game that has no result yet is an error, unless `adjourn` allows
    it to count as a draw (C.04.2 3.1).

    Raises `InputError` if the event is not ready to be paired, and `NoLegalPairingError` if the
    absolute rules leave no way to pair it.
    """
    position = require_tournament("pair", tournament, system)
    pairing = pair_pinned(position, NO_PINS, adjourn)
    return pairing._replace(notes=(*position.notes[len(tournament.notes) :], *pairing.notes))


def pair_pinned(tournament: Tournament, pins: Pins, adjourn: bool) -> Pairing:
    """Pair the next round around these pins, which must name players of the round, each once."""
    return pair_with(engine_of(tournament), tournament, pins, adjourn)


def prepare_round(position: Tournament, pins: Pins = NO_PINS) -> "tuple[RoundInput, PairingGraph]":
    """Return who plays in the next Swiss round, and which of the unpinned players may meet."""
    return engine_of(position).prepare_round(position, pins)


def explainer_of(position: Tournament) -> "Explainer":
    """Return the explainer for the next round of this position."""
    return engine_of(position).explainer(position)
