"""The FIDE Dutch system, Handbook C.04.3, in force from 1 July 2017 to 31 January 2026."""

from upfloat.systems.dutch_2017.round import NAME, pair_round, prepare_round

__all__ = ["NAME", "pair_round", "prepare_round"]
