"""The Swiss Team system's explainer."""

from collections.abc import Iterator
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.reasons import Reason
from upfloat.explaining.swiss import colour_by_place, colour_name
from upfloat.explaining.upfloating.base import PairedBracket
from upfloat.explaining.upfloating.identifier import IdentifierExplainer
from upfloat.messages import Message, sentences, template
from upfloat.model import words as model_words
from upfloat.model.team import GAME_POINTS
from upfloat.pairing.cards import WHITE, Card, Strength
from upfloat.pairing.colours import opposite
from upfloat.pairing.upfloating.criteria import Counts, bearers
from upfloat.pairing.upfloating.round import Procedure
from upfloat.systems.swiss_team import round as swiss_team

_WORSE_BY = {
    "C7": template(
        "The number of teams that move up and also met a team with a different score in the "
        "previous round would be {found} instead of {least}."
    ),
    "C8": template(
        "The number of matches in which both teams prefer the same colour would be {found} instead "
        "of {least}."
    ),
    "C9": template(
        "The number of matches in which both teams strongly prefer the same colour would be "
        "{found} instead of {least}."
    ),
    "C10": template(
        "The number of teams that met a team with a different score in the previous round, and "
        "now meet one that moves up, would be {found} instead of {least}."
    ),
}
_CLASHES = {
    "C8": template(
        "This is one of the matches in which both teams prefer the same colour. The group has "
        "{clashes}, and no pairing of it has fewer."
    ),
    "C9": template(
        "This is one of the matches in which both teams strongly prefer the same colour. The "
        "group has {clashes}, and no equally good pairing has fewer."
    ),
}
_FIRST_TEAM = {
    "match": template("{team} has priority, because it has more match points."),
    "game": template("{team} has priority, because it has more game points."),
    "number": template("{team} has priority, because it has the smaller pairing number."),
}
_FIRST_TEAM_DECIDES = {
    "4.3.7": template("So it gets the colour that it prefers."),
    "4.3.8": template("So it changes colour."),
    "4.3.9": template("But it has not played a match yet, so {other} changes colour."),
}


class SwissTeamExplainer(IdentifierExplainer):
    """Explains a round of the Swiss Team system."""

    @cached_property
    def procedure(self) -> Procedure:
        return swiss_team.procedure(self.round_input)

    @cached_property
    def _colours(self) -> swiss_team.Colours:
        return swiss_team.Colours(self.round_input)

    def worse_by(self, criterion: str, found: int, least: int) -> Message:
        return Message("worse-by-criterion", _WORSE_BY[criterion], found=found, least=least)

    def points(self, score: int) -> Message:
        is_by_games = self._colours.rules.primary == GAME_POINTS
        return words.game_points(score) if is_by_games else words.match_points(score)

    def choice_reasons(self, made: PairedBracket, turn: int) -> Iterator[Reason]:
        yield from super().choice_reasons(made, turn)
        pair = self.choices(made)[turn]
        for criterion in self.procedure.for_pairs:
            if criterion.counts is not Counts.CLASHES:
                continue
            who = bearers(criterion, self.field.cards, made.pairs)
            if pair[0] in who:
                text = Message(
                    "teams-prefer-same-colour",
                    _CLASHES[criterion.name],
                    clashes=len(who) // 2,
                    rule=criterion.name,
                )
                yield Reason("opponent", criterion.name, text, self.ids(pair))

    def allocate(self, higher: Card, lower: Card) -> str:
        return self._colours.allocate(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, Message]:
        first, other = self._colours.in_order(higher, lower)
        article = swiss_team.colour_rule(first, other)[1]
        white, black = (first, other) if self.allocate(first, other) == WHITE else (other, first)
        outcome = Message(
            "white-on-board-one", "{team} has White on board 1.", team=self.name(white.id)
        )
        if article == "4.3.1":
            why = self._by_draw(first, other)
        elif article in ("4.3.2", "4.3.3", "4.3.4"):
            why = sentences(
                self._preference(white), self._preference(black, self.citation(article))
            )
        else:
            why = sentences(
                self._alike(first), self._between_equals(article, first, other, white, black)
            )
        return article, sentences(outcome, why)

    def _by_draw(self, first: Card, other: Card) -> Message:
        """Return how the draw for colours decides for two teams that have not played (4.3.1)."""
        number = self.position.number(first.id)
        draw = Message(
            "draw-decides-team-colours",
            "Neither has played a match yet, so the draw for colours decides. It gave {colour} to "
            "number 1.",
            colour=model_words.colour(self.lot.initial),
        )
        place = Message(
            "number-at-the-pairing",
            "When the round was paired, its number was {number}.",
            number=number,
        )
        return sentences(
            draw, self._first_team(first, other), place, colour_by_place(number, "4.3.1")
        )

    def _alike(self, first: Card) -> Message:
        """Return the preference that both teams have, or that they have none."""
        if colour := first.preference.colour:
            return Message(
                "both-prefer-colour", "Both prefer {colour}.", colour=colour_name(colour)
            )
        return Message("neither-prefers-colour", "Neither has a colour preference.")

    def _between_equals(
        self, article: str, first: Card, other: Card, white: Card, black: Card
    ) -> Message:
        """Return what decides the colours of teams with the same preference (4.3.5 to 4.3.9)."""
        if article == "4.3.5":
            lower, higher = (
                f"{card.preference.difference:+}".replace("+0", "0") for card in (white, black)
            )
            return Message(
                "colour-by-balance",
                "So White goes to the team with the lower colour balance, which is its matches "
                "with White minus its matches with Black: {lower} compared with {higher}.",
                lower=lower,
                higher=higher,
                rule="4.3.5",
            )
        if article == "4.3.6":
            return Message(
                "team-colour-by-last-difference",
                "They have the same colour balance. The last time that they had different "
                "colours, {team} had White.",
                team=self.name(black.id),
                rule="4.3.6",
            )
        return sentences(
            Message(
                "team-colours-never-differed",
                "They have the same colour balance, and have never had different colours.",
            ),
            self._first_team(first, other),
            Message(
                "first-team-decides-colours",
                _FIRST_TEAM_DECIDES[article],
                rule=article,
                other=self.name(other.id),
            ),
        )

    def _first_team(self, first: Card, other: Card) -> Message:
        """Return why a team is the first of its match (4.2)."""
        kinds = (
            ("game", "match") if self._colours.rules.primary == GAME_POINTS else ("match", "game")
        )
        scores = zip(
            kinds, self._colours.scores[first.id], self._colours.scores[other.id], strict=False
        )
        deciding = next((kind for kind, mine, theirs in scores if mine != theirs), "number")
        return Message("first-team-of-match", _FIRST_TEAM[deciding], team=self.name(first.id))

    def _preference(self, card: Card, citation: str = "") -> Message:
        """Return which colour a team prefers, how strongly, and why."""
        team, preference = self.name(card.id), card.preference
        if not preference.colour:
            return Message(
                "no-colour-preference",
                "{team} has no colour preference.",
                team=team,
                citation=citation,
            )
        due, other = colour_name(preference.colour), colour_name(opposite(preference.colour))
        is_strong, more = preference.strength is Strength.STRONG, abs(preference.difference)
        if self._colours.rules.preferences != "B":
            claim = template("{team} prefers {colour}.")
        elif is_strong:
            claim = template("{team} strongly prefers {colour}.")
        else:
            claim = template("{team} mildly prefers {colour}.")
        if is_strong and more < 2:
            cause = Message(
                "had-colour-twice",
                "It has had {other} twice in a row.",
                other=other,
                citation=citation,
            )
        elif more:
            cause = Message.plural(
                "had-colour-more-often",
                "It has had one more match with {other} than with {due}.",
                "It has had {count} more matches with {other} than with {due}.",
                count=more,
                other=other,
                due=due,
                citation=citation,
            )
        else:
            cause = Message(
                "had-colour-last-time",
                "It had {other} last time.",
                other=other,
                citation=citation,
            )
        return sentences(Message("prefers-colour", claim, team=team, colour=due), cause)
