"""How each player or team stands in the list, and what can still be chosen for them."""

from collections import defaultdict
from fractions import Fraction
from typing import Literal, NamedTuple

from upfloat.desk.event import Section
from upfloat.desk.players import attendance
from upfloat.desk.rounds.roll_call import bye_words
from upfloat.language import _
from upfloat.model import ByeKind, PlayerId, Tournament
from upfloat.model.limits import MOST_ROUNDS
from upfloat.model.matches import games_a_match
from upfloat.model.points import show_points
from upfloat.pairing import entries

_OPEN_ROUNDS = 12  # offered ahead, in an event without a last round


class State(NamedTuple):
    text: str
    kind: Literal["out", "late", "bye", "seat"]


class Apart(NamedTuple):
    players: tuple[PlayerId, ...]
    is_firm: bool
    last_round: int | None
    first_round: int | None = None
    """Given only if the rule does not hold in the next round yet."""


def states(section: Section) -> dict[PlayerId, list[State]]:
    """Of those who are anything but simply playing."""
    entrants, found = section.tournament.entrants, defaultdict[PlayerId, list[State]](list)
    paired = entrants.rounds_paired
    for it in entrants.players:
        if it.last_round is not None and it.last_round <= paired:
            found[it.id].append(State(_("Withdrawn"), "out"))
            continue
        if it.first_round > max(paired, 1):
            text = _("Enters in round {round}").format(round=it.first_round)
            if it.first_round > (entrants.total_rounds or it.first_round):
                text = _("Entered after the last round was paired")
            found[it.id].append(State(text, "late"))
        if it.last_round is not None:
            text = _("Leaves after round {round}").format(round=it.last_round)
            found[it.id].append(State(text, "late"))
    for number in range(paired + (not attendance.is_in_play(entrants)), len(entrants.rounds) + 1):
        for player, kind in entrants.round(number).byes:
            if entrants.player(player).takes_part_in(number):
                text = _("{bye} in round {round}").format(bye=bye_words(kind), round=number)
                found[player].append(State(text, "bye"))
    if section.spare is not None:
        found[section.spare].append(State(_("Spare"), "seat"))
    for player, table in section.fixed_tables.items():
        found[player].append(State(_("Table {table}").format(table=table), "seat"))
    return dict(found)


def coming_rounds(event: Tournament) -> dict[int, str]:
    """Those that can be entered in, or that a bye can be booked for, with their names."""
    first, step = entries.entry_round(event), games_a_match(event.system)
    last = event.total_rounds or min(first + step * _OPEN_ROUNDS, MOST_ROUNDS)
    text = _("Round {round}") if step == 1 else _("Match {match} (round {round})")
    numbers = range(first, last + 1, step)
    return {n: text.format(round=n, match=(n + 1) // 2) for n in numbers}


def bye_kinds(event: Tournament) -> dict[str, str]:
    """Those that can be asked for, each named with what a round of it scores."""
    scoring, text = event.entrants.scoring, _("{bye} (scores {points})")
    return {
        kind.value: text.format(bye=bye_words(kind), points=show_points(scoring.of_bye(kind)))
        for kind in (ByeKind.HALF_POINT, ByeKind.ZERO_POINT, ByeKind.FULL_POINT)
    }


def byes_of(event: Tournament, entrant: PlayerId) -> dict[int, ByeKind]:
    rounds = enumerate(event.entrants.rounds, 1)
    return {n: bye.kind for n, held in rounds for bye in held.byes if bye.player == entrant}


def adjustments_of(event: Tournament, entrant: PlayerId) -> dict[int, tuple[Fraction, Fraction]]:
    """By round: the points, and a team's game points."""
    found: dict[int, tuple[Fraction, Fraction]] = {}
    for each in event.team_adjustments if event.team_rules else event.adjustments:
        if each[0] == entrant:
            points, game = found.get(each.round, (Fraction(0), Fraction(0)))
            found[each.round] = points + each[1], game + getattr(each, "game_points", 0)
    return found


def kept_apart(section: Section) -> list[Apart]:
    """The firm rules that are still to hold, and the wishes that name players."""
    event = section.tournament
    paired = event.rounds_paired
    rules = [it for it in event.forbidden if (it.last_round or MOST_ROUNDS) > paired]
    return [
        *(
            Apart(rule.players, True, rule.last_round, _if_later(rule.first_round, paired + 1))
            for rule in rules
        ),
        *(Apart(it, False, section.apart_until) for it in section.apart if not isinstance(it, str)),
    ]


def _if_later(number: int, coming: int) -> int | None:
    return number if number > coming else None


def coming_round(event: Tournament) -> int:
    """Or the last, if none is to come."""
    return min(event.rounds_paired + 1, event.total_rounds or event.rounds_paired + 1)
