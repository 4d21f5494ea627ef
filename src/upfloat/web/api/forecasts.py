"""Forecasts as JSON. Each is made in another process, so that no result waits for one."""

import threading
from typing import Annotated, Any

from litestar import get, post
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct

from upfloat import formats
from upfloat.desk.event import Section
from upfloat.desk.players import caller_ids
from upfloat.desk.standings import forecasts
from upfloat.desk.standings.forecasts import FORECASTS, Forecasting
from upfloat.errors import InputError
from upfloat.language import render
from upfloat.messages import Message
from upfloat.reports.forecast import forecast_data
from upfloat.web.api import own_ids, shapes
from upfloat.web.api.answer_shapes import ForecastJson
from upfloat.web.api.shapes import TournamentBody, answers
from upfloat.web.api.stateless import with_worded_notes
from upfloat.web.context import DeskRequest

_STORED = "/events/{name:str}/{section:int}/forecast"
_ROUTE: dict[str, Any] = {"status_code": 200, "sync_to_thread": True}
_AT_THE_DESK: dict[str, Any] = {**_ROUTE, "tags": ["The desk"]}  # not prose
_ONE_CALLER = threading.Lock()  # since callers who wait take up the threads that enter results


class ForecastOrder(Struct, forbid_unknown_fields=True):
    """The forecast to start."""

    top: Annotated[int | None, Meta(description="How many places count as the top.")] = None


class ForecastState(Struct):
    """A section's latest forecast, as far as it has come."""

    is_running: bool
    percent: int
    is_stale: Annotated[bool, Meta(description="The section has changed since it was started.")]
    is_complete: Annotated[bool, Meta(description="If not, it has only the leaders so far.")]
    problem: Annotated[str | None, Meta(description="Why it ended early.")]
    forecast: Annotated[dict[str, Any] | None, Meta(description="None if it is stale.")]


@post(
    "/forecast",
    operation_id="forecast",
    responses=answers(ForecastJson, 413, 422),
    request_max_body_size=shapes.LARGEST_TOURNAMENT,
    tags=["Without storing"],  # not prose
    **_ROUTE,
)
def forecast(
    data: TournamentBody,
    tiebreaks: FromQuery[str | None] = None,
    top: FromQuery[int | None] = None,
    runs: FromQuery[int | None] = None,
    seed: FromQuery[int] = 0,
    edition: FromQuery[str | None] = None,
    unrated: FromQuery[int | None] = None,
) -> dict[str, Any]:
    """Give everybody's chances. One forecast is made at a time, for five minutes at most."""
    tournament = formats.from_dict(data)
    if not _ONE_CALLER.acquire(blocking=False):
        raise InputError(
            Message("forecast-busy", "Another forecast is being made. Try again shortly.")
        )
    try:
        ranking = {"tiebreaks": tiebreaks, "edition": edition, "unrated": unrated}
        job = Forecasting(tournament, top, runs=runs, seed=seed, **ranking)
        job.wait()
        job.stop()  # where nothing can wait, as in a browser
    finally:
        _ONE_CALLER.release()
    if job.found is None:
        raise InputError(job.problem)
    return with_worded_notes(forecast_data(tournament, job.found, None))


@post(_STORED, operation_id="startForecast", responses=answers(None, 404, 422), **_AT_THE_DESK)
def start(
    request: DeskRequest,
    name: FromPath[str],
    section: FromPath[int],
    data: JSONBody[ForecastOrder],
) -> ForecastState:
    """Start a section's forecast, unless this very one is made or being made."""
    file = request.folder.open(name)
    chosen = file.state().event.section(section)
    chosen.require_paired_normally()
    if why_not := forecasts.unavailable_reason(chosen):
        raise InputError(why_not)
    top = forecasts.usual_top(chosen.tournament) if data.top is None else data.top
    event, wishes = forecasts.position(chosen), forecasts.wishes(chosen)
    return _state(FORECASTS.start((file.path, section), event, top, **wishes), chosen)


@get(_STORED, operation_id="readForecast", responses=answers(None, 404, 422), **_AT_THE_DESK)
def read(request: DeskRequest, name: FromPath[str], section: FromPath[int]) -> ForecastState:
    """Return a section's latest forecast. While it runs, ask again to see it improve."""
    file = request.folder.open(name)
    chosen = file.state().event.section(section)
    if job := FORECASTS.latest((file.path, section)):
        return _state(job, chosen)
    return ForecastState(False, 0, False, False, None, None)


def _state(job: Forecasting, section: Section) -> ForecastState:
    is_running = job.is_running  # before the answer, which may come at any moment
    complete, is_stale, data = job.found, job.is_stale(section), None
    if (found := complete or job.so_far) and not is_stale:
        data = with_worded_notes(forecast_data(job.tournament, found, None))
        data = own_ids.answer_for_the_caller(data, caller_ids.outward(section))
    problem = render(job.problem) or None
    return ForecastState(is_running, job.percent, is_stale, bool(complete), problem, data)


ROUTES = [forecast, start, read]
