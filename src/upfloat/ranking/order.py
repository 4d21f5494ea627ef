"""Apply each tie-break in turn to the groups that are still tied (C.07 4.2)."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from upfloat.ranking.descriptors import Descriptor
from upfloat.ranking.elements import Total
from upfloat.ranking.encounter import Group
from upfloat.ranking.playoffs import Settled, settle
from upfloat.ranking.result_table import ResultTable
from upfloat.ranking.selection import why_dropped
from upfloat.ranking.tiebreaks import Measure
from upfloat.schedules.knockout import KnockoutBracket


class Step(NamedTuple):
    """One tie-break as it was applied."""

    descriptor: Descriptor
    tied: list[Group]
    """The groups that it was applied to."""
    values: list[Total]
    """Everybody's, as they are published."""


def order(table: ResultTable, descriptors: Sequence[Descriptor]) -> tuple[Settled, list[Step]]:
    """Return the groups that stay tied, best first, and how each tie-break led to them."""
    first = _levels(table)
    groups = _level_groups(table, first)
    steps = []
    for descriptor in descriptors:
        tied, rule = groups, descriptor.tiebreak.rule
        groups, values = _split(table, descriptor, tied, range(len(table.scores)))
        unit = rule.unit if isinstance(rule, Measure) else 1
        steps.append(Step(descriptor, tied, _in_points(values, unit)))
    return settle(table, groups, first), steps


def leaders(
    table: ResultTable, descriptors: Sequence[Descriptor], top: int
) -> list[tuple[int, Group]]:
    """Return the ranks of `order` that are within the top, each with those who share it.

    A tie-break is worked out only for those who are still tied, and level with a place in the top.
    """
    first = _levels(table)
    groups = [group for _, group in _within(_level_groups(table, first), top)]
    for descriptor in descriptors:
        if tied := [place for group in groups if len(group) > 1 for place in group]:
            groups, _ = _split(table, descriptor, groups, tied)
    return list(_within(settle(table, groups, first).groups, top))


def _within(groups: Iterable[Group], top: int) -> Iterator[tuple[int, Group]]:
    """Yield the groups whose rank is within the top, each after its rank."""
    rank = 1
    for group in groups:
        if rank > top:
            return
        yield rank, group
        rank += len(group)


def _level_groups(table: ResultTable, levels: Sequence[Total]) -> list[Group]:
    """Return the groups who are level before any tie-break, best first."""
    unranked = table.unranked
    return _refined([[place for place in range(len(levels)) if place not in unranked]], levels)


def _split(
    table: ResultTable, descriptor: Descriptor, tied: list[Group], measured: Iterable[int]
) -> tuple[list[Group], list[Total]]:
    """Return the groups after one tie-break, and its values by place.

    `measured` are those whose values are wanted, and must include all who are tied.
    """
    rule, modifiers = descriptor.tiebreak.rule, descriptor.modifiers
    values: list[Total] = [None] * len(table.scores)
    basis = table.on(descriptor.score)
    if why_dropped(table, descriptor):
        return tied, values
    if isinstance(rule, Measure):
        for place in measured:
            values[place] = rule.total(basis, place, rule.kept(basis, place, modifiers))
        keys = values
        if rule.applies:
            usable = {place for group in tied if rule.applies(basis, group) for place in group}
            keys = [value if place in usable else None for place, value in enumerate(values)]
        return _refined(tied, keys, rule.lowest_first != modifiers.reverse), values
    groups = []
    for group in tied:
        parts = rule(basis, group, modifiers) if len(group) > 1 else [group]
        groups += parts
        for rank, place in ranks(parts):
            values[place] = rank if len(parts) > 1 else 0
    return groups, values


def _levels(table: ResultTable) -> Sequence[Total]:
    """Return what each player is ranked by before any tie-break."""
    if table.tournament.spec.is_knockout:
        return KnockoutBracket(table.tournament, table.after).progress()
    if table.percentages and table.percentages.ranks:
        return [played.level for played in table.percentages.played]
    return table.keizer.levels if table.keizer else table.scores


def ranks(groups: Sequence[Group]) -> list[tuple[int, int]]:
    """Return the rank and the place of each player. Shared ranks run 1, 2, 2, 4."""
    ranked: list[tuple[int, int]] = []
    for group in groups:
        rank = len(ranked) + 1
        ranked += [(rank, place) for place in group]
    return ranked


def _in_points(totals: Sequence[Total], unit: int) -> list[Total]:
    """Convert to points. Equal values share a fraction, as those are slow to make and print."""
    if unit == 1:
        return list(totals)
    exact = {total: None if total is None else Fraction(total, unit) for total in set(totals)}
    return [exact[total] for total in totals]


def _refined(
    groups: list[Group], values: Sequence[Total], lowest_first: bool = False
) -> list[Group]:
    """Split each group by these values. An undefined value ranks last."""
    refined = []
    for group in groups:
        if len(group) == 1:
            refined.append(group)
            continue
        by_value: dict[Any, Group] = {}
        for place in group:
            by_value.setdefault(values[place], []).append(place)
        undefined = by_value.pop(None, None)
        refined += [by_value[value] for value in sorted(by_value, reverse=not lowest_first)]
        if undefined:
            refined.append(undefined)
    return refined
