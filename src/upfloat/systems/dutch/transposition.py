"""A walk through the transpositions of S2 (C.04.3 4.2) that skips those which cost too much."""

from collections.abc import Hashable
from typing import NamedTuple

from upfloat.matching.bits import highest
from upfloat.systems.dutch.bracket import Bracket, Candidate
from upfloat.systems.dutch.colour_bound import ColourBound, tally_of

_SETBACKS_A_PAIR, _SPARE_SETBACKS = 4, 16
_SETBACKS_AFTER_A_DEAD_END = 400  # to take back a few choices mends it soon, or else never


class Floater(NamedTuple):
    """Residents who would cost the same as the one downfloater. With none, nobody floats."""

    cost: int
    tally: int
    vertices: list[int]


class Walk:
    """A search through the transpositions of one remainder.

    A set of S2's players is an integer whose highest bit is the first of them. A colour is the
    number of a group of players who are alike to the criteria on colours.
    """

    def __init__(
        self, bracket: Bracket, s1: list[int], s2: list[int], kinds: list[list[int]]
    ) -> None:
        self.gave_up = False
        """Whether the search stopped before it had tried every transposition that could fit."""
        self._bracket = bracket
        self._least = ColourBound(bracket.scale).least
        self._s1, self._s2 = s1, s2[::-1]  # so that a player's place in S2 is their bit
        self._kind_of = {vertex: kind for kind, alike in enumerate(kinds) for vertex in alike}
        self._kind_in_s2 = [0] * len(kinds)
        for bit, vertex in enumerate(self._s2):
            self._kind_in_s2[self._kind_of[vertex]] |= 1 << bit
        samples = [bracket.field.cards[alike[0]] for alike in kinds]
        colours: dict[Hashable, int] = {}
        self._colour_of_kind = [
            colours.setdefault(bracket.colour_kind(card), len(colours)) for card in samples
        ]
        self._tallies, self._colour_in_s2 = [0] * len(colours), [0] * len(colours)
        for colour, card, mask in zip(self._colour_of_kind, samples, self._kind_in_s2, strict=True):
            self._tallies[colour] = tally_of(card)
            self._colour_in_s2[colour] |= mask

    def first_within(self, allowance: int, tally: int, floaters: list[Floater]) -> Candidate | None:
        """Return the first candidate within the allowance, or None if none is found quickly.

        The bound ignores the order of the pairs. So once it rules out a pair of two colours, they
        stay ruled out for all who follow, until a choice is taken back.
        """
        s1, s2, kind_of, colour_of = self._s1, self._s2, self._kind_of, self._colour_of_kind
        joined, fits, tallies = self._bracket.field.joined, self._fits, self._tallies
        pairs_left = len(s1)
        self._floaters = self._affordable(floaters, tally, allowance)
        prices: list[dict[int, tuple[int, int]]] = [{} for _ in tallies]  # a pair's cost and tally
        suits = [-1] * len(tallies)  # for each colour, the opponents who are not ruled out
        chosen: list[int] = []
        setbacks = _SETBACKS_A_PAIR * len(s1) + _SPARE_SETBACKS
        untried = free = (1 << len(s2)) - 1
        while pairs_left:
            if setbacks < 0:
                self.gave_up = True
                return None
            player = s1[-pairs_left]
            mine = colour_of[kind_of[player]]
            if (bit := (untried & suits[mine]).bit_length() - 1) < 0:
                if not chosen:
                    return None
                # Take back the last choice, and go on to the players after it.
                bit, pairs_left, setbacks = chosen.pop(), pairs_left + 1, setbacks - 1
                setbacks = min(setbacks, _SETBACKS_AFTER_A_DEAD_END)
                mine, theirs = colour_of[kind_of[s1[-pairs_left]]], colour_of[kind_of[s2[bit]]]
                cost, share = prices[mine][theirs]
                allowance, tally, suits = allowance + cost, tally + share, [-1] * len(tallies)
                untried, free = free & (1 << bit) - 1, free | 1 << bit
                continue
            opponent, others = s2[bit], free ^ 1 << bit
            theirs = colour_of[kind_of[opponent]]
            if theirs not in prices[mine]:
                cost = self._bracket.pair_cost(player, opponent)
                prices[mine][theirs] = cost, tallies[mine] + tallies[theirs]
            cost, share = prices[mine][theirs]
            tally_left, allowance_left = tally - share, allowance - cost
            if fits(others, pairs_left - 1, tally_left, allowance_left) and joined(
                player, opponent
            ):
                chosen.append(bit)
                pairs_left, tally, allowance = pairs_left - 1, tally_left, allowance_left
                untried = free = others
            elif fits(free, pairs_left - 1, tally_left, allowance_left):
                setbacks -= 1  # the colour would do, but not this player
                untried ^= 1 << bit
            else:
                suits[mine] &= ~self._colour_in_s2[theirs]
        made = list(zip(s1, [s2[bit] for bit in chosen], strict=True))
        return Candidate(made, [s2[highest(free)]] if free else [])

    def _affordable(
        self, floaters: list[Floater], tally: int, allowance: int
    ) -> list[tuple[int, int, int]]:
        """Return the cost, tally and set of the floaters within the allowance. Nobody's is -1."""
        sets: dict[tuple[int, int], int] = {}
        for cost, share, vertices in floaters:
            if cost + self._least(tally - share, len(self._s1)) <= allowance:
                in_s2 = self._kind_in_s2[self._kind_of[vertices[0]]] if vertices else -1
                sets[cost, share] = sets.get((cost, share), 0) | in_s2
        return [(cost, share, mask) for (cost, share), mask in sets.items() if mask]

    def _fits(self, free: int, pairs: int, tally: int, allowance: int) -> bool:
        """Return whether the rest might stay within the allowance, with a floater from `free`."""
        for cost, share, mask in self._floaters:
            if (mask < 0 or mask & free) and cost + self._least(tally - share, pairs) <= allowance:
                return True
        return False
