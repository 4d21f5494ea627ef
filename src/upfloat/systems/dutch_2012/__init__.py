"""The FIDE Dutch system as agreed in Istanbul, C.04.3 (2012): the edition that is a procedure."""

from upfloat.systems.dutch_2012.round import pair_round, prepare_round

__all__ = ["pair_round", "prepare_round"]
