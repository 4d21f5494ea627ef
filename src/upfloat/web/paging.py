"""One page of a long list of players."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from upfloat.web.context import EventContext

_Row = TypeVar("_Row")


class Slice(NamedTuple, Generic[_Row]):
    """One page of a long list."""

    rows: Sequence[_Row]
    total: int
    start: int
    size: int


def sliced(at: EventContext, players: Sequence[_Row], size: int) -> Slice[_Row]:
    """Return the page of these players that the address asks for."""
    start = min(max(at.request.fields.number("start", 0), 0), max(len(players) - 1, 0))
    start -= start % size
    return Slice(players[start : start + size], len(players), start, size)
