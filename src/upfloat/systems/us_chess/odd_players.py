"""Who leaves their score group, and whom they meet (27A2, 28N1, 29D).

As few pairs as possible cross the line below the top group, then the line below the next, and so
on. After that as few teammates as possible meet. Every choice here keeps both within reach.

No pairing has fewer crossings of a line than a largest matching of those above it leaves out, and
a small group may need more. The first choices nearly always attain that bound, which proves them
right. If they do not, a cheapest matching of the whole field says which choices are possible.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate, islice, product
from typing import Protocol

from upfloat.errors import InternalError
from upfloat.matching.bits import lowest, mask_of, members
from upfloat.matching.cardinality import Matching
from upfloat.matching.tree import NOBODY
from upfloat.matching.weighted import CheapestMatching
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.us_chess.field import Field, Pair, PossiblePairs

_SMALL_GROUP = 12  # a larger one can nearly always spare anybody


class _Choices(Protocol):
    """What is still possible, as the odd players are given their opponents."""

    def choose(self, vertex: int, choices: int) -> int:
        """Return the highest-ranked of the `choices` whom the player can meet, or NOBODY."""

    def take(self, vertex: int, partner: int) -> None:
        """Fix a pair."""


class _Hopeful:
    """Choices that look no further than the pair's own groups, and so must be confirmed.

    They pass over only what cannot attain the `bound` without a game between teammates.
    """

    def __init__(self, field: Field, bound: list[int]) -> None:
        self._field = field
        self._taken: set[int] = set()
        self._to_cross = bound.copy()  # the pairs still to be made across the line below each group

    def choose(self, vertex: int, choices: int) -> int:
        choices &= self._field.neighbours(vertex)
        if not (choices and self._can_spare(vertex)):
            return NOBODY
        while choices and not self._can_spare(lowest(choices)):
            choices &= choices - 1
        return lowest(choices) if choices else NOBODY

    def take(self, vertex: int, partner: int) -> None:
        self._taken.update((vertex, partner))
        for line in range(*self._field.groups_of((vertex, partner))):
            self._to_cross[line] -= 1

    def _can_spare(self, vertex: int) -> bool:
        """Return False if the player's group would have more left over than can still leave it.

        The player's own pair uses one of the crossings above or below the group.
        """
        field, index = self._field, self._field.group_of[vertex]
        if len(field.groups[index]) > _SMALL_GROUP:
            return True
        rest = [other for other in field.groups[index] if other not in self._taken]
        rest.remove(vertex)
        can_leave = sum(self._to_cross[max(index - 1, 0) : index + 1])
        return len(Matching.largest(field, rest).unmatched) < can_leave


def odd_pairs(field: Field, *, shortcuts: bool = True) -> list[Pair] | None:
    """Return the pairs of players from two groups, or None if the field cannot be paired."""
    bound = _fewest_crossings(field)
    if bound and bound[-1]:
        return None
    bound = _line_by_line(field, bound)
    pairs = _walk(field, bound, _Hopeful(field, bound)) if shortcuts else None
    if pairs is None or not all(map(field.can_part, residents(field, pairs))):
        matching, crossings = _best_pairings(field)
        pairs = _walk(field, crossings, matching)
    if pairs is None:
        raise InternalError("An odd player was left without an opponent.")
    return _by_rank(field, pairs)


def residents(field: Field, pairs: list[Pair]) -> list[list[int]]:
    """Return for each group those who are in none of these pairs."""
    taken = {vertex for pair in pairs for vertex in pair}
    return [[vertex for vertex in group if vertex not in taken] for group in field.groups]


def dropping_order(field: Field, players: list[int]) -> list[int]:
    """Return players of one group as they come into question as the odd player (29D1a, c)."""
    return sorted(players, key=lambda vertex: (not field.ratings[vertex], -vertex))


def _fewest_crossings(field: Field) -> list[int]:
    """Return, for the line below each group, how many above it must be left for those below."""
    graph: PossiblePairs | PairingGraph = PossiblePairs(field) if field.has_teams else field.graph
    matching, bound = Matching(graph), []
    for group in field.groups:
        matching.add(group)
        matching.maximise()
        bound.append(len(matching.unmatched))
    return bound


def _line_by_line(field: Field, bound: list[int]) -> list[int]:
    """Return how many pairs must cross each line, if no more than that cross the lines above it.

    Each pair that comes down to a group takes at most one of those whom it leaves over by itself.
    """
    raised, arriving = [], 0
    for group, fewest in zip(field.groups, bound, strict=True):
        is_small = len(group) <= _SMALL_GROUP
        left_over = len(Matching.largest(PossiblePairs(field), group).unmatched) if is_small else 0
        arriving = max(fewest, left_over - arriving, arriving - len(group))
        raised.append(arriving)
    return raised


def _best_pairings(field: Field) -> tuple[CheapestMatching, list[int]]:
    """Return the best pairings of the whole field, and how many pairs cross each line in them."""
    kinds: dict[tuple[int, int], list[int]] = {}
    for index, group in enumerate(field.groups):
        for vertex in group:
            team = field.teams[vertex] & field.staying if field.staying >> vertex else 0
            kinds.setdefault((index, team if team.bit_count() > 1 else 0), []).append(vertex)
    # A cost has a digit for each line, from the top, and a last one for teammates.
    base, lines = field.graph.size, len(field.groups)
    digits = [base ** (lines - line) for line in range(lines)]
    depths = [0, *accumulate(digits)]
    costs = [
        [
            abs(depths[group] - depths[other_group]) + (bool(team) and team == other_team)
            for other_group, other_team in kinds
        ]
        for group, team in kinds
    ]
    possible = PossiblePairs(field)
    matching = CheapestMatching(list(kinds.values()), costs, possible.neighbours, possible.blocs)
    if not matching.solve():
        raise InternalError("A field that can be paired has no cheapest pairing.")
    total = matching.cost()
    return matching, [total // digit % base for digit in digits]


def _walk(field: Field, crossings: list[int], choices: _Choices) -> list[Pair] | None:
    """Return the first odd players and opponents with which so many pairs cross each line."""
    pairs: list[Pair] = []
    free = (1 << field.graph.size) - 1
    for index, group in enumerate(field.groups):
        passing = sum(opponent >= group.stop for _, opponent in pairs)
        if passing > crossings[index]:
            return None
        if leaving := crossings[index] - passing:
            found = list(islice(_drops(field, index, leaving, free, choices), leaving))
            if len(found) < leaving:
                return None
            free ^= mask_of([vertex for pair in found for vertex in pair])
            pairs += found
    return pairs


def _drops(field: Field, index: int, leaving: int, free: int, choices: _Choices) -> Iterator[Pair]:
    """Take and yield the group's odd players, who drop no further than anybody must (29D1a).

    Each pair that is taken only narrows the choices, so nobody need try a group twice.
    """
    left = members(free & _span(field.groups[index]))
    lower_groups = [_span(group) for group in field.groups[index + 1 :]]
    tries: Iterable[tuple[int, int]]
    if len(left) <= leaving:  # all of them must go, and the higher-ranked is paired first (29D2)
        tries = product(left, lower_groups)
    else:
        order = dropping_order(field, left)
        tries = ((vertex, lower) for lower in lower_groups for vertex in order)
    for vertex, lower in tries:
        if free >> vertex & 1 and free & lower:
            opponent = choices.choose(vertex, free & lower)
            if opponent != NOBODY:
                choices.take(vertex, opponent)
                free ^= 1 << vertex | 1 << opponent
                yield vertex, opponent


def _span(group: range) -> int:
    return (1 << group.stop) - (1 << group.start)


def _by_rank(field: Field, pairs: list[Pair]) -> list[Pair]:
    """Let several odd players of one group choose among their opponents in rank order (29D2)."""
    by_group: dict[int, list[Pair]] = {}
    for pair in pairs:
        by_group.setdefault(field.group_of[pair[0]], []).append(pair)
    ranked = []
    for found in by_group.values():
        ranked += found if len(found) == 1 else _rematched(field, found)
    return ranked


def _rematched(field: Field, pairs: list[Pair]) -> list[Pair]:
    kinds: dict[tuple[int, int], list[int]] = {}
    for pair in pairs:
        for side, vertex in enumerate(pair):
            team = field.teams[vertex] if field.staying >> vertex else 0
            kinds.setdefault((side, team), []).append(vertex)
    costs = [
        [
            None if side == other_side else int(bool(team) and team == other_team)
            for other_side, other_team in kinds
        ]
        for side, team in kinds
    ]
    matching = CheapestMatching(list(kinds.values()), costs, PossiblePairs(field).neighbours)
    matching.solve()
    chosen = []
    for vertex, _ in sorted(pairs):
        chosen.append((vertex, matching.choose(vertex, -1)))
        matching.take(*chosen[-1])
    return chosen
