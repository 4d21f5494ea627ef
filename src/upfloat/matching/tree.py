"""Edmonds' alternating tree: the one search that both kinds of matching use."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce
from operator import or_

from upfloat.matching.bits import lowest, mask_of, members

NOBODY = -1

Neighbours = Callable[[int], int]

Sample = Callable[[int], list[int]]
"""A function that picks enough vertices of a set to have nearly all the neighbours of the set."""

_LONG_SEARCH = 64  # vertices
_MOST_LAYERS = 12
_GUIDE_SPEED = 16  # a guide takes in so many vertices in the time that a search needs for one


class Tree:
    """A search from one unmatched root through the matched vertices of `unseen`.

    A vertex is outer if an even alternating path leads to it, so that it could be the one left
    unmatched in place of the root. It is inner if only odd paths do.

    Invariant: `outer`, `inner` and the unseen vertices are disjoint, and the partner of an unseen
    vertex is unseen too. Each outer vertex but the root has a label, from which its path to the
    root can be rebuilt: a `_parent` if it was reached through its partner, or a `_bridge`, the edge
    that closed a blossom around it. An outer vertex leaves the stack only when all its neighbours
    in the search are inner or in its own blossom.
    """

    def __init__(self, root: int, mate: dict[int, int], neighbours: Neighbours, unseen: int):
        self.outer = 1 << root
        self.inner = 0
        self.blossoms: dict[int, int] = {}  # base -> vertices, for the outermost ones
        self._mate = mate
        self._neighbours = neighbours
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
        stack, mate = self._stack, self._mate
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
                continue
            stack.pop()
            while reach & self.outer:
                base = self._find(vertex)
                reach &= ~self.blossoms.get(base, 1 << base)
                if reach & self.outer:
                    self._contract(vertex, lowest(reach & self.outer))
        return NOBODY

    def admit(self, vertex: int) -> None:
        """Let a fully grown tree go on through a matched pair that it was not allowed to see.

        The vertex's partner must have no outer neighbour.
        """
        self._unseen |= 1 << vertex | 1 << self._mate[vertex]
        if outer := self._neighbours(vertex) & self.outer:
            self._stack.append(lowest(outer))
        self.augment(0)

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

    def _contract(self, one: int, other: int) -> None:
        """Make a blossom of the odd cycle that an edge between two outer vertices closes.

        Both ends walk towards the root, the younger first, until they meet at the new base. The
        inner vertices on the way become outer. That happens to a vertex only once, so all the
        contractions of a search take O(m) steps together.
        """
        here, there = self._find(one), self._find(other)
        absorbed: list[int] = []
        vertices = 0
        while here != there:
            if self._age[here] < self._age[there]:
                here, there = there, here
            inner = self._mate[here]
            self._bridge[inner] = one, other
            self._stack.append(inner)
            absorbed += here, inner
            vertices |= self.blossoms.pop(here, 1 << here) | 1 << inner
            here = self._find(self._parent[here])
        self._base.update(dict.fromkeys(absorbed, here))
        self.blossoms[here] = self.blossoms.get(here, 1 << here) | vertices
        self.outer |= vertices
        self.inner &= ~vertices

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
        sample: Sample = members,
        most_pairs: int = -1,
    ) -> None:
        self.roots: list[int] = []
        self.outer = self.inner = 0
        self.blossoms: dict[int, int] = {}
        guide: list[int] = []
        is_lost = False
        for root in roots:
            if not most_pairs:
                break
            if mate[root] != NOBODY:
                continue
            unmatched ^= 1 << root
            reach = neighbours(root)
            if reach & unmatched:
                target = mate[root] = lowest(reach & unmatched)
                mate[target] = root
            elif not reach & matched:
                self.roots.append(root)
                self.outer |= 1 << root
                continue
            else:
                if is_lost:
                    guide, is_lost = _guide(mate, neighbours, sample, unmatched, matched), False
                tree = Tree(root, mate, neighbours, matched)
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
                is_lost = seen.bit_count() > _LONG_SEARCH
                guide = [layer & ~seen for layer in guide]
            unmatched ^= 1 << target
            matched |= 1 << root | 1 << target
            most_pairs -= 1


class GuidedSearches:
    """Searches of one matching, each for a single target, which learn from the long ones.

    Like targets need like paths, and each search would otherwise try the same dead ends first. So
    a kind of target gets a guide once its long searches have cost as much as a guide does.
    """

    def __init__(self, mate: dict[int, int], sample: Sample) -> None:
        self._mate, self._sample = mate, sample
        self._guides: dict[Hashable, list[int]] = {}
        self._wasted: dict[Hashable, int] = {}  # vertices seen by long searches since the guide

    def augment(
        self, root: int, target: int, kind: Hashable, neighbours: Neighbours, unseen: int
    ) -> Tree | None:
        """Match the root and a target of this kind through `unseen`, or return the failed tree."""
        tree, guide = Tree(root, self._mate, neighbours, unseen), self._guides.get(kind, [])
        if tree.augment(1 << target, guide) == NOBODY:
            return tree
        if tree.outer != 1 << root:
            seen = tree.outer | tree.inner
            self._guides[kind] = [layer & ~seen for layer in guide]
            if seen.bit_count() > _LONG_SEARCH:
                self._wasted[kind] = self._wasted.get(kind, 0) + seen.bit_count()
                if self._wasted[kind] * _GUIDE_SPEED > unseen.bit_count():
                    self._guides[kind] = _guide(
                        self._mate, neighbours, self._sample, 1 << target, unseen
                    )
                    del self._wasted[kind]
        return None


def _guide(
    mate: dict[int, int], neighbours: Neighbours, sample: Sample, targets: int, matched: int
) -> list[int]:
    """Return sets of matched vertices, by how short a walk leads from them to a target.

    Where many vertices are alike, a walk that meets itself can be made a path by using a twin. The
    guide only orders a search, and never decides whether it finds a path. It costs O(n) steps.
    """
    layers: list[int] = []
    layer = targets
    while layer and len(layers) < _MOST_LAYERS:
        near = reduce(or_, map(neighbours, sample(layer)))
        layer = mask_of([mate[vertex] for vertex in members(near & matched)])
        matched &= ~near
        layers.append(layer)
    return layers
