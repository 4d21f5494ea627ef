"""The order of the scoregroups in the systems that pair from both ends towards the middle."""

from typing import NamedTuple

from upfloat.pairing.field import Field


class Turn(NamedTuple):
    """A scoregroup's turn to be paired."""

    score: int
    residents: range
    upward: bool
    beyond: range
    """The residents of the next group towards the median, to which its floaters go."""
    is_median: bool = False


def towards_median(field: Field, median: int) -> tuple[list[Turn], list[Turn], Turn]:
    """The groups above this score from the top, those below it from the bottom, and its own.

    The median group is paired downward, and exists even with no residents.
    """
    scores = {group: field.cards[group.start].score for group in field.scoregroups}
    above = [group for group, score in scores.items() if score > median]
    below = [group for group, score in reversed(scores.items()) if score < median]
    middle = range(above[-1].stop if above else 0, below[-1].start if below else field.bye)

    def turns(groups: list[range], upward: bool) -> list[Turn]:
        steps = zip(groups, [*groups[1:], middle], strict=False)
        return [Turn(scores[group], group, upward, beyond) for group, beyond in steps]

    return turns(above, False), turns(below, True), Turn(median, middle, False, range(0), True)
