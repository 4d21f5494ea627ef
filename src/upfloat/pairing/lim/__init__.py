"""The FIDE Lim system, Handbook C.04.4.3, in force from 1 February 2026."""

from upfloat.pairing.lim.round import pair_round, roll_and_field

__all__ = ["pair_round", "roll_and_field"]
