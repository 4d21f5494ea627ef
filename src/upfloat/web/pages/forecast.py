"""The chances of the top places and of next opponents, worked out on request."""

from collections.abc import Mapping
from typing import Any

from litestar import get, post

from upfloat.analysis import words
from upfloat.desk.finding import by_name
from upfloat.desk.forecasts import Forecasts, Job
from upfloat.desk.text import _
from upfloat.errors import InputError
from upfloat.reports.forecast import forecast_report
from upfloat.reports.table import Cell
from upfloat.web.context import At, Place, Visit
from upfloat.web.pages.standings_shared import ROWS_A_PAGE, entrant_of, minor
from upfloat.web.render import Html, go, page

FORECASTS = Forecasts()
_PATH = "/events/{name:str}/{section:int}/forecast"
_USUAL_TOP = 3


def _latest(at: Place) -> Job | None:
    return FORECASTS.latest((at.file.path, at.section.id))


def _why_not(at: Place) -> str:
    if at.tournament.team_rules:
        return _("Sorry, forecasts are made for individual events only, and this is a team event.")
    if at.section.is_finished:
        return _("The section is finished, so there is nothing left to forecast.")
    if len(at.tournament.players) < 2:
        return _("A forecast needs at least two players.")
    return ""


def _answer(at: Place, job: Job) -> dict[str, Any] | None:
    if job.found is None:
        return None
    event, fields = job.tournament, at.request.fields
    player = entrant_of(event, fields.number("player")).id if fields.get("player") else None
    report = forecast_report(event, job.found, player)
    ids: dict[Cell, object] = {event.number(it.id): it.id for it in event.players}
    start = at.url("forecast")

    def link(row: Mapping[str, Cell]) -> str | None:
        return f"{start}?player={ids[row['number']]}" if row["number"] in ids else None

    most = None if "all" in fields else ROWS_A_PAGE
    return {
        "when": report.heading[-1],
        "player": player,
        "players": [(it.id, words.name(event, it.id)) for it in by_name(event.players)],
        "tables": [it._replace(rows=it.rows[:most]) for it in report.tables],
        "is_cut": most and any(len(it.rows) > most for it in report.tables),
        "basis": " ".join(report.footer).replace("; more --runs narrow them", ""),
        "links": {"name": link},
    }


@get(_PATH, sync_to_thread=True)
def forecast_page(request: Visit, at: At) -> Html:
    why_not = _why_not(at)
    job = None if why_not else _latest(at)
    is_running = job and job.is_running  # before the answer, which may come at any moment
    return page(
        request,
        "tables/forecast.html",
        why_not=why_not,
        minor=minor,
        job=job,
        is_running=is_running,
        is_stale=job and job.tournament != at.tournament,
        answer=job and _answer(at, job),
        top=job.top if job else min(_USUAL_TOP, len(at.tournament.players)),
    )


@post(_PATH, sync_to_thread=True)
def start(request: Visit, at: At) -> Html:
    if why_not := _why_not(at):
        raise InputError(why_not)
    top = request.fields.number("top", min(_USUAL_TOP, len(at.tournament.players)))
    FORECASTS.start((at.file.path, at.section.id), at.tournament, top)
    return go(request, at.url("forecast"))


@post(f"{_PATH}/stop", sync_to_thread=True)
def stop(request: Visit, at: At) -> Html:
    if job := _latest(at):
        job.stop()
    return go(request, at.url("forecast"))


@get(f"{_PATH}/progress", sync_to_thread=True)
def progress(request: Visit, at: At) -> Html:
    job = _latest(at)
    if job and job.is_running:
        return page(request, "tables/progress.html", job=job)
    return go(request, at.url("forecast"))


ROUTES = [forecast_page, start, stop, progress]
