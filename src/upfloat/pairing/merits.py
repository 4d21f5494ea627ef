"""Rules that prefer some players to others, in the one form that solvers and explainers read."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Merit(NamedTuple):
    """A quality that makes a player the better choice of floater, and the article that says so."""

    quality: Literal["is-resident", "has-opponent-beyond", "has-not-floated", "evens-colours"]
    article: str
    players: int
    """The vertices that have it, as the bits of an integer."""

    def is_held_by(self, vertex: int) -> bool:
        """Return whether this player has the quality."""
        return bool(self.players >> vertex & 1)


def tiers_by(merits: Sequence[Merit]) -> list[int]:
    """Return sets of equally good players, the best set first. Earlier merits weigh more."""
    tiers = [-1]  # everybody
    for merit in merits:
        tiers = [part for tier in tiers for part in (tier & merit.players, tier & ~merit.players)]
    return tiers


def drawbacks(merits: Sequence[Merit], vertex: int) -> tuple[bool, ...]:
    """Return which merits the player lacks. As a sort key, it puts the best player first."""
    return tuple(not merit.is_held_by(vertex) for merit in merits)


def deciding_merit(merits: Sequence[Merit], chosen: int, rival: int) -> Merit | None:
    """Return the merit that puts the chosen player before the rival, or None if none does."""
    for merit in merits:
        if merit.is_held_by(chosen) != merit.is_held_by(rival):
            return merit if merit.is_held_by(chosen) else None
    return None
