"""The Double-Swiss system's explainer. Game 1 of a match is paired, and game 2 only follows it."""

from collections.abc import Sequence
from functools import cached_property

from upfloat.explaining.answers import answer_first
from upfloat.explaining.base import SAME
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.explaining.upfloating.identifier import IdentifierExplainer
from upfloat.messages import Message, sentences, template
from upfloat.model import Board, ByeKind, Colour, PlayerId
from upfloat.model.choices import ReasonTopic
from upfloat.model.matches import allocated_byes
from upfloat.pairing import idle
from upfloat.pairing.cards import WHITE, Card
from upfloat.pairing.upfloating.round import Procedure
from upfloat.systems.double_swiss import round as double_swiss


class DoubleSwissExplainer(IdentifierExplainer):
    """Explains game 1 of a match, for which the players are paired."""

    @cached_property
    def procedure(self) -> Procedure:
        return double_swiss.procedure(self.round_input)

    def worse_by(self, criterion: str, found: int, least: int) -> Message:
        return Message(
            "worse-by-criterion",
            template(
                "The number of players who move up and also met someone with a different score in "
                "the last match would be {found} instead of {least}."
            )
            if criterion == "C7"
            else template(
                "The number of players who meet someone who moves up, and also met someone with a "
                "different score in the last match, would be {found} instead of {least}."
            ),
            found=found,
            least=least,
        )

    def ban(self, player: PlayerId, opponent: PlayerId) -> Verdict | None:
        if self.field.ban(self.vertex[player], self.vertex[opponent]) != "C1":
            return super().ban(player, opponent)
        last = max(
            number
            for number, earlier in enumerate(self.position.rounds, 1)
            for game in earlier.games
            if {game.white, game.black} == {player, opponent}
        )
        text = Message(
            "met-in-match",
            "{players} met in match {match}, and nobody plays a second match against the same "
            "opponent.",
            players=self.names([player, opponent]),
            match=(last + 1) // 2,
            citation=self.citation("C1"),
        )
        return self.illegal("C1", text, player, opponent)

    def allocate(self, higher: Card, lower: Card) -> str:
        return double_swiss.allocation(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, Message]:
        colour, article = double_swiss.colour_rule(higher, lower)
        if not colour:
            return article, self.by_lot(higher, article)
        white, black = (higher, lower) if colour == WHITE else (lower, higher)
        outcome = Message(
            "white-in-game-one", "{player} has White in game 1.", player=self.name(white.id)
        )
        why = {
            "4.3.2": Message(
                "began-fewer-with-white",
                "White goes to the player who has started fewer matches with White: {fewer} "
                "compared with {more}.",
                fewer=white.colours.count(WHITE),
                more=black.colours.count(WHITE),
                rule="4.3.2",
            ),
            "4.3.3": Message(
                "began-last-with-white",
                "Both have started the same number of matches with White. The last time that they "
                "had different colours, {player} started with White.",
                player=self.name(black.id),
                rule="4.3.3",
            ),
            "4.3.4": Message(
                "higher-changes-colour",
                "Both have started the same number of matches with White and have never had "
                "different colours, so the higher-ranked player, {player}, changes colour.",
                player=self.name(higher.id),
                rule="4.3.4",
            ),
            "4.3.5": Message(
                "lower-changes-colour",
                "Both have started the same number of matches with White and {higher} has not "
                "played a game yet, so {lower} changes colour.",
                higher=self.name(higher.id),
                lower=self.name(lower.id),
                rule="4.3.5",
            ),
        }[article]
        return article, sentences(outcome, why)


class SecondGameExplainer(DoubleSwissExplainer):
    """Explains game 2 of a match, which has the boards of game 1 with colours reversed."""

    @cached_property
    def _first(self) -> int:
        return self.position.rounds_paired

    @cached_property
    def _rule(self) -> Message:
        return Message(
            "second-game-keeps-pairs",
            "This is game 2 of match {match}, which keeps the pairs and byes of round {round}, "
            "with colours reversed.",
            match=(self._first + 1) // 2,
            round=self._first,
            rule="4.4",
        )

    def groups(self) -> list[Group]:
        pairs = tuple((board.white, board.black) for board in self.pairing.boards)
        pointer = Message(
            "see-first-game", "For how the match was paired, see round {round}.", round=self._first
        )
        text = sentences(self._rule, pointer)
        return [Group(None, (), tuple(self.boards), pairs, (), text)]

    def reasons(self, player: PlayerId) -> list[Reason]:
        text = self.groups()[0].text
        if (opponent := self.opponent(player)) is not None:
            return [Reason("opponent", "4.4", text, (opponent,))]
        state = dict(self.pairing.idle).get(player, idle.ON_BYE[ByeKind.PAIRING_ALLOCATED])
        why = Message(
            "idle-in-second-game", "{player}: {state}.", player=self.name(player), state=state
        )
        why = why.renamed(lambda who: self.name(who.id))  # the state has the names of that time
        about: ReasonTopic = "bye" if player == self.pairing.bye else "absence"
        return [Reason(about, "4.4", sentences(why, text))]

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
        pairs = ((board.white, board.black) for board in boards)
        wrong = [player for pair in pairs if pair not in due for player in pair]
        due_byes = allocated_byes(self.position, self._first)
        wrong += [player for player in byes if player not in due_byes]
        if not wrong:
            return []
        breach = Message(
            "second-game-differs", "That does not apply to {players}.", players=self.names(wrong)
        )
        return [answer_first(self.illegal("4.4", sentences(self._rule, breach), *wrong))]

    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        """Return `SAME`: with no breach, a game is missing only if a player was absent."""
        return SAME
