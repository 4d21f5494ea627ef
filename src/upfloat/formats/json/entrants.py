"""What players and teams have in common: their ids, their order, their results and byes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from upfloat.errors import InputError
from upfloat.formats.json.checker import (
    Read,
    choice,
    digits,
    fields,
    list_of,
    shown,
    text,
    text_or_number,
    whole,
    wrong,
)
from upfloat.model import ByeKind, Player, PlayerId, RatingPeriod, Result, Team
from upfloat.model.checks import HIGHEST_K
from upfloat.model.limits import HIGHEST_RATING, MOST_PLAYERS, MOST_ROUNDS

_Entrant = TypeVar("_Entrant", Player, Team)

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


def spelt(spellings: Mapping[Any, str], **more: Any) -> Read[Any]:
    aliases = {word: value for value, words in spellings.items() for word in words.split()}
    return choice({value.value: value for value in spellings}, aliases | more)


result = spelt(_SPELLINGS, **{"": Result.PENDING})
bye_kind = spelt(_BYE_SPELLINGS)
round_number, round_or_start = whole(1, MOST_ROUNDS), whole(0, MOST_ROUNDS)
ENTRY: dict[str, Read[Any]] = {
    "id": text_or_number,
    "name": text,
    "number": whole(1, MOST_PLAYERS),
    "first_round": round_number,
    "last_round": round_or_start,
}
_LISTED: dict[str, Read[Any]] = {
    "rating": whole(0, HIGHEST_RATING),
    "k": whole(1, HIGHEST_K),
    "title": text,
    "second_title": text,
}


def _period(value: Any, path: str) -> RatingPeriod:
    keys = {"first_round": whole(2, MOST_ROUNDS), **_LISTED}
    return RatingPeriod(**fields(value, path, keys, ("first_round",)))


_PLAYER: dict[str, Read[Any]] = {
    **ENTRY,
    **_LISTED,
    **dict.fromkeys(("federation", "club", "sex"), text),
    "fide_rating": whole(0, HIGHEST_RATING),
    "periods": list_of(_period),
    "fide_id": digits,
    "birth": digits,
}


def named(value: Any, path: str, keys: Mapping[str, Read[Any]], example: str) -> dict[str, Any]:
    """A bare string is both a name and an id."""
    if isinstance(value, str):
        return dict.fromkeys(("id", "name"), text(value, path))
    if not isinstance(value, Mapping):
        raise wrong(value, path, f'a name, or an object such as {{"id": 7, "name": "{example}"}}')
    found = fields(value, path, keys)
    if "id" not in found:
        if not found.get("name"):
            raise InputError(f"{path} has neither an 'id' nor a 'name'. Add one.")
        found["id"] = found["name"]
    return found


def player(value: Any, path: str) -> Player:
    return Player(**named(value, path, _PLAYER, "Ann"))


class Ids:
    """Those of the players, or of the teams."""

    def __init__(self, who: str) -> None:
        self.known: set[PlayerId] | None = None
        """None while the list is unread, or itself at fault."""
        self._who = who

    def learn(self, listed: Sequence[Player | Team], path: str) -> None:
        first: dict[PlayerId, int] = {}
        if problems := [
            f"{path}[{first[it.id]}] and {path}[{index}] both have the id {shown(it.id)}. "
            "Give each an 'id' of their own."
            for index, it in enumerate(listed)
            if first.setdefault(it.id, index) != index
        ]:
            raise InputError(*problems)
        self.known = set(first)

    def read(self, value: Any, path: str) -> PlayerId:
        known, who = self.known, self._who
        if known is not None and (type(value) is int or type(value) is str) and value in known:
            return value
        given = text_or_number(value, path)
        if known is None or given in known:
            return given
        twin = int(given) if isinstance(given, str) and given.isdecimal() else str(given)
        hint = f"Write it as {shown(twin)}." if twin in known else f"Use an id from '{who}s'."
        raise InputError(f"{path} is {shown(value)}, which is no {who}'s id. {hint}")


def by_rating(players: Iterable[Player]) -> tuple[Player, ...]:
    """Return the players from the highest rated down. Equals keep their order."""
    return tuple(sorted(players, key=lambda player: -(player.rating or 0)))


def in_order(
    listed: tuple[_Entrant, ...],
    key: str,
    seeding: str | None,
    is_rated: bool,
    seeded: Callable[[Iterable[_Entrant]], tuple[_Entrant, ...]],
) -> tuple[_Entrant, ...]:
    unnumbered = [index for index, it in enumerate(listed) if it.number is None]
    if seeding == "listed" or not listed:
        return listed
    if not unnumbered and seeding is None:
        ranked = enumerate(sorted(listed, key=lambda it: it.number or 0), 1)
        return tuple(it._replace(number=None) if it.number == place else it for place, it in ranked)
    if len(unnumbered) < len(listed) and seeding is None:
        raise InputError(
            f"{key}[{unnumbered[0]}] has no 'number', though other {key} have one. "
            'Number them all or none, or add "seeding": "listed".'
        )
    return seeded(listed) if seeding or is_rated else listed
