"""The first set and the first permutation that a pairing allows (C.04.4.1 4), not enumerated."""

from collections.abc import Callable, Sequence
from functools import partial

from upfloat.matching.bits import lowest, mask_of
from upfloat.matching.reach import Neighbours
from upfloat.matching.tree import NOBODY
from upfloat.matching.weighted import CheapestMatching
from upfloat.pairing.cards import Card
from upfloat.pairing.upfloating.criteria import Pair


def first_set(
    matching: CheapestMatching,
    order: Sequence[int],
    size: int,
    partners: int,
    bound_kind: Callable[[int], int],
) -> list[int]:
    """Return the first players in `order` who can all meet `partners` outside their set.

    The matching stays a cheapest one, and holds each of them to it: `bound_kind` gives the kind
    that has a player's edges to such partners, and no others.
    """

    def held_by(vertex: int) -> int:
        partner = matching.partner(vertex)
        return 0 if partner == NOBODY else partners & 1 << partner

    found: list[int] = []
    holders: dict[int, list[int]] = {}
    for vertex in filter(held_by, order):
        holders.setdefault(bound_kind(vertex), []).append(vertex)
    for vertex in order:
        if len(found) == size:
            break
        if not held_by(vertex):
            # To change places with the last of its kind is mostly possible, and needs no search.
            alike = holders.get(bound_kind(vertex))
            tries = (held_by(alike.pop()), partners) if alike else (partners,)
            if all(matching.choose(vertex, choices) == NOBODY for choices in tries):
                continue
        matching.recast(vertex, bound_kind(vertex))
        partners &= ~(1 << vertex)
        found.append(vertex)
    return found


class Opponents:
    """Players to be chosen from by pairing number, which orders vertices only within a score."""

    def __init__(self, cards: Sequence[Card], vertices: Sequence[int]) -> None:
        self._cards, self._vertices = cards, vertices
        by_score: dict[int, list[int]] = {}
        for vertex in vertices:
            by_score.setdefault(cards[vertex].score, []).append(vertex)
        self._groups = [mask_of(alike) for alike in by_score.values()]

    def first_permutation(
        self, choosers: list[int], neighbours: Neighbours, blocs: Sequence[int] = ()
    ) -> list[Pair] | None:
        """Give each chooser in turn the first opponent who leaves the rest one each.

        Returns None if there is no such permutation.
        First choices are right as far as they can be completed, so only their end is solved for.
        """
        free, pairs = sum(self._groups), []
        for chooser in choosers:
            if (opponent := self._first(neighbours(chooser) & free, lowest)) == NOBODY:
                break
            free ^= 1 << opponent
            pairs.append((chooser, opponent))
        else:
            return pairs
        back = 2
        while pairs:
            del pairs[-back:]
            taken, rest = {opponent for _, opponent in pairs}, choosers[len(pairs) :]
            sides = rest, [vertex for vertex in self._vertices if vertex not in taken]
            matching = CheapestMatching(sides, [[None, 0], [0, None]], neighbours, blocs)
            if matching.solve():
                return pairs + self.first_cheapest(matching, rest, mask_of(sides[1]))
            back *= 8
        return None

    def first_cheapest(
        self, matching: CheapestMatching, choosers: list[int], free: int
    ) -> list[Pair]:
        """Give each chooser in turn the first of `free` that keeps the matching a cheapest one.

        In every cheapest matching the choosers must meet `free`.
        """
        pairs = []
        for chooser in choosers:
            opponent = self._first(free, partial(matching.choose, chooser))
            matching.choose(chooser, 1 << opponent)
            matching.take(chooser, opponent)
            free ^= 1 << opponent
            pairs.append((chooser, opponent))
        return pairs

    def _first(self, among: int, pick: Callable[[int], int]) -> int:
        """Return the first that will do, by pairing number.

        `pick` finds that among players on one score, or gives NOBODY.
        """
        cards, best = self._cards, NOBODY
        for group in self._groups:
            some = group & among
            if some and (best == NOBODY or cards[lowest(some)].place < cards[best].place):
                found = pick(some)
                if found != NOBODY and (best == NOBODY or cards[found].place < cards[best].place):
                    best = found
        return best
