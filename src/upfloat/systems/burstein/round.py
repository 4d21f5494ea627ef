"""A round of the Burstein system (C.04.4.2 1.9): the bye first, then the brackets from the top."""

from collections.abc import Iterator
from itertools import pairwise

from upfloat.messages import Message
from upfloat.model import Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.pairing.bye_first import without_bye
from upfloat.pairing.cards import Card
from upfloat.pairing.colours import opposite
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.round_input import RoundInput, collect_players
from upfloat.pairing.seating import Lot, dutch_allocation, seat
from upfloat.systems.burstein.bracket import IndexBracket, first_best
from upfloat.systems.burstein.index import indexes, ranks
from upfloat.systems.dutch import round as dutch
from upfloat.systems.dutch.bracket import Candidate
from upfloat.systems.dutch.round import by_windows, verified_round
from upfloat.systems.dutch.window import Reach, Window

_MOST_SEEDING_ROUNDS = 4


def pair_round(tournament: Tournament, pins: Pins = NO_PINS, *, shortcuts: bool = True) -> Pairing:
    """Return the next round, paired around any pins.

    Without `shortcuts`, every bracket is solved on the whole field. The answer is the same.
    """
    if is_seeding(tournament):
        return dutch.pair_round(tournament, pins, shortcuts=shortcuts)
    round_input, ranking = _input_and_ranking(tournament, pins)
    field, bye = ranking.to_pair(round_input, ranking.field(round_input))
    pairs, _ = verified_round(
        field, ranking.brackets(field, round_input.completion(field), shortcuts)
    )
    return seat(round_input, pairs, bye, ranking.allocate)


def prepare_round(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[RoundInput, PairingGraph]:
    """Return who plays, and which of the unpinned players may meet."""
    if is_seeding(tournament):
        return dutch.prepare_round(tournament, pins)
    round_input, ranking = _input_and_ranking(tournament, pins)
    return round_input, ranking.field(round_input)


def _input_and_ranking(tournament: Tournament, pins: Pins) -> tuple[RoundInput, "Ranking"]:
    round_input = collect_players(tournament, pins)
    return round_input, Ranking(round_input)


def is_seeding(tournament: Tournament) -> bool:
    """Return whether the next round is one of those that the Dutch system pairs (1.6)."""
    planned = tournament.total_rounds or collect_players(tournament).rounds_planned(
        Message(
            "needs-rounds-for-seeding", "It sets how many rounds are paired by the Dutch system."
        )
    )
    return tournament.rounds_paired < min(planned // 2, _MOST_SEEDING_ROUNDS)


class Ranking:
    """The order of 1.8, and the rules that go by it."""

    def __init__(self, round_input: RoundInput) -> None:
        self.index = indexes(round_input)
        self._rank = ranks(self.index)

    def of(self, card: Card) -> int:
        """Return the player's rank, from 0."""
        return self._rank[card.place]

    def field(self, round_input: RoundInput) -> PairingGraph:
        """Return the graph of the unpinned players, with each scoregroup in this order."""
        return PairingGraph(
            sorted(round_input.unpinned(round_input.playing), key=self.of), colours_bar=True
        )

    def claim(self, card: Card) -> tuple[int, ...]:
        """Return the claim to the bye: lowest score, most games, lowest rank (3.1.3 to 3.1.5)."""
        return card.score, -len(card.colours), -self.of(card)

    def to_pair(
        self, round_input: RoundInput, field: PairingGraph
    ) -> tuple[PairingGraph, Card | None]:
        """Return the field less the bye, in the order its brackets need, and who has the bye."""
        return without_bye(round_input, field.with_players(reversed(field.cards)), self.claim)

    def brackets(
        self, field: PairingGraph, completion: Completion, shortcuts: bool = True
    ) -> Iterator[tuple[IndexBracket, Candidate]]:
        """Yield each bracket in turn, with its pairing."""
        rank, floaters = [self.of(card) for card in field.cards], list[int]()
        for residents, below in pairwise([*field.scoregroups, range(field.size, field.size)]):
            bracket = IndexBracket(field, floaters, residents, below, rank)
            candidate = pair_bracket(bracket, completion, shortcuts)
            floaters = candidate.downfloaters
            yield bracket, candidate

    def allocate(self, one: Card, other: Card, lot: Lot) -> str:
        """Return the first player's colour (5.2). The rules are the Dutch ones, by this ranking."""
        if self.of(one) < self.of(other):
            return dutch_allocation(one, other, lot)
        return opposite(dutch_allocation(other, one, lot))


def pair_bracket(
    bracket: IndexBracket, completion: Completion, shortcuts: bool = True
) -> Candidate:
    """Return the first of a bracket's best pairings."""
    if not shortcuts:
        return first_best(Window(bracket, Reach.WHOLE_FIELD))
    if bracket.has_no_pairs():
        return Candidate([], [*bracket.moved_down, *bracket.residents])
    return by_windows(bracket, completion, first_best, alone=True)
