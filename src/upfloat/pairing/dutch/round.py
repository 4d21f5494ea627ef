"""A round of the Dutch system (1.9): bracket by bracket, from the top scoregroup down."""

from collections.abc import Iterator
from itertools import pairwise

from upfloat.errors import InputError
from upfloat.model import Colour, Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.points import in_parts
from upfloat.pairing.colours import boards, initial_colour, numbers_for_colours
from upfloat.pairing.completion import Completion
from upfloat.pairing.dutch.bracket import Bracket, Candidate
from upfloat.pairing.dutch.counting import first_perfect
from upfloat.pairing.dutch.exact import first_best
from upfloat.pairing.dutch.window import Reach, Window
from upfloat.pairing.dutch.witness import is_confirmed
from upfloat.pairing.field import Field
from upfloat.pairing.roll import Roll, call_roll

NAME = "dutch-2026"

# With no more players than this left, to solve for them all is quicker than to try windows.
_SMALL_FIELD = 12


def pair_round(tournament: Tournament, pins: Pins = NO_PINS, *, shortcuts: bool = True) -> Pairing:
    """Without `shortcuts`, every bracket is solved on the whole field. The answer is the same."""
    if tournament.total_rounds is None:
        raise InputError(
            "The number of rounds is not given, and the Dutch system needs it: the last round has "
            "its own colour rules. Give it with --rounds, or as total_rounds in the library."
        )
    roll = call_roll(tournament, pins)
    field = field_of(roll)
    pairs: list[tuple[int, int]] = []
    moved_down: list[int] = []
    for _, candidate in brackets(field, roll.completion(field, fide=True), roll.round, shortcuts):
        pairs += candidate.pairs
        moved_down = candidate.downfloaters
    field.verify(pairs + [(vertex, field.bye) for vertex in moved_down])
    bye = field.cards[moved_down[0]] if moved_down else roll.bye

    known = initial_colour(tournament)
    initial = known or Colour.WHITE
    seated = boards(
        roll.with_pinned(field, pairs, roll.playing),
        numbers_for_colours(roll.cards, [*roll.playing, bye] if bye else roll.playing),
        initial,
    )
    assumed = () if known else ("The initial colour is not given, so White is assumed.",)
    notes = (*assumed, *roll.notes())
    return Pairing(NAME, roll.round, seated, bye.id if bye else None, initial, notes)


def field_of(roll: Roll) -> Field:
    half_of_possible = (roll.round - 1) * in_parts(roll.tournament.scoring.win) // 2
    is_last = roll.round == roll.tournament.total_rounds
    return Field(
        roll.unpinned(roll.playing),
        colours_bar=True,
        topscorers_above=half_of_possible if is_last else None,
    )


def brackets(
    field: Field, completion: Completion, round_number: int, shortcuts: bool = True
) -> Iterator[tuple[Bracket, Candidate]]:
    """Each bracket in turn, with its pairing."""
    moved_down: list[int] = []
    for residents, below in pairwise([*field.scoregroups, range(field.bye, field.bye)]):
        bracket = Bracket(field, moved_down, residents, below, round_number - 1)
        candidate = pair_bracket(bracket, completion, shortcuts)
        moved_down = candidate.downfloaters
        yield bracket, candidate


def pair_bracket(bracket: Bracket, completion: Completion, shortcuts: bool = True) -> Candidate:
    candidate = _by_shortcuts(bracket, completion) if shortcuts else None
    return candidate or first_best(Window(bracket, Reach.WHOLE_FIELD))


def _by_shortcuts(bracket: Bracket, completion: Completion) -> Candidate | None:
    """Each shortcut solves a relaxed problem, so its answer stands only with a witness.

    Which ones are tried is a matter of speed alone.
    """
    if bracket.has_no_pairs():  # the only candidate needs no witness
        return Candidate([], [*bracket.moved_down, *bracket.residents])
    candidate = first_perfect(bracket)
    if candidate and is_confirmed(bracket, candidate.downfloaters, completion):
        return candidate
    below = bracket.field.bye - bracket.residents.stop
    if below + len(bracket.residents) <= _SMALL_FIELD or (below and completion.has_failed):
        return None
    if not candidate and (window := Window(bracket, Reach.BRACKET)).leaves_few():
        candidate = first_best(window)
        if is_confirmed(bracket, candidate.downfloaters, completion):
            return candidate
    candidate = first_best(Window(bracket, Reach.NEXT_BRACKET))
    if is_confirmed(bracket, candidate.downfloaters, completion, c8_is_known=True):
        return candidate
    return None
