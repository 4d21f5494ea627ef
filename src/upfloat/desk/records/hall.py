"""What the hall is shown, and the results that it reports."""

from typing import NamedTuple

from upfloat.model import PlayerId


class Hall(NamedTuple):
    """Whether the event is shared with phones, and what they see."""

    is_open: bool = False
    """Phones see the event only if this is set and this computer has given it a permit."""
    forecasts: bool = False
    """Whether they are public. They invite arranged draws."""
    short_names: bool = False
    """Whether names are shortened in public, as for children."""


class Claim(NamedTuple):
    """A player's word on their own game. It counts once the opponent says the same."""

    round: int
    white: PlayerId
    black: PlayerId
    result: str
