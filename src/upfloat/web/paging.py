"""One page of a long list of players."""

from collections.abc import Sequence
from typing import NamedTuple

from upfloat.model import Player
from upfloat.web.context import EventContext


class Slice(NamedTuple):
    """One page of a long list."""

    rows: Sequence[Player]
    total: int
    start: int
    size: int


def sliced(at: EventContext, players: Sequence[Player], size: int) -> Slice:
    """Return the page of these players that the address asks for."""
    start = min(max(at.request.fields.number("start", 0), 0), max(len(players) - 1, 0))
    start -= start % size
    return Slice(players[start : start + size], len(players), start, size)
