"""The vertex duals of a weighted matching, held for groups of vertices at once.

A dual is a price on a vertex. The slack of an edge is its cost less the duals of its two ends, and
an edge is tight if it has no slack.

The cost of an edge depends only on the kinds of its ends. Vertices of one kind mostly share a dual
too, so the work grows with the number of groups, g, and not with the number of edges.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from upfloat.matching.bits import highest, mask_of, members
from upfloat.matching.reach import Neighbours, reached
from upfloat.matching.transport import Routes, Transport

Costs = Sequence[Sequence[int | None]]

Plan = list[tuple[int, int, int]]
"""Two sets of vertices whose edges are all tight, with how many half pairs they should make."""

_LARGE_SHARE = 5  # a bloc is large with one vertex in so many
_MOST_PARTS = 3  # of a group, on average; blocs that overlap could otherwise make thousands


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

    def __init__(
        self,
        kinds: Sequence[Sequence[int]],
        costs: Costs,
        neighbours: Neighbours,
        blocs: Sequence[int],
    ):
        self._costs = costs
        self._neighbours, self._blocs = neighbours, blocs
        self._reach = partial(reached, neighbours, blocs)
        self._groups: list[_Group] = []
        self._group: dict[int, _Group] = {}
        for kind, vertices in enumerate(kinds):
            if vertices:
                self._groups.append(group := _Group(kind, 0, mask_of(vertices)))
                self._group.update(dict.fromkeys(vertices, group))

    def start_high(self, hints: Mapping[int, int]) -> None:
        """Set the first duals as high as the invariant allows, so that many edges are tight.

        Each group starts from its hint, or from half of its cheapest edge. Then each in turn takes
        as much as its edges leave, which makes the invariant true whatever the hints were. It costs
        O(g²) steps, and at most one more for each vertex.
        """
        self._start_high(hints)

    def start_in_bulk(self, hints: Mapping[int, int]) -> Plan | None:
        """Set the first duals to those of a cheapest `Transport`, and return its pairs.

        Return None if there is no transport. The groups are first split by the large blocs, so
        that two groups have either nearly all their edges or none.
        """
        groups, most_groups = self._groups, _MOST_PARTS * len(self._groups)
        everyone = self.vertices()
        for bloc in self._blocs:
            is_large = (bloc & everyone).bit_count() * _LARGE_SHARE > len(self._group)
            if is_large and len(groups) < most_groups:
                for group in groups.copy():
                    if part := group.vertices & bloc:
                        self._split(group, part)
        routes = self._start_high(hints)
        sizes = [group.vertices.bit_count() for group in groups]
        transport = Transport(sizes, routes, [group.dual for group in groups])
        if not transport.solve():
            return None
        for group, dual in zip(groups, transport.duals(), strict=True):
            group.dual = dual
        return [
            (groups[one].vertices, groups[other].vertices, halves)
            for one, other, halves in transport.tight_routes()
        ]

    def _start_high(self, hints: Mapping[int, int]) -> Routes:
        """Do the work of `start_high`, and return the edges between the groups."""
        groups, everyone, routes = self._groups, self.vertices(), []
        for group in groups:
            costs, reach = self._costs[group.kind], self._reach(group.vertices, everyone)
            edges = [
                (index, cost)
                for index, other in enumerate(groups)
                if (cost := costs[other.kind]) is not None and reach & other.vertices
            ]
            routes.append(edges)
            half = min([cost for _, cost in edges], default=0) >> 1
            # The duals must have one parity, even after `Transport` has halved them.
            group.dual = hints.get(highest(group.vertices), half) & ~3
        for group, edges in zip(reversed(groups), reversed(routes), strict=True):
            room = [
                cost >> 1 if groups[index] is group else cost - groups[index].dual
                for index, cost in edges
            ]
            group.dual = min(room, default=0)
        return routes

    def vertices(self) -> int:
        """Return the set of all vertices."""
        return sum(group.vertices for group in self._groups)

    def by_vertex(self) -> dict[int, int]:
        """Return the dual of each vertex."""
        return {vertex: group.dual for vertex, group in self._group.items()}

    def group_of(self, vertex: int) -> tuple[int, int]:
        """Return the vertex's kind and dual."""
        group = self._group[vertex]
        return group.kind, group.dual

    def total(self) -> int:
        """Return the sum of the duals of all vertices, in O(g) steps."""
        return sum(group.dual * group.vertices.bit_count() for group in self._groups)

    def tight(self, vertex: int) -> int:
        """Return the neighbours to which the vertex has a tight edge.

        The first call for a group costs O(g) steps. Later ones cost one, until the duals change.
        """
        group = self._group[vertex]
        return (group.tight or self._tight_to(group)) & self._neighbours(vertex)

    def tight_reach(self, vertices: int, among: int) -> int:
        """Return those of `among` that have a tight edge to one of the vertices."""
        found = 0
        for group in self._groups:
            if part := group.vertices & vertices:
                found |= self._reach(part, self._tight_to(group) & (among ^ found))
        return found

    def _tight_to(self, group: _Group) -> int:
        if group.tight is None:
            costs, dual, tight = self._costs[group.kind], group.dual, 0
            for other in self._groups:
                if costs[other.kind] == dual + other.dual:
                    tight |= other.vertices
            group.tight = tight
        return group.tight

    def room(self, outer: int, inner: int, odd_sets: list[int]) -> int | None:
        """Return how far the outer duals can rise, as the inner fall, before an edge is tight.

        Edges inside one of the `odd_sets` do not count, nor do those to inner vertices, whose slack
        does not shrink. Return None if no edge sets a limit. For each outer group it costs a
        step for every group and every odd set, and at most two for each of its vertices.
        """
        least = None
        alone, not_inner = outer ^ sum(odd_sets), self.vertices() & ~inner
        others = [
            (other.kind, other.dual, other.vertices)
            for other in self._groups
            if other.vertices & not_inner
        ]
        for group in self._groups:
            if not group.vertices & outer:
                continue
            reach = self._reach(group.vertices & alone, not_inner)
            for odd_set in odd_sets:
                if within := group.vertices & odd_set:
                    reach |= self._reach(within, not_inner & ~(odd_set | reach))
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
