"""The event without one entry of its history, whatever has been done since that allows it."""

import json
import re
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from upfloat.desk import upkeep
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Event, Published, Section
from upfloat.desk.fide import mode
from upfloat.desk.players import attendance
from upfloat.desk.players.ids import KINDS as RETIRED_IDS
from upfloat.desk.rating import ratings
from upfloat.desk.setup import setup_rules
from upfloat.desk.storage import conflicts, history
from upfloat.desk.storage.facts import (
    BY_ITEM,
    ORDERS,
    FactChange,
    Key,
    caught_up,
    event_of,
    is_same,
    value_of,
)
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import Tournament
from upfloat.pairing import numbering

_NAMING = {"game", "match", "bye", "team_bye", "team", "draft", "spare", "apart", "forbidden"}
_NAMING |= {"adjustments", "team_adjustments", "virtual_points", "no_half_byes", "absence"}


def without(database: sqlite3.Connection, undone: history.Entry, current: Event) -> Event:
    """Return the event as it would be without this entry. Raise if it cannot be undone."""
    if undone.revision == 1:
        raise InputError(Message("start-not-undoable", "The start of an event cannot be undone."))
    changes = history.changes(database, undone.revision)
    if not changes or undone.action == history.BREAK:
        raise InputError(
            Message(
                "entry-not-undoable",
                "This cannot be undone. To go back, restore a backup in Settings.",
            )
        )
    event = _without_results(database, undone, changes, current)
    if event is None:
        facts = _facts_without(database, undone, _undoable(changes))
        with suppress(InputError, LookupError):
            event = event_of(facts)
    if event is None or not all(map(_hangs_together, event.sections)):
        raise _relied_on()
    for was in current.sections:
        for section in (section for section in event.sections if section.id == was.id):
            _require_fit(database, undone, was, section)
    published = {section.id: section.published for section in current.sections}
    sections = (_unpublished(section, published.get(section.id, {})) for section in event.sections)
    event = event._replace(sections=tuple(map(_without_broken_draft, sections)))
    earlier = cache(lambda: event_of(history.facts(database, undone.revision - 1)))
    return upkeep.after_undo(current, event, earlier)


def _without_results(
    database: sqlite3.Connection, undone: history.Entry, made: list[FactChange], current: Event
) -> Event | None:
    """Return the event without an entry that only changed results, so that it need not be read.

    Return None for any other entry, or if anything since could stand in the way.
    """
    if any(change.key.kind != "game" for change in made):
        return None
    later = history.changed_since(database, undone.revision)
    if any(change.key in later for change in made):
        return None
    if history.removed_since(database, undone.revision):
        return None
    if history.break_after(database, undone.revision):
        return None
    with suppress(InputError, LookupError):
        return caught_up(current, (FactChange(key, new, old) for key, old, new in made))
    return None


def _facts_without(
    database: sqlite3.Connection, undone: history.Entry, made: list[FactChange]
) -> dict[Key, str]:
    """Return the facts with these changes taken back. Raise if one has been changed again."""
    facts = history.facts(database)
    _require_same_people(database, undone, made, facts)
    for change in made:
        now, old = facts.get(change.key), change.old
        if change.key.kind in ORDERS.values() and now != change.new:
            old = _order_without(change, now)
        elif not any(is_same(change.key.kind, now, value) for value in (change.new, old)):
            raise conflicts.superseded(database, change.key, undone.revision)
        if old is None:
            facts.pop(change.key, None)
        else:
            facts[change.key] = old
    for key in [key for key in facts if key.section and key.kind in RETIRED_IDS]:
        if Key(key.section, "section_name", 0, 0) not in facts:  # they go with their section
            del facts[key]
    return facts


def _undoable(made: list[FactChange]) -> list[FactChange]:
    """Return the changes but for FIDE mode's record and used ids, which go only with a section."""
    whole = {key.section for key, *both in made if key.kind == "section_name" and None in both}
    lasting = (*mode.LASTING, *RETIRED_IDS)
    kept = [
        change for change in made if change.key.kind not in lasting or change.key.section in whole
    ]
    if not kept:
        raise InputError(
            Message(
                "fide-record-not-undoable",
                "This cannot be undone, because FIDE mode keeps it permanently.",
            )
        )
    return kept


def with_undo_comment(
    database: sqlite3.Connection,
    undone: history.Entry,
    before: Event,
    after: Event,
    summary: str,
    who: str,
) -> Event:
    """Return the event with a TRF comment that the entry is undone, if that needs one.

    It does if the entry wrote a comment and its undoing writes none.
    """
    for key, _old, new in history.changes(database, undone.revision):
        if key.kind == "incidents" and new and (first := value_of(key.kind, new)).is_comment:
            was, now = (
                {section.id: section for section in event.sections} for event in (before, after)
            )
            both = was.get(key.section), now.get(key.section)
            if both[0] and both[1] and mode.comments(both[0]) == mode.comments(both[1]):
                incident = first._replace(rule="undone", text=summary, who=who)
                after = after.with_section(mode.with_incidents(both[1], incident))
    return after


def _relied_on() -> ConflictError:
    return ConflictError(
        Message("later-actions-rely", "This cannot be undone, because later changes depend on it.")
    )


def _require_same_people(
    database: sqlite3.Connection,
    undone: history.Entry,
    made: list[FactChange],
    now: Mapping[Key, str],
) -> None:
    """Raise if what comes back would go to somebody who now has a removed id."""
    removed = [key for key in history.removed_since(database, undone.revision) if key in now]
    then = history.facts(database, undone.revision) if removed else {}
    for key in (key for key in removed if key in then):
        if _name(then[key]) == _name(now[key]):
            continue
        for (section, kind, _round, item), old, _new in made:
            numbers = re.findall(r"\d+", old) if old and kind in _NAMING else []
            is_named = str(key.item) in numbers or (old and kind in BY_ITEM and item == key.item)
            if section == key.section and is_named:
                raise _relied_on()


def _name(stored: str) -> object:
    value = json.loads(stored)
    return value.get("name") if isinstance(value, dict) else value


def _require_fit(
    database: sqlite3.Connection, undone: history.Entry, was: Section, section: Section
) -> None:
    """Raise if the undo brings about what an action would be refused for."""
    event, old = section.tournament, was.tournament
    closed = (field for field in event._fields if field not in ("ties", "details"))
    is_changed = any(getattr(event, field) != getattr(old, field) for field in closed)
    if was.is_finished and is_changed:
        section.require_unfinished()
    for number in range(1, event.rounds_paired + 1):
        came_empty = number <= old.rounds_paired and not _is_held(was, number)
        is_passed = number > old.rounds_paired and not old.entrants.to_be_paired(number)
        if not (came_empty or is_passed or _is_held(section, number)):
            raise _relied_on()
    if event.rounds_paired:
        if not old.rounds_paired:  # its first round comes back, as it was paired then
            then = event_of(history.facts(database, undone.revision - 1))
            old = then.section(section.id).tournament
        if not setup_rules.may_become(old, setup_rules.system_key(event)):
            raise _relied_on()
        if numbering.is_closed(old) and _schedule(old) != _schedule(event):
            raise _relied_on()
    if _renumbers_too_late(old, event) or _stops_who_went_on(old, event):
        raise _relied_on()


def _renumbers_too_late(old: Tournament, event: Tournament) -> bool:
    if numbering.may_renumber(old) or numbering.may_renumber(event):
        return False
    before, after = ([player.id for player in state.entrants.players] for state in (old, event))
    both = {*before} & {*after}
    return [player for player in before if player in both] != [
        player for player in after if player in both
    ]


def _stops_who_went_on(old: Tournament, event: Tournament) -> bool:
    return any(
        advance.player in (game.white, game.black)
        for advance in {*old.advances} - {*event.advances}
        for this_round in event.entrants.rounds[advance.round :]
        for game in this_round.games
    )


def _is_held(section: Section, number: int) -> bool:
    return number in section.published or bool(section.tournament.entrants.round(number).games)


def _schedule(event: Tournament) -> tuple[object, ...]:
    """Return what a round robin's table, or a bracket, rests on."""
    return [player.id for player in event.entrants.players], event.lots


def _unpublished(section: Section, published: Mapping[int, Published]) -> Section:
    """Return the section without the phone reports and corrections of a round that is undone."""
    number = section.tournament.rounds_paired + 1
    record = published.get(number)
    if not record:
        return section
    claims = {player: claim for player, claim in section.claims.items() if claim.round != number}
    corrections = tuple(late for late in section.late_corrections if late.round != number)
    kept = section._replace(claims=claims, late_corrections=corrections)
    return attendance.still_withdrawn(kept, number, record)


def _without_broken_draft(section: Section) -> Section:
    """Return the section without its draft, if that names somebody who is gone."""
    ids = {entrant.id for entrant in section.tournament.entrants.players}
    is_broken = section.draft and not section.draft.named <= ids
    return section._replace(draft=None) if is_broken else section


def _order_without(change: FactChange, now: str | None) -> str | None:
    """Return a list's order without one change, though others have come or gone since.

    Whoever returns follows the same player as before.
    """
    old, new, order = (json.loads(stored or "[]") for stored in (change.old, change.new, now))
    was, became = set(old), set(new)
    order = [entrant for entrant in order if entrant in was or entrant not in became]
    for place, entrant in enumerate(old):
        if entrant not in became and entrant not in order:
            above = next((earlier for earlier in reversed(old[:place]) if earlier in order), None)
            order.insert(0 if above is None else order.index(above) + 1, entrant)
    return json.dumps(order) if order else None


def _hangs_together(section: Section) -> bool:
    """Return whether no round is missing under a later one, and all who are named exist."""
    for dispute in section.disputes:
        this_round = section.tournament.round(dispute.round)
        seats = {
            (item.white, item.black)
            for item in (this_round.matches if dispute.is_match else this_round.games)
        }
        if (dispute.white, dispute.black) not in seats:
            return False
    event = section.tournament
    if not section.ratings.keys() <= {item.id for item in event.players}:
        return False
    if ratings.in_round(section, 1) is not event:
        return False
    entrants, published = section.tournament.entrants, section.published
    ids = {entrant.id for entrant in entrants.players}
    named = {*section.checked_in, *section.fixed_tables, *section.no_half_byes, section.spare}
    named.discard(None)
    named.update(player for wish in section.apart if not isinstance(wish, str) for player in wish)
    numbers = range(min(published, default=1), max(published, default=0) + 1)
    return named <= ids and all(
        len(published.get(number, Published(())).tables) == len(entrants.round(number).games)
        for number in numbers
    )
