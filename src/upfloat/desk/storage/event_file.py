"""A stored event. Every action is one transaction, which also writes its history."""

import sqlite3
import threading
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from upfloat.desk.event import Event
from upfloat.desk.fide import mode
from upfloat.desk.storage import conflicts, database, facts, history, undo
from upfloat.desk.storage.facts import Change, Key
from upfloat.desk.storage.history import Entry
from upfloat.desk.text import _
from upfloat.errors import InputError, LimitError
from upfloat.model import Tournament

if TYPE_CHECKING:  # the command line reads events without them
    from upfloat.desk.actions.base import Action

_DAMAGE = ValueError, LookupError, TypeError, AttributeError, RecursionError
_FEW_CHANGES = 500


class State(NamedTuple):
    event: Event
    revision: int


class Applied(NamedTuple):
    state: State
    """The event now."""
    entry: Entry | None
    """None if the action changed nothing. For a repeat, that of the first time."""
    notes: tuple[str, ...] = ()
    is_repeat: bool = False


def new_file(event: Event, who: str, summary: str) -> bytes:
    """The content of a file whose history begins with this event."""
    with closing(database.blank()) as blank:
        with database.transaction(blank, writes=True):
            history.append(blank, facts.changes(None, event), who=who, summary=summary, action="")
        return blank.serialize()


def read(path: Path) -> State:
    """Without writing: a file of an older version is migrated in memory."""
    with database.connected(path) as stored, closing(sqlite3.connect(":memory:")) as copy:
        stored.backup(copy)
        version = database.version_of(copy, path)
        database.require_sound(copy, path, version)
        database.migrate(copy, version)
        return State(_event(copy, path), history.entries(copy, 1)[0].revision)


def _event(
    connection: sqlite3.Connection, path: Path, at: int | None = None, *, is_last: bool = False
) -> Event:
    """`is_last` ends the transaction before the parsing, for which no writer need wait."""
    try:
        history.entry(connection, 1)
        stored = history.facts(connection, at)
        if is_last:
            connection.commit()
        return facts.event_of(stored)
    except LimitError:
        raise
    except _DAMAGE as error:
        raise database.damaged(path, str(error).partition("\n")[0][:200]) from error


class EventFile:
    """Safe to share among threads, and with other processes that have the same file."""

    def __init__(self, path: Path) -> None:
        """An older file is backed up and migrated."""
        self.path = path
        self._lock = threading.Lock()
        self._known: tuple[tuple[int, str], State] | None = None
        with database.connected(path) as connection:
            version = database.version_of(connection, path)
            database.require_sound(connection, path, version)
            if version < len(database.MIGRATIONS):
                database.back_up(connection, path, f"version-{version}")
                database.migrate(connection, version)

    @contextmanager
    def _open(self, *, writes: bool = False) -> Iterator[sqlite3.Connection]:
        with (
            self._lock,
            database.connected(self.path) as connection,
            database.transaction(connection, writes=writes),
        ):
            database.version_of(connection, self.path)
            yield connection

    def _state(self, connection: sqlite3.Connection, *, is_last: bool = False) -> State:
        """Read afresh only if somebody else has written the file, or replaced it."""
        last = next(iter(history.entries(connection, 1)), None)
        stamp = (last.revision, last.time) if last else (0, "")
        if self._known is None or self._known[0] != stamp:
            event = self._caught_up(connection) or _event(connection, self.path, is_last=is_last)
            self._known = stamp, State(event, stamp[0])
        return self._known[1]

    def _caught_up(self, connection: sqlite3.Connection) -> Event | None:
        """From what is known, if the file has only gained a few results since."""
        if self._known is None:
            return None
        stamp, (event, revision) = self._known
        made = history.changes_after(connection, revision, _FEW_CHANGES)
        is_same_file = [it[:2] for it in history.entries(connection, 1, revision)] == [stamp]
        if is_same_file and len(made) < _FEW_CHANGES:
            with suppress(InputError, *_DAMAGE):  # which reading it all will tell
                return facts.caught_up(event, made)
        return None

    def state(self) -> State:
        with self._open() as connection:
            return self._state(connection, is_last=True)

    def apply(
        self, action: "Action", *, who: str, revision: int, confirmed: Collection[str] = ()
    ) -> Applied:
        """`revision` is the one that the action was made against. On return it is on the disk.

        The same action from the same hand against the same revision is done once. One that would
        change something that has changed since raises `ConflictError`. `confirmed` has
        the keys of the warnings, in an earlier `FideModeError`, that have been confirmed.
        """
        with self._open(writes=True) as connection:
            state, text = self._state(connection), action.as_json()
            _require_known(revision, state)
            if first := history.repeated(connection, text, who, revision):
                conflicts.require_standing(connection, first)
                return Applied(state, first, is_repeat=True)
            conflicts.require_same_people(connection, action, revision)
            if action.backs_up:
                database.back_up(connection, self.path, "before-pairing")
            done = action.apply(state.event, who)
            if not (made := facts.changes(state.event, done.event)):
                return Applied(state, None, done.notes)
            if action.overwrites:
                conflicts.require_unchanged(connection, made, revision)
            event = _judged(state.event, done.event, made, confirmed, who, *done[1:])
            made += facts.changes(done.event, event)
            entry = history.append(
                connection, made, who=who, summary=done.summary, action=text, based_on=revision
            )
        return Applied(self._remember(event, entry), entry, done.notes)

    def undo(self, undone: int, *, who: str, confirmed: Collection[str] = ()) -> Applied:
        """Take back an entry of the history, by a further one. To redo, undo that."""
        with self._open(writes=True) as connection:
            state, first = self._state(connection), history.entry(connection, undone)
            event = undo.without(connection, first, state.event)
            if not (made := facts.changes(state.event, event)):
                return Applied(state, None, (_("That has been undone already."),), is_repeat=True)
            summary = _undoing(connection, first)
            judged = _judged(state.event, event, made, confirmed, who, summary)
            judged = undo.commented(connection, first, state.event, judged, summary, who)
            made += facts.changes(event, judged)
            entry = history.append(
                connection, made, who=who, summary=summary, action="", undoes=undone
            )
        return Applied(self._remember(judged, entry), entry)

    def _remember(self, event: Event, entry: Entry) -> State:
        """Only once it is committed. If another thread got in first, the stamp will not fit."""
        state = State(event, entry.revision)
        with self._lock:
            self._known = (entry.revision, entry.time), state
        return state

    def undone(self, revision: int) -> Event:
        """What `undo` would give. Nothing is saved."""
        with self._open() as connection:
            entry = history.entry(connection, revision)
            return undo.without(connection, entry, self._state(connection).event)

    def first(self) -> Event:
        """As it was started or imported."""
        with self._open() as connection:
            return _event(connection, self.path, 1, is_last=True)

    def history(self, most: int = 50, up_to: int | None = None) -> list[Entry]:
        """The latest first."""
        with self._open() as connection:
            return history.entries(connection, most, up_to)

    def entry(self, revision: int) -> Entry:
        with self._open() as connection:
            return history.entry(connection, revision)

    def changes(self, revision: int) -> list[Change]:
        with self._open() as connection:
            return history.changes(connection, history.entry(connection, revision).revision)

    def last_value(self, key: Key) -> str | None:
        """Of a fact that is gone, such as a player who was removed."""
        with self._open() as connection:
            return history.last_value(connection, key)

    def as_published(self, section: int, number: int) -> Tournament:
        """The section when this round was published, whatever has been corrected since."""
        with self._open() as connection:
            state = self._state(connection)
            now = state.event.section(section)
            made = history.last_made(connection, Key(section, "published", number, 0))
            if number not in now.published or made in (None, state.revision):
                return now.tournament
            return _event(connection, self.path, made, is_last=True).section(section).tournament

    def stamp(self, section: int, number: int) -> Entry | None:
        """The entry that published this round, or last changed its boards. None if imported."""
        with self._open() as connection:
            return history.last_changed(connection, Key(section, "published", number, 0))

    def copy(self) -> bytes:
        """The whole file, as it stands."""
        with self._open() as connection:
            return connection.serialize()


def _judged(
    before: Event,
    after: Event,
    made: list[Change],
    confirmed: Collection[str],
    who: str,
    summary: str,
    notes: tuple[str, ...] = (),
) -> Event:
    """Every action and every undo comes through here, and so obeys FIDE mode."""
    if not any(map(mode.is_on, before.sections)):
        return after
    from upfloat.desk.fide import judging

    found = judging.findings(before, after, made)
    return judging.passed(after, found, confirmed, who, summary, notes)


def _undoing(connection: sqlite3.Connection, entry: Entry) -> str:
    """An undo of an undo is told by the action that it brings back."""
    first, is_redo = history.origin(entry, partial(history.entry, connection))
    text = _("Redone: {summary}") if is_redo else _("Undone: {summary}")
    return text.format(summary=first.summary)


def _require_known(revision: int, state: State) -> None:
    if not 1 <= revision <= state.revision:
        raise InputError(
            _("The event has no revision {revision}: it is at {now}. Load it afresh.").format(
                revision=revision, now=state.revision
            )
        )
