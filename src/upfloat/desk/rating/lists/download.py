"""Fetching one of FIDE's lists. This alone goes online, and only when the arbiter asks."""

import os
from collections.abc import Iterator
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from upfloat import __version__
from upfloat.desk.jobs import Progress
from upfloat.desk.rating.lists.shelf import Loaded, Shelf, unsaved
from upfloat.desk.text import _
from upfloat.errors import InputError, LimitError
from upfloat.formats.rating_lists.columns import COMBINED

_LARGEST = 500 * 10**6
_PATIENCE = 30
_FETCHING = 0.4


def address() -> str:
    """Of the folder with FIDE's zip files. Empty if downloads are switched off."""
    return os.environ.get("UPFLOAT_FIDE_LISTS", "https://ratings.fide.com/download/").strip()


def download(shelf: Shelf, name: str, progress: Progress) -> tuple[Loaded, list[str]]:
    """`name` is one of `FIDE_LISTS`."""
    if not address().startswith(("http://", "https://")):
        raise InputError(_("Downloads are switched off by UPFLOAT_FIDE_LISTS. Load a file."))
    file = "players_list.zip" if name == COMBINED else f"{name}_rating_list.zip"
    url = f"{address().rstrip('/')}/{file}"
    with shelf.scratch() as part:
        with part.open("wb", buffering=0) as saved:
            for piece in _pieces(url, lambda share: progress(_FETCHING * share)):
                try:
                    saved.write(piece)
                except OSError as error:
                    raise unsaved(error.strerror) from error
        return shelf.load(
            part, lambda it: progress(_FETCHING + (1 - _FETCHING) * it), file_name=file, name=name
        )


def _pieces(url: str, progress: Progress) -> Iterator[bytes]:
    try:
        is_here = urlsplit(url).hostname in ("127.0.0.1", "::1", "localhost")
        opener = build_opener(ProxyHandler({} if is_here else None))
        request = Request(url, headers={"User-Agent": f"Upfloat/{__version__}"})
        with opener.open(request, timeout=_PATIENCE) as answer:
            size, done = answer.length or 0, 0
            while max(size, done) <= _LARGEST and (piece := answer.read1(2**16)):
                done += len(piece)
                yield piece
                progress(done / size if size else 0)
    except (OSError, HTTPException) as error:
        cause = error.code if isinstance(error, HTTPError) else getattr(error, "reason", error)
        raise _failed(url, cause) from error
    if max(size, done) > _LARGEST:
        raise LimitError(_("The download has over {size} MB.").format(size=_LARGEST // 10**6))
    if done < size:
        raise _failed(url, _("the connection broke off"))


def _failed(url: str, cause: object) -> InputError:
    text = _(
        "{url} could not be downloaded ({cause}). Check the connection, or fetch it on another "
        "computer and load the file."
    )
    return InputError(text.format(url=url, cause=cause))
