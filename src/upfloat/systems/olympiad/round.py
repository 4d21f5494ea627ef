"""A round of an Olympiad (D.02.02 6.4): from the top, from the bottom, and the median last."""

from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.model import ByeKind, Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.system import OlympiadOptions
from upfloat.model.team import MATCH_POINTS
from upfloat.model.tournament import TeamTable
from upfloat.pairing.bye_first import lowest_in, without_bye
from upfloat.pairing.cards import Card
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.median import Stage, pair_sides, towards_median
from upfloat.pairing.round_input import RoundInput, collect_players
from upfloat.pairing.seating import Lot, seat
from upfloat.pairing.unplayed import RULES_2017
from upfloat.systems.olympiad.colours import colour_rule
from upfloat.systems.olympiad.group import OlympiadGroups

# As in those rules, it is a win by default that bars the bye, whatever it scores (4.2).
_UNPLAYED = RULES_2017


class OlympiadRound(NamedTuple):
    """A round as the Olympiad system paired it, group by group."""

    groups: OlympiadGroups
    """The solver for the groups, whose field leaves out the team with the bye."""
    stages: list[Stage]
    """The groups in the order of pairing, so the median group is the last."""
    bye: Card | None


def pair_round(tournament: Tournament, pins: Pins = NO_PINS, *, shortcuts: bool = True) -> Pairing:
    """Return the next round, paired around any pins.

    Without `shortcuts`, every group is solved on the whole field. The answer is the same.
    """
    round_input, field = prepare_round(tournament, pins)
    groups, stages, bye = pair_field(round_input, field, shortcuts=shortcuts)
    matches, _ = groups.field.verified_cards([pair for stage in stages for pair in stage.pairs])
    return seat(round_input, matches, bye, allocate, round_input.playing)


def allocate(higher: Card, lower: Card, lot: Lot) -> str:
    """Return the higher-ranked team's colour on board 1."""
    return colour_rule(higher, lower, lot)[0]


def prepare_round(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[RoundInput, PairingGraph]:
    """Return who plays, and who may meet.

    The teams are listed in the order that equal match points keep (3.2; C.10 in 2010).
    """
    if not isinstance(tournament, TeamTable):
        raise InputError(
            Message(
                "olympiad-needs-teams",
                "The Olympiad system pairs teams, but this is not a team event.",
            )
        )
    if tournament.rules.primary != MATCH_POINTS:
        raise InputError(
            Message(
                "olympiad-needs-match-points",
                "The Olympiad system pairs by match points, but this event's primary score is game "
                "points.",
                remedy=Remedy(
                    "Rank the teams by match points first, or use the Swiss Team system.",
                    setting="system",
                    set_to="swiss-team",
                ),
            )
        )
    round_input = collect_players(tournament, pins, _UNPLAYED)
    if round_input.round > 1:
        first = tournament.round(1)
        started = {team for match in first.games for team in (match.white, match.black)}
        started.update(team for team, kind in first.byes if kind is not ByeKind.ZERO_POINT)
        for card, team in zip(round_input.cards, tournament.players, strict=True):
            # A TRF can show a late entry only as an absence.
            card.takes_bye &= team.first_round == 1 and team.id in started
    is_2010 = tournament.spec.options_of(OlympiadOptions).edition == 2010
    if is_2010:
        totals = tournament.totals(round_input.round - 1)
        round_input.playing.sort(key=lambda card: -totals[card.id][1])
    return round_input, PairingGraph(round_input.unpinned(round_input.playing), colours_bar=is_2010)


def pair_field(
    round_input: RoundInput, field: PairingGraph, *, shortcuts: bool = True
) -> OlympiadRound:
    """Pair the groups from both ends, and then the median group.

    Raises `NoLegalPairingError` only if the field has no complete pairing at all.
    """
    field, bye = without_bye(round_input, field, lowest_in(field))  # 4.1
    groups = OlympiadGroups(field, round_input.completion(field).matching, shortcuts=shortcuts)
    middle_score = field.cards[field.size // 2].score if field.size else 0
    above, below, median = towards_median(field, middle_score)
    sides, incoming = pair_sides(groups.pair, above, below)
    return OlympiadRound(groups, [*sides[0], *sides[1], groups.pair(median, incoming)], bye)
