"""The order of the scoregroups from both ends to the middle (C.04.4.3 2.2; D.02.02 6.4)."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from upfloat.pairing.graph import PairingGraph


class Turn(NamedTuple):
    """A scoregroup's turn to be paired."""

    score: int
    residents: range
    upward: bool
    beyond: range
    """The residents of the next group towards the median, to which its floaters go."""
    is_median: bool = False


class Stage(NamedTuple):
    """A scoregroup as it was paired. Each list is in the order of the choices."""

    turn: Turn
    incoming: list[int]
    floaters: list[int]
    pairs: list[tuple[int, int]]
    """The pairs, each with the player who chose first."""
    undone: int = 0
    """How many of the last pairs were broken up for the median group (Lim, 2.6)."""
    is_tight: bool = False
    """Whether its own first choices would have left the rest with no pairing (Olympiad, 8.4)."""
    lifts_limits: bool = False
    """Whether it was paired without the limits on colour (Olympiad, 7.4)."""

    @property
    def kept(self) -> list[tuple[int, int]]:
        """The pairs that were not broken up for the median group."""
        return self.pairs[: len(self.pairs) - self.undone]


def towards_median(field: PairingGraph, median: int) -> tuple[list[Turn], list[Turn], Turn]:
    """Return the turns above this score from the top, those below it from the bottom, and its own.

    The median group is paired downward, and exists even with no residents.
    """
    scores = {group: field.cards[group.start].score for group in field.scoregroups}
    above = [group for group, score in scores.items() if score > median]
    below = [group for group, score in reversed(scores.items()) if score < median]
    middle = range(above[-1].stop if above else 0, below[-1].start if below else field.size)

    def turns(groups: list[range], upward: bool) -> list[Turn]:
        steps = zip(groups, [*groups[1:], middle], strict=False)
        return [Turn(scores[group], group, upward, beyond) for group, beyond in steps]

    return turns(above, False), turns(below, True), Turn(median, middle, False, range(0), True)


def pair_sides(
    pair: Callable[[Turn, Sequence[int]], Stage], above: list[Turn], below: list[Turn]
) -> tuple[list[list[Stage]], list[int]]:
    """Pair each group with the floaters of the one before it.

    Return the stages of both sides, and who floats into the median group.
    """
    sides: list[list[Stage]] = [[], []]
    for stages, turns in zip(sides, (above, below), strict=True):
        for turn in turns:
            stages.append(pair(turn, stages[-1].floaters if stages else []))
    return sides, [vertex for stages in sides if stages for vertex in stages[-1].floaters]


def in_choosing_order(turn: Turn, incoming: Iterable[int]) -> list[int]:
    """Return the floaters from above, highest first, and then those from below, lowest first."""
    return sorted(
        incoming, key=lambda vertex: (0, vertex) if vertex < turn.residents.start else (1, -vertex)
    )


def with_opponent(field: PairingGraph, players: int, group: range) -> int:
    """Return those of the players who may meet someone in the group, as bits."""
    without = players
    for vertex in group:
        if not (without := without & ~field.neighbours(vertex)):
            break
    return players ^ without
