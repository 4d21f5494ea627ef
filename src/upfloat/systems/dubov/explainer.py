"""The Dubov system's explainer."""

from collections.abc import Iterator
from functools import cached_property

from upfloat.explaining import colours
from upfloat.explaining.reasons import Reason
from upfloat.explaining.upfloating import BracketDefeat, UpfloatingExplainer
from upfloat.explaining.upfloating.base import Articles, PairedBracket
from upfloat.messages import Message, sentences, template
from upfloat.model.words import ordinal
from upfloat.pairing.cards import BLACK, WHITE, Card
from upfloat.pairing.upfloating.round import Procedure
from upfloat.systems.dubov import round as dubov

_WORSE_BY = {
    "C7": template(
        "The number of players who get the wrong colour would be {found} instead of {least}."
    ),
    "C8": template(
        "The number of players who move up and have already moved up at least {times} times would "
        "be {found} instead of {least}."
    ),
    "C9": template(
        "Counting only players who move up and have already done so at least {times} times, the "
        "total of their earlier moves up would be {found} instead of {least}."
    ),
    "C10": template(
        "The number of players who move up two rounds in a row would be {found} instead of {least}."
    ),
}


class DubovExplainer(UpfloatingExplainer):
    """Explains a round of the Dubov system."""

    articles = Articles("3.1", ("3.1.3", "3.1.4", "3.1.5"), "C5", "C6", "4.2", "3.2")
    counts_matches = False

    @cached_property
    def procedure(self) -> Procedure:
        return dubov.procedure(self.round_input)

    def worse_by(self, criterion: str, found: int, least: int) -> Message:
        times = dubov.most_upfloats(self.round_input)
        return Message(
            "worse-by-criterion", _WORSE_BY[criterion], found=found, least=least, times=times
        )

    def later_pairs(self, best: PairedBracket, other: PairedBracket) -> BracketDefeat:
        s1 = {chooser for chooser, _ in self.choices(best)}
        if any((one in s1) == (opponent in s1) for one, opponent in other.pairs):
            text = Message(
                "later-by-change-of-sides",
                "That pairing would be equally good. In that case, as few players as possible "
                "change between the side that should get White and the side that should get "
                "Black. They are taken from the middle of their side's list outward.",
                rule="3.2.4",
            )
            return BracketDefeat("3.2.4", text)
        text = Message(
            "later-by-aro",
            "That pairing would be equally good. In that case, the players on White's side take "
            "turns, starting with the lowest average rating of opponents (ARO). Each gets the "
            "opponent with the smallest possible pairing number.",
            rule="3.2.6",
        )
        return BracketDefeat("3.2.6", text)

    def choice_reasons(self, made: PairedBracket, turn: int) -> Iterator[Reason]:
        cards, (chooser, chosen) = self.field.cards, self.choices(made)[turn]
        g1, g2 = dubov.subgroups(cards, made.bracket)
        has_anybody_played = any(cards[vertex].colours for vertex in g1 + g2)
        sides = Message(
            "dubov-sides",
            template(
                "In {group}, the players who should get White meet those who should get Black. "
                "White's side takes turns, starting with the lowest average rating of opponents "
                "(ARO). Each gets the opponent with the smallest possible pairing number."
            )
            if has_anybody_played
            else template(
                "In {group}, nobody has played yet, so the top half meets the bottom half. Each "
                "player of the top half in turn gets the opponent with the smallest possible "
                "pairing number."
            ),
            group=self.group_name(made.score),
        )
        choice = Message(
            "chooses-by-aro",
            template(
                "{player}, with an ARO of {aro}, is {ordinal} of {choosers} in that order, and "
                "gets {opponent}."
            )
            if cards[chooser].met
            else template(
                "{player} is {ordinal} of {choosers} in that order, and gets {opponent}."
            ),
            player=self.named(chooser),
            aro=cards[chooser].aro,
            ordinal=ordinal(turn + 1),
            choosers=len(made.pairs),
            opponent=self.named(chosen),
            rule="3.2.6",
        )
        yield Reason("opponent", "3.2.6", sentences(sides, choice), self.ids([chooser, chosen]))
        if shifted := [vertex for vertex, side in ((chooser, g2), (chosen, g1)) if vertex in side]:
            text = Message(
                "changed-sides",
                "{players} changed sides, because the two sides, with {first_side} and "
                "{second_side} players, could not be paired as they were. Players who change "
                "sides are taken from the middle of their side's list outward.",
                players=self.named(*shifted),
                first_side=len(g1),
                second_side=len(g2),
                rule="3.2.4",
            )
            yield Reason("opponent", "3.2.4", text, self.ids(shifted))

    def allocate(self, higher: Card, lower: Card) -> str:
        return dubov.allocation(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, Message]:
        colour, article = dubov.colour_rule(higher, lower)
        if not colour:
            return article, self.by_lot(higher, article)
        due = WHITE if dubov.wants_white(higher) else BLACK
        winner, loser = self.name(higher.id), self.name(lower.id)
        if colour != due:
            winner, loser = loser, winner
        decision = {
            "5.2.2": colours.neither_denied(article),
            "5.2.3": colours.by_stronger_claim(winner, due, article),
            "5.2.4": colours.by_last_difference(winner, loser, due, article),
            "5.2.5": colours.by_rank(winner, article),
        }[article]
        if higher.colours and lower.colours:
            return article, sentences(self.colours_due(higher, lower), decision)
        return article, sentences(self._colour_due(higher), self._colour_due(lower), decision)

    def _colour_due(self, card: Card) -> Message:
        name = self.name(card.id)
        if card.colours:
            return colours.colour_due(name, card)
        return Message(
            "due-black-without-game",
            "{player} has not played a game yet, and so should get Black.",
            player=name,
        )
