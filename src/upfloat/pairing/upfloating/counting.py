"""The usual bracket needs one upfloater at most: bound it by counting, and find a witness."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from upfloat.matching.bits import mask_of
from upfloat.matching.cardinality import Matching
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.upfloating.criteria import Counts, UpfloatCriterion, by_kind

_MOST_TRIES = 16


class Unpaired:
    """One complete pairing of those who are left, repaired as brackets are tried."""

    def __init__(self, matching: Matching) -> None:
        self._matching = matching
        self._out: set[int] = set()

    def can_spare(self, vertices: Iterable[int]) -> bool:
        """Return whether everybody else who is left can be paired without these players."""
        self._leave_out(set(vertices))
        self._matching.maximise()
        return not self._matching.unmatched

    def remove(self, vertices: Iterable[int]) -> None:
        """Take these players out for good, since their bracket is settled."""
        self._leave_out(set(vertices))
        self._out = set()

    def _leave_out(self, out: set[int]) -> None:
        self._matching.remove(out - self._out)
        self._matching.add(sorted(self._out - out))
        self._out = out


def first_perfect(
    field: PairingGraph,
    groups: Sequence[list[int]],
    criteria: Sequence[UpfloatCriterion],
    unpaired: Unpaired,
) -> list[int] | None:
    """Return the first legal upfloater in the order of their bounds, if it attains its bound.

    Then none is better, and none as good comes earlier. With None, nothing is proved.
    """
    residents = groups[0]
    pool = chain.from_iterable(_by_bound(field, residents, group, criteria) for group in groups[1:])
    chosen = _first_legal(field, residents, pool, [], unpaired)
    if not chosen:
        return chosen
    bracket = residents + chosen
    for criterion in criteria:
        if criterion.counts is Counts.CLASHES and not _has_fewest(field, bracket, criterion):
            return None
        if criterion.counts is Counts.NEXT_GROUP:
            left = [vertex for vertex in groups[1] if vertex != chosen[0]]
            lower = (vertex for group in groups[2:] for vertex in group if vertex != chosen[0])
            if _first_legal(field, left, lower, bracket, unpaired) is None:
                return None
    return chosen


def _first_legal(
    field: PairingGraph,
    residents: list[int],
    pool: Iterable[int],
    above: list[int],
    unpaired: Unpaired,
) -> list[int] | None:
    """Return no upfloater, or the pool's first, with which these and all below can be paired."""
    own = Matching.largest(field, residents)
    if len(own.unmatched) > 1:
        return None
    if not own.unmatched:
        return [] if unpaired.can_spare(above + residents) else None
    for vertex in islice(pool, _MOST_TRIES):
        own.add([vertex])
        own.maximise()
        if not own.unmatched and unpaired.can_spare([*above, *residents, vertex]):
            return [vertex]
        own.remove([vertex])
    return None


def _by_bound(
    field: PairingGraph,
    residents: list[int],
    group: list[int],
    criteria: Sequence[UpfloatCriterion],
) -> Iterator[int]:
    """Yield a scoregroup in the order of the least that each would cost as the one upfloater."""
    cards, pairs = field.cards, (len(residents) + 1) // 2
    tallies = [
        Counter(criterion.mark(cards[vertex]) for vertex in residents)
        if criterion.counts is Counts.CLASHES
        else None
        for criterion in criteria
    ]

    def least(tally: Counter[int] | None, mark: int) -> int:
        if tally is None:
            return mark
        return (
            max([pairs, *(tally[known] + (known == mark) for known in (*tally, mark) if known)])
            - pairs
        )

    for_kinds = by_kind(criteria, cards, group, floats=True).items()
    bounds: dict[tuple[int, ...], list[int]] = {}
    for kind, alike in for_kinds:
        bounds.setdefault(tuple(map(least, tallies, kind.marks)), []).extend(alike)
    for bound in sorted(bounds):
        yield from sorted(bounds[bound])


def _has_fewest(field: PairingGraph, bracket: list[int], clashes: UpfloatCriterion) -> bool:
    """Return whether all the others can meet players who have the commonest mark."""
    marks = [clashes.mark(field.cards[vertex]) for vertex in bracket]
    commonest = max(set(marks), key=marks.count)
    many = [vertex for vertex, mark in zip(bracket, marks, strict=True) if mark == commonest]
    others = [vertex for vertex, mark in zip(bracket, marks, strict=True) if mark != commonest]
    return not Matching.largest(field, many, others, apart=mask_of(others)).unmatched
