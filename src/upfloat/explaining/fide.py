"""What the explainers of FIDE's systems share. A "why not?" is answered by pairing that way."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.colours import colour_due, colour_due_to_both
from upfloat.explaining.reasons import Reason, Verdict
from upfloat.explaining.swiss import SwissExplainer, colour_by_place, colour_name
from upfloat.matching.bits import members
from upfloat.messages import Message, sentences, template
from upfloat.model import Board, Colour, PlayerId
from upfloat.model import words as model_words
from upfloat.model.words import ordinal
from upfloat.pairing.acceleration import virtual_points
from upfloat.pairing.cards import BLACK, WHITE, Card, Strength
from upfloat.pairing.colours import opposite
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.narrowed import NarrowedGraph
from upfloat.pairing.seating import Lot


def group_on(scores: Message) -> Message:
    """Name a group by the score or scores of its own players."""
    return Message("name-score-group", "the group with {score}", score=scores)


def pairs_made(number: int, rule: str) -> Message:
    """Return how many pairs the players of a group make."""
    if not number:
        return Message("group-makes-no-pair", "No pair can be made in this group.", rule=rule)
    return Message("group-makes-pairs", "They make {pairs}.", pairs=words.pairs(number), rule=rule)


class FideExplainer(SwissExplainer):
    """Explains one of FIDE's Swiss systems, citing its articles."""

    colour_article = "5.2"
    """The system's rules for allocating colours, as a whole."""
    barred_before = template(
        "{players} would have been first in line for the bye, but cannot have it after an earlier "
        "bye or a win without playing."
    )
    """The sentence for those who have a better claim to the bye, and are barred from it."""

    @abstractmethod
    def allocate(self, higher: Card, lower: Card) -> str:
        """Return the colour of the first player, who is the higher in the field."""

    @abstractmethod
    def why_colours(self, higher: Card, lower: Card) -> tuple[str, Message]:
        """Return the article that gives these two their colours, and why it does."""

    @abstractmethod
    def against_field(
        self, narrowed: PairingGraph, completion: Completion, bye: int | None
    ) -> Verdict:
        """Pair the round with one player's opponents limited, and compare it with `pairing`.

        `narrowed` has that limit, and can be paired. `bye` is that player, if only the bye is left.
        """

    @abstractmethod
    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        """Return how a legal round compares with `pairing`, colours aside."""

    @cached_property
    def lot(self) -> Lot:
        """The draw for colours, which decides between players who have had none."""
        return Lot(self.round_input)

    def group_name(self, score: int) -> Message:
        """Name the group of those with a score, as "the group on 3 points"."""
        return group_on(self.score_name(score))

    def score_name(self, score: int) -> Message:
        points = self.points(score)
        if self._is_accelerated:
            return Message("name-virtual-points", "{points} (with virtual points)", points=points)
        return points

    @cached_property
    def _is_accelerated(self) -> bool:
        stages, number = virtual_points(self.position), self.round_input.round
        return any(stage.first_round <= number <= stage.last_round for stage in stages)

    def colour_reason(self, vertex: int, opponent: int) -> tuple[str, Message]:
        """Return what `why_colours` does, for two places in the field in either order."""
        return self.why_colours(*self._in_order(vertex, opponent))

    def colours_due(self, higher: Card, lower: Card, *, one_by_one: bool = False) -> Message:
        """Return which colours two players are due, in one sentence if they are alike."""
        if not one_by_one and (both := colour_due_to_both(higher, lower)):
            return both
        return sentences(*(colour_due(self.name(card.id), card) for card in (higher, lower)))

    def draw_for_colours(self) -> Message:
        """Return that the draw decides the colours of two who have had none, and what it gave."""
        return Message(
            "draw-decides-colours",
            template(
                "Neither has played a match yet, so the draw for colours decides. It gave "
                "{colour} to the first team in the list."
            )
            if self.is_for_teams
            else template(
                "Neither has played a game yet, so the draw for colours decides. It gave {colour} "
                "to the first player in the list."
            ),
            colour=model_words.colour(self.lot.initial),
        )

    def by_lot(self, higher: Card, rule: str) -> Message:
        """Return why two players who have had no colour get the colours that they do."""
        number = self.lot.number(higher)
        place = Message(
            "higher-ranked-place",
            "{player} is the higher-ranked of the two, and is {ordinal} in the list of those who "
            "have been paired.",
            player=self.name(higher.id),
            ordinal=ordinal(number),
        )
        return sentences(self.draw_for_colours(), place, colour_by_place(number, rule))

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
        return self.illegal(rule, colour_due(self.name(player), card, self.citation(rule)), player)

    def bye_would_go_to(self, player: PlayerId) -> Message:
        """Return that another pairing gives the bye to this player."""
        return Message("bye-would-go-to", "The bye would go to {player}.", player=self.name(player))

    def passed_for_bye(
        self, ahead: Sequence[Card], barred_rule: str, needed_rule: str
    ) -> Iterator[Reason]:
        """Yield why those with a better claim to the bye did not get it."""
        if barred := tuple(card.id for card in ahead if not card.takes_bye):
            text = Message(
                "better-claim-barred",
                self.barred_before,
                players=self.names(barred),
                rule=barred_rule,
            )
            yield Reason("bye", barred_rule, text, barred)
        if needed := tuple(card.id for card in ahead if card.takes_bye):
            text = Message(
                "better-claim-needed",
                "{players} would have been first in line for the bye, but then the others could "
                "not all be paired.",
                players=self.names(needed),
                rule=needed_rule,
            )
            yield Reason("bye", needed_rule, text, needed)

    def passed_over_by_ban(
        self, ban: str, rule: str, chooser: PlayerId, others: Sequence[PlayerId]
    ) -> Message:
        """Return why a chooser does not meet others who come first, as `PairingGraph.ban` says."""
        player, names = self.name(chooser), self.names(others)
        if ban == "C1":
            return Message.plural(
                "passed-over-rematch",
                "{others} would have been chosen first, but has already played {player}.",
                "{others} would have been chosen first, but have already played {player}.",
                count=len(others),
                others=names,
                player=player,
                rule=rule,
            )
        if ban == "C3":
            return Message(
                "passed-over-same-colour",
                "{others} would have been chosen first, but must have the same colour as {player}.",
                others=names,
                player=player,
                rule=rule,
            )
        return Message(
            "passed-over-forbidden",
            "{others} would have been chosen first, but the organiser does not allow a pairing "
            "with {player}.",
            others=names,
            player=player,
        )

    def why_not_against(self, player: PlayerId, opponent: PlayerId) -> Verdict:
        if ban := self.ban(player, opponent):
            return ban
        supposition = self.suppose_they_met(player, opponent)
        mine, theirs = self.card(player).score, self.card(opponent).score
        if mine != theirs and not self.plain_reason_apart(player, opponent):
            supposition = Message(
                "suppose-they-met-across-scores",
                "Suppose {players} met, although one has {score} and the other {other_score}.",
                players=self.names([player, opponent]),
                score=self.points(mine),
                other_score=self.score_name(theirs),
            )
        return self.try_pairing(self.vertex[player], [self.vertex[opponent]], supposition)

    def why_not_bye(self, player: PlayerId) -> Verdict:
        return self.no_bye(player) or self.try_pairing(
            self.vertex[player], [], self.suppose_bye(player), or_bye=True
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
        name, as_it_is = self.name(player), None
        if (opponent := self.opponent(player)) is not None:
            _rule, as_it_is = self.colour_reason(vertex, self.vertex[opponent])
        if opponents:
            supposition = Message(
                "suppose-colour",
                "Suppose {player} had {colour}, against another opponent.",
                player=name,
                colour=colour_name(wanted),
            )
            verdict = self.try_pairing(vertex, opponents, supposition)
            return verdict._replace(text=sentences(as_it_is, verdict.text))
        if self.card(player).preference.colour != wanted and (breach := self._wrong_colour(player)):
            return breach
        text = Message(
            "colour-against-nobody",
            "{player} would not get {colour} against any opponent who is still allowed.",
            player=name,
            colour=colour_name(wanted),
            citation=self.citation(self.colour_article),
        )
        return self.illegal(self.colour_article, sentences(as_it_is, text), player)

    def try_pairing(
        self, vertex: int, opponents: Collection[int], supposition: Message, *, or_bye: bool = False
    ) -> Verdict:
        """Return the verdict on the round in which one player must meet one of `opponents`.

        Its text begins with the `supposition`. With `or_bye`, the player may have the bye instead.
        """
        narrowed = NarrowedGraph(self.field, vertex, opponents, or_bye)
        completion = Completion(narrowed)
        if not completion.exists:
            spare = members(completion.matching.forest().outer)
            stuck = self.ids([other for other in spare if other != vertex] or spare)
            return self.illegal("C4", sentences(supposition, self._left_unpaired(stuck)), *stuck)
        bye = vertex if or_bye and not opponents else None
        verdict = self.against_field(narrowed, completion, bye)
        return verdict._replace(text=sentences(supposition, verdict.text))

    def _left_unpaired(self, stuck: Sequence[PlayerId]) -> Message:
        """Return that the round could not be completed, and who might be left out of it."""
        if self.field.colours_bar:
            one = template(
                "Then the others could not all be paired: the rules on rematches, colours and "
                "byes would leave {players} without an opponent."
            )
            many = template(
                "Then the others could not all be paired: the rules on rematches, colours and "
                "byes would leave one of {players} without an opponent."
            )
        else:
            one = template(
                "Then the others could not all be paired: the rules on rematches and byes would "
                "leave {players} without an opponent."
            )
            many = template(
                "Then the others could not all be paired: the rules on rematches and byes would "
                "leave one of {players} without an opponent."
            )
        text = one if len(stuck) == 1 else many
        return Message(
            "others-left-unpaired", text, players=self.names(stuck), citation=self.citation("C4")
        )

    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        verdict = self.against_boards(boards, bye)
        if verdict.kind != "same":
            return verdict
        for board in boards:
            if self.boards[board.white].white != board.white:
                rule, why = self.colour_reason(self.vertex[board.white], self.vertex[board.black])
                text = Message(
                    "should-have-white",
                    "{player} should have White against {opponent}.",
                    player=self.name(board.black),
                    opponent=self.name(board.white),
                )
                pair = board.white, board.black
                return Verdict("worse", rule, sentences(text, why), pair, pairs=(pair,))
        return verdict
