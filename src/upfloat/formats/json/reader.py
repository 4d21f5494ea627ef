"""From JSON text, or the plain data in it, to a tournament."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from upfloat.errors import InputError
from upfloat.formats.json import VERSION
from upfloat.formats.json.checker import (
    Read,
    Repeated,
    choice,
    digits,
    fields,
    flag,
    list_of,
    points,
    shown,
    text,
    text_or_number,
    whole,
    wrong,
)
from upfloat.model import (
    Adjustment,
    Advance,
    Bye,
    ByeKind,
    Colour,
    Details,
    Forbidden,
    Game,
    Player,
    PlayerId,
    Result,
    Round,
    Scoring,
    Tournament,
    VirtualPoints,
    in_seeding_order,
)
from upfloat.model.checks import check_size
from upfloat.model.conditions import ACCELERATIONS
from upfloat.model.limits import HIGHEST_RATING, HIGHEST_SEED, MOST_PLAYERS, MOST_ROUNDS

_SPELLINGS = {
    Result.WHITE_WINS: "1:0",
    Result.BLACK_WINS: "0:1",
    Result.DRAW: "½-½ ½:½ 0.5-0.5 0,5-0,5 .5-.5 0.5:0.5 1/2:1/2 1/2 ½ = =-= draw",
    Result.WHITE_WINS_BY_FORFEIT: "+/- +:- +-- 1-0F 1F-0F 1-0FF",
    Result.BLACK_WINS_BY_FORFEIT: "-/+ -:+ --+ 0-1F 0F-1F 0-1FF",
    Result.DOUBLE_FORFEIT: "-/- -:- --- 0-0F 0F-0F 0-0FF",
    Result.BOTH_LOSE: "0:0",
    Result.HALF_FOR_WHITE: "½-0 0.5-0",
    Result.HALF_FOR_BLACK: "0-½ 0-0.5",
    Result.ADJOURNED: "adjourned",
    Result.PENDING: "pending",
}
_BYE_SPELLINGS = {
    ByeKind.PAIRING_ALLOCATED: "U PAB",
    ByeKind.FULL_POINT: "F full",
    ByeKind.HALF_POINT: "H half",
    ByeKind.ZERO_POINT: "Z zero absent",
}


def _spelt(spellings: Mapping[Any, str], **more: Any) -> Read[Any]:
    aliases = {word: value for value, words in spellings.items() for word in words.split()}
    return choice({value.value: value for value in spellings}, aliases | more)


_round_number = whole(1, MOST_ROUNDS)
_PLAYER: dict[str, Read[Any]] = {
    **dict.fromkeys(("name", "title", "federation", "club", "sex"), text),
    "id": text_or_number,
    "rating": whole(0, HIGHEST_RATING),
    "fide_id": digits,
    "birth": digits,
    "number": whole(1, MOST_PLAYERS),
    "first_round": _round_number,
    "last_round": whole(0, MOST_ROUNDS),
}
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
    reader = _Reader()
    # The players go first, so that whatever names one can be checked where it stands.
    ordered = data if isinstance(data, Repeated) else {"players": None, **data}
    found = fields(ordered, "", reader.keys(), required=("players",))
    found.pop("version", None)
    players = _in_order(found.pop("players"), found.pop("seeding", None))
    return Tournament(players, notes=notes, **found)


def _length(value: object) -> int:
    return len(value) if isinstance(value, list | tuple) else 0


def _in_order(players: tuple[Player, ...], seeding: str | None) -> Iterable[Player]:
    unnumbered = [index for index, player in enumerate(players) if player.number is None]
    if seeding == "listed" or not players:
        return players
    if not unnumbered and seeding is None:
        ranked = enumerate(sorted(players, key=lambda player: player.number or 0), 1)
        return (p._replace(number=None) if p.number == place else p for place, p in ranked)
    if len(unnumbered) < len(players) and seeding is None:
        raise InputError(
            f"players[{unnumbered[0]}] has no 'number', though other players have one. "
            'Number them all or none, or add "seeding": "listed".'
        )
    return (
        in_seeding_order(players)
        if seeding or any(player.rating for player in players)
        else players
    )


class _Reader:
    """The parts that name players."""

    def __init__(self) -> None:
        self._ids: set[PlayerId] | None = None
        self._game_keys = {
            "white": self._id,
            "black": self._id,
            "result": _spelt(_SPELLINGS, **{"": Result.PENDING}),
            "rated": flag,
            "colours_known": flag,
        }
        self._bye_keys = {"player": self._id, "kind": _spelt(_BYE_SPELLINGS)}
        self._span_keys: dict[str, Read[Any]] = {
            "players": list_of(self._id),
            "first_round": _round_number,
            "last_round": _round_number,
        }

    def keys(self) -> dict[str, Read[Any]]:
        return {
            "version": whole(1, VERSION),
            "name": text,
            "total_rounds": _round_number,
            "system": text,
            "initial_colour": _spelt({Colour.WHITE: "w", Colour.BLACK: "b"}),
            "seeding": choice({"listed": "listed", "rating": "rating"}, {}),
            "scoring": _scoring,
            "acceleration": choice({name: name for name in ACCELERATIONS}, {}),
            "virtual_points": list_of(self._virtual_points),
            "forbidden": list_of(self._forbidden),
            "adjustments": list_of(self._adjustment),
            "advances": list_of(self._advance),
            "lots": whole(0, HIGHEST_SEED),
            "tiebreaks": list_of(text),
            "details": lambda value, path: Details(**fields(value, path, _DETAILS)),
            "players": self._players,
            "rounds": self._rounds,
        }

    def _players(self, value: Any, path: str) -> tuple[Player, ...]:
        players = list_of(_player)(value, path)
        first: dict[PlayerId, int] = {}
        if problems := [
            f"{path}[{first[player.id]}] and {path}[{index}] both have the id {shown(player.id)}. "
            "Give each an 'id' of their own."
            for index, player in enumerate(players)
            if first.setdefault(player.id, index) != index
        ]:
            raise InputError(*problems)
        self._ids = set(first)
        return players

    def _id(self, value: Any, path: str) -> PlayerId:
        known = self._ids
        if known is not None and (type(value) is int or type(value) is str) and value in known:
            return value
        player = text_or_number(value, path)
        if known is None or player in known:  # None: the list of players is itself at fault
            return player
        digits_only = isinstance(player, str) and player.isdecimal()
        twin = int(player) if digits_only else str(player)
        hint = f"Write it as {shown(twin)}." if twin in known else "Use an id from 'players'."
        raise InputError(f"{path} is {shown(value)}, which is no player's id. {hint}")

    def _rounds(self, value: Any, path: str) -> tuple[Round, ...]:
        if type(value) is int:
            raise wrong(value, path, "a list of rounds, and put their number in 'total_rounds'")
        keys: dict[str, Read[Any]] = {"games": list_of(self._game), "byes": list_of(self._bye)}
        return list_of(lambda held, at: Round(**fields(held, at, keys)))(value, path)

    def _game(self, value: Any, path: str) -> Game:
        return Game(**fields(value, path, self._game_keys, ("white", "black")))

    def _bye(self, value: Any, path: str) -> Bye:
        return Bye(**fields(value, path, self._bye_keys, ("player", "kind")))

    def _forbidden(self, value: Any, path: str) -> Forbidden:
        if isinstance(value, list | tuple):
            return Forbidden(list_of(self._id)(value, path))
        if not isinstance(value, Mapping):
            raise wrong(value, path, "a list of the ids of players who must not meet")
        return Forbidden(**fields(value, path, self._span_keys, ("players",)))

    def _virtual_points(self, value: Any, path: str) -> VirtualPoints:
        keys = self._span_keys | {"points": points}
        return VirtualPoints(**fields(value, path, keys, required=keys))

    def _adjustment(self, value: Any, path: str) -> Adjustment:
        keys = {"player": self._id, "points": points, "round": whole(0, MOST_ROUNDS)}
        return Adjustment(**fields(value, path, keys, ("player", "points")))

    def _advance(self, value: Any, path: str) -> Advance:
        keys = {"player": self._id, "round": whole(0, MOST_ROUNDS)}
        return Advance(**fields(value, path, keys, required=keys))


def _player(value: Any, path: str) -> Player:
    if isinstance(value, str):
        name = text(value, path)
        return Player(name, name)
    if not isinstance(value, Mapping):
        raise wrong(value, path, 'a name, or an object such as {"id": 7, "name": "Ann"}')
    found = fields(value, path, _PLAYER)
    if "id" not in found:
        if not found.get("name"):
            raise InputError(f"{path} has neither an 'id' nor a 'name'. Add one.")
        found["id"] = found["name"]
    return Player(**found)


def _scoring(value: Any, path: str) -> Scoring:
    return Scoring(**fields(value, path, dict.fromkeys(Scoring._fields, points)))
