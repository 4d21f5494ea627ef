"""The Double-Swiss system's explainer. Game 1 of a match is paired, and game 2 only follows it."""

from collections.abc import Sequence
from functools import cached_property

from upfloat.explaining.base import SAME
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.explaining.upfloating.identifier import IdentifierExplainer
from upfloat.model import Board, Colour, PlayerId
from upfloat.model.choices import ReasonTopic
from upfloat.model.matches import allocated_byes
from upfloat.pairing.cards import WHITE, Card
from upfloat.pairing.upfloating.round import Procedure
from upfloat.systems.double_swiss import round as double_swiss


class DoubleSwissExplainer(IdentifierExplainer):
    @cached_property
    def procedure(self) -> Procedure:
        return double_swiss.procedure(self.round_input)

    def counted(self, criterion: str) -> str:
        who = "players moved up" if criterion == "C7" else "opponents of those moved up"
        return f"{who} who also met someone on another score in the last match"

    def ban(self, player: PlayerId, opponent: PlayerId) -> Verdict | None:
        if self.field.ban(self.vertex[player], self.vertex[opponent]) != "C1":
            return super().ban(player, opponent)
        last = max(
            number
            for number, held in enumerate(self.position.rounds, 1)
            for game in held.games
            if {game.white, game.black} == {player, opponent}
        )
        text = (
            f"{self.names([player, opponent])} met in match {(last + 1) // 2}, and nobody plays a "
            "second match against the same opponent"
        )
        return self.illegal("C1", text, player, opponent)

    def allocate(self, higher: Card, lower: Card) -> str:
        return double_swiss.allocation(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, str]:
        colour, article = double_swiss.colour_rule(higher, lower)
        if not colour:
            return article, f"{self.by_lot(higher)} ({article})."
        white, black = (higher, lower) if colour == WHITE else (lower, higher)
        equal = "Both have begun as many matches with White"
        why = {
            "4.3.2": f"It goes to the one who has begun fewer matches with White: "
            f"{white.colours.count(WHITE)} against {black.colours.count(WHITE)}",
            "4.3.3": f"{equal}, and the last time their colours differed, "
            f"{self.name(black.id)} began with White",
            "4.3.4": f"{equal} and their colours have never differed, so the higher-ranked, "
            f"{self.name(higher.id)}, changes colour",
            "4.3.5": f"{equal} and {self.name(higher.id)} has played no game, so "
            f"{self.name(lower.id)} changes colour",
        }[article]
        return article, f"{self.name(white.id)} has White in game 1. {why} ({article})."


class SecondGameExplainer(DoubleSwissExplainer):
    @cached_property
    def _first(self) -> int:
        return self.position.rounds_paired

    @cached_property
    def _rule(self) -> str:
        return (
            f"This is game 2 of match {(self._first + 1) // 2}, which keeps the pairs and byes of "
            f"round {self._first}, with colours reversed"
        )

    def groups(self) -> list[Group]:
        pairs = tuple(board[1:] for board in self.pairing.boards)
        text = f"{self._rule} (4.4). For how the match was paired, see round {self._first}."
        return [Group(None, (), tuple(self.boards), pairs, (), text)]

    def reasons(self, player: PlayerId) -> list[Reason]:
        text = self.groups()[0].text
        if (opponent := self.opponent(player)) is not None:
            return [Reason("opponent", "4.4", text, (opponent,))]
        why = dict(self.pairing.idle).get(player, "pairing-allocated bye")
        about: ReasonTopic = "bye" if player == self.pairing.bye else "absence"
        return [Reason(about, "4.4", f"{self.name(player)}: {why}. {text}")]

    def why_not_against(self, player: PlayerId, opponent: PlayerId) -> Verdict:
        return self.illegal("4.4", self._rule, player, opponent)

    def why_not_colour(self, player: PlayerId, colour: Colour) -> Verdict:
        return self.illegal("4.4", self._rule, player)

    def why_not_bye(self, player: PlayerId) -> Verdict:
        return self.illegal("4.4", self._rule, player)

    def breaches(self, boards: Sequence[Board], byes: Sequence[PlayerId]) -> list[Verdict]:
        due = set()
        for game in self.position.round(self._first).games:
            due.add((game.black, game.white))
            if not game.colours_known:
                due.add((game.white, game.black))
        wrong = [player for board in boards if board[1:] not in due for player in board[1:]]
        wrong += [it for it in byes if it not in allocated_byes(self.position, self._first)]
        text = f"{self._rule}. That does not hold for {self.names(wrong)}"
        return [self.illegal("4.4", text, *wrong)] if wrong else []

    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        """With no breach, a game can be missing only because a player was absent."""
        return SAME
