"""A round robin's reasons: the Berger table."""

from collections.abc import Sequence
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.base import partners
from upfloat.explaining.reasons import Verdict
from upfloat.explaining.scheduled import ScheduledExplainer
from upfloat.model import Board, PlayerId
from upfloat.schedules.berger import cycle_length, fixtures, scheduled_rounds


class RoundRobinExplainer(ScheduledExplainer):
    principle = "Everybody meets everybody, in the order that the Berger table fixed at the start."
    colour_principle = "The table fixes the colours too."

    @cached_property
    def _meetings(self) -> dict[frozenset[PlayerId], list[int]]:
        found: dict[frozenset[PlayerId], list[int]] = {}
        for number, held in enumerate(self.position.rounds, 1):
            for game in held.games:
                found.setdefault(frozenset(game[:2]), []).append(number)
        return found

    @cached_property
    def _due(self) -> dict[PlayerId | None, PlayerId | None]:
        return partners(fixtures(self.position, self._round))

    def _why_opponent(self, board: Board) -> str:
        return f"{self.principle} It has {self.names(board[1:])} in round {self._round}."

    def _why_idle(self, player: PlayerId, state: str) -> str:
        if (due := self._due[player]) is None:
            each = self.position.entrant
            return f"In an odd field each {each} rests in turn, and now {self.name(player)} does."
        fate = (
            "wins by forfeit" if state == "wins by forfeit" else f"has no {self.position.encounter}"
        )
        return f"{self.name(player)} {fate}: the table gives {self.name(due)}, who is not here."

    def _may_rest(self, player: PlayerId) -> bool:
        return self._due[player] is None

    def _ban(self, player: PlayerId, opponent: PlayerId) -> str | None:
        met = self._meetings.get(frozenset((player, opponent)), [])
        if len(met) * cycle_length(self.position) < self._round:
            return None
        return f"{self.names([player, opponent])} already met in this cycle, in round {met[-1]}."

    def why_not_against(self, player: PlayerId, opponent: PlayerId) -> Verdict:
        if ban := self._ban(player, opponent):
            return Verdict("illegal", self.rule, ban, (player, opponent))
        rounds = [
            f"round {number}"
            for number in range(1, scheduled_rounds(self.position) + 1)
            if partners(fixtures(self.position, number))[player] == opponent
        ]
        when = words.listed(rounds) or "none of this event's rounds"
        text = f"{self.principle} It has {self.names([player, opponent])} in {when}."
        return Verdict("later", self.rule, text, (player, opponent))

    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        for _, white, black in boards:
            if self._due[white] != black:
                return self.why_not_against(white, black)
        return self._other_colours(boards)
