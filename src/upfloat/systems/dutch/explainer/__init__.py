"""The Dutch system's explainer: it compares rounds bracket by bracket."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.base import SAME
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.messages import Message
from upfloat.model import Board, PlayerId
from upfloat.model.points import PARTS
from upfloat.pairing.cards import Card
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.seating import dutch_allocation
from upfloat.systems.dutch.bracket import Candidate, candidates_of
from upfloat.systems.dutch.comparison import Assessment
from upfloat.systems.dutch.explainer.base import DutchBrackets
from upfloat.systems.dutch.explainer.bracket import bracket_group, bracket_verdict
from upfloat.systems.dutch.explainer.order import out_of_order
from upfloat.systems.dutch.explainer.reasons import DutchReasons
from upfloat.systems.dutch.explainer.wording import colour_text
from upfloat.systems.dutch.round import brackets


class DutchExplainer(DutchBrackets):
    """Explains a round of the Dutch system."""

    assessment = Assessment

    def groups(self) -> list[Group]:
        article = self.cite("1.9.2")
        return [
            bracket_group(self, bracket, made, self.scores_of(bracket), article)
            for bracket, made in self.brackets
        ]

    def reasons(self, player: PlayerId) -> list[Reason]:
        return self._reasons.of(self.vertex[player])

    @cached_property
    def _reasons(self) -> DutchReasons:
        return DutchReasons(self)

    def allocate(self, higher: Card, lower: Card) -> str:
        return dutch_allocation(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, Message]:
        return colour_text(self, higher, lower, self.cite)

    def against_field(
        self, narrowed: PairingGraph, completion: Completion, bye: int | None
    ) -> Verdict:
        candidates = (made for _, made in brackets(narrowed, completion, self.round_input.round))
        return self._against(candidates, completion.lowest_bye_taker if bye is None else bye)

    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        candidates = candidates_of(self.field.scoregroups, self._pairs(boards))
        return self._against(candidates, None if bye is None else self.vertex.get(bye))

    def _against(self, candidates: Iterable[Candidate], bye: int | None) -> Verdict:
        """Return the verdict on another legal round, by its bye or its first other bracket."""
        lowest = self.field.bye_score
        if bye is not None and lowest is not None and self.field.cards[bye].score > lowest:
            score = self.field.cards[bye].score
            text = Message(
                "bye-to-higher-score",
                "The bye would go to a player with {score}. But it must go to the lowest possible "
                "score, and a player with {lowest} can have it.",
                score=self.score_name(score),
                lowest=words.points(lowest),
                rule="C5",
            )
            values = Fraction(lowest, PARTS), Fraction(score, PARTS)
            return Verdict("worse", "C5", text, self.ids([bye]), values=values)
        return self._first_difference(candidates)

    def _first_difference(self, candidates: Iterable[Candidate]) -> Verdict:
        for (bracket, best), other in zip(self.brackets, candidates, strict=True):
            if sorted(other.pairs) != best.pairs:
                judged = self.assessment(bracket, best, self.completion)
                name, wording = self.bracket_name(bracket), self.wording(bracket)
                who = out_of_order(self, bracket.residents.start, best, other)
                return bracket_verdict(self, judged, other, name, wording, who)
        return SAME
