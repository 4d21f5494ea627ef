"""What the `simple` and `club` systems share. Their only bans are rematches and forbidden pairs."""

from collections.abc import Callable

from upfloat.model import PlayerId, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.pairing.bye_first import lowest_in, without_bye
from upfloat.pairing.cards import Card
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.round_input import RoundInput, collect_players

FARTHEST_LOOK = 64
"""A player who must look further than this for an opponent is left to the matching."""


def collect_informal_players(tournament: Tournament, pins: Pins = NO_PINS) -> RoundInput:
    """Only an earlier bye bars the bye."""
    roll = collect_players(tournament, pins)
    for card in roll.cards:
        card.takes_bye = not card.had_bye
    return roll


def prepare_round(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[RoundInput, PairingGraph]:
    roll = collect_informal_players(tournament, pins)
    return roll, PairingGraph(roll.unpinned(roll.playing), colours_bar=False)


def pairs_and_bye(
    roll: RoundInput,
    ranked: list[Card],
    pairs_of: Callable[[RoundInput, PairingGraph], list[tuple[int, int]]],
) -> tuple[list[tuple[Card, Card]], PlayerId | None]:
    """The bye goes to the lowest who has had none and leaves the rest pairable.

    `pairs_of` pairs that rest. The pinned pairs join them, in the order of the ranking.
    """
    field = PairingGraph(roll.unpinned(ranked), colours_bar=False)
    field, bye = without_bye(roll, field, lowest_in(field))
    bye = bye or roll.bye
    return roll.with_pinned(field, pairs_of(roll, field), ranked), bye.id if bye else None
