"""Forecasts, made one at a time in another process, so that no result has to wait for them."""

import logging
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Hashable
from typing import Any

from upfloat.analysis.forecast import Forecast, forecast
from upfloat.desk.text import _
from upfloat.desk.workers import start_worker
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.model import Tournament

MOST_SECONDS = 300
_MOST_KEPT = 8
_GLANCE = 0.1


def _work(tournament: Tournament, top: int, pipe: Any) -> None:
    """Sends percentages, and then the forecast or the reason why there is none."""
    start_worker()
    if sys.platform != "win32":
        os.nice(10)
    try:
        pipe.send(forecast(tournament, top=top, progress=lambda n, of: pipe.send(100 * n // of)))
    except (InputError, NoLegalPairingError) as error:
        pipe.send(str(error))


class Job:
    """It ends with what it has `found`, or with a `problem`."""

    def __init__(self, tournament: Tournament, top: int) -> None:
        self.tournament, self.top = tournament, top
        self.percent, self.problem = 0, ""
        self.found: Forecast | None = None
        self._is_wanted = True
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def wait(self) -> None:
        self._thread.join()

    def stop(self) -> None:
        self._is_wanted = False
        self.wait()

    def _watch(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        worker = context.Process(
            target=_work, args=(self.tournament, self.top, theirs), daemon=True
        )
        try:
            with theirs:
                worker.start()
            self.problem = self._listen(ours)
        except (EOFError, OSError):
            logging.getLogger("upfloat").exception("A forecast failed")
            self.problem = _("The forecast broke off. The event is not affected. Try again.")
        finally:
            if worker.pid:
                worker.kill()
                worker.join()
            ours.close()

    def _listen(self, pipe: Any) -> str:
        end = time.monotonic() + MOST_SECONDS
        while self._is_wanted:
            if time.monotonic() > end:
                return _("The forecast took too long and was stopped. Try in a later round.")
            match pipe.recv() if pipe.poll(_GLANCE) else None:
                case int(percent):
                    self.percent = percent
                case str(problem):
                    return problem
                case Forecast() as found:
                    self.found = found
                    return ""
        return _("The forecast was stopped.")


class Forecasts:
    """The latest of each of a few sections."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job] = {}
        self._lock = threading.Lock()

    def latest(self, section: Hashable) -> Job | None:
        return self._jobs.get(section)

    def start(self, section: Hashable, tournament: Tournament, top: int) -> Job:
        """Unless this very forecast is made, or being made."""
        with self._lock:
            old = self._jobs.get(section)
            if old and (old.tournament, old.top) == (tournament, top) and not old.problem:
                return old
            if any(job.is_running and job is not old for job in self._jobs.values()):
                raise InputError(_("Another section’s forecast is being made. Try again shortly."))
            if old:
                old.stop()
            others = [it for it in self._jobs.items() if it[0] != section][1 - _MOST_KEPT :]
            self._jobs = dict([*others, (section, Job(tournament, top))])
            return self._jobs[section]
