"""What a round without a played game leaves on a pairing card, in each edition of C.04.3."""

from collections.abc import Callable
from typing import NamedTuple

from upfloat.model import ByeKind
from upfloat.model.round import Outcome

Unplayed = ByeKind | Outcome
"""A bye, or one side of a forfeit."""


class Worth(NamedTuple):
    """What an unplayed round scored, and what a win or a loss would have, in parts of a point."""

    points: int
    win: int
    loss: int


class UnplayedRules(NamedTuple):
    """Which unplayed rounds count as a downfloat, and which bar the pairing-allocated bye.

    That bye itself always does both.
    """

    is_downfloat: Callable[[Unplayed, Worth], bool]
    bars_bye: Callable[[Unplayed, Worth], bool]


def _scores(kind: Unplayed, worth: Worth) -> bool:
    return worth.points > worth.loss


RULES_2026 = UnplayedRules(  # C.04.3 1.4.3; C.04.1 4
    is_downfloat=_scores, bars_bye=lambda kind, worth: worth.points >= worth.win
)
RULES_2017 = UnplayedRules(  # C.04.3 (2017) A.4.b, C.2
    is_downfloat=lambda kind, worth: True, bars_bye=lambda kind, worth: kind is Outcome.FORFEIT_WIN
)
RULES_2012 = UnplayedRules(is_downfloat=_scores, bars_bye=_scores)  # C.04.3 (2012) B1b
