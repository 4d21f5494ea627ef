"""The vertex duals of a weighted matching, held for groups of vertices at once.

A dual is a price on a vertex. The slack of an edge is its cost less the duals of its two ends, and
an edge is tight if it has no slack.

The cost of an edge depends only on the kinds of its ends. Vertices of one kind mostly share a dual
too, so the work grows with the number of groups, g, and not with the number of edges.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_

from upfloat.matching.bits import mask_of, members
from upfloat.matching.tree import Neighbours

Costs = Sequence[Sequence[int | None]]

# So many vertices of a kind nearly always show all the kinds that it has an edge to.
_FEW = 8


class _Group:
    """The vertices that have one kind and one dual."""

    __slots__ = ("dual", "kind", "tight", "vertices")

    def __init__(self, kind: int, dual: int, vertices: int) -> None:
        self.kind = kind
        self.dual = dual
        self.vertices = vertices
        self.tight: int | None = None  # the vertices at no slack from these, once asked for


class Duals:
    """The duals of all vertices, in groups.

    Invariant: no edge between two outermost blossoms costs less than its ends' duals. A vertex in
    no blossom counts as one here. Every vertex is in exactly one group, and after `shift` or
    `recast` no two groups have the same kind and dual.
    """

    def __init__(self, kinds: Sequence[Sequence[int]], costs: Costs, neighbours: Neighbours):
        self._costs = costs
        self._neighbours = neighbours
        self._groups: list[_Group] = []
        self._group: dict[int, _Group] = {}
        for kind, vertices in enumerate(kinds):
            if vertices:
                self._groups.append(group := _Group(kind, 0, mask_of(vertices)))
                self._group.update(dict.fromkeys(vertices, group))
        self._kinds = kinds

    def start_high(self, hints: Mapping[int, int]) -> None:
        """Set the first duals as high as the invariant allows, so that many edges are tight.

        Each group starts from its hint, or from half of its cheapest edge. Then each in turn takes
        as much as its edges leave, which makes the invariant true whatever the hints were. It costs
        O(g²) steps, and at most one more for each vertex.
        """
        edges = {}
        for group in self._groups:
            vertices, costs = self._kinds[group.kind], self._costs[group.kind]
            edges[group] = [
                (other, cost) for other in self._groups if (cost := costs[other.kind]) is not None
            ]
            reach = self._reach(vertices[:_FEW])
            if not all(reach & other.vertices for other, _ in edges[group]):
                reach |= self._reach(vertices[_FEW:])
                edges[group] = [edge for edge in edges[group] if reach & edge[0].vertices]
            half = min([cost for _, cost in edges[group]], default=0) >> 1
            group.dual = hints.get(vertices[len(vertices) // 2], half) & ~1  # all of one parity
        for group in reversed(self._groups):
            room = [
                cost >> 1 if other is group else cost - other.dual for other, cost in edges[group]
            ]
            group.dual = min(room, default=0)

    def _reach(self, vertices: Sequence[int]) -> int:
        return reduce(or_, map(self._neighbours, vertices), 0)

    def by_vertex(self) -> dict[int, int]:
        """Return the dual of each vertex."""
        return {vertex: group.dual for vertex, group in self._group.items()}

    def total(self) -> int:
        """Return the sum of the duals of all vertices, in O(g) steps."""
        return sum(group.dual * group.vertices.bit_count() for group in self._groups)

    def tight(self, vertex: int) -> int:
        """Return the neighbours to which the vertex has a tight edge.

        The first call for a group costs O(g) steps. Later ones cost one, until the duals change.
        """
        group = self._group[vertex]
        if group.tight is None:
            costs, dual, tight = self._costs[group.kind], group.dual, 0
            for other in self._groups:
                if costs[other.kind] == dual + other.dual:
                    tight |= other.vertices
            group.tight = tight
        return group.tight & self._neighbours(vertex)

    def room(self, outer: int, inner: int, odd_sets: list[int]) -> int | None:
        """Return how far the outer duals can rise, as the inner fall, before an edge is tight.

        Edges inside one of the `odd_sets` do not count, nor do those to inner vertices, whose slack
        does not shrink. Return None if no edge sets a limit. It costs a step for each outer vertex,
        and for each outer group a step for every group and every odd set.
        """
        least = None
        alone = outer ^ sum(odd_sets)
        others = [
            (other.kind, other.dual, other.vertices)
            for other in self._groups
            if other.vertices & ~inner
        ]
        for group in self._groups:
            if not group.vertices & outer:
                continue
            reach = self._reach(members(group.vertices & alone))
            for odd_set in odd_sets:
                if within := group.vertices & odd_set:
                    reach |= self._reach(members(within)) & ~odd_set
            reach &= ~inner
            costs, own = self._costs[group.kind], group.dual
            for kind, dual, vertices in others:
                if (cost := costs[kind]) is not None and (ends := reach & vertices):
                    slack = cost - own - dual
                    if ends & outer:
                        slack >>= 1  # both ends rise; outer duals have one parity, so it is exact
                    if least is None or slack < least:
                        least = slack
        return least

    def shift(self, up: int, down: int, step: int) -> None:
        """Raise the duals of the set `up` by `step`, and lower those of `down`.

        The caller keeps the invariant. It costs O(g) steps, and one for each vertex that changes
        its group.
        """
        for group in self._groups.copy():
            for moved, change in ((up, step), (down, -step)):
                if part := group.vertices & moved:
                    self._split(group, part).dual += change
        self._merge()

    def recast(self, vertex: int, kind: int) -> None:
        """Give a vertex another kind, and keep its dual. It costs O(g) steps."""
        self._split(self._group[vertex], 1 << vertex).kind = kind
        self._merge()

    def remove(self, vertex: int) -> None:
        """Remove a vertex, in one step. The duals of the others stay valid."""
        self._group.pop(vertex).vertices ^= 1 << vertex

    def _split(self, group: _Group, part: int) -> _Group:
        """Return a group that holds just this part of another."""
        if part == group.vertices:
            return group
        group.vertices ^= part
        self._groups.append(split := _Group(group.kind, group.dual, part))
        self._group.update(dict.fromkeys(members(part), split))
        return split

    def _merge(self) -> None:
        """Join the groups of equal kind and dual, drop empty ones, and forget what was tight."""
        groups: dict[tuple[int, int], _Group] = {}
        for group in self._groups:
            if group.vertices:
                group.tight = None
                kept = groups.setdefault((group.kind, group.dual), group)
                if kept is not group:
                    kept.vertices |= group.vertices
                    self._group.update(dict.fromkeys(members(group.vertices), kept))
        self._groups = list(groups.values())
