"""What the systems that pair towards a median share, on plain graphs and against enumeration."""

from functools import cache
from itertools import combinations
from random import Random
from types import SimpleNamespace

import pytest

from tests.wall_chart import event
from upfloat.matching.bits import highest, lowest, mask_of, members
from upfloat.model import Adjustment
from upfloat.model.points import PARTS
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.median import towards_median
from upfloat.pairing.pool import Pool
from upfloat.pairing.round_input import collect_players
from upfloat.pairing.trials import pair_by_trials


def graph_of(edges):
    edges = {*edges, *(edge[::-1] for edge in edges)}
    return SimpleNamespace(
        blocs=(),
        joined=lambda *edge: edge in edges,
        neighbours=cache(lambda one: mask_of([b for a, b in edges if a == one])),
    )


def check_every_answer_until_empty(rng):
    size, density = rng.randint(2, 12), rng.choice((0.15, 0.25, 0.4, 0.7))
    graph = graph_of([edge for edge in combinations(range(size), 2) if rng.random() < density])

    @cache
    def most(left):
        if not left:
            return 0
        rest = left ^ 1 << lowest(left)
        partners = members(graph.neighbours(lowest(left)) & rest)
        return max([most(rest), *(1 + most(rest ^ 1 << it) for it in partners)])

    pool = Pool(graph, range(size))
    while left := pool.left:
        assert pool.surplus == left.bit_count() - 2 * most(left)
        vertex = rng.choice(members(left))
        rest = left ^ 1 << vertex
        partners = members(graph.neighbours(vertex) & rest)
        available = [it for it in partners if most(rest ^ 1 << it) == most(left) - 1]
        spare = [it for it in members(left) if most(left ^ 1 << it) == most(left)]
        assert list(pool.available(vertex, lowest)) == available
        assert list(pool.spare(highest)) == spare[::-1]
        if available and (not spare or rng.random() < 0.6):
            pool.pair(vertex, rng.choice(available))
        else:
            pool.remove(rng.choice(spare))


def test_a_pool_knows_who_is_spare_and_who_is_available():
    for seed in range(1500):
        check_every_answer_until_empty(Random(seed))


def test_a_pool_refuses_to_lose_a_pair():
    pool = Pool(graph_of([(0, 1), (1, 2), (2, 3)]), range(4))
    with pytest.raises(ValueError, match="not available"):
        pool.pair(1, 2)
    with pytest.raises(ValueError, match="not spare"):
        pool.remove(0)


@pytest.mark.parametrize("upward", [False, True])
def test_the_order_of_trials_for_six(upward):
    """Of any two rows of the Handbook's table, the earlier is chosen."""
    table = (
        "14 25 36, 14 26 35, 14 23 56, 15 24 36, 15 26 34, 15 23 46, 16 24 35, 16 25 34, "
        "16 23 45, 13 25 46, 13 26 45, 13 24 56, 12 35 46, 12 36 45, 12 34 56"
    )
    rows = [
        [tuple(7 - int(it) if upward else int(it) for it in game) for game in row.split()]
        for row in table.split(",")
    ]

    def first(edges):
        pool = Pool(graph_of(edges), range(1, 7))
        return pair_by_trials(pool, upward, lambda *choice: next(pool.available(*choice)))

    for earlier, later in combinations(rows, 2):
        assert first(earlier + later) == earlier


@pytest.mark.parametrize(
    ("median", "above", "below", "middle"),
    [(2, [4, 3], [0], []), (3, [4], [0], [1, 2]), (9, [], [0, 3, 4], []), (0, [4, 3], [], [3])],
)
def test_the_order_of_the_groups(median, above, below, middle):
    scores = [Adjustment(1, 4), Adjustment(2, 3), Adjustment(3, 3)]
    field = PairingGraph(collect_players(event(4, adjustments=scores)).playing, colours_bar=False)
    down, up, last = towards_median(field, median * PARTS)
    assert [[turn.score // PARTS for turn in side] for side in (down, up)] == [above, below]
    assert list(last.residents) == middle
    assert all(side[-1].beyond == last.residents for side in (down, up) if side)
