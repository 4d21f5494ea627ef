"""The FIDE Dutch system, Handbook C.04.3, in force from 1 February 2026."""

from upfloat.pairing.dutch.round import NAME, pair_round, roll_and_field

__all__ = ["NAME", "pair_round", "roll_and_field"]
