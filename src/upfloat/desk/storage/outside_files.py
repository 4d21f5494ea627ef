"""Event files that the user has opened from outside the folder of events, as by a double click.

The program that was given the file leaves a ticket with its path, and sends the browser to the
ticket's page. So no address holds a path, and no web site can make the desk read a file.
"""

import os
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from upfloat.desk.errors import NotFoundError
from upfloat.desk.storage import database, history, places
from upfloat.desk.storage.folder import Folder
from upfloat.messages import Message

_TICKET_SECONDS = 24 * 3600


class Comparison(NamedTuple):
    """How a file from elsewhere relates to the events in the folder."""

    kind: Literal["new", "same", "older", "different"]
    """A different file is of an event that is here, but has changes that are not."""
    name: str = ""
    """The name of the event in the folder that has all of the file's changes."""


def _tickets() -> Path:
    return places.state_folder() / "opened-files"


def issue_ticket(file: Path) -> str:
    """Return a new ticket for this file, and remove the tickets that are more than a day old."""
    _tickets().mkdir(parents=True, exist_ok=True)
    for earlier in _tickets().iterdir():
        with suppress(OSError):
            if earlier.stat().st_mtime < time.time() - _TICKET_SECONDS:
                earlier.unlink()
    ticket = secrets.token_hex(16)
    (_tickets() / ticket).write_bytes(os.fsencode(file))
    return ticket


def file_for(ticket: str) -> Path:
    """Return the file for which a ticket was issued."""
    with suppress(OSError):
        if re.fullmatch("[0-9a-f]{32}", ticket):
            return Path(os.fsdecode((_tickets() / ticket).read_bytes()))
    raise NotFoundError(
        Message("file-ticket-expired", "This page has expired. Open the file again.")
    )


def compare(file: Path, folder: Folder) -> Comparison:
    """Return whether the folder has the event in this file, and has all of its changes."""
    with database.in_memory(file) as copy:
        first, last = history.entry(copy, 1), history.last_entry(copy)
    alike = folder.last_entries(first)
    # An event comes before the duplicates that were made of it, whose names are longer.
    for name in sorted(alike, key=lambda name: (name != file.stem, len(name))):
        if alike[name].is_same_as(last):
            return Comparison("same", name)
        with database.connected(folder.path_of(name)) as stored:
            if history.revision_of(stored, last):
                return Comparison("older", name)
    return Comparison("different" if alike else "new")
