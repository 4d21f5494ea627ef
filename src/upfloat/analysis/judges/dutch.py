"""The Dutch system's answers to "why not?". Each is found by pairing the round that way."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from upfloat.analysis import words
from upfloat.analysis.judges import dutch_reasons, dutch_words
from upfloat.analysis.judges.swiss import SwissJudge, colour_name
from upfloat.analysis.reasons import Group, Reason, Value, Verdict
from upfloat.matching.bits import members
from upfloat.model import Board, Colour, PlayerId
from upfloat.model.points import PARTS
from upfloat.pairing.acceleration import virtual_points
from upfloat.pairing.cards import BLACK, WHITE, Strength
from upfloat.pairing.colours import by_lot, colour_rule, numbers_for_colours, opposite
from upfloat.pairing.completion import Completion
from upfloat.pairing.dutch.bracket import Bracket, Candidate
from upfloat.pairing.dutch.comparison import Measure, defeat
from upfloat.pairing.dutch.round import brackets, field_of
from upfloat.pairing.field import Field
from upfloat.pairing.narrowed import NarrowedField
from upfloat.pairing.roll import Roll, call_roll


class SystemJudge(SwissJudge):
    cites = True

    @cached_property
    def roll(self) -> Roll:
        return call_roll(self.position)

    @cached_property
    def field(self) -> Field:
        return self._field_and_completion[0]

    @cached_property
    def _field_and_completion(self) -> tuple[Field, Completion]:
        """Together, since the completion settles who may have the field's bye."""
        return (field := field_of(self.roll)), Completion(field)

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

    def group_name(self, score: int) -> str:
        return f"the group on {self.score_name(score)}"

    def score_name(self, score: int) -> str:
        return words.points(score) + (" (with virtual points)" if self._is_accelerated else "")

    @cached_property
    def _is_accelerated(self) -> bool:
        stages = virtual_points(self.position)
        return any(it.first_round <= self.roll.round <= it.last_round for it in stages)

    def groups(self) -> list[Group]:
        return [dutch_reasons.group(self, *each) for each in self.brackets]

    def reasons(self, player: PlayerId) -> list[Reason]:
        return self._reasons.of(self.vertex[player])

    @cached_property
    def _reasons(self) -> dutch_reasons.Reasons:
        return dutch_reasons.Reasons(self)

    # Colours

    @cached_property
    def _numbers(self) -> list[int]:
        roll = self.roll
        return numbers_for_colours(roll.cards, [*roll.playing, *filter(None, [roll.bye])])

    @property
    def _initial(self) -> Colour:
        return self.pairing.initial_colour or Colour.WHITE

    def _colour_against(self, vertex: int, opponent: int) -> str:
        higher, lower = (self.field.cards[each] for each in sorted((vertex, opponent)))
        colour = colour_rule(higher, lower)[0] or by_lot(self._numbers[higher.place], self._initial)
        return colour if vertex < opponent else opposite(colour)

    def colour_reason(self, vertex: int, opponent: int) -> tuple[str, str]:
        higher, lower = (self.field.cards[each] for each in sorted((vertex, opponent)))
        return dutch_words.colour_text(
            higher, lower, self._numbers[higher.place], self._initial, lambda it: self.name(it.id)
        )

    def colour_breaches(self, board: Board) -> Iterator[Verdict]:
        cards = self.card(board.white), self.card(board.black)
        if any(map(self.field.is_topscorer, cards)):
            return
        for card, colour in zip(cards, (WHITE, BLACK), strict=True):
            if card.preference.colour == opposite(colour) and (
                breach := self._wrong_colour(card.id)
            ):
                yield breach

    def _wrong_colour(self, player: PlayerId) -> Verdict | None:
        card = self.card(player)
        if card.preference.strength is not Strength.ABSOLUTE:
            return None
        rule = "C.04.1 6" if abs(card.preference.difference) > 1 else "C.04.1 7"
        return self.illegal(rule, f"{self.name(player)} {dutch_words.wish(card)}", player)

    # Why not?

    def why_not_against(self, player: PlayerId, opponent: PlayerId) -> Verdict:
        what = f"{self.names([player, opponent])} met"
        mine, theirs = self.card(player).score, self.card(opponent).score
        if mine != theirs:
            what += f", though one has {words.points(mine)} and the other {self.score_name(theirs)}"
        return self.ban(player, opponent) or self.imposing(
            self.vertex[player], [self.vertex[opponent]], what
        )

    def why_not_bye(self, player: PlayerId) -> Verdict:
        return self.no_bye(player) or self.imposing(
            self.vertex[player], [], f"{self.name(player)} had the bye", or_bye=True
        )

    def why_not_colour(self, player: PlayerId, colour: Colour) -> Verdict:
        vertex, wanted = self.vertex[player], WHITE if colour is Colour.WHITE else BLACK
        opponents = [
            other
            for other in range(self.field.bye)
            if other != vertex
            and self.field.joined(vertex, other)
            and self._colour_against(vertex, other) == wanted
        ]
        has, now = f"{self.name(player)} had {colour_name(wanted)}", ""
        if (opponent := self.opponent(player)) is not None:
            now = f"{self.colour_reason(vertex, self.vertex[opponent])[1]} "
        if opponents:
            verdict = self.imposing(vertex, opponents, f"{has}, against another opponent")
            return verdict._replace(text=now + verdict.text)
        if self.card(player).preference.colour != wanted and (breach := self._wrong_colour(player)):
            return breach
        text = (
            f"{now}Against nobody whom {self.name(player)} may still meet would the colour rules "
            f"give {colour_name(wanted)}"
        )
        return self.illegal("5.2", text, player)

    def imposing(
        self, vertex: int, opponents: Collection[int], what: str, *, or_bye: bool = False
    ) -> Verdict:
        """Pair the round with one player's choices narrowed. `what` completes "Suppose"."""
        narrowed = NarrowedField(self.field, vertex, opponents, or_bye)
        completion = Completion(narrowed)
        if not completion.exists:
            spare = members(completion.matching.forest().outer)
            stuck = [other for other in spare if other != vertex] or spare
            who = "one of " * (len(stuck) > 1) + self.names(self.ids(stuck))
            text = (
                f"Suppose {what}. The others could then not all be paired: the rules on rematches, "
                f"colours and byes would leave {who} without a game"
            )
            return self.illegal("C4", text, *self.ids(stuck))
        taker = completion.lowest_bye_taker
        candidates = (it for _, it in brackets(narrowed, completion, self.roll.round))
        verdict = self._against(candidates, vertex if or_bye and not opponents else taker)
        return verdict._replace(text=f"Suppose {what}. {verdict.text}")

    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        verdict = self._against(self._split(boards), None if bye is None else self.vertex.get(bye))
        if verdict.kind != "same":
            return verdict
        for board in boards:
            if self.boards[board.white].white != board.white:
                rule, why = self.colour_reason(self.vertex[board.white], self.vertex[board.black])
                text = (
                    f"{self.name(board.black)} should have White against {self.name(board.white)}."
                )
                pair = board.white, board.black
                return Verdict("worse", rule, f"{text} {why}", pair, pairs=(pair,))
        return verdict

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
        return Verdict("same", "", "That is the pairing that the rules give.")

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
