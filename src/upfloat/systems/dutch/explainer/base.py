"""A Dutch round as its brackets, which both the reasons and the verdicts read."""

from collections.abc import Sequence
from functools import cached_property

from upfloat.explaining.fide import FideExplainer, group_on
from upfloat.messages import Message
from upfloat.model import Board
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch.bracket import Bracket, Candidate, candidates_of
from upfloat.systems.dutch.explainer.wording import WORDING, CriteriaWording


class DutchBrackets(FideExplainer):
    """The part of the Dutch explainer that rebuilds and names the brackets."""

    @cached_property
    def field(self) -> PairingGraph:
        return self._field_and_completion[0]

    @property
    def completion(self) -> Completion:
        """A pairing of the whole field, which shows what choices let the round be completed."""
        return self._field_and_completion[1]

    @cached_property
    def _field_and_completion(self) -> tuple[PairingGraph, Completion]:
        """The two are made together, since the completion settles who may have the bye."""
        return (field := super().field), Completion(field)

    @cached_property
    def brackets(self) -> list[tuple[Bracket, Candidate]]:
        """The brackets of the pairing with their pairs, rebuilt from its boards."""
        field, found, moved_down = self.field, [], list[int]()
        below = [*field.scoregroups[1:], range(field.size, field.size)]
        made = candidates_of(field.scoregroups, self._pairs(self.pairing.boards))
        for residents, beyond, candidate in zip(field.scoregroups, below, made, strict=True):
            bracket = Bracket(field, moved_down, residents, beyond, self.round_input.round - 1)
            found.append((bracket, candidate))
            moved_down = candidate.downfloaters
        return found

    def _pairs(self, boards: Sequence[Board]) -> list[tuple[int, int]]:
        return [(self.vertex[board.white], self.vertex[board.black]) for board in boards]

    def cite(self, rule: str) -> str:
        """Return this edition's name for a rule of 2026."""
        return rule

    def wording(self, bracket: Bracket) -> CriteriaWording:
        """Return the sentences for the criteria that a bracket is judged by."""
        return WORDING

    def scores_of(self, bracket: Bracket) -> Message:
        """Name the score of a bracket's own players."""
        return self.score_name(bracket.score)

    def bracket_name(self, bracket: Bracket) -> Message:
        """Name a bracket, as "the group on 3 points"."""
        return group_on(self.scores_of(bracket))
