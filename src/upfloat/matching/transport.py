"""The cheapest way to pair whole groups of vertices, if only their sizes mattered.

It forgets which vertices of two groups are joined, and allows half pairs. What is left is a
transport problem: each group sends as many units as it has vertices, and receives as many. A pair
is one unit in each direction. The work depends on the number of groups, and not on their sizes.

The answer only tells the exact solver where to start. Its duals are valid there too, and nearly
all of its pairs can be made.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

Routes = Sequence[Sequence[tuple[int, int]]]
"""For each group, the groups that it has an edge to, with the cost of that edge."""


class Transport:
    """A cheapest transport, found by successive shortest paths.

    Invariant: no route costs less than its sender's and its receiver's duals together, and a route
    that carries anything costs exactly that.
    """

    def __init__(self, sizes: Sequence[int], routes: Routes, duals: Sequence[int]) -> None:
        """Start with nothing sent, from `duals` that keep the invariant."""
        # A route's promise is its cost less its receiver's first dual. That dual only falls, so
        # no route does better than its promise, and a search can stop at the first that is too big.
        self._routes = [
            sorted([(cost - duals[receiver], receiver, cost) for receiver, cost in row])
            for row in routes
        ]
        self._unsent, self._wanted = list(sizes), list(sizes)
        self._sender_duals, self._receiver_duals = list(duals), list(duals)
        self._received: list[dict[int, int]] = [{} for _ in sizes]  # the units from each sender

    def solve(self) -> bool:
        """Send every unit. Return False if that cannot be done: then no matching is perfect."""
        largest_first = sorted(range(len(self._unsent)), key=lambda group: -self._unsent[group])
        for source in largest_first:  # they settle most duals, and the small ones then fit in
            while self._unsent[source]:
                if not (path := self._cheapest_path(source)):
                    return False
                self._send(path)
        return True

    def duals(self) -> list[int]:
        """Return the dual of each group's vertices."""
        both = zip(self._sender_duals, self._receiver_duals, strict=True)
        return [sending + receiving >> 1 for sending, receiving in both]

    def tight_routes(self) -> list[tuple[int, int, int]]:
        """Return each two groups that may meet at no slack, with how many half pairs they make."""
        duals, received = self.duals(), self._received
        return [
            (one, other, received[one].get(other, 0) + (one < other) * received[other].get(one, 0))
            for one, routes in enumerate(self._routes)
            for _, other, cost in routes
            if one <= other and cost == duals[one] + duals[other]
        ]

    def _cheapest_path(self, source: int) -> list[tuple[int, int]]:
        """Return the routes that take more from `source`, the last first, and make them tight.

        Between two of them, the later one's sender takes back what it sent to the earlier one's
        receiver. This is Dijkstra's search over the slacks. It returns no route if there is no way.
        """
        senders, receivers = {source: 0}, dict[int, int]()  # those reached, with their distances
        waiting: dict[int, int] = {}
        sender_to: dict[int, int] = {}
        takes_back_from: dict[int, int] = {}
        newest, distance, receiver_duals = [source], 0, self._receiver_duals
        shortest: float = inf  # of the paths found so far to a receiver that wants more
        while True:
            for sender in newest:
                start = distance - self._sender_duals[sender]
                for promise, receiver, cost in self._routes[sender]:
                    if start + promise >= shortest:
                        break
                    if receiver not in receivers:
                        length = start + cost - receiver_duals[receiver]
                        if receiver not in waiting or length < waiting[receiver]:
                            waiting[receiver], sender_to[receiver] = length, sender
                            if self._wanted[receiver]:
                                shortest = length
            if not waiting:
                return []
            distance, newest = min(waiting.values()), []
            for receiver in [group for group, length in waiting.items() if length == distance]:
                if self._wanted[receiver]:
                    self._tighten(senders, receivers, distance)
                    return _traced(receiver, sender_to, takes_back_from)
                receivers[receiver] = waiting.pop(receiver)
                for sender in self._received[receiver]:
                    if sender not in senders:
                        senders[sender], takes_back_from[sender] = distance, receiver
                        newest.append(sender)

    def _tighten(self, senders: dict[int, int], receivers: dict[int, int], length: int) -> None:
        """Move the duals of those reached, so that the shortest paths of this length are tight."""
        for sender, distance in senders.items():
            self._sender_duals[sender] += length - distance
        for receiver, distance in receivers.items():
            self._receiver_duals[receiver] -= length - distance

    def _send(self, path: list[tuple[int, int]]) -> None:
        """Send as many units along the path as it can take."""
        received, source, target = self._received, path[-1][0], path[0][1]
        returns = [(sender, receiver) for (sender, _), (_, receiver) in pairwise(path)]
        spare = [received[receiver][sender] for sender, receiver in returns]
        units = min(self._unsent[source], self._wanted[target], *spare)
        self._unsent[source] -= units
        self._wanted[target] -= units
        for sender, receiver in path:
            received[receiver][sender] = received[receiver].get(sender, 0) + units
        for sender, receiver in returns:
            received[receiver][sender] -= units
            if not received[receiver][sender]:
                del received[receiver][sender]


def _traced(
    target: int, sender_to: dict[int, int], takes_back_from: dict[int, int]
) -> list[tuple[int, int]]:
    """Return the routes by which a search reached the target, the last first."""
    path = [(sender_to[target], target)]
    while (receiver := takes_back_from.get(path[-1][0])) is not None:
        path.append((sender_to[receiver], receiver))
    return path
