"""A round of the Dutch system (C.04.3 1.9): bracket by bracket, from the top scoregroup down."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from upfloat.model import Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.points import in_parts
from upfloat.pairing.cards import Card
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.round_input import LAST_ROUND_COLOURS, RoundInput, collect_players
from upfloat.pairing.seating import seat
from upfloat.systems.dutch.bracket import Bracket, Candidate
from upfloat.systems.dutch.counting import first_perfect
from upfloat.systems.dutch.witness import is_confirmed

if TYPE_CHECKING:  # most rounds need no window, and start faster without the weighted matching
    from upfloat.systems.dutch.window import Window

# With no more players than this left, to solve for them all is quicker than to try windows.
_SMALL_FIELD = 12


def pair_round(tournament: Tournament, pins: Pins = NO_PINS, *, shortcuts: bool = True) -> Pairing:
    """Return the next round, paired around any pins.

    Without `shortcuts`, every bracket is solved on the whole field. The answer is the same.
    """
    return pair_prepared(*prepare_round(tournament, pins), shortcuts)


def pair_prepared(round_input: RoundInput, field: PairingGraph, shortcuts: bool = True) -> Pairing:
    """Return the round of these players, who may meet as `field` says."""
    made = brackets(field, round_input.completion(field), round_input.round, shortcuts)
    return seat(round_input, *verified_round(field, made))


def verified_round(
    field: PairingGraph, made: Iterable[tuple[Bracket, Candidate]]
) -> tuple[list[tuple[Card, Card]], Card | None]:
    """Verify and return the pairs of all the brackets, and whom the last one leaves for the bye."""
    pairs: list[tuple[int, int]] = []
    moved_down: list[int] = []
    for _, candidate in made:
        pairs += candidate.pairs
        moved_down = candidate.downfloaters
    return field.verified_cards(pairs, moved_down)


def prepare_round(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[RoundInput, PairingGraph]:
    """Return who plays, and which of the unpinned players may meet."""
    round_input = collect_players(tournament, pins)
    return round_input, field_of(round_input)


def field_of(round_input: RoundInput) -> PairingGraph:
    """Return who may meet. In the last round, topscorers (1.8) may whatever their colours."""
    half_of_possible = (round_input.round - 1) * in_parts(round_input.tournament.scoring.win) // 2
    is_last = round_input.round == round_input.rounds_planned(LAST_ROUND_COLOURS)
    return PairingGraph(
        round_input.unpinned(round_input.playing),
        colours_bar=True,
        topscorers_above=half_of_possible if is_last else None,
    )


def brackets(
    field: PairingGraph, completion: Completion, round_number: int, shortcuts: bool = True
) -> Iterator[tuple[Bracket, Candidate]]:
    """Yield each bracket in turn, with its pairing."""
    moved_down: list[int] = []
    for residents, below in pairwise([*field.scoregroups, range(field.size, field.size)]):
        bracket = Bracket(field, moved_down, residents, below, round_number - 1)
        candidate = pair_bracket(bracket, completion, shortcuts)
        moved_down = candidate.downfloaters
        yield bracket, candidate


def pair_bracket(bracket: Bracket, completion: Completion, shortcuts: bool = True) -> Candidate:
    """Return the first of a bracket's best candidates.

    Each shortcut solves a relaxed problem, so its answer stands only with a witness.
    Which ones are tried is a matter of speed alone.
    """
    if shortcuts and bracket.has_no_pairs():  # the only candidate needs no witness
        return Candidate([], [*bracket.moved_down, *bracket.residents])
    candidate = None
    if shortcuts:
        candidate = bracket.only_pair() or first_perfect(bracket, exchanges=True)
    if candidate and is_confirmed(bracket, candidate.downfloaters, completion):
        return candidate
    from upfloat.systems.dutch.exact import first_best, plain_first_best
    from upfloat.systems.dutch.window import Reach, Window

    if not shortcuts:
        return plain_first_best(Window(bracket, Reach.WHOLE_FIELD))
    return by_windows(bracket, completion, first_best, alone=not candidate)


def by_windows(
    bracket: Bracket, completion: Completion, solve: "Callable[[Window], Candidate]", *, alone: bool
) -> Candidate:
    """Solve ever wider windows until one has a witness. The first may be the bracket `alone`."""
    from upfloat.systems.dutch.window import Reach, Window

    below = bracket.field.size - bracket.residents.stop
    if below + len(bracket.residents) > _SMALL_FIELD and not (below and completion.has_failed):
        if alone and (window := Window(bracket, Reach.BRACKET)).leaves_few():
            candidate = solve(window)
            if is_confirmed(bracket, candidate.downfloaters, completion):
                return candidate
        candidate = solve(Window(bracket, Reach.NEXT_BRACKET))
        if is_confirmed(bracket, candidate.downfloaters, completion, c8_is_known=True):
            return candidate
    return solve(Window(bracket, Reach.WHOLE_FIELD))
