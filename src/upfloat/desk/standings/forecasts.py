"""Forecasts, made one at a time in another process, so that no result has to wait for them."""

import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Hashable
from typing import Any

from upfloat.analysis.forecast import Forecast, forecast
from upfloat.desk.errors import fault
from upfloat.desk.event import Section
from upfloat.desk.jobs import Job, Progress
from upfloat.desk.text import _
from upfloat.desk.workers import start_worker
from upfloat.errors import InputError, NoLegalPairingError, UpfloatError
from upfloat.model import Tournament

MOST_SECONDS = 300
_MOST_KEPT = 8
_GLANCE = 0.1
_USUAL_TOP = 3


def why_not(section: Section) -> str:
    """Empty if it can have one."""
    if section.tournament.team_rules:
        return _("Sorry, forecasts are made for individual events only, and this is a team event.")
    if section.is_finished:
        return _("The section is finished, so there is nothing left to forecast.")
    if len(section.tournament.players) < 2:
        return _("A forecast needs at least two players.")
    return ""


def usual_top(event: Tournament) -> int:
    return min(_USUAL_TOP, len(event.players))


def _work(tournament: Tournament, top: int, pipe: Any) -> None:
    """Sends the shares that are done, and then the forecast or the reason why there is none."""
    start_worker()
    if sys.platform != "win32":
        os.nice(10)
    try:
        pipe.send(forecast(tournament, top=top, progress=lambda n, of: pipe.send(n / of)))
    except (InputError, NoLegalPairingError) as error:
        pipe.send(str(error))


def _listen(pipe: Any, progress: Progress) -> Forecast:
    end, share = time.monotonic() + MOST_SECONDS, 0.0
    while time.monotonic() < end:
        progress(share)
        match pipe.recv() if pipe.poll(_GLANCE) else None:
            case float(done):
                share = done
            case str(problem):
                raise UpfloatError(problem)
            case Forecast() as found:
                return found
    raise UpfloatError(_("The forecast took too long and was stopped. Try in a later round."))


class Forecasting(Job[Forecast]):
    def __init__(self, tournament: Tournament, top: int) -> None:
        self.tournament, self.top = tournament, top
        super().__init__(self._in_process, _("The forecast was stopped."))

    def _in_process(self, progress: Progress) -> Forecast:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        given = self.tournament, self.top, theirs
        worker = context.Process(target=_work, args=given, daemon=True)
        try:
            with theirs:
                worker.start()
            return _listen(ours, progress)
        except (EOFError, OSError) as error:
            fault(error)
            text = _("The forecast broke off. The event is not affected. Try again.")
            raise UpfloatError(text) from error
        finally:
            if worker.pid:
                worker.kill()
                worker.join()
            ours.close()


class Forecasts:
    """The latest of each of a few sections."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Forecasting] = {}
        self._lock = threading.Lock()

    def latest(self, section: Hashable) -> Forecasting | None:
        return self._jobs.get(section)

    def start(self, section: Hashable, tournament: Tournament, top: int) -> Forecasting:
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
            self._jobs = dict([*others, (section, Forecasting(tournament, top))])
            return self._jobs[section]
