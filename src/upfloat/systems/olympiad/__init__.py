"""The Olympiad pairing rules of 2022 (Handbook D.02.02), whose articles are cited, and of 2010."""

from upfloat.systems.olympiad.round import pair_round, prepare_round

__all__ = ["pair_round", "prepare_round"]
