"""From JSON text, or the plain data in it, to a tournament."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from upfloat.errors import MOST_PROBLEMS_SHOWN, InputError
from upfloat.formats.json import VERSION
from upfloat.formats.json.checker import (
    MOST_PROBLEMS,
    Read,
    Repeated,
    fields,
    flag,
    list_of,
    one_of,
    points,
    text,
    whole,
    wrong,
)
from upfloat.formats.json.entrants import (
    Ids,
    by_rating,
    bye_kind,
    in_order,
    player,
    result,
    round_number,
    round_or_start,
    spelt,
)
from upfloat.formats.json.ties import read_ties
from upfloat.model import (
    Adjustment,
    Advance,
    Bye,
    Colour,
    Details,
    Forbidden,
    Game,
    LateCorrection,
    Player,
    RatedAs,
    Round,
    Scoring,
    Tournament,
    VirtualPoints,
    in_seeding_order,
)
from upfloat.model.checks import check_size
from upfloat.model.conditions import ACCELERATIONS
from upfloat.model.limits import HIGHEST_SEED
from upfloat.model.rated_as import RATES

_TEAM_KEYS = ("teams", "team_rules", "team_adjustments")
_DETAILS = {
    field: list_of(text) if default == () else text
    for field, default in Details._field_defaults.items()
}


def read_json(content: str, notes: Iterable[str] = ()) -> Tournament:
    try:
        data = json.loads(content, parse_float=Decimal, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise InputError(
            f"Line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}). "
            "Check the quotes, commas and brackets; JSON has no comments."
        ) from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply to be a tournament.") from None
    except (ValueError, ArithmeticError):
        raise InputError("The JSON holds a number that is far too large. Correct it.") from None
    return read_data(data, notes)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        found = Repeated(found)
        found.repeated = [key for key, n in Counter(key for key, _ in pairs).items() if n > 1]
    return found


def read_data(data: Any, notes: Iterable[str] = ()) -> Tournament:
    if not isinstance(data, Mapping):
        raise wrong(data, "", 'an object, such as {"players": ["Ann", "Bo"]}')
    version = data.get("version")
    if version is not None and whole(1, 10**9)(version, "version") > VERSION:
        raise InputError(
            f"This is version {version} of the format, and this Upfloat reads up to version "
            f"{VERSION}. Upgrade Upfloat."
        )
    check_size(_length(data.get("players")), _length(data.get("rounds")))
    if type(total_rounds := data.get("total_rounds")) is int:
        check_size(0, total_rounds)
    reader = _Reader(data)
    # The lists go first, so that whatever names a player or team can be checked where it stands.
    ordered = data if isinstance(data, Repeated) else {"players": None, "teams": None, **data}
    try:
        found = fields(ordered, "", reader.keys(), () if data.get("teams") else ("players",))
    except InputError as error:
        if len(error.problems) <= MOST_PROBLEMS:
            raise
        more = f"There are over {MOST_PROBLEMS} problems. Mend these, and those like them."
        raise InputError(*error.problems[: MOST_PROBLEMS_SHOWN - 1], more) from None
    found.pop("version", None)
    players, seeding = found.pop("players", ()), found.pop("seeding", None)
    is_rated = any(it.rating for it in players)
    seeded = by_rating if seeding == "rating-then-listed" else in_seeding_order
    found["players"] = in_order(players, "players", seeding, is_rated, seeded)
    if reader.teams:
        return reader.teams.event(found | {"notes": notes}, seeding)
    return Tournament(notes=notes, **found)


def _length(value: object) -> int:
    return len(value) if isinstance(value, list | tuple) else 0


class _Reader:
    """The parts that name players."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._ids = Ids("player")
        self._id = self._entrant = self._ids.read
        self.teams = None
        if any(data.get(key) is not None for key in _TEAM_KEYS):
            from upfloat.formats.json.teams import TeamParts

            has_players = data.get("players") is not None
            self.teams = TeamParts(self._ids, has_players)
            if data.get("team_rules") is not None or not has_players:
                self._entrant = self.teams.ids.read
        self._game_keys: dict[str, Read[Any]] = {
            "white": self._id,
            "black": self._id,
            "result": result,
            "rated": flag,
            "colours_known": flag,
        }
        self._bye_keys = {"player": self._id, "kind": bye_kind}
        self._span_keys: dict[str, Read[Any]] = {
            "players": list_of(self._entrant),
            "first_round": round_number,
            "last_round": round_number,
        }

    def keys(self) -> dict[str, Read[Any]]:
        return {
            "version": whole(1, VERSION),
            "name": text,
            "total_rounds": round_number,
            "system": text,
            "initial_colour": spelt({Colour.WHITE: "w", Colour.BLACK: "b"}),
            "seeding": one_of(["listed", "rating", "rating-then-listed"]),
            "scoring": _scoring,
            "acceleration": one_of(ACCELERATIONS),
            "virtual_points": list_of(self._virtual_points),
            "forbidden": list_of(self._forbidden),
            "adjustments": list_of(self._adjustment),
            "advances": list_of(self._advance),
            "lots": whole(0, HIGHEST_SEED),
            "tiebreaks": list_of(text),
            "ties": lambda value, path: read_ties(value, path, self._entrant),
            "details": lambda value, path: Details(**fields(value, path, _DETAILS)),
            "rated_as": self._rated_as,
            "players": self._players,
            "rounds": self._rounds,
            **(self.teams.keys if self.teams else dict.fromkeys(_TEAM_KEYS, _needs_teams)),
        }

    def _players(self, value: Any, path: str) -> tuple[Player, ...]:
        players = list_of(player)(value, path)
        self._ids.learn(players, path)
        return players

    def _rounds(self, value: Any, path: str) -> tuple[Round, ...]:
        if type(value) is int:
            raise wrong(value, path, "a list of rounds, and put their number in 'total_rounds'")
        keys: dict[str, Read[Any]] = {"games": list_of(self._game), "byes": list_of(self._bye)}
        keys |= self.teams.round_keys if self.teams else {"matches": _needs_teams}
        return list_of(lambda held, at: Round(**fields(held, at, keys)))(value, path)

    def _rated_as(self, value: Any, path: str) -> RatedAs:
        keys: dict[str, Read[Any]] = {
            "rate": one_of(RATES),
            "is_chess960": flag,
            "corrections": list_of(self._correction),
        }
        return RatedAs(**fields(value, path, keys))

    def _correction(self, value: Any, path: str) -> LateCorrection:
        keys: dict[str, Read[Any]] = {
            "round": round_number,
            "recorded": list_of(self._game),
            "games": list_of(self._game),
            "matches": list_of(self.teams.corrected_match) if self.teams else _needs_teams,
            "byes": list_of(self._bye),
        }
        return LateCorrection(**fields(value, path, keys, ("round",)))

    def _game(self, value: Any, path: str) -> Game:
        return Game(**fields(value, path, self._game_keys, ("white", "black")))

    def _bye(self, value: Any, path: str) -> Bye:
        return Bye(**fields(value, path, self._bye_keys, ("player", "kind")))

    def _forbidden(self, value: Any, path: str) -> Forbidden:
        if isinstance(value, list | tuple):
            return Forbidden(list_of(self._entrant)(value, path))
        if not isinstance(value, Mapping):
            raise wrong(value, path, "a list of the ids of players who must not meet")
        return Forbidden(**fields(value, path, self._span_keys, ("players",)))

    def _virtual_points(self, value: Any, path: str) -> VirtualPoints:
        keys = self._span_keys | {"points": points}
        return VirtualPoints(**fields(value, path, keys, required=keys))

    def _adjustment(self, value: Any, path: str) -> Adjustment:
        keys: dict[str, Read[Any]] = {
            "player": self._id,
            "points": points,
            "round": round_or_start,
        }
        return Adjustment(**fields(value, path, keys, ("player", "points")))

    def _advance(self, value: Any, path: str) -> Advance:
        keys = {"player": self._entrant, "round": round_or_start}
        return Advance(**fields(value, path, keys, required=keys))


def _needs_teams(value: Any, path: str) -> None:
    raise InputError(f"{path} is given, but there are no teams. Add 'teams' and 'team_rules'.")


def _scoring(value: Any, path: str) -> Scoring:
    return Scoring(**fields(value, path, dict.fromkeys(Scoring._fields, points)))
