"""A knockout's reasons: the bracket."""

from collections.abc import Sequence
from functools import cached_property

from upfloat.explaining.reasons import Verdict
from upfloat.explaining.scheduled import ScheduledExplainer
from upfloat.messages import Message, sentences, template
from upfloat.model import Board, PlayerId
from upfloat.pairing import idle
from upfloat.schedules.knockout import KnockoutBracket, KnockoutMatch

_IDLE = {
    idle.KNOCKED_OUT.code: template("{player} has been knocked out."),
    idle.IS_THROUGH.code: template(
        "{player} has won, and waits for the other matches of this stage."
    ),
    idle.WALKOVER.code: template(
        "{player} has no opponent in the bracket, and so advances without playing."
    ),
    idle.OPPONENT_ABSENT.code: template("{player} waits for an opponent who is absent."),
}


class KnockoutExplainer(ScheduledExplainer):
    """Explains a round of a knockout by its bracket."""

    principle = Message(
        "knockout-rule",
        "The bracket was fixed by the seeding, and keeps the top seeds apart until the end.",
    )
    colour_principle = Message(
        "knockout-colours", "The higher seed has White first, and the colours then alternate."
    )

    @cached_property
    def _matches(self) -> dict[PlayerId | None, KnockoutMatch]:
        """The matches of this stage and for third place, by each of their players."""
        bracket = KnockoutBracket(self.position, self._round - 1)
        matches = [*bracket.stages[-1], *filter(None, [bracket.third_place])]
        return {player: match for match in matches for player in match.players}

    def _why_opponent(self, board: Board) -> Message:
        both = self.names([board.white, board.black])
        if self._matches[board.white].games:
            return Message(
                "knockout-replay",
                "The match between {players} is tied, so they play again.",
                players=both,
            )
        meeting = Message(
            "bracket-joins", "In the bracket, {players} meet at this stage.", players=both
        )
        return sentences(meeting, self.principle)

    def _why_idle(self, player: PlayerId, state: str) -> Message:
        return Message("knockout-no-game", _IDLE[idle.code_of(state)], player=self.name(player))

    def _may_rest(self, player: PlayerId) -> bool:
        return player in self._matches and self._matches[player].winner == player

    def _ban(self, player: PlayerId, opponent: PlayerId) -> Message | None:
        both, match = self.names([player, opponent]), self._matches.get(player)
        if out := [entrant for entrant in (player, opponent) if entrant not in self._matches]:
            return Message(
                "lost-earlier", "{players} lost at an earlier stage.", players=self.names(out)
            )
        if match is None or opponent not in match.players:
            apart = Message(
                "bracket-parts", "In the bracket, {players} are in different matches.", players=both
            )
            return sentences(apart, self.principle)
        if match.winner is None:
            return None
        return Message(
            "knockout-match-decided",
            "The match between {players} is already decided.",
            players=both,
        )

    def why_not_against(self, player: PlayerId, opponent: PlayerId) -> Verdict:
        if ban := self._ban(player, opponent):
            return Verdict("illegal", self.rule, ban, (player, opponent))
        text = Message(
            "third-place-is-optional",
            "{players} may play for third place, if the arbiter wishes.",
            players=self.names([player, opponent]),
        )
        return Verdict("later", self.rule, text, (player, opponent))

    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        return self._other_colours(boards)
