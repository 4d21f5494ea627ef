"""Top half against bottom half, renumbered after each pair (C.04.4.3 4.2; D.02.02 9.3)."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Protocol

from upfloat.matching.bits import highest, lowest, members
from upfloat.pairing.pool import Order


class Pairable(Protocol):
    """A pool of players, from which pairs are taken. `left` has those who remain, as bits."""

    left: int

    def pair(self, one: int, other: int) -> None:
        """Take out two players who are available to each other."""


def trials(players: Sequence[int], upward: bool) -> tuple[int, Order]:
    """Return the first player, and the order in which that player tries the others.

    The ascending vertices are numbered 1 to 2N, and player 1 tries N + 1 to 2N, then N to 2.
    Going `upward` they are numbered from the other end.
    """
    half = len(players) // 2
    top = (1 << players[half]) - 1
    if upward:
        return players[-1], lambda among: highest(among & top) if among & top else lowest(among)
    return players[0], lambda among: lowest(among & ~top) if among > top else highest(among)


def pair_by_trials(
    pool: Pairable, upward: bool, choose: Callable[[int, Order], int]
) -> list[tuple[int, int]]:
    """Pair a pool that has no surplus. `choose(player, order)` gives an available opponent."""
    players, pairs = members(pool.left), []
    while players:
        chooser, order = trials(players, upward)
        opponent = choose(chooser, order)
        pool.pair(chooser, opponent)
        pairs.append((chooser, opponent))
        del players[-1 if upward else 0]
        del players[bisect_left(players, opponent)]
    return pairs
