"""A knockout's reasons: the bracket."""

from collections.abc import Sequence
from functools import cached_property

from upfloat.explaining.reasons import Verdict
from upfloat.explaining.scheduled import ScheduledExplainer
from upfloat.model import Board, PlayerId
from upfloat.schedules.knockout import KnockoutBracket, KnockoutMatch

_IDLE = {
    "knocked out": "has been knocked out",
    "is through": "has won, and waits for the other matches of this stage",
    "goes on without a match": "goes on without a match, having no opponent in the bracket",
    "opponent is absent": "waits for an opponent who is absent",
}


class KnockoutExplainer(ScheduledExplainer):
    principle = "The seeding fixed the bracket, which keeps the top seeds apart until the end."
    colour_principle = "The higher seed has White first, and the colours then alternate."

    @cached_property
    def _matches(self) -> dict[PlayerId | None, KnockoutMatch]:
        """Of this stage, and for third place, by each of their players."""
        bracket = KnockoutBracket(self.position, self._round - 1)
        matches = [*bracket.stages[-1], *filter(None, [bracket.third_place])]
        return {player: match for match in matches for player in match.players}

    def _why_opponent(self, board: Board) -> str:
        both = self.names(board[1:])
        if self._matches[board.white].games:
            return f"The match between {both} is level, so they play again."
        return f"{self.principle} It brings {both} together at this stage."

    def _why_idle(self, player: PlayerId, state: str) -> str:
        return f"{self.name(player)} {_IDLE[state]}."

    def _may_rest(self, player: PlayerId) -> bool:
        return player in self._matches and self._matches[player].winner == player

    def _ban(self, player: PlayerId, opponent: PlayerId) -> str | None:
        both, match = self.names([player, opponent]), self._matches.get(player)
        if out := [each for each in (player, opponent) if each not in self._matches]:
            return f"{self.names(out)} lost at an earlier stage."
        if match is None or opponent not in match.players:
            return f"{self.principle} It has {both} in different matches."
        return None if match.winner is None else f"The match between {both} is already decided."

    def why_not_against(self, player: PlayerId, opponent: PlayerId) -> Verdict:
        if ban := self._ban(player, opponent):
            return Verdict("illegal", self.rule, ban, (player, opponent))
        text = f"{self.names([player, opponent])} may play for third place, if the arbiter wishes."
        return Verdict("later", self.rule, text, (player, opponent))

    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        return self._other_colours(boards)
