"""Answers to "why?" and "why not?", as data with sentences that a player can read."""

from fractions import Fraction
from typing import NamedTuple

from upfloat.model import PlayerId
from upfloat.model.choices import ReasonTopic, VerdictKind

Value = int | Fraction | tuple[Fraction, ...]


class Reason(NamedTuple):
    """One reason for a player's opponent, colour, float, bye or absence."""

    about: ReasonTopic
    rule: str
    """The article or criterion, such as "C12" or "5.2.4"; for a system without them, its name."""
    text: str
    players: tuple[PlayerId, ...] = ()
    """The others whom it names."""


class Verdict(NamedTuple):
    """How another pairing stands to the one that the rules give."""

    kind: VerdictKind
    """One of same; illegal; worse, by a criterion; and later, in the rules' order of choice."""
    rule: str
    text: str
    players: tuple[PlayerId, ...] = ()
    """Who would suffer, or whom the broken rule concerns."""
    score: Fraction | None = None
    """That of the first group in which the two differ."""
    values: tuple[Value, Value] | None = None
    """Of the deciding criterion: for the rules' pairing, and for the other. Lower is better."""
    pairs: tuple[tuple[PlayerId, PlayerId], ...] = ()
    """The other's pairs in that group, where they differ."""


class Group(NamedTuple):
    """Players who were paired together: a bracket, or the like in another system."""

    score: Fraction | None
    moved_down: tuple[PlayerId, ...]
    residents: tuple[PlayerId, ...]
    pairs: tuple[tuple[PlayerId, PlayerId], ...]
    left_over: tuple[PlayerId, ...]
    text: str
