"""A folder on this computer as the place of a web site."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from upfloat.desk.uploading import remote
from upfloat.desk.uploading.destination import Destination
from upfloat.desk.uploading.site_files import HEAD
from upfloat.formats.files import replace


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise remote.refused(error.strerror) from error


class LocalFolder:
    """A `Remote` on this computer. Its parent is never made, as it may be on a missing drive."""

    key = ""

    def __init__(self, destination: Destination) -> None:
        self._path = Path(destination.path)
        try:
            self._path.mkdir(exist_ok=True)
        except OSError as error:
            raise remote.unusable_folder(destination.path) from error

    @_explained()
    def stamps(self) -> dict[str, str]:
        """Return each name in the folder with its size and time."""
        return {path.name: _stamp(path.lstat()) for path in self._path.iterdir()}

    @_explained()
    def head(self, name: str) -> bytes:
        """Return the first bytes of a file."""
        with (self._path / name).open("rb") as file:
            return file.read(HEAD)

    @_explained()
    def put(self, name: str, content: bytes) -> None:
        """Write a new file through to the disk."""
        with (self._path / name).open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())

    @_explained()
    def rename(self, name: str, target: str) -> None:
        """Rename a file, over an existing one if need be."""
        replace(self._path / name, self._path / target)

    @_explained()
    def remove(self, name: str) -> None:
        """Remove a file."""
        (self._path / name).unlink()

    def close(self) -> None:
        """Do nothing, since nothing is held open."""


def _stamp(status: os.stat_result) -> str:
    is_file = stat.S_ISREG(status.st_mode)
    return f"{status.st_size} {status.st_mtime_ns}" if is_file else remote.NOT_A_FILE
