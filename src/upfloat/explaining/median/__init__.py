"""What the explainers share whose systems pair towards a median group, one choice after another."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from upfloat.explaining.base import SAME, partners
from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.median.stage import Story
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.explaining.swiss import colour_by_place
from upfloat.messages import Message, sentences
from upfloat.model import Board, PlayerId
from upfloat.model.points import PARTS
from upfloat.model.words import ordinal
from upfloat.pairing.cards import Card
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.median import Stage
from upfloat.pairing.narrowed import NarrowedGraph


class MedianExplainer(FideExplainer):
    """Explains a system that pairs groups from both ends, and the median group last."""

    bye_article: str

    @property
    @abstractmethod
    def ranked_by(self) -> Message:
        """The name of the system's ranking order, such as "score and then number"."""

    @property
    @abstractmethod
    def stories(self) -> list[Story]:
        """The story of each group, in the order of pairing."""

    @abstractmethod
    def pair_field(self, field: PairingGraph) -> tuple[PairingGraph, list[Stage], Card | None]:
        """Return the field without the bye, its groups as they are paired, and who has the bye."""

    def groups(self) -> list[Group]:
        return [story.group() for story in self.stories if story.players]

    def reasons(self, player: PlayerId) -> list[Reason]:
        if (opponent := self.opponent(player)) is None:
            return list(self._bye(player))
        rule, why = self.colour_reason(self.vertex[player], self.vertex[opponent])
        told = [reason for story in self.stories for reason in story.reasons(player)]
        return [*told, Reason("colour", rule, why, (opponent,))]

    def _bye(self, player: PlayerId) -> Iterator[Reason]:
        rule = self.bye_article
        taker = Message(
            "bye-to-the-last",
            "The bye goes to the lowest-ranked one who can have it, which is {player}. The "
            "ranking is by {ranking}.",
            ranking=self.ranked_by,
            player=self.name(player),
            rule=rule,
        )
        yield Reason("bye", rule, sentences(self.odd_field(), taker))
        lower = self.field.cards[self.vertex[player] + 1 :]
        yield from self.passed_for_bye(lower, rule, rule)

    def by_number(self, first: Card, sentence: str) -> Message:
        """Return how the draw gives two newcomers their colours, which both systems have as 7.2.

        `sentence` is a template on why `{player}` is the first, and is `{ordinal}` by number.
        """
        number = self.lot.number(first)
        place = Message(
            "first-of-pair-place", sentence, player=self.name(first.id), ordinal=ordinal(number)
        )
        return sentences(self.draw_for_colours(), place, colour_by_place(number, "7.2"))

    def against_field(
        self, narrowed: PairingGraph, completion: Completion, bye: int | None
    ) -> Verdict:
        # A forced pair is set aside like a pin, or the two would float to find each other.
        forced = narrowed.forced if isinstance(narrowed, NarrowedGraph) else ()
        rest = narrowed.with_players(
            card for vertex, card in enumerate(narrowed.cards) if vertex not in forced
        )
        field, stages, taker = self.pair_field(rest)
        made = [
            [field.cards[vertex].id for vertex in pair] for stage in stages for pair in stage.kept
        ]
        return self._against(filter(None, [self.ids(forced), *made]), taker.id if taker else None)

    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        return self._against([(board.white, board.black) for board in boards], bye)

    def _against(self, pairs: Iterable[Sequence[PlayerId]], bye: PlayerId | None) -> Verdict:
        ours, rule = self.pairing.bye, self.bye_article
        if ours in self.vertex and bye is not None and bye != ours:
            why = Message(
                "bye-is-the-lasts",
                "But the bye goes to the lowest-ranked one who can have it, which is {player}. "
                "The ranking is by {ranking}.",
                ranking=self.ranked_by,
                player=self.name(ours),
                rule=rule,
            )
            text = sentences(self.bye_would_go_to(bye), why)
            due, given = (Fraction(self.card(player).score, PARTS) for player in (ours, bye))
            if due == given:
                return Verdict("later", rule, text, (bye,))
            return Verdict("worse", rule, text, (bye,), values=(due, given))
        paired = (card.id for card in self.field.cards if card.id != ours)
        vertex = {player: place for place, player in enumerate(paired)}
        mate = partners(map(vertex.__getitem__, pair) for pair in pairs)
        return next(filter(None, (story.against(mate) for story in self.stories)), SAME)
