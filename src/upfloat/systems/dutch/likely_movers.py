"""A guess at who changes sides in the first exchange (C.04.3 4.3), from the sizes of the kinds.

A cheapest transport between the kinds has the best quality, and then the fewest movers. Another
transport is as cheap exactly if it keeps to the same tight routes. Among those, the one whose
movers are nearest to the border is a cheapest circulation.

A pair is two units in each direction. Those of a mover pass through the gates of the mover's kind,
which charge for its nearest player first. All other units go directly, and are free.
"""

from collections.abc import Callable, Container

from upfloat.matching.bits import highest, members
from upfloat.matching.circulation import Arc, Node, cheapen
from upfloat.matching.duals import Plan

Price = Callable[[int], int]


class _Kind:
    """Players who are alike, as nodes of the network. Each sends two units and receives two."""

    def __init__(self, players: int, border: int, price: Price) -> None:
        self.nearest_first = members(players)
        if self.nearest_first[0] < border:
            self.nearest_first.reverse()
        self.sender, self.receiver = Node(), Node()
        self.units = 2 * len(self.nearest_first)

        def price_of_unit(unit: int) -> int:
            return price(self.nearest_first[unit // 2])

        self.gate_out = Arc(self.sender, Node(), self.units, price=price_of_unit)
        self.gate_in = Arc(Node(), self.receiver, self.units, price=price_of_unit)

    def meet(self, other: "_Kind", units: int) -> list[Arc]:
        """Return the arcs by which the two kinds meet without a mover."""
        return [
            Arc(self.sender, other.receiver, self.units, units),
            Arc(other.sender, self.receiver, self.units, units),
        ]

    def move_to_meet(self, other: "_Kind", units: int) -> list[Arc]:
        """Return the arcs by which this kind's movers meet the other kind."""
        self.gate_out.units += units
        self.gate_in.units += units
        return [
            Arc(self.gate_out.head, other.receiver, self.units, units),
            Arc(other.sender, self.gate_in.tail, self.units, units),
        ]

    def is_whole(self) -> bool:
        """Return whether the same players pass both gates, each with both units."""
        return self.gate_out.units == self.gate_in.units and self.gate_in.units % 2 == 0

    def movers(self) -> list[int]:
        """Return those who pass the gates, to the nearest whole player."""
        return self.nearest_first[: (self.gate_out.units + self.gate_in.units + 2) // 4]


def likely_movers(
    plan: Plan, remainder: Container[int], border: int, price: Price
) -> tuple[set[int], bool]:
    """Return who would move if only sizes mattered, and whether that needed no rounding.

    S2 begins at `border`.
    """

    def may_move(player: int, partner: int) -> bool:
        """Return whether the two are on one side, or the player floats from S1."""
        if partner in remainder:
            return player in remainder and (player < border) == (partner < border)
        return player in remainder and player < border

    sets = {highest(players): players for route in plan for players in route[:2]}
    kinds = {sample: _Kind(players, border, price) for sample, players in sets.items()}
    arcs: list[Arc] = []
    moving: dict[int, _Kind] = {}
    for ones, others, halves in plan:
        one, other = highest(ones), highest(others)
        ways = [pair for pair in ((one, other), (other, one)) if may_move(*pair)]
        if not ways:
            arcs += kinds[one].meet(kinds[other], halves)
        # If either can be the mover, the first starts with all the units.
        for (mover, partner), units in zip(ways, (halves, 0), strict=False):
            arcs += kinds[mover].move_to_meet(kinds[partner], units)
            moving[mover] = kinds[mover]
    cheapen([gate for kind in moving.values() for gate in (kind.gate_out, kind.gate_in)] + arcs)
    movers = {player for kind in moving.values() for player in kind.movers()}
    return movers, all(kind.is_whole() for kind in moving.values())
