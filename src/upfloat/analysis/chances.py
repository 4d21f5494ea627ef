"""How a random game ends, and how likely it is that a player misses a round."""

from collections.abc import Iterable
from math import sqrt
from random import Random
from typing import NamedTuple

from upfloat.model import Result
from upfloat.ranking.elo import expected_hundredths

_CURVE_WIDTH = 320  # brings d / sqrt(d² + width²) close to the Elo table
ODD_RESULTS = (Result.BOTH_LOSE, Result.HALF_FOR_WHITE, Result.HALF_FOR_BLACK)
_FORFEITS = (
    *(Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT) * 4,
    Result.DOUBLE_FORFEIT,
)


class Chances(NamedTuple):
    """How likely each thing is, for one game or for one player in one round."""

    draw: float = 0.35
    """The chance of a draw between equals. It falls as the ratings part."""
    forfeit: float = 0.015
    odd_result: float = 0.0
    half_point_bye: float = 0.015
    zero_point_bye: float = 0.005
    full_point_bye: float = 0.0
    withdrawal: float = 0.005
    white_advantage: int = 35
    """White's edge in rating points. A huge one gives each scoregroup one colour history."""
    unrated_game: float = 0.0
    by_table: bool = False
    """Whether expected scores are those of B.02 8.1.2, not a curve that allows every upset."""


def random_result(white_leads_by: int, chances: Chances, rng: Random) -> Result:
    """Draw the result of a game in which White's rating is this far ahead."""
    return random_results([expectancy(white_leads_by, chances)], chances, rng)[0]


def random_results(
    games: Iterable[tuple[float, float]], chances: Chances, rng: Random
) -> list[Result]:
    """Draw the results of several games, each given by its `expectancy`."""
    random, forfeit, odd_result = rng.random, chances.forfeit, chances.odd_result
    white_wins, drawn, black_wins = Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS
    results = []
    for expected, draw in games:
        if random() < forfeit:
            results.append(_FORFEITS[int(random() * len(_FORFEITS))])
        elif random() < odd_result:
            results.append(ODD_RESULTS[int(random() * len(ODD_RESULTS))])
        elif (luck := random()) < draw:
            results.append(drawn)
        else:
            results.append(white_wins if luck < expected + draw / 2 else black_wins)
    return results


def expectancy(white_leads_by: int, chances: Chances) -> tuple[float, float]:
    """Return White's expected score in a game that is played, and the chance of a draw."""
    lead = white_leads_by + chances.white_advantage
    if chances.by_table:
        expected = expected_hundredths(lead) / 100
    else:
        expected = (1 + lead / sqrt(lead * lead + _CURVE_WIDTH * _CURVE_WIDTH)) / 2
    return expected, chances.draw * 2 * min(expected, 1 - expected)
