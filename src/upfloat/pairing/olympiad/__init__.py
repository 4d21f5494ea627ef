"""The Olympiad pairing rules of 2022 (Handbook D.02.02), whose articles are cited, and of 2010."""

from upfloat.pairing.olympiad.round import pair_round, roll_and_field

__all__ = ["pair_round", "roll_and_field"]
