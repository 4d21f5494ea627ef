"""The runner that uses threads and processes. Its processes ignore Ctrl-C and end with ours."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any, TypeVar, cast

from upfloat.errors import InputError, NoLegalPairingError, UpfloatError
from upfloat.messages import Message

MOST_JOBS = 61  # as many as Windows can wait for

_CONTEXT = multiprocessing.get_context("spawn")  # so that every platform behaves alike
_POLL_SECONDS = 0.1

_Answer = TypeVar("_Answer")
_Report = Callable[..., None]


def cores() -> int:
    """Return the number of cores that this process may use."""
    if sys.platform == "linux":
        return min(MOST_JOBS, len(os.sched_getaffinity(0)))
    return min(MOST_JOBS, os.cpu_count() or 1)


class ParallelRunner:
    """The `background.Runner` of every platform that has threads and processes."""

    def start(self, task: Callable[[], None]) -> None:
        """Start the task in a thread."""
        Thread(target=task, daemon=True).start()

    def isolate(self, work: Callable[[_Report], _Answer], progress: _Report) -> _Answer:
        """Return the answer of the work, from a process that is killed if `progress` raises."""
        try:
            receiver, sender = _CONTEXT.Pipe(duplex=False)
            with receiver:
                with sender:
                    process = start_process(_send_answer, work, sender, daemon=True)
                try:
                    return cast(_Answer, _receive_answer(receiver, progress))
                finally:
                    process.kill()  # before the pipe is closed, or it would print a traceback
                    process.join()
        except (EOFError, OSError) as error:
            raise ChildProcessError(
                Message("process-gave-no-answer", "The process ended without an answer.")
            ) from error

    @contextmanager
    def pool(self, size: int) -> Iterator[Callable[..., Iterable[Any]]]:
        """Provide a function like `map`, whose processes are started when they are first needed."""
        executor: ProcessPoolExecutor | None = None

        def spread(work: Callable[[Any], Any], items: list[Any]) -> Iterable[Any]:
            nonlocal executor
            if size == 1 or len(items) < 2:
                return map(work, items)
            executor = executor or ProcessPoolExecutor(size, _CONTEXT, _become_worker)
            with _interrupts_held():
                return executor.map(work, items)

        try:
            yield spread
        finally:
            if executor:
                with _interrupts_held():
                    executor.shutdown(cancel_futures=True)
                    executor = None
                    gc.collect()  # frees the semaphores, since the program ends without tidying up


def start_process(target: Callable[..., None], *arguments: object, daemon: bool) -> BaseProcess:
    """Start a process that calls `target`. A daemon cannot start processes of its own."""
    process = _CONTEXT.Process(target=_run_as_worker, args=(target, *arguments), daemon=daemon)
    process.start()
    return process


def _send_answer(work: Callable[[_Report], object], pipe: Any) -> None:
    """Do the work at a low priority. Send its progress, and then its answer or its problem."""
    if sys.platform != "win32":
        os.nice(10)
    try:
        pipe.send(("answer", work(lambda *news: pipe.send(("progress", news)))))
    except (InputError, NoLegalPairingError) as error:
        pipe.send(("problem", error.message))


def _receive_answer(pipe: Any, progress: _Report) -> object:
    """Return what `_send_answer` finds. Call `progress` often, even when there is no news."""
    news = (0.0,)
    while True:
        progress(*news)
        if pipe.poll(_POLL_SECONDS):
            kind, content = pipe.recv()
            if kind == "answer":
                return content
            if kind == "problem":
                raise UpfloatError(content)
            news = content


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Make Ctrl-C wait until afterwards. A worker inherits this, and so is deaf while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run_as_worker(target: Callable[..., None], *arguments: object) -> None:
    _become_worker()
    target(*arguments)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this process when its parent ends, or it would wait for ever after a kill."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
