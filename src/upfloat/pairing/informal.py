"""What the `simple` and `club` systems share. Their only bans are rematches and forbidden pairs."""

from collections.abc import Iterable

from upfloat.model import Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.pairing import bye_first
from upfloat.pairing.cards import Card
from upfloat.pairing.field import Field
from upfloat.pairing.roll import Roll, call_roll


def call_informal_roll(tournament: Tournament, pins: Pins = NO_PINS) -> Roll:
    """Only an earlier bye bars the bye."""
    roll = call_roll(tournament, pins)
    for card in roll.cards:
        card.takes_bye = not card.had_bye
    return roll


def roll_and_field(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[Roll, Field]:
    roll = call_informal_roll(tournament, pins)
    return roll, Field(roll.unpinned(roll.playing), colours_bar=False)


def without_bye(roll: Roll, ranked: Iterable[Card]) -> tuple[Field, Card | None]:
    """An even field, and the bye: the lowest who has had none and leaves the rest pairable."""
    field = Field(ranked, colours_bar=False)
    rank = {card.place: vertex for vertex, card in enumerate(field.cards)}
    field, bye = bye_first.without_bye(roll, field, lambda card: (-rank[card.place],))
    return field, bye or roll.bye
