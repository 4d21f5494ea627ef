"""The Dubov system's explainer."""

from collections.abc import Iterator
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.fide import wish
from upfloat.explaining.reasons import Reason
from upfloat.explaining.swiss import colour_name
from upfloat.explaining.upfloating import BracketDefeat, UpfloatingExplainer
from upfloat.explaining.upfloating.base import Articles, PairedBracket
from upfloat.pairing.cards import BLACK, WHITE, Card
from upfloat.pairing.upfloating.round import Procedure
from upfloat.systems.dubov import round as dubov


class DubovExplainer(UpfloatingExplainer):
    articles = Articles("3.1", ("3.1.3", "3.1.4", "3.1.5"), "C5", "C6", "4.2", "3.2")
    encounters = "games"

    @cached_property
    def procedure(self) -> Procedure:
        return dubov.procedure(self.round_input)

    def counted(self, criterion: str) -> str:
        often = f"at least {dubov.most_upfloats(self.round_input)} times"
        return {
            "C7": "players who do not get the colour they are due",
            "C8": f"players moved up who have already moved up {often}",
            "C9": f"earlier moves up by those moved up who have already done so {often}",
            "C10": "players moved up two rounds running",
        }[criterion]

    def later_pairs(self, best: PairedBracket, other: PairedBracket) -> BracketDefeat:
        s1 = {chooser for chooser, _ in self.choices(best)}
        among_equals = "It would be paired just as well, but among equally good pairings"
        if any((one in s1) == (opponent in s1) for one, opponent in other.pairs):
            return BracketDefeat(
                "3.2.4",
                f"{among_equals}, as few players as possible change between the side due White and "
                "the side due Black, taken from the middle of their side's list outward",
            )
        return BracketDefeat(
            "3.2.6",
            f"{among_equals}, the players on White's side choose in turn, from the lowest average "
            "rating of opponents (ARO) up, and each takes the smallest pairing number possible",
        )

    def choice_reasons(self, made: PairedBracket, turn: int) -> Iterator[Reason]:
        cards, (chooser, chosen) = self.field.cards, self.choices(made)[turn]
        g1, g2 = dubov.subgroups(cards, made.bracket)
        sides = (
            "those due White face those due Black. White's side chooses in turn, from the lowest "
            "average rating of opponents (ARO) up"
            if any(cards[vertex].colours for vertex in g1 + g2)
            else "nobody has played, so the top half faces the bottom half, and chooses in turn"
        )
        aro = f", with an ARO of {cards[chooser].aro}," if cards[chooser].met else ""
        text = (
            f"In {self.group_name(made.score)}, {sides}. Each takes the smallest pairing number "
            f"possible. {self.named(chooser)}{aro} is {words.ordinal(turn + 1)} of "
            f"{len(made.pairs)} to choose, and gets {self.named(chosen)} (3.2.6)."
        )
        yield Reason("opponent", "3.2.6", text, self.ids([chooser, chosen]))
        if shifted := [it for it, side in ((chooser, g2), (chosen, g1)) if it in side]:
            text = (
                f"{self.named(*shifted)} changed sides, since the sides, of {len(g1)} and "
                f"{len(g2)} players, could not be paired off as they stood. Those who change are "
                "taken from the middle of their side's list outward (3.2.4)."
            )
            yield Reason("opponent", "3.2.4", text, self.ids(shifted))

    def allocate(self, higher: Card, lower: Card) -> str:
        return dubov.allocation(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, str]:
        colour, article = dubov.colour_rule(higher, lower)
        if not colour:
            return article, f"{self.by_lot(higher)} ({article})."
        due = WHITE if dubov.wants_white(higher) else BLACK
        winner, loser = self.name(higher.id), self.name(lower.id)
        if colour != due:
            winner, loser = loser, winner
        wishes = " ".join(
            f"{self.name(it.id)} {wish(it) if it.colours else 'is due Black, having had no game'}."
            for it in (higher, lower)
        )
        if higher.colours and wish(higher) == wish(lower):
            wishes = f"Both {wish(higher, plural=True)}."
        decision = {
            "5.2.2": "So neither is denied",
            "5.2.3": f"Only one can have {colour_name(due)}, and {winner} has the stronger claim",
            "5.2.4": "Their claims are equal, so it goes by the last time their colours differed: "
            f"{loser} had {colour_name(due)} then, so now {winner} does",
            "5.2.5": "Their claims are equal and their colours have never differed, so it goes to "
            f"the higher-ranked, {winner}",
        }[article]
        return article, f"{wishes} {decision} ({article})."
