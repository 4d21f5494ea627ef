"""Forecasts for phones: one for everybody, made in another process and seldom made again."""

import time
from contextlib import suppress
from typing import NamedTuple

from upfloat.analysis.forecast import Forecast, usual_runs
from upfloat.desk.hall.public import PublicEvent, PublicSection
from upfloat.desk.rounds import roll_call
from upfloat.desk.standings.forecasts import Forecasting, position, unavailable_reason, usual_top
from upfloat.errors import InputError
from upfloat.model import Tournament

REST = 60.0
"""Seconds from one forecast of a round to the next."""
_WORK = 5_500_000  # enough for 3 points either way, with 300 players and nine rounds to play


class Made(NamedTuple):
    """A finished forecast, with the tournament that it was made from."""

    tournament: Tournament
    found: Forecast | None
    """None if there can be none."""

    def is_stale(self, section: PublicSection) -> bool:
        """Return whether the section has changed. The names may be in another language."""
        now = position(section.as_section())
        fields = (name for name in now._fields if name != "players")
        return any(getattr(now, name) != getattr(self.tournament, name) for name in fields)


def can_forecast(public: PublicSection) -> bool:
    """Return whether phones are offered a forecast. They are not once all games are played."""
    section = public.as_section()
    if unavailable_reason(section):
        return False
    return not roll_call.is_over(section) or bool(roll_call.open_boards(section))


class PublicForecasts:
    """One event's forecasts. A page only asks for one, and the watcher's thread does the rest."""

    def __init__(self) -> None:
        self._wanted: dict[int, Tournament] = {}
        self._made: dict[int, tuple[Made, float]] = {}
        self._running: tuple[int, Forecasting] | None = None

    def want(self, section: PublicSection) -> None:
        """Note that somebody has asked for this section's forecast."""
        self._wanted[section.id] = position(section.as_section())

    def have_news(self) -> bool:
        """Return whether a forecast has just been finished. Otherwise start one that is due."""
        if self._running:
            section, job = self._running
            if job.is_running:
                return False
            if job.is_wanted:
                self._made[section] = Made(job.tournament, job.found), time.monotonic()
            self._running = None
            return True
        for section in list(self._wanted):
            made, when = self._made.get(section, (None, 0.0))
            if made is None or time.monotonic() - when >= REST:
                tournament = self._wanted.pop(section)
                if made is None or made.tournament != tournament:
                    self._running = section, _start(tournament)
                    break
        return False

    def of(self, event: PublicEvent) -> dict[int, Made]:
        """Return the forecasts that are of this round, and have the names as they are shown now."""
        if not event.forecasts:
            self._wanted.clear()
        now = {
            section.id: _basis(section.tournament) for section in event.sections if event.forecasts
        }
        if self._running and now.get(self._running[0]) != _basis(self._running[1].tournament):
            self._running[1].stop(0)  # so that the new round's forecast need not wait for it
        self._made = {
            section: entry
            for section, entry in self._made.items()
            if now.get(section) == _basis(entry[0].tournament)
        }
        return {section: made for section, (made, _when) in self._made.items()}


def _start(tournament: Tournament) -> Forecasting:
    runs = None
    with suppress(InputError):  # which the forecast then meets too
        runs = usual_runs(tournament, _WORK)
    return Forecasting(tournament, usual_top(tournament), runs=runs)


def _basis(tournament: Tournament) -> object:
    return tournament.rounds_paired, tournament.players
