"""The Lim system's explainer. It compares two rounds at the first choice that differs."""

from functools import cached_property

from upfloat.explaining.median import MedianExplainer
from upfloat.explaining.median.stage import Story
from upfloat.explaining.reasons import Verdict
from upfloat.explaining.swiss import colour_name
from upfloat.messages import Message, sentences, template
from upfloat.model import PlayerId
from upfloat.pairing.cards import Card
from upfloat.pairing.colours import latest_difference
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.median import Stage
from upfloat.systems.lim.colours import colour_rule, due, must_have
from upfloat.systems.lim.explainer.stage import LimStory
from upfloat.systems.lim.round import LimRound, pair_field


class LimExplainer(MedianExplainer):
    """Explains a round of the Lim system."""

    colour_article, bye_article = "5", "1.1"
    ranked_by = Message("name-lim-ranking", "score and then pairing number")

    @cached_property
    def paired(self) -> LimRound:
        """The round as the solver pairs it, with the choices made in each group."""
        return pair_field(self.round_input, self.field)

    @cached_property
    def stories(self) -> list[Story]:
        return [LimStory(self, self.paired.groups, stage) for stage in self.paired.stages]

    def pair_field(self, field: PairingGraph) -> tuple[PairingGraph, list[Stage], Card | None]:
        groups, stages, bye, _ = pair_field(self.round_input, field)
        return groups.field, stages, bye

    def ban(self, player: PlayerId, opponent: PlayerId) -> Verdict | None:
        verdict = super().ban(player, opponent)
        rule = self.field.ban(self.vertex[player], self.vertex[opponent])
        if verdict and rule == "C3" and self.field.equals_exempt:
            lifted = Message(
                "last-round-lifts-colours",
                "The only exception is in the last round, between players with the same score.",
                rule="6",
            )
            return verdict._replace(text=sentences(verdict.text, lifted))
        return verdict

    def allocate(self, higher: Card, lower: Card) -> str:
        return self.paired.allocate(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, Message]:
        is_below = self.paired.is_below_median(higher, lower)
        colour, article = colour_rule(higher, lower, self.lot, is_below)
        if article == "7.2":
            first = higher if higher.place < lower.place else lower
            listed = template(
                "{player} is listed before the opponent, and by pairing number is {ordinal} of "
                "those who have been paired."
            )
            return article, self.by_number(first, listed)
        if must_have(higher) and must_have(higher) == must_have(lower):
            exception = Message(
                "last-round-ignores-colours",
                "In the last round, players with the same score still meet.",
                rule="6",
            )
            claims = sentences(self.colours_due(higher, lower, one_by_one=True), exception)
        else:
            claims = self.colours_due(higher, lower)
        winner, loser = self.name(higher.id), self.name(lower.id)
        if colour != due(higher):
            winner, loser = loser, winner
        wanted = colour_name(due(higher))
        if article != "5.4":
            decision = Message(
                "so-has-colour",
                "So {player} has {colour}.",
                player=self.name(higher.id),
                colour=colour_name(colour),
                rule=article,
            )
        elif latest_difference(higher, lower):
            decision = Message(
                "lim-colour-by-last-difference",
                "The last time that they had different colours decides: {loser} had {colour} "
                "then, so {winner} has it now.",
                loser=loser,
                colour=wanted,
                winner=winner,
                rule="5.4",
            )
        else:
            decision = Message(
                "lim-colour-by-rank",
                template(
                    "They have never had different colours. Below the middle group, {colour} then "
                    "goes to the lower-ranked player, {winner}."
                )
                if is_below
                else template(
                    "They have never had different colours. In or above the middle group, "
                    "{colour} then goes to the higher-ranked player, {winner}."
                ),
                colour=wanted,
                winner=winner,
                rule="5.4",
            )
        return article, sentences(claims, decision)
