"""Where the lines of a chart of progress go. The template draws them."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from upfloat.model import Outcome
from upfloat.ranking.card import CardRound

_WIDTH, _HEIGHT = 320, 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 28, _WIDTH - 12, 10, _HEIGHT - 24
_MOST_TICKS = 9


class ProgressChart(NamedTuple):
    """The points of a player's line and of the leader's, and the ticks of the axes."""

    own: list[tuple[float, float]]
    leader: list[tuple[float, float]]
    totals: list[Fraction]
    """The score after each round, for those who cannot see the chart."""
    rounds: dict[int, float]
    """The ticks, with their places."""
    scores: dict[int, float]
    width: int = _WIDTH
    height: int = _HEIGHT
    left: int = _LEFT
    right: int = _RIGHT


def _totals(card: Sequence[CardRound]) -> list[Fraction]:
    """Return the score after each round. A game in play is no loss, so they stop before it."""
    ended = [played.round for played in card if played.outcome is not Outcome.PENDING]
    return [Fraction(0), *(played.total for played in card[: max(ended, default=0)])]


def chart(card: Sequence[CardRound], leaders_card: Sequence[CardRound]) -> ProgressChart:
    """Return the chart of a player's progress beside the leader's."""
    own, leader = _totals(card), _totals(leaders_card)
    last, top = max(1, len(card)), max(1, ceil(max(*own, *leader)))

    def place(number: int, total: Fraction | int) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * number / last
        return round(x, 1), round(_BOTTOM - (_BOTTOM - _TOP) * float(total) / top, 1)

    every = ceil(last / _MOST_TICKS)
    return ProgressChart(
        [place(*point) for point in enumerate(own)],
        [place(*point) for point in enumerate(leader)],
        own[1:],
        {number: place(number, 0)[0] for number in range(every, last + 1, every)},
        {score: place(0, score)[1] for score in range(0, top + 1, ceil(top / _MOST_TICKS))},
    )
