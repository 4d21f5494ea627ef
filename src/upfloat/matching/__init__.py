"""Matching in general graphs that are nearly complete. Nothing here knows about chess.

Vertices are small integers, and a set of them is the bits of one integer. So no list of edges
is ever built, and a vertex's whole neighbourhood is searched in one operation.
"""
