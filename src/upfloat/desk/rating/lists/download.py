"""Fetching one of FIDE's lists. This alone goes online, and only when the arbiter asks."""

import os
import ssl
import time
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from typing import BinaryIO
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener

from upfloat import __version__
from upfloat.desk.background import Progress
from upfloat.desk.certificates import trusted_roots
from upfloat.desk.rating.lists.store import Loaded, RatingListStore, unsaved
from upfloat.errors import InputError, LimitError
from upfloat.formats.rating_lists import open_rating_list
from upfloat.formats.rating_lists.columns import COMBINED, possible_months
from upfloat.messages import Message, Remedy

_LARGEST = 500 * 10**6
_PATIENCE = 30  # seconds
_PAUSES = (1, 3, 10)  # seconds before each further attempt
_BUSY = (408, 429, 500, 502, 503, 504)
_FETCHING = 0.4
_SMALLEST_SINGLE_LIST = "blitz_rating_list.zip"


def address() -> str:
    """Return the address of the folder with FIDE's zip files, or "" if downloads are off."""
    return os.environ.get("UPFLOAT_FIDE_LISTS", "https://ratings.fide.com/download/").strip()


def download(store: RatingListStore, name: str, progress: Progress) -> tuple[Loaded, list[str]]:
    """Fetch and load one of `FIDE_LISTS`, and return it with notes."""
    if not address().startswith(("http://", "https://")):
        raise InputError(
            Message(
                "downloads-switched-off",
                "Downloads are switched off by UPFLOAT_FIDE_LISTS. Load a file.",
            )
        )
    file = "players_list.zip" if name == COMBINED else f"{name}_rating_list.zip"
    with store.scratch() as part:
        _fetch(file, part, lambda share: progress(_FETCHING * share))
        month = ""
        if len(possible_months(_date_of(part, file))) > 1:
            month = _current_month(store, lambda share: progress(_FETCHING))
        return store.load(
            part,
            lambda share: progress(_FETCHING + (1 - _FETCHING) * share),
            file_name=file,
            name=name,
            month=month,
        )


def _date_of(path: Path, file: str) -> str:
    with open_rating_list(path, file, lambda share: None) as read:
        return read.date


def _current_month(store: RatingListStore, progress: Progress) -> str:
    """Return the month that FIDE now publishes, which only a single list names, or else ""."""
    with store.scratch() as part, suppress(_DownloadError):
        _fetch(_SMALLEST_SINGLE_LIST, part, progress)
        with suppress(InputError):
            months = possible_months(_date_of(part, _SMALLEST_SINGLE_LIST))
            return months[0] if len(months) == 1 else ""
    return ""


class _DownloadError(InputError):
    """The server did not give the file."""


def _fetch(file: str, target: Path, progress: Progress) -> None:
    """Save one of FIDE's zip files. A busy server or a broken connection is tried again."""
    url = f"{address().rstrip('/')}/{file}"
    with target.open("wb+", buffering=0) as saved:
        transfer = _Transfer(url, saved, progress)
        for pause in (*_PAUSES, None):
            try:
                transfer.attempt()
                break
            except (OSError, HTTPException) as error:
                if pause is None or not _may_pass(error):
                    raise _failed(url, error) from error
                transfer.wait(_asked_pause(error, pause))
        saved.seek(0)
        if saved.read(2) != b"PK":
            raise _DownloadError(
                Message(
                    "download-not-a-list",
                    "{url} answered with something that is not a rating list. If this network "
                    "needs a login, log in first. Otherwise try again later.",
                    url=url,
                )
            )


class _Transfer:
    """A download that goes on from where it broke off, if the server still has the same file."""

    def __init__(self, url: str, saved: BinaryIO, progress: Progress) -> None:
        self._url, self._saved, self._progress = url, saved, progress
        self._version, self._share = "", 0.0
        is_here = urlsplit(url).hostname in ("127.0.0.1", "::1", "localhost")
        self._opener = build_opener(
            ProxyHandler({} if is_here else None), HTTPSHandler(context=trusted_roots())
        )

    def attempt(self) -> None:
        headers = {"User-Agent": f"Upfloat/{__version__}"}
        if self._version:
            headers |= {"Range": f"bytes={self._saved.tell()}-", "If-Range": self._version}
        with self._opener.open(Request(self._url, headers=headers), timeout=_PATIENCE) as answer:
            if answer.status != 206:
                self._saved.seek(0)
                self._saved.truncate()
                self._version = answer.headers["ETag"] or answer.headers["Last-Modified"] or ""
            self._copy(answer)

    def _copy(self, answer: HTTPResponse) -> None:
        done = self._saved.tell()
        size = done + answer.length if answer.length else 0
        while max(size, done) <= _LARGEST and (piece := answer.read1(2**16)):
            try:
                self._saved.write(piece)
            except OSError as error:
                raise unsaved(error.strerror) from error
            done += len(piece)
            self._share = done / size if size else 0
            self._progress(self._share)
        if max(size, done) > _LARGEST:
            raise LimitError(
                Message(
                    "download-too-large",
                    "The download is larger than {size} MB.",
                    size=_LARGEST // 10**6,
                )
            )
        if done < size:
            raise ConnectionResetError(Message("name-connection-lost", "the connection was lost"))

    def wait(self, seconds: float) -> None:
        """Pause in short steps, since it is by reporting progress that a load can be stopped."""
        for _step in range(int(seconds * 10)):
            self._progress(self._share)
            time.sleep(0.1)


def _cause(error: Exception) -> object:
    return error.code if isinstance(error, HTTPError) else getattr(error, "reason", error)


def _described(cause: object) -> str:
    """Return a cause in words: our own message if it has one, or else the system's text."""
    own = [text for text in getattr(cause, "args", ()) if isinstance(text, Message)]
    return own[0] if own else str(cause)


def _may_pass(error: Exception) -> bool:
    """Say whether another attempt may do better. Being offline is told at once."""
    cause = _cause(error)
    broken = (ConnectionResetError, ConnectionAbortedError, TimeoutError, HTTPException)
    return cause in _BUSY or isinstance(cause, broken) or isinstance(error, ssl.SSLError)


def _asked_pause(error: Exception, usual: float) -> float:
    asked = error.headers.get("Retry-After", "") if isinstance(error, HTTPError) else ""
    return min(int(asked), _PATIENCE) if asked.isdecimal() and len(asked) < 10 else usual


def _failed(url: str, error: Exception) -> _DownloadError:
    cause = _cause(error)
    remedy = Remedy("Check the connection, or fetch it on another computer and load the file.")
    if isinstance(error, HTTPError):
        remedy = Remedy("Try again later, or fetch it on another computer and load the file.")
    elif isinstance(cause, ssl.SSLCertVerificationError):
        remedy = Remedy(
            "Check this computer’s date and whether the network needs a login, or fetch it on "
            "another computer and load the file."
        )
    return _DownloadError(
        Message(
            "download-failed",
            "{url} could not be downloaded ({cause}).",
            url=url,
            cause=_described(cause),
            remedy=remedy,
        )
    )
