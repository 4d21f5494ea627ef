"""The quality criteria, C.04.3 (2017) C.5 to C.19. Their lists are of score differences (A.8)."""

from collections.abc import Callable

from upfloat.model.points import PARTS
from upfloat.pairing.cards import DOWNFLOAT_1, DOWNFLOAT_2, UPFLOAT_1, UPFLOAT_2, Card
from upfloat.systems.dutch.criteria import Criterion, Of, shared_rows

_Offences = Callable[[Card, Card | None], int]


def score_difference(higher: int, lower: int | None, lowest: int) -> int:
    """Return a difference of A.8. A downfloater meets someone a point below the lowest score."""
    return higher - (lowest - PARTS if lower is None else lower)


def _is_unequal(card: Card, lower: Card | None) -> int:
    """Return whether the scores differ.

    A difference of 0 needs no place in the list, since C.5 has fixed its length.
    """
    return lower is None or lower.score < card.score


def _down_again(mark: int) -> _Offences:
    return lambda card, lower: bool(card.floats & mark) and _is_unequal(card, lower)


def _up_again(mark: int) -> _Offences:
    return lambda card, lower: bool(lower and lower.floats & mark and lower.score < card.score)


def _row(name: str, offences: _Offences, *, as_list: bool = False) -> Criterion:
    return Criterion(name, name, Of.PAIR_OR_DOWNFLOATER, offences, as_list)


# Highest priority first. The criteria of 2026 on the bye, C5 and C9, are not there.
QUALITY = (
    *shared_rows("C6", "C.5"),
    _row("C.6", _is_unequal, as_list=True),
    *shared_rows("C8", "C.7"),
    *shared_rows("C10", "C.8"),
    *shared_rows("C11", "C.9"),
    *shared_rows("C12", "C.10"),
    *shared_rows("C13", "C.11"),
    _row("C.12", _down_again(DOWNFLOAT_1)),
    _row("C.13", _up_again(UPFLOAT_1)),
    _row("C.14", _down_again(DOWNFLOAT_2)),
    _row("C.15", _up_again(UPFLOAT_2)),
    _row("C.16", _down_again(DOWNFLOAT_1), as_list=True),
    _row("C.17", _up_again(UPFLOAT_1), as_list=True),
    _row("C.18", _down_again(DOWNFLOAT_2), as_list=True),
    _row("C.19", _up_again(UPFLOAT_2), as_list=True),
)
ON_UPFLOATS = ("C.13", "C.15", "C.17", "C.19")


def left_in_last_bracket(card: Card) -> int:
    """Return how often C.7 counts a player whom the last bracket leaves unpaired.

    C.7 is silent on the bye. As in bbpPairings, one who may not have it counts three times.
    """
    return 1 if card.takes_bye else 3
