"""What the explainers of all Swiss systems share: the absolute rules, in words."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.base import Explainer
from upfloat.explaining.reasons import Verdict
from upfloat.messages import Message
from upfloat.model import Board, ByeKind, PlayerId
from upfloat.model.pairing import NO_PINS
from upfloat.pairing.cards import WHITE, Card
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.round_input import RoundInput


def colour_name(colour: str) -> str:
    return "White" if colour == WHITE else "Black"


def by_the_draw(
    initial: str, who: str, number: int, top: str = "the first player", encounter: str = "game"
) -> str:
    """The colours of two who have had none. `who` says whose `number` decides."""
    parity, drawn = ("odd", "that colour") if number % 2 else ("even", "the other colour")
    return (
        f"Neither has played a {encounter}, so the draw for colours decides: it gave "
        f"{initial.title()} to {top}. {who}: an {parity} place, which has {drawn}"
    )


def paired_place(number: int) -> str:
    return f"{words.ordinal(number)} of those who have been paired"


def first_to_change(group: str) -> str:
    return f"Groups are paired from the top, and the first to change would be {group}."


class SwissExplainer(Explainer):
    barred_by = "has already won a round without playing"
    """What bars a player from the bye, other than an earlier one."""

    @cached_property
    def _prepared(self) -> tuple[RoundInput, PairingGraph]:
        return self.solver.prepare_round(self.position, NO_PINS)

    @property
    def round_input(self) -> RoundInput:
        return self._prepared[0]

    @property
    def field(self) -> PairingGraph:
        """Everyone to be paired, in the system's ranking order."""
        return self._prepared[1]

    @cached_property
    def vertex(self) -> dict[PlayerId, int]:
        return {card.id: vertex for vertex, card in enumerate(self.field.cards)}

    def card(self, player: PlayerId) -> Card:
        return self.field.cards[self.vertex[player]]

    def ids(self, vertices: Sequence[int]) -> tuple[PlayerId, ...]:
        return tuple(self.field.cards[vertex].id for vertex in vertices)

    def named(self, *vertices: int) -> Message:
        return self.names(self.ids(vertices))

    def points(self, score: int) -> str:
        return words.points(score)

    def score_name(self, score: int) -> str:
        return self.points(score)

    def odd_field(self) -> Message:
        """Return that the number to be paired is odd, so that there is a bye."""
        return Message(
            "odd-field",
            "There are {entrants}, an odd number, so one has the bye.",
            entrants=self.count(self.field.size),
        )

    def count(self, number: int) -> Message:
        """Name a number of those who are paired, as "3 players" or "3 teams"."""
        return words.teams(number) if self.is_for_teams else words.players(number)

    def plain_reason_apart(self, player: PlayerId, opponent: PlayerId) -> str:
        """Return that their scores are too far apart, unless a board of the round spans as much."""
        high, low = self.card(player), self.card(opponent)
        if high.score < low.score:
            high, low = low, high
        spans = (
            sorted((self.card(board.white).score, self.card(board.black).score))
            for board in self.pairing.boards
        )
        if high.score == low.score or any(
            lower <= low.score and higher >= high.score for lower, higher in spans
        ):
            return ""
        return (
            f"Their scores are too far apart: {self.name(high.id)} has {self.points(high.score)} "
            f"and {self.name(low.id)} has {self.score_name(low.score)}. Opponents should have the "
            "same score, or as nearly as possible, and this round can be paired without a "
            f"{self.position.encounter} across that gap."
        )

    def illegal(self, rule: str, text: str, *players: PlayerId) -> Verdict:
        """`rule` may be the Dutch name of a rule that every FIDE system has."""
        cites = self.position.spec.cites
        rule = cites.of(rule) if cites else rule
        citation = f" ({rule})" if cites and rule != "forbidden" else ""
        return Verdict("illegal", rule, f"{text}{citation}.", players)

    def ban(self, player: PlayerId, opponent: PlayerId) -> Verdict | None:
        """Why these two may not meet, if they may not."""
        rule = self.field.ban(self.vertex[player], self.vertex[opponent])
        if rule is None:
            return None
        both = self.names([player, opponent])
        if rule == "C1":
            met = next(
                number
                for number, held in enumerate(self.position.rounds, 1)
                for game in held.games
                if {game.white, game.black} == {player, opponent} and not game.result.is_forfeit
            )
            text = (
                f"{both} played each other in round {met}, and nobody meets the same opponent twice"
            )
        elif rule == "C3":
            colour = colour_name(self.card(player).preference.colour)
            games = "matches" if self.position.encounter == "match" else "games"
            text = (
                f"{both} must both have {colour}, or one would have a colour three times running "
                f"or three more {games} with one colour than with the other"
            )
        else:
            text = f"The organiser has forbidden {both} to meet"
        return self.illegal(rule, text, player, opponent)

    def bye_ban(self, player: PlayerId) -> Verdict | None:
        """Why this player may not have the bye, if they may not."""
        card = self.card(player)
        if card.takes_bye:
            return None
        had = [
            number
            for number, held in enumerate(self.position.rounds, 1)
            if (player, ByeKind.PAIRING_ALLOCATED) in held.byes
        ]
        cause = f"had the bye in round {had[0]}" if had else self.barred_by
        return self.barred(player, cause)

    def barred(self, player: PlayerId, cause: str) -> Verdict:
        text = f"{self.name(player)} {cause}, and so cannot have the bye"
        return self.illegal("C2", text, player)

    def no_bye(self, player: PlayerId) -> Verdict | None:
        """Why the player cannot have the bye in this round, if an absolute rule says so."""
        if self.field.size % 2 == 0:
            many = words.count(self.field.size, self.position.entrant)
            text = f"There are {many} to pair, an even number, so nobody sits out"
            return self.illegal("C.04.1 3", text, player)
        return self.bye_ban(player)

    def breaches(self, boards: Sequence[Board], byes: Sequence[PlayerId]) -> list[Verdict]:
        found: list[Verdict] = []
        seated = [player for board in boards for player in (board.white, board.black)]
        given = self.round_input.bye.id if self.round_input.bye else None
        if out := [it for it in (*seated, *byes) if it not in self.vertex and it != given]:
            text = f"{self.names(out)} should not have been paired"
            return [self.illegal("C.04.2 3", text, *out)]
        for board in boards:
            ban = self.ban(board.white, board.black)
            found += [ban] if ban else self.colour_breaches(board)
        found += filter(None, (self.bye_ban(player) for player in byes if player != given))
        if len(byes) > 1:
            many = words.count(len(byes), self.position.entrant)
            text = f"{many} have the bye, but a round has one at most"
            found.append(self.illegal("C.04.1 3", text, *byes))
        return found

    def colour_breaches(self, board: Board) -> Iterator[Verdict]:
        """None, unless the system has absolute rules on colour."""
        return iter(())
