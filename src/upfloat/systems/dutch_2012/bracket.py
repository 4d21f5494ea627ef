"""A bracket, C.04.3 (2012) A3, priced so that the solvers of the current edition can pair it."""

from collections.abc import Hashable, Iterable, Sequence
from typing import cast

from upfloat.model.points import PARTS
from upfloat.pairing.cards import DOWNFLOAT_1, DOWNFLOAT_2, Card
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch import bracket, criteria
from upfloat.systems.dutch.bracket import Candidate
from upfloat.systems.dutch_2012.requirements import A7D, B2, M1, P1, Requirement, X, Z


class Scale2012(criteria.Scale):
    """A digit for each requirement, or for each size of offence against it."""

    def __init__(self, requirements: list[Requirement], scores: set[int], players: int) -> None:
        self._width = players.bit_length()
        self.units: dict[Requirement, dict[int, int]] = {}
        unit = 1
        for requirement in reversed(requirements):
            sizes = _gaps(scores) if requirement.by_size else [1]
            units = self.units[requirement] = {0: 0}
            for size in sizes:
                units[size], unit = unit, unit << self._width

    def unit(self, name: str) -> int:
        """Return the cost of one offence by its name in the current edition, for `ColourBound`."""
        return self.units[{"C11": B2, "C12": X}.get(name, Z if Z in self.units else A7D)][1]

    def offences(self, cost: int, requirement: Requirement) -> int:
        """Return how many offences against a counted requirement a cost holds."""
        units = self.units.get(requirement)
        return cost // units[1] % (1 << self._width) if units else 0


def _gaps(scores: set[int]) -> list[int]:
    lower = {*scores, min(scores) - PARTS}
    return sorted({one - other for one in scores for other in lower if one > other})


class _Residents(list[int]):
    """Like a scoregroup's range, but C1 may leave holes in it and A3 may add MDPs to it."""

    @property
    def start(self) -> int:
        return self[0]


class Bracket2012(bracket.Bracket):
    """A bracket of 2012. If it is handled as homogeneous, its MDPs count as residents."""

    scale: Scale2012

    def __init__(
        self,
        field: PairingGraph,
        moved_down: list[int],
        residents: Sequence[int],
        requirements: list[Requirement],
        has_bye: bool = False,
    ) -> None:
        self.field, self.moved_down, self.requirements = field, moved_down, requirements
        self.residents = cast(range, _Residents(residents))
        self.players = [*moved_down, *residents]
        self.has_bye = has_bye
        self.score = field.cards[residents[-1]].score
        self._is_level = field.cards[residents[0]].score == self.score
        unequal = moved_down if self._is_level else self.players
        scores = {self.score, *(field.cards[vertex].score for vertex in unequal)}
        self.scale = Scale2012(requirements, scores, len(self.players))
        self._pair_costs: dict[tuple[int, ...], int] = {}

    def under(
        self, requirements: list[Requirement], field: PairingGraph | None = None
    ) -> "Bracket2012":
        """Return the same players under other requirements, and perhaps in a narrowed field."""
        field = field or self.field
        return Bracket2012(field, self.moved_down, self.residents, requirements, self.has_bye)

    def pair_offence(self, requirement: Requirement, higher: int, lower: int) -> int:
        """Return the size of a pair's offence against a requirement, or 0."""
        offence, cards = requirement.of_pair, self.field.cards
        return offence(cards[higher], cards[lower]) if offence else 0

    def floater_offence(self, requirement: Requirement, vertex: int) -> int:
        """Return the size of a downfloater's offence against a requirement, or 0."""
        offence, card = requirement.of_floater, self.field.cards[vertex]
        if not offence or (requirement is M1 and vertex >= self.residents.start):
            return 0
        return card.score - self.score + PARTS if requirement.by_size else offence(card)

    def pair_cost(self, one: int, other: int) -> int:
        if other < one:
            one, other = other, one
        higher, lower = self.field.cards[one], self.field.cards[other]
        gap = higher.score - lower.score
        seen = higher.preference.kind, lower.preference.kind, gap, gap and lower.floats
        if (cost := self._pair_costs.get(seen)) is None:
            cost = self._pair_costs[seen] = sum(
                units[offence(higher, lower)]
                for requirement, units in self.scale.units.items()
                if (offence := requirement.of_pair)
            )
        return cost

    def downfloater_cost(self, vertex: int) -> int:
        return sum(
            units[self.floater_offence(requirement, vertex)]
            for requirement, units in self.scale.units.items()
            if requirement.of_floater
        )

    def cost(self, candidate: Candidate) -> int:
        """Return the cost of a candidate's pairs and downfloaters together."""
        floating = sum(map(self.downfloater_cost, candidate.downfloaters))
        return floating + sum(self.pair_cost(*pair) for pair in candidate.pairs)

    def bye_cost(self, vertex: int) -> int:
        return 0

    def floating_at(self, cost: int) -> tuple[int, range]:
        in_limbo = self.scale.offences(cost, M1)
        return self.scale.offences(cost, P1), range(in_limbo, in_limbo + 1)

    def colour_kind(self, card: Card) -> Hashable:
        return card.preference.kind

    def by_kind(self, vertices: Iterable[int], marks: int = -1) -> list[list[int]]:
        cards = self.field.cards
        marks &= -1 if self.moved_down else DOWNFLOAT_1 | DOWNFLOAT_2
        kinds: dict[Hashable, list[int]] = {}
        for vertex in vertices:
            card = cards[vertex]
            kind = card.score, card.preference.kind, card.floats & marks
            kinds.setdefault(kind, []).append(vertex)
        return list(kinds.values())

    def by_kind_in_remainder(self, vertices: Iterable[int]) -> list[list[int]]:
        """Group the remainder, which in a merged bracket may have upfloaters of its own."""
        return self.by_kind(vertices, DOWNFLOAT_1 | DOWNFLOAT_2 if self._is_level else -1)
