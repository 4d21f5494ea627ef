"""The Olympiad system's explainer. Both editions are cited by the articles of 2022."""

from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.median import MedianExplainer
from upfloat.explaining.median.stage import Story
from upfloat.explaining.reasons import Verdict
from upfloat.explaining.swiss import colour_name
from upfloat.messages import Message, sentences, template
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
    """Explains a round of the Olympiad system."""

    colour_article, bye_article = "7", "4.1"
    barred_before = template(
        "{players} would have been first in line for the bye, but cannot have it after an earlier "
        "bye, a win by forfeit or a late entry."
    )

    @property
    def ranked_by(self) -> Message:
        return Message(
            "name-olympiad-ranking",
            template("match points, game points and then pairing number")
            if self.field.colours_bar
            else template("match points and then pairing number"),
        )

    @cached_property
    def stories(self) -> list[Story]:
        groups, stages, _ = pair_field(self.round_input, self.field)
        return [OlympiadStory(self, groups, stage) for stage in stages]

    def pair_field(self, field: PairingGraph) -> tuple[PairingGraph, list[Stage], Card | None]:
        groups, stages, bye = pair_field(self.round_input, field)
        return groups.field, stages, bye

    def points(self, score: int) -> Message:
        return words.match_points(score)

    def article(self, rule: str) -> str:
        return super().article("4.1" if rule == "C.04.1 3" else rule)

    def bye_ban(self, player: PlayerId) -> Verdict | None:
        card = self.card(player)
        if card.takes_bye or card.had_bye:
            return super().bye_ban(player)
        for number, earlier in enumerate(self.position.rounds, 1):
            for match in earlier.games:
                outcomes = zip((match.white, match.black), match.result.outcomes, strict=True)
                if (player, Outcome.FORFEIT_WIN) in outcomes:
                    won = template(
                        "{player} won by forfeit in round {round}, and so cannot have the bye."
                    )
                    return self.barred(player, won, round=number)
        late = template("{player} joined after round 1 was paired, and so cannot have the bye.")
        return self.barred(player, late)

    def allocate(self, higher: Card, lower: Card) -> str:
        return allocate(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, Message]:
        colour, article = colour_rule(higher, lower, self.lot)
        if article == "7.2":
            ranks = template(
                "{player} ranks higher than the opponent, and by pairing number is {ordinal} of "
                "those who have been paired."
            )
            return article, self.by_number(higher, ranks)
        white, black = (higher, lower) if colour == WHITE else (lower, higher)
        parts = [self._record(higher), self._record(lower)]
        if not any(ways(higher, lower)):
            parts.append(
                Message(
                    "past-colour-limits",
                    "Whichever team has White, one of them goes past the limits on colour.",
                    rule="7.4",
                )
            )
        if article == "7.3":
            bound, must = (black, BLACK) if allowed(white.colours)[1] else (white, WHITE)
            parts.append(self._must_have(bound, must))
        elif article == "7.5":
            parts.append(
                Message(
                    "white-evens-colours",
                    "{team} has White, to balance the colours.",
                    team=self.name(white.id),
                    rule="7.5",
                )
            )
        elif latest_difference(higher, lower):
            parts.append(
                Message(
                    "olympiad-colour-by-last-difference",
                    "The last time that they had different colours decides: {team} had Black "
                    "then, and so has White now.",
                    team=self.name(white.id),
                    rule=article,
                )
            )
        else:
            parts.append(self._by_one_team(higher, lower, white, article))
        return article, sentences(*parts)

    def _by_one_team(self, higher: Card, lower: Card, white: Card, rule: str) -> Message:
        """Return that the higher-ranked team that has had a colour decides the colours."""
        first = higher if higher.colours else lower
        text = {
            (True, True): template(
                "They have never had different colours, so the higher-ranked team, {team}, gets "
                "{colour} to balance its colours."
            ),
            (True, False): template(
                "They have never had different colours, so the higher-ranked team, {team}, "
                "changes colour and gets {colour}."
            ),
            (False, True): template("{team} gets {colour} to balance its colours."),
            (False, False): template("{team} changes colour and gets {colour}."),
        }[first is higher, bool(first.preference.difference)]
        colour = colour_name(WHITE if first is white else BLACK)
        return Message(
            "one-team-decides-colours", text, team=self.name(first.id), colour=colour, rule=rule
        )

    def _wrong_colour(self, player: PlayerId) -> Verdict | None:
        card = self.card(player)
        text = self._must_have(card, card.preference.colour)
        return super()._wrong_colour(player) and self.illegal("7.3", text, player)

    def _must_have(self, card: Card, colour: str) -> Message:
        is_third = card.colours.endswith(opposite(colour) * 2)
        return Message(
            "team-must-have-colour",
            template("{team} must have {due}, or it would have {other} three times in a row.")
            if is_third
            else template(
                "{team} must have {due}, or it would have {other} in at least three more matches "
                "than {due}."
            ),
            team=self.name(card.id),
            due=colour_name(colour),
            other=colour_name(opposite(colour)),
            rule="7.3",
        )

    def _record(self, card: Card) -> Message:
        team = self.name(card.id)
        if not card.colours:
            return Message("no-colour-yet", "On board 1, {team} has had no colour yet.", team=team)
        colours = "-".join(card.colours.upper())
        return Message(
            "colours-so-far", "On board 1, {team} has had {colours}.", team=team, colours=colours
        )
