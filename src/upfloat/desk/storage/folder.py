"""The folder that holds the events, a file each."""

import re
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from upfloat.desk.actions.hall import SetHall
from upfloat.desk.errors import NotFoundError, StorageError
from upfloat.desk.event import Event
from upfloat.desk.storage import event_file
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.text import _
from upfloat.formats.files import EVENT_SUFFIX as SUFFIX
from upfloat.formats.files import write_atomically
from upfloat.model.player import plain_letters

_LONGEST_NAME = 48
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)?")  # by Windows; or nothing at all


class Folder:
    """An event goes by the name of its file, so one that is copied in is there at once."""

    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self.path = path
        self._lock = threading.RLock()
        self._open: dict[str, EventFile] = {}

    def names(self) -> list[str]:
        """The latest changed first."""
        changed = {}
        for file in self.path.glob(f"*{SUFFIX}"):
            if file.name.startswith("._"):  # macOS puts one beside each file on a memory stick
                continue
            with suppress(OSError):  # it has just gone
                changed[file.stem] = file.stat().st_mtime
        return sorted(changed, key=changed.__getitem__, reverse=True)

    def open(self, name: str) -> EventFile:
        """Only a name that is listed is ever made into a path."""
        with self._lock:
            if name not in self._open or not self._open[name].path.exists():
                if name not in self.names():
                    raise NotFoundError(_("There is no such event in the folder of events."))
                self._open[name] = EventFile(self.path / f"{name}{SUFFIX}")
            return self._open[name]

    def create(self, event: Event, who: str, summary: str) -> str:
        """The new event's name in the folder."""
        return self._add(event.name, event_file.new_file(event, who, summary))

    def take_in(self, content: bytes, file_name: str = "") -> str:
        """A copy of an event from elsewhere. It never replaces one that is here."""
        with TemporaryDirectory() as scratch:
            trial = Path(scratch, safe_name(file_name.removesuffix(SUFFIX)) + SUFFIX)
            _write(trial, content)
            event, revision = event_file.read(trial)
            if event.hall.is_open:  # only this desk's arbiter opens this computer to the network
                file = EventFile(trial)
                file.apply(SetHall(is_open=False), who="Upfloat", revision=revision)
                content = file.copy()
        return self._add(event.name, content)

    def _add(self, title: str, content: bytes) -> str:
        with self._lock:
            stem, taken = safe_name(title), {name.lower() for name in self.names()}
            taken.update(it.name.lower() for it in self.path.glob("backups/*"))
            names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            name = next(name for name in names if name not in taken)
            _write(self.path / f"{name}{SUFFIX}", content)
            return name


def safe_name(title: str) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", plain_letters(title)))[:_LONGEST_NAME].strip("-")
    return "event" if _RESERVED.fullmatch(stem) else stem


def _write(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise StorageError(
            _("{file} could not be saved: {cause}. Make room, and try again.").format(
                file=path.name, cause=error.strerror
            )
        ) from error
