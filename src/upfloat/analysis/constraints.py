"""What the arbiter asks of the next round, beyond the rules of its system."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from upfloat.model import PlayerId
from upfloat.model.pairing import Pins

Wish = str | Sequence[PlayerId]
"""Who should not meet: "club", "federation", or the ids of some players."""


class Constraints(NamedTuple):
    """The pinned boards, the pinned bye and the wishes to keep players apart, not yet checked."""

    pins: Iterable[tuple[PlayerId, PlayerId]] = ()
    """White and Black of each pinned board."""
    bye: PlayerId | None = None
    apart: Sequence[Wish] = ()
    apart_until: int | None = None
    """The last round in which the wishes count."""

    @property
    def pinned(self) -> Pins:
        """Return the pinned boards and the pinned bye."""
        return Pins(tuple(self.pins), self.bye)

    def with_pins(self, pinned: Pins) -> "Constraints":
        """Return the same wishes with these pins in place of any others."""
        return self._replace(pins=pinned.pairs, bye=pinned.bye)


NO_CONSTRAINTS = Constraints()


def listed_wishes(apart: Iterable[Wish]) -> tuple[Wish, ...]:
    """Return the wishes that a caller gave. One word stands for a list of that word."""
    return (apart,) if isinstance(apart, str) else tuple(apart)
