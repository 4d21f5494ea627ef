"""The public pages as files, and writing them to a folder that may hold other files too."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from upfloat.analysis.forecast import forecast
from upfloat.desk.event import Event
from upfloat.desk.hall.public import PublicSection, public_event
from upfloat.desk.hall.public_reasons import PublicReasons
from upfloat.desk.standings.forecasts import usual_top
from upfloat.desk.uploading.site_files import HEAD, SiteBuild
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.formats.files import replace
from upfloat.language import Reader, current_reader, reading
from upfloat.messages import Message
from upfloat.model import Tournament
from upfloat.web.hall.public_forecasts import Made, can_forecast
from upfloat.web.hall.site import ASSET_PREFIX, INDEX, Site
from upfloat.web.readers import IN_THE_HALL
from upfloat.web.render import STATIC

_ASSETS = (
    *("desk.css", "tables.css", "public.css", "live.js", "names.js", "public.js"),
    *("icon.svg", "lucide.LICENSE.txt"),  # the pages have Lucide's icons in them
)

_NAME = re.compile(r"index\.html|\d+-(round|standings|player|team|why|forecast)(-\w+){0,2}\.html")
_MARK = "Written by upfloat publish, which replaces or removes this file."  # not prose
_STAGING = ".upfloat-publishing-"


class Written(NamedTuple):
    """How many pages were written, and how many old files were removed."""

    pages: int
    removed: int


def build_site(
    event: Event, as_published: Callable[[int, int], Tournament], known: Mapping[str, str]
) -> SiteBuild:
    """Return the event's web site, without the content of files whose fingerprints are `known`."""

    def reasons_of(section: PublicSection) -> PublicReasons:
        return PublicReasons(section, as_published(section.id, len(section.rounds)))

    public = public_event(event)
    wanted = [section for section in public.sections if public.forecasts and can_forecast(section)]
    build = SiteBuild({}, {})
    with reading(Reader(current_reader().language, IN_THE_HALL)):
        forecasts = {section.id: _forecast(section.tournament) for section in wanted}
        for name, text in _files(Site(public, reasons_of, forecasts)):
            content = text.encode()
            build.fingerprints[name] = sha256(content).hexdigest()[:32]
            if known.get(name) != build.fingerprints[name]:
                build.changed[name] = content
    return build


def is_site_name(name: str) -> bool:
    """Return whether a file of a site can have this name."""
    return bool(_NAME.fullmatch(name)) or name in (ASSET_PREFIX + asset for asset in _ASSETS)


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
        return Made(tournament, forecast(tournament, top=usual_top(tournament)))
    return Made(tournament, None)


def _files(site: Site) -> Iterator[tuple[str, str]]:
    for name in _ASSETS:
        comment = "<!-- {} -->\n" if name.endswith(".svg") else "/* {} */\n"
        yield ASSET_PREFIX + name, comment.format(_MARK) + (STATIC / name).read_text("utf-8")
    for name in [*list(site.pages)[1:], INDEX]:
        yield name, site.page(name).replace("\n", f"\n<!-- {_MARK} -->\n", 1)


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
