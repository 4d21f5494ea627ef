"""The JSON API: pairing and standings that store nothing, and the desk's actions."""

from functools import cache
from typing import Any

from litestar import Litestar, Response, Router, get
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig

from upfloat import __version__
from upfloat.desk.errors import FideModeError
from upfloat.errors import InputError, LimitError, NoLegalPairingError
from upfloat.messages import Message, Place
from upfloat.web import problems
from upfloat.web.api import events, folder, forecasts, stateless
from upfloat.web.api.answer_shapes import DraftJson, ForecastJson, StaleDraftJson
from upfloat.web.api.shapes import body_schemas, refer_to
from upfloat.web.api.tournament_shape import TournamentJson
from upfloat.web.context import DeskRequest

_ABOUT = "Swiss-system pairings, standings, and the actions of the arbiter's desk."  # not prose


@cache
def _description() -> dict[str, Any]:
    """Return the OpenAPI description.

    It is made by an app of its own, whose pages for reading it are never served, since they do not
    work offline.
    """
    config = OpenAPIConfig("Upfloat", __version__, description=_ABOUT, use_handler_docstrings=True)
    app = Litestar(ROUTES, request_class=DeskRequest, openapi_config=config, logging_config=None)
    found = app.openapi_schema.to_schema()
    schemas = found["components"]["schemas"]
    schemas |= body_schemas(
        events.Order,
        events.UndoOrder,
        events.NewEvent,
        events.RestoreOrder,
        events.Dismissal,
        folder.DuplicateOrder,
        *stateless.SHAPES,
        TournamentJson,
        DraftJson,
        StaleDraftJson,
        ForecastJson,
        forecasts.ForecastOrder,
    )
    # The handlers take these values as plain data, so their annotations do not describe them.
    for holder in events.NewEvent, events.SectionState, stateless.PrizeOrder:
        schemas[holder.__name__]["properties"]["tournament"] = refer_to(TournamentJson)
    schemas["SectionState"]["properties"]["draft"] = refer_to(
        DraftJson, StaleDraftJson, or_null=True
    )
    schemas["ForecastState"]["properties"]["forecast"] = refer_to(ForecastJson, or_null=True)
    paths = (*stateless.TOURNAMENT_PATHS, "/forecast")
    bodies: dict[str, type] = dict.fromkeys(paths, TournamentJson)
    for path, shape in (bodies | {"/events/{name}/actions": events.Order}).items():
        content = found["paths"][f"/api{path}"]["post"]["requestBody"]["content"]
        content["application/json"]["schema"] = refer_to(shape)
    # Every POST must be JSON, and a generated client says so only if it has a body to send.
    for operation in filter(None, (path.get("post") for path in found["paths"].values())):
        empty = {"application/json": {"schema": {"type": "object"}}}
        operation.setdefault("requestBody", {"content": empty, "required": True})
    return found


@get("/openapi.json", include_in_schema=False, sync_to_thread=True)
def description() -> dict[str, Any]:
    """Serve the OpenAPI description."""
    return _description()


def _shape_problems(error: HTTPException) -> list[Message]:
    """Return what the framework found wrong with a request, which it says only in English."""
    found = error.extra if isinstance(error.extra, list) else []
    reasons = [(entry.get("key"), entry["message"]) for entry in found] or [(None, error.detail)]
    return [
        Message("wrong-shape", "{reason}", reason=reason, place=Place(key=key) if key else None)
        for key, reason in reasons
    ]


def _error(request: DeskRequest, error: Exception) -> Response[dict[str, Any]]:
    """Answer any exception as JSON, with the caller's own ids."""
    if isinstance(error, RecursionError):
        error = LimitError(Message("request-too-deep", "The JSON is nested too deeply."))
    failure = problems.failure_of(request, error)
    ids = request.state.get("caller_ids", {})
    more: dict[str, object] = {}
    if isinstance(error, FideModeError):
        more["warnings"] = [warning._asdict() for warning in error.warnings]
    elif isinstance(error, NoLegalPairingError):
        more["players"] = [ids.get(player, player) for player in error.players]
        more["rules"] = error.rules
    elif isinstance(error, HTTPException) and failure.status == 400:
        failure = failure._replace(error=InputError(*_shape_problems(error)))
    return problems.error_response(failure, ids, **more)


_HANDLERS: dict[Any, Any] = {Exception: _error}

ROUTES = [
    Router(
        "/api",
        route_handlers=[
            description,
            *stateless.ROUTES,
            *events.ROUTES,
            *folder.ROUTES,
            *forecasts.ROUTES,
        ],
        exception_handlers=_HANDLERS,
    )
]
