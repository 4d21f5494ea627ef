"""Random graphs for the matching tests."""

from itertools import combinations


class EdgeSet:
    def __init__(self, size, density, rng):
        self.size, self.blocs = size, []
        self.edges = {pair for pair in combinations(range(size), 2) if rng.random() < density}

    def add_clubs(self, clubs):
        self.edges -= {pair for club in clubs for pair in combinations(sorted(club), 2)}
        self.blocs = [sum(1 << member for member in club) for club in clubs]

    def joined(self, one, other):
        return (min(one, other), max(one, other)) in self.edges

    def neighbours(self, vertex):
        return sum(1 << other for other in range(self.size) if self.joined(vertex, other))
