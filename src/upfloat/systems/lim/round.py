"""A round of the Lim system (C.04.4.3 2.2): from the top, from the bottom, and the median last."""

from collections.abc import Sequence
from typing import NamedTuple

from upfloat.matching.cardinality import Matching
from upfloat.messages import Message
from upfloat.model import ByeKind, Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.points import in_parts
from upfloat.model.system import LimOptions
from upfloat.pairing.bye_first import without_bye
from upfloat.pairing.cards import Card
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.median import Stage, pair_sides, towards_median
from upfloat.pairing.round_input import LAST_ROUND_COLOURS, RoundInput, collect_players
from upfloat.pairing.seating import Lot, seat
from upfloat.pairing.unplayed import RULES_2026
from upfloat.systems.lim.colours import colour_rule
from upfloat.systems.lim.group import MAXI_LIMIT, LimGroups

# Only a game against another score is a float (3.10).
_UNPLAYED = RULES_2026._replace(is_downfloat=lambda kind, worth: False)


_NEEDS_RATINGS = Message(
    "needs-ratings-for-exchanges",
    "It swaps players for colour only if their ratings are within {limit} points.",
    limit=MAXI_LIMIT,
)


class LimRound(NamedTuple):
    """A round as the Lim system paired it, group by group."""

    groups: LimGroups
    """The solver for the groups, whose field leaves out the player with the bye."""
    stages: list[Stage]
    """The groups in the order of pairing, so the median group is the last."""
    bye: Card | None
    in_median: frozenset[tuple[Card, Card]]
    """The pairs of the median group, the higher-ranked player first."""

    def pairs(self) -> list[tuple[int, int]]:
        """Return the pairs of every group, without those that were undone for the median group."""
        return [pair for stage in self.stages for pair in stage.kept]

    def is_below_median(self, higher: Card, lower: Card) -> bool:
        """Return whether two are paired below the median group.

        For a pin, the higher score tells.
        """
        return higher.score < self.stages[-1].turn.score and (higher, lower) not in self.in_median

    def allocate(self, higher: Card, lower: Card, lot: Lot) -> str:
        """Return the colour of the higher-ranked player."""
        return colour_rule(higher, lower, lot, self.is_below_median(higher, lower))[0]


def pair_round(tournament: Tournament, pins: Pins = NO_PINS) -> Pairing:
    """Return the next round, paired around any pins."""
    round_input, field = prepare_round(tournament, pins)
    paired = pair_field(round_input, field)
    games, _ = paired.groups.field.verified_cards(paired.pairs())
    return seat(round_input, games, paired.bye, paired.allocate)


def prepare_round(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[RoundInput, PairingGraph]:
    """Return who plays, and who may meet. A bye does not count as a float here (3.10)."""
    round_input = collect_players(tournament, pins, _UNPLAYED)
    byes = tournament.round(round_input.round - 1).byes if round_input.round > 1 else ()
    had_bye = {bye.player for bye in byes if bye.kind is ByeKind.PAIRING_ALLOCATED}
    for card in round_input.playing:
        if card.id in had_bye:
            card.floats = 0
    is_last = round_input.round == round_input.rounds_planned(LAST_ROUND_COLOURS)
    return round_input, PairingGraph(
        round_input.unpinned(round_input.playing), colours_bar=True, equals_exempt=is_last
    )


def pair_field(round_input: RoundInput, field: PairingGraph) -> LimRound:
    """Pair the groups from both ends, and then the median group.

    Raises `NoLegalPairingError` only if the field has no complete pairing at all.
    """
    tournament, ratings = round_input.tournament, None
    if tournament.spec.options_of(LimOptions).is_maxi:
        ratings = round_input.ratings(field.cards, _NEEDS_RATINGS)
    field, bye = without_bye(round_input, field, lambda card: (card.score, -card.place))  # 1.1
    groups = LimGroups(field, ratings)
    half_of_possible = (round_input.round - 1) * in_parts(tournament.scoring.win) // 2
    above, below, median = towards_median(field, half_of_possible)
    sides, incoming = pair_sides(groups.pair, above, below)
    matching = Matching.largest(field, [*incoming, *median.residents])
    if matching.unmatched:
        round_input.completion(field)
        incoming += _unblock(field, matching, sides)
    stages = [*sides[0], *sides[1], groups.pair(median, incoming)]
    last = frozenset((field.cards[min(pair)], field.cards[max(pair)]) for pair in stages[-1].pairs)
    return LimRound(groups, stages, bye, last)


def _unblock(field: PairingGraph, median: Matching, sides: Sequence[list[Stage]]) -> list[int]:
    """Undo the last pairs of the two sides until the median group can be paired with them (2.6)."""
    upper, lower = ([pair for stage in side for pair in stage.pairs] for side in sides)
    from_above, from_below = (len(side[-1].floaters) if side else 0 for side in sides)
    lead, freed = from_above - from_below, list[int]()
    while upper or lower:
        is_lower = lower and (lead > 0 or not upper)
        freed += lower.pop() if is_lower else upper.pop()
        lead += -2 if is_lower else 2
    del freed[_fewest_needed(field, median, freed) :]
    undone = set(freed)
    for side in sides:
        side[:] = [
            stage._replace(undone=sum(one in undone for one, _ in stage.pairs)) for stage in side
        ]
    return freed


def _fewest_needed(field: PairingGraph, blocked: Matching, freed: list[int]) -> int:
    """Return how many of the freed, taken two by two, complete the matching. All of them do.

    One more pair never harms, so the steps can double while they fall short, and halve if not.
    """
    count, step = 0, 2
    while True:
        least = len(blocked.unmatched)  # each newcomer can help one at most
        step = max(step, least)
        trial = Matching(field)
        trial.mate, trial.unmatched = blocked.mate.copy(), blocked.unmatched.copy()
        for start in range(count, min(count + step, len(freed)), 2):
            one, other = freed[start : start + 2]
            trial.mate[one], trial.mate[other] = other, one
        trial.maximise()
        if not trial.unmatched and step == least:
            return count + step
        if trial.unmatched:
            blocked, count, step = trial, count + step, 2 * step
        else:
            step = step // 4 * 2
