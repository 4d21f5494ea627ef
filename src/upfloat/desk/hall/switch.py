"""Which events of a folder are open to the hall."""

import time
from contextlib import suppress
from pathlib import Path

from upfloat.desk.storage import database, facts
from upfloat.desk.storage.folder import Folder
from upfloat.errors import UpfloatError
from upfloat.formats.files import EVENT_SUFFIX

_COARSEST_CLOCK = 3
"""Seconds. On a memory stick, two changes this close may leave a file the same time."""


class Switches:
    """Reads one fact of each file, when the file has changed. So no old event is migrated."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._known: dict[Path, tuple[object, bool]] = {}

    def open_names(self) -> list[str]:
        return sorted(name for name in self._folder.names() if self._is_on(name))

    def is_open(self, name: str) -> bool:
        """For any name at all: only one that is listed is made into a path."""
        return name in self._folder.names() and self._is_on(name)

    def _is_on(self, name: str) -> bool:
        path = self._folder.path / f"{name}{EVENT_SUFFIX}"
        with suppress(OSError, UpfloatError, ValueError, TypeError, LookupError, AttributeError):
            status = path.stat()
            stamp = status.st_ino, status.st_mtime_ns, status.st_size
            if abs(time.time() - status.st_mtime) < _COARSEST_CLOCK:
                return _is_on(path)
            known = self._known.get(path)
            if known is None or known[0] != stamp:
                known = self._known[path] = stamp, _is_on(path)
            return known[1]
        return False


def _is_on(path: Path) -> bool:
    with database.connected(path) as connection:
        database.version_of(connection, path)
        rows = connection.execute("SELECT value FROM facts WHERE section = 0 AND kind = 'hall'")
        return any(facts.value_of("hall", value).is_open for (value,) in rows)
