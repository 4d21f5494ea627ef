"""Players, points and places, as sentences give them."""

from collections.abc import Callable, Sequence

from upfloat.model import PlayerId, Tournament
from upfloat.model.player import counted, name_of
from upfloat.model.points import PARTS, show_parts

_MOST_NAMED = 6


def name(tournament: Tournament, player: PlayerId) -> str:
    """With the number last, where it also ends a name that holds a comma: Novak, Ana (4)."""
    text = name_of(tournament.player(player))
    number = tournament.number(player)
    return f"{text} ({number})" if text else f"{tournament.entrant} {number}"


def names(tournament: Tournament, players: Sequence[PlayerId]) -> str:
    return named_by(lambda player: name(tournament, player), players)


def named_by(naming: Callable[[PlayerId], str], players: Sequence[PlayerId]) -> str:
    """Return the first few players as a list in words, and say how many more there are."""
    shown = [naming(player) for player in players[:_MOST_NAMED]]
    if len(players) > _MOST_NAMED:
        shown.append(f"{len(players) - _MOST_NAMED} more")
    return listed(shown)


def listed(items: Sequence[str]) -> str:
    between = "; " if any("," in item for item in items) else ", "
    return " and ".join(filter(None, [between.join(items[:-1]), *items[-1:]]))


count = counted


def points(parts: int) -> str:
    return "1 point" if parts == PARTS else f"{show_parts(parts)} points"


def ordinal(number: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{'th' if number // 10 % 10 == 1 else endings.get(number % 10, 'th')}"
