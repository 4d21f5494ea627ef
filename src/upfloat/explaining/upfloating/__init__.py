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
from upfloat.messages import Message, sentences, template
from upfloat.model import Board, PlayerId
from upfloat.model.points import PARTS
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
    text: Message
    sufferers: Sequence[int] = ()
    values: tuple[Value, Value] | None = None


class UpfloatingExplainer(UpfloatingBrackets):
    """Explains a system in which each bracket takes the players it needs from lower scores."""

    @abstractmethod
    def worse_by(self, criterion: str, found: int, least: int) -> Message:
        """Return that what a criterion counts would be `found`, where it can be `least`."""

    @abstractmethod
    def later_pairs(self, best: PairedBracket, other: PairedBracket) -> BracketDefeat:
        """Return why `other` comes later, though it has the same players and is as good."""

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
        return self._against([(board.white, board.black) for board in boards], bye)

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
                    sentences(first_to_change(self.group_name(best.score)), lost.text),
                    self.ids(lost.sufferers),
                    Fraction(best.score, PARTS),
                    lost.values,
                    tuple((higher, lower) for higher, lower in changed),
                )
        return SAME

    def _against_bye(self, best: int, other: int) -> Verdict:
        """Return why the bye goes to `best` and not to `other`."""
        ours, theirs = (self.procedure.claim(self.field.cards[vertex]) for vertex in (best, other))
        values: tuple[Value, Value] | None = None
        taker = self.named(best)
        by_score, by_games, by_number = self.articles.bye_steps
        if ours[0] != theirs[0]:
            rule, values = by_score, (Fraction(ours[0], PARTS), Fraction(theirs[0], PARTS))
            why = Message(
                "bye-first-lower-score",
                "But the bye is given before anybody is paired. {player} can have it, and has a "
                "lower score: {score} instead of {other_score}.",
                player=taker,
                score=self.score_name(ours[0]),
                other_score=self.points(theirs[0]),
                rule=rule,
            )
        elif ours[1] != theirs[1]:
            rule, values = by_games, (ours[1], theirs[1])
            why = Message(
                "bye-first-played-more",
                template(
                    "But the bye is given before anybody is paired. {player} can have it, has the "
                    "same score, and has played more matches: {more} instead of {fewer}."
                )
                if self.counts_matches
                else template(
                    "But the bye is given before anybody is paired. {player} can have it, has the "
                    "same score, and has played more games: {more} instead of {fewer}."
                ),
                player=taker,
                more=-ours[1],
                fewer=-theirs[1],
                rule=rule,
            )
        else:
            rule = by_number
            why = Message(
                "bye-first-larger-number",
                template(
                    "But the bye is given before anybody is paired. {player} can have it, has the "
                    "same score and the same number of matches, and has a larger pairing number."
                )
                if self.counts_matches
                else template(
                    "But the bye is given before anybody is paired. {player} can have it, has the "
                    "same score and the same number of games, and has a larger pairing number."
                ),
                player=taker,
                rule=rule,
            )
        text = sentences(self.bye_would_go_to(self.field.cards[other].id), why)
        return Verdict("worse" if values else "later", rule, text, self.ids([other]), values=values)

    def _defeat(self, best: PairedBracket, other: PairedBracket) -> BracketDefeat:
        """Return the first rule by which `other` loses to the rules' own bracket."""
        ours, theirs = best.bracket.upfloaters, other.bracket.upfloaters
        if ours == theirs:
            worse = self._on_criteria(self.procedure.for_pairs, best, other)
            return worse or self.later_pairs(best, other)
        if len(ours) != len(theirs):
            text = Message(
                "takes-too-many-up",
                template(
                    "That group would take {entrants} with lower scores ({players}), although it "
                    "needs only {needed}."
                )
                if ours
                else template(
                    "That group would take {entrants} with lower scores ({players}), although it "
                    "needs none."
                ),
                entrants=self.count(len(theirs)),
                players=self.named(*theirs),
                needed=len(ours),
                rule=self.articles.fewest,
            )
            return BracketDefeat(self.articles.fewest, text, theirs, (len(ours), len(theirs)))
        cards = self.field.cards
        needed, taken = (
            tuple(
                Fraction(best.score - cards[vertex].score, PARTS) for vertex in reversed(moved_up)
            )
            for moved_up in (ours, theirs)
        )
        if needed != taken:
            far, near = next(
                (far, near) for far, near in zip(taken, needed, strict=True) if far != near
            )
            score = best.score - far * PARTS
            lowest = [vertex for vertex in theirs if cards[vertex].score == score]
            text = Message(
                "reaches-too-far-down",
                "That group would take {players} from further down than necessary. The difference "
                "in score would be {gap}, although {least} is possible.",
                players=self.named(*lowest),
                gap=far,
                least=near,
                rule=self.articles.highest,
            )
            return BracketDefeat(self.articles.highest, text, lowest, (needed, taken))
        first, instead = min(set(ours) - set(theirs)), min(set(theirs) - set(ours))
        text = Message(
            "another-would-move-up",
            "{instead} would move up to it and {player} would not. When two choices are equally "
            "good, the one with the smaller pairing numbers is used.",
            instead=self.named(instead),
            player=self.named(first),
            rule=self.articles.sets,
        )
        worse = self._on_criteria(self.procedure.for_upfloaters, best, other)
        return worse or BracketDefeat(self.articles.sets, text)

    def _on_criteria(
        self, criteria: Sequence[UpfloatCriterion], best: PairedBracket, other: PairedBracket
    ) -> BracketDefeat | None:
        for criterion in criteria:
            (ours, _), (theirs, who) = (self._measure(criterion, made) for made in (best, other))
            if ours == theirs:
                continue
            if criterion.counts is Counts.NEXT_GROUP:
                text = Message(
                    "next-group-needs-more",
                    template(
                        "The rest of the next group ({players}) would then need more teams from "
                        "lower groups than a group of its size should."
                    )
                    if self.is_for_teams
                    else template(
                        "The rest of the next group ({players}) would then need more players from "
                        "lower groups than a group of its size should."
                    ),
                    players=self.named(*who),
                    rule=criterion.name,
                )
            else:
                concerns = Message(
                    "criterion-concerns",
                    "This affects {players}.",
                    players=self.named(*who),
                    rule=criterion.name,
                )
                text = sentences(self.worse_by(criterion.name, theirs, ours), concerns)
            return BracketDefeat(criterion.name, text, who, (ours, theirs))
        return None

    def _measure(self, criterion: UpfloatCriterion, made: PairedBracket) -> tuple[int, list[int]]:
        """Return what a criterion counts in a bracket, and whom it concerns."""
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
