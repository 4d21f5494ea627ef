"""The `club` system's reasons: scoregroup by scoregroup, and then the colours."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from upfloat.explaining import words
from upfloat.explaining.informal import InformalExplainer, Partners
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.model import Board, Colour, PlayerId
from upfloat.model.points import PARTS
from upfloat.pairing.cards import Card
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.club.round import ColourGround, colour_rule, pairs_of, ranking

_MOST_PAIRS = "Each group makes as many pairs as it can"
_FROM_ABOVE = "Whoever comes down to a group takes the highest-ranked player there who is possible"
_FLOAT = "Those who move down are the lowest-ranked that the group can spare"
_HALVES = "The top half of a group meets the bottom half, in order as far as possible"
_COLOUR_GROUNDS: dict[ColourGround, str] = {
    "balance": "set against their games with Black, {black} has had more Whites",
    "last difference": "when their colours last differed, {black} had it",
    "alternation": "their colours are level, so the higher-ranked who has played changes colour",
    "lot": "neither has played a game, so the colours alternate down the boards",
}


class _Step(NamedTuple):
    """One scoregroup, without the player who has the bye."""

    score: int
    moved_down: list[int]
    residents: list[int]
    pairs: list[tuple[int, int]]
    left_over: list[int]

    @property
    def name(self) -> str:
        return f"the group on {words.points(self.score)}"


class ClubExplainer(InformalExplainer):
    def ranking(self) -> list[Card]:
        return ranking(self.round_input)

    def pairs_of(self, field: PairingGraph) -> list[tuple[int, int]]:
        return pairs_of(self.round_input, field)

    def _steps_of(self, partners: Partners) -> Iterator[_Step]:
        moved_down: list[int] = []
        for group in self.field.scoregroups:
            if residents := [vertex for vertex in group if vertex in partners]:
                pairs = sorted((partners[it], it) for it in residents if partners[it] < it)
                left = [it for it in (*moved_down, *residents) if partners[it] >= group.stop]
                yield _Step(self.field.cards[group.start].score, moved_down, residents, pairs, left)
                moved_down = left

    @cached_property
    def _steps(self) -> dict[int, _Step]:
        """By score."""
        return {step.score: step for step in self._steps_of(self._partners)}

    def groups(self) -> list[Group]:
        return [self._group(step) for step in self._steps.values()]

    def _group(self, step: _Step) -> Group:
        above, left = self.ids(step.moved_down), self.ids(step.left_over)
        text = f"{step.name.capitalize()} has {words.count(len(step.residents), 'player')} to pair"
        text += f", joined from above by {self.names(above)}" if above else ""
        text += f". It makes {words.count(len(step.pairs), 'pair')}"
        text += f", and passes {self.names(left)} down." if left else "."
        cards = self.field.cards
        pairs = tuple((cards[higher].id, cards[lower].id) for higher, lower in step.pairs)
        return Group(
            Fraction(step.score, PARTS), above, self.ids(step.residents), pairs, left, text
        )

    def _board_reasons(self, vertex: int) -> Iterator[Reason]:
        opponent, cards = self._partners[vertex], self.field.cards
        higher, lower = sorted((vertex, opponent))
        home, step = self._steps[cards[higher].score], self._steps[cards[lower].score]
        if home is step:
            text = f"Both are in {step.name}. {_HALVES}, with no rematch."
            yield Reason("opponent", self.rule, text, self.ids([opponent]))
        else:
            if vertex == higher:
                text = f"Not everyone in {home.name} can be paired there. {_FLOAT}."
                yield Reason("float", self.rule, text)
            text = f"{self.named(higher)} came down to {step.name}. {_FROM_ABOVE}."
            yield Reason("opponent", self.rule, text, self.ids([opponent]))
            free = [it for it in step.residents if it < lower and self._partners[it] > higher]
            yield from self._passed_over(higher, free)
        text = self._colour_text(self.boards[cards[vertex].id])
        yield Reason("colour", self.rule, text, self.ids([opponent]))

    def _colour_text(self, board: Board) -> str:
        higher, lower = sorted((self.vertex[board.white], self.vertex[board.black]))
        _colour, ground = colour_rule(self.field.cards[higher], self.field.cards[lower])
        why = _COLOUR_GROUNDS[ground].format(black=self.name(board.black))
        return f"{self.name(board.white)} has White: {why}."

    def why_not_colour(self, player: PlayerId, colour: Colour) -> Verdict:
        board = self.boards.get(player)
        why = self._colour_text(board) if board else f"{self.name(player)} has the bye."
        return Verdict("worse", self.rule, f"{why} Colours never change who meets whom.", (player,))

    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        verdict = super().compare(boards, bye)
        if verdict.kind == "same":
            for board in boards:
                if (due := self.boards[board.white]).white != board.white:
                    text = f"The colours are reversed. By the rules {self._colour_text(due)}"
                    return Verdict("worse", self.rule, text, (board.white, board.black))
        return verdict

    def _first_change(self, other: Partners) -> Verdict:
        steps = zip(self._steps.values(), self._steps_of(other), strict=True)
        best, step = next((best, step) for best, step in steps if best.pairs != step.pairs)
        return self._change_in(best, step, other)._replace(score=Fraction(best.score, PARTS))

    def _change_in(self, best: _Step, step: _Step, other: Partners) -> Verdict:
        dropped = self.ids([it for it in step.left_over if it not in best.left_over])
        if len(step.pairs) < len(best.pairs):
            text = (
                f"{_MOST_PAIRS}, and {best.name} would make {len(step.pairs)} instead of "
                f"{len(best.pairs)}. {self.names(dropped)} would move down."
            )
            values = len(best.left_over), len(step.left_over)
            return Verdict("worse", self.rule, text, dropped, values=values)
        chooser = next(ours for ours, due in best.pairs if other[ours] != due)
        if chooser in best.moved_down:
            return self._other_choice(chooser, other, f"{_FROM_ABOVE}.")
        if dropped:
            spared = self.ids([it for it in best.left_over if it not in step.left_over])
            text = (
                f"{self.names(dropped)} would move down from {best.name} instead of "
                f"{self.names(spared)}. {_FLOAT}."
            )
            return Verdict("later", self.rule, text, dropped)
        return self._other_choice(chooser, other, f"{_HALVES}.")
