"""The Olympiad system's explainer. Both editions are cited by the articles of 2022."""

from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.median import MedianExplainer
from upfloat.explaining.median.stage import Story
from upfloat.explaining.reasons import Verdict
from upfloat.explaining.swiss import colour_name
from upfloat.model import PlayerId
from upfloat.model.round import Outcome
from upfloat.pairing.cards import BLACK, WHITE, Card
from upfloat.pairing.colours import latest_difference, opposite
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.median import Stage
from upfloat.systems.olympiad.colours import allowed, colour_rule, ways
from upfloat.systems.olympiad.explainer.stage import OlympiadStory
from upfloat.systems.olympiad.round import allocate, pair_field


class OlympiadExplainer(MedianExplainer):
    colour_article, bye_article = "7", "4.1"
    bye_bars = "an earlier bye, a win by default or joining late"

    @property
    def ranking(self) -> str:
        return f"match points{', game points' * self.field.colours_bar} and then number"

    @cached_property
    def stories(self) -> list[Story]:
        groups, stages, _ = pair_field(self.round_input, self.field)
        return [OlympiadStory(self, groups, stage) for stage in stages]

    def pair_field(self, field: PairingGraph) -> tuple[PairingGraph, list[Stage], Card | None]:
        groups, stages, bye = pair_field(self.round_input, field)
        return groups.field, stages, bye

    def points(self, score: int) -> str:
        return words.points(score).replace("point", "match point")

    def illegal(self, rule: str, text: str, *players: PlayerId) -> Verdict:
        return super().illegal("4.1" if rule == "C.04.1 3" else rule, text, *players)

    def bye_ban(self, player: PlayerId) -> Verdict | None:
        card = self.card(player)
        if card.takes_bye or card.had_bye:
            return super().bye_ban(player)
        causes = (
            f"won by default in round {number}"
            for number, held in enumerate(self.position.rounds, 1)
            for match in held.games
            if (player, Outcome.FORFEIT_WIN) in zip(match[:2], match.result.outcomes, strict=True)
        )
        return self.barred(player, next(causes, "joined after round 1 was paired"))

    def allocate(self, higher: Card, lower: Card) -> str:
        return allocate(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, str]:
        colour, article = colour_rule(higher, lower, self.lot)
        if article == "7.2":
            return article, self.by_number(higher, "ranks")
        white, black = (higher, lower) if colour == WHITE else (lower, higher)
        text = f"On board 1, {self._record(higher)}, and {self._record(lower)}. "
        if not any(ways(higher, lower)):
            text += "Either way, one of them goes past the limits on colour (7.4). "
        if article == "7.3":
            bound, must = (black, BLACK) if allowed(white.colours)[1] else (white, WHITE)
            text += self._must_have(bound, must)
        elif article == "7.5":
            text += f"To even the colours out, {self.name(white.id)} has White"
        elif latest_difference(higher, lower):
            text += (
                f"It goes by the last time their colours differed: {self.name(white.id)} had Black "
                "then, and so has White now"
            )
        else:
            first = higher if higher.colours else lower
            aim = "evens its colours out" if first.preference.difference else "alternates"
            text += "Their colours have never differed, so the higher-ranked, " * (first is higher)
            text += (
                f"{self.name(first.id)}{',' * (first is higher)} {aim} with "
                f"{'White' if first is white else 'Black'}"
            )
        return article, f"{text} ({article})."

    def _wrong_colour(self, player: PlayerId) -> Verdict | None:
        card = self.card(player)
        text = self._must_have(card, card.preference.colour)
        return super()._wrong_colour(player) and self.illegal("7.3", text, player)

    def _must_have(self, card: Card, colour: str) -> str:
        due, other = colour_name(colour), colour_name(opposite(colour))
        is_third = card.colours.endswith(opposite(colour) * 2)
        breach = "three times running" if is_third else f"in at least three more matches than {due}"
        return f"{self.name(card.id)} must have {due}, or it would have {other} {breach}"

    def _record(self, card: Card) -> str:
        colours = "-".join(card.colours.upper())
        return f"{self.name(card.id)} has {f'had {colours}' if colours else 'had no colour yet'}"
