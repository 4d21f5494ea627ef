"""Reading `ties`: how unrated and expelled players are ranked, and the ties that were settled."""

from fractions import Fraction
from typing import Any

from upfloat.formats.json.checker import Read, fields, list_of, one_of, points, whole
from upfloat.formats.json.entrants import round_or_start
from upfloat.model import PlayerId, Settlement, Ties
from upfloat.model.limits import HIGHEST_RATING, HIGHEST_VALUE
from upfloat.model.ties import METHODS


def read_ties(value: Any, path: str, entrant: Read[PlayerId]) -> Ties:
    of_rating: dict[str, Read[Any]] = {"player": entrant, "rating": whole(1, HIGHEST_RATING)}
    of_settlement: dict[str, Read[Any]] = {
        "method": one_of(METHODS),
        "round": round_or_start,
        "points": points,
        "players": list_of(entrant),
        "values": list_of(_value),
    }

    def rating(value: Any, path: str) -> tuple[PlayerId, int]:
        found = fields(value, path, of_rating, of_rating)
        return found["player"], found["rating"]

    def settlement(value: Any, path: str) -> Settlement:
        return Settlement(**fields(value, path, of_settlement, Settlement._fields[:-1]))

    keys: dict[str, Read[Any]] = {
        "unrated": of_rating["rating"],
        "ratings": list_of(rating),
        "expelled": list_of(entrant),
        "settled": list_of(settlement),
    }
    return Ties(**fields(value, path, keys))


def _value(value: Any, path: str) -> Fraction | None:
    return None if value is None else points(value, path, HIGHEST_VALUE)
