"""Corrections that came too late to count, and how ties are settled."""

from typing import NamedTuple


class LateCorrection(NamedTuple):
    pass


class TieRules(NamedTuple):
    pass


class Placing(NamedTuple):
    pass
