"""Makes as many pairs as possible: a greedy pass, then repairs by augmenting paths.

A matching is the largest exactly when it has no augmenting path (Berge's theorem). In a nearly
complete graph the greedy pass leaves few vertices unmatched, so few searches are needed.
"""

from collections.abc import Iterable, Sequence
from typing import Protocol

from upfloat.matching.bits import mask_of
from upfloat.matching.reach import reached
from upfloat.matching.tree import NOBODY, Forest


class Graph(Protocol):
    """An undirected graph without loops. Its members must agree."""

    @property
    def blocs(self) -> Sequence[int]:
        """Some large sets of vertices that have no edge inside. Knowing them only saves time."""

    def joined(self, one: int, other: int, /) -> bool:
        """Return whether an edge joins the two vertices."""

    def neighbours(self, vertex: int, /) -> int:
        """Return the set of the vertices that are joined to this one."""


class Matching:
    """A matching that is kept as vertices come and go.

    Invariant: `mate` has every vertex that is present, with its partner or NOBODY, and `unmatched`
    lists those with NOBODY. The matching is known to be the largest only after `largest`,
    `maximise` or `forest`, and until the next change.

    The searches use no edge between two vertices of the set `apart`.
    """

    def __init__(self, graph: Graph, apart: int = 0) -> None:
        self.mate: dict[int, int] = {}
        self.unmatched: list[int] = []
        self._graph = graph
        self._apart = apart

    @classmethod
    def largest(
        cls, graph: Graph, vertices: Sequence[int], first: Sequence[int] = (), apart: int = 0
    ) -> "Matching":
        """Return a maximum matching of `first` and `vertices`, in which `first` have priority.

        An augmenting path never unmatches a vertex, so searching from `first` in their order
        matches each of them that can be matched along with the earlier ones. It costs at most a
        search for each of `first`, and one for each vertex that the greedy pass leaves unmatched.
        """
        matching = cls(graph, apart)
        mate = matching.mate
        if first:
            mate.update(dict.fromkeys((*first, *vertices), NOBODY))
            Forest(first, mate, matching._neighbours, mask_of(mate), 0, matching._reach)
            vertices = [vertex for vertex in vertices if mate[vertex] == NOBODY]
        matching.add(vertices)
        matching.unmatched[:0] = [vertex for vertex in first if mate[vertex] == NOBODY]
        matching.maximise()
        return matching

    def add(self, vertices: Iterable[int]) -> None:
        """Add vertices, and pair each with the latest unmatched one if the two are joined.

        It costs at most one call of `joined` for each vertex.
        """
        mate, waiting, joined = self.mate, self.unmatched, self._graph.joined
        for vertex in vertices:
            if waiting and joined(waiting[-1], vertex):
                mate[vertex] = partner = waiting.pop()
                mate[partner] = vertex
            else:
                mate[vertex] = NOBODY
                waiting.append(vertex)

    def remove(self, vertices: Iterable[int]) -> None:
        """Remove vertices, and leave their partners unmatched.

        It costs a step for each vertex removed, and one for each that is unmatched.
        """
        mate = self.mate
        for vertex in vertices:
            partner = mate.pop(vertex)
            if partner != NOBODY:
                mate[partner] = NOBODY
                self.unmatched.append(partner)
        self.unmatched = [vertex for vertex in self.unmatched if vertex in mate]

    def maximise(self) -> None:
        """Make as many pairs as possible, with at most one search for each unmatched vertex."""
        if len(self.unmatched) < 2:
            return
        mate, present = self.mate, mask_of(self.mate)
        # Each vertex of a bloc needs a partner from outside it.
        in_bloc = max((bloc & present).bit_count() for bloc in (self._apart, *self._graph.blocs))
        most_pairs = min(len(mate) // 2, len(mate) - in_bloc)
        missing = most_pairs - (len(mate) - len(self.unmatched)) // 2
        self._search(present, missing)

    def forest(self) -> Forest:
        """Maximise, and return the proof that no more pairs can be made."""
        return self._search(mask_of(self.mate), len(self.unmatched))

    def _search(self, present: int, most_pairs: int) -> Forest:
        """Search from the unmatched vertices, until this many pairs have been added."""
        unmatched = mask_of(self.unmatched)
        neighbours = self._neighbours if self._apart else self._graph.neighbours
        forest = Forest(
            self.unmatched,
            self.mate,
            neighbours,
            unmatched,
            present ^ unmatched,
            self._reach,
            most_pairs,
        )
        self.unmatched = [vertex for vertex in self.unmatched if self.mate[vertex] == NOBODY]
        return forest

    def _reach(self, vertices: int, among: int) -> int:
        return reached(self._neighbours, (self._apart, *self._graph.blocs), vertices, among)

    def _neighbours(self, vertex: int) -> int:
        reach = self._graph.neighbours(vertex)
        return reach & ~self._apart if self._apart >> vertex & 1 else reach
