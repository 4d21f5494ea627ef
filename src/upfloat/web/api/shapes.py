"""What the API takes and gives, as its OpenAPI description tells it."""

from typing import Annotated, Any, Literal

from litestar.openapi import ResponseSpec
from litestar.params import Body
from msgspec import UNSET, Struct, UnsetType, inspect, json

LARGEST_TOURNAMENT = 32 * 10**6
"""In bytes: a TRF's 9,999 players in 60 rounds."""

_ABOUT = "A tournament in Upfloat's JSON: `players`, `rounds`, `total_rounds` and so on."
TournamentBody = Annotated[dict[str, Any], Body(title="Tournament", description=_ABOUT)]


class Entrant(Struct):
    """A player, or in a team event a team."""

    id: int | str
    number: int
    name: str
    rating: int | None
    points: float


class Board(Struct):
    board: int
    white: Entrant
    black: Entrant


class NotPaired(Entrant):
    reason: str


class Pairings(Struct):
    system: str
    round: int
    boards: list[Board]
    bye: Entrant | None
    not_paired: list[NotPaired]
    notes: list[str]


class Standing(Struct):
    """With its tie-break values, as `upfloat standings --format json` gives them."""

    rank: int | None
    id: int | str
    number: int
    name: str
    points: float


class Standings(Struct):
    standings: list[Standing]
    notes: list[str]


class FideWarning(Struct):
    """Send `key` back in `confirmed`. One of level 4 is asked again, and level 5 is a refusal."""

    key: str
    item: int
    level: Literal[2, 3, 4, 5]
    text: str
    advice: str
    is_comment: bool
    is_second: bool


class Problem(Struct):
    error: Literal[
        "bad_input", "no_legal_pairing", "conflict", "not_found", "too_large", "refused", "storage",
        "fault", "fide_mode",
    ]  # fmt: skip
    problems: list[str]
    players: list[int | str] | UnsetType = UNSET
    rules: list[str] | UnsetType = UNSET
    warnings: list[FideWarning] | UnsetType = UNSET


def body_schemas(*bodies: type) -> dict[str, Any]:
    """As msgspec reads them. Litestar's allow unknown keys, and lose some of the bounds."""
    schemas = json.schema_components(bodies, ref_template="#/components/schemas/{name}")[1]
    waiting = list(inspect.multi_type_info(bodies))
    while waiting:
        kind = waiting.pop()
        if isinstance(kind, inspect.UnionType):
            waiting += kind.types
        elif isinstance(kind, inspect.StructType):
            properties = schemas[kind.cls.__name__]["properties"]
            if kind.tag_field:
                properties[kind.tag_field] = {"type": "string", "const": kind.tag}
            for field in kind.fields:
                waiting.append(field.type)
                if isinstance(key := getattr(field.type, "key_type", None), inspect.IntType):
                    more = len(str((key.le or 10**9) + 1)) - 2  # as text: an id, or a round
                    pattern = f"^[1-9][0-9]{{0,{more}}}$"
                    properties[field.encode_name]["propertyNames"] = {"pattern": pattern}
    return schemas


def answers(success: type | None, *statuses: int) -> dict[int, ResponseSpec]:
    """A route's `responses`. `success` describes an answer that a report gives as plain data."""
    meanings = {
        400: "The request is not of the right shape.",
        404: "There is no such event, section or entry.",
        409: "What it would change has changed since its revision. Nothing is saved.",
        413: "It is past a limit of size.",
        422: "The input is wrong, or the rules leave no pairing. Nothing is saved.",
        428: "FIDE mode refuses it, or wants its warnings confirmed. Nothing is saved.",
        507: "The disk is full, or cannot be written. Nothing is saved.",
    }
    specs = {it: ResponseSpec(Problem, False, meanings[it]) for it in (400, *statuses)}
    return specs | ({200: ResponseSpec(success, False, "Done.")} if success else {})
