"""What the explainers of round robins and knockouts share: the draw fixes who meets whom."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property

from upfloat.explaining.base import SAME, Explainer
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.model import Board, Colour, PlayerId
from upfloat.model.tournament import present_in


class ScheduledExplainer(Explainer):
    @property
    def rule(self) -> str:
        """What every reason cites: the system's name."""
        return self.position.spec.name

    principle: str
    colour_principle: str

    @abstractmethod
    def _why_opponent(self, board: Board) -> str: ...

    @abstractmethod
    def _why_idle(self, player: PlayerId, state: str) -> str:
        """`state` is as `Pairing.idle` gives it."""

    @abstractmethod
    def _ban(self, player: PlayerId, opponent: PlayerId) -> str | None:
        """Why these two may not meet in this round, if they may not."""

    @abstractmethod
    def _may_rest(self, player: PlayerId) -> bool: ...

    @cached_property
    def _round(self) -> int:
        return self.position.rounds_paired + 1

    @cached_property
    def _idle(self) -> dict[PlayerId, str]:
        return dict(self.pairing.idle)

    def groups(self) -> list[Group]:
        pairs = tuple((board.white, board.black) for board in self.pairing.boards)
        idle = tuple(self._idle)
        return [Group(None, (), (*self.boards, *idle), pairs, idle, self.principle)]

    def reasons(self, player: PlayerId) -> list[Reason]:
        if (board := self.boards.get(player)) is None:
            return [Reason("bye", self.rule, self._why_idle(player, self._idle[player]))]
        opponent = (board.black if board.white == player else board.white,)
        return [
            Reason("opponent", self.rule, self._why_opponent(board), opponent),
            Reason("colour", self.rule, self._why_white(board), opponent),
        ]

    def _why_white(self, board: Board) -> str:
        return f"{self.colour_principle} That gives White to {self.name(board.white)}."

    def why_not_colour(self, player: PlayerId, colour: Colour) -> Verdict:
        return Verdict("worse", self.rule, self.reasons(player)[-1].text, (player,))

    def why_not_bye(self, player: PlayerId) -> Verdict:
        if player in self._idle and self._may_rest(player):
            return Verdict("same", "", self.reasons(player)[0].text)
        return Verdict("illegal", self.rule, self.reasons(player)[0].text, (player,))

    def breaches(self, boards: Sequence[Board], byes: Sequence[PlayerId]) -> list[Verdict]:
        present = present_in(self.position, self._round)
        found = []
        for _, white, black in boards:
            out = [player for player in (white, black) if player not in present]
            absent = f"{self.names(out)} should not have been paired."
            if text := absent if out else self._ban(white, black):
                found.append(Verdict("illegal", self.rule, text, (white, black)))
        for player in byes:
            if not self._may_rest(player):
                text = f"{self.name(player)} is not due a round off. {self.principle}"
                found.append(Verdict("illegal", self.rule, text, (player,)))
        return found

    def _other_colours(self, boards: Sequence[Board]) -> Verdict:
        for board in boards:
            if (due := self.boards.get(board.white)) and due.white != board.white:
                text = f"The colours are reversed. {self._why_white(due)}"
                return Verdict("worse", self.rule, text, (board.white, board.black))
        return SAME
