"""The two conversion tables of the FIDE Rating Regulations (B.02 8.1)."""

from bisect import bisect_left
from collections.abc import Sequence

from upfloat.ranking.elements import half_up

# fmt: off
# B.02 8.1.1: dp for the scores from 50% to 100%.
_DIFFERENCES = (
      0,   7,  14,  21,  29,  36,  43,  50,  57,  65,
     72,  80,  87,  95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)

# B.02 8.1.2: the largest difference for each expected score from .50 to .99.
_UPPER_BOUNDS = (
      3,  10,  17,  25,  32,  39,  46,  53,  61,  68,
     76,  83,  91,  98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on


def expected_hundredths(difference: int) -> int:
    """Return PD in hundredths for own rating less the opponent's (B.02 8.1.2).

    The 400-point rule is not applied.
    """
    step = bisect_left(_UPPER_BOUNDS, abs(difference))
    return 50 + step if difference >= 0 else 50 - step


def rating_difference(percent: int) -> int:
    """Return dp for a score of 0 to 100 per cent (B.02 8.1.1)."""
    return _DIFFERENCES[percent - 50] if percent >= 50 else -_DIFFERENCES[50 - percent]


def performance(ratings: Sequence[int], halves: int) -> int:
    """Return Rp = Ra + dp, for `halves` half points scored against these ratings."""
    games = len(ratings)
    return half_up(sum(ratings), games) + rating_difference(half_up(50 * halves, games))
