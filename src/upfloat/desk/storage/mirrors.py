"""Copies of an event that follow its file, so that nothing is lost if the file is.

One is in memory. The other is among the backups, where it outlasts a restart and also gets what the
phones' process has saved. Each computer has its own, so a sync tool never brings another's.
"""

import os
import platform
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from zlib import crc32

from upfloat.desk.storage import backups, database, history
from upfloat.desk.storage.history import Entry
from upfloat.errors import UpfloatError
from upfloat.formats.files import write_atomically

_ANY_COMPUTERS_MIRROR = ".latest-????????"
_MOST_TO_FOLLOW = 100
"""The most entries to copy one by one. Beyond that it is quicker to copy the whole file."""


class Mirrors:
    """The two copies of an event. Use them with its file locked, so that neither gets ahead."""

    def __init__(self, event: Path) -> None:
        self._event = event
        mark = crc32(os.fsencode(f"{platform.node()}/{event.stem}"))
        self._path = backups.folder_of(event) / f".latest-{mark:08x}"
        self._memory: sqlite3.Connection | None = None

    def __del__(self) -> None:
        if self._memory:
            self._memory.close()

    @property
    def has_seen_file(self) -> bool:
        """Whether this process has read the event's file."""
        return self._memory is not None

    def are_within(self, file: sqlite3.Connection) -> bool:
        """Return whether the file still has every entry that the mirrors have."""
        return all(history.revision_of(file, entry) for entry in self._last_entries())

    def _last_entries(self) -> Iterator[Entry]:
        if self._memory:
            yield history.last_entry(self._memory)
        if os.path.exists(self._path):
            with suppress(UpfloatError), database.connected(self._path) as on_disk:
                yield history.last_entry(on_disk)

    @contextmanager
    def connections(self, *, of_any_computer: bool = False) -> Iterator[list[sqlite3.Connection]]:
        """Open the mirrors that can be read, and yield them with the most up to date first."""
        with ExitStack() as stack:
            found = []
            for path in (
                self._path.parent.glob(_ANY_COMPUTERS_MIRROR) if of_any_computer else [self._path]
            ):
                with suppress(UpfloatError):
                    found.append(stack.enter_context(database.in_memory(path)))
            found += [self._memory] if self._memory else []
            yield sorted(found, key=history.last_revision, reverse=True)

    def follow_in_memory(self, file: sqlite3.Connection, *, afresh: bool = False) -> None:
        """Bring the mirror in memory up to date. `afresh` copies the whole file."""
        if afresh or not (self._memory and _catch_up(file, self._memory)):
            old, self._memory = self._memory, database.copy_of(file)
            if old:
                old.close()

    def follow(self, file: sqlite3.Connection, *, afresh: bool = False) -> None:
        """Bring both mirrors up to date. A full disk must not undo what the file has saved."""
        self.follow_in_memory(file, afresh=afresh)
        if not afresh:
            with suppress(UpfloatError), database.connected(self._path) as on_disk:
                on_disk.execute("PRAGMA synchronous = OFF")  # after a power cut it is made afresh
                if _catch_up(file, on_disk):
                    return
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, file.serialize())


def _catch_up(file: sqlite3.Connection, mirror: sqlite3.Connection) -> bool:
    """Copy the file's new entries to the mirror. Return False if that would not make them alike."""
    with database.transaction(mirror, writes=True):
        last = history.last_entry(mirror)
        is_close = history.last_revision(file) - last.revision <= _MOST_TO_FOLLOW
        versions = {copy.execute("PRAGMA user_version").fetchone() for copy in (file, mirror)}
        if not (
            is_close and len(versions) == 1 and history.revision_of(file, last) == last.revision
        ):
            return False
        history.copy_entries(file, mirror)
    return True
