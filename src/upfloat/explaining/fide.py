"""What the explainers of FIDE's systems share. A "why not?" is answered by pairing that way."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from upfloat.explaining.reasons import Reason, Verdict
from upfloat.explaining.swiss import SwissExplainer, by_the_draw, colour_name, paired_place
from upfloat.matching.bits import members
from upfloat.model import Board, Colour, PlayerId
from upfloat.pairing.acceleration import virtual_points
from upfloat.pairing.cards import BLACK, WHITE, Card, Strength
from upfloat.pairing.colours import opposite
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.narrowed import NarrowedGraph
from upfloat.pairing.seating import Lot


def wish(card: Card, *, plural: bool = False) -> str:
    """Follows the player's name."""
    colour, strength, difference, _ = card.preference
    if not colour:
        return "has played no game, and is due neither colour"
    due, other = colour_name(colour), colour_name(opposite(colour))
    if abs(difference) > 1:
        return f"must have {due}, after {abs(difference)} more games with {other} than with {due}"
    if strength is Strength.ABSOLUTE:
        return f"must have {due}, after {other} twice running"
    cause = f"one more game with {other} than with {due}" if difference else f"{other} last time"
    return f"{'are' if plural else 'is'} due {due}, after {cause}"


class FideExplainer(SwissExplainer):
    colour_article = "5.2"
    """The system's rules for allocating colours, as a whole."""

    @abstractmethod
    def allocate(self, higher: Card, lower: Card) -> str:
        """The colour of the first, who is the higher in the field."""

    @abstractmethod
    def why_colours(self, higher: Card, lower: Card) -> tuple[str, str]:
        """The article that gives these two their colours, and why."""

    @abstractmethod
    def against_field(
        self, narrowed: PairingGraph, completion: Completion, bye: int | None
    ) -> Verdict:
        """How the round that the system makes of a narrowed field stands to `pairing`.

        It can be completed. `bye` is the narrowed player, if they are left no other choice.
        """

    @abstractmethod
    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        """How a legal round stands to `pairing`, colours aside."""

    @cached_property
    def lot(self) -> Lot:
        return Lot(self.round_input)

    def group_name(self, score: int) -> str:
        return f"the group on {self.score_name(score)}"

    def score_name(self, score: int) -> str:
        return self.points(score) + (" (with virtual points)" if self._is_accelerated else "")

    @cached_property
    def _is_accelerated(self) -> bool:
        stages = virtual_points(self.position)
        return any(it.first_round <= self.round_input.round <= it.last_round for it in stages)

    def colour_reason(self, vertex: int, opponent: int) -> tuple[str, str]:
        return self.why_colours(*self._in_order(vertex, opponent))

    def by_lot(self, higher: Card) -> str:
        """The colours of two players who have had none."""
        number = self.lot.number(higher)
        who = f"{self.name(higher.id)} is the higher-ranked of the two, and {paired_place(number)}"
        return by_the_draw(self.lot.initial, who, number)

    def _in_order(self, vertex: int, opponent: int) -> tuple[Card, Card]:
        return self.field.cards[min(vertex, opponent)], self.field.cards[max(vertex, opponent)]

    def _colour_against(self, vertex: int, opponent: int) -> str:
        colour = self.allocate(*self._in_order(vertex, opponent))
        return colour if vertex < opponent else opposite(colour)

    def colour_breaches(self, board: Board) -> Iterator[Verdict]:
        cards = self.card(board.white), self.card(board.black)
        if not self.field.colours_bind(*cards):
            return
        for card, colour in zip(cards, (WHITE, BLACK), strict=True):
            if card.preference.colour == opposite(colour):
                yield from filter(None, [self._wrong_colour(card.id)])

    def _wrong_colour(self, player: PlayerId) -> Verdict | None:
        card = self.card(player)
        if card.preference.strength is not Strength.ABSOLUTE or not self.field.colours_bar:
            return None
        rule = "C.04.1 6" if abs(card.preference.difference) > 1 else "C.04.1 7"
        return self.illegal(rule, f"{self.name(player)} {wish(card)}", player)

    def passed_for_bye(
        self, ahead: Sequence[Card], bars: str, barred_rule: str, needed_rule: str
    ) -> Iterator[Reason]:
        """Why those with a better claim did not get it. `bars` follows "cannot have it after"."""
        for takes_bye, rule, why in (
            (False, barred_rule, f"cannot have it after {bars}"),
            (True, needed_rule, "the others could then not all be paired"),
        ):
            if others := tuple(card.id for card in ahead if card.takes_bye == takes_bye):
                text = f"{self.names(others)} would have come first, but {why} ({rule})."
                yield Reason("bye", rule, text, others)

    def why_not_against(self, player: PlayerId, opponent: PlayerId) -> Verdict:
        what = f"{self.names([player, opponent])} met"
        mine, theirs = self.card(player).score, self.card(opponent).score
        if mine != theirs and not self.plain_reason_apart(player, opponent):
            what += f", though one has {self.points(mine)} and the other {self.score_name(theirs)}"
        return self.ban(player, opponent) or self.imposing(
            self.vertex[player], [self.vertex[opponent]], what
        )

    def why_not_bye(self, player: PlayerId) -> Verdict:
        return self.no_bye(player) or self.imposing(
            self.vertex[player], [], f"{self.name(player)} had the bye", or_bye=True
        )

    def why_not_colour(self, player: PlayerId, colour: Colour) -> Verdict:
        vertex, wanted = self.vertex[player], WHITE if colour is Colour.WHITE else BLACK
        opponents = [
            other
            for other in range(self.field.size)
            if other != vertex
            and self.field.joined(vertex, other)
            and self._colour_against(vertex, other) == wanted
        ]
        has, now = f"{self.name(player)} had {colour_name(wanted)}", ""
        if (opponent := self.opponent(player)) is not None:
            now = f"{self.colour_reason(vertex, self.vertex[opponent])[1]} "
        if opponents:
            verdict = self.imposing(vertex, opponents, f"{has}, against another opponent")
            return verdict._replace(text=now + verdict.text)
        if self.card(player).preference.colour != wanted and (breach := self._wrong_colour(player)):
            return breach
        text = (
            f"{now}Against nobody whom {self.name(player)} may still meet would the colour rules "
            f"give {colour_name(wanted)}"
        )
        return self.illegal(self.colour_article, text, player)

    def imposing(
        self, vertex: int, opponents: Collection[int], what: str, *, or_bye: bool = False
    ) -> Verdict:
        """Pair the round with one player's choices narrowed. `what` completes "Suppose"."""
        narrowed = NarrowedGraph(self.field, vertex, opponents, or_bye)
        completion = Completion(narrowed)
        if not completion.exists:
            spare = members(completion.matching.forest().outer)
            stuck = [other for other in spare if other != vertex] or spare
            who = "one of " * (len(stuck) > 1) + self.names(self.ids(stuck))
            text = (
                f"Suppose {what}. The others could then not all be paired: the rules on rematches"
                f"{', colours' * self.field.colours_bar} and byes would leave {who} "
                f"without a {self.position.encounter}"
            )
            return self.illegal("C4", text, *self.ids(stuck))
        bye = vertex if or_bye and not opponents else None
        verdict = self.against_field(narrowed, completion, bye)
        return verdict._replace(text=f"Suppose {what}. {verdict.text}")

    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        verdict = self.against_boards(boards, bye)
        if verdict.kind != "same":
            return verdict
        for board in boards:
            if self.boards[board.white].white != board.white:
                rule, why = self.colour_reason(self.vertex[board.white], self.vertex[board.black])
                text = (
                    f"{self.name(board.black)} should have White against {self.name(board.white)}."
                )
                pair = board.white, board.black
                return Verdict("worse", rule, f"{text} {why}", pair, pairs=(pair,))
        return verdict
