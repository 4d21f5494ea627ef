"""The first exchange, C.04.3 (2017) D.2, in a large collapsed bracket.

Small score differences come first (C.6), so most pairs stay within a scoregroup and about half of
S1 must move. That is quick to settle in parts, cut where no best candidate has a pair across, and
from the guess that the top of each scoregroup plays its bottom.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from upfloat.errors import InternalError
from upfloat.systems.dutch.exchange import Remainder, Sides, exchanged, first_exchanges
from upfloat.systems.dutch.window import Window

_NEARLY_ALL = 0.9  # of a remainder


def exchange_by_parts(
    window: Window, s1: list[int], s2: list[int], limbo: list[int], cost: int
) -> Iterator[Sides]:
    """Yield S1 and S2 after the first exchange, which is settled part by part."""
    field, remainder = window.bracket.field, s1 + s2
    whole = window.without_bye() if limbo else window  # an MDP in Limbo has the bye
    groups = [[*alike] for _, alike in groupby(remainder, lambda vertex: field.cards[vertex].score)]
    even = [group[0] for group in groups[1:] if remainder.index(group[0]) % 2 == 0]
    cuts, pairs = _uncrossed(whole, remainder, even)
    if not cuts:
        yield from first_exchanges(window, s1, s2, limbo, cost)
        return
    made = Counter(field.cards[one].score for one, other in pairs if other != field.bye_vertex)
    tops = {vertex for group in groups for vertex in group[: made[field.cards[group[0]].score]]}
    guess, movers = tops ^ set(s1), set[int]()
    for start, stop in pairwise([0, *cuts, field.size]):
        part = [vertex for vertex in remainder if start <= vertex < stop]
        seen = whole if stop == field.size else window.without_bye()
        movers |= Remainder(seen, part, s1, s2, []).first_movers(guess)
    yield exchanged(s1, s2, movers)


def _uncrossed(
    window: Window, remainder: list[int], cuts: list[int]
) -> tuple[list[int], list[list[int]]]:
    """Return the cuts that no best candidate crosses and such a candidate, or neither.

    They are not worth making if one part has nearly everybody.
    """
    while _largest_part(remainder, cuts) < len(remainder) * _NEARLY_ALL:
        pairs = _most_across(window, remainder, cuts)
        spans = [
            pair for pair in pairs if bisect_right(cuts, pair[0]) < bisect_right(cuts, pair[1])
        ]
        if not spans:
            return cuts, pairs
        cuts = [cut for cut in cuts if not any(one < cut <= other for one, other in spans)]
    return [], []


def _largest_part(remainder: list[int], cuts: list[int]) -> int:
    places = [0, *map(remainder.index, cuts), len(remainder)]
    return max(stop - start for start, stop in pairwise(places))


def _most_across(window: Window, remainder: list[int], cuts: list[int]) -> list[list[int]]:
    """Return a best candidate that crosses as many cuts as any. The bye lies below them all."""
    kinds = window.bracket.by_kind(remainder)
    parts = [bisect_right(cuts, vertices[0]) for vertices in kinds]

    def uncrossed(one: int, other: int | None) -> int:
        return len(cuts) - abs(parts[one] - (len(cuts) if other is None else parts[other]))

    width = (len(cuts) * len(remainder)).bit_length()
    matching = window.matching(kinds, [vertices[0] for vertices in kinds], uncrossed, width)
    if not matching.solve():
        raise InternalError("A remainder has no candidate, though its bracket has.")
    return [sorted(pair) for pair in matching.take_all()]
