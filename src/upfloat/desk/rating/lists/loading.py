"""One load at a time, in the background, so that the desk goes on working meanwhile."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock

from upfloat.desk.background import BackgroundJob, Progress
from upfloat.desk.rating.lists.store import Loaded, RatingListStore
from upfloat.errors import InputError
from upfloat.messages import Message

Work = Callable[[Progress], tuple[Loaded, list[str]]]

_latest: dict[Path, "Load"] = {}
_starting = Lock()


class Load(BackgroundJob[tuple[Loaded, list[str]]]):
    """The loading of one rating list in the background."""

    def __init__(self, what: str, work: Work) -> None:
        super().__init__(work, Message("list-load-stopped", "You stopped it."))
        self.what = what

    @property
    def loaded(self) -> Loaded | None:
        """The list, once it has been loaded."""
        return self.found[0] if self.found else None

    @property
    def remarks(self) -> list[str]:
        """Its notes, or if nothing was loaded, why not."""
        if self.found:
            return self.found[1]
        if isinstance(self.problem, Message) and self.problem.code == "lines":
            return list(self.problem.params["parts"])
        return [self.problem]


def running(store: RatingListStore) -> Load | None:
    """Return the load that is under way in this store, or None."""
    load = _latest.get(store.path)
    return load if load and load.is_running else None


def outcome(store: RatingListStore) -> Load | None:
    """Return the load that has ended and forget it, so that it is reported only once."""
    with _starting:
        return None if running(store) else _latest.pop(store.path, None)


def start(store: RatingListStore, what: str, work: Work) -> None:
    """Start a load. Raise `InputError` if another is under way."""
    with _starting:
        if running(store):
            raise InputError(
                Message(
                    "list-load-running", "Another list is being loaded. Wait for it, or stop it."
                )
            )
        _latest[store.path] = Load(what, work)
