"""FIDE mode, and the record of what was done under it."""

from enum import IntEnum
from typing import NamedTuple


class FideMode(NamedTuple):
    """The mark of a section that is, or once was, in FIDE mode."""

    left_in: int | None = None
    """The last round that was paired when it was left: 0 before round 1. None while it is on."""


class Incident(NamedTuple):
    """A warning that was confirmed. No undo takes it away."""

    rule: str
    """The name of its row in the policy."""
    item: int
    """The number of the item in FIDE's checklist."""
    round: int
    text: str
    who: str
    is_comment: bool = True
    """Whether it is a ### line of the TRF."""


class Level(IntEnum):
    """How FIDE mode treats a change, from a mere notice to a refusal."""

    ACKNOWLEDGE = 2
    CONFIRM = 3
    CONFIRM_TWICE = 4
    REFUSE = 5


class FideWarning(NamedTuple):
    """A warning or refusal of FIDE mode that the arbiter has not yet confirmed."""

    key: str
    """What confirms it. It stands for these words alone."""
    item: int
    level: Level
    text: str
    advice: str
    """What follows from it, or what to do instead."""
    is_comment: bool
    is_second: bool
    """It has been confirmed once, and has to be again."""
