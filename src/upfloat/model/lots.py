"""Drawing lots from a stored seed."""

from collections.abc import Iterable
from typing import TypeVar

_Item = TypeVar("_Item")


def in_drawn_order(items: Iterable[_Item], seed: int | None) -> list[_Item]:
    """Return the items in the order that the seed draws, or as given if there is no seed."""
    if seed is None:
        return list(items)
    from random import Random

    draw = Random(seed).random  # the one method that is the same in every version of Python
    return sorted(items, key=lambda _: draw())
