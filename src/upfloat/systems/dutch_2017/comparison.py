"""A candidate as the criteria of C.04.3 (2017) see it."""

from collections.abc import Iterator
from functools import cached_property

from upfloat.systems.dutch import comparison
from upfloat.systems.dutch.comparison import Offence
from upfloat.systems.dutch.criteria import Criterion, Of
from upfloat.systems.dutch.window import Reach, Window
from upfloat.systems.dutch_2017.brackets import LastButOne
from upfloat.systems.dutch_2017.criteria import (
    ON_UPFLOATS,
    QUALITY,
    left_in_last_bracket,
    score_difference,
)

ORDER = {"4.2": "D.1", "4.3": "D.2", "4.4": "D.3"}


class Assessment2017(comparison.Assessment):
    """A candidate as each criterion of 2017 sees it."""

    criteria = QUALITY

    def offenders(self, criterion: Criterion) -> dict[int, Offence]:
        bracket, cards = self.bracket, self.bracket.field.cards
        if criterion.judges is Of.PAIR_OR_DOWNFLOATER:
            return dict(sorted(self._by_score_difference(criterion)))
        if criterion.judges is Of.NEXT_DOWNFLOATER and isinstance(bracket, LastButOne):
            return {
                vertex: Offence(left_in_last_bracket(cards[vertex]), cards[vertex].score)
                for vertex in self.next_downfloaters
                if vertex < bracket.residents.stop or not criterion.by_score
            }
        return super().offenders(criterion)

    def _by_score_difference(self, criterion: Criterion) -> Iterator[tuple[int, Offence]]:
        cards, (pairs, floating) = self.bracket.field.cards, self.candidate
        lowest = cards[self.bracket.residents[-1]].score
        for one, other in (*pairs, *((vertex, None) for vertex in floating)):
            lower = None if other is None else cards[other]
            if criterion.offences(cards[one], lower):
                gap = score_difference(cards[one].score, lower.score if lower else None, lowest)
                bearer = other if other and criterion.name in ON_UPFLOATS else one
                yield bearer, Offence(1, gap)

    def sufferers(
        self, criterion: Criterion, spared: dict[int, Offence], hit: dict[int, Offence]
    ) -> list[int]:
        if criterion.by_score:
            return [
                vertex
                for vertex in hit
                if vertex not in spared or hit[vertex].score > spared[vertex].score
            ]
        return super().sufferers(criterion, spared, hit)

    @cached_property
    def next_downfloaters(self) -> list[int]:
        """The players whom C.7 counts, from the bracket's own window with just its downfloaters."""
        bracket = self.bracket
        if not bracket.next_residents:
            return []
        kinds = bracket.by_kind(self.candidate.downfloaters)
        matching = Window(bracket, Reach.NEXT_BRACKET).matching(
            kinds, [alike[0] for alike in kinds], lambda one, other: 0 if other is None else None
        )
        matching.solve()
        pairs = map(sorted, matching.take_all())
        return sorted(one for one, other in pairs if one < bracket.field.bye_vertex < other)

    def order(self) -> Iterator[tuple[str, list[int]]]:
        return ((ORDER[article], key) for article, key in super().order())
