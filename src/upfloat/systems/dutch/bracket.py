"""A bracket (C.04.3 1.3.2), and what each pair or downfloater adds to a candidate's cost."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from upfloat.pairing.cards import DOWNFLOAT_1, DOWNFLOAT_2, Card, Strength
from upfloat.pairing.completion import best_matching
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch.criteria import QUALITY, Of, Scale

_FEW_RESIDENTS = 16


class Candidate(NamedTuple):
    """A way to pair a bracket. Each pair, and the downfloaters, are in ranking order."""

    pairs: list[tuple[int, int]]
    downfloaters: list[int]


def candidates_of(groups: Iterable[range], pairs: Iterable[Iterable[int]]) -> Iterator[Candidate]:
    """Yield a round bracket by bracket. A pair is made in its lower-ranked player's bracket."""
    higher_of = {lower: higher for higher, lower in map(sorted, pairs)}
    floating: list[int] = []
    for residents in groups:
        made = sorted((higher_of[lower], lower) for lower in residents if lower in higher_of)
        floating = unpaired([*floating, *residents], made)
        yield Candidate(made, floating)


def unpaired(vertices: list[int], pairs: list[tuple[int, int]]) -> list[int]:
    """Return those of the vertices that are in none of the pairs."""
    paired = {vertex for pair in pairs for vertex in pair}
    return [vertex for vertex in vertices if vertex not in paired]


class Bracket:
    """A scoregroup's residents and the players moved down to it (MDPs), with their costs."""

    criteria = QUALITY
    look_ahead = "C8"
    """The criterion that counts the next bracket's downfloaters."""

    def __init__(
        self,
        field: PairingGraph,
        moved_down: list[int],
        residents: range,
        below: range,
        rounds_held: int,
    ) -> None:
        self.field = field
        self.moved_down = moved_down
        self.residents = residents
        self.next_residents = below
        self.score = field.cards[residents.start].score
        self.has_bye = self.gives_bye_by(residents)
        """Whether one of its players, a resident or an MDP, will take the pairing-allocated bye."""
        scores = [field.cards[vertex].score for vertex in (*moved_down, residents.start)]
        self.scale = Scale(scores, max(field.size, rounds_held), self.criteria)
        self.rounds_held = rounds_held
        self._has_topscorers = field.is_topscorer(field.cards[(moved_down or residents)[0]])
        # Remembered by all that their criteria look at.
        self._upfloat_costs: dict[tuple[int, int], int] = {}

    def gives_bye_by(self, scoregroup: range) -> bool:
        """Return whether the bye is known to go to this scoregroup or to one above it."""
        return self.field.gives_bye_by(scoregroup)

    def floating_at(self, cost: int) -> tuple[int, range]:
        """Return how many float in a candidate of this cost, and how many of those may be MDPs."""
        downfloaters = self.scale.count(cost, "C6")
        in_limbo = downfloaters - self.scale.count(cost, "C7")
        return downfloaters, range(in_limbo, in_limbo + 1)

    @cached_property
    def fewest_left_over(self) -> int:
        """How few of its players can be left without an opponent or the bye."""
        own = best_matching(self.field, self.moved_down, self.residents, with_bye=self.has_bye)
        return len(own.unmatched)

    def has_no_pairs(self) -> bool:
        """Return whether no two of its players may meet. To be quick, a large bracket says no."""
        joined, residents = self.field.joined, self.residents
        if len(residents) > _FEW_RESIDENTS:
            return False
        for resident in residents:
            for higher in (*self.moved_down, *range(residents.start, resident)):
                if joined(higher, resident):
                    return False
        return True

    def only_pair(self) -> Candidate | None:
        """Return the pair of a bracket that has just two players, if they may meet."""
        if self.has_bye or len(self.moved_down) + len(self.residents) != 2:
            return None
        higher, lower = *self.moved_down, *self.residents
        return Candidate([(higher, lower)], []) if self.field.joined(higher, lower) else None

    def by_kind(self, vertices: Iterable[int], marks: int = -1) -> list[list[int]]:
        """Group the players so that those of one group are alike to every quality criterion."""
        cards, colour_kind, has_bye = self.field.cards, self.colour_kind, self.has_bye
        kinds: dict[Hashable, list[int]] = defaultdict(list)
        for vertex in vertices:
            card = cards[vertex]
            games = len(card.colours) if has_bye else 0
            kinds[card.score, colour_kind(card), card.floats & marks, games].append(vertex)
        return list(kinds.values())

    def by_kind_in_remainder(self, vertices: Iterable[int]) -> list[list[int]]:
        """Group the players once the MDPs are paired, when past upfloats no longer matter."""
        return self.by_kind(vertices, DOWNFLOAT_1 | DOWNFLOAT_2)

    def by_right_to_bye(self, vertices: Sequence[int]) -> tuple[list[int], list[int]]:
        """Return those who may take the bye, and those who may not (C2)."""
        cards = self.field.cards
        barred = [vertex for vertex in vertices if not cards[vertex].takes_bye]
        return [vertex for vertex in vertices if cards[vertex].takes_bye], barred

    def colour_kind(self, card: Card) -> Hashable:
        """Return a key that is equal for players of one score who are alike to C10 to C13."""
        if self._has_topscorers and card.preference.strength is Strength.ABSOLUTE:
            return card.preference, card.colours[-2:]
        return card.preference.kind

    def pair_cost(self, one: int, other: int) -> int:
        """Return what this pair adds to a candidate's cost."""
        cards, scale = self.field.cards, self.scale
        higher, lower = (cards[one], cards[other]) if one < other else (cards[other], cards[one])
        cost = scale.colour_cost(higher, lower)
        if self._has_topscorers and self.field.is_topscorer(higher):
            cost += self._topscorer_cost(higher, lower, higher.score)
        if higher.score > self.score:
            floats = higher.score, lower.floats
            if floats not in self._upfloat_costs:
                self._upfloat_costs[floats] = scale.cost(Of.MDP_PAIR, higher, lower)
            cost += self._upfloat_costs[floats]
        return cost

    def _topscorer_cost(self, higher: Card, lower: Card, at: int) -> int:
        """Return the further cost of a topscorer's pair. `at` is any level of the scale."""
        kinds = self.colour_kind(higher), self.colour_kind(lower)
        known = self.scale.topscorer_costs
        if kinds not in known:
            known[kinds] = self.scale.cost(Of.TOPSCORER_PAIR, higher, lower, at=at)
        return known[kinds]

    def downfloater_cost(self, vertex: int) -> int:
        """Return what this player adds to a candidate's cost by floating down."""
        card = self.field.cards[vertex]
        role = Of.RESIDENT_DOWNFLOATER if card.score == self.score else Of.UNPAIRED_MDP
        return self.scale.cost(Of.DOWNFLOATER, card) + self.scale.cost(role, card)

    def floats_again_cost(self, vertex: int) -> int:
        """Return the further cost of a downfloater whom the next bracket does not pair (C8)."""
        return self.scale.cost(Of.NEXT_DOWNFLOATER, self.field.cards[vertex])

    def next_kinds(self, residents: range) -> list[tuple[Sequence[int], int]]:
        """Group the next bracket's residents by the cost of leaving one of them unpaired (C8)."""
        return [(residents, self.scale.unit(self.look_ahead))]

    def bye_cost(self, vertex: int) -> int:
        """Return the further cost of the only downfloater, who takes the bye (C9)."""
        return self.scale.cost(Of.BYE_TAKER, self.field.cards[vertex], self.rounds_held)
