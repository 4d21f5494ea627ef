"""Matching in general graphs that are nearly complete. Nothing here knows about chess.

Vertices are small integers, and a set of them is the bits of one integer. So no list of edges is
ever built, and a vertex's whole neighbourhood is searched in one operation.

Read the modules in this order: `bits` (sets), `reach` (the neighbours of a set), `tree` (the search
for a path that adds a pair), `cardinality` (the most pairs), `transport` (pairs of whole groups),
`duals` (prices of vertices) and `weighted` (the cheapest pairs). `circulation` stands alone: it
improves a transport whose prices rise with each unit.

A matching is a set of pairs with no vertex in two. It is perfect if it leaves nobody out. An
alternating path has edges outside and inside the matching by turns. If both its ends are unmatched
it is augmenting: swapping its edges in and out gives one more pair. A blossom is an odd set of
vertices that can be matched within itself, leaving out any one of them.

The docstrings count costs in steps. A step is one operation on a set, or one call of `neighbours`.
With n vertices, an operation on a set touches about n / 30 machine digits.
"""
