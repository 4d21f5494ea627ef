"""Whom a whole set of vertices is joined to, without asking each of its members."""

from collections.abc import Callable, Iterable

from upfloat.matching.bits import highest

Neighbours = Callable[[int], int]

Reach = Callable[[int, int], int]
"""For two sets of vertices, those of the second that have a neighbour in the first."""


def reached(neighbours: Neighbours, blocs: Iterable[int], vertices: int, among: int) -> int:
    """Return those of `among` that have a neighbour in `vertices`. No edge is inside a bloc.

    Each turn settles a vertex of either set, so the smaller limits the steps. But in a nearly
    complete graph, two or three of `vertices` have all the neighbours that the set has.
    """
    for bloc in blocs:
        if vertices & bloc == vertices:
            among &= ~bloc
    found = 0
    while vertices and among:
        doubtful = highest(among)
        vertex = highest(neighbours(doubtful) & vertices or vertices)
        joined = neighbours(vertex) & among
        found |= joined
        among ^= joined | 1 << doubtful
        vertices ^= 1 << vertex
    return found
