"""Who has White (C.04.4.3 5, 7)."""

from upfloat.pairing.cards import BLACK, WHITE, Card, Strength
from upfloat.pairing.colours import latest_difference, opposite
from upfloat.pairing.seating import Lot


def due(card: Card) -> str:
    """Return the colour that equalises, or else alternates. It is empty before the first game."""
    colour, _, difference, _ = card.preference
    return (BLACK if difference > 0 else WHITE) if difference else colour


def must_have(card: Card) -> str:
    """Return the only colour that keeps within the limits of 5.1, or "" if both do."""
    return card.preference.colour if card.preference.strength is Strength.ABSOLUTE else ""


def colour_rule(higher: Card, lower: Card, lot: Lot, below_median: bool) -> tuple[str, str]:
    """Return the higher-ranked player's colour, and the article that gives it."""
    for claim, article in (must_have, "5.1"), (due, "5.2"):
        if (mine := claim(higher)) != (theirs := claim(lower)):
            return mine or opposite(theirs), article
    if mine:
        return latest_difference(higher, lower) or (opposite(mine) if below_median else mine), "5.4"
    return lot.colour(higher) if higher.place < lower.place else opposite(lot.colour(lower)), "7.2"
