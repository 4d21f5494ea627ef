"""The base explainer of the systems that pull players up. It compares bracket by bracket."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from upfloat.explaining.base import SAME
from upfloat.explaining.reasons import Group, Reason, Value, Verdict
from upfloat.explaining.swiss import first_to_change
from upfloat.explaining.upfloating.base import PairedBracket, UpfloatingBrackets
from upfloat.explaining.upfloating.reasons import UpfloatingReasons
from upfloat.model import Board, PlayerId
from upfloat.model.points import PARTS, show_points
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.upfloating.criteria import (
    Counts,
    UpfloatCriterion,
    bearers,
)
from upfloat.pairing.upfloating.exact import fewest_upfloaters
from upfloat.pairing.upfloating.round import next_scores, pair_field


class BracketDefeat(NamedTuple):
    """Why a bracket loses to the rules' own. Without `values` it only comes later."""

    rule: str
    text: str
    sufferers: Sequence[int] = ()
    values: tuple[Value, Value] | None = None


class UpfloatingExplainer(UpfloatingBrackets):
    @abstractmethod
    def counted(self, criterion: str) -> str:
        """What a criterion counts, to follow "the number of"."""

    @abstractmethod
    def later_pairs(self, best: PairedBracket, other: PairedBracket) -> BracketDefeat:
        """The two have the same players, and are paired equally well."""

    def groups(self) -> list[Group]:
        return self._reasons.groups()

    def reasons(self, player: PlayerId) -> list[Reason]:
        return self._reasons.of(self.vertex[player])

    @cached_property
    def _reasons(self) -> UpfloatingReasons:
        return UpfloatingReasons(self)

    def against_field(
        self, narrowed: PairingGraph, completion: Completion, bye: int | None
    ) -> Verdict:
        pairs, taker = pair_field(self.round_input, narrowed, self.procedure)
        return self._against([(a.id, b.id) for a, b in pairs], taker.id if taker else None)

    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        return self._against([board[1:] for board in boards], bye)

    def _against(self, boards: Sequence[Sequence[PlayerId]], bye: PlayerId | None) -> Verdict:
        if bye is not None and self.bye is not None and self.vertex[bye] != self.bye:
            return self._against_bye(self.bye, self.vertex[bye])
        for best, other in zip(self.brackets, self._split(boards), strict=False):
            if best != other:
                lost, kept = self._defeat(best, other), set(best.pairs)
                changed = [self.ids(pair) for pair in other.pairs if pair not in kept]
                return Verdict(
                    "worse" if lost.values else "later",
                    lost.rule,
                    f"{first_to_change(self.group_name(best.score))} {lost.text} ({lost.rule}).",
                    self.ids(lost.sufferers),
                    Fraction(best.score, PARTS),
                    lost.values,
                    tuple((higher, lower) for higher, lower in changed),
                )
        return SAME

    def _against_bye(self, best: int, other: int) -> Verdict:
        ours, theirs = (self.procedure.claim(self.field.cards[it]) for it in (best, other))
        values: tuple[Value, Value] | None = None
        if ours[0] != theirs[0]:
            step, values = 0, (Fraction(ours[0], PARTS), Fraction(theirs[0], PARTS))
            why = f"is on {self.score_name(ours[0])}, not {self.points(theirs[0])}"
        elif ours[1] != theirs[1]:
            step, values = 1, (ours[1], theirs[1])
            why = f"has played more {self.encounters} on the same score, {-ours[1]} to {-theirs[1]}"
        else:
            step, why = 2, f"has the same score and as many {self.encounters}, and a larger number"
        rule = self.articles.bye_steps[step]
        text = (
            f"The bye would go to {self.named(other)}. But it is given before anybody is paired, "
            f"and {self.named(best)}, who can take it, {why} ({rule})."
        )
        return Verdict("worse" if values else "later", rule, text, self.ids([other]), values=values)

    def _defeat(self, best: PairedBracket, other: PairedBracket) -> BracketDefeat:
        ours, theirs = best.bracket.upfloaters, other.bracket.upfloaters
        if ours == theirs:
            worse = self._on_criteria(self.procedure.for_pairs, best, other)
            return worse or self.later_pairs(best, other)
        if len(ours) != len(theirs):
            text = (
                f"It would take {self.count(len(theirs))} from lower scores, "
                f"{self.named(*theirs)}, where it needs {len(ours) or 'none'}"
            )
            return BracketDefeat(self.articles.fewest, text, theirs, (len(ours), len(theirs)))
        needed, taken = (
            tuple(Fraction(best.score - self.field.cards[v].score, PARTS) for v in reversed(it))
            for it in (ours, theirs)
        )
        if needed != taken:
            far, near = next(it for it in zip(taken, needed, strict=True) if it[0] != it[1])
            score = best.score - far * PARTS
            lowest = [vertex for vertex in theirs if self.field.cards[vertex].score == score]
            text = (
                f"It would reach further down than it must: to {self.named(*lowest)}, a gap of "
                f"{show_points(far)} where one of {show_points(near)} is possible"
            )
            return BracketDefeat(self.articles.highest, text, lowest, (needed, taken))
        first, instead = min(set(ours) - set(theirs)), min(set(theirs) - set(ours))
        text = (
            f"{self.named(instead)} would move up to it and {self.named(first)} would not. Of "
            "equally good choices, the one with the smaller pairing numbers is taken"
        )
        worse = self._on_criteria(self.procedure.for_upfloaters, best, other)
        return worse or BracketDefeat(self.articles.sets, text)

    def _on_criteria(
        self, criteria: Sequence[UpfloatCriterion], best: PairedBracket, other: PairedBracket
    ) -> BracketDefeat | None:
        for criterion in criteria:
            (ours, _), (theirs, who) = (self._measure(criterion, it) for it in (best, other))
            if ours == theirs:
                continue
            if criterion.counts is Counts.NEXT_GROUP:
                text = (
                    f"What is left of the next group, {self.named(*who)}, would then need more "
                    f"{self.position.entrant}s from below than its size calls for"
                )
            else:
                text = (
                    f"The number of {self.counted(criterion.name)} would be {theirs} instead of "
                    f"{ours}. It concerns {self.named(*who)}"
                )
            return BracketDefeat(criterion.name, text, who, (ours, theirs))
        return None

    def _measure(self, criterion: UpfloatCriterion, made: PairedBracket) -> tuple[int, list[int]]:
        """What a criterion counts in a bracket, and whom."""
        cards = self.field.cards
        if criterion.counts is Counts.NEXT_GROUP:
            left = sorted(set(self.unpaired_below(made)).difference(made.bracket.upfloaters))
            score = next_scores(self.round_input)[made.score]
            group = [vertex for vertex in left if cards[vertex].score == score]
            return int(fewest_upfloaters(self.field, group, left[len(group) :]) > 1), group
        who = bearers(criterion, cards, made.pairs)
        if criterion.counts is Counts.CLASHES:
            return len(who) // 2, who
        return sum(criterion.mark(cards[vertex]) for vertex in who), who
