"""The best pairing of a bracket that has the smallest identifier (C.04.5 3.6; C.04.6 3.6).

That lists the top members, who are the smaller pairing number of each pair, and then their
opponents. So the top members are the first players of whom no two need meet.
"""

from collections.abc import Sequence

from upfloat.errors import InternalError
from upfloat.matching.bits import mask_of
from upfloat.matching.weighted import CheapestMatching
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.upfloating.criteria import (
    Pair,
    UpfloatBracket,
    UpfloatCriterion,
    by_kind,
    pair_cost,
)
from upfloat.pairing.upfloating.order import Opponents, first_set


def smallest_identifier(
    field: PairingGraph,
    bracket: UpfloatBracket,
    criteria: Sequence[UpfloatCriterion],
    shortcuts: bool,
) -> list[Pair]:
    """Return the pairs of the best pairing that has the smallest identifier."""
    cards = field.cards
    order = sorted(bracket.residents + bracket.upfloaters, key=lambda vertex: cards[vertex].place)
    kinds = by_kind(criteria, cards, bracket.residents, floats=False)
    kinds |= by_kind(criteria, cards, bracket.upfloaters, floats=True)
    costs = [[pair_cost(criteria, one, other) for other in kinds] for one in kinds]
    kind_of = {vertex: kind for kind, alike in enumerate(kinds.values()) for vertex in alike}
    half, size = len(order) // 2, len(kinds)
    if shortcuts:  # top half against bottom half, if that can be had at no cost
        masks = [mask_of(alike) for alike in kinds.values()]
        free = [
            sum(mask for mask, cost in zip(masks, row, strict=True) if not cost) for row in costs
        ]
        pairs = Opponents(cards, order[half:]).first_permutation(
            order[:half],
            lambda vertex: field.neighbours(vertex) & free[kind_of[vertex]],
            field.blocs,
        )
        if pairs:
            return pairs
    with_tops: list[list[int | None]] = [[*row, *row] for row in costs]
    with_tops += [[*row, *[None] * size] for row in costs]
    matching = CheapestMatching(list(kinds.values()), with_tops, field.neighbours, field.blocs)
    if not matching.solve():
        raise InternalError("A bracket cannot be paired with its upfloaters.")
    tops = first_set(matching, order, half, mask_of(order), lambda vertex: size + kind_of[vertex])
    return Opponents(cards, order).first_cheapest(matching, tops, mask_of(order) ^ mask_of(tops))
