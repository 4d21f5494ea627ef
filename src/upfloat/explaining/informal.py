"""What the explainers of `simple` and `club` share: the bye, and pairing the round another way."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from upfloat.explaining.base import SAME, partners
from upfloat.explaining.reasons import Reason, Verdict
from upfloat.explaining.swiss import SwissExplainer
from upfloat.model import Board, PlayerId
from upfloat.pairing.cards import Card
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.narrowed import NarrowedGraph

Partners = dict[int, int]
"""Each vertex with its opponent's. The bye is left out."""

_BYE_RULE = "The bye goes to the lowest-ranked player who has had none and can be spared"


class InformalExplainer(SwissExplainer):
    """Explains a system that has no articles, and so cites its own name."""

    @property
    def rule(self) -> str:
        """What every reason cites."""
        return self.position.spec.name

    @abstractmethod
    def ranking(self) -> list[Card]:
        """Return those who play, in the order that the solver gives to equal scores."""

    @abstractmethod
    def pairs_of(self, field: PairingGraph) -> list[tuple[int, int]]:
        """Return the solver's pairs for an even number of players."""

    @abstractmethod
    def _first_change(self, other: Partners) -> Verdict:
        """`other` differs from the rules' pairs, but has the same bye."""

    @abstractmethod
    def _board_reasons(self, vertex: int) -> Iterator[Reason]: ...

    @cached_property
    def field(self) -> PairingGraph:
        return PairingGraph(self.ranking(), colours_bar=False)

    @cached_property
    def _partners(self) -> Partners:
        return self._partners_in(board[1:] for board in self.pairing.boards)

    def _partners_in(self, pairs: Iterable[Sequence[PlayerId]]) -> Partners:
        return partners(map(self.vertex.__getitem__, pair) for pair in pairs)

    def reasons(self, player: PlayerId) -> list[Reason]:
        vertex = self.vertex[player]
        if vertex in self._partners:
            return list(self._board_reasons(vertex))
        text = f"There are {self.field.size} players, an odd number, so one sits out. {_BYE_RULE}."
        lower = self.ids(range(vertex + 1, self.field.size))
        if had := [other for other in lower if not self.card(other).takes_bye]:
            text += f" Lower down, {self.names(had)} had a bye before."
        if needed := [other for other in lower if self.card(other).takes_bye]:
            text += f" Without {self.names(needed)} the rest could not all be paired."
        return [Reason("bye", self.rule, text, lower)]

    def _passed_over(self, chooser: int, passed: Sequence[int]) -> Iterator[Reason]:
        """Those who were free and come first."""
        by_ban: dict[str | None, list[int]] = {}
        for vertex in passed:
            by_ban.setdefault(self.field.ban(chooser, vertex), []).append(vertex)
        for ban, vertices in by_ban.items():
            why = {
                "C1": f"already played {self.named(chooser)}",
                "forbidden": f"may not meet {self.named(chooser)}, by the organiser's rule",
                None: "others would then be left without an opponent",
            }[ban]
            others = self.ids(vertices)
            text = f"{self.names(others)} would have come first, but {why}."
            yield Reason("opponent", ban or self.rule, text, others)

    def why_not_against(self, player: PlayerId, opponent: PlayerId) -> Verdict:
        what = f"Suppose {self.names([player, opponent])} met."
        return self.ban(player, opponent) or self._imposing(player, [opponent], what)

    def why_not_bye(self, player: PlayerId) -> Verdict:
        what = f"Suppose {self.name(player)} had the bye."
        return self.no_bye(player) or self._imposing(player, [], what)

    def _imposing(self, player: PlayerId, opponents: list[PlayerId], what: str) -> Verdict:
        completion = Completion(_narrowed(self.field, player, opponents))
        if not completion.exists:
            text = f"{what} The others could then not all be paired, for want of new opponents"
            return self.illegal("C4", text, player, *opponents)
        taker = completion.lowest_bye_taker
        bye = None if taker is None else self.field.cards[taker].id
        if not (verdict := self._other_bye(bye if opponents else player)):
            even = PairingGraph([it for it in self.field.cards if it.id != bye], colours_bar=False)
            pairs = self.pairs_of(_narrowed(even, player, opponents))
            ids = [(even.cards[one].id, even.cards[other].id) for one, other in pairs]
            verdict = self._first_change(self._partners_in(ids))
        return verdict._replace(text=f"{what} {verdict.text}")

    def _other_bye(self, bye: PlayerId | None) -> Verdict | None:
        ours = self.pairing.bye
        if bye is None or ours is None or bye == ours:
            return None
        text = f"{_BYE_RULE}. That is {self.name(ours)}, not {self.name(bye)}."
        return Verdict("worse", self.rule, text, (bye,))

    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        if verdict := self._other_bye(bye):
            return verdict
        other = self._partners_in(board[1:] for board in boards)
        if other != self._partners:
            return self._first_change(other)
        return SAME

    def _other_choice(self, chooser: int, other: Partners, principle: str) -> Verdict:
        due, given = self._partners[chooser], other[chooser]
        text = (
            f"The first choice to change would be that of {self.named(chooser)}, who would meet "
            f"{self.named(given)} instead of {self.named(due)}. {principle}."
        )
        return Verdict("later", self.rule, text, self.ids([chooser]))


def _narrowed(field: PairingGraph, player: PlayerId, opponents: list[PlayerId]) -> NarrowedGraph:
    """With no opponents, the player has the bye."""
    vertex = {card.id: vertex for vertex, card in enumerate(field.cards)}
    return NarrowedGraph(field, vertex[player], [vertex[it] for it in opponents], not opponents)
