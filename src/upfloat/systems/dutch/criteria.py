"""The quality criteria, C6 to C21 (C.04.3 2.4), and their packing into one integer.

The absolute criteria C1 to C3 are the edges of `PairingGraph`. `witness` confirms C4 and C5.
"""

from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from upfloat.pairing.cards import (
    DOWNFLOAT_1,
    DOWNFLOAT_2,
    UPFLOAT_1,
    UPFLOAT_2,
    WHITE,
    Card,
    Strength,
    colour_difference,
)
from upfloat.pairing.colours import colour_rule, opposite


class Of(IntEnum):
    """Whom a criterion judges. Pairs come as two cards, the higher-ranked first."""

    DOWNFLOATER = auto()
    RESIDENT_DOWNFLOATER = auto()
    UNPAIRED_MDP = auto()
    NEXT_DOWNFLOATER = auto()  # of the next bracket
    BYE_TAKER = auto()  # if the bracket's only downfloater
    PAIR = auto()
    TOPSCORER_PAIR = auto()
    MDP_PAIR = auto()
    PAIR_OR_DOWNFLOATER = auto()  # a downfloater comes with None for an opponent


class Criterion(NamedTuple):
    """One quality criterion: whom it judges, and how it counts their offences."""

    name: str
    article: str
    judges: Of
    offences: Callable[..., int]
    by_score: bool = False
    """Offences are compared as a list of the offenders' scores, the highest first."""


def _one_offence(*judged: Card | None) -> int:
    """Count one offence for every player or pair that is judged."""
    return 1


def _unplayed_games(card: Card, rounds_held: int) -> int:
    return rounds_held - len(card.colours)


def _with_new_colours(higher: Card, lower: Card) -> tuple[str, str]:
    colour = colour_rule(higher, lower)[0] or WHITE
    return higher.colours + colour, lower.colours + opposite(colour)


def _colour_difference_beyond_two(higher: Card, lower: Card) -> int:
    histories = _with_new_colours(higher, lower)
    return sum(abs(colour_difference(colours)) > 2 for colours in histories)


def _same_colour_three_times(higher: Card, lower: Card) -> int:
    return sum(colours.endswith(colours[-1] * 3) for colours in _with_new_colours(higher, lower))


def _preference_denied(higher: Card, lower: Card) -> int:
    return higher.preference.colour == lower.preference.colour != ""


def _strong_preference_denied(higher: Card, lower: Card) -> int:
    """Return whether the weaker preference is a strong one, and so is denied.

    An absolute one is left to C10 and C11.
    """
    weaker = min(higher.preference.strength, lower.preference.strength)
    return weaker is Strength.STRONG and _preference_denied(higher, lower)


def _had(mark: int) -> Callable[[Card], int]:
    return lambda card: bool(card.floats & mark)


def _opponent_had(mark: int) -> Callable[[Card, Card], int]:
    return lambda mdp, opponent: bool(opponent.floats & mark)


# Highest priority first. In C18 to C21 a score difference is told by the MDP's score, since all
# residents have the same one.
QUALITY: tuple[Criterion, ...] = (
    Criterion("C6", "2.4.1", Of.DOWNFLOATER, _one_offence),
    Criterion("C7", "2.4.2", Of.DOWNFLOATER, _one_offence, by_score=True),
    Criterion("C8", "2.4.3", Of.NEXT_DOWNFLOATER, _one_offence),
    Criterion("C8", "2.4.3", Of.NEXT_DOWNFLOATER, _one_offence, by_score=True),
    Criterion("C9", "2.4.4", Of.BYE_TAKER, _unplayed_games),
    Criterion("C10", "2.4.5", Of.TOPSCORER_PAIR, _colour_difference_beyond_two),
    Criterion("C11", "2.4.6", Of.TOPSCORER_PAIR, _same_colour_three_times),
    Criterion("C12", "2.4.7", Of.PAIR, _preference_denied),
    Criterion("C13", "2.4.8", Of.PAIR, _strong_preference_denied),
    Criterion("C14", "2.4.9", Of.RESIDENT_DOWNFLOATER, _had(DOWNFLOAT_1)),
    Criterion("C15", "2.4.10", Of.MDP_PAIR, _opponent_had(UPFLOAT_1)),
    Criterion("C16", "2.4.11", Of.RESIDENT_DOWNFLOATER, _had(DOWNFLOAT_2)),
    Criterion("C17", "2.4.12", Of.MDP_PAIR, _opponent_had(UPFLOAT_2)),
    Criterion("C18", "2.4.13", Of.UNPAIRED_MDP, _had(DOWNFLOAT_1), by_score=True),
    Criterion("C19", "2.4.14", Of.MDP_PAIR, _opponent_had(UPFLOAT_1), by_score=True),
    Criterion("C20", "2.4.15", Of.UNPAIRED_MDP, _had(DOWNFLOAT_2), by_score=True),
    Criterion("C21", "2.4.16", Of.MDP_PAIR, _opponent_had(UPFLOAT_2), by_score=True),
)


def shared_rows(name: str, new_name: str, article: str = "") -> list[Criterion]:
    """Return the rows of a criterion under the name that another system gives it."""
    article = article or new_name
    return [row._replace(name=new_name, article=article) for row in QUALITY if row.name == name]


_Term = tuple[Callable[..., int], int, int]  # the offences, the lowest bit, the bits a score


class _Layout(NamedTuple):
    """What all scales of one shape share, with the costs that they have worked out.

    The costs outlive a round, and threads share them. So each must follow from its key alone,
    which holds as long as a card's preference is the one that its colours give.
    """

    criteria: tuple[Criterion, ...]
    """Kept here, so that their id is not used again."""
    terms: dict[Of, list[_Term]]
    lowest_bit: dict[str, int]
    colour_costs: dict[tuple[int, int], int]
    topscorer_costs: dict[tuple[Hashable, Hashable], int]


_LAYOUTS: dict[tuple[int, int, int], _Layout] = {}  # by scores, bits a digit, and criteria


class Scale:
    """Packs the criteria as the digits of a cost, so that the cheaper candidate is the better.

    A list takes a digit for each score, since two sorted lists compare as their counts do.
    """

    def __init__(
        self, scores: Iterable[int], largest_count: int, criteria: tuple[Criterion, ...] = QUALITY
    ) -> None:
        self._level = {score: level for level, score in enumerate(sorted(set(scores)))}
        self._width = largest_count.bit_length()
        key = len(self._level), self._width, id(criteria)  # the criteria are slow to hash
        layout = _LAYOUTS.get(key) or _LAYOUTS.setdefault(key, _layout(*key[:2], criteria))
        _, self._terms, self._lowest_bit, self._colour_costs, self.topscorer_costs = layout

    def cost(self, judged: Of, card: Card, *more: Card | int | None, at: int | None = None) -> int:
        """Return the cost of a player or pair.

        In a list, it stands at the card's score or at `at`.
        """
        level = self._level[card.score if at is None else at]
        total = 0
        for offences, bit, step in self._terms[judged]:
            if count := offences(card, *more):
                total += count << bit + level * step
        return total

    def colour_cost(self, higher: Card, lower: Card) -> int:
        """Return a pair's cost by the criteria that judge every pair. They see only colours."""
        preferences = higher.preference.kind, lower.preference.kind
        if (cost := self._colour_costs.get(preferences)) is None:
            any_score = min(self._level)
            cost = self._colour_costs[preferences] = self.cost(Of.PAIR, higher, lower, at=any_score)
        return cost

    def unit(self, name: str) -> int:
        """Return what one offence against a counting criterion costs."""
        return 1 << self._lowest_bit[name]

    def count(self, cost: int, name: str) -> int:
        """Return a cost's offences against a criterion; for a list, those on the lowest score."""
        return cost >> self._lowest_bit[name] & (1 << self._width) - 1


def _layout(levels: int, width: int, criteria: tuple[Criterion, ...]) -> _Layout:
    terms: dict[Of, list[_Term]] = {judged: [] for judged in Of}
    lowest_bit = {}
    bit = 0
    for criterion in reversed(criteria):
        terms[criterion.judges].append((criterion.offences, bit, width * criterion.by_score))
        lowest_bit[criterion.name] = bit
        bit += width * (levels if criterion.by_score else 1)
    return _Layout(criteria, terms, lowest_bit, {}, {})
