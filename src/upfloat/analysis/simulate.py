"""Random tournaments, with every round paired by the engine.

A seed gives the same event on every platform and Python version: of the generator only
`random()` is used, and of floating point only what IEEE 754 rounds exactly.
"""

from collections.abc import Callable
from math import sqrt
from random import Random
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.model import Bye, ByeKind, Colour, Player, PlayerId, Result, Round, Tournament
from upfloat.model.checks import check_size
from upfloat.pairing import pair
from upfloat.ranking.berger import is_round_robin
from upfloat.ranking.knockout import is_won

_LOWEST_RATING = 1400
_RATING_RANGE = 1350
_CURVE_WIDTH = 320  # brings d / sqrt(d² + width²) close to the Elo table
_ODD_RESULTS = (Result.BOTH_LOSE, Result.HALF_FOR_WHITE, Result.HALF_FOR_BLACK)
_FORFEITS = (
    *(Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT) * 4,
    Result.DOUBLE_FORFEIT,
)


class Chances(NamedTuple):
    """How likely each thing is, for one game or for one player in one round."""

    draw: float = 0.35
    """Between equals. It falls as the ratings part."""
    forfeit: float = 0.015
    odd_result: float = 0.0
    half_point_bye: float = 0.015
    zero_point_bye: float = 0.005
    full_point_bye: float = 0.0
    withdrawal: float = 0.005
    white_advantage: int = 35
    """In rating points. A huge one gives each scoregroup one colour history."""


def simulate(
    players: int,
    rounds: int,
    seed: int,
    *,
    system: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Tournament:
    """A finished open with results by rating and a few forfeits, byes and withdrawals.

    `progress(done, total)` is called after each round. Raises `NoLegalPairingError` if a round
    cannot be paired, which happens when there are nearly as many rounds as players.
    """
    for what, value, least in (
        ("number of players", players, 2),
        ("number of rounds", rounds, 1),
        ("seed", seed, 0),
    ):
        if type(value) is not int or value < least:
            raise InputError(f"The {what} is {value!r}. Give a whole number from {least}.")
    check_size(players, rounds)
    rng = Random(seed)
    event = Tournament(
        random_players(players, rng),
        name=f"Simulated open, seed {seed}",
        total_rounds=rounds,
        system=system,
        initial_colour=Colour.WHITE if rng.random() < 0.5 else Colour.BLACK,
    )
    chances = Chances()
    if event.system_key == "knockout" or is_round_robin(event):  # a schedule has no requested byes
        chances = chances._replace(half_point_bye=0, zero_point_bye=0)
    event = play_out(event, chances, rng, progress)
    return event.replace(total_rounds=event.rounds_paired) if is_won(event) else event


def random_players(count: int, rng: Random) -> list[Player]:
    """A field in rating order, thickest in the middle, whose ids are the pairing numbers."""
    ratings = [
        _LOWEST_RATING + int(_RATING_RANGE * (rng.random() + rng.random()) / 2)
        for _ in range(count)
    ]
    return [
        Player(number, f"Player {number}", rating)
        for number, rating in enumerate(sorted(ratings, reverse=True), 1)
    ]


def play_out(
    tournament: Tournament,
    chances: Chances,
    rng: Random,
    progress: Callable[[int, int], None] | None = None,
) -> Tournament:
    """The event with its remaining rounds paired and played."""
    total = tournament.total_rounds
    if total is None:
        raise InputError("The number of rounds is not known. Give it to play the event out.")
    while tournament.rounds_paired < total:
        tournament = with_absences(tournament, chances, rng)
        if is_won(tournament):
            break
        tournament = tournament.with_pairing(pair(tournament))
        tournament = with_random_results(tournament, chances, rng)
        if progress:
            progress(tournament.rounds_paired, total)
    return tournament


def with_absences(tournament: Tournament, chances: Chances, rng: Random) -> Tournament:
    """The event with withdrawals and requested byes for its next round. Two players always stay."""
    number = tournament.rounds_paired + 1
    players = list(tournament.players)
    byes = list(tournament.round(number).byes)
    requests = (
        (ByeKind.HALF_POINT, chances.half_point_bye),
        (ByeKind.ZERO_POINT, chances.zero_point_bye),
        (ByeKind.FULL_POINT, chances.full_point_bye),
    )
    present = tournament.to_be_paired(number)
    spare = len(present) - 2
    for place in present:
        if spare <= 0:
            break
        player = players[place]
        if number > player.first_round and rng.random() < chances.withdrawal:
            players[place] = player._replace(last_round=number - 1)
            spare -= 1
        elif kinds := [kind for kind, chance in requests if rng.random() < chance]:
            byes.append(Bye(player.id, kinds[0]))
            spare -= 1
    rounds = (*tournament.rounds[: number - 1], Round((), byes), *tournament.rounds[number:])
    return tournament.replace(players=players, rounds=rounds)


def with_random_results(tournament: Tournament, chances: Chances, rng: Random) -> Tournament:
    """The event with a result for every game of the round last paired."""
    number = tournament.rounds_paired
    ratings = {player.id: player.rating or _LOWEST_RATING for player in tournament.players}
    results: dict[PlayerId, Result] = {
        game.white: random_result(ratings[game.white] - ratings[game.black], chances, rng)
        for game in tournament.round(number).games
        if game.result is Result.PENDING
    }
    return tournament.with_results(number, results)


def random_result(white_leads_by: int, chances: Chances, rng: Random) -> Result:
    for chance, results in ((chances.forfeit, _FORFEITS), (chances.odd_result, _ODD_RESULTS)):
        if rng.random() < chance:
            return results[int(rng.random() * len(results))]
    expected, draw = expectancy(white_leads_by, chances)
    luck = rng.random()
    if luck < draw:
        return Result.DRAW
    return Result.WHITE_WINS if luck < expected + draw / 2 else Result.BLACK_WINS


def expectancy(white_leads_by: int, chances: Chances) -> tuple[float, float]:
    """White's expected score in a game that is played, and the chance of a draw."""
    lead = white_leads_by + chances.white_advantage
    expected = (1 + lead / sqrt(lead * lead + _CURVE_WIDTH * _CURVE_WIDTH)) / 2
    return expected, chances.draw * 2 * min(expected, 1 - expected)
