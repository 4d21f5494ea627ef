"""Whether those below a scoregroup can all be paired, and who may have the bye (C.04.3 C4, C5)."""

from upfloat.matching.bits import mask_of, members
from upfloat.matching.cardinality import Matching
from upfloat.pairing.graph import PairingGraph


class Completion:
    """One complete pairing of the lower field, repaired as each group proposes downfloaters."""

    def __init__(self, field: PairingGraph) -> None:
        """Look for a complete pairing, and if there is one, offer the field's bye."""
        self._field = field
        self.matching = Matching(field)
        self.lowest_bye_taker: int | None = None
        self.has_failed = False  # whether any witness has: then the lower field is tight
        self._start = 0
        self._extra: list[int] = []
        if field.size % 2:
            self._settle_bye()
        else:
            self.matching.add(range(field.size))
        self.matching.maximise()
        self.exists = not self.matching.unmatched

    def _settle_bye(self) -> None:
        """Find the lowest player who takes the bye in any complete pairing (C.04.3 C5)."""
        field, matching = self._field, self.matching
        eligible = [vertex for vertex, card in enumerate(field.cards) if card.takes_bye]
        last = eligible[-1] if eligible else 0
        matching.add([*range(last), *range(last + 1, field.size)])
        matching.maximise()
        rest_are_paired = not matching.unmatched
        matching.add([last])
        if not rest_are_paired:
            forest = matching.forest()
            spare = members(forest.outer) if len(forest.roots) == 1 else []
            eligible = [vertex for vertex in spare if field.cards[vertex].takes_bye]
        if eligible:
            self.lowest_bye_taker = eligible[-1]
            field.offer_bye(field.cards[eligible[-1]].score)
            self._extra = [field.bye_vertex]
            matching.add(self._extra)

    def allows(self, extra: list[int], start: int) -> bool:
        """Return whether these vertices and all players from `start` on can all be paired."""
        self.matching.remove([*self._extra, *range(self._start, start)])
        self.matching.add([*range(start, self._start), *extra])
        self._extra, self._start = extra, start
        self.matching.maximise()
        self.has_failed |= bool(self.matching.unmatched)
        return not self.matching.unmatched


def best_matching(
    field: PairingGraph, moved_down: list[int], residents: range, *, with_bye: bool = False
) -> Matching:
    """Return a bracket's most pairs, the highest MDPs first, ignoring the players below it."""
    first = [field.bye_vertex, *moved_down] if with_bye else moved_down
    return Matching.largest(field, residents, first, apart=mask_of(moved_down))
