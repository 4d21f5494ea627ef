"""What the `simple` and `club` systems share. Their only bans are rematches and forbidden pairs."""

from collections.abc import Callable

from upfloat.model import PlayerId, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.pairing.bye_first import lowest_in, without_bye
from upfloat.pairing.cards import Card
from upfloat.pairing.field import Field
from upfloat.pairing.roll import Roll, call_roll

FARTHEST_LOOK = 64
"""A player who must look further than this for an opponent is left to the matching."""


def call_informal_roll(tournament: Tournament, pins: Pins = NO_PINS) -> Roll:
    """Only an earlier bye bars the bye."""
    roll = call_roll(tournament, pins)
    for card in roll.cards:
        card.takes_bye = not card.had_bye
    return roll


def roll_and_field(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[Roll, Field]:
    roll = call_informal_roll(tournament, pins)
    return roll, Field(roll.unpinned(roll.playing), colours_bar=False)


def pairs_and_bye(
    roll: Roll, ranked: list[Card], pairs_of: Callable[[Roll, Field], list[tuple[int, int]]]
) -> tuple[list[tuple[Card, Card]], PlayerId | None]:
    """The bye goes to the lowest who has had none and leaves the rest pairable.

    `pairs_of` pairs that rest. The pinned pairs join them, in the order of the ranking.
    """
    field = Field(roll.unpinned(ranked), colours_bar=False)
    field, bye = without_bye(roll, field, lowest_in(field))
    bye = bye or roll.bye
    return roll.with_pinned(field, pairs_of(roll, field), ranked), bye.id if bye else None
