"""The pairing systems, and what they share."""

from upfloat.pairing.systems import SYSTEMS, pair, system_named

__all__ = ["SYSTEMS", "pair", "system_named"]
