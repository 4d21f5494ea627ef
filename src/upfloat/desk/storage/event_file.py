"""A stored event. Every action is one transaction, which also writes its history."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from upfloat.desk.errors import UnreadableFileError
from upfloat.desk.event import Event
from upfloat.desk.fide import mode
from upfloat.desk.storage import backups, conflicts, database, facts, history, permits, undo
from upfloat.desk.storage.facts import FactChange, Key
from upfloat.desk.storage.guarded_file import GuardedFile
from upfloat.desk.storage.history import Entry
from upfloat.errors import InputError, LimitError, UpfloatError
from upfloat.formats.codec import UnknownKeyError
from upfloat.messages import Message, sentences
from upfloat.model import Tournament

if TYPE_CHECKING:  # the command line reads events without them
    from upfloat.desk.actions.base import Action

_DAMAGE = ValueError, LookupError, TypeError, AttributeError, RecursionError
_FEW_CHANGES = 500
CLUB_MARK = Key(0, "club_name", 0, 0)
"""The fact that every club's file has, and no event's."""


class State(NamedTuple):
    """An event at one revision."""

    event: Event
    revision: int


class Applied(NamedTuple):
    """The outcome of an action or an undo."""

    state: State
    """The event now."""
    entry: Entry | None
    """The history's new entry, or for a repeat the first one. None if nothing was changed."""
    notes: tuple[str, ...] = ()
    is_repeat: bool = False
    before: Event | None = None
    """The event that was changed, if it was."""


def new_file(made: list[FactChange], who: str, summary: str) -> bytes:
    """Return the content of a file whose history begins with these facts."""
    with closing(database.blank()) as blank:
        with database.transaction(blank, writes=True):
            history.append(blank, made, who=who, summary=summary, action="")
        return blank.serialize()


def read(path: Path) -> State:
    """Return the event in a file. One of an older version is upgraded only in memory."""
    with database.in_memory(path) as copy:
        return State(_event(copy, path), history.last_revision(copy))


def _event(
    connection: sqlite3.Connection, path: Path, at: int | None = None, *, is_last: bool = False
) -> Event:
    """Return the event now, or `at` a revision.

    `is_last` ends the transaction before the parsing, for which no writer need wait.
    """
    with decoding(path):
        history.entry(connection, 1)
        stored = history.facts(connection, at)
        if is_last:
            connection.commit()
        if CLUB_MARK not in stored:
            return facts.with_tables_mended(facts.event_of(stored))
    raise UnreadableFileError(
        Message(
            "club-file-is-no-event",
            "{file} is a club’s member list, and not an event. Open it on the Members page.",
            file=path.name,
        )
    )


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    """Turn what goes wrong in reading a file's facts into the error for a newer or damaged file."""
    try:
        yield
    except LimitError:
        raise
    except UnknownKeyError as error:
        raise database.newer(path) from error
    except InputError as error:
        raise database.damaged(path, error.problems[0]) from error
    except _DAMAGE as error:
        raise database.damaged(path, str(error).partition("\n")[0][:200]) from error


class EventFile:
    """A stored event. It is safe to share among threads, and with other processes."""

    def __init__(
        self, path: Path, disk: GuardedFile | None = None, wait: float = database.WAIT
    ) -> None:
        """Open the file, backing up and migrating an older one.

        `disk` is its guard, if it has one.
        """
        self.path = path
        self.disk = disk or GuardedFile(path)
        self._known: tuple[tuple[int, str], State] | None = None
        with self.disk.reading(wait):
            pass

    def _state(self, connection: sqlite3.Connection, *, is_last: bool = False) -> State:
        """Read afresh only if somebody else has written the file, or replaced it."""
        last = next(iter(history.entries(connection, 1)), None)
        stamp = (last.revision, last.time) if last else (0, "")
        known = self._known
        if known is None or known[0] != stamp:
            event = self._caught_up(connection) or _event(connection, self.path, is_last=is_last)
            known = self._known = stamp, State(event, stamp[0])
        return known[1]

    def _caught_up(self, connection: sqlite3.Connection) -> Event | None:
        """Return the event from what is known, if the file has only gained a few results since."""
        if (known := self._known) is None:
            return None
        stamp, (event, revision) = known
        made = history.changes_after(connection, revision, _FEW_CHANGES)
        entries = history.entries(connection, 1, revision)
        is_same_file = [(entry.revision, entry.time) for entry in entries] == [stamp]
        is_same_file = is_same_file and not history.break_after(connection, revision)
        if is_same_file and len(made) < _FEW_CHANGES:
            with suppress(InputError, *_DAMAGE):  # which reading it all will tell
                return facts.caught_up(event, made)
        return None

    def state(self, wait: float = database.WAIT) -> State:
        """Return the event as it is now, with its revision."""
        with self.disk.reading(wait) as connection:
            return self._state(connection, is_last=True)

    def apply(
        self, action: "Action", *, who: str, revision: int, confirmed: Collection[str] = ()
    ) -> Applied:
        """Do an action that was made against `revision`. On return it is on the disk.

        The same action from the same author against the same revision is done once. One that would
        change something that has changed since raises `ConflictError`. `confirmed` has the keys of
        the warnings, in an earlier `FideModeError`, that have been confirmed.
        """
        with self.disk.writing() as connection:
            state, text = self._state(connection), action.as_json()
            conflicts.require_known(connection, revision, state.revision)
            if first := history.repeated(connection, text, who, revision):
                conflicts.require_standing(connection, first)
                return Applied(state, first, is_repeat=True)
            conflicts.require_same_people(connection, action, revision)
            done = action.apply(state.event, who)
            made = facts.changes(state.event, done.event)
            if made and action.overwrites:
                conflicts.require_unchanged(connection, made, revision)
            notes = done.notes
            if getattr(action, "switches_phones_on", False):
                permits.grant(self.path, done.event, history.last_entry(connection))
                notes = (
                    notes
                    if state.event.hall != done.event.hall
                    else (Message("phones-on", "Phones are on."),)
                )
            if not made:
                return Applied(state, None, notes)
            event = _judged(state.event, done.event, made, confirmed, who, done.summary, done.notes)
            made += facts.changes(done.event, event)
            if action.backs_up:
                backups.keep(connection, self.path, "before-pairing")
            entry = history.append(
                connection, made, who=who, summary=done.summary, action=text, based_on=revision
            )
        return self._saved(state.event, event, made, entry, notes)

    def undo(self, undone: int, *, who: str, confirmed: Collection[str] = ()) -> Applied:
        """Take back an entry of the history, by a further one. To redo, undo that."""
        with self.disk.writing() as connection:
            state, first = self._state(connection), history.entry(connection, undone)
            event = undo.without(connection, first, state.event)
            if not (made := facts.changes(state.event, event)):
                return Applied(
                    state,
                    None,
                    (Message("undone-already", "That has been undone already."),),
                    is_repeat=True,
                )
            summary = history.summary_of_undo(connection, first)
            if event.hall.is_open and not state.event.hall.is_open:
                permits.withdraw(self.path)
                summary = sentences(
                    summary,
                    Message(
                        "phones-stay-off", "Phones stay off until you switch them on yourself."
                    ),
                )
            judged = _judged(state.event, event, made, confirmed, who, summary)
            judged = undo.with_undo_comment(connection, first, state.event, judged, summary, who)
            made += facts.changes(event, judged)
            entry = history.append(
                connection, made, who=who, summary=summary, action="", undoes=undone
            )
        return self._saved(state.event, judged, made, entry, ())

    def _saved(
        self,
        before: Event,
        after: Event,
        made: list[FactChange],
        entry: Entry,
        notes: tuple[str, ...],
    ) -> Applied:
        """Do what follows once an entry is committed, and return the outcome."""
        state = State(facts.in_stored_order(after, made), entry.revision)
        # If another thread got in first, the stamp will not fit.
        self._known = (entry.revision, entry.time), state
        permits.renew_arbiters(self.path, after)
        if after.hall.is_open:
            permits.renew(self.path, after)
        elif before.hall.is_open:
            permits.withdraw(self.path)
        if reason := backups.reason_after(before, state.event, made):
            try:
                with self.disk.reading() as connection:
                    backups.keep(connection, self.path, reason)
            except UpfloatError:
                failed = Message(
                    "backup-failed",
                    "Your change was saved, but no backup could be made. Check whether the disk "
                    "is full.",
                )
                notes = (*notes, failed)
        return Applied(state, entry, notes, before=before)

    def undone(self, revision: int) -> Event:
        """Return the event that `undo` would give. Nothing is saved."""
        with self.disk.reading() as connection:
            entry = history.entry(connection, revision)
            return undo.without(connection, entry, self._state(connection).event)

    def first(self) -> Event:
        """Return the event as it was started or imported."""
        with self.disk.reading() as connection:
            return _event(connection, self.path, 1, is_last=True)

    def history(
        self, most: int = 50, up_to: int | None = None, wait: float = database.WAIT
    ) -> list[Entry]:
        """Return entries of the history, the latest first."""
        with self.disk.reading(wait) as connection:
            return history.entries(connection, most, up_to)

    def entry(self, revision: int) -> Entry:
        """Return the entry with this revision. Raise `NotFoundError` if there is none."""
        with self.disk.reading() as connection:
            return history.entry(connection, revision)

    def changes(self, revision: int) -> list[FactChange]:
        """Return the changes that an entry made."""
        with self.disk.reading() as connection:
            return history.changes(connection, history.entry(connection, revision).revision)

    def last_value(self, key: Key) -> str | None:
        """Return the last value of a fact that is gone, such as a player who was removed."""
        with self.disk.reading() as connection:
            return history.last_value(connection, key)

    def as_published(self, section: int, number: int) -> Tournament:
        """Return the tournament when this round was published, without later corrections."""
        with self.disk.reading() as connection:
            state = self._state(connection)
            now = state.event.section(section)
            made = history.last_made(connection, Key(section, "published", number, 0))
            if number not in now.published or made in (None, state.revision):
                return now.tournament
            return _event(connection, self.path, made, is_last=True).section(section).tournament

    def stamp(self, section: int, number: int) -> Entry | None:
        """Return the entry that published this round or last changed its boards.

        None if imported.
        """
        with self.disk.reading() as connection:
            return history.last_changed(connection, Key(section, "published", number, 0))

    def publication_times(self) -> dict[tuple[int, int], str]:
        """Return when each round was published, by section and round. Imported ones have none."""
        with self.disk.reading() as connection:
            times = history.times_made(connection, "published")
        return {(key.section, key.round): time for key, time in times.items()}

    def copy(self) -> bytes:
        """Return the whole file as it stands."""
        with self.disk.reading() as connection:
            return connection.serialize()


def _judged(
    before: Event,
    after: Event,
    made: list[FactChange],
    confirmed: Collection[str],
    who: str,
    summary: str,
    notes: tuple[str, ...] = (),
) -> Event:
    """Return the event once FIDE mode has passed the change. Every action and undo comes here."""
    if not any(map(mode.is_on, before.sections)):
        return after
    from upfloat.desk.fide import enforcing

    found = enforcing.findings(before, after, made)
    return enforcing.enforce_warnings(after, found, confirmed, who, summary, notes)
