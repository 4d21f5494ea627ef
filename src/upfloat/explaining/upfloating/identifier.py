"""The base explainer of Double-Swiss and Swiss Team, which take the smallest identifier."""

from collections.abc import Iterator

from upfloat.explaining.reasons import Reason
from upfloat.explaining.upfloating import BracketDefeat, UpfloatingExplainer
from upfloat.explaining.upfloating.base import Articles, PairedBracket
from upfloat.messages import Message, template
from upfloat.model.words import ordinal


class IdentifierExplainer(UpfloatingExplainer):
    """Explains a system that takes, of equally good pairings, that with the least identifier."""

    articles = Articles("3.4", ("3.4", "3.4", "3.4"), "C4", "C5", "3.5", "3.6")
    counts_matches = True
    colour_article = "4.3"
    barred_by = template(
        "{player} has won a match by forfeit or had a full-point bye, and so cannot have the bye."
    )

    def later_pairs(self, best: PairedBracket, other: PairedBracket) -> BracketDefeat:
        tops = {chooser for chooser, _ in self.choices(best)}
        if both_top := [pair for pair in other.pairs if tops.issuperset(pair)]:
            text = Message(
                "top-half-would-meet",
                "{players} would meet, although both are in its top half. Among equally good "
                "pairings, the top half by pairing number plays the bottom half as far as "
                "possible.",
                players=self.named(*both_top[0]),
                rule="3.6",
            )
        else:
            text = Message(
                "later-by-identifier",
                "That pairing would be equally good. In that case, each one in the top half in "
                "turn gets the opponent with the smallest possible pairing number.",
                rule="3.6",
            )
        return BracketDefeat("3.6", text)

    def choice_reasons(self, made: PairedBracket, turn: int) -> Iterator[Reason]:
        chooser, chosen = self.choices(made)[turn]
        text = Message(
            "chooses-by-identifier",
            "In {group}, the top half by pairing number plays the bottom half as far as possible. "
            "Each one in turn gets the opponent with the smallest possible number. {player} is "
            "{ordinal} of {choosers} in that order, and gets {opponent}.",
            group=self.group_name(made.score),
            player=self.named(chooser),
            ordinal=ordinal(turn + 1),
            choosers=len(made.pairs),
            opponent=self.named(chosen),
            rule="3.6",
        )
        yield Reason("opponent", "3.6", text, self.ids([chooser, chosen]))
