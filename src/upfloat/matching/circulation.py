"""The cheapest circulation in a small network whose arcs charge more for each further unit.

A circulation is the cheapest when no cycle of changes would lower its cost. Cycles are first sought
for large steps and then for ever smaller ones, so the work hardly grows with the number of units.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Node:
    """A place where arcs meet."""


class Arc:
    """A one-way link that carries up to `capacity` units.

    `price` gives the cost of each unit by its number, and never falls. Without it they are free.
    """

    __slots__ = ("capacity", "head", "price", "tail", "units")

    def __init__(
        self,
        tail: Node,
        head: Node,
        capacity: int,
        units: int = 0,
        price: Callable[[int], int] | None = None,
    ) -> None:
        self.tail, self.head, self.capacity, self.price = tail, head, capacity, price
        self.units = units


class _Change(NamedTuple):
    """More units along an arc, or fewer, which is like going along it backwards."""

    start: Node
    end: Node
    cost: int
    arc: Arc
    units: int


def cheapen(arcs: Sequence[Arc]) -> None:
    """Move units around cycles until they cost the least. No node's balance changes."""
    step = 1 << max([arc.units for arc in arcs if arc.price], default=0).bit_length()
    while step := step >> 1:
        changes = {arc: _changes(arc, step) for arc in arcs}
        while cycle := _gainful_cycle([change for both in changes.values() for change in both]):
            for change in cycle:
                change.arc.units += change.units
                changes[change.arc] = _changes(change.arc, step)


def _changes(arc: Arc, step: int) -> list[_Change]:
    """Return the ways to change an arc by one step, each priced by its middle unit."""
    changes, middle = [], arc.units + step // 2
    if arc.units + step <= arc.capacity:
        cost = arc.price(middle) if arc.price else 0
        changes.append(_Change(arc.tail, arc.head, cost, arc, step))
    if arc.units >= step:
        cost = -arc.price(middle - step) if arc.price else 0
        changes.append(_Change(arc.head, arc.tail, cost, arc, -step))
    return changes


def _gainful_cycle(changes: list[_Change]) -> list[_Change]:
    """Return a cycle of changes that costs less than nothing, or none (Bellman and Ford)."""
    cheapest = {node: 0 for change in changes for node in change[:2]}
    reached_by: dict[Node, _Change] = {}
    while True:
        node = None
        for change in changes:
            start, end, cost, _, _ = change
            if (cost := cheapest[start] + cost) < cheapest[end]:
                cheapest[end], reached_by[end], node = cost, change, end
        if node is None:
            return []
        trail: dict[Node, _Change] = {}
        while node in reached_by and node not in trail:
            trail[node] = reached_by[node]
            node = trail[node].start
        if node in trail:
            return list(trail.values())[list(trail).index(node) :]
