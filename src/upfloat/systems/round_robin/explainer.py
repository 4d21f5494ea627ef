"""A round robin's reasons: the Berger table."""

from collections.abc import Sequence
from functools import cached_property

from upfloat.explaining.base import partners
from upfloat.explaining.reasons import Verdict
from upfloat.explaining.scheduled import ScheduledExplainer
from upfloat.messages import Message, sentences, template
from upfloat.model import Board, PlayerId
from upfloat.pairing import idle
from upfloat.schedules.berger import cycle_length, fixtures, scheduled_rounds


class RoundRobinExplainer(ScheduledExplainer):
    """Explains a round of a round robin by the Berger table."""

    principle = Message(
        "round-robin-rule",
        "Everybody meets everybody, in the order that the Berger table fixed at the start.",
    )
    colour_principle = Message("round-robin-colours", "The table fixes the colours too.")

    @cached_property
    def _meetings(self) -> dict[frozenset[PlayerId], list[int]]:
        found: dict[frozenset[PlayerId], list[int]] = {}
        for number, recorded in enumerate(self.position.rounds, 1):
            for game in recorded.games:
                found.setdefault(frozenset((game.white, game.black)), []).append(number)
        return found

    @cached_property
    def _due(self) -> dict[PlayerId | None, PlayerId | None]:
        return partners(fixtures(self.position, self._round))

    def _why_opponent(self, board: Board) -> Message:
        return self._when_due(board.white, board.black, [self._round])

    def _when_due(self, player: PlayerId, opponent: PlayerId, rounds: Sequence[int]) -> Message:
        """Say in which rounds the table has the game of these two."""
        both = self.names([player, opponent])
        if rounds:
            when = Message.plural(
                "table-has-game",
                "It has {players} in round {rounds}.",
                "It has {players} in rounds {rounds}.",
                count=len(rounds),
                players=both,
                rounds=tuple(rounds),
            )
        else:
            when = Message(
                "table-lacks-game", "It has {players} in none of this event's rounds.", players=both
            )
        return sentences(self.principle, when)

    def _why_idle(self, player: PlayerId, state: str) -> Message:
        if (due := self._due[player]) is None:
            return Message(
                "rests-in-turn",
                template("In an odd field each team rests in turn, and now {player} does.")
                if self.is_for_teams
                else template("In an odd field each player rests in turn, and now {player} does."),
                player=self.name(player),
            )
        if idle.code_of(state) == idle.WINS_BY_FORFEIT.code:
            text = template(
                "{player} wins by forfeit: the table gives {opponent}, who is not here."
            )
        elif self.is_for_teams:
            text = template("{player} has no match: the table gives {opponent}, who is not here.")
        else:
            text = template("{player} has no game: the table gives {opponent}, who is not here.")
        return Message(
            "table-opponent-away", text, player=self.name(player), opponent=self.name(due)
        )

    def _may_rest(self, player: PlayerId) -> bool:
        return self._due[player] is None

    def _ban(self, player: PlayerId, opponent: PlayerId) -> Message | None:
        met = self._meetings.get(frozenset((player, opponent)), [])
        if len(met) * cycle_length(self.position) < self._round:
            return None
        return Message(
            "met-in-this-cycle",
            "{players} already met in this cycle, in round {round}.",
            players=self.names([player, opponent]),
            round=met[-1],
        )

    def why_not_against(self, player: PlayerId, opponent: PlayerId) -> Verdict:
        if ban := self._ban(player, opponent):
            return Verdict("illegal", self.rule, ban, (player, opponent))
        rounds = [
            number
            for number in range(1, scheduled_rounds(self.position) + 1)
            if partners(fixtures(self.position, number))[player] == opponent
        ]
        text = self._when_due(player, opponent, rounds)
        return Verdict("later", self.rule, text, (player, opponent))

    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        for board in boards:
            if self._due[board.white] != board.black:
                return self.why_not_against(board.white, board.black)
        return self._other_colours(boards)
