"""The FIDE Burstein system, Handbook C.04.4.2, in force from 1 February 2026."""

from upfloat.systems.burstein.round import NAME, pair_round, prepare_round

__all__ = ["NAME", "pair_round", "prepare_round"]
