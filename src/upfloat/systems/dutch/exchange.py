"""The first exchange between S1 and S2 (C.04.3 4.3) that brings a remainder to its least cost.

One of two S1 players who meet must leave S1, and so must one who floats; one of two S2 players who
meet must enter it. The order of 4.3.2 is a price on each such mover, rising with the distance from
the border, so the first exchange is a cheapest matching again.

A price for every player would be slow, so players of a kind are lumped. A lump that is expected to
stay has the price of its nearest member, and one that is expected to move that of its farthest.
Either way the expected outcome is made no more attractive than it is. So an answer that meets all
expectations is exact; otherwise the lumps that it surprised are split.

A large remainder is first settled by counting alone, in `likely_movers`. If that exchange cannot be
made, or is not known to be the first, it gives the first expectations.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, count, pairwise
from typing import NamedTuple

from upfloat.errors import InternalError
from upfloat.matching.weighted import CheapestMatching
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch.likely_movers import likely_movers
from upfloat.systems.dutch.window import Window

# Up to this many players, a price for each is quicker than a second attempt.
_SMALL_REMAINDER = 16
_WORTH_A_GUESS = 48  # players
_LARGE_SHARE = 5  # one player in so many


Sides = tuple[list[int], list[int]]


class _Lump(NamedTuple):
    vertices: list[int]  # the nearest to the border first
    moves: bool


def first_exchanges(
    window: Window, s1: list[int], s2: list[int], limbo: list[int], cost: int
) -> Iterator[Sides]:
    """Yield S1 and S2 after each exchange that may be the first to reach the least `cost`.

    No exchange before it does, so the caller takes the first that can be paired at that cost.
    The last one always can.
    """
    remainder, guess = Remainder(window, s1 + s2, s1, s2, limbo), set[int]()
    if len(s1) + len(s2) >= _WORTH_A_GUESS:
        guess, is_earliest = remainder.guess(cost)
        if is_earliest:
            yield exchanged(s1, s2, guess)
    yield exchanged(s1, s2, remainder.first_movers(guess))


def solved_exchange(
    window: Window, s1: list[int], s2: list[int], limbo: list[int], cost: int
) -> Iterator[Sides]:
    """Yield S1 and S2 after the first exchange that reaches the least cost, by matchings alone."""
    yield exchanged(s1, s2, Remainder(window, s1 + s2, s1, s2, limbo).first_movers(set()))


def exchanged(s1: list[int], s2: list[int], movers: set[int]) -> Sides:
    """Return S1 and S2 after these players have changed sides."""
    return sorted(movers.symmetric_difference(s1)), sorted(movers.symmetric_difference(s2))


class Remainder:
    """A remainder, or a part of one that is paired within itself, with a price on each mover."""

    def __init__(
        self, window: Window, part: list[int], s1: list[int], s2: list[int], limbo: list[int]
    ) -> None:
        self._window, self._part, self._border = window, part, s2[0]
        self._limbo = window.bracket.by_kind(limbo)
        self._distance = dict(chain(zip(reversed(s1), count()), zip(s2, count())))
        self._farthest = max(self._distance[part[0]], self._distance[part[-1]]) if part else 0
        self._width = 2 * len(s2).bit_length() + 2

    def first_movers(self, guess: set[int]) -> set[int]:
        """Return who changes sides. A good `guess` of them saves time."""
        lumps, hints = self._first_lumps(guess), dict[int, int]()
        while True:
            movers, hints = self._movers(lumps, hints)
            refined = [part for lump in lumps for part in _refine(lump, movers)]
            if len(refined) == len(lumps):
                return movers
            lumps = refined

    def guess(self, cost: int) -> tuple[set[int], bool]:
        """Return who would move if nobody had met, and whether no earlier exchange reaches `cost`.

        Every candidate is also a transport, at the price of its own exchange. So if the cheapest
        transport has the quality `cost` and moves whole players, no candidate of that quality has
        an earlier exchange. Whether these movers can really be paired is not known.
        """
        leaves_s1 = [int(vertices[0] < self._border) for vertices in self._kinds]
        matching = self._matching(self._kinds, leaves_s1, self._width)
        plan = matching.sketch()
        movers, is_whole = likely_movers(plan, self._distance, self._border, self._price)
        leaving = sum(mover < self._border for mover in movers)
        is_exchange = is_whole and 2 * leaving == len(movers)
        return movers, is_exchange and matching.cost() == (cost << self._width) + leaving

    @cached_property
    def _kinds(self) -> list[list[int]]:
        """The players who are alike and on one side, the nearest to the border first."""
        bracket, kinds = self._window.bracket, []
        for club in _by_large_group(bracket.field, self._part):
            upper = bisect_left(club, self._border)
            kinds += bracket.by_kind_in_remainder(reversed(club[:upper]))
            kinds += bracket.by_kind_in_remainder(club[upper:])
        return kinds

    def _first_lumps(self, guess: set[int]) -> list[_Lump]:
        if len(self._part) <= _SMALL_REMAINDER:
            return [_Lump([vertex], False) for vertex in self._part]
        lumps: list[_Lump] = []
        for vertices in self._kinds:
            moving = len(guess.intersection(vertices))
            lumps += _cut(vertices, moving, {moving})
        return lumps

    def _movers(self, lumps: list[_Lump], hints: dict[int, int]) -> tuple[set[int], dict[int, int]]:
        """Return who changes sides in a cheapest matching at the lumps' prices, and new hints."""
        kinds = [lump.vertices for lump in lumps]
        prices = [self._price(lump.vertices[-1 if lump.moves else 0]) for lump in lumps]
        matching = self._matching(kinds, prices, 4 * self._width + 2 * self._farthest)
        if not matching.solve(hints):
            raise InternalError("A remainder has no candidate, though its bracket has.")
        price: dict[int, int] = {}
        for vertices, cost in zip(kinds, prices, strict=True):
            price.update(dict.fromkeys(vertices, cost))
        hints = matching.hints()
        return self._movers_in(matching.take_all(), price), hints

    def _matching(self, kinds: list[list[int]], prices: list[int], bits: int) -> CheapestMatching:
        """Pose the window with a price for each kind's movers. Their sum must fit in `bits`."""
        is_in_s1 = [vertices[0] < self._border for vertices in kinds]

        def surcharge(one: int, other: int | None) -> int | None:
            if one >= len(prices):  # in Limbo
                return 0 if other is None else None
            if other is None:
                return prices[one] if is_in_s1[one] else 0
            return min(prices[one], prices[other]) if is_in_s1[one] == is_in_s1[other] else 0

        kinds = kinds + self._limbo
        return self._window.matching(kinds, [vertices[0] for vertices in kinds], surcharge, bits)

    def _movers_in(self, pairs: Iterable[tuple[int, int]], price: dict[int, int]) -> set[int]:
        """Return each floater of S1, and the cheaper player of each pair within one side."""
        border, distance, movers = self._border, self._distance, set()
        for one, other in pairs:
            if one in price and other in price:
                if (one < border) == (other < border):
                    movers.add(min(one, other, key=lambda end: (price[end], distance[end])))
            elif (higher := min(one, other)) < border and higher in price:
                movers.add(higher)
        return movers

    def _price(self, mover: int) -> int:
        """Return the four keys of 4.3.2 as digits, to be summed over the movers.

        The smaller sum comes first. Each digit has `_width` bits, the last two `_farthest` more.
        """
        leaves_s1, distance, farthest = mover < self._border, self._distance[mover], self._farthest
        # Of two sets, the one that holds the nearest player not in both is the cheaper.
        nearness = (1 << farthest) - (1 << farthest - distance)
        price = (leaves_s1 << self._width) + distance
        for key in (nearness * leaves_s1, nearness * (not leaves_s1)):
            price = (price << self._width + farthest) + key
        return price


def _by_large_group(field: PairingGraph, part: list[int]) -> Iterable[list[int]]:
    """Divide the players by their large forbidden groups.

    Such a group moves by its own needs, and would otherwise split a lump member by member.
    """
    groups = [field.cards[vertex].groups for vertex in part]
    sizes = Counter(chain.from_iterable(groups))
    large = {group for group, size in sizes.items() if size * _LARGE_SHARE > len(part)}
    large_of = {own: frozenset(large.intersection(own)) for own in set(groups)}
    clubs: dict[frozenset[int], list[int]] = defaultdict(list)
    for vertex, own in zip(part, groups, strict=True):
        clubs[large_of[own]].append(vertex)
    return clubs.values()


def _refine(lump: _Lump, movers: set[int]) -> Iterator[_Lump]:
    size, moved = len(lump.vertices), len(movers.intersection(lump.vertices))
    if moved == size * lump.moves:
        return iter([lump])
    # The truth mostly lies between what was expected and what happened.
    cuts = {moved, (moved + size * lump.moves) // 2}
    if moved == 1:  # it may be the only one who can, and halving would be slow to find that out
        place = next(place for place, vertex in enumerate(lump.vertices) if vertex in movers)
        cuts |= {place, place + 1}
    return _cut(lump.vertices, moved, cuts | {size // 2})


def _cut(vertices: list[int], moving: int, cuts: set[int]) -> Iterator[_Lump]:
    for start, stop in pairwise(sorted(cuts | {0, len(vertices)})):
        yield _Lump(vertices[start:stop], stop <= moving)
