"""Bringing a folder up to date with a web site, so that no link is broken at any moment.

Files that are new go first, since no page links to them yet. Then come the changed ones, then the
index, and only then are old files removed. So an update may be cut off after any file.
"""

import os
import re
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from upfloat.desk.background import Progress
from upfloat.desk.uploading.destination import Destination
from upfloat.desk.uploading.local_folder import LocalFolder
from upfloat.desk.uploading.remote import (
    NOT_A_FILE,
    DisconnectedError,
    Remote,
    StoppedError,
    UploadError,
)
from upfloat.desk.uploading.site_files import SiteBuild, SiteSource
from upfloat.formats.files import write_atomically
from upfloat.messages import Message

OWNER_FILE = "upfloat-site.txt"
"""The file that says which event a folder belongs to."""
_OWNER_MARK = b"Upfloat keeps the web site in this folder up to date.\n"  # not prose
_INDEX = "index.html"
_TEMPORARY = re.compile(r"upfloat-[0-9a-f]{16}\.part")
_MOST_CONNECTIONS = 4
_FILES_PER_CONNECTION = 50


class OtherSiteError(StoppedError):
    """The folder has a site of Upfloat's that this event did not put there."""


class FolderClaim(NamedTuple):
    """An event's claim to a folder."""

    token: str
    """A random text that only this event, on this computer, writes into the folder."""
    record: Path
    """The file on this computer that lists what has been sent."""
    replaces_other_site: bool = False


class _Sent(NamedTuple):
    fingerprint: str
    stamp: str | None
    """The size and time that the server then listed. None if the update did not get so far."""


def open_folder(destination: Destination, password: str, accepted_key: str) -> Remote:
    """Connect to an event's folder, and create it if it is missing."""
    if destination.method == "sftp":
        from upfloat.desk.uploading.sftp import SftpFolder  # slow, and not in the browser app

        return SftpFolder(destination, password, accepted_key)
    if destination.method == "ftps":
        from upfloat.desk.uploading.ftps import FtpsFolder

        return FtpsFolder(destination, password, accepted_key)
    return LocalFolder(destination)


def update_site(
    connect: Callable[[], Remote], source: SiteSource, claim: FolderClaim, progress: Progress
) -> None:
    """Make the folder hold the site. One without any files is removed. Raise `UploadError`."""
    with ExitStack() as connections:
        _Update(lambda: connections.enter_context(closing(connect())), source, claim).run(progress)


class _Update:
    """One update of a folder, from the first look at it to the last removal."""

    def __init__(
        self, connect: Callable[[], Remote], source: SiteSource, claim: FolderClaim
    ) -> None:
        self._connect, self._source, self._claim = connect, source, claim
        self._remote = connect()
        self._remotes = [self._remote]
        self._stamps = self._remote.stamps()
        self._sent: dict[str, _Sent] = {}
        self._owner = _OWNER_MARK + claim.token.encode()
        self._is_claimed = self._check_owner()
        if self._is_claimed:
            self._sent = self._still_in_place()

    def run(self, progress: Progress) -> None:
        """Send what has changed, and remove what the site no longer has."""
        known = {name: sent.fingerprint for name, sent in self._sent.items()}
        build = self._source.build(known)
        self._add_connections(len(build.changed))
        stale = self._check_files(build)
        self._each(filter(_TEMPORARY.fullmatch, self._stamps), self._remove)
        if not self._is_claimed:
            self._replace(self._remote, OWNER_FILE, self._owner)
        self._sent = {
            name: _Sent(fingerprint, self._sent[name].stamp)
            for name, fingerprint in build.fingerprints.items()
            if name not in build.changed
        }
        self._save_record()  # now, since a process that is killed cannot say how far it got
        try:
            self._send(build, progress)
            self._each([name for name in stale if name == _INDEX], self._remove)
            self._each([name for name in stale if name != _INDEX], self._remove)
            if not build.fingerprints:
                self._remote.remove(OWNER_FILE)
            stamps = self._remote.stamps() if build.changed else {}
            for name in build.changed:
                self._sent[name] = _Sent(build.fingerprints[name], stamps.get(name))
        finally:
            self._save_record()

    def _check_owner(self) -> bool:
        """Return whether the folder is this event's already. Raise if it is another's."""
        if OWNER_FILE not in self._stamps:
            return False
        is_file = self._stamps[OWNER_FILE] != NOT_A_FILE
        owner = self._remote.head(OWNER_FILE) if is_file else b""
        if not owner.startswith(_OWNER_MARK):
            raise _in_the_way(OWNER_FILE)
        if owner != self._owner:
            self._require_leave_to_replace()
        return owner == self._owner

    def _require_leave_to_replace(self) -> None:
        if not self._claim.replaces_other_site:
            raise OtherSiteError(
                Message(
                    "upload-other-site",
                    "This folder holds the site of another event, or one that was uploaded from "
                    "elsewhere. Nothing was changed. Choose another folder for this event, or "
                    "replace that site.",
                )
            )

    def _still_in_place(self) -> dict[str, _Sent]:
        """Return the files that were sent, and that nobody has changed or removed since."""
        try:
            record = msgspec.json.decode(self._claim.record.read_bytes(), type=dict[str, _Sent])
        except (OSError, ValueError):
            return {}
        return {
            name: sent
            for name, sent in record.items()
            if name in self._stamps and sent.stamp in (None, self._stamps[name])
        }

    def _save_record(self) -> None:
        write_atomically(self._claim.record, msgspec.json.encode(self._sent))

    def _check_files(self, build: SiteBuild) -> list[str]:
        """Return our files that the site no longer has. Raise if another's file is in the way."""
        touched = [
            name
            for name in self._stamps
            if name in build.changed
            or (name not in build.fingerprints and self._source.is_site_name(name))
        ]
        ours = set()

        def examine(remote: Remote, name: str) -> None:
            stamp, sent = self._stamps[name], self._sent.get(name)
            is_as_sent = bool(stamp and sent and sent.stamp == stamp)
            if is_as_sent or (stamp != NOT_A_FILE and self._source.has_mark(remote.head(name))):
                ours.add(name)

        self._each(touched, examine)
        needed = {name.lower() for name in build.changed}  # some disks ignore upper and lower case
        for name in self._stamps:
            if name.lower() in needed and name not in ours:
                raise _in_the_way(name)
        if ours and not self._is_claimed:
            self._require_leave_to_replace()
        return sorted(ours.difference(build.fingerprints))

    def _send(self, build: SiteBuild, progress: Progress) -> None:
        names, counting, done = list(build.changed), threading.Lock(), 0

        def send(remote: Remote, name: str) -> None:
            nonlocal done
            self._replace(remote, name, build.changed[name])
            with counting:
                self._sent[name] = _Sent(build.fingerprints[name], None)
                done += 1
                progress(done / len(names))

        split = names.index(_INDEX) if _INDEX in names else len(names)
        self._each([name for name in names[:split] if name not in self._stamps], send)
        replaced = [name for name in names[:split] if name in self._stamps]
        self._each(replaced[:-1], send)
        for name in (*replaced[-1:], *names[split:]):  # the last may tell open pages of the rest
            send(self._remote, name)

    def _replace(self, remote: Remote, name: str, content: bytes) -> None:
        """Send a file under a temporary name, and then give it its own."""
        temporary = _temporary_name()
        try:
            remote.put(temporary, content)
            _rename(remote, temporary, name, is_taken=name in self._stamps)
        except DisconnectedError:  # the next update removes what is left
            raise
        except UploadError:
            with suppress(UploadError):
                remote.remove(temporary)
            raise

    def _remove(self, remote: Remote, name: str) -> None:
        remote.remove(name)

    def _add_connections(self, files: int) -> None:
        """Open more connections for many files, since each file waits for several answers."""
        with suppress(UploadError):  # the host allows no more
            while len(self._remotes) < min(_MOST_CONNECTIONS, files / _FILES_PER_CONNECTION):
                self._remotes.append(self._connect())

    def _each(self, names: Iterable[str], action: Callable[[Remote, str], None]) -> None:
        """Do something for each name over all connections, and stop at the first failure."""
        waiting, taking = deque(names), threading.Lock()

        def take() -> str | None:
            with taking:
                return waiting.popleft() if waiting else None

        def work(remote: Remote) -> None:
            try:
                while name := take():
                    action(remote, name)
            finally:
                with taking:
                    waiting.clear()

        with ThreadPoolExecutor(len(self._remotes)) as threads:
            list(threads.map(work, self._remotes))


def _temporary_name() -> str:
    return f"upfloat-{os.urandom(8).hex()}.part"


def _rename(remote: Remote, name: str, target: str, *, is_taken: bool) -> None:
    """Rename a file. Where a server will not do that over another, move the other aside first."""
    try:
        remote.rename(name, target)
        return
    except UploadError as error:
        if isinstance(error, DisconnectedError) or not is_taken:
            raise
    remote.rename(target, aside := _temporary_name())
    try:
        remote.rename(name, target)
    except UploadError:
        remote.rename(aside, target)
        raise
    remote.remove(aside)


def _in_the_way(name: str) -> StoppedError:
    return StoppedError(
        Message(
            "upload-foreign-file",
            "The folder has a file {name} that Upfloat did not write, so nothing was changed. "
            "Move it away, or choose another folder for this event.",
            name=name,
        )
    )
