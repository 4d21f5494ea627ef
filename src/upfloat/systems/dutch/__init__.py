"""The FIDE Dutch system, Handbook C.04.3, in force from 1 February 2026."""

from upfloat.systems.dutch.round import NAME, pair_round, prepare_round

__all__ = ["NAME", "pair_round", "prepare_round"]
