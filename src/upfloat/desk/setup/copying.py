"""Duplicating an event, either whole or with only its settings and players."""

import secrets
from typing import TypeVar

from upfloat.desk.event import NOTHING, Event, Section
from upfloat.desk.players import entry_list, schedules
from upfloat.desk.records.fide import FideMode
from upfloat.desk.setup import setup_rules
from upfloat.desk.storage.folder import Folder, copied_from
from upfloat.messages import Message
from upfloat.model import Colour, Player, PlayerId, Team, Tournament
from upfloat.model.checks import require, text_problems
from upfloat.model.player import is_blank
from upfloat.model.reentries import abandoned_entries, earlier_entries

_Entrant = TypeVar("_Entrant", Player, Team)


def duplicate(folder: Folder, name: str, title: str, who: str, *, with_results: bool) -> str:
    """Store a copy of the event under this title, or else under one of ours. Return its name."""
    event = folder.open(name).state().event
    title = folder.title_for_copy(event) if is_blank(title) else " ".join(title.split())
    require(text_problems(title, Message("name-event-name", "The name")))
    if with_results:
        return folder.duplicate(name, title, who)
    return folder.create(_without_results(event, title), who, copied_from(event))


def _without_results(event: Event, title: str) -> Event:
    """Return the event as it would be before round 1, under this title and with phones off."""
    return event._replace(
        name=title,
        sections=tuple(_unplayed_section(event, section) for section in event.paired_sections),
        hall=event.hall._replace(is_open=False),
        lots=secrets.randbelow(2**53) + 1,
    )


def _unplayed_section(event: Event, section: Section) -> Section:
    tournament = _unplayed_tournament(section.tournament)
    twice = abandoned_entries(tournament) | _from_other_sections(section)
    twice |= schedules.moved_away(event, section) - schedules.left_for_others(event, section)
    if section.tournament.rounds_paired:  # late entries may have been put at the end
        tournament = setup_rules.reseeded(tournament, section.rating_rules)
    unplayed = section._replace(
        tournament=tournament,
        draft=None,
        disputes=(),
        is_finished=False,
        checked_in=NOTHING,
        published=NOTHING,
        claims=NOTHING,
        fide_mode=None if section.fide_mode is None else FideMode(),
        incidents=NOTHING,
        ratings={player: own._replace(later=()) for player, own in section.ratings.items()},
        late_corrections=(),
        resumed=NOTHING,
        reporting=section.reporting._replace(start_positions=()),
        sent=NOTHING,
    )
    return entry_list.without_players(unplayed, twice) if twice else unplayed


def _from_other_sections(section: Section) -> set[PlayerId]:
    """Return the entries of those who began in another section, which still lists them."""
    event, arrived = section.tournament, section.entered_from.keys()
    return {
        entry.id
        for entry in event.players
        if not arrived.isdisjoint((entry.id, *earlier_entries(event, entry.id)))
    }


def _unplayed_tournament(old: Tournament) -> Tournament:
    """Return the tournament without its rounds, dates and payments, and with everybody in it."""
    is_drawn = old.rounds_paired and old.spec.is_fide_swiss
    return old.replace(
        players=[_from_round_one(player)._replace(paid=False) for player in old.players],
        teams=[_from_round_one(team) for team in old.teams],
        rounds=(),
        initial_colour=secrets.choice(list(Colour)) if is_drawn else old.initial_colour,
        virtual_points=() if old.acceleration else old.virtual_points,
        adjustments=(),
        team_adjustments=(),
        advances=(),
        ties=old.ties._replace(ratings=(), expelled=(), settled=()),
        details=old.details._replace(start_date="", end_date="", round_dates=(), other_records=()),
    )


def _from_round_one(entrant: _Entrant) -> _Entrant:
    return entrant._replace(first_round=1, last_round=None, number=None)
