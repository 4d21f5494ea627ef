"""A pairing of a bracket as C5 to C8 and the order of pairings see it (C.04.4.2 2.3, 4)."""

from collections.abc import Iterator

from upfloat.systems.burstein.bracket import QUALITY, IndexBracket
from upfloat.systems.burstein.round import pair_bracket
from upfloat.systems.dutch import comparison
from upfloat.systems.dutch.bracket import Candidate
from upfloat.systems.dutch.criteria import Of


class BursteinAssessment(comparison.Assessment):
    """A candidate as each criterion of the Burstein system sees it."""

    criteria = QUALITY
    bracket: IndexBracket

    def pairs(self, judges: Of) -> list[tuple[int, int]]:
        return [self.bracket.ranked(*pair) for pair in super().pairs(judges)]

    def pair_next(self, beyond: range) -> Candidate:
        bracket, floaters = self.bracket, self.candidate.downfloaters
        ahead = IndexBracket(bracket.field, floaters, bracket.next_residents, beyond, bracket.rank)
        return pair_bracket(ahead, self.completion)

    def order(self) -> Iterator[tuple[str, list[int]]]:
        yield "4.3", [vertex for pair in sorted(self.candidate.pairs) for vertex in pair]
