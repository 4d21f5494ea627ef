import random

from tests.matching.graphs import EdgeSet
from upfloat.matching.bits import mask_of
from upfloat.matching.reach import reached


def test_a_set_reaches_just_the_neighbours_of_its_members():
    rng = random.Random(1)
    for _ in range(300):
        graph = EdgeSet(12, rng.choice([0.1, 0.5, 0.9]), rng)
        graph.add_clubs([rng.sample(range(12), 8)])
        vertices, among = (rng.sample(range(12), rng.randrange(8)) for _ in range(2))
        near = [one for one in among if any(graph.joined(one, other) for other in vertices)]
        found = reached(graph.neighbours, graph.blocs, mask_of(vertices), mask_of(among))
        assert found == mask_of(near)


def test_a_few_members_speak_for_a_large_set_in_a_field_of_two_clubs():
    evens, odds, asked = mask_of(range(0, 1000, 2)), mask_of(range(1, 1000, 2)), []

    def neighbours(vertex):
        asked.append(vertex)
        return (evens if vertex % 2 else odds) ^ 1 << (vertex ^ 1)  # each has met one

    assert reached(neighbours, [evens, odds], evens, evens | odds) == odds
    assert len(asked) <= 4
