"""An event's or a club's file, on a disk where other programs may replace, delete or lock it."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from upfloat.desk.errors import (
    InBinError,
    MissingFileError,
    ReadOnlyError,
    StorageError,
    UnreadableFileError,
)
from upfloat.desk.storage import backups, database, history, journal, notices, permits
from upfloat.desk.storage.backups import Backup
from upfloat.desk.storage.facts import FactChange, Key
from upfloat.desk.storage.history import Entry
from upfloat.desk.storage.mirrors import Mirrors
from upfloat.desk.storage.notices import Kind, Notice
from upfloat.errors import UpfloatError
from upfloat.formats.files import write_atomically
from upfloat.messages import Message

_TABLES = ("facts", "history", "changes", "links")


class GuardedFile:
    """Gives transactions on the file, having first saved whatever the file has lost."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._mirrors = Mirrors(path)
        self._checked: tuple[int, int] | None = None
        """The inode and version of the file that was last found sound."""
        self._looked_at: tuple[int, ...] | None = None
        self._is_rescued = False
        self._is_at_work = False
        """Whether the thread that has the lock is doing an action, which is worth waiting for."""

    @contextmanager
    def _connected(self, wait: float) -> Iterator[sqlite3.Connection]:
        while not self._lock.acquire(timeout=wait):
            if wait < database.WAIT or not self._is_at_work:
                raise database.in_use(self.path)
        try:
            with database.connected(self.path, wait) as connection:
                yield connection
        except InBinError:  # nothing is lost, so there is nothing to rescue
            raise
        except (MissingFileError, UnreadableFileError) as error:
            with suppress(StorageError):
                self._rescue("deleted" if isinstance(error, MissingFileError) else "damaged")
            raise
        finally:
            self._is_at_work = False
            self._lock.release()

    @contextmanager
    def reading(self, wait: float = database.WAIT) -> Iterator[sqlite3.Connection]:
        """Give a transaction to read in. An older file that is read-only is upgraded in memory."""
        with self._connected(wait) as connection, ExitStack() as stack:
            try:
                self._begin(connection, writes=False)
            except ReadOnlyError:
                connection.rollback()
                yield stack.enter_context(database.in_memory(self.path))
            else:
                yield connection

    @contextmanager
    def writing(self, *, changes_links: bool = False) -> Iterator[sqlite3.Connection]:
        """Give a transaction to write in, which is on the disk once the block has ended."""
        with self._connected(database.WAIT) as connection:
            self._begin(connection, writes=True)
            self._is_at_work = True
            with connection:  # which commits, or rolls back
                yield connection
            with suppress(sqlite3.Error), database.transaction(connection, writes=False):
                history.last_revision(connection)  # which locks the file
                self._mirrors.follow(connection, afresh=changes_links)

    def _begin(self, connection: sqlite3.Connection, *, writes: bool) -> None:
        """Begin a transaction on a file that is sound and up to date, and has lost nothing."""
        begin = "BEGIN IMMEDIATE" if writes else "BEGIN"
        connection.execute(begin)
        version = database.version_of(connection, self.path)
        if self._checked != (identity := (self.path.stat().st_ino, version)):
            self._require_sound(connection, version)
            self._checked = identity
        if version < len(database.MIGRATIONS):
            backups.keep(connection, self.path, f"version-{version}")
            connection.rollback()
            self._migrate(connection, version)
            connection.execute(begin)
        if not self._mirrors.are_within(connection):
            connection.rollback()
            self._carry_on(connection)
            connection.execute(begin)
        self._mirrors.follow_in_memory(connection)
        if self._is_rescued:
            self._dismiss_notices("deleted", "damaged")
            self._is_rescued = False

    def _require_sound(self, connection: sqlite3.Connection, version: int) -> None:
        database.require_sound(connection, self.path, version)
        if not history.entries(connection, 1, up_to=1):
            raise database.damaged(
                self.path, Message("name-history-missing", "its history is missing")
            )
        self._dismiss_notices("deleted", "damaged")

    def _migrate(self, connection: sqlite3.Connection, version: int) -> None:
        try:
            database.migrate(connection, version)
        except sqlite3.OperationalError as error:
            raise database.storage_error(self.path, error) from error

    def _carry_on(self, connection: sqlite3.Connection) -> None:
        """Save what a file that was replaced lacks, and go on in it with unused revisions."""
        with database.transaction(connection, writes=True), self._mirrors.connections() as mirrors:
            self._require_sound(connection, database.version_of(connection, self.path))
            lost = [
                mirror
                for mirror in mirrors
                if not history.revision_of(connection, history.last_entry(mirror))
            ]
            is_news = bool(lost) and not self._is_seen_to(connection, history.last_entry(lost[0]))
            saved = [self._saved(mirror) for mirror in lost]
            if is_news:
                permits.withdraw(self.path)
                notices.post(self.path.parent, self._notice("replaced", saved[0]))
                _succeed(
                    connection,
                    lost[0],
                    "Upfloat",
                    Message(
                        "file-was-replaced",
                        "The file was replaced by another copy. The previous version is "
                        "in the backup {backup}.",
                        backup=saved[0].path.name,
                    ),
                )
        with database.transaction(connection, writes=True):
            self._mirrors.follow(connection, afresh=True)

    def _is_seen_to(self, connection: sqlite3.Connection, lost: Entry) -> bool:
        """Return whether a restore, or another process, has saved this entry and gone past it."""
        has_gone_past = history.break_after(connection, lost.revision)
        return bool(has_gone_past and backups.reaching(self.path, lost))

    def _saved(self, mirror: sqlite3.Connection) -> Backup:
        found = backups.reaching(self.path, history.last_entry(mirror))
        return found or backups.keep(mirror, self.path, "rescued")

    def _notice(self, kind: Kind, backup: Backup) -> Notice:
        return Notice(kind, self.path.stem, backup.path.name)

    def _dismiss_notices(self, *kinds: Kind) -> None:
        for notice in notices.posted(self.path.parent):
            if notice.name == self.path.stem and notice.kind in kinds:
                notices.dismiss(self.path.parent, notice)

    def _rescue(self, kind: Kind) -> None:
        """Make backups of the mirrors of a file that is gone or unreadable, once."""
        self._checked = None
        if self._is_rescued:
            return
        permits.withdraw(self.path)
        with self._mirrors.connections(of_any_computer=True) as mirrors:
            saved = [self._saved(mirror) for mirror in mirrors]
        # An event that was deleted while the desk was closed was most likely meant to go.
        if saved and self._mirrors.has_seen_file:
            notices.post(self.path.parent, self._notice(kind, saved[0]))
        self._is_rescued = True

    def look(self) -> None:
        """Notice what has happened to the file, if it has changed. Never raise, or wait."""
        signature: tuple[int, ...] = ()
        with suppress(OSError):
            status = self.path.stat()
            signature = status.st_ino, status.st_mtime_ns, status.st_size
        if signature != self._looked_at:
            with suppress(UpfloatError), self.reading(wait=0):
                self._looked_at = signature

    def rewrite(self, change: Callable[[sqlite3.Connection], None]) -> None:
        """Change the past in every copy of the file, leaving no trace of what was there.

        The file itself comes last, so that after a failure it still shows what is to be done.
        A copy that is damaged cannot be changed, and is deleted.
        """
        with self._lock:
            with self.reading():
                pass  # which saves among the backups whatever the file has lost
            for copy in self._copies():
                try:
                    _rewrite(copy, change)
                except MissingFileError:
                    continue
                except UnreadableFileError as error:
                    if database.is_newer(error):
                        raise
                    _delete(copy)
            _rewrite(self.path, change)
            with self.writing(changes_links=True):
                pass  # which makes the mirrors afresh

    def _copies(self) -> list[Path]:
        """Return the backups, mirrors and damaged files, and what a crash left half written."""
        kept = backups.folder_of(self.path).glob("*")
        found = [*kept, *self.path.parent.glob(".upfloat-*.tmp")]
        ours = (self.path.stem, ".latest-", ".upfloat-")
        return sorted(path for path in found if path.is_file() and path.name.startswith(ours))

    def move_to(self, target: Path) -> None:
        """Move the file, even a damaged one, once no action is at work in it. Phones go off."""
        with self._lock:
            with suppress(UnreadableFileError, ReadOnlyError), self.writing():
                pass  # which waits for other programs, and brings the mirrors up to date
            move(self.path, target)
            permits.withdraw(self.path)
            self._dismiss_notices("damaged")

    def restore(self, backup: sqlite3.Connection, who: str, summary: str) -> None:
        """Make this copy in memory the event. What was there before becomes a backup."""
        permits.withdraw(self.path)
        with self._lock:
            try:
                with self.writing(changes_links=True) as connection:
                    backups.keep(connection, self.path, "before-restoring")
                    _succeed(backup, connection, who, summary)
                    for table in _TABLES:
                        _copy_table(backup, connection, table)
            except (MissingFileError, UnreadableFileError):
                self._restore_lost(backup, who, summary)
            self._dismiss_notices("replaced", "deleted", "damaged")

    def _restore_lost(self, backup: sqlite3.Connection, who: str, summary: str) -> None:
        """Write the file anew. One that is damaged is kept among the backups, with its journal."""
        self._rescue("damaged")  # raises if the mirrors could not be saved
        with ExitStack() as stack:
            latest = stack.enter_context(closing(database.copy_of(backup)))
            for other in backups.list_backups(self.path):
                with suppress(UpfloatError):
                    latest = stack.enter_context(database.in_memory(other.path))
                    break
            _succeed(backup, latest, who, summary)
        places = backups.numbered(backups.folder_of(self.path) / f"{self.path.stem}.damaged")
        aside = next(place for place in places if not place.exists())
        try:
            journal.move_with_file(self.path, aside)
            write_atomically(self.path, backup.serialize())
        except OSError as error:
            raise database.storage_error(self.path, error) from error


def _rewrite(path: Path, change: Callable[[sqlite3.Connection], None]) -> None:
    """Change one file in a transaction, and build it anew so that it has no free pages."""
    with database.connected(path) as connection:
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA temp_store = MEMORY")
        with database.transaction(connection, writes=True):
            database.require_sound(connection, path, database.version_of(connection, path))
            change(connection)
        connection.execute("VACUUM")


def _delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise database.storage_error(path, error) from error


def move(source: Path, target: Path) -> None:
    """Move an event's file, or raise `StorageError` and leave it where it is."""
    try:
        target.parent.mkdir(exist_ok=True)
        journal.move_with_file(source, target)
    except OSError as error:
        raise StorageError(
            Message(
                "event-file-not-moved",
                "{file} could not be moved, so nothing was changed. "
                "Close any other program that has it open, check that its folder is not "
                "read-only, and try again.",
                file=source.name,
            )
        ) from error


def _succeed(new: sqlite3.Connection, old: sqlite3.Connection, who: str, summary: str) -> None:
    """Make one copy of an event fit to take another's place.

    No revision or id of the old one gets another meaning, no link that it had revoked
    comes back, and no rating report that it had issued is forgotten.
    """
    reports = list(_reports_issued(new, old))
    history.renumber(new, old)
    above = history.last_revision(old)
    lasting = [*_retired_ids(new, old), *reports]
    history.append(new, lasting, who=who, summary=summary, action=history.BREAK, above=above)
    _copy_table(old, new, "links")
    holders = """
        SELECT section, iif(kind = 'player', item, NULL),
            json_extract(value, iif(kind = 'player', '$.name', '$'))
        FROM facts WHERE kind IN ('player', 'section_name') AND json_valid(value)
    """
    for section, player, _name in set(old.execute(holders)) - set(new.execute(holders)):
        new.execute("DELETE FROM links WHERE section = ? AND player IS ?", (section, player))


def _reports_issued(new: sqlite3.Connection, old: sqlite3.Connection) -> Iterator[FactChange]:
    """Yield the changes that add the old copy's rating reports to the same sections of the new."""
    if history.entry(new, 1).time != history.entry(old, 1).time:  # it is another event
        return
    stored, earlier = history.facts(new), history.facts(old)
    for key in sorted(key for key in earlier if key.kind == "sent"):
        has_section = Key(key.section, "section_name", 0, 0) in stored
        own = {held.item: stored[held] for held in stored if held[:2] == key[:2]}
        if has_section and earlier[key] not in own.values():
            added = key._replace(item=max(own, default=0) + 1)
            stored[added] = earlier[key]
            yield FactChange(added, None, earlier[key])


def _retired_ids(new: sqlite3.Connection, old: sqlite3.Connection) -> list[FactChange]:
    """Return the changes that keep the new copy from giving out ids that the old one has used."""
    own, used = (_highest_ids(copy) for copy in (new, old))
    stored = history.facts(new)
    sections = {key.section for key in stored}
    return [
        FactChange(key, stored.get(key), str(highest))
        for key, highest in used.items()
        if key.section in sections and highest > own.get(key, 0)
    ]


def _highest_ids(copy: sqlite3.Connection) -> dict[Key, int]:
    """Return the highest ids that are held or retired, by the fact that remembers each."""
    query = """
        SELECT section, kind, max(id) FROM (
            SELECT section, 'highest_' || kind || '_id' AS kind, item AS id FROM facts
            WHERE kind IN ('player', 'team')
            UNION ALL SELECT 0, 'highest_section_id', section FROM facts WHERE kind = 'section_name'
            UNION ALL SELECT section, kind, CAST(value AS INTEGER) FROM facts
            WHERE kind GLOB 'highest_*_id'
        ) GROUP BY section, kind
    """
    return {Key(section, kind, 0, 0): highest for section, kind, highest in copy.execute(query)}


def _copy_table(source: sqlite3.Connection, target: sqlite3.Connection, table: str) -> None:
    rows = source.execute(f"SELECT * FROM {table}")
    marks = ", ".join("?" * len(rows.description))
    target.execute(f"DELETE FROM {table}")
    target.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
