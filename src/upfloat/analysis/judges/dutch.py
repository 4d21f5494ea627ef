"""The Dutch system's judge: it compares rounds bracket by bracket."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from upfloat.analysis import words
from upfloat.analysis.judges import dutch_reasons, dutch_words
from upfloat.analysis.judges.fide import SAME, FideJudge
from upfloat.analysis.reasons import Group, Reason, Value, Verdict
from upfloat.model import Board, PlayerId
from upfloat.model.points import PARTS
from upfloat.pairing.cards import Card
from upfloat.pairing.completion import Completion
from upfloat.pairing.dutch.bracket import Bracket, Candidate
from upfloat.pairing.dutch.comparison import Measure, defeat
from upfloat.pairing.dutch.round import brackets
from upfloat.pairing.field import Field
from upfloat.pairing.seating import dutch_allocation


class SystemJudge(FideJudge):
    @cached_property
    def field(self) -> Field:
        return self._field_and_completion[0]

    @cached_property
    def _field_and_completion(self) -> tuple[Field, Completion]:
        """Together, since the completion settles who may have the field's bye."""
        return (field := super().field), Completion(field)

    @cached_property
    def brackets(self) -> list[tuple[Bracket, Candidate]]:
        """Those of the pairing, rebuilt from its boards."""
        field, found, moved_down = self.field, [], list[int]()
        below = [*field.scoregroups[1:], range(field.bye, field.bye)]
        made = zip(field.scoregroups, below, self._split(self.pairing.boards), strict=True)
        for residents, beyond, candidate in made:
            bracket = Bracket(field, moved_down, residents, beyond, self.roll.round - 1)
            found.append((bracket, candidate))
            moved_down = candidate.downfloaters
        return found

    def _split(self, boards: Sequence[Board]) -> Iterator[Candidate]:
        """A pair is made in the bracket of its lower-ranked player."""
        higher_of = {}
        for board in boards:
            higher, lower = sorted((self.vertex[board.white], self.vertex[board.black]))
            higher_of[lower] = higher
        floating: list[int] = []
        for residents in self.field.scoregroups:
            pairs = sorted((higher_of[lower], lower) for lower in residents if lower in higher_of)
            paired = {vertex for pair in pairs for vertex in pair}
            floating = [vertex for vertex in (*floating, *residents) if vertex not in paired]
            yield Candidate(pairs, floating)

    def groups(self) -> list[Group]:
        return [dutch_reasons.group(self, *each) for each in self.brackets]

    def reasons(self, player: PlayerId) -> list[Reason]:
        return self._reasons.of(self.vertex[player])

    @cached_property
    def _reasons(self) -> dutch_reasons.Reasons:
        return dutch_reasons.Reasons(self)

    def allocate(self, higher: Card, lower: Card) -> str:
        return dutch_allocation(higher, lower, self.lot)

    def colour_reason(self, vertex: int, opponent: int) -> tuple[str, str]:
        higher, lower = (self.field.cards[each] for each in sorted((vertex, opponent)))
        return dutch_words.colour_text(
            higher, lower, self.lot.number(higher), self.lot.initial, lambda it: self.name(it.id)
        )

    def against_field(self, narrowed: Field, completion: Completion, bye: int | None) -> Verdict:
        candidates = (it for _, it in brackets(narrowed, completion, self.roll.round))
        return self._against(candidates, completion.lowest_bye_taker if bye is None else bye)

    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        return self._against(self._split(boards), None if bye is None else self.vertex.get(bye))

    def _against(self, candidates: Iterable[Candidate], bye: int | None) -> Verdict:
        """Another legal round, bracket by bracket, up to the first in which it differs."""
        ours, lowest = self.brackets, self.field.bye_score
        if (
            bye is not None
            and lowest is not None
            and (score := self.field.cards[bye].score) > lowest
        ):
            text = (
                f"The bye would go to a player on {self.score_name(score)}. But it must go to the "
                f"lowest score possible, and a player on {words.points(lowest)} can take it (C5)."
            )
            values = Fraction(lowest, PARTS), Fraction(score, PARTS)
            return Verdict("worse", "C5", text, self.ids([bye]), values=values)
        for (bracket, best), other in zip(ours, candidates, strict=True):
            if sorted(other.pairs) != best.pairs:
                return self._verdict(bracket, best, other)
        return SAME

    def _verdict(self, bracket: Bracket, best: Candidate, other: Candidate) -> Verdict:
        lost = defeat(bracket, best, other, self._field_and_completion[1])
        sufferers = self.ids(lost.sufferers)
        text = dutch_words.defeat_text(lost, self.group_name(bracket.score), self.names(sufferers))
        cards, kept = self.field.cards, set(best.pairs)
        changed = [pair for pair in sorted(other.pairs) if pair not in kept]
        return Verdict(
            "worse" if lost.criterion else "later",
            lost.criterion.name if lost.criterion else lost.article,
            text,
            sufferers,
            Fraction(bracket.score, PARTS),
            (_value(lost.best), _value(lost.other)) if lost.criterion else None,
            tuple((cards[higher].id, cards[lower].id) for higher, lower in changed),
        )


def _value(measure: Measure) -> Value:
    return measure if isinstance(measure, int) else tuple(Fraction(it, PARTS) for it in measure)
