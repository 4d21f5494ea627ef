"""The tie-breaks that only teams have (C.07 12 and 13)."""

from collections.abc import Callable, Container, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, cast

from upfloat.ranking import own_record, score_tiebreaks
from upfloat.ranking.elements import Element, Modifiers, added, significance_of
from upfloat.ranking.encounter import Group, by_score, direct_encounter, encounters, in_turn
from upfloat.ranking.result_table import GP, ResultTable

if TYPE_CHECKING:
    from upfloat.ranking.team_result_table import TeamResultTable

BoardRule = Callable[[Sequence[int]], list[int]]
"""Turns a team's points on each board into values to compare in order. Higher is better."""


def of_teams(table: ResultTable) -> "TeamResultTable":
    """Return the table as one of teams. These tie-breaks are refused for any other."""
    return cast("TeamResultTable", table)


def secondary_points(table: ResultTable, place: int, modifiers: Modifiers) -> list[Element]:
    """Return each round's points in the secondary score (13.1)."""
    return own_record.points(of_teams(table).other, place, modifiers)


def secondary_score(table: ResultTable, place: int, _: list[Element]) -> int:
    """Return a team's secondary score, with any bonus or penalty."""
    return of_teams(table).other.scores[place]


def extended_sonneborn_berger(
    scored: str, table: ResultTable, place: int, modifiers: Modifiers
) -> list[Element]:
    """Return the opponents' totals in the table's score, times the points `scored` (13.2)."""
    totals = score_tiebreaks.buchholz(table, place, modifiers)
    return score_tiebreaks.times_points(table.on(scored), place, totals)


def schedule_strength(table: ResultTable, place: int, modifiers: Modifiers) -> list[Element]:
    """Return the terms of Buchholz (13.4). None is cut, so the divisor is their significance."""
    terms = score_tiebreaks.buchholz(table.fore if modifiers.fore else table, place, modifiers)
    by = divisor(table, modifiers)
    return [(by, score, number, False) for _, score, number, _ in terms]


def divisor(table: ResultTable, modifiers: Modifiers) -> int:
    """Return the event's highest primary score over one match's highest secondary (13.4)."""
    matches = table.scheduled_games if table.predetermined else table.after
    return modifiers.divisor or max(1, matches * table.win // max(1, of_teams(table).other.win))


def plus_secondary_score(table: ResultTable, place: int, terms: list[Element]) -> Fraction:
    """Return the secondary score plus the schedule strength over its divisor (13.4)."""
    strength = Fraction(added(table, place, terms), significance_of(terms[0]) if terms else 1)
    return secondary_score(table, place, terms) + strength


def board_count(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Return each round's sum of the boards' numbers times their points (12.1)."""
    return [
        (number, _count([mark.points for mark in marks]), number, False)
        for number, marks in table.boards(place)
    ]


def _count(points: Sequence[int]) -> int:
    return sum([board * scored for board, scored in enumerate(points, 1)])


def level_on_game_points(table: ResultTable, tied: Group) -> bool:
    """Return whether all the tied teams have the same game points."""
    return len({table.on(GP).scores[place] for place in tied}) == 1


def lowest_count(points: Sequence[int]) -> list[int]:
    """Compare by the board count, where the lower is better (12.1)."""
    return [-_count(points)]


def top_boards(points: Sequence[int]) -> list[int]:
    """Compare the boards one by one, from the top (12.2)."""
    return list(points)


def without_bottom_boards(points: Sequence[int]) -> list[int]:
    """Compare the totals without the last board, then the last two, and so on (12.3)."""
    return list(accumulate(points[:-1]))[::-1]


def points_by_board(
    table: ResultTable, place: int, only: Container[int] | None = None
) -> list[int]:
    """Return a team's points on each board, in all rounds or `only` in these."""
    points = [0] * of_teams(table).matches.scorer.rules.boards
    for number, marks in table.boards(place):
        for board, mark in enumerate(marks if only is None or number in only else ()):
            points[board] += mark.points
    return points


def by_boards(rule: BoardRule, table: ResultTable, tied: Group, _: Modifiers) -> list[Group]:
    """Split the tied teams by a rule that compares their boards."""
    return by_score({place: rule(points_by_board(table, place)) for place in tied})


def extended_encounter(
    rules: Sequence[BoardRule], table: ResultTable, tied: Group, modifiers: Modifiers
) -> list[Group]:
    """Split by direct encounter on the primary score, or else the secondary (13.3).

    It starts afresh for each smaller group. Two teams that neither score separates go by the
    boards of their own matches.
    """
    teams = of_teams(table)

    def split(group: Group) -> list[Group]:
        for basis in (teams, teams.other):
            if len(parts := direct_encounter(basis, group, modifiers)) > 1:
                return parts
        if len(group) != 2 or not rules or teams.without_boards:
            return [group]
        met = encounters(table, group[0], group, modifiers.forfeits or table.predetermined)
        rounds = {number for number, _, _ in met}
        points = {place: points_by_board(table, place, rounds) for place in group}
        return by_score({place: [rule(points[place]) for rule in rules] for place in group})

    return in_turn(split, tied)
