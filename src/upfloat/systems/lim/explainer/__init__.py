"""The Lim system's explainer. It compares two rounds at the first choice that differs."""

from functools import cached_property

from upfloat.explaining.fide import wish
from upfloat.explaining.median import MedianExplainer
from upfloat.explaining.median.stage import Story
from upfloat.explaining.reasons import Verdict
from upfloat.explaining.swiss import colour_name
from upfloat.model import PlayerId
from upfloat.pairing.cards import Card
from upfloat.pairing.colours import latest_difference
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.median import Stage
from upfloat.systems.lim.colours import colour_rule, due, must_have
from upfloat.systems.lim.explainer.stage import LimStory
from upfloat.systems.lim.round import LimRound, pair_field


class LimExplainer(MedianExplainer):
    colour_article, bye_article, ranking = "5", "1.1", "score and then number"
    bye_bars = "an earlier bye or a win without playing"

    @cached_property
    def paired(self) -> LimRound:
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
            lifted = "The last round lifts this only between players on the same score (6)."
            return verdict._replace(text=f"{verdict.text} {lifted}")
        return verdict

    def allocate(self, higher: Card, lower: Card) -> str:
        return self.paired.allocate(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, str]:
        is_below = self.paired.is_below_median(higher, lower)
        colour, article = colour_rule(higher, lower, self.lot, is_below)
        if article == "7.2":
            first = higher if higher.place < lower.place else lower
            return article, self.by_number(first, "is listed")
        text = f"{self.name(higher.id)} {wish(higher)}. {self.name(lower.id)} {wish(lower)}."
        if must_have(higher) and must_have(higher) == must_have(lower):
            text += " In the last round, players on the same score meet all the same (6)."
        elif wish(higher) == wish(lower):
            text = f"Both {wish(higher, plural=True)}."
        winner, loser = self.name(higher.id), self.name(lower.id)
        if colour != due(higher):
            winner, loser = loser, winner
        wanted = colour_name(due(higher))
        if article != "5.4":
            decision = f"So {self.name(higher.id)} has {colour_name(colour)}"
        elif latest_difference(higher, lower):
            decision = (
                f"It goes by the last time their colours differed: {loser} had {wanted} then, so "
                f"now {winner} does"
            )
        else:
            where, rank = ("below", "lower") if is_below else ("in or above", "higher")
            decision = (
                f"Their colours have never differed, and {where} the median group {wanted} then "
                f"goes to the {rank}-ranked, {winner}"
            )
        return article, f"{text} {decision} ({article})."
