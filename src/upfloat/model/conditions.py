"""What an organiser may add to the pairing rules, and an arbiter to the scores."""

from fractions import Fraction
from typing import NamedTuple, get_args

from upfloat.model.choices import Acceleration
from upfloat.model.player import PlayerId

ACCELERATIONS: tuple[Acceleration, ...] = get_args(Acceleration)


class Forbidden(NamedTuple):
    """A group of players of whom no two may meet in these rounds, or with no `last_round`, ever."""

    players: tuple[PlayerId, ...]
    first_round: int = 1
    last_round: int | None = None

    def holds_in(self, round_number: int) -> bool:
        """Return whether the group is kept apart in this round."""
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
    """The player who goes on from a level knockout match whose last game was in `round`."""

    player: PlayerId
    round: int
