"""Names of points, colours and places in order, for use as parameters of messages."""

from fractions import Fraction

from upfloat.messages import Message, template
from upfloat.model.round import Colour


def points(amount: int | Fraction) -> Message:
    """Name an amount of points, as "1 point" or "2.5 points"."""
    return Message.plural("name-points", "{count} point", "{count} points", count=amount)


def colour(side: Colour) -> Message:
    """Name a colour, as "White" or "Black"."""
    return Message("name-colour", template("White") if side is Colour.WHITE else template("Black"))


def ordinal(number: int) -> Message:
    """Name a place in an order, as "1st" or "12th"."""
    endings = {1: template("{number}st"), 2: template("{number}nd"), 3: template("{number}rd")}
    is_teen = number // 10 % 10 == 1
    text = None if is_teen else endings.get(number % 10)
    return Message("name-ordinal", text or template("{number}th"), number=number)
