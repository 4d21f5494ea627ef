"""Moving events from the former default folder to the present one.

Each file is copied whole before the original is deleted, and nothing is overwritten. So a move that
is interrupted loses nothing, and the next one finishes it.
"""

import filecmp
import os
import shutil
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path

from upfloat.desk.errors import UnreadableFileError
from upfloat.desk.hall.links import KEY_FILE
from upfloat.desk.storage import backups, database, history, journal, notices
from upfloat.desk.storage.folder import Folder
from upfloat.desk.storage.notices import Notice
from upfloat.errors import UpfloatError
from upfloat.formats.files import replace, write_atomically
from upfloat.language import render

_PORTS = ".hall"
_WAIT = 2.0  # seconds, for a program that has an event locked
_SIGNPOST = "Where are my events.txt"  # not prose


def move_across(old: Path, new: Path) -> list[Notice]:
    """Move all that is Upfloat's, and leave the rest. Return the notices, which are posted too."""
    move = _Move(Folder(old), Folder(new))
    move.run()
    return move.told


class _Move:
    def __init__(self, old: Folder, new: Folder) -> None:
        self._old, self._new = old, new
        self.told: list[Notice] = []

    def _tell(self, kind: notices.Kind, name: str = "") -> None:
        if (notice := Notice(kind, name, str(self._old.path))) not in self.told:
            self.told.append(notice)
            notices.post(self._new.path, notice)

    def run(self) -> None:
        notices.dismiss(self._new.path, Notice("not-moved", "", ""))
        steps = [(self._file, name) for name in (KEY_FILE, _PORTS)]
        steps += [(self._event, name) for name in self._old.names()]
        steps += [(self._deleted_event, name) for name in self._old.deleted_names()]
        steps += [(self._file, name) for name in self._lists_and_fonts()]
        for step, name in steps:
            try:
                step(name)
            except (OSError, UpfloatError):
                self._tell("not-moved")
        for name in backups.FOLDER, "rating-lists", "fonts":
            with suppress(OSError):  # it is not empty
                (self._old.path / name).rmdir()
        if any(notice.kind == "moved" for notice in self.told):
            text = Notice("moved", "", str(self._old.path)).text(self._new.path)
            with suppress(OSError):
                write_atomically(self._old.path / _SIGNPOST, f"{render(text)}\n".encode())

    def _lists_and_fonts(self) -> list[str]:
        """Return their paths within the folder. A list that was loaded in the new one wins."""
        old, new = self._old.path, self._new.path
        found = [path for path in old.glob("fonts/**/*") if path.is_file()]
        for path in old.glob("rating-lists/*-*.sqlite"):
            rivals = new.glob(f"rating-lists/{path.name.rpartition('-')[0]}-*.sqlite")
            if all(rival.name == path.name for rival in rivals):
                found.append(path)
        return [str(path.relative_to(old)) for path in found]

    def _file(self, name: str) -> None:
        """Move one file, unless the new folder has a different one of that name."""
        source, target = self._old.path / name, self._new.path / name
        if source.exists() and _is_free_for(source, target):
            _copy(source, target)
            source.unlink()

    def _event(self, name: str) -> None:
        """Move an event while it is locked, so that no desk can save to it in the meantime."""
        source = self._old.path_of(name)
        try:
            with database.connected(source, _WAIT) as stored:  # which plays back any journal
                stored.execute("BEGIN IMMEDIATE")
                database.require_sound(stored, source, database.version_of(stored, source))
                self._sound_event(source, stored)
                if sys.platform != "win32":  # which deletes no file that anybody has open
                    source.unlink()
        except UnreadableFileError:
            self._unreadable_event(source)
        source.unlink(missing_ok=True)
        journal.path_of(source).unlink(missing_ok=True)

    def _sound_event(self, source: Path, stored: sqlite3.Connection) -> None:
        last = history.last_entry(stored)
        for target in backups.numbered(self._new.path / source.name):
            if _is_unused(target):
                write_atomically(target, stored.serialize())
                shutil.copystat(source, target)
                break
            with suppress(UpfloatError), database.in_memory(target) as there:
                if history.revision_of(there, last):
                    break
        self._arrived(source, target)
        has_links = (
            database.version_of(stored, source) > 1
            and stored.execute("SELECT 1 FROM links").fetchone()
        )
        if has_links and (target.name != source.name or (self._old.path / KEY_FILE).exists()):
            self._tell("links-changed", target.stem)

    def _unreadable_event(self, source: Path) -> None:
        """Copy a file that is damaged, or that a newer Upfloat saved, byte for byte."""
        target = next(
            path
            for path in backups.numbered(self._new.path / source.name)
            if _is_unused(path) or (path.exists() and _is_free_for(source, path))
        )
        _copy(source, target)
        self._arrived(source, target)

    def _deleted_event(self, name: str) -> None:
        source = self._old.path_of(name)
        paths = backups.numbered(self._new.path / source.name)
        self._arrived(source, next(path for path in paths if not path.exists()))

    def _arrived(self, source: Path, target: Path) -> None:
        """Tell of the move, and bring the event's backups after it, under its new name."""
        self._tell("moved")
        if target.name != source.name:
            self._tell("renamed", target.stem)
        folder = backups.folder_of(source)
        for backup in [path for path in folder.glob("**/*") if path.is_file()]:
            name = backup.name
            if name.startswith(source.stem):
                name = target.stem + name.removeprefix(source.stem)
            paths = backups.numbered(backups.folder_of(target) / name)
            _copy(backup, next(path for path in paths if _is_free_for(backup, path)))
            backup.unlink()
        with suppress(OSError):
            folder.rmdir()


def _is_unused(event: Path) -> bool:
    return not event.exists() and not backups.folder_of(event).exists()


def _is_free_for(source: Path, target: Path) -> bool:
    return not target.exists() or filecmp.cmp(source, target, shallow=False)


def _copy(source: Path, target: Path) -> None:
    """Copy a file with its time and its permissions. It gets its name only once it is whole."""
    if target.exists():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.part")
    partial.unlink(missing_ok=True)
    partial.touch(0o600)
    with source.open("rb") as reader, partial.open("wb") as writer:
        shutil.copyfileobj(reader, writer)
        writer.flush()
        os.fsync(writer.fileno())
    shutil.copystat(source, partial)
    replace(partial, target)
