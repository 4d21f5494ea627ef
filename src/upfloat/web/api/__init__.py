"""The JSON API: pairing and standings that store nothing, and the desk's actions."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from litestar import Litestar, Response, Router, get
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig

from upfloat import __version__
from upfloat.desk.errors import FideModeError
from upfloat.errors import InputError, LimitError, NoLegalPairingError, UpfloatError
from upfloat.language import render
from upfloat.messages import Message, Named
from upfloat.model import PlayerId
from upfloat.web import problems
from upfloat.web.api import events, stateless
from upfloat.web.api.advice import advised, for_path
from upfloat.web.api.answer_shapes import DraftJson, StaleDraftJson
from upfloat.web.api.shapes import body_schemas, refer_to
from upfloat.web.api.tournament_shape import TournamentJson
from upfloat.web.context import DeskRequest

_ABOUT = "Swiss-system pairings, standings, and the actions of the arbiter's desk."


@cache
def _description() -> dict[str, Any]:
    """From an app of its own, whose pages for reading it are never served: they are not offline."""
    config = OpenAPIConfig("Upfloat", __version__, description=_ABOUT, use_handler_docstrings=True)
    app = Litestar(ROUTES, request_class=DeskRequest, openapi_config=config, logging_config=None)
    found = app.openapi_schema.to_schema()
    schemas = found["components"]["schemas"]
    schemas |= body_schemas(
        events.Order,
        events.UndoOrder,
        events.NewEvent,
        *stateless.SHAPES,
        TournamentJson,
        DraftJson,
        StaleDraftJson,
    )
    # The handlers take these values as plain data, so their annotations do not describe them.
    for holder in events.NewEvent, events.SectionState, stateless.PrizeOrder:
        schemas[holder.__name__]["properties"]["tournament"] = refer_to(TournamentJson)
    schemas["SectionState"]["properties"]["draft"] = refer_to(
        DraftJson, StaleDraftJson, or_null=True
    )
    bodies: dict[str, type] = dict.fromkeys(stateless.TOURNAMENT_PATHS, TournamentJson)
    for path, shape in (bodies | {"/events/{name}/actions": events.Order}).items():
        content = found["paths"][f"/api{path}"]["post"]["requestBody"]["content"]
        content["application/json"]["schema"] = refer_to(shape)
    return found


@get("/openapi.json", include_in_schema=False, sync_to_thread=True)
def description() -> dict[str, Any]:
    return _description()


def _detail(problem: Message, ids: Mapping[PlayerId, PlayerId]) -> dict[str, Any]:
    """Return a problem as data: its code, its values, its place and the ids that it names."""
    data = problem.to_data()
    setting = problem.remedy.setting if problem.remedy else ""
    return {
        "code": problem.code,
        "text": render(problem),
        "params": {name: _param(value, ids) for name, value in data.get("params", {}).items()},
        "place": data.get("place"),
        "ids": [ids.get(named, named) for named in problem.ids],
        "setting": setting or None,
    }


def _param(value: Any, ids: Mapping[PlayerId, PlayerId]) -> Any:
    """Return a stored parameter for the API: a player by id, and any other message as text."""
    if isinstance(value, list):
        return [_param(item, ids) for item in value]
    if not isinstance(value, dict):
        return value
    message = Message.from_data(value)
    return ids.get(message.id, message.id) if isinstance(message, Named) else render(message)


def _error(request: DeskRequest, error: Exception) -> Response[dict[str, Any]]:
    if isinstance(error, RecursionError):
        error = LimitError("The JSON is nested too deeply.")
    status, kind, sentences = problems.problem_of(request, error)
    content: dict[str, Any] = {"error": kind, "problems": sentences}
    advice = for_path(request.url.path)
    ids = request.state.get("caller_ids", {})
    if isinstance(error, InputError):
        content["problems"] = advised(error.problems[:100], advice)
        if isinstance(error, FideModeError):
            content["warnings"] = [warning._asdict() for warning in error.warnings]
    elif isinstance(error, NoLegalPairingError):
        content["problems"] = advised(render(error.message).split("\n"), advice)
        content |= {
            "players": [ids.get(player, player) for player in error.players],
            "rules": error.rules,
        }
    elif isinstance(error, HTTPException) and status == 400:
        places = error.extra if isinstance(error.extra, list) else []
        content["problems"] = [f"{it.get('key')}: {it['message']}" for it in places] or [
            error.detail
        ]
    if isinstance(error, UpfloatError):
        content["details"] = [_detail(problem, ids) for problem in error.problems[:100]]
    return Response(content, status_code=status)


_HANDLERS: dict[Any, Any] = {Exception: _error}

ROUTES = [
    Router(
        "/api",
        route_handlers=[description, *stateless.ROUTES, *events.ROUTES],
        exception_handlers=_HANDLERS,
    )
]
