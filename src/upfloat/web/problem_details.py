"""A problem as data, for a program that calls the JSON API."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from upfloat.language import render
from upfloat.messages import Message, Named, Remedy
from upfloat.model import PlayerId

_JOINED = ("sentences", "lines")
"""The codes of messages that only join others. The first of those says what the problem is."""


class ProblemDetail(Struct):
    """One problem as data, so that no program has to read the sentences."""

    code: Annotated[str, Meta(description="It stays the same when the wording changes.")]
    text: Annotated[str, Meta(description="The problem in the language of Accept-Language.")]
    params: Annotated[dict[str, Any], Meta(description="The values in it. A player is an id.")]
    place: Annotated[
        dict[str, Any] | None, Meta(description="Where it is: key, source, line, column and so on.")
    ]
    ids: Annotated[list[int | str], Meta(description="The players or teams that it names.")]
    setting: Annotated[str | None, Meta(description="The setting that would fix it.")]


def problem_detail(problem: Message, ids: Mapping[PlayerId, PlayerId]) -> ProblemDetail:
    """Return a problem as data. `ids` are the caller's own, by those in the problem."""
    leading = next((part for part in problem.walk() if part.code not in _JOINED), problem)
    data = leading.to_data()
    settings = (part.setting for part in problem.walk() if isinstance(part, Remedy))
    return ProblemDetail(
        code=leading.code,
        text=render(problem),
        params={name: _param(value, ids) for name, value in data.get("params", {}).items()},
        place=problem.to_data().get("place") or data.get("place"),
        ids=[_json_id(ids.get(named, named)) for named in problem.ids],
        setting=next(filter(None, settings), None),
    )


def _json_id(entrant: PlayerId) -> int | str:
    return entrant if isinstance(entrant, int) else str(entrant)


def _param(value: Any, ids: Mapping[PlayerId, PlayerId]) -> Any:
    """Return a stored parameter for the API: a player by id, and any other message as text."""
    if isinstance(value, list):
        return [_param(item, ids) for item in value]
    if not isinstance(value, dict):
        return value
    message = Message.from_data(value)
    return ids.get(message.id, message.id) if isinstance(message, Named) else render(message)
