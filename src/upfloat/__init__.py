"""Upfloat: exact and fast Swiss-system pairings.

The names below are the whole public library. Everything in the subpackages may change.
"""

from upfloat.analysis.simulate import simulate
from upfloat.errors import InputError, InternalError, LimitError, NoLegalPairingError, UpfloatError
from upfloat.formats import dumps, from_dict, loads, read, to_dict, write
from upfloat.model import (
    Adjustment,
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
    seed,
)
from upfloat.pairing import pair

__version__ = "0.1.0"

__all__ = [
    "Adjustment",
    "Board",
    "Bye",
    "ByeKind",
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
    "Tournament",
    "UpfloatError",
    "VirtualPoints",
    "dumps",
    "from_dict",
    "loads",
    "pair",
    "read",
    "seed",
    "simulate",
    "to_dict",
    "write",
]
