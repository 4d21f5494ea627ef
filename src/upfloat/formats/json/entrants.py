"""What players and teams have in common: their ids and their order."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from upfloat.errors import InputError
from upfloat.formats.json.checker import (
    shown,
    text_or_number,
)
from upfloat.model import Player, PlayerId, Team

_Entrant = TypeVar("_Entrant", Player, Team)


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
