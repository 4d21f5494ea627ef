"""Direct encounter (C.07 6). Its work grows with the games of a tied group, not with its pairs."""

from collections.abc import Callable, Container, Mapping
from fractions import Fraction
from itertools import accumulate, groupby
from typing import Any

from upfloat.model import Outcome
from upfloat.ranking.elements import Modifiers
from upfloat.ranking.result_table import ResultTable
from upfloat.ranking.round_entry import Entry

Group = list[int]


def direct_encounter(table: ResultTable, tied: Group, modifiers: Modifiers) -> list[Group]:
    """Split the tied players into smaller groups, best first, and each afresh (6.2, 6.3)."""

    def split(group: Group) -> list[Group]:
        scores, unmet = _among(table, group, modifiers.forfeits or table.predetermined)
        if table.predetermined or not any(unmet.values()):
            return by_score(scores)
        return _certain_leaders(scores, unmet, table.win)

    return in_turn(split, tied)


def in_turn(split: Callable[[Group], list[Group]], tied: Group) -> list[Group]:
    """Split the group, and then each of its parts, until nothing more comes apart."""
    done, waiting = [], [tied]
    while waiting:
        group = waiting.pop()
        parts = split(group) if len(group) > 1 else [group]
        if len(parts) == 1:
            done.append(group)
        else:
            waiting += reversed(parts)
    return done


def plain_encounter(table: ResultTable, tied: Group, _: Modifiers) -> list[Group]:
    """Split the tied players by their own games: once, and only if all of them have met."""
    scores, unmet = _among(table, tied, table.predetermined)
    return [tied] if any(unmet.values()) else by_score(scores)


def encounters(table: ResultTable, place: int, tied: Container[int], forfeits: bool) -> list[Entry]:
    """Return a player's finished games against the others who are tied (6.1.1)."""
    return [
        (number, opponent, mark)
        for number, opponent, mark in table.entries[place]
        if opponent in tied and mark.kind is not Outcome.PENDING and (forfeits or not mark.unplayed)
    ]


def _among(
    table: ResultTable, group: Group, forfeits: bool
) -> tuple[dict[int, int | Fraction], dict[int, int]]:
    """Return each player's score against the others, and how many of them are still unmet."""
    members = set(group)
    scores: dict[int, int | Fraction] = {}
    unmet = {}
    for place in group:
        games: dict[int, list[int]] = {}
        for _, opponent, mark in encounters(table, place, members, forfeits):
            games.setdefault(opponent, []).append(mark.points)
        scores[place] = sum(  # of several games with one opponent, the average (6.1.2)
            Fraction(sum(points), len(points)) if len(points) > 1 else points[0]
            for points in games.values()
        )
        unmet[place] = len(group) - 1 - len(games)
    return scores, unmet


def by_score(scores: Mapping[int, Any]) -> list[Group]:
    """Return the groups of those with equal scores, the highest first."""
    order = sorted(scores, key=scores.__getitem__, reverse=True)
    return [list(level) for _, level in groupby(order, key=scores.__getitem__)]


def _certain_leaders(
    scores: dict[int, int | Fraction], unmet: dict[int, int], win: int
) -> list[Group]:
    """Return one by one those who lead however the missing games end, then the rest (6.3)."""
    order = sorted(scores, key=scores.__getitem__, reverse=True)
    best = (scores[place] + win * unmet[place] for place in reversed(order))
    best_from = list(accumulate(best, max))[::-1]
    placed = 0
    while placed < len(order) - 1 and scores[order[placed]] > best_from[placed + 1]:
        placed += 1
    return [*([place] for place in order[:placed]), order[placed:]]
