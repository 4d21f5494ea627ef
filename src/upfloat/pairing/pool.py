"""A group that is paired one choice at a time, without ever losing a pair that it could make."""

from collections.abc import Callable, Iterator, Sequence

from upfloat.matching.bits import mask_of, members
from upfloat.matching.cardinality import Graph, Matching
from upfloat.matching.tree import NOBODY, Forest, Tree

Order = Callable[[int], int]
"""A function that picks the first vertex from a set of bits, which must not be empty."""


class Pool:
    """Keeps one largest matching of the players who are `left`, as the witness for each choice.

    A choice that succeeds mostly mends it in a step or two. One that fails costs a whole search,
    so all that the search proves is kept: what is impossible stays so as players leave.
    """

    def __init__(self, graph: Graph, vertices: Sequence[int]) -> None:
        matching = Matching.largest(graph, vertices)
        self.left = mask_of(vertices)
        self._graph, self._mate = graph, matching.mate
        self._unmatched = mask_of(matching.unmatched)
        self._maybe_spare = self._untried = self.left
        self._ruled_out: dict[int, int] = {}

    @property
    def surplus(self) -> int:
        """How many cannot be paired, however the pairs are made."""
        return self._unmatched.bit_count()

    def spare(self, order: Order, among: int = -1) -> Iterator[int]:
        """Yield, in order, the players without whom as many pairs can be made."""
        while among := among & self.left & self._maybe_spare:
            vertex = order(among)
            among ^= 1 << vertex
            if self.can_spare(vertex):
                yield vertex
            else:
                self._maybe_spare = self._forest(self._unmatched, 0).outer

    def available(self, chooser: int, order: Order, among: int = -1) -> Iterator[int]:
        """Yield, in order, the opponents after whom the rest can make all the other pairs."""
        among &= self.left & self._graph.neighbours(chooser)
        while among := among & ~self._ruled_out.get(chooser, 0):
            vertex = order(among)
            among ^= 1 << vertex
            if self.can_pair(chooser, vertex):
                yield vertex

    def remove(self, vertex: int) -> None:
        """Take out a player who is spare."""
        if not self.can_spare(vertex):
            raise ValueError("The player is not spare.")
        self.left ^= 1 << vertex
        self._unmatched ^= 1 << vertex

    def pair(self, one: int, other: int) -> None:
        """Take out two players who are available to each other."""
        if not self.can_pair(one, other):
            raise ValueError("The players are not available to each other.")
        self.left ^= 1 << one | 1 << other

    def can_spare(self, vertex: int) -> bool:
        """Return whether as many pairs can be made without this player, and if so, unmatch them."""
        mate = self._mate
        if (partner := mate[vertex]) == NOBODY:
            return True
        mate[partner] = NOBODY
        if (target := self._augment(partner, self._unmatched, 1 << vertex)) == NOBODY:
            mate[partner] = vertex
            return False
        mate[vertex] = NOBODY
        self._unmatched ^= 1 << vertex | 1 << target
        return True

    def can_pair(self, one: int, other: int) -> bool:
        """Return whether two who may meet can do so with no loss of pairs; if so, match them."""
        mate = self._mate
        first, second = mate[one], mate[other]
        if first == other:
            return True
        if NOBODY in (first, second):
            lone, jilted = (one, second) if first == NOBODY else (other, first)
            mate[jilted] = NOBODY
            self._unmatched ^= 1 << lone | 1 << jilted
        elif self._graph.joined(first, second):
            mate[first], mate[second] = second, first
        elif not self._mend(first, second, 1 << one | 1 << other):
            mate[first], mate[second] = one, other
            self._learn(one)
            self._learn(other)
            return False
        mate[one], mate[other] = other, one
        return True

    def _mend(self, first: int, second: int, without: int) -> bool:
        """Make up for one of the two pairs in which these lose their partners."""
        self._mate[first] = self._mate[second] = NOBODY
        for root, other in (first, second), (second, first):
            target = self._augment(root, self._unmatched | 1 << other, without)
            if target != NOBODY:
                self._unmatched ^= 1 << target ^ 1 << other
                return True
        return False

    def _augment(self, root: int, targets: int, without: int) -> int:
        matched = self.left & ~(targets | without | 1 << root)
        tree = Tree(root, self._mate, self._graph.neighbours, matched)
        target = tree.augment(targets, [self._untried])
        # Like choices need like paths, and would each search the same dead ends first.
        self._untried = self._untried & matched & ~(tree.outer | tree.inner) or self.left
        return target

    def _learn(self, vertex: int) -> None:
        """Rule out pairs by Tutte's barrier around one who is not spare.

        Each player in the barrier must meet an outer vertex.
        """
        partner = self._mate[vertex]
        self._mate[partner] = NOBODY
        forest = self._forest(self._unmatched | 1 << partner, 1 << vertex)
        self._mate[partner] = vertex
        barrier, others = forest.inner | 1 << vertex, self.left & ~forest.outer
        for players, ruled_out in (barrier, others), (others ^ barrier, barrier):
            for player in members(players):
                self._ruled_out[player] = self._ruled_out.get(player, 0) | ruled_out

    def _forest(self, unmatched: int, without: int) -> Forest:
        matched = self.left & ~(unmatched | without)
        return Forest(members(unmatched), self._mate, self._graph.neighbours, unmatched, matched)
