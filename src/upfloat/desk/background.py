"""Long work, such as a forecast, and the one interface through which it is run."""

import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Generic, Protocol, TypeVar

from upfloat.desk.errors import log_fault
from upfloat.errors import UpfloatError

RUNS_INLINE = sys.platform in ("emscripten", "wasi")
"""Whether Python has neither threads nor processes here, as in a browser."""

Progress = Callable[..., None]
"""A function that is told the share of the work that is done, and then perhaps a new estimate of
its answer. It may raise, to stop the work."""

_Answer = TypeVar("_Answer")


class Suspended(BaseException):
    """A runner that cannot wait raises this in `isolate`, and runs the task again later."""


class Runner(Protocol):
    """The three ways in which long work can be run. `default_runner` gives this platform's."""

    def start(self, task: Callable[[], None]) -> None:
        """Start the task, and if possible return before it has ended."""

    def isolate(self, work: Callable[[Progress], _Answer], progress: Progress) -> _Answer:
        """Return the answer of work that must not slow the rest of the program down.

        The work and its answer must be picklable. Raise `ChildProcessError` if its process dies.
        """

    def pool(
        self, size: int
    ) -> AbstractContextManager[Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]]:
        """Provide a function like `map` that works on up to `size` items at once."""


class InlineRunner:
    """A `Runner` that does all work at once, in the caller's thread."""

    def start(self, task: Callable[[], None]) -> None:
        """Run the task to its end."""
        task()

    def isolate(self, work: Callable[[Progress], _Answer], progress: Progress) -> _Answer:
        """Return the answer of the work."""
        return work(progress)

    def pool(self, size: int) -> AbstractContextManager[Callable[..., Iterable[Any]]]:
        """Provide the ordinary `map`."""
        return nullcontext(map)


_without_threads: Runner = InlineRunner()


def use_runner(runner: Runner) -> None:
    """Use this runner where there are no threads, as the browser app does."""
    global _without_threads
    _without_threads = runner


def default_runner() -> Runner:
    """Return a runner that uses threads and processes, if this platform has them."""
    if RUNS_INLINE:
        return _without_threads
    from upfloat.desk.processes import ParallelRunner  # a browser cannot import this

    return ParallelRunner()


class BackgroundJob(Generic[_Answer]):
    """Work that starts at once, and ends with what it has `found` or with a `problem`."""

    def __init__(self, work: Callable[[Progress], _Answer], when_stopped: str) -> None:
        self.percent, self.problem = 0, ""
        self.found: _Answer | None = None
        self.so_far: _Answer | None = None
        """The work's latest estimate of its answer, if it makes any."""
        self.is_wanted, self._when_stopped = True, when_stopped
        self._ended = threading.Event()
        self._task = lambda: self._run(work)
        default_runner().start(self._task)

    @property
    def is_running(self) -> bool:
        """Return whether the work has still to end."""
        return not self._ended.is_set()

    def wait(self, seconds: float | None = None) -> None:
        """Wait until the work ends, or for at most so many seconds."""
        if not RUNS_INLINE:
            self._ended.wait(seconds)
        elif self.is_running:  # it is suspended, and nothing else can run while this waits
            default_runner().start(self._task)

    def stop(self, seconds: float | None = None) -> None:
        """Have the work stop when it next reports its progress, and `wait` for that."""
        self.is_wanted = False
        self.wait(seconds)

    def _progress(self, share: float, so_far: _Answer | None = None) -> None:
        if not self.is_wanted:
            raise UpfloatError(self._when_stopped)
        self.percent = int(100 * share)
        if so_far is not None:
            self.so_far = so_far

    def _run(self, work: Callable[[Progress], _Answer]) -> None:
        try:
            self.found = work(self._progress)
        except UpfloatError as error:
            self.problem = error.message
        except OSError as error:
            self.problem = str(error)
        except Exception as error:
            self.problem = log_fault(error)
        self._ended.set()
