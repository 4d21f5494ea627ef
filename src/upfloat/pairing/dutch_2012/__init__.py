"""The FIDE Dutch system as agreed in Istanbul, C.04.3 (2012): the edition that is a procedure."""

from upfloat.pairing.dutch_2012.round import pair_round, roll_and_field

__all__ = ["pair_round", "roll_and_field"]
