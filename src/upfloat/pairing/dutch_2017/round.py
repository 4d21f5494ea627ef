"""A round of C.04.3 (2017) A.9: bracket by bracket, until one leaves the rest unpairable."""

from collections.abc import Iterator
from itertools import pairwise

from upfloat.model import Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.pairing.completion import Completion
from upfloat.pairing.dutch.bracket import Bracket, Candidate
from upfloat.pairing.dutch.counting import first_perfect
from upfloat.pairing.dutch.exact import first_best
from upfloat.pairing.dutch.round import field_of, verified
from upfloat.pairing.dutch.window import Reach, Window
from upfloat.pairing.dutch_2017.brackets import Collapsed, LastButOne, Ordinary, Penultimate
from upfloat.pairing.dutch_2017.exchange import exchange_by_parts
from upfloat.pairing.field import Field
from upfloat.pairing.roll import Roll, call_roll
from upfloat.pairing.seating import seat
from upfloat.pairing.unplayed import RULES_2017

NAME = "dutch-2017"


def pair_round(tournament: Tournament, pins: Pins = NO_PINS, *, shortcuts: bool = True) -> Pairing:
    """Without `shortcuts`, every bracket is solved as a matching. The answer is the same."""
    roll, field = roll_and_field(tournament, pins)
    made = brackets(field, roll.completion(field), roll.round, shortcuts)
    return seat(NAME, roll, *verified(field, made))


def roll_and_field(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[Roll, Field]:
    roll = call_roll(tournament, pins, RULES_2017)
    return roll, field_of(roll)


def brackets(
    field: Field, completion: Completion, round_number: int, shortcuts: bool = True
) -> Iterator[tuple[Bracket, Candidate]]:
    """Each bracket in turn, with its pairing."""
    bye, held, end = [], round_number - 1, range(field.bye, field.bye)
    if field.bye_score is not None:
        field.offer_bye(field.bye_score, or_above=True)
        bye = [field.bye]
    moved_down: list[int] = []
    for residents, below in pairwise([*field.scoregroups, end]):
        kind = LastButOne if below and below.stop == field.bye else Ordinary
        bracket = kind(field, moved_down, residents, below, held)
        candidate = _pair_bracket(bracket, shortcuts)
        if below and not completion.allows(candidate.downfloaters + bye, below.start):
            bracket = Penultimate(field, moved_down, residents, below[:0], held)
            candidate = first_best(Window(bracket, Reach.WHOLE_FIELD))
            yield bracket, candidate
            kind = Ordinary if below.stop == field.bye else Collapsed
            bracket = kind(field, candidate.downfloaters, range(below.start, field.bye), end, held)
            yield bracket, _pair_bracket(bracket, shortcuts)
            return
        moved_down = candidate.downfloaters
        yield bracket, candidate


def _pair_bracket(bracket: Ordinary, shortcuts: bool) -> Candidate:
    below = bracket.next_residents
    if shortcuts and isinstance(bracket, Collapsed):
        return first_best(Window(bracket, Reach.WHOLE_FIELD), exchange_by_parts)
    if shortcuts:
        if bracket.has_no_pairs():
            return Candidate([], [*bracket.moved_down, *bracket.residents])
        found = first_perfect(bracket)
        if found and bracket.is_best_ahead(found.downfloaters):
            return found
    return first_best(Window(bracket, Reach.NEXT_BRACKET if below else Reach.WHOLE_FIELD))
