"""One load at a time, in the background, so that the desk goes on working meanwhile."""

import logging
from collections.abc import Callable
from pathlib import Path
from threading import Lock, Thread

from upfloat.desk.rating_lists.shelf import Loaded, Progress, Shelf
from upfloat.desk.text import _
from upfloat.errors import InputError, UpfloatError

Work = Callable[[Progress], tuple[Loaded, list[str]]]

_latest: dict[Path, "Load"] = {}
_starting = Lock()


class _StoppedError(UpfloatError):
    pass


class Load:
    def __init__(self, what: str, work: Work) -> None:
        self.what, self.percent = what, 0
        self.loaded: Loaded | None = None
        self.remarks: list[str] = []
        """Its notes, or if nothing was loaded, why not."""
        self.is_stopped = False
        self.thread = Thread(target=self._run, args=(work,), daemon=True)

    def _progress(self, share: float) -> None:
        if self.is_stopped:
            raise _StoppedError(_("You stopped it."))
        self.percent = int(100 * share)

    def _run(self, work: Work) -> None:
        try:
            self.loaded, self.remarks = work(self._progress)
        except (UpfloatError, OSError) as error:
            self.remarks = str(error).split("\n")
        except Exception as error:
            logging.getLogger("upfloat").exception("A fault in Upfloat itself")
            self.remarks = [_("A fault in Upfloat itself: {fault}").format(fault=repr(error)[:300])]


def running(shelf: Shelf) -> Load | None:
    load = _latest.get(shelf.path)
    return load if load and load.thread.is_alive() else None


def outcome(shelf: Shelf) -> Load | None:
    """The load that has ended, once."""
    with _starting:
        return None if running(shelf) else _latest.pop(shelf.path, None)


def start(shelf: Shelf, what: str, work: Work) -> None:
    with _starting:
        if running(shelf):
            raise InputError(_("Another list is being loaded. Wait for it, or stop it."))
        _latest[shelf.path] = load = Load(what, work)
        load.thread.start()
