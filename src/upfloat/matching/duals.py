"""The vertex duals of a weighted matching, held for groups of vertices at once.

The cost of an edge depends only on the kinds of its ends. Vertices of one kind mostly share a
dual too, so the work grows with the number of groups and not with the number of edges.
"""

from collections.abc import Iterable, Sequence

from upfloat.matching.bits import mask_of, members
from upfloat.matching.tree import Neighbours

Costs = Sequence[Sequence[int | None]]


class _Group:
    __slots__ = ("dual", "kind", "tight", "vertices")

    def __init__(self, kind: int, dual: int, vertices: int) -> None:
        self.kind = kind
        self.dual = dual
        self.vertices = vertices
        self.tight: int | None = None  # the vertices at no slack from these, once asked for


class Duals:
    """Invariant: no edge between two outermost blossoms costs less than its ends' duals."""

    def __init__(self, kinds: Sequence[Sequence[int]], costs: Costs, neighbours: Neighbours):
        self._costs = costs
        self._neighbours = neighbours
        self._groups: list[_Group] = []
        self._group: dict[int, _Group] = {}
        for kind, dual in _first_duals(kinds, costs).items():
            group = _Group(kind, dual, mask_of(kinds[kind]))
            self._groups.append(group)
            self._group.update(dict.fromkeys(kinds[kind], group))

    def total(self) -> int:
        return sum(group.dual * group.vertices.bit_count() for group in self._groups)

    def tight(self, vertex: int) -> int:
        """The neighbours at no slack."""
        group = self._group[vertex]
        if group.tight is None:
            costs, dual, tight = self._costs[group.kind], group.dual, 0
            for other in self._groups:
                if costs[other.kind] == dual + other.dual:
                    tight |= other.vertices
            group.tight = tight
        return group.tight & self._neighbours(vertex)

    def room(self, components: Iterable[int], outer: int, inner: int) -> int | None:
        """How far the outer vertices can rise before an edge that leaves a component is tight."""
        reaches: dict[_Group, int] = {}
        for component in components:
            beyond = ~(component | inner)
            for vertex in members(component):
                group = self._group[vertex]
                reaches[group] = reaches.get(group, 0) | self._neighbours(vertex) & beyond
        least = None
        for group, reach in reaches.items():
            costs = self._costs[group.kind]
            for other in self._groups:
                if (ends := reach & other.vertices) and (cost := costs[other.kind]) is not None:
                    slack = cost - group.dual - other.dual
                    if ends & outer:
                        slack >>= 1  # both ends rise; within one tree their slack is even
                    if least is None or slack < least:
                        least = slack
        return least

    def shift(self, up: int, down: int, step: int) -> None:
        moves = []
        for group in self._groups:
            if part := group.vertices & up:
                moves.append((group.kind, group.dual + step, part))
            if part := group.vertices & down:
                moves.append((group.kind, group.dual - step, part))
        self._regroup(up | down, moves)

    def recast(self, vertex: int, kind: int) -> None:
        self._regroup(1 << vertex, [(kind, self._group[vertex].dual, 1 << vertex)])

    def remove(self, vertex: int) -> None:
        self._group.pop(vertex).vertices ^= 1 << vertex

    def _regroup(self, moved: int, moves: list[tuple[int, int, int]]) -> None:
        groups = {}
        for group in self._groups:
            group.vertices &= ~moved
            if group.vertices:
                group.tight = None
                groups[group.kind, group.dual] = group
        for kind, dual, vertices in moves:
            group = groups.setdefault((kind, dual), _Group(kind, dual, 0))
            group.vertices |= vertices
            for vertex in members(vertices):
                self._group[vertex] = group
        self._groups = list(groups.values())


def _first_duals(kinds: Sequence[Sequence[int]], costs: Costs) -> dict[int, int]:
    """Half of each kind's cheapest edge, then as much more as its other edges leave."""
    present = [kind for kind, vertices in enumerate(kinds) if vertices]
    edges = {
        kind: [
            (other, cost)
            for other in present
            if (cost := costs[kind][other]) is not None and (other != kind or len(kinds[kind]) > 1)
        ]
        for kind in present
    }
    duals = {kind: min([cost for _, cost in edges[kind]], default=0) >> 1 for kind in present}
    for kind in reversed(present):
        duals[kind] = min(
            [cost >> 1 if other == kind else cost - duals[other] for other, cost in edges[kind]],
            default=0,
        )
    return duals
