"""The `simple` system's reasons: players choose in the order of the ranking."""

from collections.abc import Iterator

from upfloat.explaining import words
from upfloat.explaining.informal import InformalExplainer, Partners
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.model import Colour, PlayerId
from upfloat.pairing.cards import Card
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.simple.round import pairs_of, ranking

_PRINCIPLE = "Going down the ranking, each player takes the highest free player not yet met"


class SimpleExplainer(InformalExplainer):
    ranked_by = "points, opponents' points and name"

    def ranking(self) -> list[Card]:
        return ranking(self.round_input)

    def pairs_of(self, field: PairingGraph) -> list[tuple[int, int]]:
        return pairs_of(self.round_input, field)

    def groups(self) -> list[Group]:
        everyone, bye = self.ids(range(self.field.size)), self.pairing.bye
        left = () if bye is None or bye not in self.vertex else (bye,)
        order = "as listed" if self.round_input.round == 1 else f"by {self.ranked_by}"
        text = f"The {len(everyone)} players are ranked {order}. {_PRINCIPLE}."
        text += f" {self.names(left)} has the bye." if left else ""
        pairs = tuple((board.white, board.black) for board in self.pairing.boards)
        return [Group(None, (), everyone, pairs, left, text)]

    def _board_reasons(self, vertex: int) -> Iterator[Reason]:
        higher, lower = sorted((vertex, self._partners[vertex]))
        text = (
            f"{_PRINCIPLE}. {self.named(higher)} is {words.ordinal(higher + 1)}, and takes "
            f"{self.named(lower)}, who is {words.ordinal(lower + 1)}."
        )
        yield Reason("opponent", self.rule, text, self.ids([self._partners[vertex]]))
        free = [it for it in range(higher + 1, lower) if self._partners.get(it, -1) > higher]
        yield from self._passed_over(higher, free)

    def why_not_colour(self, player: PlayerId, colour: Colour) -> Verdict:
        text = "Colours play no part in this system: the higher-ranked player is named first."
        return Verdict("later", self.rule, text, (player,))

    def _first_change(self, other: Partners) -> Verdict:
        chooser = min(vertex for vertex, due in self._partners.items() if other[vertex] != due)
        return self._other_choice(chooser, other, f"{_PRINCIPLE}.")
