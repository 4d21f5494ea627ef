"""What C.04.3 (2012) C6 requires of a bracket. C10 and C14 give it up, the last first.

Each loop of the procedure allows one offence more at every turn, and starts from a number that no
candidate can beat. So a candidate is first accepted when the allowances equal its own offences,
and the loops find the least list of offences: a cost, with a digit for each requirement.
"""

from collections.abc import Callable
from typing import NamedTuple

from upfloat.pairing.cards import DOWNFLOAT_1, DOWNFLOAT_2, UPFLOAT_1, UPFLOAT_2, Card, Strength


class Requirement(NamedTuple):
    """One thing that a bracket should meet, with how a pair or a floater offends against it."""

    article: str
    of_pair: Callable[[Card, Card], int] | None = None
    """The higher-ranked player comes first."""
    of_floater: Callable[[Card], int] | None = None
    by_size: bool = False
    """Offences are gaps in score, compared as a list from the widest. Otherwise they are counted.

    A floater's gap is to one point below the bracket's lowest score.
    """


def _clash(weakest: Strength) -> Callable[[Card, Card], int]:
    def clash(higher: Card, lower: Card) -> int:
        one, other = higher.preference, lower.preference
        return one.colour == other.colour and min(one.strength, other.strength) >= weakest

    return clash


def _anybody(card: Card) -> int:
    return 1


def _floats_down_again(mark: int) -> Callable[[Card], int]:
    return lambda card: bool(card.floats & mark)


def _floats_up_again(mark: int) -> Callable[[Card, Card], int]:
    return lambda higher, lower: higher.score > lower.score and bool(lower.floats & mark)


M1 = Requirement("A3", of_floater=_anybody)  # among the MDPs
P1 = Requirement("A11", of_floater=_anybody)
SCORE_GAPS = Requirement("B3", lambda higher, lower: higher.score - lower.score, _anybody, True)
FLOATERS_SCORES = Requirement("C12", of_floater=_anybody, by_size=True)
B2 = Requirement("B2", _clash(Strength.ABSOLUTE))  # only topscorers may offend
A7D = Requirement("A7d", _clash(Strength.STRONG))
X = Requirement("B4", _clash(Strength.MILD))
Z = Requirement("A7e", _clash(Strength.STRONG))
B5_DOWN = Requirement("B5", of_floater=_floats_down_again(DOWNFLOAT_1))
B6_DOWN = Requirement("B6", of_floater=_floats_down_again(DOWNFLOAT_2))
B5_UP = Requirement("B5", _floats_up_again(UPFLOAT_1))
B6_UP = Requirement("B6", _floats_up_again(UPFLOAT_2))


def in_force(round_number: int, *, is_heterogeneous: bool, is_mixed: bool) -> list[Requirement]:
    """Return a bracket's requirements (C3).

    A mixed bracket has several scores that S1 and S2 do not keep apart.
    """
    return [
        *([M1] if is_heterogeneous else []),
        P1,
        *([SCORE_GAPS] if is_mixed else []),
        B2,
        *([A7D, X] if round_number % 2 else [X, Z]),
        B5_DOWN,
        B6_DOWN,
        *([B5_UP, B6_UP] if is_heterogeneous else []),
    ]
