"""A round of 2012 as the steps of its procedure, which the reasons and the verdicts read."""

from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.fide import FideExplainer, group_on
from upfloat.messages import Message
from upfloat.systems.dutch_2012.procedure import BracketStep
from upfloat.systems.dutch_2012.round import steps_of


class Dutch2012Steps(FideExplainer):
    """The part of the explainer that repeats and names the steps of the procedure."""

    @cached_property
    def steps(self) -> list[BracketStep]:
        """The brackets as the procedure leaves them, from the top."""
        return steps_of(self.round_input, self.field)

    def scores_of(self, step: BracketStep) -> Message:
        """Name the score of a bracket's own players, or their range if groups were merged."""
        cards = self.field.cards
        highest, lowest = cards[step.residents[0]].score, cards[step.residents[-1]].score
        if highest == lowest:
            return self.score_name(highest)
        return Message(
            "name-score-range",
            "between {lowest} and {highest}",
            lowest=words.points(lowest),
            highest=self.score_name(highest),
        )

    def step_name(self, step: BracketStep) -> Message:
        """Name a bracket, as "the group on 3 points"."""
        return group_on(self.scores_of(step))

    def has_equalising_bye(self, step: BracketStep) -> bool:
        """Return whether the bye was set aside to even the colours out, in the lowest bracket."""
        return bool(step.aside) and step is self.steps[-1]
