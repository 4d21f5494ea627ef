"""A round of C.04.3 (2017) A.9: bracket by bracket, until one leaves the rest unpairable."""

from collections.abc import Iterator
from itertools import pairwise

from upfloat.model import Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.round_input import RoundInput, collect_players
from upfloat.pairing.seating import seat
from upfloat.pairing.unplayed import RULES_2017
from upfloat.systems.dutch.bracket import Bracket, Candidate
from upfloat.systems.dutch.counting import first_perfect
from upfloat.systems.dutch.exact import first_best, plain_first_best
from upfloat.systems.dutch.round import field_of, verified_round
from upfloat.systems.dutch.window import Reach, Window
from upfloat.systems.dutch_2017.brackets import Collapsed, LastButOne, Ordinary, Penultimate
from upfloat.systems.dutch_2017.exchange import exchange_by_parts


def pair_round(tournament: Tournament, pins: Pins = NO_PINS, *, shortcuts: bool = True) -> Pairing:
    """Return the next round, paired around any pins.

    Without `shortcuts`, every bracket is solved as a matching. The answer is the same.
    """
    round_input, field = prepare_round(tournament, pins)
    made = brackets(field, round_input.completion(field), round_input.round, shortcuts)
    return seat(round_input, *verified_round(field, made))


def prepare_round(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[RoundInput, PairingGraph]:
    """Return who plays, and which of the unpinned players may meet."""
    round_input = collect_players(tournament, pins, RULES_2017)
    return round_input, field_of(round_input)


def brackets(
    field: PairingGraph, completion: Completion, round_number: int, shortcuts: bool = True
) -> Iterator[tuple[Bracket, Candidate]]:
    """Yield each bracket in turn, with its pairing."""
    bye, rounds_held, end = [], round_number - 1, range(field.size, field.size)
    if field.bye_score is not None:
        field.offer_bye(field.bye_score, or_above=True)
        bye = [field.bye_vertex]
    solve = first_best if shortcuts else plain_first_best
    moved_down: list[int] = []
    for residents, below in pairwise([*field.scoregroups, end]):
        kind = LastButOne if below and below.stop == field.size else Ordinary
        bracket = kind(field, moved_down, residents, below, rounds_held)
        candidate = _pair_bracket(bracket, shortcuts)
        if below and not completion.allows(candidate.downfloaters + bye, below.start):
            bracket = Penultimate(field, moved_down, residents, below[:0], rounds_held)
            candidate = solve(Window(bracket, Reach.WHOLE_FIELD))
            yield bracket, candidate
            kind = Ordinary if below.stop == field.size else Collapsed
            bracket = kind(
                field, candidate.downfloaters, range(below.start, field.size), end, rounds_held
            )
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
    window = Window(bracket, Reach.NEXT_BRACKET if below else Reach.WHOLE_FIELD)
    return first_best(window) if shortcuts else plain_first_best(window)
