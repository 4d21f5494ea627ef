"""A round of the Swiss Team system (C.04.6): its criteria and its colours."""

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.model import ByeKind, Outcome, Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.team import GAME_POINTS
from upfloat.model.tournament import TeamTable
from upfloat.pairing.bye_first import by_score_games_and_number
from upfloat.pairing.cards import (
    BLACK,
    WHITE,
    Card,
    Preference,
    Strength,
    colour_difference,
    has_floated,
)
from upfloat.pairing.colours import by_lot, latest_difference, opposite
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.round_input import RoundInput, collect_players
from upfloat.pairing.seating import Lot, seat
from upfloat.pairing.unplayed import UnplayedRules
from upfloat.pairing.upfloating.criteria import Counts, UpfloatCriterion
from upfloat.pairing.upfloating.identifier import smallest_identifier
from upfloat.pairing.upfloating.round import Procedure, pair_field

_UNPLAYED = UnplayedRules(  # 1.5; C2
    is_downfloat=lambda kind, worth: False,
    bars_bye=lambda kind, worth: kind is Outcome.FORFEIT_WIN or kind is ByeKind.FULL_POINT,
)


_NEEDS_ROUNDS = Message(
    "needs-rounds-for-floats", "The last two rounds have their own rules on floats."
)


def pair_round(tournament: Tournament, pins: Pins = NO_PINS, *, shortcuts: bool = True) -> Pairing:
    """Return the next round. Without `shortcuts` it is found more slowly, but is the same."""
    round_input, field = prepare_round(tournament, pins)
    pairs, bye = pair_field(round_input, field, procedure(round_input), shortcuts)
    return seat(round_input, pairs, bye, Colours(round_input).allocate)


def prepare_round(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[RoundInput, PairingGraph]:
    """Return which teams play, with this system's colour preferences, and who may meet."""
    rules = _table(tournament).rules
    if tournament.acceleration and rules.primary == GAME_POINTS:
        raise InputError(
            Message(
                "acceleration-needs-match-points",
                "Acceleration gives virtual match points, so it cannot be used when teams are "
                "ranked by game points first (C.04.7 1.4.4).",
                remedy=Remedy(
                    "Rank the teams by match points first, or turn acceleration off.",
                    setting="acceleration",
                    set_to="none",
                ),
            )
        )
    round_input = collect_players(tournament, pins, _UNPLAYED)
    is_last = round_input.round == _rounds(round_input)
    had_byes = dict(tournament.round(round_input.round - 1).byes) if round_input.round > 1 else {}
    for card in round_input.cards:
        card.preference = preference(card.colours, rules.preferences, is_last)
        if card.id in had_byes:  # here not even the pairing-allocated one is a float
            card.floats = 0
    return round_input, PairingGraph(round_input.unpinned(round_input.playing), colours_bar=False)


def _table(tournament: Tournament) -> TeamTable:
    if not isinstance(tournament, TeamTable):
        raise InputError(
            Message(
                "swiss-team-needs-teams",
                "The Swiss Team system pairs teams, but this is not a team event.",
            )
        )
    return tournament


def _rounds(round_input: RoundInput) -> int:
    return round_input.rounds_planned(_NEEDS_ROUNDS)


def preference(colours: str, kind: str | None, is_last: bool) -> Preference:
    """Return a team's colour preference (1.7). Every preference of type A is strong."""
    difference, last_two = colour_difference(colours), colours[-2:]
    colour, strength = "", Strength.NONE
    if kind and (difference < -1 or (difference <= 0 and last_two == BLACK * 2)):
        colour, strength = WHITE, Strength.STRONG
    elif kind and (difference > 1 or (difference >= 0 and last_two == WHITE * 2)):
        colour, strength = BLACK, Strength.STRONG
    elif kind == "B" and difference:
        colour, strength = WHITE if difference < 0 else BLACK, Strength.MILD
    elif kind == "B" and colours and not is_last:
        colour, strength = opposite(colours[-1]), Strength.MILD
    return Preference(colour, strength, difference, -strength if colour == BLACK else +strength)


def procedure(round_input: RoundInput) -> Procedure:
    """Return the criteria of 2.3. C4 and C5 are those of every system that has upfloaters."""
    kind = _table(round_input.tournament).rules.preferences
    for_upfloaters, for_pairs = [UpfloatCriterion("C6", Counts.NEXT_GROUP)], []
    if kind:
        for_pairs.append(UpfloatCriterion("C8", Counts.CLASHES, _wish))
    if kind == "B":
        for_pairs.append(UpfloatCriterion("C9", Counts.CLASHES, _strong_wish))
    if round_input.round < _rounds(round_input) - 1:
        for_upfloaters.append(UpfloatCriterion("C7", Counts.UPFLOATERS, has_floated))
        for_pairs.append(UpfloatCriterion("C10", Counts.OPPONENTS, has_floated))
    return Procedure(by_score_games_and_number, for_upfloaters, for_pairs, smallest_identifier)


def _wish(card: Card) -> int:
    return (card.preference.kind > 0) - (card.preference.kind < 0)


def _strong_wish(card: Card) -> int:
    return card.preference.kind if card.preference.strength is Strength.STRONG else 0


class Colours:
    """Who has White on board 1 (article 4)."""

    def __init__(self, round_input: RoundInput) -> None:
        self._table = table = _table(round_input.tournament)
        self.rules = table.rules
        by_games, used = table.rules.primary == GAME_POINTS, 2 if table.rules.secondary else 1
        self.scores = {
            team: ((game, match) if by_games else (match, game))[:used]
            for team, (match, game) in table.totals(round_input.round - 1).items()
        }
        """The primary one, without virtual points, and the secondary one if it is used."""

    def in_order(self, one: Card, other: Card) -> tuple[Card, Card]:
        """Return the first team of a match (4.2), and then the other."""
        is_first = (self.scores[one.id], other.place) > (self.scores[other.id], one.place)
        return (one, other) if is_first else (other, one)

    def allocate(self, one: Card, other: Card, lot: Lot) -> str:
        """Return the colour that `one` has on board 1."""
        first, second = self.in_order(one, other)
        colour = colour_rule(first, second)[0] or by_lot(self._table.number(first.id), lot.initial)
        return colour if first is one else opposite(colour)


def colour_rule(first: Card, other: Card) -> tuple[str, str]:
    """Return the first team's colour and its article. 4.3.1 is left to the lot."""
    mine, theirs = first.preference, other.preference
    if not (first.colours or other.colours):
        return "", "4.3.1"
    if mine.colour != theirs.colour:
        article = "4.3.3" if mine.colour and theirs.colour else "4.3.2"
        return mine.colour or opposite(theirs.colour), article
    if mine.strength != theirs.strength:
        return mine.colour if mine.strength > theirs.strength else opposite(mine.colour), "4.3.4"
    if mine.difference != theirs.difference:
        return WHITE if mine.difference < theirs.difference else BLACK, "4.3.5"
    if colour := latest_difference(first, other):
        return colour, "4.3.6"
    if mine.colour:
        return mine.colour, "4.3.7"
    if first.colours:
        return opposite(first.colours[-1]), "4.3.8"
    return other.colours[-1], "4.3.9"
