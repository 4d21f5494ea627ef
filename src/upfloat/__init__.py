"""Upfloat: exact and fast Swiss-system pairings."""

__version__ = "0.1.0"
