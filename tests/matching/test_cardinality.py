import random

import networkx as nx
import pytest

from tests.matching.graphs import EdgeSet
from upfloat.matching.bits import mask_of, members
from upfloat.matching.cardinality import Matching
from upfloat.matching.tree import NOBODY


def most_pairs(graph, vertices):
    edges = [edge for edge in graph.edges if set(edge) <= set(vertices)]
    return len(nx.max_weight_matching(nx.Graph(edges), maxcardinality=True))


def assert_maximum(matching, graph, vertices):
    assert set(matching.mate) == set(vertices)
    for vertex, partner in matching.mate.items():
        assert (partner == NOBODY) == (vertex in matching.unmatched)
        if partner != NOBODY:
            assert graph.joined(vertex, partner)
            assert matching.mate[partner] == vertex
    assert len(matching.unmatched) == len(vertices) - 2 * most_pairs(graph, vertices)


@pytest.mark.parametrize("count", [0, 1, 5, 48, 49, 500])
def test_a_mask_holds_its_members(count):
    vertices = sorted(random.Random(count).sample(range(1000), count))
    assert mask_of(vertices) == sum(2**vertex for vertex in vertices)
    assert members(mask_of(vertices)) == vertices


def test_it_stays_maximum_as_vertices_come_and_go(as_if_large):
    rng = random.Random(1)
    for _ in range(300):
        size = rng.randint(2, 40)
        graph = EdgeSet(size, rng.uniform(1, 4) / size, rng)
        matching = Matching.largest(graph, range(size))
        assert_maximum(matching, graph, range(size))
        gone = rng.sample(range(size), size // 3)
        matching.remove(gone)
        matching.add(gone[::2])
        matching.maximise()
        assert_maximum(matching, graph, set(range(size)) - set(gone[1::2]))


def test_it_stays_maximum_when_it_stops_at_what_the_blocs_allow(as_if_large):
    rng = random.Random(4)
    for _ in range(300):
        size = rng.randint(4, 24)
        graph = EdgeSet(size, rng.choice([0.3, 0.6, 1]), rng)
        graph.add_clubs([rng.sample(range(size), rng.randrange(size)) for _ in range(2)])
        present = rng.sample(range(size), size - 2)
        assert_maximum(Matching.largest(graph, present), graph, present)


def test_the_forest_holds_exactly_those_who_can_be_left_over(as_if_large):
    rng = random.Random(2)
    for _ in range(100):
        size = rng.randint(3, 14)
        graph = EdgeSet(size, 2.5 / size, rng)
        everyone = set(range(size))
        best = most_pairs(graph, everyone)
        forest = Matching.largest(graph, range(size)).forest()
        assert set(members(forest.outer)) == {
            vertex for vertex in everyone if most_pairs(graph, everyone - {vertex}) == best
        }


def test_the_first_vertices_are_matched_by_priority_and_kept_apart(as_if_large):
    rng = random.Random(3)
    for _ in range(200):
        size = rng.randint(5, 12)
        graph = EdgeSet(size, 0.3, rng)
        matching = Matching.largest(graph, range(4, size), first=range(4), apart=0b1111)
        graph.edges = {(one, other) for one, other in graph.edges if other >= 4}
        assert_maximum(matching, graph, range(size))
        weighted = nx.Graph()
        weighted.add_weighted_edges_from((*edge, 16 >> edge[0] >> 1) for edge in graph.edges)
        covered = {vertex for edge in nx.max_weight_matching(weighted) for vertex in edge}
        assert [v for v in range(4) if matching.mate[v] != NOBODY] == sorted(covered & {0, 1, 2, 3})
