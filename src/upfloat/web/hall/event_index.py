"""The page that lists the events which this computer has put online in one folder.

It has a folder of its own beside theirs. An index in the organiser's folder could hide the club's
own front page. An event is listed as it was last uploaded, so nothing that was not sent shows.
The club's public grands prix are pages in the same folder.
"""

import re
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

ASSETS = ("desk.css", "tables.css", "public.css", "icon.svg", "lucide.LICENSE.txt")
_PAGES = "grands-prix"
"""The record of the grands prix as they were last sent."""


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


class GrandPrixPage(msgspec.Struct, frozen=True):
    """The finished page of a grand prix."""

    id: int
    name: str
    text: str
    short_names: bool
    members: tuple[int, ...] = ()
    """The ids of the members whom it lists."""


def page_name(grand_prix: int) -> str:
    """Return the name of a grand prix's file, which stays the same if it is renamed."""
    return f"grand-prix-{grand_prix}.html"


def _is_index_name(name: str) -> bool:
    return is_site_name(name) or bool(re.fullmatch(r"grand-prix-\d+\.html", name))


def records_of(destination: Destination) -> Path:
    """Return the folder on this computer that says what is online in the organiser's folder."""
    place = destination.method, destination.endpoint, destination.user, destination.base.rstrip("/")
    return setups.logins_file().with_name(f"index-{digest(place)}")


def address_of(destination: Destination) -> str:
    """Return the index's address, or an empty string if it is not known or was never sent."""
    is_sent = (records_of(destination) / "sent").exists()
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
    records = records_of(destination)
    records.mkdir(parents=True, exist_ok=True)
    entry = records / f"{destination.folder}.json"
    if event:
        write_atomically(entry, msgspec.json.encode(_online_event(setup, event)))
    elif any(listed.owner in ("", setup.token) for listed in _listed([entry])):
        entry.unlink()
    if not any(records.glob("*.json")):  # or old totals would come back with the next event
        (records / _PAGES).unlink(missing_ok=True)
    with suppress(StoppedError):
        _send(destination, sent_pages(destination), connect)


def list_grands_prix(
    destination: Destination, pages: list[GrandPrixPage], connect: Callable[[Destination], Remote]
) -> None:
    """Make these the grands prix in the index. Raise `UploadError` if they cannot be sent."""
    _send(destination, pages, connect)
    write_atomically(records_of(destination) / _PAGES, msgspec.json.encode(pages))


def has_sent(destination: Destination, pages: list[GrandPrixPage]) -> bool:
    """Return whether the index has these grands prix already, and no others."""
    return sent_pages(destination) == pages


def pages_online() -> list[GrandPrixPage]:
    """Return the grands prix that this computer has uploaded anywhere, as they were last sent."""
    paths = setups.logins_file().parent.glob(f"index-*/{_PAGES}")
    return [page for path in sorted(paths) for page in _pages_in(path)]


def sent_pages(destination: Destination) -> list[GrandPrixPage]:
    """Return the grands prix in one place, as they were last sent."""
    return _pages_in(records_of(destination) / _PAGES)


def _pages_in(path: Path) -> list[GrandPrixPage]:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(path.read_bytes(), type=list[GrandPrixPage])
    return []


def _send(
    destination: Destination, pages: list[GrandPrixPage], connect: Callable[[Destination], Remote]
) -> None:
    """Bring the index up to date with the recorded events and these pages, if it is not."""
    records = records_of(destination)
    sent, token = records / "sent", records / "token"
    with suppress(FileExistsError), token.open("x") as file:
        file.write(secrets.token_hex(16))
    build = partial(_build_index, _listed(sorted(records.glob("*.json"))), pages)
    wanted = msgspec.json.encode(build({}).fingerprints)
    if wanted == (sent.read_bytes() if sent.exists() else b"{}"):
        return
    transfer.update_site(
        partial(connect, _in_own_folder(destination)),
        SiteSource(build, _is_index_name, has_mark),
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


def _build_index(
    events: list[OnlineEvent], pages: list[GrandPrixPage], known: Mapping[str, str]
) -> SiteBuild:
    """Return the index's files. Without events there are none."""
    files = SiteFiles(known)
    if events:
        files.add_assets(name for name in ASSETS if pages or name != "tables.css")
        by_file = {page_name(page.id): page for page in pages}
        for name, page in by_file.items():
            files.add(name, page.text)
        template = TEMPLATES.get_template("public/all_events.html")
        files.add(INDEX, template.render(events=events, grands_prix=by_file, static=beside))
    return files.build
