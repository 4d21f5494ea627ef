"""What has happened to the files of a folder. The desk says it until somebody dismisses it.

Each notice is a file, so that it outlasts a restart and the phones' process can leave one too.
"""

import json
import os
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from upfloat.formats.files import write_atomically
from upfloat.messages import Message, template

Kind = Literal["replaced", "deleted", "damaged", "moved", "renamed", "links-changed", "not-moved"]
_FOLDER = ".notices"


class Notice(NamedTuple):
    """Something that has happened to an event's file, or to the folder."""

    kind: Kind
    name: str
    """The event's name in the folder. It is empty for a notice about the whole folder."""
    detail: str
    """The backup's file name, or where the events came from."""
    time: str = ""

    @property
    def key(self) -> str:
        """Return its id. A later notice about the same thing takes its place."""
        subject = self.name if self.is_loss else f"{self.kind}/{self.name}"
        return sha256(os.fsencode(subject)).hexdigest()[:16]

    @property
    def is_loss(self) -> bool:
        """Whether it tells of a file that was replaced, deleted or damaged."""
        return self.kind in ("replaced", "deleted", "damaged")

    def text(self, folder: Path) -> str:
        """Return the sentences for the user."""
        texts = {
            "replaced": template(
                "The file of the event “{name}” was replaced by a copy that lacks the latest "
                "changes (noticed {time}). The previous version is in the backup {detail}. If "
                "phones were on, they have been switched off."
            ),
            "deleted": template(
                "The file of the event “{name}” was deleted, moved or renamed (noticed {time}). "
                "The latest version is in the backup {detail}."
            ),
            "damaged": template(
                "The file of the event “{name}” can no longer be read (noticed {time}). The "
                "latest version is in the backup {detail}."
            ),
            "moved": template(
                "Your events have been moved from {detail} to {folder}, because OneDrive or iCloud "
                "may synchronise the old folder and replace files while they are in use."
            ),
            "renamed": template(
                "An event from {detail} had the same file name as one that was here already. "
                "Its file is now called {name}.upfloat."
            ),
            "links-changed": template(
                "The event “{name}” has new links for phones since it was moved. "
                "Print its slips again."
            ),
            "not-moved": template(
                "Some files could not be moved from {detail} to {folder}. They are safe where they "
                "are. Close any program that uses them, and start Upfloat again."
            ),
        }
        return Message(
            f"notice-{self.kind}",
            texts[self.kind],
            name=self.name,
            detail=self.detail,
            time=self.time,
            folder=str(folder),
        )


def post(folder: Path, notice: Notice) -> None:
    """Keep the notice, if the folder can be written to."""
    notice = notice._replace(time=f"{datetime.now():%Y-%m-%d %H:%M}")
    with suppress(OSError):
        (folder / _FOLDER).mkdir(exist_ok=True)
        write_atomically(folder / _FOLDER / notice.key, json.dumps(notice).encode())


def posted(folder: Path) -> list[Notice]:
    """Return the notices that nobody has dismissed, the earliest first."""
    found = []
    for path in (folder / _FOLDER).glob("[0-9a-f]*"):
        with suppress(OSError, ValueError, TypeError, LookupError):
            notice = Notice._make(map(str, json.loads(path.read_bytes())))
            if notice.key == path.name and notice.text(folder):
                found.append(notice)
    return sorted(found, key=lambda notice: (notice.time, notice.kind, notice.name))


def dismiss(folder: Path, notice: Notice) -> None:
    """Remove a notice."""
    with suppress(OSError):
        (folder / _FOLDER / notice.key).unlink()
