"""The FIDE Lim system, Handbook C.04.4.3, in force from 1 February 2026."""

from upfloat.systems.lim.round import pair_round, prepare_round

__all__ = ["pair_round", "prepare_round"]
