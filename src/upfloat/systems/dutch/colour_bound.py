"""The least that colours must cost (C.04.3 C10 to C13), from the numbers of preferences alone."""

from upfloat.pairing.cards import Card, Strength
from upfloat.systems.dutch.criteria import Scale

# A tally has six digits, so that tallies add as integers: for White and then for Black, the
# players who want it at all, at least strongly, and absolutely.
_WIDTH = 24
_DIGIT = (1 << _WIDTH) - 1
_TALLY = {
    sign * strength: sum(1 << _WIDTH * (first + digit) for digit in range(strength))
    for sign, first in ((1, 0), (-1, 3))
    for strength in Strength
}


def tally_of(card: Card) -> int:
    """Return what one player adds to a tally of colour preferences."""
    return _TALLY[card.preference.kind]


class ColourBound:
    """A lower bound on the cost of colours, in the units of one bracket."""

    def __init__(self, scale: Scale) -> None:
        self._c11, self._c12, self._c13 = map(scale.unit, ("C11", "C12", "C13"))

    def least(self, tally: int, pairs: int) -> int:
        """Return the least that colours can cost in this many pairs of the tallied players.

        If more players want a colour than there are pairs, the excess must be denied it.
        The same goes for strong preferences. To deny an absolute one costs C10 or C11.
        """
        if tally & _DIGIT <= pairs:
            tally >>= 3 * _WIDTH
            if tally & _DIGIT <= pairs:
                return 0
        if tally >> 2 * _WIDTH & _DIGIT > pairs:
            return self._c11
        denied, strong = (tally & _DIGIT) - pairs, (tally >> _WIDTH & _DIGIT) - pairs
        return denied * self._c12 + (strong * self._c13 if strong > 0 else 0)
