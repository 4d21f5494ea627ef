"""The runner of a browser, which has no threads but can start a second Python in a worker."""

import pickle
from collections.abc import Callable
from typing import Any, TypeVar, cast

from upfloat.desk.background import InlineRunner, Progress, Suspended
from upfloat.errors import InputError, NoLegalPairingError, UpfloatError
from upfloat.messages import Message

_Answer = TypeVar("_Answer")
_Task = Callable[[], None]


class WorkerRunner(InlineRunner):
    """A `Runner` that isolates work in a worker.

    Nothing can wait for that worker. So `isolate` suspends its task, and the task is run again
    from its beginning whenever the worker has news.
    """

    def __init__(self, start_worker: Callable[[bytes, Callable[[str, Any], None]], Any]) -> None:
        """Take a function that starts a worker for pickled work, with a listener for its news."""
        self._start_worker = start_worker
        self._current: _Task | None = None
        self._workers: dict[_Task, Any] = {}
        self._news: dict[_Task, tuple[str, Any]] = {}

    def start(self, task: _Task) -> None:
        """Run the task until it ends or is suspended."""
        self._current = task
        try:
            task()
        except Suspended:
            return
        finally:
            self._current = None
        self._news.pop(task, None)
        if worker := self._workers.pop(task, None):
            worker.terminate()

    def isolate(self, work: Callable[[Progress], _Answer], progress: Progress) -> _Answer:
        """Return the worker's answer. Raise `Suspended` until there is one.

        A request is no task and cannot be suspended, so its work is done at once.
        """
        task = self._current
        if task is None:
            return work(progress)

        def hear(kind: str, content: Any) -> None:
            if task in self._workers:
                self._news[task] = kind, content
                self.start(task)

        if task not in self._workers:
            self._workers[task] = self._start_worker(pickle.dumps(work), hear)
        if task not in self._news:
            progress(0.0)
            raise Suspended
        kind, content = self._news[task]
        if kind == "progress":
            progress(*pickle.loads(content.to_bytes()))
            raise Suspended
        if kind == "failure":
            raise ChildProcessError(content)
        answer = pickle.loads(content.to_bytes())
        if isinstance(answer, Message):
            raise UpfloatError(answer)
        return cast(_Answer, answer)


def do_work(work: Any, tell: Callable[[bytes], None]) -> bytes:
    """Do pickled work in the second worker, and return its answer or its problem, pickled.

    `tell` is given its progress, which is pickled too.
    """
    try:
        return pickle.dumps(pickle.loads(work.to_bytes())(lambda *news: tell(pickle.dumps(news))))
    except (InputError, NoLegalPairingError) as error:
        return pickle.dumps(error.message)
