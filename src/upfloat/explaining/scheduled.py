"""What the explainers of round robins and knockouts share: the draw fixes who meets whom."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property

from upfloat.explaining.base import SAME, Explainer
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.messages import Message, sentences
from upfloat.model import Board, Colour, PlayerId
from upfloat.model.tournament import present_in


class ScheduledExplainer(Explainer):
    """Explains a system whose draw or table fixes who meets whom."""

    @property
    def rule(self) -> str:
        """What every reason cites: the system's name."""
        return self.position.spec.name

    principle: Message
    """A whole sentence on how the system decides who meets whom."""
    colour_principle: Message
    """A whole sentence on how the system decides who has White."""

    @abstractmethod
    def _why_opponent(self, board: Board) -> Message:
        """Return why the two players of a board meet."""

    @abstractmethod
    def _why_idle(self, player: PlayerId, state: str) -> Message:
        """Return why a player has no game. `state` is as `Pairing.idle` gives it."""

    @abstractmethod
    def _ban(self, player: PlayerId, opponent: PlayerId) -> Message | None:
        """Return why these two may not meet in this round, or None if they may."""

    @abstractmethod
    def _may_rest(self, player: PlayerId) -> bool:
        """Return whether the player is due a round off."""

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

    def _why_white(self, board: Board) -> Message:
        white = self.name(board.white)
        outcome = Message("schedule-gives-white", "That gives White to {player}.", player=white)
        return sentences(self.colour_principle, outcome)

    def why_not_colour(self, player: PlayerId, colour: Colour) -> Verdict:
        return Verdict("worse", self.rule, self.reasons(player)[-1].text, (player,))

    def why_not_bye(self, player: PlayerId) -> Verdict:
        if player in self._idle and self._may_rest(player):
            return Verdict("same", "", self.reasons(player)[0].text)
        return Verdict("illegal", self.rule, self.reasons(player)[0].text, (player,))

    def breaches(self, boards: Sequence[Board], byes: Sequence[PlayerId]) -> list[Verdict]:
        present = present_in(self.position, self._round)
        found = []
        for board in boards:
            pair = board.white, board.black
            absent = [player for player in pair if player not in present]
            if text := self.not_to_be_paired(absent) if absent else self._ban(*pair):
                found.append(Verdict("illegal", self.rule, text, pair))
        for player in byes:
            if not self._may_rest(player):
                not_due = Message(
                    "round-off-not-due",
                    "It is not the turn of {player} to sit out a round.",
                    player=self.name(player),
                )
                text = sentences(not_due, self.principle)
                found.append(Verdict("illegal", self.rule, text, (player,)))
        return found

    def _other_colours(self, boards: Sequence[Board]) -> Verdict:
        for board in boards:
            if (due := self.boards.get(board.white)) and due.white != board.white:
                swapped = Message("colours-are-reversed", "The colours are reversed.")
                text = sentences(swapped, self._why_white(due))
                return Verdict("worse", self.rule, text, (board.white, board.black))
        return SAME
