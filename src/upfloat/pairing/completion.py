"""Whether those below a scoregroup can all be paired, and who may have the bye (C.04.3 C4, C5)."""

from upfloat.matching.bits import mask_of, members
from upfloat.matching.cardinality import Matching
from upfloat.pairing.graph import PairingGraph


class Completion:
    """One complete pairing of the lower field, repaired as each group proposes downfloaters.

    While the lower field is roomy, one is sure to exist, and the repairs are put off.
    """

    def __init__(self, field: PairingGraph) -> None:
        """Look for a complete pairing, and if there is one, offer the field's bye."""
        self._field = field
        self._matching = Matching(field)
        self.lowest_bye_taker: int | None = None
        self.has_failed = False  # whether any witness has: then the lower field is tight
        self._start = 0
        self._extra: list[int] = []
        self._is_put_off = self._settle_by_counting()
        if self._is_put_off:
            self._start = field.size
        elif field.size % 2:
            self._settle_bye()
        else:
            self._matching.add(range(field.size))
        self._matching.maximise()
        self.exists = not self._matching.unmatched

    @property
    def matching(self) -> Matching:
        """A complete pairing of the whole field. Use either this or `allows`, which changes it."""
        if self._is_put_off:
            self._is_put_off = False
            self._repair([self._field.bye_vertex] if self._field.size % 2 else [], 0)
        return self._matching

    def _settle_by_counting(self) -> bool:
        """Return whether the field is roomy. If so, the lowest who may take a bye can take it."""
        field = self._field
        if not field.is_roomy(range(field.size)):
            return False
        if field.size % 2:
            upwards = reversed(range(field.size))
            last = next((vertex for vertex in upwards if field.cards[vertex].takes_bye), None)
            if last is None:
                return False
            self._offer_bye(last)
        return True

    def _offer_bye(self, lowest_taker: int) -> None:
        self.lowest_bye_taker = lowest_taker
        self._field.offer_bye(self._field.cards[lowest_taker].score)

    def _settle_bye(self) -> None:
        """Find the lowest player who takes the bye in any complete pairing (C.04.3 C5)."""
        field, matching = self._field, self._matching
        eligible = [vertex for vertex, card in enumerate(field.cards) if card.takes_bye]
        for bloc in field.blocs:
            if 2 * bloc.bit_count() == field.size + 1:  # the others are all needed as its opponents
                eligible = [vertex for vertex in members(bloc) if field.cards[vertex].takes_bye]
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
            self._offer_bye(eligible[-1])
            self._extra = [field.bye_vertex]
            matching.add(self._extra)

    def allows(self, extra: list[int], start: int) -> bool:
        """Return whether these vertices and all players from `start` on can all be paired."""
        if self._surely_allows(extra, start):
            return True
        self._repair(extra, start)
        self.has_failed |= bool(self._matching.unmatched)
        return not self._matching.unmatched

    def _repair(self, extra: list[int], start: int) -> None:
        self._matching.remove([*self._extra, *range(self._start, start)])
        self._matching.add([*range(start, self._start), *extra])
        self._extra, self._start = extra, start
        self._matching.maximise()

    def _surely_allows(self, extra: list[int], start: int) -> bool:
        """Return whether numbers alone show what `allows` asks."""
        field, taker = self._field, self.lowest_bye_taker
        rest, others = range(start, field.size), len(extra)
        if field.bye_vertex in extra and not (
            taker is not None and taker in rest and field.joined(taker, field.bye_vertex)
        ):
            return False
        return (len(rest) + others) % 2 == 0 and field.is_roomy(rest, others)


def best_matching(
    field: PairingGraph, moved_down: list[int], residents: range, *, with_bye: bool = False
) -> Matching:
    """Return a bracket's most pairs, the highest MDPs first, ignoring the players below it."""
    first = [field.bye_vertex, *moved_down] if with_bye else moved_down
    return Matching.largest(field, residents, first, apart=mask_of(moved_down))
