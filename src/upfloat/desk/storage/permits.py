"""This computer's permission for an event to be shown to phones, or opened by other arbiters.

An event's file travels, so what it says about phones is not enough. A permit is a small file
outside the folder of events. It holds the entry at which a person switched phones on, and
its time of modification is the moment when it lapses. So renewing one can never bring it back.

The permits of an event's arbiters share a second such file, so no copy of the event has them.
"""

import json
import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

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
ARBITERS_AFTER_LAST_CHANGE = 30 * 24 * _HOUR
"""How long arbiters' permits last after the last change. A club may play a round each month."""


class ArbiterPermit(NamedTuple):
    """The permission for one named arbiter to work on an event."""

    salt: str
    """What the secret of the arbiter's link is made from, together with the folder's key."""
    name: str
    results_only: bool
    event_started: str
    """The time of the event's first entry. Another event under the same file name has another."""


def _permit(path: Path, holders: str = "phones") -> Path:
    return places.state_folder() / holders / sha256(bytes(path.resolve())).hexdigest()


def _lapse(event: Event, unless_finished: float = AFTER_LAST_CHANGE) -> float:
    is_finished = all(section.is_finished for section in event.sections)
    return time.time() + (AFTER_FINISH if is_finished else unless_finished)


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


def arbiters(path: Path) -> list[ArbiterPermit]:
    """Return the permits of the arbiters of the event in this file, unless they have lapsed."""
    permit = _permit(path, "arbiters")
    with suppress(OSError, ValueError, TypeError):
        if permit.stat().st_mtime > time.time():
            return [ArbiterPermit(*fields) for fields in json.loads(permit.read_bytes())]
    return []


def set_arbiters(path: Path, event: Event, permitted: list[ArbiterPermit]) -> None:
    """Store these as all the permits of the arbiters of the event in this file."""
    permit, lapse = _permit(path, "arbiters"), _lapse(event, ARBITERS_AFTER_LAST_CHANGE)
    try:
        permit.parent.mkdir(0o700, parents=True, exist_ok=True)
        aside = permit.with_suffix(".new")  # so that no reader meets it before it has its lapse
        write_atomically(aside, json.dumps(permitted).encode())
        os.utime(aside, (lapse, lapse))
        aside.replace(permit)
    except OSError as error:
        raise StorageError(
            Message(
                "arbiter-permit-not-saved",
                "The arbiters’ links are unchanged, because Upfloat could not write to {folder}: "
                "{cause}.",
                folder=str(permit.parent),
                cause=error.strerror,
            )
        ) from error


def renew_arbiters(path: Path, event: Event) -> None:
    """Put off the lapse of the arbiters' permits after a change, unless it has come already."""
    if arbiters(path):
        lapse = _lapse(event, ARBITERS_AFTER_LAST_CHANGE)
        with suppress(OSError):
            os.utime(_permit(path, "arbiters"), (lapse, lapse))


def withdraw_arbiters(path: Path) -> None:
    """Remove the permits of all the arbiters of the event in this file."""
    with suppress(OSError):
        _permit(path, "arbiters").unlink()
