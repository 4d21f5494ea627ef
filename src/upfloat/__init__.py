"""Upfloat: exact and fast Swiss-system pairings.

The names below are the whole public library. Everything in the subpackages may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from upfloat.errors import InputError, InternalError, LimitError, NoLegalPairingError, UpfloatError
from upfloat.formats import dumps, from_dict, loads, read, to_dict, write
from upfloat.model import (
    Adjustment,
    Advance,
    Board,
    Bye,
    ByeKind,
    Colour,
    Details,
    Forbidden,
    Game,
    Pairing,
    Player,
    Result,
    Round,
    Scoring,
    Tournament,
    VirtualPoints,
    in_seeding_order,
)
from upfloat.pairing import pair

if TYPE_CHECKING:
    from upfloat.analysis.simulate import simulate
    from upfloat.formats.typed import loads_typed, read_typed
    from upfloat.pairing.schedule import rounds_for
    from upfloat.ranking.norms import title_norms
    from upfloat.ranking.prizes import Category, award_prizes
    from upfloat.ranking.ratings import rating_changes
    from upfloat.ranking.standings import Standing, Standings, standings
    from upfloat.ranking.working import Term, Working

# Imported when first used, so that pairing a round starts quickly.
_LAZY = {
    "title_norms": "ranking.norms",
    "Category": "ranking.prizes",
    "award_prizes": "ranking.prizes",
    "rating_changes": "ranking.ratings",
    "rounds_for": "pairing.schedule",
    "Standing": "ranking.standings",
    "Standings": "ranking.standings",
    "Term": "ranking.working",
    "Working": "ranking.working",
    "standings": "ranking.standings",
    "loads_typed": "formats.typed",
    "read_typed": "formats.typed",
    "simulate": "analysis.simulate",
}

__version__ = "0.1.0"

__all__ = [
    "Adjustment",
    "Advance",
    "Board",
    "Bye",
    "ByeKind",
    "Category",
    "Colour",
    "Details",
    "Forbidden",
    "Game",
    "InputError",
    "InternalError",
    "LimitError",
    "NoLegalPairingError",
    "Pairing",
    "Player",
    "Result",
    "Round",
    "Scoring",
    "Standing",
    "Standings",
    "Term",
    "Tournament",
    "UpfloatError",
    "VirtualPoints",
    "Working",
    "award_prizes",
    "dumps",
    "from_dict",
    "in_seeding_order",
    "loads",
    "loads_typed",
    "pair",
    "rating_changes",
    "read",
    "read_typed",
    "rounds_for",
    "simulate",
    "standings",
    "title_norms",
    "to_dict",
    "write",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'upfloat' has no attribute {name!r}")
        return getattr(import_module(f"upfloat.{_LAZY[name]}"), name)
