"""Corrections that came too late to count."""

from typing import NamedTuple

from upfloat.model import LateCorrection, PlayerId

__all__ = ["LateCorrection", "Resumed"]


class Resumed(NamedTuple):
    """A game that got its result after the next round was paired. Its timing counts from then."""

    round: int
    players: tuple[PlayerId, PlayerId]
    entered_in: int
    """The last round that was paired."""
