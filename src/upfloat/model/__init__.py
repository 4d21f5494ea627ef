"""A tournament as frozen values. Nothing here reads, writes or pairs."""

from upfloat.model.conditions import Adjustment, Advance, Forbidden, VirtualPoints
from upfloat.model.details import Details
from upfloat.model.pairing import Board, Pairing
from upfloat.model.player import Player, PlayerId, in_seeding_order
from upfloat.model.round import Bye, ByeKind, Colour, Game, Outcome, Result, Round
from upfloat.model.scoring import Scoring
from upfloat.model.tournament import Tournament

__all__ = [
    "Adjustment",
    "Advance",
    "Board",
    "Bye",
    "ByeKind",
    "Colour",
    "Details",
    "Forbidden",
    "Game",
    "Outcome",
    "Pairing",
    "Player",
    "PlayerId",
    "Result",
    "Round",
    "Scoring",
    "Tournament",
    "VirtualPoints",
    "in_seeding_order",
]
