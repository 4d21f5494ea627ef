"""What players and teams have in common: their ids and their order."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from upfloat.errors import InputError
from upfloat.formats.json.checker import (
    place_of,
    text_or_number,
)
from upfloat.messages import Message, Remedy, template
from upfloat.model import Player, PlayerId, Team

_Entrant = TypeVar("_Entrant", Player, Team)


class Ids:
    """The ids of a file's players, or of its teams."""

    def __init__(self, *, is_team: bool) -> None:
        self.known: set[PlayerId] | None = None
        """None while the list is unread, or itself at fault."""
        self._is_team = is_team

    def learn(self, listed: Sequence[Player | Team], path: str) -> None:
        """Remember the ids in this list. Raise `InputError` if two are the same."""
        first: dict[PlayerId, int] = {}
        if problems := [
            Message(
                "json-shared-id",
                "The id {id!r} is also that of {other}. Give each an 'id' of their own.",
                id=entrant.id,
                other=f"{path}[{first[entrant.id]}]",
                place=place_of(f"{path}[{index}]"),
            )
            for index, entrant in enumerate(listed)
            if first.setdefault(entrant.id, index) != index
        ]:
            raise InputError(*problems)
        self.known = set(first)

    def read(self, value: Any, path: str) -> PlayerId:
        """Read an id, which must be in the list."""
        known = self.known
        if known is not None and (type(value) is int or type(value) is str) and value in known:
            return value
        given = text_or_number(value, path)
        if known is None or given in known:
            return given
        twin = int(given) if isinstance(given, str) and given.isdecimal() else str(given)
        if self._is_team:
            text, key = template("No team has the id {id!r}."), "teams"
        else:
            text, key = template("No player has the id {id!r}."), "players"
        remedy = (
            Remedy("Write it as {id!r}.", id=twin)
            if twin in known
            else Remedy("Use an id from {key!r}.", key=key)
        )
        raise InputError(
            Message("json-unknown-id", text, id=given, place=place_of(path), remedy=remedy)
        )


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
    """Return the players or teams in the order of their pairing numbers, as `seeding` asks."""
    unnumbered = [index for index, entrant in enumerate(listed) if entrant.number is None]
    if seeding == "listed" or not listed:
        return listed
    if not unnumbered and seeding is None:
        ranked = enumerate(sorted(listed, key=lambda entrant: entrant.number or 0), 1)
        return tuple(
            entrant._replace(number=None) if entrant.number == place else entrant
            for place, entrant in ranked
        )
    if len(unnumbered) < len(listed) and seeding is None:
        raise InputError(
            Message(
                "json-number-missing",
                "The key 'number' is missing, though others in the list have it.",
                place=place_of(f"{key}[{unnumbered[0]}]"),
                remedy=Remedy('Number them all or none, or add "seeding": "listed".'),
            )
        )
    return seeded(listed) if seeding or is_rated else listed
