"""The folder that holds the events, a file each."""

import re
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from upfloat.desk.actions.sections import RenameEvent
from upfloat.desk.errors import NotFoundError
from upfloat.desk.event import Event
from upfloat.desk.storage import backups, database, event_file, history, notices
from upfloat.desk.storage.backups import Backup
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.guarded_file import GuardedFile
from upfloat.desk.storage.history import Entry
from upfloat.desk.storage.notices import Notice
from upfloat.errors import UpfloatError
from upfloat.formats.files import EVENT_SUFFIX as SUFFIX
from upfloat.formats.files import write_atomically
from upfloat.language import _
from upfloat.messages import Message
from upfloat.model.letters import plain_letters

_LONGEST_NAME = 48
_LONGEST_TITLE = 180
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)?")  # by Windows; or nothing at all


class Arrival(NamedTuple):
    """What became of an event file from elsewhere."""

    name: str
    was_here: bool = False
    """Whether the folder had this event already, so that no second one was made."""
    backup: Backup | None = None
    """Where it was put, if it differs from the one that is here."""


class Folder:
    """An event goes by the name of its file, so one that is copied in is there at once.

    Only a name that is listed, as an event or by its backups, is ever made into a path.
    """

    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self.path = path
        self._adding = threading.RLock()
        self._disks: dict[str, GuardedFile] = {}
        self._open: dict[str, EventFile] = {}

    def path_of(self, name: str) -> Path:
        """Return the path of the event with this name."""
        return self.path / f"{name}{SUFFIX}"

    def names(self) -> list[str]:
        """Return the names of the events, the latest changed first."""
        changed = {}
        for file in self.path.glob(f"*{SUFFIX}"):
            if file.name.startswith("._"):  # macOS puts one beside each file on a memory stick
                continue
            with suppress(OSError):  # it has just gone
                changed[file.stem] = file.stat().st_mtime
        return sorted(changed, key=changed.__getitem__, reverse=True)

    def deleted_names(self) -> list[str]:
        """Return the events whose file is gone, but whose backups are still here."""
        present = {backups.folder_of(self.path_of(name)).name.lower() for name in self.names()}
        folders = self.path.glob(f"{backups.FOLDER}/*/")
        return sorted(
            folder.name
            for folder in folders
            if folder.name.lower() not in present and any(folder.glob("*"))
        )

    def _disk(self, name: str) -> GuardedFile:
        if name not in self._disks and name not in self.names() + self.deleted_names():
            raise NotFoundError(
                Message("no-such-event", "There is no such event in the folder of events.")
            )
        return self._disks.setdefault(name, GuardedFile(self.path_of(name)))

    def open(self, name: str, wait: float = database.WAIT) -> EventFile:
        """Return the event's file, waiting so many seconds if another program has locked it."""
        if name not in self._open:
            disk = self._disk(name)
            self._open.setdefault(name, EventFile(disk.path, disk, wait))
        return self._open[name]

    def notices(self) -> list[Notice]:
        """Return what the user must be told, having looked at each file that has been open."""
        for file in list(self._open.values()):
            file.disk.look()
        return notices.posted(self.path)

    def dismiss(self, key: str) -> None:
        """Remove the notice with this key."""
        for notice in notices.posted(self.path):
            if notice.key == key:
                notices.dismiss(self.path, notice)

    def backups(self, name: str) -> list[Backup]:
        """Return the backups of an event, also of one that is damaged or deleted."""
        disk = self._disk(name)
        disk.look()
        return backups.list_backups(disk.path)

    def backup(self, name: str, file_name: str) -> Backup:
        """Return an event's backup with this file name. Raise `NotFoundError` if it has none."""
        for backup in self.backups(name):
            if backup.path.name == file_name:
                return backup
        raise NotFoundError(Message("no-such-backup", "There is no such backup."))

    def restore(self, name: str, file_name: str, who: str) -> None:
        """Make one of its backups the event. What was there becomes a backup in its turn."""
        path = self.backup(name, file_name).path
        event_file.read(path)  # which refuses a damaged one
        summary = Message("backup-restored", "The backup {backup} was restored.", backup=file_name)
        with database.in_memory(path) as copy:
            self._disk(name).restore(copy, who, summary)

    def open_separately(self, name: str, file_name: str, who: str) -> str:
        """Make a new event from a backup, under a title of its own. Return its name."""
        path = self.backup(name, file_name).path
        event, revision = event_file.read(path)
        title = self.unused_title(_("{title} (copy)").format(title=event.name[:_LONGEST_TITLE]))
        new_name = self._add(title, path.read_bytes())
        self.open(new_name).apply(RenameEvent(name=title), who=who, revision=revision)
        return new_name

    def unused_title(self, title: str) -> str:
        """Return the title, with a number after it if an event has been started under it."""
        name = self._unused_name(title)
        number = name.removeprefix(safe_name(title)).lstrip("-")
        return f"{title} ({number})" if number else title

    def create(self, event: Event, who: str, summary: str) -> str:
        """Store a new event, and return its name in the folder."""
        return self._add(event.name, event_file.new_file(event, who, summary))

    def take_in(self, content: bytes, file_name: str = "") -> Arrival:
        """Store an event file from elsewhere. It never replaces or doubles one that is here."""
        with TemporaryDirectory() as scratch:
            trial = Path(scratch, safe_name(file_name.removesuffix(SUFFIX)) + SUFFIX)
            _write(trial, content)
            event = event_file.read(trial).event
            with self._adding, database.in_memory(trial) as copy:
                alike = self._last_entries(history.entry(copy, 1))
                if not alike:
                    return Arrival(self._add(event.name, content))
                for name, last in alike.items():
                    if last.is_same_as(history.last_entry(copy)):
                        return Arrival(name, was_here=True)
                name = min(alike, key=lambda name: (name != trial.stem, len(name)))
                return Arrival(name, True, backups.keep(copy, self.path_of(name), "copy"))

    def _last_entries(self, first: Entry) -> dict[str, Entry]:
        """Return the last entry of each event here whose history begins with this one."""
        found = {}
        for name in self.names():
            path = self.path_of(name)
            with suppress(UpfloatError), database.connected(path, database.BRIEF_WAIT) as stored:
                database.version_of(stored, path)
                if history.entry(stored, 1).is_same_as(first):
                    found[name] = history.last_entry(stored)
        return found

    def _unused_name(self, title: str) -> str:
        stem, taken = safe_name(title), {name.lower() for name in (*self.names(), *self._disks)}
        taken.update(folder.name.lower() for folder in self.path.glob(f"{backups.FOLDER}/*"))
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(name for name in names if name not in taken)

    def _add(self, title: str, content: bytes) -> str:
        with self._adding:
            name = self._unused_name(title)
            _write(self.path_of(name), content)
            return name


def safe_name(title: str) -> str:
    """Return a file name for a title that is safe on every platform."""
    stem = "-".join(re.findall("[a-z0-9]+", plain_letters(title)))[:_LONGEST_NAME].strip("-")
    return "event" if _RESERVED.fullmatch(stem) else stem


def _write(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise database.storage_error(path, error) from error
