"""What the `simple` and `club` systems share. Their only bans are rematches and forbidden pairs."""

from collections.abc import Iterable

from upfloat.model import Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.pairing.cards import Card
from upfloat.pairing.field import Field
from upfloat.pairing.roll import Roll, call_roll


def call_informal_roll(
    tournament: Tournament, pins: Pins = NO_PINS
) -> tuple[Roll, tuple[str, ...]]:
    """With notes. Scores are the real ones, and only an earlier bye bars the bye."""
    notes: tuple[str, ...] = ()
    if tournament.acceleration or tournament.virtual_points:
        tournament = tournament.replace(acceleration=None, virtual_points=())
        notes = ("This system has no acceleration, so the virtual points are left out.",)
    roll = call_roll(tournament, pins)
    for card in roll.cards:
        card.takes_bye = not card.had_bye
    return roll, (*notes, *roll.notes())


def without_bye(roll: Roll, ranked: Iterable[Card]) -> tuple[Field, Card | None]:
    """An even field, and the bye: the lowest who has had none and leaves the rest pairable."""
    field = Field(ranked, colours_bar=False)
    if field.bye % 2 == 0:
        return field, roll.bye
    taker = roll.completion(field, fide=False).lowest_bye_taker
    rest = [card for vertex, card in enumerate(field.cards) if vertex != taker]
    return Field(rest, colours_bar=False), None if taker is None else field.cards[taker]
