"""A tie-break is a list of elements, one a round, of which modifiers may cut some (C.07 14)."""

from fractions import Fraction
from typing import NamedTuple

from upfloat.ranking.sheet import Sheet

Element = tuple[int, int, int, bool]
"""How significant it is, what it contributes, its round, and whether that round was voluntarily
unplayed. So elements sort from the least significant."""

Total = int | Fraction | None
"""None where there is nothing to average."""


class Modifiers(NamedTuple):
    low_cuts: int = 0
    high_cuts: int = 0
    limit: int = 0
    """Koya's threshold moves by this many half points."""
    forfeits: bool = False
    """They count as games played."""
    fore: bool = False
    reverse: bool = False
    divisor: int = 0
    """Of SSSC, if it is not the usual one."""


UNMODIFIED = Modifiers()


def cut(elements: list[Element], modifiers: Modifiers) -> list[Element]:
    """What is left. A voluntarily unplayed round goes first unless it is worth less (16.5)."""
    if not modifiers.low_cuts:
        return elements
    left = sorted(elements)
    for _ in range(min(modifiers.low_cuts, len(left))):
        lowest = left[0]
        if voluntary := [element for element in left if element[3]]:
            cheapest = min(voluntary, key=lambda element: element[1])
            if cheapest[1] >= lowest[1]:
                lowest = cheapest
        left.remove(lowest)
    return left[: max(0, len(left) - modifiers.high_cuts)]


def added(_sheet: Sheet, _place: int, elements: list[Element]) -> int:
    return sum([element[1] for element in elements])


def mean(sheet: Sheet, place: int, elements: list[Element]) -> Fraction | None:
    return Fraction(added(sheet, place, elements), len(elements)) if elements else None


def rounded_mean(sheet: Sheet, place: int, elements: list[Element]) -> int | None:
    return half_up(added(sheet, place, elements), len(elements)) if elements else None


def half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)
