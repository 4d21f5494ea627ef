"""The quick way to pair a bracket: bound its cost by counting, then walk to that bound.

The bound ignores who has met whom, so no candidate can beat it. The walk follows the order of
article 4 and skips only what cannot reach the bound, so a candidate that it finds is the first of
the best. It leaves C4, C5 and C8 to be confirmed, and it may give up, which proves nothing.
"""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from upfloat.matching.bits import lowest, mask_of
from upfloat.pairing.cards import Strength
from upfloat.pairing.dutch.bracket import Bracket, Candidate

_MOST_MDPS = 8
_SETBACKS_A_PAIR, _SPARE_SETBACKS = 4, 16

# Colours are tallied in six digits of one integer: for White and then Black, the players who
# want it at all, at least strongly, and absolutely.
_WIDTH = 24
_DIGIT = (1 << _WIDTH) - 1


_TALLY = {
    sign * strength: sum(1 << _WIDTH * (first + digit) for digit in range(strength))
    for sign, first in ((1, 0), (-1, 3))
    for strength in Strength
}


class _Floater(NamedTuple):
    """Residents who would cost the same as the one downfloater."""

    cost: int
    tally: int
    vertices: list[int]


def first_perfect(bracket: Bracket) -> Candidate | None:
    """A candidate that pairs every MDP, floats at most one resident, and meets the bound."""
    spare = len(bracket.residents) - len(bracket.moved_down)
    if spare < 0 or len(bracket.moved_down) > _MOST_MDPS:
        return None
    if bracket.has_bye and not (spare % 2 and bracket.field.bye_score == bracket.score):
        return None
    return _Walk(bracket, spare % 2).run()


class _Walk:
    def __init__(self, bracket: Bracket, floats: int) -> None:
        self._bracket = bracket
        self._floats = floats
        self._c11, self._c12, self._c13 = map(bracket.scale.unit, ("C11", "C12", "C13"))
        self._kinds = bracket.by_kind(bracket.residents)
        self._floaters = self._possible_floaters() if floats else [_Floater(0, 0, [])]
        self._taken: set[int] = set()
        self._pairs_left = (len(bracket.residents) + len(bracket.moved_down)) // 2
        self._tally = sum(self._tally_of(it[0]) * len(it) for it in self._kinds)
        self._tally += sum(map(self._tally_of, bracket.moved_down))

    def _tally_of(self, vertex: int) -> int:
        return _TALLY[self._bracket.field.cards[vertex].preference.kind]

    def _possible_floaters(self) -> list[_Floater]:
        bracket = self._bracket
        floaters = []
        for vertices in self._kinds:
            cost = bracket.downfloater_cost(vertices[0])
            if bracket.has_bye:
                cost += bracket.bye_cost(vertices[0])
                vertices = [vertex for vertex in vertices if bracket.field.cards[vertex].takes_bye]
            if vertices:
                floaters.append(_Floater(cost, self._tally_of(vertices[0]), vertices))
        return sorted(floaters)

    def _colour_bound(self, tally: int, pairs: int) -> int:
        """If more players want a colour than there are pairs, the excess must be denied it.

        The same goes for strong preferences. To deny an absolute one costs C10 or C11.
        """
        if tally & _DIGIT <= pairs:
            tally >>= 3 * _WIDTH
            if tally & _DIGIT <= pairs:
                return 0
        if tally >> 2 * _WIDTH & _DIGIT > pairs:
            return self._c11
        denied, strong = (tally & _DIGIT) - pairs, (tally >> _WIDTH & _DIGIT) - pairs
        return denied * self._c12 + (strong * self._c13 if strong > 0 else 0)

    def _bound(self, tally: int, pairs: int, without: int) -> int | None:
        """The least that the players still free can cost. None if nobody is left to float."""
        least = None
        for cost, share, vertices in self._floaters:
            if least is not None and cost >= least:
                break
            if not self._floats or any(v != without and v not in self._taken for v in vertices):
                cost += self._colour_bound(tally - share, pairs)
                if least is None or cost < least:
                    least = cost
        return least

    def run(self) -> Candidate | None:
        pairs: list[tuple[int, int]] = []
        allowance = self._bound(self._tally, self._pairs_left, -1)
        for mdp in self._bracket.moved_down:
            if allowance is None or (best := self._best_opponent(mdp, allowance)) is None:
                return None
            bound, opponent = best
            if bound > allowance and pairs:  # the earlier choices may not have been the best
                return None
            pairs.append((mdp, opponent))
            allowance = bound - self._bracket.pair_cost(mdp, opponent)
            self._taken.add(opponent)
            self._tally -= self._tally_of(mdp) + self._tally_of(opponent)
            self._pairs_left -= 1
        if allowance is None or (rest := self._transpose(allowance)) is None:
            return None
        return Candidate(pairs + rest.pairs, rest.downfloaters)

    def _best_opponent(self, mdp: int, allowance: int) -> tuple[int, int] | None:
        """The lowest bound that any opponent leaves, and the first opponent who leaves it."""
        bracket, joined = self._bracket, self._bracket.field.joined
        firsts = []
        for vertices in self._kinds:
            for vertex in vertices:
                if vertex not in self._taken and joined(mdp, vertex):
                    firsts.append(vertex)
                    break
        best = None
        tally = self._tally - self._tally_of(mdp)
        for vertex in sorted(firsts):
            bound = self._bound(tally - self._tally_of(vertex), self._pairs_left - 1, vertex)
            if bound is not None:
                bound += bracket.pair_cost(mdp, vertex)
                if best is None or bound < best[0]:
                    best = bound, vertex
                if bound <= allowance:
                    break
        return best

    def _transpose(self, allowance: int) -> Candidate | None:
        """The first transposition of the remainder's S2 (4.2) that stays within the allowance."""
        bracket, colour_bound, size = self._bracket, self._colour_bound, self._pairs_left
        remainder = [vertex for vertex in bracket.residents if vertex not in self._taken]
        if not remainder:
            return Candidate([], [])
        start = remainder[size]  # bit 0 in the sets of S2 below

        def in_s2(vertices: Iterable[int]) -> int:
            return mask_of([vertex - start for vertex in vertices if vertex >= start])

        colours: dict[Hashable, list[int]] = {}
        for vertices in self._kinds:
            card = bracket.field.cards[vertices[0]]
            colours.setdefault(bracket.colour_kind(card), []).extend(vertices)
        colour_of = {vertex: colour for colour, it in enumerate(colours.values()) for vertex in it}
        other_colours = [~in_s2(vertices) for vertices in colours.values()]
        shares = [self._tally_of(vertices[0]) for vertices in colours.values()]
        pair_costs: dict[tuple[int, int], int] = {}
        tally, free = self._tally, in_s2(remainder[size:])
        floaters: dict[tuple[int, int], int] = {}
        for cost, share, vertices in self._floaters:
            if cost + colour_bound(tally - share, size) <= allowance:
                floaters[cost, share] = floaters.get((cost, share), 0) | in_s2(vertices)

        def fits(free: int, tally: int, allowance: int) -> bool:
            for (cost, share), mask in floaters.items():
                if (mask & free or not self._floats) and (
                    cost + colour_bound(tally - share, size - len(chosen) - 1) <= allowance
                ):
                    return True
            return False

        chosen: list[tuple[int, int, int]] = []  # an opponent's bit, and the state before
        setbacks = _SETBACKS_A_PAIR * size + _SPARE_SETBACKS
        untried = free
        while len(chosen) < size:
            if setbacks < 0 or not (untried or chosen):
                return None
            if not untried:
                setbacks -= 1
                bit, tally, allowance = chosen.pop()
                free |= 1 << bit
                untried = free >> bit + 1 << bit + 1
                continue
            player, bit = remainder[len(chosen)], lowest(untried)
            both = mine, theirs = colour_of[player], colour_of[start + bit]
            if both not in pair_costs:
                pair_costs[both] = bracket.pair_cost(player, start + bit)
            after = tally - shares[mine] - shares[theirs], allowance - pair_costs[both]
            if fits(free ^ 1 << bit, *after) and bracket.field.joined(player, start + bit):
                chosen.append((bit, tally, allowance))
                tally, allowance = after
                untried = free = free ^ 1 << bit
            elif fits(free, *after):  # the colour would do, but not this player
                setbacks -= 1
                untried ^= 1 << bit
            else:
                untried &= other_colours[theirs]
        pairs = [(player, start + step[0]) for player, step in zip(remainder, chosen, strict=False)]
        return Candidate(pairs, [start + lowest(free)] if free else [])
