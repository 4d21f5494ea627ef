"""A bracket (C.04.3 3) and some of the field below it, posed as a cheapest perfect matching."""

from collections.abc import Callable, Sequence
from copy import copy
from enum import IntEnum, auto

from upfloat.matching.weighted import CheapestMatching
from upfloat.pairing.completion import best_matching
from upfloat.systems.dutch.bracket import Bracket


class Reach(IntEnum):
    """How far down a window sees. It takes whoever is beyond to be able to meet anybody."""

    BRACKET = auto()
    NEXT_BRACKET = auto()
    WHOLE_FIELD = auto()


Surcharge = Callable[[int, int | None], int | None]
"""For two kinds of the bracket, or one and None for floating: a further cost, or None to forbid."""


class Window:
    """A bracket and part of the field below it.

    A player who is matched outside the bracket floats.
    """

    def __init__(self, bracket: Bracket, reach: Reach) -> None:
        self.bracket = bracket
        self.counts_c9 = bracket.has_bye
        field, below = bracket.field, bracket.next_residents
        self._next = below if reach > Reach.BRACKET else range(0)
        if reach is Reach.WHOLE_FIELD:
            sees_bye = field.bye_score is not None
            self._beyond = range(below.stop, field.size)
        else:
            sees_bye = bracket.gives_bye_by(self._next or bracket.residents)
            self._beyond = range(
                field.bye_vertex + 1, field.bye_vertex + 1 + self._most_left_over(sees_bye)
            )
        self._bye = range(field.bye_vertex, field.bye_vertex + sees_bye)
        self._spare_pairs = reach > Reach.BRACKET

    def without_bye(self) -> "Window":
        """Return the same window, but with no bye to give."""
        window = copy(self)
        window._bye = range(0)
        return window

    def leaves_few(self) -> bool:
        """Return whether at most one player need go beyond the window."""
        return len(self._beyond) <= 1

    def _most_left_over(self, sees_bye: bool) -> int:
        """Return how many stand-ins the lower field needs: as many as each part leaves alone."""
        bracket, field = self.bracket, self.bracket.field
        if not self._next:
            return bracket.fewest_left_over
        below = best_matching(field, [], self._next, with_bye=sees_bye and not bracket.has_bye)
        return bracket.fewest_left_over + len(below.unmatched)

    def matching(
        self,
        kinds: Sequence[Sequence[int]],
        samples: Sequence[int],
        surcharge: Surcharge,
        extra_bits: int = 0,
    ) -> CheapestMatching:
        """Pose the problem for these kinds of the bracket's players, each priced as its sample is.

        The surcharges go in `extra_bits` below the quality criteria.
        """
        bracket, size = self.bracket, len(kinds)
        first_resident = bracket.residents.start
        ahead = bracket.next_kinds(self._next)
        beyond, bye = size + len(ahead), size + len(ahead) + 1
        costs: list[list[int | None]] = [[None] * (bye + 1) for _ in range(bye + 1)]

        def price(one: int, other: int, cost: int, extra: int = 0) -> None:
            costs[one][other] = costs[other][one] = (cost << extra_bits) + extra

        for one, vertex in enumerate(samples):
            for other, opponent in enumerate(samples[: one + 1]):
                both_moved_down = vertex < first_resident and opponent < first_resident  # 3.2
                if not both_moved_down and (extra := surcharge(one, other)) is not None:
                    price(one, other, bracket.pair_cost(vertex, opponent), extra)
            if (extra := surcharge(one, None)) is not None:
                cost = bracket.downfloater_cost(vertex)
                for next_ in range(size, beyond):
                    price(one, next_, cost, extra)
                cost += bracket.floats_again_cost(vertex)
                price(one, beyond, cost, extra)
                price(one, bye, cost + (bracket.bye_cost(vertex) if self.counts_c9 else 0), extra)
        for next_, (_, cost) in enumerate(ahead, size):
            for other in range(next_, bye + 1):
                price(next_, other, cost if other >= beyond else 0)
        if self._spare_pairs:
            price(beyond, beyond, 0)
            price(beyond, bye, 0)
        vertices = [*kinds, *(residents for residents, _ in ahead), self._beyond, self._bye]
        return CheapestMatching(vertices, costs, bracket.field.neighbours, bracket.field.blocs)
