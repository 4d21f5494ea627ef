"""This computer's permission for an event to be shown to phones.

An event's file travels, so what it says about phones is not enough. A permit is a small file
outside the folder of events. It holds the entry at which a person switched phones on, and
its time of modification is the moment when it lapses. So renewing one can never bring it back.
"""

import json
import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from upfloat.desk.errors import StorageError
from upfloat.desk.event import Event
from upfloat.desk.storage import places
from upfloat.desk.storage.history import Entry
from upfloat.formats.files import write_atomically
from upfloat.messages import Message

_HOUR = 3600
AFTER_LAST_CHANGE = 72 * _HOUR
"""How long a permit lasts after the last change, in seconds. It is long enough for a rest day."""
AFTER_FINISH = 12 * _HOUR


def _permit(path: Path) -> Path:
    return places.state_folder() / "phones" / sha256(bytes(path.resolve())).hexdigest()


def _lapse(event: Event) -> float:
    is_finished = all(section.is_finished for section in event.sections)
    return time.time() + (AFTER_FINISH if is_finished else AFTER_LAST_CHANGE)


def grant(path: Path, event: Event, entry: Entry) -> None:
    """Allow phones for the event in this file, whose history has this entry."""
    permit, lapse = _permit(path), _lapse(event)
    try:
        permit.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(permit, json.dumps(entry._replace(action="")).encode())
        os.utime(permit, (lapse, lapse))
    except OSError as error:
        raise StorageError(
            Message(
                "permit-not-saved",
                "Phones stay off, because Upfloat could not write to {folder}: {cause}.",
                folder=str(permit.parent),
                cause=error.strerror,
            )
        ) from error


def granted_at(path: Path) -> Entry | None:
    """Return the entry at which phones were allowed. None if they were not, or it has lapsed."""
    permit = _permit(path)
    with suppress(OSError, ValueError, TypeError):
        if permit.stat().st_mtime > time.time():
            return Entry(*json.loads(permit.read_bytes()))
    return None


def renew(path: Path, event: Event) -> None:
    """Put off the lapse after a change to the event, unless it has come already."""
    if granted_at(path):
        lapse = _lapse(event)
        with suppress(OSError):
            os.utime(_permit(path), (lapse, lapse))


def withdraw(path: Path) -> None:
    """Remove the permit, so that phones are off for the event in this file."""
    with suppress(OSError):
        _permit(path).unlink()
