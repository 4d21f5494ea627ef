"""What an organiser may add to the pairing rules, and an arbiter to the scores."""

from fractions import Fraction
from typing import NamedTuple

from upfloat.model.player import PlayerId

ACCELERATIONS = ("baku", "classic")


class Forbidden(NamedTuple):
    """No two of these players may meet in these rounds. With no `last_round`, never."""

    players: tuple[PlayerId, ...]
    first_round: int = 1
    last_round: int | None = None

    def holds_in(self, round_number: int) -> bool:
        return self.first_round <= round_number <= (self.last_round or round_number)


class VirtualPoints(NamedTuple):
    """Acceleration: points added to the score only while these rounds are paired."""

    players: tuple[PlayerId, ...]
    points: Fraction
    first_round: int
    last_round: int


class Adjustment(NamedTuple):
    """A bonus, or if negative a penalty. It counts once `round` is over; 0 is from the start."""

    player: PlayerId
    points: Fraction
    round: int = 0


class Advance(NamedTuple):
    """In a knockout, this player goes on from a level match whose last game was in `round`."""

    player: PlayerId
    round: int
