"""The journal that a crash leaves beside an event's file.

SQLite plays it into whatever file has the event's name. That mends the file that crashed, but
damages a backup that was copied over it in the meantime.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from upfloat.formats.files import replace

_FACTS = "SELECT * FROM facts"
_FACTS_BY_HISTORY = """
    SELECT section, kind, round, item, new
    FROM (SELECT *, max(revision) FROM changes GROUP BY section, kind, round, item)
    WHERE new IS NOT NULL
"""


def path_of(event: Path) -> Path:
    """Return the path of the journal beside an event's file."""
    return event.with_name(f"{event.name}-journal")


def move_with_file(event: Path, target: Path) -> None:
    """Move an event's file together with its journal, as far as they exist."""
    for source, moved in (event, target), (path_of(event), path_of(target)):
        if source.exists():
            replace(source, moved)


def drop_if_foreign(event: Path, uri: str) -> None:
    """Delete a journal that belongs to a file that is no longer there. `uri` is the event's.

    It is tried on copies first. A journal is kept if the file is not whole without it, or if all
    that it does is to take back one last entry.
    """
    journal = path_of(event)
    if not (journal.exists() and _needs_rollback(uri)):
        return
    with TemporaryDirectory() as scratch, suppress(FileNotFoundError):  # another process was first
        content = journal.read_bytes()
        alone, played = Path(scratch, "alone"), Path(scratch, "played")
        shutil.copyfile(event, alone)
        shutil.copyfile(alone, played)
        path_of(played).write_bytes(content)
        latest, latest_if_played = _latest_if_whole(alone), _latest_if_whole(played)
        is_own = not latest or (latest_if_played and latest_if_played[0] in latest)
        if not is_own and journal.read_bytes() == content:
            journal.unlink()


def _needs_rollback(uri: str) -> bool:
    """Tell a journal that was left from one whose writer is still at work."""
    try:
        with closing(sqlite3.connect(f"{uri}?mode=ro", timeout=0, uri=True)) as database:
            database.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorname == "SQLITE_READONLY_ROLLBACK"
    return False


def _latest_if_whole(path: Path) -> list[tuple[int, str]]:
    """Return the last two entries, or none unless the file is sound and agrees with its history."""
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA trusted_schema = OFF")
        is_sound = database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        if is_sound and set(database.execute(_FACTS)) == set(database.execute(_FACTS_BY_HISTORY)):
            query = "SELECT revision, time FROM history ORDER BY revision DESC LIMIT 2"
            return database.execute(query).fetchall()
    return []
