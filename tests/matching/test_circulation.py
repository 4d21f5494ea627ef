import random
from collections import Counter

import networkx as nx

from upfloat.matching.circulation import Arc, Node, cheapen


def balances(arcs):
    surplus = Counter()
    for arc in arcs:
        surplus[arc.head] += arc.units
        surplus[arc.tail] -= arc.units
    return surplus


def test_the_circulation_costs_what_networkx_finds_with_an_arc_for_each_unit():
    rng = random.Random(1)
    for _ in range(60):
        nodes, arcs, by_unit = [Node() for _ in range(5)], [], nx.MultiDiGraph()
        for _ in range(12):
            is_free = rng.random() < 0.4
            prices = sorted(0 if is_free else rng.randrange(50) for _ in range(rng.randint(1, 20)))
            tail, head = rng.sample(nodes, 2)
            price = None if is_free else prices.__getitem__
            arcs.append(Arc(tail, head, len(prices), rng.randint(0, len(prices)), price))
            by_unit.add_edges_from((tail, head, {"weight": cost, "capacity": 1}) for cost in prices)
        before = balances(arcs)
        nx.set_node_attributes(by_unit, before, "demand")
        cheapen(arcs)
        assert balances(arcs) == before
        assert all(0 <= arc.units <= arc.capacity for arc in arcs)
        cost = sum(arc.price(unit) for arc in arcs if arc.price for unit in range(arc.units))
        assert cost == nx.min_cost_flow_cost(by_unit)
