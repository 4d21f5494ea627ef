"""A bracket, the kinds of quality criterion, and what they make a pair cost."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from upfloat.pairing.cards import Card

DIGIT = 32
"""Each criterion has this many bits of a cost."""

Pair = tuple[int, int]


class UpfloatBracket(NamedTuple):
    """A bracket's vertices, in order. With the fewest upfloaters, each meets a resident."""

    residents: list[int]
    upfloaters: list[int]


class Counts(Enum):
    """What a quality criterion counts."""

    UPFLOATERS = auto()
    """The marks of the upfloaters."""
    OPPONENTS = auto()
    """The marks of their opponents."""
    CLASHES = auto()
    """The pairs whose two players have the same mark, other than 0."""
    NEXT_GROUP = auto()
    """1 if what is left of the next scoregroup needs more than one upfloater itself."""


class UpfloatCriterion(NamedTuple):
    """A quality criterion, with the mark that it gives a card. The less it counts, the better."""

    name: str
    counts: Counts
    mark: Callable[[Card], int] = lambda card: 0


class Kind(NamedTuple):
    """All that the criteria can see of a player."""

    floats: bool
    marks: tuple[int, ...]


def by_kind(
    criteria: Sequence[UpfloatCriterion],
    cards: Sequence[Card],
    vertices: Iterable[int],
    *,
    floats: bool,
) -> dict[Kind, list[int]]:
    """Group the vertices by their marks. `floats` says whether they are upfloaters."""
    unseen = Counts.OPPONENTS if floats else Counts.UPFLOATERS
    seen = [None if criterion.counts is unseen else criterion.mark for criterion in criteria]
    found: dict[tuple[int, ...], list[int]] = {}
    for vertex in vertices:
        card = cards[vertex]
        found.setdefault(tuple([mark(card) if mark else 0 for mark in seen]), []).append(vertex)
    return {Kind(floats, marks): alike for marks, alike in found.items()}


def pair_cost(criteria: Sequence[UpfloatCriterion], one: Kind, other: Kind) -> int:
    """Return the cost of a pair in the bracket. The first criterion is the highest digit."""
    cost, floats = 0, one.floats or other.floats
    for criterion, mine, theirs in zip(criteria, one.marks, other.marks, strict=True):
        clash = mine == theirs != 0
        cost <<= DIGIT
        cost += clash if criterion.counts is Counts.CLASHES else floats * (mine + theirs)
    return cost


def bearers(criterion: UpfloatCriterion, cards: Sequence[Card], pairs: Iterable[Pair]) -> list[int]:
    """Return whom a criterion counts in a bracket's pairs, which have their higher vertex first."""
    mark = criterion.mark
    if criterion.counts is Counts.CLASHES:
        clashes = [pair for pair in pairs if mark(cards[pair[0]]) == mark(cards[pair[1]]) != 0]
        return [vertex for pair in clashes for vertex in pair]
    side = 1 if criterion.counts is Counts.UPFLOATERS else 0
    ends = [pair[side] for pair in pairs if cards[pair[0]].score != cards[pair[1]].score]
    return [vertex for vertex in ends if mark(cards[vertex])]
