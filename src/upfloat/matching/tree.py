"""Edmonds' alternating tree: the one search that both kinds of matching use."""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial

from upfloat.matching.bits import highest, lowest, mask_of, members
from upfloat.matching.reach import Neighbours, Reach, reached

NOBODY = -1

_LONG_SEARCH = 64  # vertices
_MOST_LAYERS = 12
_GUIDE_SPEED = 16  # a guide takes in so many vertices in the time that a search needs for one
_FLOOD_SPEED = 16  # the same, for a search that takes whole layers


class Tree:
    """A search from one unmatched root through the matched vertices of `unseen`.

    A vertex is outer if an even alternating path leads to it, so that it could be the one left
    unmatched in place of the root. It is inner if only odd paths do.

    Invariant: `outer`, `inner` and the unseen vertices are disjoint, and the partner of an unseen
    vertex is unseen too. Each outer vertex but the root has a label, from which its path to the
    root can be rebuilt: a `_parent` if it was reached through its partner, or a `_bridge`, the edge
    that closed a blossom around it. An outer vertex leaves the stack only when all its neighbours
    in the search are inner or in its own blossom.

    Given the `reach` of whole sets, a search that grows long goes on a layer at a time.
    """

    def __init__(
        self,
        root: int,
        mate: dict[int, int],
        neighbours: Neighbours,
        unseen: int,
        reach: Reach | None = None,
    ):
        self.outer = 1 << root
        self.inner = 0
        self.blossoms: dict[int, int] = {}  # base -> vertices, for the outermost ones
        self._mate = mate
        self._neighbours, self._reach = neighbours, reach
        self._unseen = unseen
        self._stack = [root]
        # Gabow's labels: how each outer vertex was reached, so that no cycle need be stored.
        self._parent: dict[int, int] = {}
        self._bridge: dict[int, tuple[int, int]] = {}
        self._age = {root: 0}
        self._base: dict[int, int] = {}

    def augment(self, targets: int, guide: Sequence[int] = ()) -> int:
        """Match the root and one of the unmatched `targets`, and return that one.

        If no alternating path reaches any, return NOBODY and leave the tree fully grown. The sets
        of the `guide` are searched first, in their order.

        Each turn of the loop adds a matched pair to the tree or finishes an outer vertex. So a
        search that sees m vertices takes O(m) steps, however many edges they have, apart from the
        look-ups in `_find`.
        """
        stack, mate, patience = self._stack, self._mate, _LONG_SEARCH
        while stack:
            vertex = stack[-1]
            reach = self._neighbours(vertex)
            if reach & targets:
                target = lowest(reach & targets)
                self._rematch(vertex, target)
                mate[target] = vertex
                return target
            if unseen := reach & self._unseen:
                for layer in guide:
                    if unseen & layer:
                        unseen &= layer
                        break
                inner = lowest(unseen)
                outer = mate[inner]
                self._unseen ^= 1 << inner | 1 << outer
                self.inner |= 1 << inner
                self.outer |= 1 << outer
                self._parent[outer] = vertex
                self._age[outer] = len(self._age)
                stack.append(outer)
                if len(self._age) > patience and self._reach:
                    patience = self._unseen.bit_count() // _FLOOD_SPEED
                    if len(self._age) > patience:
                        self._flood(targets, self._reach)
                continue
            stack.pop()
            while reach & self.outer and (reach := reach & self.outer & ~self._blossom_of(vertex)):
                self._merge(vertex, [lowest(reach)])
        return NOBODY

    def admit(self, vertex: int) -> None:
        """Let a fully grown tree go on through a matched pair that it was not allowed to see.

        The vertex's partner must have no outer neighbour.
        """
        self._unseen |= 1 << vertex | 1 << self._mate[vertex]
        if outer := self._neighbours(vertex) & self.outer:
            self._stack.append(lowest(outer))
        self.augment(0)

    def _flood(self, targets: int, reach: Reach) -> None:
        """Grow by whole layers, and leave on the stack only a neighbour of a target, if any.

        A layer is the outer vertices whose edges have not been followed yet. Their unseen
        neighbours join the tree, their outer ones close blossoms, and whoever became outer in
        either way is the next layer. So without a target, the tree ends fully grown.
        """
        neighbours, layer = self._neighbours, mask_of(self._stack)
        while layer and not reach(layer, targets):
            known, near = self.outer, reach(layer, self._unseen)
            while near := near & self._unseen:
                parent = highest(neighbours(highest(near)) & layer)
                self._adopt(parent, neighbours(parent) & near)
            on_cycles = reach(self.outer, layer)
            while on_cycles:
                on_cycles &= ~self._swallow_neighbours(highest(on_cycles), reach)
            layer = self.outer ^ known
        self._stack[:] = members(reach(targets, layer))[-1:]

    def _adopt(self, parent: int, unseen: int) -> None:
        """Add these neighbours of an outer vertex as inner ones, and their partners as outer.

        If two of them are partners, the higher is outer, and the next layer finds their blossom.
        """
        mate, children = self._mate, set(members(unseen))
        partners = [
            mate[child] for child in children if mate[child] > child or mate[child] not in children
        ]
        outer = mask_of(partners)
        self._unseen ^= unseen | outer
        self.inner |= unseen & ~outer
        self.outer |= outer
        self._parent.update(dict.fromkeys(partners, parent))
        self._age.update(dict.fromkeys(partners, len(self._age)))

    def _swallow_neighbours(self, vertex: int, reach: Reach) -> int:
        """Grow the blossom of an outer vertex until it has no outer neighbour, and return it."""
        neighbours, blossom, finished = self._neighbours, self._blossom_of(vertex), 0
        while near := reach(blossom ^ finished, self.outer ^ blossom):
            finished, alone = blossom, near & ~sum(self.blossoms.values())
            while near := near & ~blossom:
                hub = highest(neighbours(other := highest(near)) & blossom)
                blossom = self._merge(hub, [other, *members(neighbours(hub) & near & alone)])
        return blossom

    def _find(self, vertex: int) -> int:
        """Return the base of the outermost blossom around a vertex, or else the vertex itself.

        The base is the vertex through which a blossom hangs in the tree. This is a union-find with
        path compression, so a call follows O(log n) links on average.
        """
        links = self._base
        base = vertex
        while base in links:
            base = links[base]
        while vertex != base:
            links[vertex], vertex = base, links[vertex]
        return base

    def _blossom_of(self, vertex: int) -> int:
        """Return the outermost blossom around an outer vertex, or else the set of just that one."""
        base = self._find(vertex)
        return self.blossoms.get(base, 1 << base)

    def _merge(self, vertex: int, others: list[int]) -> int:
        """Make one blossom of an outer vertex and these outer neighbours, and return it."""
        absorbed = [part for other in others for part in self._contract(vertex, other)]
        blossom = mask_of(absorbed) | self._blossom_of(vertex)
        for part in absorbed:
            if part in self.blossoms:
                blossom |= self.blossoms.pop(part)
        self.blossoms[self._find(vertex)] = blossom
        self.outer |= blossom
        self.inner &= ~blossom
        return blossom

    def _contract(self, one: int, other: int) -> list[int]:
        """Label the odd cycle that an edge between two outer vertices closes, and return its parts.

        Both ends walk towards the root, the younger first, until they meet at the new base. The
        inner vertices on the way become outer. That happens to a vertex only once, so all the
        contractions of a search take O(m) steps together.
        """
        here, there = self._find(one), self._find(other)
        absorbed: list[int] = []
        while here != there:
            if self._age[here] < self._age[there]:
                here, there = there, here
            inner = self._mate[here]
            self._bridge[inner] = one, other
            self._stack.append(inner)
            absorbed += here, inner
            here = self._find(self._parent[here])
        for part in absorbed:
            self._base[part] = here
        return absorbed

    def _rematch(self, outer: int, partner: int) -> None:
        """Flip the path from an outer vertex to the root, giving that vertex a new partner.

        It follows the labels, and its cost is the length of the path.
        """
        mate = self._mate
        flips = [(outer, partner)]
        while flips:
            vertex, partner = flips.pop()
            former, mate[vertex] = mate[vertex], partner
            if former == NOBODY or mate[former] != vertex:
                continue
            if vertex in self._parent:
                mate[former] = self._parent[vertex]
                flips.append((self._parent[vertex], former))
            else:
                one, other = self._bridge[vertex]
                flips += (one, other), (other, one)


class Forest:
    """A search from each root that is still unmatched, with the trees that found no path.

    Making one changes `mate`. Afterwards `roots` are those that stay unmatched. If it is told the
    `most_pairs` that can be added, it stops at that many, and proves nothing.

    If the roots are all the unmatched vertices, their trees prove the matching maximum. No edge
    joins two of their odd components, which are the `blossoms` and each other outer vertex, and
    every edge from one leads to an inner vertex. So there are as many more components than inner
    vertices as there are roots, and every matching leaves that many vertices out (the Tutte-Berge
    formula).

    A root with an unmatched neighbour costs one step, and any other a search of O(n) steps. A tree
    that fails is never entered again, so all the failures together cost O(n) steps.
    """

    def __init__(
        self,
        roots: Iterable[int],
        mate: dict[int, int],
        neighbours: Neighbours,
        unmatched: int,
        matched: int,
        reach: Reach | None = None,
        most_pairs: int = -1,
    ) -> None:
        self.roots: list[int] = []
        self.outer = self.inner = 0
        self.blossoms: dict[int, int] = {}
        reach = reach or partial(reached, neighbours, ())
        guide: list[int] = []
        needs_guide = False
        for root in roots:
            if not most_pairs:
                break
            if mate[root] != NOBODY:
                continue
            unmatched ^= 1 << root
            near = neighbours(root)
            if near & unmatched:
                target = mate[root] = lowest(near & unmatched)
                mate[target] = root
            elif not near & matched:
                self.roots.append(root)
                self.outer |= 1 << root
                continue
            else:
                if needs_guide:
                    guide, needs_guide = _guide(mate, reach, unmatched, matched), False
                tree = Tree(root, mate, neighbours, matched, reach)
                target = tree.augment(unmatched, guide)
                seen = tree.outer | tree.inner
                if target == NOBODY:
                    matched &= ~seen  # no later augmenting path can pass through this tree
                    self.roots.append(root)
                    self.outer |= tree.outer
                    self.inner |= tree.inner
                    self.blossoms.update(tree.blossoms)
                    continue
                # Like roots need like paths, and would each search the same dead ends first.
                needs_guide = seen.bit_count() > _LONG_SEARCH
                guide = [layer & ~seen for layer in guide]
            unmatched ^= 1 << target
            matched |= 1 << root | 1 << target
            most_pairs -= 1


class GuidedSearches:
    """Searches of one matching, each for a single target, which learn from the long ones.

    Like targets need like paths, and each search would otherwise try the same dead ends first. So
    a kind of target gets a guide once its long searches have cost as much as a guide does.
    """

    def __init__(self, mate: dict[int, int]) -> None:
        self._mate = mate
        self._guides: dict[Hashable, list[int]] = {}
        self._wasted: dict[Hashable, int] = {}  # vertices seen by long searches since the guide

    def augment(self, tree: Tree, target: int, kind: Hashable, reach: Reach, unseen: int) -> bool:
        """Search a new tree for a target of this kind, and return whether its root is matched."""
        guide = self._guides.get(kind, [])
        if tree.augment(1 << target, guide) == NOBODY:
            return False
        seen = tree.outer | tree.inner
        self._guides[kind] = [layer & ~seen for layer in guide]
        if seen.bit_count() > _LONG_SEARCH:
            self._wasted[kind] = self._wasted.get(kind, 0) + seen.bit_count()
            if self._wasted[kind] * _GUIDE_SPEED > unseen.bit_count():
                self._guides[kind] = _guide(self._mate, reach, 1 << target, unseen)
                del self._wasted[kind]
        return True


def _guide(mate: dict[int, int], reach: Reach, targets: int, matched: int) -> list[int]:
    """Return sets of matched vertices, by how short a walk leads from them to a target.

    Where many vertices are alike, a walk that meets itself can be made a path by using a twin. The
    guide only orders a search, and never decides whether it finds a path. It costs O(n) steps.
    """
    layers: list[int] = []
    layer = targets
    while layer and len(layers) < _MOST_LAYERS:
        near = reach(layer, matched)
        layer = mask_of([mate[vertex] for vertex in members(near)])
        matched ^= near
        layers.append(layer)
    return layers
