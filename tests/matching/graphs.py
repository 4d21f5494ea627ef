"""Random graphs for the matching tests."""

from itertools import combinations


class EdgeSet:
    def __init__(self, size, density, rng):
        self.size = size
        self.edges = {pair for pair in combinations(range(size), 2) if rng.random() < density}

    def joined(self, one, other):
        return (min(one, other), max(one, other)) in self.edges

    def neighbours(self, vertex):
        return sum(1 << other for other in range(self.size) if self.joined(vertex, other))
