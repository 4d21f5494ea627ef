"""The first exchange between S1 and S2 (4.3) with which a remainder reaches its least cost.

The lower-ranked of two S1 players who meet must leave S1, and so must one who floats; the
higher-ranked of two S2 players who meet must enter it. So the order of 4.3.2 is a surcharge on
those edges. It differs for every player, but only a few near the border can matter. The others of
each kind are lumped at the price of the nearest, and a lump is split whenever the answer uses it.
"""

from upfloat.errors import InternalError
from upfloat.pairing.dutch.window import Window


def first_exchange(
    window: Window, s1: list[int], s2: list[int], limbo: list[int]
) -> tuple[list[int], list[int]]:
    """S1 and S2 after the exchange."""
    order = _Order(s1, s2)
    by_kind = window.bracket.by_kind
    lumps = by_kind(reversed(s1)) + by_kind(s2)  # each with its nearest first
    apart = [1] * len(lumps)
    in_limbo = by_kind(limbo)
    while True:
        kinds = in_limbo.copy()
        for lump, count in zip(lumps, apart, strict=True):
            kinds += [[vertex] for vertex in lump[:count]]
            kinds += [lump[count:]] if lump[count:] else []
        exchanged, flattered = _solve(window, order, kinds)
        if not flattered:
            return sorted(exchanged ^ set(s1)), sorted(exchanged ^ set(s2))
        for index, lump in enumerate(lumps):
            if used := len(flattered.intersection(lump[apart[index] :])):
                apart[index] += max(used, apart[index])


def _solve(window: Window, order: "_Order", kinds: list[list[int]]) -> tuple[set[int], set[int]]:
    """Who changes sides, and who is in a pair that was priced below its true surcharge."""
    samples = [vertices[0] for vertices in kinds]
    price = {vertex: order.surcharge(vertex) for vertex in samples if vertex in order.distance}

    def surcharge(one: int, other: int | None) -> int | None:
        if other is not None and not (samples[one] in price and samples[other] in price):
            return None
        mover = order.mover(samples[one], None if other is None else samples[other])
        return 0 if mover is None else price[mover]

    matching = window.matching(kinds, samples, surcharge, order.bits)
    if not matching.solve():
        raise InternalError("A remainder has no candidate, though its bracket has.")
    sample_of = {vertex: vertices[0] for vertices in kinds for vertex in vertices}
    exchanged: set[int] = set()
    flattered: set[int] = set()
    for one, other in map(sorted, matching.take_all()):
        if (mover := order.mover(one, other)) is not None:
            exchanged.add(mover)
            if mover != order.mover(sample_of[one], sample_of.get(other)):
                flattered.update((one, other))
    return exchanged, flattered


class _Order:
    """4.3.2 as a sum over the players exchanged. The smaller sum comes first."""

    def __init__(self, s1: list[int], s2: list[int]) -> None:
        self._border = s2[0]
        self.distance = {v: steps for side in (s1[::-1], s2) for steps, v in enumerate(side)}
        self._size = len(s2)  # S2 is never the smaller
        self._width = self._size + 2 * self._size.bit_length() + 2
        self.bits = 4 * self._width

    def mover(self, one: int, other: int | None) -> int | None:
        """Who must change sides for `one` to meet `other`, or to float if that is no resident."""
        if one not in self.distance:
            return None
        if other is None or other not in self.distance:
            return one if one < self._border else None
        if (one < self._border) != (other < self._border):
            return None
        return min(one, other, key=self.distance.__getitem__)

    def surcharge(self, vertex: int) -> int:
        distance = self.distance[vertex]
        # Of two sets, the one that holds the nearest player not in both is the cheaper.
        nearness = (1 << self._size) - (1 << self._size - distance)
        leaves = vertex < self._border
        cost = 0
        for key in (leaves, distance, nearness if leaves else 0, 0 if leaves else nearness):
            cost = (cost << self._width) + key
        return cost
