import random
from functools import cache
from itertools import combinations

import networkx as nx

from tests.matching.graphs import EdgeSet
from upfloat.matching.bits import mask_of
from upfloat.matching.tree import NOBODY
from upfloat.matching.weighted import CheapestMatching


class Problem:
    def __init__(self, rng, size, prices, in_bulk=False):
        graph = EdgeSet(size, rng.choice([0.3, 0.6, 0.9]), rng)
        blocs = None
        if in_bulk:
            clubs = [sorted(rng.sample(range(size), size // 3)) for _ in range(rng.randrange(4))]
            graph.add_clubs(clubs)
            blocs = graph.blocs
        count = rng.choice([2, 4, size])
        kind = [rng.randrange(count) for _ in range(size)]
        costs = [[None] * count for _ in range(count)]
        for one in range(count):
            for other in range(one + 1):
                price = None if rng.random() < 0.1 else rng.choice(prices)
                costs[one][other] = costs[other][one] = price
        self.edges = {
            (one, other): costs[kind[one]][kind[other]]
            for one, other in graph.edges
            if costs[kind[one]][kind[other]] is not None
        }
        kinds = [[vertex for vertex in range(size) if kind[vertex] == k] for k in range(count)]
        self.matching = CheapestMatching(kinds, costs, graph.neighbours, blocs)
        self.least = cache(self._least)

    def _least(self, vertices):
        """By trying every perfect matching."""
        if not vertices:
            return 0
        return min((self.least_with(min(vertices), v, vertices) for v in vertices), default=1e99)

    def least_with(self, one, other, vertices):
        cost = self.edges.get((min(one, other), max(one, other)))
        return 1e99 if cost is None else cost + self.least(vertices - {one, other})


def test_the_matching_costs_what_its_duals_prove_and_what_networkx_finds(as_if_large):
    rng = random.Random(1)
    solved = 0
    for _ in range(400):
        size = 2 * rng.randint(1, 16)
        prices = rng.choice([range(3), range(100), [1 << 7 * digit for digit in range(30)]])
        problem = Problem(rng, size, prices, in_bulk=as_if_large and rng.random() < 0.7)
        graph = nx.Graph()
        graph.add_weighted_edges_from((*e, 2**300 - cost) for e, cost in problem.edges.items())
        expected = nx.max_weight_matching(graph)
        wild = {v: rng.choice(prices) * rng.randint(-(2**25), 2**25) for v in range(size)}
        assert problem.matching.solve(wild if as_if_large else None) == (2 * len(expected) == size)
        if 2 * len(expected) == size:
            solved += 1
            least = sum(problem.edges[min(edge), max(edge)] for edge in expected)
            assert problem.matching.cost() == least
            pairs = list(problem.matching.take_all())
            assert sorted(vertex for pair in pairs for vertex in pair) == list(range(size))
            assert sum(problem.edges[min(pair), max(pair)] for pair in pairs) == least
    assert solved > 250


def test_each_choice_is_the_lowest_that_a_cheapest_matching_allows(as_if_large):
    rng = random.Random(2)
    refused = 0
    for _ in range(1500):
        size = 2 * rng.randint(2, 6)
        problem = Problem(rng, size, range(rng.choice([2, 3, 6])), in_bulk=as_if_large)
        if not problem.matching.solve():
            continue
        left = frozenset(range(size))
        while left:
            assert problem.matching.cost() == problem.least(left)
            vertex = rng.choice(sorted(left))
            choices = [other for other in range(size) if rng.random() < 0.7]
            possible = [
                other
                for other in sorted(left.intersection(choices))
                if problem.least_with(vertex, other, left) == problem.least(left)
            ]
            partner = problem.matching.choose(vertex, mask_of(choices))
            assert partner == min(possible, default=NOBODY)
            refused += partner == NOBODY
            if possible and rng.random() < 0.7:
                problem.matching.take(vertex, partner)
                left -= {vertex, partner}
    assert refused > 1000


def test_it_gives_up_only_if_the_cheapest_costs_more_than_it_may(as_if_large):
    refused = 0
    for seed in range(400):
        problem = Problem(random.Random(seed), 10, range(6), in_bulk=as_if_large)
        least = problem.least(frozenset(range(10)))
        limit = min(least, 30) - seed % 2
        assert problem.matching.solve(at_most=limit) == (least <= limit)
        refused += least == limit + 1
    assert refused > 100


def test_a_start_in_bulk_leaves_no_dual_to_move_where_only_sizes_matter(monkeypatch):
    rng = random.Random(3)
    kinds = [range(start, start + 80) for start in range(0, 800, 80)]
    costs = [[0] * len(kinds) for _ in kinds]
    for one, other in combinations(range(len(kinds)), 2):
        costs[one][other] = costs[other][one] = -rng.randrange(100)
    club = mask_of([vertex for vertex in range(800) if vertex % 80 < 20 + vertex // 80 * 4])

    def neighbours(vertex):
        return ~club if club >> vertex & 1 else ~(1 << vertex)

    plain = CheapestMatching(kinds, costs, neighbours)
    assert plain.solve()
    monkeypatch.delattr(CheapestMatching, "_adjust")
    in_bulk = CheapestMatching(kinds, costs, neighbours, [club])
    assert in_bulk.solve()
    assert in_bulk.cost() == plain.cost()
