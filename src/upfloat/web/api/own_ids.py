"""Translating between the desk's ids and the caller's own, in actions and in answers."""

import re
from collections.abc import Mapping
from typing import Any

from upfloat.desk.event import Section
from upfloat.desk.players import caller_ids
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import PlayerId

_ID_FIELDS = {"player", "other", "team", "white", "black", "bye", "pins"}
_ID_FIELDS |= {"players", "white_players", "black_players"}
_DESK_ID = re.compile("[1-9][0-9]{0,8}")
ENTRY_FIELDS = ("white_entry", "black_entry")
"""The fields that hold the id of a section, and then a player's id in that section."""


def unknown_id(given: object) -> InputError:
    """Return the error for an id that no player or team has."""
    return InputError(
        Message("unknown-caller-id", "There is no player or team with the id {id!r}.", id=given)
    )


def holds_ids(action: object, field: str) -> bool:
    """Return whether this field of an action is the id of a player or team, or a list of them."""
    return field in _ID_FIELDS and action != "set-scoring"  # whose `bye` is a number of points


def is_keyed_by_ids(action: object, field: str) -> bool:
    """Return whether this field of an action is an object whose keys are ids."""
    return field == "values" and action != "set-options"  # whose keys are the options' names


def _for_the_desk(value: object, ids: Mapping[PlayerId, PlayerId]) -> object:
    """Return the desk's id for one of the caller's, or its ids for a list of them."""
    if isinstance(value, list):
        return [_for_the_desk(item, ids) for item in value]
    if isinstance(value, bool) or not isinstance(value, int | str):
        return value
    if value not in ids and value != 0:  # in a line-up, 0 is an empty board
        raise unknown_id(value)
    return ids.get(value, 0)


def entries_for_the_desk(action: dict[str, Any], section: Section) -> dict[str, Any]:
    """Return an action with the desk's ids in those of its entries that are of this section."""
    translated = dict(action)
    for field in ENTRY_FIELDS:
        match action.get(field):
            case [named, player] if str(named) == str(section.id):
                translated[field] = [named, _for_the_desk(player, caller_ids.inward(section))]
    return translated


def action_for_the_desk(action: dict[str, Any], ids: Mapping[PlayerId, PlayerId]) -> dict[str, Any]:
    """Return an action, which is not yet checked, with the desk's ids in place of the caller's."""
    translated = {
        field: _for_the_desk(value, ids) if holds_ids(action.get("action"), field) else value
        for field, value in action.items()
    }
    values = action.get("values")
    if isinstance(values, dict) and is_keyed_by_ids(action.get("action"), "values"):
        by_text = {str(own): own for own in ids}  # in JSON every key is text
        translated["values"] = {
            _for_the_desk(by_text.get(key, key), ids): value for key, value in values.items()
        }
    return translated


def require_desk_ids(action: dict[str, Any]) -> None:
    """Raise if an action has an id of the right shape that cannot be one of the desk's."""
    name = action.get("action")
    for field, value in action.items():
        is_keyed = is_keyed_by_ids(name, field) and isinstance(value, dict)
        if is_keyed or holds_ids(name, field) or field in ENTRY_FIELDS:
            may_be_empty = name in ("set-lineup", "set-lineups") and field.endswith("players")
            _require_numbers(list(value) if is_keyed else value, may_be_empty)


def _require_numbers(value: object, may_be_empty: bool) -> None:
    if isinstance(value, list):
        for item in value:
            _require_numbers(item, may_be_empty)
    elif type(value) in (int, str):
        is_empty_board = may_be_empty and str(value) == "0"
        if not (is_empty_board or _DESK_ID.fullmatch(str(value))):
            raise unknown_id(value)


def answer_for_the_caller(answer: Any, ids: Mapping[PlayerId, PlayerId]) -> Any:
    """Return a pairing or standings, as plain data, with the caller's id under each key "id"."""
    if isinstance(answer, list):
        return [answer_for_the_caller(item, ids) for item in answer]
    if not isinstance(answer, dict):
        return answer
    return {
        key: ids[value] if key == "id" else answer_for_the_caller(value, ids)
        for key, value in answer.items()
    }
