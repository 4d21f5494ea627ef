"""Who has White on board 1, and whom the limits on colour keep apart (D.02.02 7)."""

from functools import lru_cache

from upfloat.matching.bits import mask_of
from upfloat.pairing.cards import BLACK, WHITE, Card, colour_difference
from upfloat.pairing.colours import latest_difference, opposite
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.seating import Lot


@lru_cache(maxsize=4096)
def allowed(colours: str) -> tuple[bool, bool]:
    """Return whether White, and whether Black, would keep a team within the limits (7.3)."""
    difference = colour_difference(colours)
    return (
        abs(difference + 1) <= 2 and not colours.endswith(WHITE * 2),
        abs(difference - 1) <= 2 and not colours.endswith(BLACK * 2),
    )


def ways(card: Card, opponent: Card) -> tuple[bool, bool]:
    """Return whether both stay within the limits if the first has White, and if it has Black."""
    mine, theirs = allowed(card.colours), allowed(opponent.colours)
    return mine[0] and theirs[1], mine[1] and theirs[0]


class WithinLimits:
    """A field's graph, less the matches in which a team would have to break the limits."""

    def __init__(self, field: PairingGraph) -> None:
        self._field, self.blocs = field, field.blocs
        may = [allowed(card.colours) for card in field.cards]
        white, black = (
            mask_of([vertex for vertex, sides in enumerate(may) if sides[side]]) for side in (0, 1)
        )
        reach = {(True, True): white | black, (True, False): black, (False, True): white}
        self._reach = [reach.get(sides, 0) for sides in may]

    def joined(self, one: int, other: int) -> bool:
        """Return whether two teams may meet without either breaking the limits."""
        cards = self._field.cards
        return any(ways(cards[one], cards[other])) and self._field.joined(one, other)

    def neighbours(self, vertex: int) -> int:
        """Return the teams that this one may meet within the limits, as bits."""
        return self._field.neighbours(vertex) & self._reach[vertex]


def colour_rule(higher: Card, lower: Card, lot: Lot) -> tuple[str, str]:
    """Return the higher-ranked team's colour, and the article that gives it."""
    as_white, as_black = ways(higher, lower)
    if as_white != as_black:
        return WHITE if as_white else BLACK, "7.3"
    mine, theirs = higher.preference.difference, lower.preference.difference
    if mine != theirs:
        return WHITE if mine < theirs else BLACK, "7.5"
    if colour := latest_difference(higher, lower):
        return colour, "7.6"
    if mine:
        return WHITE if mine < 0 else BLACK, "7.6"
    if higher.colours or lower.colours:
        return opposite(higher.colours[-1]) if higher.colours else lower.colours[-1], "7.6"
    return lot.colour(higher), "7.2"
