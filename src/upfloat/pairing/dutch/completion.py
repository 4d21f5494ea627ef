"""What a bracket owes the players below it: a complete round (C4), the lowest bye (C5), and C8."""

from upfloat.matching.bits import mask_of, members
from upfloat.matching.cardinality import Matching
from upfloat.pairing.dutch.bracket import Bracket
from upfloat.pairing.dutch.field import Field


class Completion:
    """One complete pairing of the lower field, repaired as each bracket proposes downfloaters."""

    def __init__(self, field: Field) -> None:
        """Also fixes the field's bye score, if the round can be completed at all."""
        self._field = field
        self.matching = Matching(field)
        self.has_failed = False  # whether any witness has: then the lower field is tight
        self._start = 0
        self._extra: list[int] = []
        if field.bye % 2:
            self._settle_bye()
        else:
            self.matching.add(range(field.bye))
        self.matching.maximise()
        self.exists = not self.matching.unmatched

    def _settle_bye(self) -> None:
        """C5: find the lowest score that takes the bye in any complete pairing."""
        field, matching = self._field, self.matching
        eligible = [vertex for vertex, card in enumerate(field.cards) if card.takes_bye]
        last = eligible[-1] if eligible else 0
        matching.add([*range(last), *range(last + 1, field.bye)])
        matching.maximise()
        rest_are_paired = not matching.unmatched
        matching.add([last])
        if not rest_are_paired:
            forest = matching.forest()
            spare = members(forest.outer) if len(forest.roots) == 1 else []
            eligible = [vertex for vertex in spare if field.cards[vertex].takes_bye]
        if eligible:
            field.offer_bye(field.cards[eligible[-1]].score)
            self._extra = [field.bye]
            matching.add(self._extra)

    def confirms(self, bracket: Bracket, downfloaters: list[int], *, c8_is_known: bool) -> bool:
        """Whether there is a witness that these downfloaters serve the rest as well as any can.

        The witness is a complete pairing in which the next bracket does its best. Unless that best
        is known to be the best for C8, it must also reach what mere numbers allow.
        """
        field, below = self._field, bracket.next_residents
        if not below:
            return True
        bye = [] if field.bye_score is None else [field.bye]
        if not downfloaters:
            return self._completes(bye, below.start)
        with_bye = field.gives_bye_by(below)
        ahead = best_matching(field, downfloaters, below, with_bye=with_bye)
        if not (c8_is_known or self._meets_c8_bound(bracket, downfloaters, ahead)):
            return False
        return self._completes(ahead.unmatched + ([] if with_bye else bye), below.stop)

    def _meets_c8_bound(self, bracket: Bracket, downfloaters: list[int], ahead: Matching) -> bool:
        """Could any other downfloaters on the same scores do better in the next bracket?"""
        field, below = self._field, bracket.next_residents
        bye_below = field.bye in ahead.mate and not bracket.has_bye
        opponents = len(below) - bye_below
        scores = [field.cards[vertex].score for vertex in downfloaters]
        if bracket.has_bye and field.bye_score in scores:
            scores.remove(field.bye_score)
        left = sorted(vertex for vertex in ahead.unmatched if vertex < below.start)
        if [field.cards[vertex].score for vertex in left] != scores[opponents:]:
            return False
        if len(ahead.unmatched) <= max(1, len(scores) - opponents):
            return True
        alone = best_matching(field, [], below, with_bye=bye_below)
        return len(ahead.unmatched) == len(alone.unmatched) - len(scores)

    def _completes(self, extra: list[int], start: int) -> bool:
        """Whether these vertices and all players from `start` on can be paired completely."""
        self.matching.remove([*self._extra, *range(self._start, start)])
        self.matching.add([*range(start, self._start), *extra])
        self._extra, self._start = extra, start
        self.matching.maximise()
        self.has_failed |= bool(self.matching.unmatched)
        return not self.matching.unmatched


def best_matching(
    field: Field, moved_down: list[int], residents: range, *, with_bye: bool
) -> Matching:
    """A bracket's best by C6 and C7, with no regard to the players below it."""
    first = [field.bye, *moved_down] if with_bye else moved_down
    return Matching.largest(field, residents, first, apart=mask_of(moved_down))
