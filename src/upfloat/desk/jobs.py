"""Long work in the background, so that the desk goes on meanwhile."""

from collections.abc import Callable
from threading import Thread
from typing import Generic, TypeVar

from upfloat.desk.errors import fault
from upfloat.errors import UpfloatError

Progress = Callable[[float], None]
"""Is told the share that is done. It may raise, to stop the work."""

_Found = TypeVar("_Found")


class Job(Generic[_Found]):
    """It starts at once, and ends with what it has `found`, or with a `problem`."""

    def __init__(self, work: Callable[[Progress], _Found], when_stopped: str) -> None:
        self.percent, self.problem = 0, ""
        self.found: _Found | None = None
        self._is_wanted, self._when_stopped = True, when_stopped
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def stop(self, seconds: float | None = None) -> None:
        """Waits so long for it to end."""
        self._is_wanted = False
        self.wait(seconds)

    def _progress(self, share: float) -> None:
        if not self._is_wanted:
            raise UpfloatError(self._when_stopped)
        self.percent = int(100 * share)

    def _run(self, work: Callable[[Progress], _Found]) -> None:
        try:
            self.found = work(self._progress)
        except (UpfloatError, OSError) as error:
            self.problem = str(error)
        except Exception as error:
            self.problem = fault(error)
