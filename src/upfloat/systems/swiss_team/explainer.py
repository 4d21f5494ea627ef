"""The Swiss Team system's explainer."""

from collections.abc import Iterator
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.reasons import Reason
from upfloat.explaining.swiss import by_the_draw, colour_name
from upfloat.explaining.upfloating.base import PairedBracket
from upfloat.explaining.upfloating.identifier import IdentifierExplainer
from upfloat.model.team import GAME_POINTS, MATCH_POINTS
from upfloat.pairing.cards import WHITE, Card, Strength
from upfloat.pairing.colours import opposite
from upfloat.pairing.upfloating.criteria import Counts, bearers
from upfloat.pairing.upfloating.round import Procedure
from upfloat.systems.swiss_team import round as swiss_team

_FLOATED = "that met a team on another score in the previous round"
_COUNTED = {
    "C7": f"teams moved up {_FLOATED}",
    "C8": "matches in which both teams prefer the same colour",
    "C9": "matches in which both teams strongly prefer the same colour",
    "C10": f"teams {_FLOATED}, and now meet one that moves up,",
}


class SwissTeamExplainer(IdentifierExplainer):
    @cached_property
    def procedure(self) -> Procedure:
        return swiss_team.procedure(self.round_input)

    @cached_property
    def _colours(self) -> swiss_team.Colours:
        return swiss_team.Colours(self.round_input)

    def counted(self, criterion: str) -> str:
        return _COUNTED[criterion]

    def points(self, score: int) -> str:
        return words.points(score).replace("point", self._colours.rules.primary[:-1])

    def choice_reasons(self, made: PairedBracket, turn: int) -> Iterator[Reason]:
        yield from super().choice_reasons(made, turn)
        pair = self.choices(made)[turn]
        for criterion in self.procedure.for_pairs:
            if criterion.counts is not Counts.CLASHES:
                continue
            who = bearers(criterion, self.field.cards, made.pairs)
            if pair[0] in who:
                tied = "as good a pairing" if criterion.name == "C9" else "any pairing"
                text = (
                    f"This is one of the {_COUNTED[criterion.name]}. The group has "
                    f"{len(who) // 2}, and cannot have fewer in {tied} ({criterion.name})."
                )
                yield Reason("opponent", criterion.name, text, self.ids(pair))

    def allocate(self, higher: Card, lower: Card) -> str:
        return self._colours.allocate(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, str]:
        first, other = self._colours.in_order(higher, lower)
        article = swiss_team.colour_rule(first, other)[1]
        white, black = (first, other) if self.allocate(first, other) == WHITE else (other, first)
        why = self._why(article, first, other, white, black)
        return article, f"{self.name(white.id)} has White on board 1. {why} ({article})."

    def _why(self, article: str, first: Card, other: Card, white: Card, black: Card) -> str:
        if article == "4.3.1":
            number = self.position.number(first.id)
            who = f"{self._first(first, other)}, and at the pairing its number was {number}"
            return by_the_draw(self.lot.initial, who, number, "number 1", "match")
        if article in ("4.3.2", "4.3.3", "4.3.4"):
            return f"{self._wish(white)}, and {self._wish(black)}"
        wish = first.preference.colour
        alike = f"Both prefer {colour_name(wish)}" if wish else "Neither has a colour preference"
        if article == "4.3.5":
            ours, theirs = (
                f"{it.preference.difference:+}".replace("+0", "0") for it in (white, black)
            )
            return (
                f"{alike}, so it goes by matches with White less matches with Black, where the "
                f"lower has White: {ours} against {theirs}"
            )
        alike += ", and they have the same balance of colours"
        if article == "4.3.6":
            return f"{alike}. The last time their colours differed, {self.name(black.id)} had White"
        outcome = {
            "4.3.7": "and has its preference",
            "4.3.8": "and changes colour",
            "4.3.9": f"but has played no match, so {self.name(other.id)} changes colour",
        }[article]
        return f"{alike}. Their colours have never differed. {self._first(first, other)}, {outcome}"

    def _first(self, first: Card, other: Card) -> str:
        """4.2."""
        primary = self._colours.rules.primary
        names = primary, MATCH_POINTS if primary == GAME_POINTS else GAME_POINTS
        scores = zip(names, *(self._colours.scores[it.id] for it in (first, other)), strict=False)
        more = (f"more {name}" for name, mine, theirs in scores if mine != theirs)
        return f"{self.name(first.id)} is the first team, with {next(more, 'the smaller number')}"

    def _wish(self, card: Card) -> str:
        colour, strength, difference, _ = card.preference
        if not colour:
            return f"{self.name(card.id)} has no colour preference"
        due, other = colour_name(colour), colour_name(opposite(colour))
        if strength is Strength.STRONG and abs(difference) < 2:
            cause = f"{other} twice running"
        elif difference:
            more = "one more match" if abs(difference) == 1 else f"{abs(difference)} more matches"
            cause = f"{more} with {other} than with {due}"
        else:
            cause = f"{other} last time"
        how = "strongly " if strength is Strength.STRONG else "mildly "
        if self._colours.rules.preferences != "B":
            how = ""
        return f"{self.name(card.id)} {how}prefers {due}, after {cause}"
