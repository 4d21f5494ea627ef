"""Pools whose choices only a cheapest matching can settle (D.02.02 8.4, 9.1)."""

from collections.abc import Iterator, Sequence

from upfloat.matching.bits import mask_of, members
from upfloat.matching.cardinality import Graph
from upfloat.matching.duals import Costs
from upfloat.matching.reach import Neighbours
from upfloat.matching.tree import NOBODY
from upfloat.matching.weighted import CheapestMatching
from upfloat.pairing.pool import Order


class _CheapestPool:
    """A pool like `Pool`, in which only the choice that was offered last can be taken."""

    def __init__(
        self, left: int, kinds: Sequence[Sequence[int]], costs: Costs, neighbours: Neighbours
    ) -> None:
        self.left, self._neighbours = left, neighbours
        self._matching = CheapestMatching(kinds, costs, neighbours)
        self.exists = self._matching.solve()

    def available(self, chooser: int, order: Order, among: int = -1) -> Iterator[int]:
        among &= self.left & self._neighbours(chooser)
        while among:
            vertex = order(among)
            among ^= 1 << vertex
            if self._matching.choose(chooser, 1 << vertex) != NOBODY:
                yield vertex
            among &= self._matching.candidates(chooser)

    def pair(self, one: int, other: int) -> None:
        self._matching.take(one, other)
        self.left ^= 1 << one | 1 << other


class Halves(_CheapestPool):
    """Teams that can all be paired, with as few matches inside one half as can be."""

    def __init__(self, graph: Graph, teams: int) -> None:
        ranked = members(teams)
        half = len(ranked) // 2
        super().__init__(teams, [ranked[:half], ranked[half:]], [[1, 0], [0, 1]], graph.neighbours)


class Completable(_CheapestPool):
    """A group that makes as many pairs of `graph` as let its floaters and the others be paired."""

    def __init__(self, field: Graph, graph: Graph, group: Sequence[int], others: list[int]) -> None:
        inside, outside = mask_of(group), mask_of(others)

        def neighbours(vertex: int) -> int:
            reach = field.neighbours(vertex)
            return reach & outside | graph.neighbours(vertex) if inside >> vertex & 1 else reach

        # The third kind is for those who are chosen to float.
        costs: Costs = [[0, 1, None], [1, 0, 1], [None, 1, None]]
        super().__init__(inside, [group, others, []], costs, neighbours)
        self._outside = outside
        self.surplus = self._matching.cost() if self.exists else len(group) + 1

    def spare(self, order: Order, among: int = -1) -> Iterator[int]:
        while among := among & self.left:
            vertex = order(among)
            among ^= 1 << vertex
            if self._matching.choose(vertex, self._outside) != NOBODY:
                yield vertex

    def remove(self, vertex: int) -> None:
        self._matching.choose(vertex, self._outside)
        self._matching.recast(vertex, 2)
        self.left ^= 1 << vertex
        self.surplus -= 1
