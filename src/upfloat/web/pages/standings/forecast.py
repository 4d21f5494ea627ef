"""The chances of the top places and of next opponents, worked out on request."""

from collections.abc import Mapping
from typing import Any

from litestar import get, post

from upfloat.desk.players import finding
from upfloat.desk.standings import forecasts
from upfloat.desk.standings.forecasts import FORECASTS, Forecasting
from upfloat.errors import InputError
from upfloat.language import render
from upfloat.reports.forecast import forecast_report, leaders_table
from upfloat.reports.table import Cell
from upfloat.web.context import SECTION, At, DeskRequest, EventContext
from upfloat.web.pages.standings.shared import ROWS_A_PAGE
from upfloat.web.render import Html, page, redirect

_PATH = SECTION + "/forecast"


def _latest(at: EventContext) -> Forecasting | None:
    return FORECASTS.latest((at.file.path, at.section.id))


def _state(at: EventContext, job: Forecasting | None) -> dict[str, Any]:
    """Return how far a forecast has come, and whether the section has changed since it began."""
    return {
        "job": job,
        "is_running": job and job.is_running,
        "is_stale": job and job.is_stale(at.section),
        "leaders": job and job.so_far and leaders_table(job.tournament, job.so_far),
        "poll": at.url("forecast", "progress"),
    }


def _answer(at: EventContext, job: Forecasting) -> dict[str, Any] | None:
    if job.found is None:
        return None
    event, fields = job.tournament, at.request.fields
    player = (
        finding.player_by_id(event, fields.number("player")).id if fields.get("player") else None
    )
    report = forecast_report(event, job.found, player)
    ids: dict[Cell, object] = {event.number(entrant.id): entrant.id for entrant in event.players}
    start = at.url("forecast")

    def link(row: Mapping[str, Cell]) -> str | None:
        return f"{start}?player={ids[row['number']]}" if row["number"] in ids else None

    most = None if "all" in fields else ROWS_A_PAGE
    return {
        "when": report.heading[-1],
        "player": player,
        "players": [
            (entrant.id, event.named(entrant.id)) for entrant in finding.by_name(event.players)
        ],
        "tables": [table._replace(rows=table.rows[:most]) for table in report.tables],
        "is_cut": most and any(len(table.rows) > most for table in report.tables),
        "basis": " ".join(map(render, report.footer)),
        "links": {"name": link},
    }


@get(_PATH, sync_to_thread=True)
def forecast_page(request: DeskRequest, at: At) -> Html:
    """Show the latest forecast, or the form that starts one."""
    why_not = forecasts.unavailable_reason(at.section)
    job = None if why_not else _latest(at)
    state = _state(at, job)  # before the answer, which may come at any moment
    return page(
        request,
        "standings/forecast.html",
        why_not=why_not,
        **state,
        answer=job and _answer(at, job),
        top=job.top if job else forecasts.usual_top(at.tournament),
    )


@post(_PATH, sync_to_thread=True)
def start(request: DeskRequest, at: At) -> Html:
    """Start working out a forecast."""
    if why_not := forecasts.unavailable_reason(at.section):
        raise InputError(why_not)
    top = request.fields.number("top", forecasts.usual_top(at.tournament))
    event, wishes = forecasts.position(at.section), forecasts.wishes(at.section)
    FORECASTS.start((at.file.path, at.section.id), event, top, **wishes)
    return redirect(request, at.url("forecast"))


@post(f"{_PATH}/stop", sync_to_thread=True)
def stop(request: DeskRequest, at: At) -> Html:
    """Stop the forecast that is being worked out."""
    if job := _latest(at):
        job.stop()
    return redirect(request, at.url("forecast"))


@get(f"{_PATH}/progress", sync_to_thread=True)
def progress(request: DeskRequest, at: At) -> Html:
    """Show the estimate so far, or lead to the forecast once it is done."""
    state = _state(at, _latest(at))
    if state["is_running"]:
        return page(request, "standings/forecast_progress.html", **state)
    return redirect(request, at.url("forecast"))


ROUTES = [forecast_page, start, stop, progress]
