"""The explainer of the 2012 Dutch system: it compares rounds in the procedure's brackets."""

from collections.abc import Sequence
from functools import cached_property

from upfloat.explaining.base import SAME
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.messages import Message, sentences, template
from upfloat.model import Board, PlayerId
from upfloat.pairing.cards import Card
from upfloat.pairing.colours import colour_rule
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch.bracket import Bracket, Candidate, unpaired
from upfloat.systems.dutch.exact import first_best
from upfloat.systems.dutch.explainer.bracket import bracket_group
from upfloat.systems.dutch.explainer.wording import colour_text
from upfloat.systems.dutch_2012.explainer import verdicts
from upfloat.systems.dutch_2012.explainer.base import Dutch2012Steps
from upfloat.systems.dutch_2012.explainer.reasons import Dutch2012Reasons, revision
from upfloat.systems.dutch_2012.procedure import BracketStep
from upfloat.systems.dutch_2012.round import allocation, colour_rule_2012
from upfloat.systems.dutch_2012.window import Below, Window2012, left_over, rest_of_round, the_bye


def _colour_article(current: str) -> str:
    """Return the article of 2012, E1 to E5, for one of the current 5.2.1 to 5.2.5."""
    return f"E{current[-1]}"


class Dutch2012Explainer(Dutch2012Steps):
    """Explains a round of the Dutch system of 2012."""

    barred_by = template(
        "{player} has already scored in a round without playing, and so cannot have the bye."
    )
    colour_article = "E"

    def groups(self) -> list[Group]:
        return [self._group(step) for step in self.steps]

    def _group(self, step: BracketStep) -> Group:
        whole = Bracket(self.field, step.moved_down, step.residents, range(0), 0)
        made = Candidate(step.candidate.pairs, step.downfloaters)
        told = bracket_group(self, whole, made, self.scores_of(step), "A3")
        return told._replace(text=sentences(told.text, revision(self.field, step)))

    def reasons(self, player: PlayerId) -> list[Reason]:
        return self._reasons.of(self.vertex[player])

    @cached_property
    def _reasons(self) -> Dutch2012Reasons:
        return Dutch2012Reasons(self)

    def allocate(self, higher: Card, lower: Card) -> str:
        return allocation(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, Message]:
        rule = colour_rule_2012(higher, lower)
        if rule == colour_rule(higher, lower):
            return colour_text(self, higher, lower, _colour_article)
        article = _colour_article(rule[1])
        winner = higher if rule[0] == higher.preference.colour else lower
        decision = Message(
            "claims-count-as-equal",
            template(
                "Their needs count as equal, so the last time that they had different colours "
                "decides, in favour of {winner}."
            )
            if article == "E3"
            else template(
                "Their needs count as equal, so the ranking decides, in favour of {winner}."
            ),
            winner=self.name(winner.id),
            rule=article,
        )
        return article, sentences(self.colours_due(higher, lower, one_by_one=True), decision)

    def against_field(
        self, narrowed: PairingGraph, completion: Completion, bye: int | None
    ) -> Verdict:
        """Return the verdict on the best pairing of the first bracket that cannot stay as it is."""
        narrowed.offer_bye(narrowed.cards[-1].score, or_above=True)

        def can_complete(*players: int) -> bool:
            return not left_over(narrowed, [], [*players, *the_bye(narrowed)])

        for step in self.steps:
            below = range(step.residents.stop, narrowed.size)
            stays = all(narrowed.joined(*pair) for pair in step.candidate.pairs)
            if not step.bracket or (stays and can_complete(*step.downfloaters, *below)):
                continue
            rest = rest_of_round(narrowed, step.aside, below.start)
            if self.has_equalising_bye(step):
                if not can_complete(*step.aside) or left_over(narrowed, [], step.bracket.players):
                    return verdicts.other_bye(self, step)
                rest = Below(floaters_meet=True)
            bracket = step.bracket.under(step.bracket.requirements, narrowed)
            return verdicts.other_pairs(self, step, first_best(Window2012(bracket, rest)))
        return SAME

    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        pairs = sorted(
            sorted((self.vertex[board.white], self.vertex[board.black])) for board in boards
        )
        for step in self.steps:
            if not step.bracket:
                continue
            if self.has_equalising_bye(step) and any(step.aside[0] in pair for pair in pairs):
                return verdicts.other_bye(self, step)
            players, hosts = set(step.bracket.players), set(step.bracket.residents)
            made = [(one, other) for one, other in pairs if one in players and other in hosts]
            if made != sorted(step.candidate.pairs):
                other = Candidate(made, unpaired(step.bracket.players, made))
                return verdicts.other_pairs(self, step, other)
        return SAME
