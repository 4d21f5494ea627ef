"""A bracket (1.3.2), and what each pair or downfloater adds to a candidate's cost."""

from collections.abc import Hashable
from typing import NamedTuple

from upfloat.pairing.cards import Strength
from upfloat.pairing.dutch.criteria import Of, Scale
from upfloat.pairing.dutch.field import Field


class Candidate(NamedTuple):
    """Vertices in ranking order, within each pair and among the downfloaters."""

    pairs: list[tuple[int, int]]
    downfloaters: list[int]


class Bracket:
    def __init__(self, field: Field, moved_down: list[int], residents: range, below: range):
        self.field = field
        self.moved_down = moved_down
        self.residents = residents
        self.next_residents = below
        self.score = field.cards[residents.start].score
        self.has_bye = field.gives_bye_by(residents)
        """One of the bracket's players will take the pairing-allocated bye."""
        scores = [field.cards[vertex].score for vertex in (*moved_down, residents.start)]
        self.scale = Scale(scores, max(field.bye, field.rounds_held))
        self._has_topscorers = field.is_topscorer(field.cards[(moved_down or residents)[0]])

    def colour_kind(self, vertex: int) -> Hashable:
        """Players of one score and one colour kind are alike to C10 to C13."""
        card = self.field.cards[vertex]
        if self._has_topscorers and card.preference.strength is Strength.ABSOLUTE:
            return card.preference, card.colours[-2:]
        return card.preference[:2]

    def kind(self, vertex: int) -> Hashable:
        """Players of one kind are alike to every quality criterion."""
        card = self.field.cards[vertex]
        games = len(card.colours) if self.has_bye else 0
        return card.score, self.colour_kind(vertex), card.floats, games

    def pair_cost(self, one: int, other: int) -> int:
        cards, scale = self.field.cards, self.scale
        higher, lower = (cards[one], cards[other]) if one < other else (cards[other], cards[one])
        cost = scale.cost(Of.PAIR, higher, lower)
        if self._has_topscorers and self.field.is_topscorer(higher):
            cost += scale.cost(Of.TOPSCORER_PAIR, higher, lower)
        if higher.score > self.score:
            cost += scale.cost(Of.MDP_PAIR, higher, lower)
        return cost

    def downfloater_cost(self, vertex: int) -> int:
        card = self.field.cards[vertex]
        role = Of.RESIDENT_DOWNFLOATER if card.score == self.score else Of.UNPAIRED_MDP
        return self.scale.cost(Of.DOWNFLOATER, card) + self.scale.cost(role, card)

    def floats_again_cost(self, vertex: int) -> int:
        """C8: for a downfloater whom the next bracket does not pair either."""
        return self.scale.cost(Of.NEXT_DOWNFLOATER, self.field.cards[vertex])

    def bye_cost(self, vertex: int) -> int:
        """C9: for the only downfloater, who takes the bye."""
        return self.scale.cost(Of.BYE_TAKER, self.field.cards[vertex], self.field.rounds_held)
