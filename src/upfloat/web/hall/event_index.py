"""The page that lists the events which this computer has put online in one folder.

It has a folder of its own beside theirs. An index in the organiser's folder could hide the club's
own front page. An event is listed as it was last uploaded, so nothing that was not sent shows.
"""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from upfloat.desk.event import Event
from upfloat.desk.hall.public_details import public_details
from upfloat.desk.uploading import setups, transfer
from upfloat.desk.uploading.destination import INDEX_FOLDER, Destination
from upfloat.desk.uploading.remote import Remote, StoppedError
from upfloat.desk.uploading.site_files import SiteBuild, SiteSource
from upfloat.formats.files import write_atomically
from upfloat.web.hall.page_inputs import digest
from upfloat.web.hall.site import INDEX, beside
from upfloat.web.hall.static_site import SiteFiles, has_mark, is_site_name
from upfloat.web.render import TEMPLATES

_ASSETS = ("desk.css", "public.css", "icon.svg", "lucide.LICENSE.txt")


class OnlineEvent(msgspec.Struct, frozen=True):
    """What the index says of one event."""

    folder: str
    name: str
    dates: str
    venue: str
    first_day: str
    """The day as year-month-day, by which the list is sorted. It is empty if it is not known."""
    is_finished: bool
    short_names: bool
    owner: str = ""
    """The token of the event that put this site online."""


def _records(destination: Destination) -> Path:
    """Return the folder on this computer that says what is online in the organiser's folder."""
    place = destination.method, destination.endpoint, destination.user, destination.base.rstrip("/")
    return setups.logins_file().with_name(f"index-{digest(place)}")


def address_of(destination: Destination) -> str:
    """Return the index's address, or an empty string if it is not known or was never sent."""
    is_sent = (_records(destination) / "sent").exists()
    return _in_own_folder(destination).site_address if is_sent else ""


def _in_own_folder(destination: Destination) -> Destination:
    return msgspec.structs.replace(destination, folder=INDEX_FOLDER)


def list_event(
    setup: setups.Setup, event: Event | None, connect: Callable[[Destination], Remote]
) -> None:
    """Put an event into the index, or with None take it out.

    It connects only if the index changes. A folder of that name that is not ours is left alone,
    and so is the entry of another event that has since taken this one's folder.
    """
    destination = setup.destination
    records = _records(destination)
    records.mkdir(parents=True, exist_ok=True)
    entry, sent, token = (
        records / name for name in (f"{destination.folder}.json", "sent", "token")
    )
    if event:
        write_atomically(entry, msgspec.json.encode(_online_event(setup, event)))
    elif any(listed.owner in ("", setup.token) for listed in _listed([entry])):
        entry.unlink()
    with suppress(FileExistsError), token.open("x") as file:
        file.write(secrets.token_hex(16))
    build = partial(_build_index, _listed(sorted(records.glob("*.json"))))
    wanted = msgspec.json.encode(build({}).fingerprints)
    if wanted == (sent.read_bytes() if sent.exists() else b"{}"):
        return
    with suppress(StoppedError):
        transfer.update_site(
            partial(connect, _in_own_folder(destination)),
            SiteSource(build, is_site_name, has_mark),
            transfer.FolderClaim(token.read_text("utf-8"), records / "files"),
            lambda _share: None,
        )
        write_atomically(sent, wanted)


def _online_event(setup: setups.Setup, event: Event) -> OnlineEvent:
    details = event.sections[0].tournament.details
    public, day = public_details(details), details.start.day
    is_finished = all(section.is_finished for section in event.sections)
    return OnlineEvent(
        setup.destination.folder,
        event.name,
        public.dates,
        public.venue,
        day.isoformat() if day else "",
        is_finished,
        event.hall.short_names,
        setup.token,
    )


def _listed(entries: list[Path]) -> list[OnlineEvent]:
    """Return the events that these files describe, the latest first."""
    events = []
    for path in entries:
        with suppress(OSError, ValueError):
            events.append(msgspec.json.decode(path.read_bytes(), type=OnlineEvent))
    return sorted(events, key=lambda event: event.first_day, reverse=True)


def _build_index(events: list[OnlineEvent], known: Mapping[str, str]) -> SiteBuild:
    """Return the index's files. Without events there are none."""
    files = SiteFiles(known)
    if events:
        files.add_assets(_ASSETS)
        template = TEMPLATES.get_template("public/all_events.html")
        files.add(INDEX, template.render(events=events, static=beside))
    return files.build
