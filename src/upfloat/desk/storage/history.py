"""The rows of an event's file: its facts, and the entries that changed them."""

import json
import sqlite3
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import NamedTuple

from upfloat.desk.errors import NotFoundError
from upfloat.desk.storage.facts import Change, Key
from upfloat.desk.text import _

_ENTRY = """
    SELECT revision, time, who, summary, undoes,
        (SELECT max(revision) FROM history AS later WHERE later.undoes = history.revision)
    FROM history
"""
_KEY = "section, kind, round, item"


class Entry(NamedTuple):
    revision: int
    time: str
    """ISO 8601, as the clock of the computer had it."""
    who: str
    summary: str
    undoes: int | None
    undone_by: int | None
    """The latest entry that undid it, which may in turn have been undone."""


def entries(database: sqlite3.Connection, most: int, up_to: int | None = None) -> list[Entry]:
    """The latest first."""
    query = f"{_ENTRY} WHERE revision <= coalesce(?, 1 << 62) ORDER BY revision DESC LIMIT ?"
    return [Entry(*row) for row in database.execute(query, (up_to, most))]


def entry(database: sqlite3.Connection, revision: int) -> Entry:
    found = entries(database, 1, revision) if 0 < revision < 1 << 62 else []
    if not found or found[0].revision != revision:
        raise NotFoundError(_("The history has no entry {number}.").format(number=revision))
    return found[0]


def repeated(database: sqlite3.Connection, action: str, who: str, based_on: int) -> Entry | None:
    """The entry of which this is a double click or a retry."""
    query = f"{_ENTRY} WHERE based_on = ? AND who = ? AND action = ?"
    row = database.execute(query, (based_on, who, action)).fetchone()
    return Entry(*row) if row else None


def changes(database: sqlite3.Connection, revision: int) -> list[Change]:
    rows = database.execute(f"SELECT {_KEY}, old, new FROM changes WHERE revision = ?", (revision,))
    return [Change(Key(*row[:4]), *row[4:]) for row in rows]


def changes_after(database: sqlite3.Connection, revision: int, most: int) -> list[Change]:
    """The earliest first."""
    query = f"SELECT {_KEY}, old, new FROM changes WHERE revision > ? ORDER BY revision LIMIT ?"
    return [Change(Key(*row[:4]), *row[4:]) for row in database.execute(query, (revision, most))]


def changed_since(database: sqlite3.Connection, revision: int) -> dict[Key, int]:
    """Each fact, with the last entry that changed it."""
    query = f"SELECT {_KEY}, revision FROM changes WHERE revision > ? ORDER BY revision"
    return {Key(*row[:4]): row[4] for row in database.execute(query, (revision,))}


def removed_since(database: sqlite3.Connection, revision: int) -> dict[Key, int]:
    """Players, teams and sections, each with the entry that removed it."""
    query = f"""
        SELECT {_KEY}, revision FROM changes
        WHERE revision > ? AND new IS NULL AND kind IN ('player', 'team', 'section_name')
    """
    return {Key(*row[:4]): row[4] for row in database.execute(query, (revision,))}


def last_made(database: sqlite3.Connection, key: Key) -> int | None:
    """The last entry that brought this fact into being."""
    query = f"SELECT max(revision) FROM changes WHERE ({_KEY}) = (?, ?, ?, ?) AND old IS NULL"
    [(revision,)] = database.execute(query, key)
    return revision and int(revision)


def last_changed(database: sqlite3.Connection, key: Key) -> Entry | None:
    query = f"SELECT max(revision) FROM changes WHERE ({_KEY}) = (?, ?, ?, ?)"
    [(revision,)] = database.execute(query, key)
    return entry(database, revision) if revision else None


def last_value(database: sqlite3.Connection, key: Key) -> str | None:
    query = f"SELECT old FROM changes WHERE ({_KEY}) = (?, ?, ?, ?) ORDER BY revision DESC LIMIT 1"
    return next((old for (old,) in database.execute(query, key)), None)


def facts(database: sqlite3.Connection, at: int | None = None) -> dict[Key, str]:
    """As they stand, or as they stood at a revision."""
    found = _gathered(database, f"SELECT {_KEY}, value FROM facts")
    if at is not None:
        # SQLite takes the other columns from the row that has the least.
        first = f"SELECT {_KEY}, old AS value, min(revision) FROM changes WHERE revision > ?"
        found |= _gathered(database, f"{first} GROUP BY {_KEY}", at)
    return {key: value for key, value in found.items() if value is not None}


def _gathered(database: sqlite3.Connection, query: str, *values: int) -> dict[Key, str]:
    """As one row. For each row a thread gives up its turn, while it keeps the file locked."""
    whole = f"SELECT json_group_array(json_array({_KEY}, value)) FROM ({query})"
    [(rows,)] = database.execute(whole, values)
    return {Key(*row[:4]): row[4] for row in json.loads(rows)}


def append(
    database: sqlite3.Connection,
    made: Iterable[Change],
    *,
    who: str,
    summary: str,
    action: str,
    based_on: int | None = None,
    undoes: int | None = None,
) -> Entry:
    time = datetime.now().astimezone().isoformat(timespec="milliseconds")
    [(revision,)] = database.execute("SELECT coalesce(max(revision), 0) + 1 FROM history")
    values = revision, time, who, summary, action, based_on, undoes
    database.execute("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?)", values)
    for key, old, new in made:
        database.execute(
            "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)", (revision, *key, old, new)
        )
        if new is None:
            database.execute(f"DELETE FROM facts WHERE ({_KEY}) = (?, ?, ?, ?)", key)
        else:
            database.execute("REPLACE INTO facts VALUES (?, ?, ?, ?, ?)", (*key, new))
    return Entry(revision, time, who, summary, undoes, None)


def origin(undo: Entry, entry_at: Callable[[int], Entry]) -> tuple[Entry, bool]:
    """The action that a chain of undos began with, and whether this entry takes that back."""
    first, is_undo = undo, False
    while first.undoes and first.undoes < first.revision:
        first, is_undo = entry_at(first.undoes), not is_undo
    return first, is_undo


def outcome(first: Entry, entry_at: Callable[[int], Entry]) -> tuple[Entry, bool]:
    """The last undo or redo of an entry, or else itself, and whether its effect is there."""
    last, stands = first, True
    while last.undone_by and last.undone_by > last.revision:
        last, stands = entry_at(last.undone_by), not stands
    return last, stands
