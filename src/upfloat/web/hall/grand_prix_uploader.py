"""Keeping the club's grands prix up to date, wherever the site of one of its events is uploaded.

They have no settings of their own. Any event's file may change them, so a changed file in the
folder has the pages made again, and they are sent only if they differ. A page that lists a removed
member is sent again even where updates are switched off.
"""

import time
from collections.abc import Iterable, Mapping
from functools import partial
from html import unescape
from pathlib import Path
from typing import NamedTuple

from upfloat.desk.background import BackgroundJob, Progress, default_runner
from upfloat.desk.club.records import Club, Member
from upfloat.desk.storage.folder import Folder
from upfloat.desk.uploading.connector import Connector
from upfloat.desk.uploading.destination import Destination
from upfloat.desk.uploading.remote import StoppedError, UploadError
from upfloat.desk.uploading.setups import Setup, Setups
from upfloat.language import in_language
from upfloat.messages import Message
from upfloat.web.hall import event_index
from upfloat.web.hall.event_index import GrandPrixPage
from upfloat.web.hall.grand_prix_site import public_pages

_COARSEST_CLOCK = 3  # seconds within which a disk may give two changes the same time
CANCELLED = Message("upload-cancelled", "The update was cancelled.")


class OnlineStatus(NamedTuple):
    """What the desk says of a public grand prix."""

    is_carried: bool
    """Whether the site of one of the club's events is being uploaded."""
    addresses: list[str]
    problem: str
    is_online: bool
    """Whether its page has been uploaded, and not taken down since."""
    lists_removed_member: bool


class _Failure(NamedTuple):
    problem: Message
    is_stopped: bool
    """Whether trying again cannot help. With a wrong password it could lock the account."""


class GrandPrixUploader:
    """Sends the pages. `Uploader` calls it, and never at the same time as an event is sent."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._sites: Mapping[str, Setup] = {}
        self._times: dict[Path, float] = {}
        self._requests: dict[str, str] = {}
        self._job: BackgroundJob[_Failure | None] | None = None
        self._started = float("-inf")

    @property
    def is_running(self) -> bool:
        """Whether the pages are being made or sent."""
        return bool(self._job and self._job.is_running)

    @property
    def problem(self) -> str:
        """Why the last update failed, or an empty string."""
        if self._job and self._job.found:
            return self._job.found.problem
        return self._job.problem if self._job else ""

    def end_rest(self) -> None:
        """Let the next update start at once, unless the last one failed."""
        if not self.problem:
            self._started = float("-inf")

    def stop(self, seconds: float) -> None:
        """End an update that is running."""
        if self._job:
            self._job.stop(seconds)

    def status(self, club: Club, grand_prix: int) -> OnlineStatus:
        """Return where a grand prix is online, and why its last update failed."""
        places = [site.destination for name, site in self._sites.items() if club.event_id(name)]
        indexes = sorted({event_index.address_of(place) for place in places} - {""})
        addresses = [index + event_index.page_name(grand_prix) for index in indexes]
        pages = [page for page in event_index.pages_online() if page.id == grand_prix]
        is_stale = _lists_removed_member(pages, club)
        return OnlineStatus(bool(places), addresses, self.problem, bool(pages), is_stale)

    def names_online(self, club: Club, member: Member) -> list[str]:
        """Return the names of the uploaded grands prix that may list a member.

        A page may have a shortened or an earlier name, so each of the club's own is among them.
        """
        names = (
            page.name
            for page in event_index.pages_online()
            if page.id in club.grands_prix or member.name in unescape(page.text)
        )
        return list(dict.fromkeys(names))

    def follow(self, sites: Mapping[str, Setup], rest: float, longest_rest: float) -> None:
        """Start an update if one is due. `sites` are those that are on and working, by event."""
        self._sites = sites
        is_resting = time.monotonic() < self._started + (longest_rest if self.problem else rest)
        if self.is_running or is_resting or not self._folder.club.path.exists():
            return
        if not (sites or event_index.pages_online()):
            return
        paths = self._folder.club.path, *map(self._folder.path_of, sorted(self._folder.names()))
        times = {path: path.stat().st_mtime for path in paths}
        requests = {name: site.request for name, site in sites.items()}
        if self._job and self._job.found and self._job.found.is_stopped:
            is_due = requests != self._requests
        else:
            is_due = bool(self.problem) or (times, requests) != (self._times, self._requests)
        if is_due:
            is_settled = all(abs(time.time() - own) > _COARSEST_CLOCK for own in times.values())
            self._times, self._requests = times if is_settled else {}, requests
            self._started = time.monotonic()
            self._job = BackgroundJob(partial(self._update, sites), CANCELLED)

    def _update(self, sites: Mapping[str, Setup], progress: Progress) -> _Failure | None:
        """Send the pages to each place where they differ. Return why that failed, if it did."""
        club = self._folder.club.state().club
        if not (sites := {**self._sites_with_removed_members(club), **sites}):
            return None
        pages, failures = public_pages(self._folder, club), []
        # Of the events in one place, one of the club's comes last, and so speaks for it.
        names = sorted(sites, key=lambda name: club.event_id(name) is not None)
        places = {event_index.records_of(sites[name].destination): name for name in names}
        for name in places.values():
            destination, own = sites[name].destination, pages if club.event_id(name) else []
            if not event_index.has_sent(destination, own):
                language = self._folder.open(name).state().event.language
                work = partial(_send, destination, own, language)
                failures.append(default_runner().isolate(work, progress))
        return next(filter(None, failures), None)

    def _sites_with_removed_members(self, club: Club) -> dict[str, Setup]:
        """Return the club's sites, on or off, beside which a page lists a removed member."""
        setups = Setups(self._folder)
        return {
            name: site
            for name in self._folder.names()
            if club.event_id(name)
            and (site := setups.get(name))
            and not site.is_stopped
            and _lists_removed_member(event_index.sent_pages(site.destination), club)
        }


def _lists_removed_member(pages: Iterable[GrandPrixPage], club: Club) -> bool:
    removed = {member_id for member_id, member in club.members.items() if not member.name}
    return any(removed.intersection(page.members) for page in pages)


def _send(
    destination: Destination, pages: list[GrandPrixPage], language: str, _progress: Progress
) -> _Failure | None:
    """Send the pages and the index that lists them. Return any failure."""
    try:
        with in_language(language):
            event_index.list_grands_prix(destination, pages, Connector(destination))
    except UploadError as error:
        return _Failure(error.problems[0], isinstance(error, StoppedError))
    return None
