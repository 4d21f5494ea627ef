"""Random tournaments, with every round paired by the engine.

A seed gives the same event on every platform and Python version: of the generator only
`random()` is used, and of floating point only what IEEE 754 rounds exactly.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from upfloat.analysis.chances import Chances, random_result
from upfloat.analysis.simulate.recipe import USUAL_RATINGS, Recipe, random_players, set_up
from upfloat.analysis.simulate.teams import with_absences_of, with_random_matches
from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.model import Bye, ByeKind, PlayerId, Result, Round, Scoring, TeamRules, Tournament
from upfloat.model.choices import Acceleration
from upfloat.model.matches import is_second_game
from upfloat.model.system import SystemName
from upfloat.model.tournament import with_round
from upfloat.ranking.standings import standings
from upfloat.schedules.knockout import is_won
from upfloat.systems import pair

__all__ = ["Chances", "play_out", "random_players", "simulate"]

Progress = Callable[[int, int], None]

_USUAL_RESULTS = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)


def simulate(
    players: int | None,
    rounds: int | None,
    seed: int,
    *,
    system: SystemName | None = None,
    varied: bool = False,
    like: Tournament | None = None,
    ratings: Sequence[int] | None = None,
    draws: float | None = None,
    forfeits: float | None = None,
    unusual_results: float | None = None,
    unrated_games: float | None = None,
    half_point_byes: float | None = None,
    zero_point_byes: float | None = None,
    full_point_byes: float | None = None,
    withdrawals: float | None = None,
    late_entries: float | None = None,
    acceleration: Acceleration | None = None,
    scoring: Scoring | None = None,
    tiebreaks: Sequence[str] | None = None,
    team_rules: TeamRules | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """Play a random event to its end, and return it.

    Whatever is None is as in the model `like`, or else drawn from the seed.

    `players` and `rounds` with no option but `system` give an ordinary open, unless `varied`.
    `ratings` is a range to draw from, or a list. The options after it are chances from 0 to 1.
    With a system for teams, or `team_rules`, `players` counts teams.
    `progress(done, total)` is called after each round. Raises `NoLegalPairingError` if a round
    cannot be paired, which happens when there are nearly as many rounds as players.
    """
    recipe = Recipe(
        players,
        rounds,
        seed,
        system=system,
        varied=varied,
        like=like,
        ratings=ratings,
        draws=draws,
        forfeits=forfeits,
        unusual_results=unusual_results,
        unrated_games=unrated_games,
        half_point_byes=half_point_byes,
        zero_point_byes=zero_point_byes,
        full_point_byes=full_point_byes,
        withdrawals=withdrawals,
        late_entries=late_entries,
        acceleration=acceleration,
        scoring=scoring,
        tiebreaks=tiebreaks,
        team_rules=team_rules,
    )
    start, chances, rng = set_up(recipe)
    return with_final_ranks(play_out(start, chances, rng, progress))


def with_final_ranks(event: Tournament) -> Tournament:
    """Return the event with the ranks that its tie-breaks give, if it has any."""
    if is_won(event.entrants):
        event = event.replace(total_rounds=event.rounds_paired)
    if not event.tiebreaks:
        return event
    table = standings(event)
    return event.replace(stated_ranks={row.player.id: row.rank or len(table) for row in table})


def play_out(
    tournament: Tournament, chances: Chances, rng: Random, progress: Progress | None = None
) -> Tournament:
    """Return the event with its remaining rounds paired and played."""
    for stage in stages(tournament, chances, rng, progress):
        tournament = stage
    return tournament


def stages(
    tournament: Tournament,
    chances: Chances,
    rng: Random,
    progress: Progress | None = None,
    prepare: Callable[[Tournament], Tournament] | None = None,
) -> Iterator[Tournament]:
    """Yield the event before each round and after it, so that a dead end loses nothing played.

    `prepare` may change it once the round's absences are known.
    """
    total = tournament.total_rounds
    if total is None:
        raise InputError(
            Message(
                "play-out-needs-rounds",
                "The number of rounds is not known.",
                remedy=Remedy(
                    "Give the number of rounds, so that the event can be played to its end."
                ),
            )
        )
    while tournament.rounds_paired < total:
        tournament = with_absences(tournament, chances, rng)
        tournament = prepare(tournament) if prepare else tournament
        yield tournament
        if is_won(tournament.entrants):
            break
        tournament = tournament.with_pairing(pair(tournament))
        tournament = with_random_results(tournament, chances, rng)
        yield tournament
        if progress:
            progress(tournament.rounds_paired, total)


def with_absences(tournament: Tournament, chances: Chances, rng: Random) -> Tournament:
    """Return the event with withdrawals and requested byes for its next round.

    Two players always stay.
    """
    if tournament.team_rules:
        return with_absences_of(tournament, with_absences(tournament.entrants, chances, rng))
    number = tournament.rounds_paired + 1
    players = list(tournament.players)
    byes = list(tournament.round(number).byes)
    requests = (
        (ByeKind.HALF_POINT, chances.half_point_bye),
        (ByeKind.ZERO_POINT, chances.zero_point_bye),
        (ByeKind.FULL_POINT, chances.full_point_bye),
    )
    if is_second_game(tournament.system, number):
        return tournament  # whoever begins a match finishes it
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
    return with_round(tournament, number, Round((), byes), players=players)


def with_random_results(tournament: Tournament, chances: Chances, rng: Random) -> Tournament:
    """Return the event with a result for every game of the round last paired."""
    number = tournament.rounds_paired
    ratings = {player.id: player.rating or USUAL_RATINGS.start for player in tournament.players}
    if tournament.team_rules:
        tournament = with_random_matches(tournament, ratings, chances, rng)
    else:
        results: dict[PlayerId, Result] = {
            game.white: random_result(ratings[game.white] - ratings[game.black], chances, rng)
            for game in tournament.round(number).games
            if game.result is Result.PENDING
        }
        tournament = tournament.with_results(number, results)
    return _with_unrated_games(tournament, chances, rng) if chances.unrated_game else tournament


def _with_unrated_games(tournament: Tournament, chances: Chances, rng: Random) -> Tournament:
    """Mark some of the last round's games as ended before both had moved: W, D and L in a TRF."""
    number = tournament.rounds_paired
    last = tournament.round(number)
    games = [
        game._replace(rated=False)
        if game.result in _USUAL_RESULTS and rng.random() < chances.unrated_game
        else game
        for game in last.games
    ]
    return with_round(tournament, number, last.replace(games=games))
