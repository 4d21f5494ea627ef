"""Players, points and places, as sentences give them."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from upfloat.messages import Message
from upfloat.model import PlayerId, Tournament
from upfloat.model import words as model_words
from upfloat.model.player import counted, name_of
from upfloat.model.points import PARTS

_MOST_NAMED = 6


def name(tournament: Tournament, player: PlayerId) -> str:
    """Name a player with the number last, as "Novak, Ana (4)"."""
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


def points(parts: int) -> Message:
    """Name a score that is given in parts of a point, as "2.5 points"."""
    return model_words.points(Fraction(parts, PARTS))


def match_points(parts: int) -> Message:
    """Name a team's score that is given in parts of a point, as "4 match points"."""
    return Message.plural(
        "name-match-points",
        "{count} match point",
        "{count} match points",
        count=Fraction(parts, PARTS),
    )


def game_points(parts: int) -> Message:
    """Name a team's score that is given in parts of a point, as "6.5 game points"."""
    return Message.plural(
        "name-game-points",
        "{count} game point",
        "{count} game points",
        count=Fraction(parts, PARTS),
    )


def players(number: int) -> Message:
    """Name a number of players, as "3 players"."""
    return Message.plural("name-players", "{count} player", "{count} players", count=number)


def teams(number: int) -> Message:
    """Name a number of teams, as "3 teams"."""
    return Message.plural("name-teams", "{count} team", "{count} teams", count=number)


def pairs(number: int) -> Message:
    """Name a number of pairs, as "3 pairs"."""
    return Message.plural("name-pairs", "{count} pair", "{count} pairs", count=number)


def games(number: int) -> Message:
    """Name a number of games, as "3 games"."""
    return Message.plural("name-games", "{count} game", "{count} games", count=number)


def ordinal(number: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{'th' if number // 10 % 10 == 1 else endings.get(number % 10, 'th')}"
