"""Corrections that came too late to count."""

from typing import NamedTuple

from upfloat.model import Bye, Game, Match, PlayerId


class LateCorrection(NamedTuple):
    """Where a round differed from its record. It counts for rating only (C.04.2 4.3)."""

    round: int
    recorded: tuple[Game, ...] = ()
    games: tuple[Game, ...] = ()
    """What was played in their place."""
    matches: tuple[Match, ...] = ()
    """Those whose score or line-ups differ."""
    byes: tuple[Bye, ...] = ()
    """With `matches`: all who faced an empty board."""


class Resumed(NamedTuple):
    """A game that got its result after the next round was paired. Its timing counts from then."""

    round: int
    players: tuple[PlayerId, PlayerId]
    entered_in: int
    """The last round that was paired."""
