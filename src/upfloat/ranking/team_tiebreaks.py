"""The tie-breaks that only teams have (C.07 12 and 13)."""

from collections.abc import Callable, Container, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, cast

from upfloat.ranking import opponents, own_record
from upfloat.ranking.elements import Element, Modifiers, added, significance_of
from upfloat.ranking.encounter import Group, by_score, direct_encounter, encounters, in_turn
from upfloat.ranking.sheet import GP, Sheet

if TYPE_CHECKING:
    from upfloat.ranking.team_sheet import TeamSheet

BoardRule = Callable[[Sequence[int]], list[int]]
"""From a team's points on each board, what is compared from left to right. Higher is better."""


def of_teams(sheet: Sheet) -> "TeamSheet":
    """Return the sheet as one of teams. These tie-breaks are refused for any other."""
    return cast("TeamSheet", sheet)


def secondary_points(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """Return each round's points in the secondary score (13.1)."""
    return own_record.points(of_teams(sheet).other, place, modifiers)


def secondary_score(sheet: Sheet, place: int, _: list[Element]) -> int:
    """Return a team's secondary score, with any bonus or penalty."""
    return of_teams(sheet).other.scores[place]


def extended_sonneborn_berger(
    scored: str, sheet: Sheet, place: int, modifiers: Modifiers
) -> list[Element]:
    """Return the opponents' totals in the sheet's score, times the points `scored` (13.2)."""
    totals = opponents.buchholz(sheet, place, modifiers)
    return opponents.times_points(sheet.on(scored), place, totals)


def schedule_strength(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """Return the terms of Buchholz (13.4). None is cut, so the divisor is their significance."""
    terms = opponents.buchholz(sheet.fore if modifiers.fore else sheet, place, modifiers)
    by = divisor(sheet, modifiers)
    return [(by, score, number, False) for _, score, number, _ in terms]


def divisor(sheet: Sheet, modifiers: Modifiers) -> int:
    """Return the event's highest primary score over one match's highest secondary (13.4)."""
    matches = sheet.scheduled_games if sheet.predetermined else sheet.after
    return modifiers.divisor or max(1, matches * sheet.win // max(1, of_teams(sheet).other.win))


def plus_secondary_score(sheet: Sheet, place: int, terms: list[Element]) -> Fraction:
    """Return the secondary score plus the schedule strength over its divisor (13.4)."""
    strength = Fraction(added(sheet, place, terms), significance_of(terms[0]) if terms else 1)
    return secondary_score(sheet, place, terms) + strength


def board_count(sheet: Sheet, place: int, _: Modifiers) -> list[Element]:
    """Return each round's sum of the boards' numbers times their points (12.1)."""
    return [
        (number, _count([mark.points for mark in marks]), number, False)
        for number, marks in sheet.boards(place)
    ]


def _count(points: Sequence[int]) -> int:
    return sum([board * scored for board, scored in enumerate(points, 1)])


def level_on_game_points(sheet: Sheet, tied: Group) -> bool:
    """Return whether all the tied teams have the same game points."""
    return len({sheet.on(GP).scores[place] for place in tied}) == 1


def lowest_count(points: Sequence[int]) -> list[int]:
    """Compare by the board count, where the lower is better (12.1)."""
    return [-_count(points)]


def top_boards(points: Sequence[int]) -> list[int]:
    """Compare the boards one by one, from the top (12.2)."""
    return list(points)


def without_bottom_boards(points: Sequence[int]) -> list[int]:
    """Compare the totals without the last board, then the last two, and so on (12.3)."""
    return list(accumulate(points[:-1]))[::-1]


def points_by_board(sheet: Sheet, place: int, only: Container[int] | None = None) -> list[int]:
    """Return a team's points on each board, in all rounds or `only` in these."""
    points = [0] * of_teams(sheet).matches.scorer.rules.boards
    for number, marks in sheet.boards(place):
        for board, mark in enumerate(marks if only is None or number in only else ()):
            points[board] += mark.points
    return points


def by_boards(rule: BoardRule, sheet: Sheet, tied: Group, _: Modifiers) -> list[Group]:
    """Split the tied teams by a rule that compares their boards."""
    return by_score({place: rule(points_by_board(sheet, place)) for place in tied})


def extended_encounter(
    rules: Sequence[BoardRule], sheet: Sheet, tied: Group, modifiers: Modifiers
) -> list[Group]:
    """Split by direct encounter on the primary score, or else the secondary (13.3).

    It starts afresh for each smaller group. Two teams that neither score separates go by the
    boards of their own matches.
    """
    teams = of_teams(sheet)

    def split(group: Group) -> list[Group]:
        for basis in (teams, teams.other):
            if len(parts := direct_encounter(basis, group, modifiers)) > 1:
                return parts
        if len(group) != 2 or not rules or teams.without_boards:
            return [group]
        met = encounters(sheet, group[0], group, modifiers.forfeits or sheet.predetermined)
        rounds = {number for number, _, _ in met}
        points = {place: points_by_board(sheet, place, rounds) for place in group}
        return by_score({place: [rule(points[place]) for rule in rules] for place in group})

    return in_turn(split, tied)
