"""Names of scores and counts, for use as parameters of the explainers' messages."""

from fractions import Fraction

from upfloat.messages import Message
from upfloat.model import words as model_words
from upfloat.model.points import PARTS


def points(parts: int) -> Message:
    """Name a score that is given in parts of a point, as "2.5 points"."""
    return model_words.points(Fraction(parts, PARTS))


def match_points(parts: int) -> Message:
    """Name a team's score that is given in parts of a point, as "4 match points"."""
    return Message.plural(
        "name-match-point-count",
        "{count} match point",
        "{count} match points",
        count=Fraction(parts, PARTS),
    )


def game_points(parts: int) -> Message:
    """Name a team's score that is given in parts of a point, as "6.5 game points"."""
    return Message.plural(
        "name-game-point-count",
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
