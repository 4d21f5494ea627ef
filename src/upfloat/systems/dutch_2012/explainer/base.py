"""A round of 2012 as the steps of its procedure, which the reasons and the verdicts read."""

from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.fide import FideExplainer
from upfloat.systems.dutch_2012.procedure import BracketStep
from upfloat.systems.dutch_2012.round import steps_of


class Dutch2012Steps(FideExplainer):
    """The part of the explainer that repeats and names the steps of the procedure."""

    @cached_property
    def steps(self) -> list[BracketStep]:
        return steps_of(self.round_input, self.field)

    def scores_of(self, step: BracketStep) -> str:
        cards = self.field.cards
        highest, lowest = cards[step.residents[0]].score, cards[step.residents[-1]].score
        merged = f"between {words.points(lowest)} and " * (highest != lowest)
        return merged + self.score_name(highest)

    def step_name(self, step: BracketStep) -> str:
        return f"the group on {self.scores_of(step)}"

    def has_equalising_bye(self, step: BracketStep) -> bool:
        """Nobody else is ever set aside in the lowest bracket."""
        return bool(step.aside) and step is self.steps[-1]
