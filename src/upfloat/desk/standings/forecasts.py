"""Forecasts, made one at a time in another process, so that no result has to wait for them."""

import threading
import time
from collections.abc import Hashable
from functools import partial
from typing import Any

from upfloat.analysis.forecast import Forecast, forecast
from upfloat.desk.background import BackgroundJob, Progress, default_runner
from upfloat.desk.errors import log_fault
from upfloat.desk.event import Section
from upfloat.desk.rounds import drafts
from upfloat.errors import InputError, UpfloatError
from upfloat.messages import Message
from upfloat.model import ByeKind, Tournament

MOST_SECONDS = 300
_MOST_KEPT = 8
_USUAL_TOP = 3
_LEADERS = 10


def unavailable_reason(section: Section) -> str:
    """Return why this section can have no forecast, or "" if it can have one."""
    if section.tournament.team_rules:
        return Message(
            "no-team-forecast",
            "Sorry, forecasts are made for individual events only, and this is a team event.",
        )
    if section.is_finished:
        return Message(
            "nothing-to-forecast", "The section is finished, so there is nothing left to forecast."
        )
    if len(section.tournament.players) < 2:
        return Message("forecast-needs-two", "A forecast needs at least two players.")
    return ""


def usual_top(event: Tournament) -> int:
    """Return how many of the top places a forecast covers by default."""
    return min(_USUAL_TOP, len(event.players))


def position(section: Section) -> Tournament:
    """Return the tournament to play out. The spare player rests whenever the numbers are odd."""
    event = section.tournament
    if section.spare is None:
        return event
    for number in range(event.rounds_paired + 1, (event.total_rounds or 0) + 1):
        if drafts.resting(section._replace(tournament=event), number) is not None:
            event = event.with_bye(number, section.spare, ByeKind.ZERO_POINT)
    return event


def wishes(section: Section) -> dict[str, Any]:
    """Return the options of `forecast` that say whom the organiser keeps apart."""
    return {"apart": section.apart, "apart_until": section.apart_until} if section.apart else {}


def _forecast(tournament: Tournament, options: dict[str, Any], progress: Progress) -> Forecast:
    share = 0.0

    def tell_share(done: int, total: int) -> None:
        nonlocal share
        progress(share := done / total)

    def tell_leaders(found: Forecast) -> None:  # and no more, since the desk has to unpack it
        progress(share, found._replace(prospects=found.prospects[:_LEADERS]))

    return forecast(tournament, **options, progress=tell_share, so_far=tell_leaders)


class Forecasting(BackgroundJob[Forecast]):
    """A forecast that is being made in the background, for at most `MOST_SECONDS`.

    Its estimate `so_far` has only the leaders. The `options` are those of `forecast`.
    """

    def __init__(self, tournament: Tournament, top: int | None, **options: Any) -> None:
        self.tournament, self.top, self.options = tournament, top, options
        self._deadline = time.monotonic() + MOST_SECONDS
        super().__init__(self._make, Message("forecast-stopped", "The forecast was stopped."))

    def is_stale(self, section: Section) -> bool:
        """Return whether the section has changed in a way that could change this forecast."""
        return (self.tournament, self.options) != (position(section), wishes(section))

    def _make(self, progress: Progress) -> Forecast:
        def progress_in_time(share: float, so_far: Forecast | None = None) -> None:
            if time.monotonic() >= self._deadline:
                text = Message(
                    "forecast-too-long",
                    "The forecast took too long and was stopped. Try in a later round.",
                )
                raise UpfloatError(text)
            progress(share, so_far)

        work = partial(_forecast, self.tournament, {"top": self.top, **self.options})
        try:
            return default_runner().isolate(work, progress_in_time)
        except ChildProcessError as error:
            log_fault(error)
            text = Message(
                "forecast-broke-off",
                "The forecast failed. The event is not affected. Try again.",
            )
            raise UpfloatError(text) from error


class Forecasts:
    """The latest forecast of each of a few sections."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Forecasting] = {}
        self._lock = threading.Lock()

    def latest(self, section: Hashable) -> Forecasting | None:
        """Return the section's latest forecast, whether it has ended or not, or None."""
        return self._jobs.get(section)

    def start(
        self, section: Hashable, tournament: Tournament, top: int, **options: Any
    ) -> Forecasting:
        """Start a forecast and return it, unless this very one is made or being made."""
        with self._lock:
            old = self._jobs.get(section)
            asked = tournament, top, options
            if old and (old.tournament, old.top, old.options) == asked and not old.problem:
                return old
            if any(job.is_running and job is not old for job in self._jobs.values()):
                raise InputError(
                    Message(
                        "forecast-running",
                        "Another section’s forecast is being made. Try again shortly.",
                    )
                )
            if old:
                old.stop()
            others = [item for item in self._jobs.items() if item[0] != section][1 - _MOST_KEPT :]
            self._jobs = dict([*others, (section, Forecasting(tournament, top, **options))])
            return self._jobs[section]


FORECASTS = Forecasts()
"""Those of this desk, by the event's path and the section's id."""
