"""Finding in an event's history what was changed by hand among its players and teams."""

import json
import sqlite3
from collections.abc import Iterator
from functools import cache, partial

from upfloat.desk.lists.edits import ADDED, REMOVED, DeskEdits, no_edits
from upfloat.desk.lists.listed import entered_in, name_key
from upfloat.desk.records.ratings import PlayerRatings
from upfloat.desk.storage import facts, history
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.facts import FactChange, Key

_BY_HAND = """
    SELECT revision, json_extract(action, '$.action'), section, kind, round, item, old, new
    FROM history JOIN changes USING (revision)
    WHERE action LIKE '{%' AND action NOT LIKE '{"action":"import-list"%'
        AND kind IN ('player', 'team', 'ratings', 'bye')
    ORDER BY revision
"""
_MOVES = ("move-players", "split-section")


def edits_of(file: EventFile) -> DeskEdits:
    """Return what the actions that still stand have changed, apart from imported lists."""
    names = {entered.key: entered.entry.label for entered in entered_in(file.state().event)}
    with file.disk.reading() as database:
        made = list(_standing_changes(database))
    for _action, (key, old, new) in made:
        if old and not new and key.kind in facts.ORDERS:
            names.setdefault(_holder(key), json.loads(old).get("name", ""))
    edits = no_edits()
    for action, change in made:
        name = name_key(names.get(_holder(change.key), ""))
        is_entry = change.key.kind in facts.ORDERS and not (change.old and change.new)
        if action in _MOVES:  # the ratings and byes that move with somebody are not changed
            if is_entry:
                edits.details[name].add("section")
        elif not is_entry:
            details = set(_changed_details(change))
            edits.details[name] |= details
            if "name" in details and change.old:
                edits.former_names[name].add(name_key(json.loads(change.old).get("name", "")))
        else:
            edits.details[name].add(ADDED if change.new else REMOVED)
        if action == "place-player" and change.key.kind == "team":
            for player in _roster(change.new) - _roster(change.old):
                moved = names.get(_holder(change.key._replace(kind="player", item=player)), "")
                edits.details[name_key(moved)].add("team")
    return edits


def _standing_changes(database: sqlite3.Connection) -> Iterator[tuple[str, FactChange]]:
    """Yield each change by hand that has not been undone, with the name of its action."""
    entry_at = cache(partial(history.entry, database))
    for revision, action, *key, old, new in database.execute(_BY_HAND).fetchall():
        if history.outcome(entry_at(revision), entry_at)[1]:
            yield action, FactChange(Key(*key), old, new)


def _holder(key: Key) -> str:
    """Return the `Entered.key` of the player or team that a fact is about."""
    return f"{key.section}.{'team' if key.kind == 'team' else 'player'}.{key.item}"


def _roster(team: str | None) -> set[int]:
    return set(facts.value_of("team", team).players) if team else set()


def _changed_details(change: FactChange) -> Iterator[str]:
    kind = change.key.kind
    if kind == "bye":
        yield f"bye-{change.key.round}"
        return
    old, new = (
        facts.value_of(kind, stored) if stored else PlayerRatings()
        for stored in (change.old, change.new)
    )
    for field in old._fields:
        # A changed FIDE rating shows in the player, since a record may be left out for it.
        if getattr(old, field) != getattr(new, field) and field != "fide":
            yield field
