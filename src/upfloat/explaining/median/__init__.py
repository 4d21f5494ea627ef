"""What the explainers share whose systems pair towards a median group, one choice after another."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from upfloat.explaining.base import SAME, partners
from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.median.stage import Story
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.explaining.swiss import by_the_draw, paired_place
from upfloat.model import Board, PlayerId
from upfloat.model.points import PARTS
from upfloat.pairing.cards import Card
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.median import Stage
from upfloat.pairing.narrowed import NarrowedGraph


class MedianExplainer(FideExplainer):
    bye_article: str
    bye_bars: str
    """Follows "cannot have it after"."""

    @property
    @abstractmethod
    def ranking(self) -> str:
        """Follows "the last by"."""

    @property
    @abstractmethod
    def stories(self) -> list[Story]:
        """In the order of pairing."""

    @abstractmethod
    def pair_field(self, field: PairingGraph) -> tuple[PairingGraph, list[Stage], Card | None]:
        """The field without the bye, its groups as they are paired, and who has the bye."""

    def groups(self) -> list[Group]:
        return [story.group() for story in self.stories if story.players]

    def reasons(self, player: PlayerId) -> list[Reason]:
        if (opponent := self.opponent(player)) is None:
            return list(self._bye(player))
        rule, why = self.colour_reason(self.vertex[player], self.vertex[opponent])
        told = [reason for story in self.stories for reason in story.reasons(player)]
        return [*told, Reason("colour", rule, why, (opponent,))]

    def _bye(self, player: PlayerId) -> Iterator[Reason]:
        who, rule = self.position.entrant, self.bye_article
        text = (
            f"An odd number of {who}s, {self.field.size}, are to be paired, so one has the bye. It "
            f"goes to the last by {self.ranking} who can take it: {self.name(player)} ({rule})."
        )
        yield Reason("bye", rule, text)
        lower = self.field.cards[self.vertex[player] + 1 :]
        yield from self.passed_for_bye(lower, self.bye_bars, rule, rule)

    def by_number(self, first: Card, precedes: str) -> str:
        """Both systems have it as article 7.2. `precedes` is followed by "before the opponent"."""
        number, position = self.lot.number(first), self.position
        who = f"{self.name(first.id)} {precedes} before the opponent"
        who += f", and by number is {paired_place(number)}"
        top = f"the first {position.entrant}"
        return f"{by_the_draw(self.lot.initial, who, number, top, position.encounter)} (7.2)."

    def against_field(
        self, narrowed: PairingGraph, completion: Completion, bye: int | None
    ) -> Verdict:
        # A forced pair is set aside like a pin, or the two would float to find each other.
        forced = narrowed.forced if isinstance(narrowed, NarrowedGraph) else ()
        rest = narrowed.with_players(
            it for vertex, it in enumerate(narrowed.cards) if vertex not in forced
        )
        field, stages, taker = self.pair_field(rest)
        made = [[field.cards[it].id for it in pair] for stage in stages for pair in stage.kept]
        return self._against(filter(None, [self.ids(forced), *made]), taker.id if taker else None)

    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        return self._against([(board.white, board.black) for board in boards], bye)

    def _against(self, pairs: Iterable[Sequence[PlayerId]], bye: PlayerId | None) -> Verdict:
        ours, rule = self.pairing.bye, self.bye_article
        if ours in self.vertex and bye is not None and bye != ours:
            text = (
                f"The bye would go to {self.name(bye)}. But it goes to the last by {self.ranking} "
                f"who can take it, and that is {self.name(ours)} ({rule})."
            )
            due, given = (Fraction(self.card(it).score, PARTS) for it in (ours, bye))
            if due == given:
                return Verdict("later", rule, text, (bye,))
            return Verdict("worse", rule, text, (bye,), values=(due, given))
        paired = (card.id for card in self.field.cards if card.id != ours)
        vertex = {player: place for place, player in enumerate(paired)}
        mate = partners(map(vertex.__getitem__, pair) for pair in pairs)
        return next(filter(None, (story.against(mate) for story in self.stories)), SAME)
