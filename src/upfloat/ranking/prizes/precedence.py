"""Giving out prizes that cannot be split, without ever choosing between those who are tied."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

_Who = TypeVar("_Who", bound=Hashable)


class Allotment(NamedTuple, Generic[_Who]):
    """Who gets one prize. If both fields are empty, nobody is left who could."""

    winner: _Who | None
    candidates: tuple[_Who, ...] = ()
    """The contenders who may get it, if that depends on how a tie is settled."""


class Holders(Generic[_Who]):
    """The winners so far among prizes of which nobody gets two."""

    def __init__(self) -> None:
        self._certain: set[_Who] = set()
        self._possible: set[_Who] = set()
        """The contenders who have a prize or not, depending on how a tie is settled."""

    def give(self, count: int, ranks: Mapping[_Who, int]) -> list[Allotment[_Who]]:
        """Give `count` prizes to the best ranked who have none yet. `ranks` has the best first.

        A prize has a winner only if that is the same however the ties are settled.
        """
        waiting = {who: rank for who, rank in ranks.items() if who not in self._certain}
        everybody = list(waiting.values())
        empty_handed = [rank for who, rank in waiting.items() if who not in self._possible]
        within_reach: list[list[_Who]] = [[] for _place in range(count)]
        certain, possible, fixed = set[_Who](), set[_Who](), set[_Who]()
        for who, rank in waiting.items():
            fewest_ahead = bisect_left(empty_handed, rank)
            most_ahead = bisect_right(everybody, rank) - 1
            if fewest_ahead >= count:
                break
            for candidates in within_reach[fewest_ahead : most_ahead + 1]:
                candidates.append(who)
            (certain if most_ahead < count else possible).add(who)
            if fewest_ahead == most_ahead and who not in self._possible:
                fixed.add(who)
        allotments = [
            Allotment(candidates[0])
            if candidates and candidates[0] in fixed
            else Allotment(None, tuple(candidates))
            for candidates in within_reach
        ]
        self._certain |= certain
        self._possible |= possible
        return allotments
