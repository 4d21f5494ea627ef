"""Worker processes that are started when needed, stay silent at Ctrl-C and outlive nobody."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread
from typing import Self, TypeVar

MOST_JOBS = 61  # as many as Windows can wait for

_Answer = TypeVar("_Answer")


def cores() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return min(MOST_JOBS, len(os.sched_getaffinity(0)))
    return min(MOST_JOBS, os.cpu_count() or 1)


class Workers:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def map(self, work: Callable[[range], _Answer], batches: list[range]) -> Iterable[_Answer]:
        if self._jobs == 1 or len(batches) < 2:
            return map(work, batches)
        if self._pool is None:  # spawned, so that every platform behaves alike
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._jobs, context, start_worker)
        with _interrupts_held():
            return self._pool.map(work, batches)

    def __exit__(self, *error: object) -> None:
        if self._pool:
            with _interrupts_held():
                self._pool.shutdown(cancel_futures=True)
                self._pool = None
                gc.collect()  # frees the semaphores, since the program ends without tidying up


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C waits until afterwards. A worker inherits this, and so is deaf while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Or the workers of a program that is killed would wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
