"""The cheapest perfect matching, and a way to choose among those that are equally cheap.

This is Edmonds' primal-dual method, with costs that are integers of any size. A blossom is shrunk
to one node and kept only as a set: the matching inside it is searched for again when it is opened,
and so is the edge that matches it to another node. A node is thus a vertex or an outermost blossom.

Three invariants hold between the steps:

1. No edge between two nodes has a negative slack (see `duals`).

2. Two nodes are matched only if a tight edge joins them.

3. No blossom's dual is negative, and the edges that made it a blossom stay tight. So whichever of
its vertices is matched outside, the others can be matched inside at no slack.

The duals then give a lower bound for the cost of every perfect matching, and one that satisfies 2
and 3 costs exactly that. So the matching is the cheapest as soon as it is perfect.

In the costs below, n is the number of vertices and g that of the groups in `duals`. A search is one
`Tree` over the tight edges, which takes O(n) steps. While there are outermost blossoms, each of
those steps also looks at every one of them.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from upfloat.errors import InternalError
from upfloat.matching.bits import highest, lowest, mask_of, members
from upfloat.matching.duals import Costs, Duals, Plan
from upfloat.matching.reach import Neighbours
from upfloat.matching.tree import NOBODY, Forest, GuidedSearches, Tree

# Costs are scaled by this many bits. One keeps the duals whole; the rest allow half steps.
_PRECISION = 24
# With fewer vertices than this, the passes of `solve` are quicker than a start in bulk.
_MANY = 200


class _Blossom:
    """An odd set of nodes whose dual is positive. It goes by the number of its first base."""

    __slots__ = ("dual", "nested", "nodes", "vertices")

    def __init__(self, nodes: int, nested: dict[int, "_Blossom"]) -> None:
        self.nodes = nodes
        self.nested = nested
        self.vertices = nodes
        for blossom in nested.values():
            self.vertices |= blossom.vertices
        self.dual = 0  # counted in the duals of its vertices too


class CheapestMatching:
    """A cheapest perfect matching, from which pairs can be chosen and taken one by one.

    `kinds` lists the vertices by kind, and `costs[a][b]` prices an edge between two kinds. There is
    an edge where `neighbours` and the costs (None forbids) both allow one. Both must be symmetric.
    Every method but `solve` needs a solved matching, and leaves one.

    `blocs` are sets of vertices with no edge inside. A caller who knows all the large ones gives
    them, even if there is none, and a large problem is then started in bulk (see `transport`).
    """

    def __init__(
        self,
        kinds: Sequence[Sequence[int]],
        costs: Costs,
        neighbours: Neighbours,
        blocs: Sequence[int] | None = None,
    ) -> None:
        self._knows_blocs, self._neighbours = blocs is not None, neighbours
        scaled = [[cost and cost << _PRECISION for cost in row] for row in costs]
        self._duals = Duals(kinds, scaled, neighbours, blocs or ())
        self._mate = dict.fromkeys(chain.from_iterable(kinds), NOBODY)
        self._nodes = self._duals.vertices()
        self._blossoms: dict[int, _Blossom] = {}  # the outermost
        self._blossom_reach: dict[int, int] = {}
        self._searches = GuidedSearches(self._mate)

    def solve(self, hints: Mapping[int, int] | None = None, at_most: int | None = None) -> bool:
        """Find a cheapest perfect matching. Return False if there is none within `at_most`.

        Each pass makes all the pairs that the tight edges allow, and then moves the duals until
        another edge is tight or a blossom opens. So it costs one `Forest` and one `_adjust`.
        Edmonds' bound is O(n²) passes, but a pass moves whole groups, so few kinds need few passes.
        The `hints` of a like problem save more, and a start in bulk mostly leaves just one pass.
        """
        plan: Plan | None = []
        if not self._knows_blocs or len(self._mate) < _MANY:
            self._duals.start_high(hints or {})
        else:
            plan = self._duals.start_in_bulk(hints or {})
        if plan is None or self._exceeds(at_most):
            return False
        roots = members(self._follow(plan))
        while True:
            unmatched = mask_of(roots)
            forest = Forest(
                roots,
                self._mate,
                self._tight_nodes,
                unmatched,
                self._nodes ^ unmatched,
                self._tight_reach,
            )
            if not (roots := forest.roots):
                return True
            if not self._adjust(forest) or self._exceeds(at_most):
                return False

    def sketch(self) -> Plan:
        """Return the plan of a start in bulk. No pair is made, and `cost` is then the plan's."""
        return self._duals.start_in_bulk({}) or []

    def hints(self) -> dict[int, int]:
        """Return each vertex's own dual, without those of its blossoms, for a later `solve`."""
        duals, blossoms = self._duals.by_vertex(), list(self._blossoms.values())
        for blossom in blossoms:
            for vertex in members(blossom.vertices):
                duals[vertex] -= blossom.dual
            blossoms += blossom.nested.values()
        return duals

    def cost(self) -> int:
        """Return the cost of the pairs not yet taken, which the duals give without the pairs."""
        total = self._duals.total()
        blossoms = list(self._blossoms.values())
        for blossom in blossoms:
            total -= blossom.dual * (blossom.vertices.bit_count() - 1)
            blossoms += blossom.nested.values()
        return total >> _PRECISION

    def choose(self, vertex: int, choices: int) -> int:
        """Return the lowest of `choices` that some cheapest matching gives this vertex.

        The matching becomes such a one. Return NOBODY if there is none.

        Once the vertex is in no blossom, its possible partners are the tight neighbours that an
        even alternating path of tight edges reaches from its present partner. So this costs at most
        two searches and one `_adjust`, after an `_isolate` if the vertex is in a blossom.
        """
        if self._blossoms and self._node_of(vertex) in self._blossoms:
            self._isolate(vertex)
        choices &= self._duals.tight(vertex) & self._vertices_of(self._nodes)
        if not choices:
            return NOBODY
        root, others = self._mate[vertex], self._nodes ^ 1 << vertex
        self._mate[root] = NOBODY
        node = self._node_of(choice := lowest(choices))
        if tree := self._free(node, root, others):
            tree.admit(node)
            choices &= self._vertices_of(tree.outer)
            # Slacken the edges that proved useless, or each later choice would try them again.
            self._adjust(tree, beside=vertex)
            if choices:
                node = self._node_of(choice := lowest(choices))
                self._free(node, root, self._nodes ^ 1 << vertex)
            else:
                node, choice = root, NOBODY
        self._join(vertex, node)
        return choice

    def partner(self, vertex: int) -> int:
        """Return the vertex's present partner without a search, or NOBODY if a blossom hides it.

        A `recast` may follow.
        """
        mate = self._mate[vertex]
        is_hidden = self._node_of(vertex) in self._blossoms or mate in self._blossoms
        return NOBODY if is_hidden else mate

    def candidates(self, vertex: int) -> int:
        """Return a set that holds the vertex's partners in all the cheapest matchings.

        Call it after `choose`. It is the tight neighbours, so it may hold others too.
        """
        return self._duals.tight(vertex)

    def recast(self, vertex: int, kind: int) -> None:
        """Give the vertex a kind that lacks some of its unmatched edges. Call it after `choose`.

        Losing such edges breaks no invariant, so nothing is solved again. It costs O(g) steps.
        """
        self._duals.recast(vertex, kind)
        self._blossom_reach.clear()

    def take(self, vertex: int, partner: int) -> None:
        """Fix the pair that `choose` found, and leave the cheapest matchings of the rest.

        It costs a search inside each blossom around the two, and O(1) steps if there is none.
        """
        for end in vertex, partner:
            while self._blossoms and (node := self._node_of(end)) in self._blossoms:
                self._open(node, end)
            self._nodes ^= 1 << end
            self._duals.remove(end)

    def take_all(self) -> Iterator[tuple[int, int]]:
        """Yield the pairs of one cheapest matching, which is then spent.

        Each costs a `take` for as long as there are blossoms.
        """
        while self._blossoms:
            node = lowest(self._nodes)
            vertex, partner = node, self._mate[node]
            if node in self._blossoms or partner in self._blossoms:
                vertex = lowest(self._tight(partner) & self._vertices_of(1 << node))
                partner = lowest(self._duals.tight(vertex) & self._vertices_of(1 << partner))
            self.take(vertex, partner)
            yield vertex, partner
        for vertex in members(self._nodes):
            if vertex < self._mate[vertex]:
                yield vertex, self._mate[vertex]

    def _exceeds(self, cost: int | None) -> bool:
        """Return whether the duals already prove that every perfect matching costs more."""
        return cost is not None and self.cost() > cost

    def _follow(self, plan: Plan) -> int:
        """Make the planned pairs that need no search, in a step each. Return who is left."""
        mate, neighbours, free, left = self._mate, self._neighbours, self._nodes, 0
        for ones, others, halves in plan:
            if halves < 2:
                continue
            choosers = members(ones & free)[: halves // 2]
            free ^= mask_of(choosers)
            choices = others & free
            free ^= choices
            for vertex in choosers:
                if joined := neighbours(vertex) & choices:
                    partner = mate[vertex] = highest(joined)
                    mate[partner] = vertex
                    choices ^= 1 << partner
                else:
                    left |= 1 << vertex
            free |= choices
        return free | left

    def _adjust(self, forest: Forest | Tree, beside: int = NOBODY) -> bool:
        """Raise the outer duals of full-grown trees and lower the inner, as far as they can go.

        A matched edge in a tree has an outer and an inner end, so it stays tight. The move stops
        when another edge is tight (invariant 1), or when an inner blossom's dual is 0 (invariant
        3), and that blossom is opened. The trees' odd cycles become blossoms.

        With a root's lost partner `beside` it, go half as far, so that no edge becomes tight.
        Return False if the duals cannot move, or could move without end. It costs one `Duals.room`,
        one `Duals.shift`, and an `_open` for each blossom that is opened.
        """
        outer, inner = self._vertices_of(forest.outer), self._vertices_of(forest.inner)
        if beside != NOBODY:
            inner |= 1 << beside
        odd_sets = [self._vertices_of(nodes) for nodes in forest.blossoms.values()]
        on_cycles = sum(forest.blossoms.values())
        sinking = {}
        for node, blossom in self._blossoms.items():
            if forest.inner >> node & 1:
                sinking[node] = blossom
            elif (forest.outer ^ on_cycles) >> node & 1:
                odd_sets.append(blossom.vertices)
        limits = [blossom.dual for blossom in sinking.values()]
        if (room := self._duals.room(outer, inner, odd_sets)) is not None:
            limits.append(room)
        if beside == NOBODY:
            step = min(limits, default=0)
        else:
            step = min(limits, default=1 << _PRECISION) >> 1
        if not step:
            return False
        for base, nodes in forest.blossoms.items():
            self._shrink(base, nodes)
        for node, blossom in self._blossoms.items():
            blossom.dual += step * ((forest.outer >> node & 1) - (forest.inner >> node & 1))
        self._shift(outer, inner, step)
        for node, blossom in sinking.items():
            if not blossom.dual:
                partner = self._mate[node]
                entry = lowest(self._tight(partner) & blossom.vertices)
                self._join(self._open(node, entry), partner)
        return True

    def _shift(self, up: int, down: int, step: int) -> None:
        self._duals.shift(up, down, step)
        self._blossom_reach.clear()

    def _shrink(self, base: int, nodes: int) -> None:
        """Make these nodes one blossom, which takes the place of `base` in the matching."""
        inside = [node for node in self._blossoms if nodes >> node & 1]
        self._blossoms[base] = _Blossom(nodes, {node: self._blossoms.pop(node) for node in inside})
        self._nodes ^= nodes ^ 1 << base

    def _open(self, node: int, vertex: int) -> int:
        """Give up a blossom and its dual. Return its node that holds `vertex`, left unmatched.

        The edges inside stay tight, and those that leave it gain slack. It costs one search inside
        the blossom, and a `Duals.shift` if it had a dual.
        """
        blossom = self._blossoms.pop(node)
        self._blossoms.update(blossom.nested)
        self._nodes |= blossom.nodes
        self._blossom_reach.pop(node, None)
        if blossom.dual:
            self._shift(0, blossom.vertices, blossom.dual)
        self._mate[node] = NOBODY
        holder = self._node_of(vertex)
        self._free(holder, node, blossom.nodes)
        return holder

    def _isolate(self, vertex: int) -> None:
        """Find other optimal duals, under which the vertex is in no blossom.

        It opens the blossoms around the vertex, which breaks one pair, and mends that as `solve`
        would: with a search and an `_adjust` by turns.
        """
        root = self._mate[self._node_of(vertex)]
        while (node := self._node_of(vertex)) in self._blossoms:
            self._open(node, vertex)
        self._mate[root] = NOBODY
        while True:  # only the other end may grow a tree, or blossoms would take the vertex in
            unseen = self._nodes ^ 1 << root ^ 1 << vertex
            tree = Tree(root, self._mate, self._tight_nodes, unseen, self._tight_reach)
            if tree.augment(1 << vertex) != NOBODY:
                return
            if not self._adjust(tree):
                raise InternalError("A perfect matching was lost.")

    def _free(self, node: int, root: int, within: int) -> Tree | None:
        """Leave `node` unmatched in place of `root`, or return the tree that found no way to.

        It costs at most one search among the nodes `within`. If that fails, nothing has changed.
        """
        if node == root:
            return None
        partner = self._mate[node]
        if self._tight_nodes(root) & 1 << partner:
            self._join(root, partner)
        else:
            unseen = within ^ (1 << root | 1 << node | 1 << partner)
            group = self._duals.group_of(partner)
            tree = Tree(root, self._mate, self._tight_nodes, unseen, self._tight_reach)
            if not self._searches.augment(tree, partner, group, self._tight_reach, unseen):
                return tree
        self._mate[node] = NOBODY
        return None

    def _join(self, node: int, other: int) -> None:
        self._mate[node], self._mate[other] = other, node

    def _node_of(self, vertex: int) -> int:
        """Return the outermost blossom that holds the vertex, or else the vertex itself."""
        for node, blossom in self._blossoms.items():
            if blossom.vertices >> vertex & 1:
                return node
        return vertex

    def _vertices_of(self, nodes: int) -> int:
        """Return the set of all vertices in these nodes."""
        for node, blossom in self._blossoms.items():
            if nodes >> node & 1:
                nodes |= blossom.vertices
        return nodes

    def _tight(self, node: int) -> int:
        """Return the vertices that have a tight edge to this node."""
        if node not in self._blossoms:
            return self._duals.tight(node)
        if node not in self._blossom_reach:
            inside = self._blossoms[node].vertices
            self._blossom_reach[node] = self._duals.tight_reach(inside, ~inside)
        return self._blossom_reach[node]

    def _tight_nodes(self, node: int) -> int:
        """Return a set that holds every node with a tight edge to this one, for a search.

        It may also hold vertices inside blossoms, which a search ignores since they are no nodes.
        """
        if not self._blossoms:
            return self._duals.tight(node)
        return self._with_nodes(self._tight(node))

    def _tight_reach(self, nodes: int, among: int) -> int:
        """Return those of `among` that have a tight edge to one of `nodes`.

        A blossom that is in both sets is returned too, since the edges inside it are tight.
        """
        vertices = self._duals.tight_reach(self._vertices_of(nodes), self._vertices_of(among))
        return self._with_nodes(vertices) & among

    def _with_nodes(self, vertices: int) -> int:
        """Return these vertices, and the outermost blossoms that hold any of them."""
        for node, blossom in self._blossoms.items():
            if vertices & blossom.vertices:
                vertices |= 1 << node
        return vertices
