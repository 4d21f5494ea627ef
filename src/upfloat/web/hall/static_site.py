"""The public pages as files, and writing them to a folder that may hold other files too."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from upfloat.analysis.forecast import forecast, usual_runs
from upfloat.desk.event import Event
from upfloat.desk.hall.public import PublicSection, public_event
from upfloat.desk.hall.public_reasons import PublicReasons
from upfloat.desk.standings.forecasts import position, usual_top
from upfloat.desk.uploading.site_files import HEAD, SiteBuild
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.formats.files import replace
from upfloat.language import reader_of, reading
from upfloat.messages import Message
from upfloat.model import Tournament
from upfloat.web.collecting import without_collecting
from upfloat.web.hall.page_inputs import DIGEST_LENGTH, digest, page_inputs
from upfloat.web.hall.public_forecasts import Made
from upfloat.web.hall.site import INDEX, NEWS, RANKS, Site, beside
from upfloat.web.readers import IN_THE_HALL
from upfloat.web.render import STATIC

_FORECAST_WORK = 800_000  # a few seconds, since every update of the site waits for it
_ASSETS = (
    *("desk.css", "tables.css", "public.css", "live.js", "names.js", "public.js"),
    *("icon.svg", "lucide.LICENSE.txt"),  # the pages have Lucide's icons in them
)

_NAME = re.compile(
    r"index\.html|\d+-(round|standings|player|team|why|forecast|info|awards|embed)(-\w+){0,2}\.html"
)
_MARK = "Written by upfloat publish, which replaces or removes this file."  # not prose
_STAGING = ".upfloat-publishing-"


class Written(NamedTuple):
    """How many pages were written, and how many old files were removed."""

    pages: int
    removed: int


def build_site(
    event: Event, as_published: Callable[[int, int], Tournament], known: Mapping[str, str]
) -> SiteBuild:
    """Return the event's web site, without the content of the files that are `known` to be right.

    A fingerprint has two parts. While the digest of a page's inputs stays the same, the page is not
    rendered. While the digest of its content does, it is not sent.
    """
    forecasts = dict[int, Made]()

    @cache
    def position_of(section: int, number: int) -> Tournament:
        return as_published(section, number)

    def reasons_of(section: PublicSection) -> PublicReasons:
        return PublicReasons(section, position_of(section.id, len(section.rounds)))

    files = SiteFiles(known)
    with reading(reader_of(event.language, IN_THE_HALL)), without_collecting():
        site = Site(public_event(event), reasons_of, forecasts)
        inputs = page_inputs(site, position_of)
        for at in site.sections:
            name = at.url("forecast")
            if site.has(name) and not files.is_current(name, inputs[name]):
                forecasts[at.id] = _forecast(position(at.public.as_section()))
        files.add_assets(_ASSETS)
        for name in [*list(site.pages)[1:], INDEX]:
            files.add_page(name, inputs[name], partial(site.page, name))
        files.add_data(RANKS, _ranks(site))
    files.add_data(NEWS, files.edition())
    return files.build


class SiteFiles:
    """Collects a site's files, and keeps the content of those that have to be sent."""

    def __init__(self, known: Mapping[str, str]) -> None:
        self._known, self.build = known, SiteBuild({}, {})

    def is_current(self, name: str, inputs: str) -> bool:
        """Return whether the file that is in place was made from these inputs."""
        return self._known.get(name, "").startswith(f"{inputs}-")

    def add_page(self, name: str, inputs: str, render: Callable[[], str]) -> None:
        """Add a page, which is rendered only if the digest of its inputs is new."""
        if self.is_current(name, inputs):
            self.build.fingerprints[name] = self._known[name]
        else:
            self.add(name, render(), inputs)

    def add_assets(self, names: Iterable[str]) -> None:
        """Add these of the desk's styles and scripts."""
        for name in names:
            self.add(beside(name), (STATIC / name).read_text("utf-8"))

    def add_data(self, name: str, value: object) -> None:
        """Add a script that only gives a value. Unlike JSON, it can be loaded from a disk."""
        text = json.dumps(value, separators=(",", ":"))
        self.add(name, f"document.currentScript.value = {text};\n")  # not prose

    def add(self, name: str, text: str, inputs: str = "") -> None:
        """Add a file, with the mark that says whose it is."""
        if name.endswith(".html"):
            text = text.replace("\n", f"\n<!-- {_MARK} -->\n", 1)
        else:
            text = (f"<!-- {_MARK} -->\n" if name.endswith(".svg") else f"/* {_MARK} */\n") + text
        content = text.encode()
        ending = f"-{sha256(content).hexdigest()[:DIGEST_LENGTH]}"
        self.build.fingerprints[name] = inputs + ending
        if not self._known.get(name, "").endswith(ending):
            self.build.changed[name] = content

    def edition(self) -> str:
        """Return a digest of the content of all files so far. No private change alters it."""
        prints = self.build.fingerprints
        return digest([(name, prints[name][-DIGEST_LENGTH:]) for name in prints])


def _ranks(site: Site) -> dict[str, int]:
    """Return the rank of each card. One result moves hundreds, so the cards do not hold them."""
    return {
        at.url(*who): row.rank
        for at in site.sections
        for who in (at.people if at.paired and not at.public.is_finished else ())
        if (row := at.standing(who)[1]) and row.rank
    }


def is_site_name(name: str) -> bool:
    """Return whether a file of a site can have this name."""
    return bool(_NAME.fullmatch(name)) or name in (*map(beside, _ASSETS), RANKS, NEWS)


def has_mark(head: bytes) -> bool:
    """Return whether the first bytes of a file say that Upfloat wrote it."""
    return _MARK.encode() in head


def publish(event: Event, as_published: Callable[[int, int], Tournament], folder: Path) -> Written:
    """Write an event's public pages to a folder, which changes only once all are on the disk."""
    files = build_site(event, as_published, {}).changed
    if folder.exists() and not folder.is_dir():
        raise InputError(
            Message(
                "site-folder-is-file",
                "{path} is a file. Name a folder for the site.",
                path=str(folder),
            )
        )
    folder.mkdir(parents=True, exist_ok=True)
    ours = {path.name for path in folder.iterdir() if _is_ours(path)}
    for name in files:
        if name not in ours and os.path.lexists(folder / name):
            raise InputError(
                Message(
                    "site-foreign-file",
                    "{path} was not written by Upfloat, so nothing was changed. "
                    "Move it away, or name another folder.",
                    path=str(folder / name),
                )
            )
    for left in folder.glob(f"{_STAGING}*"):  # by a run that was killed
        _clear(left)
    staging = folder / f"{_STAGING}{os.urandom(6).hex()}"
    staging.mkdir()  # not by tempfile: on Windows its files would stay unreadable to a web server
    try:
        for name, content in files.items():
            _stage(staging / name, content, folder / name if name in ours else None)
        for name in files:
            if (staging / name).exists():
                replace(staging / name, folder / name)
    finally:
        _clear(staging)
    for name in (stale := ours.difference(files)):
        (folder / name).unlink(missing_ok=True)
    return Written(sum(name.endswith(".html") for name in files), len(stale))


def _forecast(tournament: Tournament) -> Made:
    with suppress(InputError, NoLegalPairingError):
        runs = usual_runs(tournament, _FORECAST_WORK)
        return Made(tournament, forecast(tournament, top=usual_top(tournament), runs=runs))
    return Made(tournament, None)


def _stage(path: Path, content: bytes, old: Path | None) -> None:
    """Write a file unless it is as it was. One that keeps its time need not be uploaded again."""
    if old is None or old.read_bytes() != content:
        with path.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())


def _is_ours(path: Path) -> bool:
    """Return whether Upfloat wrote this file.

    It goes by name and by mark, so a copy under another name is safe, and no list can be lost.
    """
    if not is_site_name(path.name) or path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return has_mark(file.read(HEAD))


def _clear(staging: Path) -> None:
    with suppress(OSError):
        for path in () if staging.is_symlink() else staging.iterdir():
            if is_site_name(path.name):
                path.unlink()
        staging.rmdir()
