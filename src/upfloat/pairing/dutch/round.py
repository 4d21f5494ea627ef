"""A round of the Dutch system (1.9): bracket by bracket, from the top scoregroup down."""

from itertools import pairwise, starmap

from upfloat.errors import InputError, InternalError
from upfloat.model import ByeKind, Colour, Pairing, Tournament
from upfloat.model.points import in_parts
from upfloat.pairing.cards import Card, deal_cards
from upfloat.pairing.colours import boards, initial_colour, numbers_for_colours
from upfloat.pairing.dutch.bracket import Bracket, Candidate
from upfloat.pairing.dutch.completion import Completion
from upfloat.pairing.dutch.counting import first_perfect
from upfloat.pairing.dutch.exact import first_best
from upfloat.pairing.dutch.field import Field
from upfloat.pairing.dutch.window import Reach, Window

NAME = "dutch-2026"

# With no more players than this left, to solve for them all is quicker than to try windows.
_SMALL_FIELD = 12


def pair_round(tournament: Tournament, *, shortcuts: bool = True) -> Pairing:
    """Without `shortcuts`, every bracket is solved on the whole field. The answer is the same."""
    if tournament.total_rounds is None:
        raise InputError(
            "The number of rounds is not given, and the Dutch system needs it: the last round has "
            "its own colour rules. Give it with --rounds, or as total_rounds in the library."
        )
    number = tournament.rounds_paired + 1
    cards = deal_cards(tournament, number)
    playing = tournament.to_be_paired(number)
    bye = _bye_given_in_advance(tournament, number, cards, len(playing))
    half_of_possible = (number - 1) * in_parts(tournament.scoring.win) // 2
    field = Field(
        [cards[place] for place in playing],
        rounds_held=number - 1,
        topscorers_above=half_of_possible if number == tournament.total_rounds else None,
    )
    completion = Completion(field)
    if not completion.exists:
        from upfloat.pairing.dutch.dead_end import dead_end

        raise dead_end(tournament, number, field, completion.matching.forest())
    pairs, left_over = _pair_brackets(field, completion, shortcuts)
    if left_over:
        bye = field.cards[left_over[0]]

    initial = initial_colour(tournament)
    notes = () if initial else ("The initial colour is not given, so White is assumed.",)
    seated = boards(
        [(field.cards[higher], field.cards[lower]) for higher, lower in pairs],
        numbers_for_colours(cards, [*playing, bye.place] if bye else playing),
        initial or Colour.WHITE,
    )
    return Pairing(NAME, number, seated, bye.id if bye else None, initial or Colour.WHITE, notes)


def _bye_given_in_advance(
    tournament: Tournament, number: int, cards: list[Card], playing: int
) -> Card | None:
    byes = tournament.round(number).byes
    given = [bye.player for bye in byes if bye.kind is ByeKind.PAIRING_ALLOCATED]
    if not playing:
        raise InputError(f"Nobody is left to pair in round {number}. Add or readmit players.")
    if not given:
        return None
    if len(given) + playing % 2 > 1:
        raise InputError(
            f"Round {number} already gives the pairing-allocated bye to "
            f"{' and '.join(map(tournament.label, given))}, which leaves {playing} players. "
            "A round has one such bye at most: remove it, or make it a full-point bye."
        )
    return next(card for card in cards if card.id == given[0])


def _pair_brackets(field: Field, completion: Completion, shortcuts: bool) -> Candidate:
    pairs: list[tuple[int, int]] = []
    moved_down: list[int] = []
    groups = [*field.scoregroups, range(field.bye, field.bye)]
    for residents, below in pairwise(groups):
        bracket = Bracket(field, moved_down, residents, below)
        candidate = _by_shortcuts(bracket, completion) if shortcuts else None
        made, moved_down = candidate or first_best(Window(bracket, Reach.WHOLE_FIELD))
        pairs += made
    _verify(field, pairs, moved_down)
    return Candidate(pairs, moved_down)


def _by_shortcuts(bracket: Bracket, completion: Completion) -> Candidate | None:
    """Each shortcut solves a relaxed problem, so its answer stands only with a witness.

    Which ones are tried is a matter of speed alone.
    """
    candidate = first_perfect(bracket)
    if candidate and completion.confirms(bracket, candidate.downfloaters, c8_is_known=False):
        return candidate
    below = bracket.field.bye - bracket.residents.stop
    if below + len(bracket.residents) <= _SMALL_FIELD or (below and completion.has_failed):
        return None
    if not candidate and (window := Window(bracket, Reach.BRACKET)).leaves_few():
        candidate = first_best(window)
        if completion.confirms(bracket, candidate.downfloaters, c8_is_known=False):
            return candidate
    candidate = first_best(Window(bracket, Reach.NEXT_BRACKET))
    if completion.confirms(bracket, candidate.downfloaters, c8_is_known=True):
        return candidate
    return None


def _verify(field: Field, pairs: list[tuple[int, int]], left_over: list[int]) -> None:
    """A fault of ours must never reach the hall as an illegal round."""
    pairs = pairs + [(vertex, field.bye) for vertex in left_over]
    seated = sorted([vertex for pair in pairs for vertex in pair])
    everyone = list(range(field.bye + field.bye % 2))
    if seated != everyone or not all(starmap(field.joined, pairs)):
        raise InternalError("The round that was made breaks an absolute criterion.")
