"""Tie-breaks from ratings (C.07 10). Only games played count, and they score 1, ½ or 0."""

from bisect import bisect_left
from collections.abc import Sequence

from upfloat.model import Outcome
from upfloat.ranking.elements import UNMODIFIED, Element, Modifiers, half_up, rounded_mean
from upfloat.ranking.elo import expected_hundredths, rating_difference
from upfloat.ranking.result_table import ResultTable

_HUNDREDTHS: dict[object, int] = {Outcome.WIN: 100, Outcome.DRAW: 50, Outcome.LOSS: 0}
_OUT_OF_REACH = 800


def _of_opponents(table: ResultTable, place: int, values: Sequence[int | None]) -> list[Element]:
    return [
        (value, value, number, False)
        for number, opponent, mark in table.entries[place]
        if mark.played and (value := values[opponent]) is not None
    ]


def opponents_ratings(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Return the ratings of the opponents who were met over the board (10.1)."""
    return _of_opponents(table, place, table.ratings)


def hundredths_scored(table: ResultTable, place: int) -> int:
    """Return a player's score over the board, in hundredths of a point."""
    return sum(_HUNDREDTHS[mark.kind] for _, _, mark in table.entries[place] if mark.played)


def performance(table: ResultTable, place: int, ratings: list[Element]) -> int | None:
    """Return the tournament performance rating, or None without a game (10.2)."""
    average = rounded_mean(table, place, ratings)
    if average is None:
        return None
    return average + rating_difference(half_up(hundredths_scored(table, place), len(ratings)))


def perfect_performance(table: ResultTable, place: int, elements: list[Element]) -> int | None:
    """Return the lowest rating that expects the score made, with no 400-point rule (10.3)."""
    ratings = [rating for _, rating, _, _ in elements]
    if not ratings:
        return None
    candidates = range(min(ratings) - _OUT_OF_REACH, max(ratings) + _OUT_OF_REACH)

    def expected(rating: int) -> int:
        return sum([expected_hundredths(rating - other) for other in ratings])

    return candidates[bisect_left(candidates, hundredths_scored(table, place), key=expected)]


def opponents_performances(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Return the opponents' tournament performance ratings (10.4)."""
    return _of_opponents(table, place, table.column(_performance))


def opponents_perfect_performances(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Return the opponents' perfect performances (10.5)."""
    return _of_opponents(table, place, table.column(_perfect_performance))


def _performance(table: ResultTable, place: int) -> int | None:
    return performance(table, place, opponents_ratings(table, place, UNMODIFIED))


def _perfect_performance(table: ResultTable, place: int) -> int | None:
    return perfect_performance(table, place, opponents_ratings(table, place, UNMODIFIED))


def rating(table: ResultTable, place: int, _: list[Element]) -> int:
    """Return the player's own rating (10.6)."""
    return table.ratings[place]
