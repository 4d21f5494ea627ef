"""Answers to "why?" and "why not?", as data with sentences that a player can read."""

from fractions import Fraction
from typing import NamedTuple

from upfloat.messages import Message
from upfloat.model import PlayerId
from upfloat.model.choices import ReasonTopic, VerdictKind

Value = int | Fraction | tuple[Fraction, ...]


class Reason(NamedTuple):
    """One reason for a player's opponent, colour, float, bye or absence."""

    about: ReasonTopic
    rule: str
    """The article or criterion, such as "C12" or "5.2.4"; for a system without them, its name."""
    text: Message
    players: tuple[PlayerId, ...] = ()
    """The others whom it names."""


class Verdict(NamedTuple):
    """How another pairing compares with the one that the rules give."""

    kind: VerdictKind
    """One of same; illegal; worse, by a criterion; and later, in the rules' order of choice."""
    rule: str
    text: Message
    players: tuple[PlayerId, ...] = ()
    """Who would suffer, or whom the broken rule concerns."""
    score: Fraction | None = None
    """The score of the first group in which the two pairings differ."""
    values: tuple[Value, Value] | None = None
    """What the deciding criterion measures in the rules' pairing and in the other. Less is best."""
    pairs: tuple[tuple[PlayerId, PlayerId], ...] = ()
    """The pairs in that group which only the other pairing has."""


class Group(NamedTuple):
    """Players who were paired together: a bracket, or the like in another system."""

    score: Fraction | None
    moved_down: tuple[PlayerId, ...]
    residents: tuple[PlayerId, ...]
    pairs: tuple[tuple[PlayerId, PlayerId], ...]
    left_over: tuple[PlayerId, ...]
    text: Message
