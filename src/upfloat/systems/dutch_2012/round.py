"""A round of C.04.3 (2012): the procedure (C), the colours (E) and the boards (F1)."""

from upfloat.errors import InternalError
from upfloat.model import Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.system import Dutch2012Options
from upfloat.pairing.cards import Card, Strength
from upfloat.pairing.colours import colour_rule, latest_difference
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.round_input import RoundInput, collect_players
from upfloat.pairing.seating import or_by_lot, seat
from upfloat.pairing.unplayed import RULES_2012
from upfloat.systems.dutch.round import field_of
from upfloat.systems.dutch_2012.equalising_bye import with_equalising_bye
from upfloat.systems.dutch_2012.procedure import BracketStep, Procedure2012


def pair_round(tournament: Tournament, pins: Pins = NO_PINS, *, shortcuts: bool = True) -> Pairing:
    """Return the next round, paired around any pins.

    Without `shortcuts`, every bracket is solved by matching. The answer is the same.
    """
    round_input, field = prepare_round(tournament, pins)
    steps = steps_of(round_input, field, shortcuts)
    pairs = [pair for step in steps for pair in step.candidate.pairs]
    left = steps[-1].downfloaters if steps else []
    return seat(round_input, *field.verified_cards(pairs, left), allocation)


def prepare_round(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[RoundInput, PairingGraph]:
    """Return who plays, and which of the unpinned players may meet."""
    round_input = collect_players(tournament, pins, RULES_2012)
    return round_input, field_of(round_input)


def steps_of(
    round_input: RoundInput, field: PairingGraph, shortcuts: bool = True
) -> list[BracketStep]:
    """Return the brackets as they are paired, or raise `NoLegalPairingError`."""
    steps = Procedure2012(field, round_input.round, shortcuts).run()
    if steps is None:
        round_input.completion(field)  # which says why
        raise InternalError("The procedure failed, though the round can be completed.")
    if steps and round_input.tournament.spec.options_of(Dutch2012Options).equalising_bye:
        steps[-1] = with_equalising_bye(steps[-1], shortcuts)
    return steps


def colour_rule_2012(higher: Card, lower: Card) -> tuple[str, str]:
    """Return what `colour_rule` does, except that a wider colour difference has no claim (E2)."""
    wish, other = higher.preference, lower.preference
    if wish.kind != other.kind or wish.strength is not Strength.ABSOLUTE:
        return colour_rule(higher, lower)
    colour = latest_difference(higher, lower)
    return (colour, "5.2.3") if colour else (wish.colour, "5.2.4")


allocation = or_by_lot(colour_rule_2012)
