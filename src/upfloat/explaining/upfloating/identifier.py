"""The base explainer of Double-Swiss and Swiss Team, which take the smallest identifier."""

from collections.abc import Iterator

from upfloat.explaining import words
from upfloat.explaining.reasons import Reason
from upfloat.explaining.upfloating import BracketDefeat, UpfloatingExplainer
from upfloat.explaining.upfloating.base import Articles, PairedBracket


class IdentifierExplainer(UpfloatingExplainer):
    articles = Articles("3.4", ("3.4", "3.4", "3.4"), "C4", "C5", "3.5", "3.6")
    encounters = "matches"
    colour_article = "4.3"
    barred_by = "has won a match by forfeit or had a full-point bye"

    def later_pairs(self, best: PairedBracket, other: PairedBracket) -> BracketDefeat:
        tops = {chooser for chooser, _ in self.choices(best)}
        if both_top := [pair for pair in other.pairs if tops.issuperset(pair)]:
            text = (
                f"{self.named(*both_top[0])}, who are both in its top half, would meet. Among "
                "equally good pairings, the top half by pairing number plays the bottom half, as "
                "nearly as it can"
            )
        else:
            text = (
                "It would be paired just as well, but among equally good pairings, each of the "
                "top half in turn takes the smallest pairing number possible"
            )
        return BracketDefeat("3.6", text)

    def choice_reasons(self, made: PairedBracket, turn: int) -> Iterator[Reason]:
        chooser, chosen = self.choices(made)[turn]
        text = (
            f"In {self.group_name(made.score)}, the top half by pairing number plays the bottom "
            "half, as nearly as it can. Each in turn takes the smallest number possible. "
            f"{self.named(chooser)} is {words.ordinal(turn + 1)} of {len(made.pairs)} to choose, "
            f"and gets {self.named(chosen)} (3.6)."
        )
        yield Reason("opponent", "3.6", text, self.ids([chooser, chosen]))
