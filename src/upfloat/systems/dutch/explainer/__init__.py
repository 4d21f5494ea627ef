"""The Dutch system's explainer: it compares rounds bracket by bracket."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.base import SAME
from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.model import Board, PlayerId
from upfloat.model.points import PARTS
from upfloat.pairing.cards import Card
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.seating import dutch_allocation
from upfloat.systems.dutch.bracket import Bracket, Candidate, candidates_of
from upfloat.systems.dutch.comparison import Judged
from upfloat.systems.dutch.explainer.bracket import group, verdict
from upfloat.systems.dutch.explainer.order import out_of_order
from upfloat.systems.dutch.explainer.reasons import Reasons
from upfloat.systems.dutch.explainer.wording import WORDING, Wording, colour_text
from upfloat.systems.dutch.round import brackets


class DutchExplainer(FideExplainer):
    judged = Judged

    @cached_property
    def field(self) -> PairingGraph:
        return self._field_and_completion[0]

    @property
    def completion(self) -> Completion:
        return self._field_and_completion[1]

    @cached_property
    def _field_and_completion(self) -> tuple[PairingGraph, Completion]:
        """Together, since the completion settles who may have the field's bye."""
        return (field := super().field), Completion(field)

    @cached_property
    def brackets(self) -> list[tuple[Bracket, Candidate]]:
        """Those of the pairing, rebuilt from its boards."""
        field, found, moved_down = self.field, [], list[int]()
        below = [*field.scoregroups[1:], range(field.bye, field.bye)]
        made = candidates_of(field.scoregroups, self._pairs(self.pairing.boards))
        for residents, beyond, candidate in zip(field.scoregroups, below, made, strict=True):
            bracket = Bracket(field, moved_down, residents, beyond, self.roll.round - 1)
            found.append((bracket, candidate))
            moved_down = candidate.downfloaters
        return found

    def _pairs(self, boards: Sequence[Board]) -> list[tuple[int, int]]:
        return [(self.vertex[board.white], self.vertex[board.black]) for board in boards]

    def cite(self, rule: str) -> str:
        """This edition's name for a rule of 2026."""
        return rule

    def wording(self, bracket: Bracket) -> Wording:
        return WORDING

    def scores_of(self, bracket: Bracket) -> str:
        return self.score_name(bracket.score)

    def bracket_name(self, bracket: Bracket) -> str:
        return f"the group on {self.scores_of(bracket)}"

    def groups(self) -> list[Group]:
        article = self.cite("1.9.2")
        return [group(self, it, made, self.scores_of(it), article) for it, made in self.brackets]

    def reasons(self, player: PlayerId) -> list[Reason]:
        return self._reasons.of(self.vertex[player])

    @cached_property
    def _reasons(self) -> Reasons:
        return Reasons(self)

    def allocate(self, higher: Card, lower: Card) -> str:
        return dutch_allocation(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, str]:
        return colour_text(self, higher, lower, self.cite)

    def against_field(
        self, narrowed: PairingGraph, completion: Completion, bye: int | None
    ) -> Verdict:
        candidates = (it for _, it in brackets(narrowed, completion, self.roll.round))
        return self._against(candidates, completion.lowest_bye_taker if bye is None else bye)

    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        candidates = candidates_of(self.field.scoregroups, self._pairs(boards))
        return self._against(candidates, None if bye is None else self.vertex.get(bye))

    def _against(self, candidates: Iterable[Candidate], bye: int | None) -> Verdict:
        """Another legal round, bracket by bracket, up to the first in which it differs."""
        lowest = self.field.bye_score
        if bye is not None and lowest is not None and self.field.cards[bye].score > lowest:
            score = self.field.cards[bye].score
            text = (
                f"The bye would go to a player on {self.score_name(score)}. But it must go to the "
                f"lowest score possible, and a player on {words.points(lowest)} can take it (C5)."
            )
            values = Fraction(lowest, PARTS), Fraction(score, PARTS)
            return Verdict("worse", "C5", text, self.ids([bye]), values=values)
        return self._first_difference(candidates)

    def _first_difference(self, candidates: Iterable[Candidate]) -> Verdict:
        for (bracket, best), other in zip(self.brackets, candidates, strict=True):
            if sorted(other.pairs) != best.pairs:
                judged = self.judged(bracket, best, self.completion)
                name, wording = self.bracket_name(bracket), self.wording(bracket)
                who = out_of_order(self, bracket.residents.start, best, other)
                return verdict(self, judged, other, name, wording, who)
        return SAME
