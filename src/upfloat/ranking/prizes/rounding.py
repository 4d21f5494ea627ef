"""Turning exact shares into amounts that can be paid, with the total unchanged."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from upfloat.model import PlayerId
from upfloat.ranking.prizes.pots import Pot


def rounded_shares(
    pots: Sequence[Pot], order: Mapping[PlayerId, int], unit: Fraction
) -> dict[PlayerId, Fraction]:
    """Round each share down to the unit, and give out each pot's spare units in ranking order.

    They go one each to those who lost by the rounding. Among shares that round down to the same
    amount the best-ranked are rounded up, whatever their pot, so that nobody is overtaken.
    """
    amounts: dict[PlayerId, Fraction] = {}
    rounded_down = []
    spare_units: Counter[Fraction] = Counter()
    for pot in pots:
        amounts |= {player: share - share % unit for player, share in pot.shares.items()}
        short = [player for player, share in pot.shares.items() if share != amounts[player]]
        short.sort(key=order.__getitem__)
        spare = sum(pot.shares[player] - amounts[player] for player in short) // unit
        spare_units.update(amounts[player] for player in short[:spare])
        rounded_down += short
    for player in sorted(rounded_down, key=order.__getitem__):
        if spare_units[amounts[player]]:
            spare_units[amounts[player]] -= 1
            amounts[player] += unit
    return amounts
