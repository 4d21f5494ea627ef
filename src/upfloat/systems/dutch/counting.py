"""The quick way to pair a bracket (C.04.3 3): bound its cost by counting, then walk to that.

The bound ignores who has met whom, so no candidate can beat it. The walk follows the order of
article 4 and skips only what cannot reach the bound, so a candidate that it finds is the first of
the best. It leaves C4, C5 and C8 to be confirmed, and it may give up, which proves nothing.
"""

from collections.abc import Iterator

from upfloat.systems.dutch.bracket import Bracket, Candidate
from upfloat.systems.dutch.colour_bound import ColourBound, tally_of
from upfloat.systems.dutch.transposition import Floater, Walk

_MOST_MDPS = 8
_MOST_FOR_EXCHANGES = 24  # players in a remainder
_FARTHEST_EXCHANGE = 3  # the two players' distances from the border, added up


def first_perfect(bracket: Bracket, *, exchanges: bool = False) -> Candidate | None:
    """Return a candidate that pairs every MDP, floats at most one resident, and meets the bound.

    With `exchanges`, the walk goes on from the transpositions to the first few exchanges (4.3).
    """
    spare = len(bracket.residents) - len(bracket.moved_down)
    if spare < 0 or len(bracket.moved_down) > _MOST_MDPS:
        return None
    if bracket.has_bye and not (spare % 2 and bracket.field.bye_score == bracket.score):
        return None
    return _Count(bracket, spare % 2).run(exchanges)


def _subgroups(remainder: list[int], exchanges: bool) -> Iterator[tuple[list[int], list[int]]]:
    """Yield S1 and S2 as they are, and then after the first exchanges of one player each (4.3.2).

    The smaller sum of the two movers' distances from the border comes first. If that is equal,
    the lower-ranked player of S1 moves first.
    """
    border = len(remainder) // 2
    s1, s2 = remainder[:border], remainder[border:]
    yield s1, s2
    if not exchanges or len(remainder) > _MOST_FOR_EXCHANGES:
        return
    for distance in range(_FARTHEST_EXCHANGE + 1):
        for above in range(max(0, distance + 1 - len(s2)), min(distance + 1, len(s1))):
            below = distance - above
            movers = {s1[-1 - above], s2[below]}
            yield sorted(movers.symmetric_difference(s1)), sorted(movers.symmetric_difference(s2))


class _Count:
    def __init__(self, bracket: Bracket, floats: int) -> None:
        self._bracket = bracket
        self._floats = floats
        self._colour_bound = ColourBound(bracket.scale).least
        self._kinds = bracket.by_kind(bracket.residents)
        if bracket.has_bye:  # one who is needed for the bye cannot stand for one who is not
            self._kinds = [
                part for kind in self._kinds for part in bracket.by_right_to_bye(kind) if part
            ]
        self._floaters = self._possible_floaters() if floats else [Floater(0, 0, [])]
        self._taken: set[int] = set()
        self._pairs_left = (len(bracket.residents) + len(bracket.moved_down)) // 2
        self._tally = sum(self._tally_of(kind[0]) * len(kind) for kind in self._kinds)
        self._tally += sum(map(self._tally_of, bracket.moved_down))

    def _tally_of(self, vertex: int) -> int:
        return tally_of(self._bracket.field.cards[vertex])

    def _possible_floaters(self) -> list[Floater]:
        bracket = self._bracket
        floaters = []
        for vertices in self._kinds:
            cost = bracket.downfloater_cost(vertices[0])
            if bracket.has_bye:
                cost += bracket.bye_cost(vertices[0])
            if not bracket.has_bye or bracket.field.cards[vertices[0]].takes_bye:
                floaters.append(Floater(cost, self._tally_of(vertices[0]), vertices))
        return sorted(floaters)

    def _bound(self, tally: int, pairs: int, without: int) -> int | None:
        """Return the least that the free players can cost, or None if nobody is left to float."""
        least = None
        for cost, share, vertices in self._floaters:
            if least is not None and cost >= least:
                break
            if not self._floats or any(
                vertex != without and vertex not in self._taken for vertex in vertices
            ):
                cost += self._colour_bound(tally - share, pairs)
                if least is None or cost < least:
                    least = cost
        return least

    def run(self, exchanges: bool) -> Candidate | None:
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
        remainder = [vertex for vertex in self._bracket.residents if vertex not in self._taken]
        if allowance is None:
            return None
        if len(remainder) < 2:  # nothing is left to choose, so the bound was the cost
            return Candidate(pairs, remainder)
        for s1, s2 in _subgroups(remainder, exchanges):
            walk = Walk(self._bracket, s1, s2, self._kinds)
            if rest := walk.first_within(allowance, self._tally, self._floaters):
                return Candidate(pairs + rest.pairs, rest.downfloaters)
            if walk.gave_up:
                break
        return None

    def _best_opponent(self, mdp: int, allowance: int) -> tuple[int, int] | None:
        """Return the lowest bound that any opponent leaves, and the first who leaves it."""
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
