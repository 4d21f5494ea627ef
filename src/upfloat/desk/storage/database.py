"""An event's SQLite file: opening it, its transactions, its migrations and its backups."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from upfloat.desk.errors import StorageError
from upfloat.desk.text import _
from upfloat.errors import InputError
from upfloat.formats.files import write_atomically

_APPLICATION_ID = int.from_bytes(b"Upfl")
MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
"""A file's version is the number of these that it has had."""

_WAIT = 30  # seconds, for another process that is writing


def uri_of(path: Path) -> str:
    """SQLite refuses `as_uri` of a file on a network drive, which has the server as its host."""
    return f"file:{quote(os.fsencode(path.resolve()), safe='')}"


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """To a file that exists. It is held open no longer, so that it can be copied or moved."""
    try:
        uri = f"{uri_of(path)}?mode=rw"
        database = sqlite3.connect(uri, timeout=_WAIT, isolation_level=None, uri=True)
        with closing(database):
            # With a rollback journal the one file is whole, and this syncs the journal's removal.
            database.execute("PRAGMA synchronous = EXTRA")
            database.execute("PRAGMA fullfsync = ON")  # or macOS leaves it in the drive's cache
            database.execute("PRAGMA trusted_schema = OFF")
            yield database
    except (sqlite3.OperationalError, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(
            _(
                "{file} could not be read or written: {cause}. Nothing was changed. "
                "If the disk is full, make room and try again."
            ).format(file=path.name, cause=cause)
        ) from error
    except sqlite3.DatabaseError as error:
        raise damaged(path, str(error)) from error


def damaged(path: Path, cause: str) -> InputError:
    return InputError(
        _("{file} is damaged, or is no event file ({cause}). Open one of its backups.").format(
            file=path.name, cause=cause
        )
    )


@contextmanager
def transaction(database: sqlite3.Connection, *, writes: bool) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
    with database:  # which commits, or rolls back
        yield


def version_of(database: sqlite3.Connection, path: Path) -> int:
    """Refuses, untouched, a file that is not ours or that a later Upfloat has written."""
    [(application,)] = database.execute("PRAGMA application_id")
    [(version,)] = database.execute("PRAGMA user_version")
    if application != _APPLICATION_ID or version < 1:
        raise InputError(_("{file} is not an event file of Upfloat's.").format(file=path.name))
    if version > len(MIGRATIONS):
        raise InputError(
            _(
                "{file} was saved by a newer Upfloat, and has not been touched. "
                "Update Upfloat to open it."
            ).format(file=path.name)
        )
    return int(version)


def migrate(database: sqlite3.Connection, version: int, up_to: int | None = None) -> None:
    """All of the steps or none: SQLite takes the version back with the schema."""
    steps = [step.read_text("utf-8") for step in MIGRATIONS[version:up_to]]
    if steps:
        stamp = f"PRAGMA application_id = {_APPLICATION_ID};"
        stamp += f"PRAGMA user_version = {version + len(steps)};"
        with database:
            database.executescript("\n".join(["BEGIN IMMEDIATE;", *steps, stamp]))


def blank(version: int | None = None) -> sqlite3.Connection:
    """An event file without an event, in memory."""
    if not hasattr(sqlite3.Connection, "serialize"):
        text = _("Events need SQLite 3.36, and this Python has {version}. Use a newer Python.")
        raise InputError(text.format(version=sqlite3.sqlite_version))
    database = sqlite3.connect(":memory:", isolation_level=None)
    migrate(database, 0, version)
    return database


def require_sound(database: sqlite3.Connection, path: Path, version: int) -> None:
    """For a file from elsewhere, whose own triggers or views must never run here."""
    schema = "SELECT type, name, replace(sql, char(13), '') FROM sqlite_schema ORDER BY name"
    with closing(blank(version)) as model:
        if database.execute(schema).fetchall() != model.execute(schema).fetchall():
            raise damaged(path, _("its tables are not those of an event"))
    [(verdict,)] = database.execute("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def back_up(database: sqlite3.Connection, path: Path, why: str) -> None:
    """A whole event file, in a folder beside the event's. None is ever removed."""
    [(revision,)] = database.execute("SELECT max(revision) FROM history")
    folder = backups_of(path)
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / f"{path.stem}-{revision:06}-{why}{path.suffix}", database.serialize())


def backups_of(path: Path) -> Path:
    """On Windows a folder's name cannot end in a space or a dot."""
    return path.parent / "backups" / (path.stem.rstrip(" .") or "event")
