"""The orders in which a list of players can be shown."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from upfloat.model import Player, PlayerId
from upfloat.model.grades import grade_order
from upfloat.model.letters import words_of


def in_order(
    players: Sequence[Player], order: str, scores: Mapping[PlayerId, Fraction]
) -> list[Player]:
    """Return the players sorted by a column, such as "grade", or backwards for "-grade".

    Players with nothing in that column come last either way, and equals keep their order. Any
    other text leaves the order by pairing number.
    """
    column, is_backwards = order.removeprefix("-"), order.startswith("-")
    keys: dict[str, Callable[[Player], Any]] = {
        "name": lambda player: words_of(player.name),
        "club": lambda player: words_of(player.club),
        "grade": lambda player: player.grade and grade_order(player.grade),
        "category": lambda player: player.category and grade_order(player.category),  # U8, U10
        "paid": lambda player: (player.paid,),
        "rating": lambda player: player.rating,
        "points": lambda player: (scores[player.id],),
    }
    if (key := keys.get(column)) is None:
        return list(reversed(players) if is_backwards else players)
    filled = sorted(filter(key, players), key=key, reverse=is_backwards)
    return filled + [player for player in players if not key(player)]
