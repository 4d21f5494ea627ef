"""Pairing a section's next round as a draft, and giving its boards their tables."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count

from upfloat.analysis.steering import steer
from upfloat.desk.event import Draft, Seat, Section, is_swiss
from upfloat.model import ByeKind, Pairing, PlayerId, Tournament
from upfloat.model.matches import is_second_game
from upfloat.model.pairing import NO_PINS, Pins

_SETTINGS = ["system", "total_rounds", "scoring", "initial_colour", "lots", "acceleration"]
_SETTINGS += ["virtual_points", "forbidden", "adjustments", "advances"]


def resting(section: Section) -> PlayerId | None:
    """The spare player, if they would make the numbers odd."""
    entrants = section.tournament.entrants
    if section.spare is None or is_scheduled(entrants, entrants.rounds_paired + 1):
        return None
    playing = present(entrants)
    return section.spare if len(playing) % 2 and section.spare in playing else None


def position(section: Section) -> Tournament:
    """What the next round is paired from."""
    tournament, spare = section.tournament, resting(section)
    number = tournament.rounds_paired + 1
    if tournament.system_key == "knockout" and number > (tournament.total_rounds or number):
        return tournament.replace(total_rounds=number)  # replays make it longer than planned
    return tournament if spare is None else tournament.with_bye(number, spare, ByeKind.ZERO_POINT)


def is_scheduled(event: Tournament, number: int) -> bool:
    """Whether a table, a bracket or the first game of a match says who meets whom."""
    return not is_swiss(event) or is_second_game(event.system, number)


def present(entrants: Tournament) -> list[PlayerId]:
    """Who is in the next round."""
    return [entrants.players[it].id for it in entrants.to_be_paired(entrants.rounds_paired + 1)]


def unseated(entrants: Tournament, pairing: Pairing) -> list[PlayerId]:
    """Those whom a draft that is being made by hand has still to place."""
    placed = {player for board in pairing.boards for player in board[1:]}
    placed.update(dict(pairing.idle), [pairing.bye] if pairing.bye is not None else [])
    return [player for player in present(entrants) if player not in placed]


def lasting_pins(section: Section) -> Pins:
    """Those of the draft that still can be kept, whoever has left or come since."""
    entrants, draft = position(section).entrants, section.draft
    if draft is None or is_scheduled(entrants, entrants.rounds_paired + 1):
        return NO_PINS
    here = set(present(entrants))
    bye = draft.pinned_bye if draft.pinned_bye in here and len(here) % 2 else None
    return Pins(tuple(pin for pin in draft.pins if here.issuperset(pin)), bye)


def paired(section: Section, pins: Sequence[Seat] = (), bye: PlayerId | None = None) -> Draft:
    """Raises as `pair` does."""
    steered = steer(
        position(section), pins=pins, bye=bye, apart=section.apart, apart_until=section.apart_until
    )
    by_hand = not steered.is_pure
    return Draft(steered.pairing, basis(section), steered.pins, bye, resting(section), by_hand)


def basis(section: Section) -> str:
    """A digest of all that can change the next round. A mended name or a later bye cannot."""
    event = section.tournament
    entrants, number = event.entrants, event.rounds_paired + 1
    by_whom = any(isinstance(wish, str) for wish in section.apart)
    parts = [
        [(it.id, it.rating, by_whom and (it.club, it.federation)) for it in entrants.players],
        entrants.to_be_paired(number),
        [
            (sorted([(*game[:2], game.result.value) for game in held.games]), _byes(held.byes))
            for held in entrants.rounds[:number]
        ],
        [bool(entrants.unfinished(each)) for each in range(1, number)],
        event.team_rules and (event.team_rules, event.team_scores()),
        [getattr(entrants, name) for name in _SETTINGS],
        (section.spare, section.apart, section.apart_until),
    ]
    return sha256(repr(parts).encode()).hexdigest()[:16]


def _byes(byes: Iterable[tuple[PlayerId, ByeKind]]) -> list[tuple[PlayerId, str]]:
    return sorted([(player, kind.value) for player, kind in byes])


def is_stale(section: Section) -> bool:
    return section.draft is not None and section.draft.basis != basis(section)


def is_by_wish(section: Section, draft: Draft) -> bool:
    """Whether only the wishes have made it differ from the system's round."""
    is_pinned = draft.pins or draft.pinned_bye is not None
    scheduled = is_scheduled(section.tournament, draft.pairing.round)
    return bool(draft.by_hand and section.apart and not is_pinned and not scheduled)


def is_manual(section: Section) -> bool:
    """Whether the arbiter has had a hand in its draft."""
    draft = section.draft
    if draft is None or is_by_wish(section, draft):
        return False
    return draft.by_hand or bool(draft.pins) or draft.pinned_bye is not None


def tables_for(section: Section, seats: Sequence[Seat], taken: Iterable[int] = ()) -> list[int]:
    """In board order, around the fixed tables. If two claim one, the higher board has it."""
    fixed: dict[int, int] = {}
    used = set(taken)
    for place, seat in enumerate(seats):
        claims = (section.fixed_tables.get(player) for player in seat)
        if table := next((it for it in claims if it and it not in used), None):
            fixed[place] = table
            used.add(table)
    free = (table for table in count(section.first_table) if table not in used)
    return [fixed.get(place) or next(free) for place in range(len(seats))]
