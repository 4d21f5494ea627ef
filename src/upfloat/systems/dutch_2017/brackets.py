"""The brackets of C.04.3 (2017) A.9.

Where all residents have one score, C.5 to C.19 rank candidates just as C6 to C21 of 2026 do, less
C9. So only the collapsed last bracket is priced by the table of 2017.
"""

from collections.abc import Iterable, Sequence

from upfloat.matching.bits import mask_of
from upfloat.matching.cardinality import Matching
from upfloat.pairing.completion import best_matching
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch.bracket import Bracket
from upfloat.systems.dutch.criteria import Of, Scale
from upfloat.systems.dutch.witness import meets_c8_bound
from upfloat.systems.dutch_2017.criteria import QUALITY, left_in_last_bracket, score_difference


class Ordinary(Bracket):
    """A bracket that looks one bracket ahead (C.7), and not to the end of the round."""

    def gives_bye_by(self, scoregroup: range) -> bool:
        return self.residents.stop == self.field.size and self.field.size % 2 == 1

    def bye_cost(self, vertex: int) -> int:
        return 0

    def is_best_ahead(self, downfloaters: list[int]) -> bool:
        """Return whether a witness shows that no others on their scores could do better on C.7."""
        if not (downfloaters and self.next_residents):
            return True
        ahead = best_matching(self.field, downfloaters, self.next_residents)
        return meets_c8_bound(self, downfloaters, ahead)


class LastButOne(Ordinary):
    """The last bracket but one, whose C.7 asks if those whom the last leaves may have the bye."""

    def __init__(
        self,
        field: PairingGraph,
        moved_down: list[int],
        residents: range,
        below: range,
        rounds_held: int,
    ) -> None:
        super().__init__(field, moved_down, residents, below, rounds_held)
        scores = [field.cards[vertex].score for vertex in (*moved_down, residents.start)]
        self.scale = Scale(scores, 3 * field.size)

    def _left_cost(self, vertex: int) -> int:
        return left_in_last_bracket(self.field.cards[vertex]) * self.scale.unit(self.look_ahead)

    def by_kind(self, vertices: Iterable[int], marks: int = -1) -> list[list[int]]:
        kinds = super().by_kind(vertices, marks)
        return [part for kind in kinds for part in self.by_right_to_bye(kind) if part]

    def floats_again_cost(self, vertex: int) -> int:
        surplus = self._left_cost(vertex) - self.scale.unit(self.look_ahead)
        return super().floats_again_cost(vertex) + surplus

    def next_kinds(self, residents: range) -> list[tuple[Sequence[int], int]]:
        return [
            (part, self._left_cost(part[0])) for part in self.by_right_to_bye(residents) if part
        ]

    def is_best_ahead(self, downfloaters: list[int]) -> bool:
        eligible, barred = self.by_right_to_bye(self.next_residents)
        first, apart = downfloaters + barred, mask_of(downfloaters)
        left = Matching.largest(self.field, eligible, first, apart).unmatched
        return not downfloaters or (len(left) < 2 and not set(left).intersection(first))


class Penultimate(Ordinary):
    """A bracket whose downfloaters must let the round be completed (C.4). It has no C.7."""


class Collapsed(Ordinary):
    """The last bracket, with residents on several scores."""

    look_ahead = "C.7"

    def __init__(
        self,
        field: PairingGraph,
        moved_down: list[int],
        residents: range,
        below: range,
        rounds_held: int,
    ) -> None:
        super().__init__(field, moved_down, residents, below, rounds_held)
        scores = {field.cards[vertex].score for vertex in (*moved_down, *residents)}
        self._lowest = min(scores)
        gaps = [score_difference(a, b, self._lowest) for a in scores for b in (*scores, None)]
        self.scale = Scale([gap for gap in gaps if gap >= 0], field.size, QUALITY)
        self._gap_costs: dict[tuple[int, int, int], int] = {}

    def floating_at(self, cost: int) -> tuple[int, range]:
        return int(self.has_bye), range(1 + self.has_bye)

    def by_kind(self, vertices: Iterable[int], marks: int = -1) -> list[list[int]]:
        """Group the players by all their floats, since any resident may float up here."""
        kinds: dict[object, list[int]] = {}
        for vertex in vertices:
            card = self.field.cards[vertex]
            kinds.setdefault((card.score, self.colour_kind(card), card.floats), []).append(vertex)
        return list(kinds.values())

    def pair_cost(self, one: int, other: int) -> int:
        cards, scale = self.field.cards, self.scale
        higher, lower = (cards[one], cards[other]) if one < other else (cards[other], cards[one])
        cost = scale.colour_cost(higher, lower)
        if self._has_topscorers and self.field.is_topscorer(higher):
            cost += self._topscorer_cost(higher, lower, at=0)
        gap = higher.score - lower.score
        if (key := (gap, higher.floats, lower.floats)) not in self._gap_costs:
            self._gap_costs[key] = scale.cost(Of.PAIR_OR_DOWNFLOATER, higher, lower, at=gap)
        return cost + self._gap_costs[key]

    def downfloater_cost(self, vertex: int) -> int:
        card = self.field.cards[vertex]
        gap = score_difference(card.score, None, self._lowest)
        return self.scale.cost(Of.PAIR_OR_DOWNFLOATER, card, None, at=gap)

    def floats_again_cost(self, vertex: int) -> int:
        return 0
