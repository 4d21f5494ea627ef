"""A walk through the transpositions of S2 (C.04.3 4.2) that skips those which cost too much."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from upfloat.matching.bits import lowest, mask_of
from upfloat.systems.dutch.bracket import Bracket, Candidate
from upfloat.systems.dutch.colour_bound import ColourBound, tally_of

_SETBACKS_A_PAIR, _SPARE_SETBACKS = 4, 16


class Floater(NamedTuple):
    """Residents who would cost the same as the one downfloater. With none, nobody floats."""

    cost: int
    tally: int
    vertices: list[int]


class Walk:
    """A search through the transpositions of one remainder.

    A set of S2's players is an integer whose bit 0 is the first of them.
    """

    def __init__(self, bracket: Bracket, remainder: list[int], kinds: list[list[int]]) -> None:
        self._bracket = bracket
        self._least = ColourBound(bracket.scale).least
        self._s1, s2 = remainder[: len(remainder) // 2], remainder[len(remainder) // 2 :]
        self._start = s2[0]
        self._s2 = self._in_s2(s2)
        by_colour: dict[Hashable, list[int]] = {}
        cards = bracket.field.cards
        for vertices in kinds:
            by_colour.setdefault(bracket.colour_kind(cards[vertices[0]]), []).extend(vertices)
        colours = list(by_colour.values())
        self._colour_of = {
            vertex: colour for colour, alike in enumerate(colours) for vertex in alike
        }
        self._other_colours = [~self._in_s2(vertices) for vertices in colours]
        self._tallies = [tally_of(cards[vertices[0]]) for vertices in colours]
        self._floaters: dict[tuple[int, int], int] = {}

    def _in_s2(self, vertices: Iterable[int]) -> int:
        return mask_of([vertex - self._start for vertex in vertices if vertex >= self._start])

    def first_within(self, allowance: int, tally: int, floaters: list[Floater]) -> Candidate | None:
        """Return the first candidate within the allowance, or None if none is found quickly."""
        s1, start, colour_of, tallies = self._s1, self._start, self._colour_of, self._tallies
        for cost, share, vertices in floaters:
            if cost + self._least(tally - share, len(s1)) <= allowance:
                known = self._floaters.get((cost, share), 0)
                self._floaters[cost, share] = known | self._in_s2(vertices) if vertices else -1
        costs: dict[tuple[int, int], int] = {}
        chosen: list[tuple[int, int, int]] = []  # an opponent's bit, and the state before it
        setbacks = _SETBACKS_A_PAIR * len(s1) + _SPARE_SETBACKS
        untried = free = self._s2
        while len(chosen) < len(s1):
            if setbacks < 0 or not (untried or chosen):
                return None
            if not untried:  # take back the last choice, and go on to the players after it
                setbacks -= 1
                bit, tally, allowance = chosen.pop()
                free |= 1 << bit
                untried = free >> bit + 1 << bit + 1
                continue
            player, bit = s1[len(chosen)], lowest(untried)
            both = mine, theirs = colour_of[player], colour_of[start + bit]
            if both not in costs:
                costs[both] = self._bracket.pair_cost(player, start + bit)
            left = tally - tallies[mine] - tallies[theirs], allowance - costs[both]
            pairs = len(s1) - len(chosen) - 1
            may_meet = self._bracket.field.joined(player, start + bit)
            if may_meet and self._fits(free ^ 1 << bit, pairs, *left):
                chosen.append((bit, tally, allowance))
                tally, allowance = left
                untried = free = free ^ 1 << bit
            elif self._fits(free, pairs, *left):  # the colour would do, but not this player
                setbacks -= 1
                untried ^= 1 << bit
            else:
                untried &= self._other_colours[theirs]
        made = [(player, start + bit) for player, (bit, _, _) in zip(s1, chosen, strict=True)]
        return Candidate(made, [start + lowest(free)] if free else [])

    def _fits(self, free: int, pairs: int, tally: int, allowance: int) -> bool:
        """Return whether the rest might stay within the allowance, with a floater from `free`."""
        for (cost, share), mask in self._floaters.items():
            if (mask < 0 or mask & free) and cost + self._least(tally - share, pairs) <= allowance:
                return True
        return False
