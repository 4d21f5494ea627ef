"""Who may meet whom in the next round, and who may win."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from upfloat.analysis.constraints import Constraints, Wish, listed_wishes
from upfloat.analysis.forecast.model import RESULTS, Model
from upfloat.analysis.forecast.play_out import PlayOut
from upfloat.analysis.forecast.runs import (
    MOST_RUNS,
    Combinations,
    OpenGames,
    PlayOuts,
    RunCounts,
    Seat,
    TopPlaces,
    is_over,
    open_games,
    rounds_with,
)
from upfloat.errors import InputError, LimitError
from upfloat.messages import Message, Remedy, template
from upfloat.model import Game, Player, PlayerId, Result, Tournament
from upfloat.model.checks import is_whole
from upfloat.model.choices import TiebreakEdition
from upfloat.model.limits import HIGHEST_SEED
from upfloat.model.tournament import require_tournament
from upfloat.pairing.round_counts import GIVE_ROUNDS
from upfloat.pairing.solver import PLAY_ON, waits_for_results
from upfloat.ranking.standings import standings
from upfloat.schedules.berger import scheduled_rounds

Spread = Callable[[Callable[[range], RunCounts], list[range]], Iterable[RunCounts]]

# Work is counted in player-rounds and not in seconds, so that every machine does the same.
_BRIEF_WORK = 150_000
_USUAL_WORK = 16_500_000
_COMBINATION_WORK = 100_000
_LEAST_BATCH_WORK, _MOST_BATCH_WORK = 4_000, 40_000
_MOST_WORK = 200_000_000
_ROUND_OVERHEAD = 15
_ENOUGH_RUNS = 1_600  # for any interval to be within 3 points of its chance, even when rounded
_USUAL_RUNS = (20, 50, 100, 200, 300, 500, 800, 1_200, _ENOUGH_RUNS, 2_000, 5_000, 10_000)
_STEPS = 40  # in which a forecast's estimate improves, at most
_MOST_PLAYERS = 10_000
_USUAL_TOP = 3
_Z = 1.96  # for 95%


class Estimate(NamedTuple):
    """A chance from 0 to 1, with its 95% Wilson interval. An exact one has no width."""

    chance: float
    low: float
    high: float


class Prospect(NamedTuple):
    """One player's chances of first place, of the top places and of each next opponent."""

    player: Player
    points: Fraction
    """The points that the player has so far."""
    first: Estimate
    top: Estimate
    opponents: Mapping[PlayerId, Estimate]
    """The chance of each opponent in the next round, the likeliest first."""
    with_white: Mapping[PlayerId, float]
    """The part of each of those chances in which this player has White."""
    bye: Estimate
    """The chance of the pairing-allocated bye in the next round."""


class Forecast(NamedTuple):
    """Everybody's chances in the rest of an event. `forecast()` makes one."""

    prospects: tuple[Prospect, ...]
    """Everybody's chances, the favourite first."""
    top: int
    runs: int
    seed: int
    dead_ends: int
    """The runs that ended early, since a round could not be paired."""
    open_games: tuple[tuple[int, Game], ...]
    round: int | None
    """The next round to be paired, if there is one."""
    combinations: int | None
    """How many were paired, if all were. The next round's chances are then exact."""
    boards: tuple[tuple[PlayerId, PlayerId], ...]
    """White and Black in every combination, so certain; or else only seen in every run."""
    tiebreaks: tuple[str, ...]
    edition: TiebreakEdition
    notes: tuple[str, ...]
    """The model of results, and whatever else bears on the answer."""


def forecast(
    tournament: Tournament,
    tiebreaks: str | Iterable[str] | None = None,
    *,
    top: int | None = None,
    runs: int | None = None,
    seed: int = 0,
    edition: TiebreakEdition | None = None,
    unrated: int | None = None,
    apart: Iterable[Wish] = (),
    apart_until: int | None = None,
    spread: Spread = map,
    progress: Callable[[int, int], None] | None = None,
    so_far: Callable[[Forecast], None] | None = None,
) -> Forecast:
    """Return everyone's chances of first place, of the `top` places, and of each next opponent.

    The event is played out `runs` times. By default that is enough to give each chance within 3
    points, unless the event is larger than 1,000 players with nine rounds to play.
    `tiebreaks`, `edition` and `unrated` are as for `standings`, and `apart` and `apart_until` as
    for `steer`. `spread` works like `map`: give that of a process pool to use more cores, for the
    same answer.

    `progress(done, total)` is called as the work goes on. `so_far(forecast)` is called now and then
    with the chances of the places after the runs so far, and nothing about the next round.

    Raises `InputError` if the event is over or has no number of rounds.
    """
    event = _with_its_end(require_tournament("forecast", tournament))
    now = standings(event, tiebreaks, edition=edition, unrated=unrated)
    games, model = open_games(event), Model(event, unrated)
    _require_games_to_come(event)
    players, run_work = len(event.players), _run_work(event)
    round_work = players + _ROUND_OVERHEAD
    top = min(_USUAL_TOP, players) if top is None else top
    runs = usual_runs(event) if runs is None else runs
    _check(top, players, runs, min(MOST_RUNS, _MOST_WORK // run_work), seed)

    # With the open games drawn, the notes are those on the rules alone.
    drawn = event.replace(rounds=rounds_with(event, games, [Result.DRAW] * len(games)))
    given = None if tiebreaks is None else now.tiebreaks
    remarks = standings(drawn, given, edition=edition, unrated=unrated).notes
    number, deciding = _coming_round(event, games)
    ways = len(RESULTS) ** len(deciding)
    exact = ways <= max(runs, _COMBINATION_WORK // round_work)
    combinations = ways if number and exact else 0
    rows = [(row.player, row.points) for row in now]
    place = {player.id: index for index, (player, _) in enumerate(rows)}

    def answer(played: RunCounts, coming: RunCounts, next_round: int | None) -> Forecast:
        prospects = _prospects(event, rows, top, played, coming)
        return Forecast(
            tuple(sorted(prospects, key=lambda own: (-own.first.chance, -own.top.chance))),
            top,
            played.cases,
            seed,
            played.dead_ends,
            tuple(games),
            next_round,
            (combinations or None) if next_round else None,
            _boards_in_every_case(coming, place),
            now.tiebreaks,
            now.edition,
            (*_dead_ends(paired, played, number), *model.in_words(), *remarks),
        )

    def count(job: Combinations | PlayOuts, cases: int, work: int) -> Iterator[RunCounts]:
        for part in spread(job.tally, _batches(cases, work)):
            yield part
            if progress:
                progress(paired.cases + played.cases, combinations + runs)

    paired, played = RunCounts(), RunCounts()
    wishes = Constraints(apart=listed_wishes(apart), apart_until=apart_until)
    next_rounds = Combinations(PlayOut.of(event), deciding, model, wishes)
    for part in count(next_rounds, combinations, round_work):
        paired.add(part)
    top_places = TopPlaces(top, now.tiebreaks, now.edition, unrated)
    play_outs = PlayOuts(event, model, seed, top_places, None if exact else number, wishes)
    next_step = 0.0
    for part in count(play_outs, runs, run_work):
        played.add(part)
        if so_far and next_step <= played.cases < runs:
            so_far(answer(played, RunCounts(), None))
            next_step = played.cases + runs / _STEPS
    return answer(played, paired if exact else played, number)


def _coming_round(event: Tournament, games: OpenGames) -> tuple[int | None, OpenGames]:
    """Return the next round to be paired, if any, and the open games that it depends on."""
    if event.total_rounds and is_over(event):
        return None, []
    number = event.rounds_paired + 1
    return number, games if waits_for_results(event, number) else []


def usual_runs(tournament: Tournament, most_work: int = _USUAL_WORK) -> int:
    """Return the default number of runs: enough for 3 points, or as many as this work allows.

    A small event has more, as long as they take only a moment. Work is counted in player-rounds.
    """
    run_work = _run_work(_with_its_end(tournament))
    affordable = (
        runs
        for runs in _USUAL_RUNS
        if runs * run_work <= (most_work if runs <= _ENOUGH_RUNS else _BRIEF_WORK)
    )
    return max(affordable, default=_USUAL_RUNS[0])


def _run_work(event: Tournament) -> int:
    return (len(event.players) + _ROUND_OVERHEAD) * (_rounds_left(event) + 1)


def _batches(cases: int, case_work: int) -> list[range]:
    """Split the cases into batches that are short, yet worth sending to another process."""
    work = min(max(cases * case_work // _STEPS, _LEAST_BATCH_WORK), _MOST_BATCH_WORK)
    size = max(1, work // case_work)
    return [range(start, min(start + size, cases)) for start in range(0, cases, size)]


def _require_games_to_come(event: Tournament) -> None:
    if is_over(event) and not open_games(event):
        raise InputError(
            Message(
                "nothing-to-forecast",
                "The event is over, so there is nothing to forecast. Look at its standings "
                "instead.",
                remedy=PLAY_ON if event.total_rounds else None,
            )
        )


def _boards_in_every_case(
    counts: RunCounts, place: Mapping[PlayerId, int]
) -> tuple[tuple[PlayerId, PlayerId], ...]:
    """Return the boards that the next round always had, by their better place in the standings."""
    boards = [
        (white, black)
        for (white, black), seen in counts.seen.items()
        if black is not None and seen == counts.cases
    ]
    return tuple(sorted(boards, key=lambda board: min(map(place.__getitem__, board))))


def _with_its_end(tournament: Tournament) -> Tournament:
    """Return the event with the number of rounds to play out. Raise if it can have no forecast."""
    if tournament.team_rules:
        raise InputError(
            Message(
                "no-forecast-for-teams",
                "This is a team event, and forecasts are for individual events only.",
            )
        )
    players = len(tournament.players)
    if players < 2:
        raise InputError(
            Message(
                "forecast-needs-two",
                "A forecast needs at least two players.",
                remedy=Remedy("Add more players."),
            )
        )
    if players > _MOST_PLAYERS:
        raise LimitError(
            Message(
                "too-many-to-forecast",
                "There are {count:,} players. A forecast can handle at most {most:,}.",
                count=players,
                most=_MOST_PLAYERS,
            )
        )
    if tournament.spec.is_knockout:  # replays may take it past any number of rounds
        return tournament.replace(total_rounds=None)
    if tournament.spec.is_round_robin:
        return tournament.replace(total_rounds=scheduled_rounds(tournament))
    if tournament.total_rounds is None:
        raise InputError(
            Message(
                "forecast-needs-rounds",
                "The number of rounds is not given. A forecast needs it to play to the end.",
                remedy=GIVE_ROUNDS,
            )
        )
    return tournament


def _rounds_left(event: Tournament) -> int:
    total = event.total_rounds or 2 * len(event.players).bit_length()  # a knockout, with replays
    return max(1, total - event.rounds_paired)


def _check(top: int, players: int, runs: int, most_runs: int, seed: int) -> None:
    if type(runs) is int and runs > most_runs:
        raise LimitError(
            Message(
                "too-many-runs",
                "{count:,} runs are too many. The limit for this event is {most:,}.",
                count=runs,
                most=most_runs,
            )
        )
    for code, text, value, least, most in (
        ("bad-top-places", template("The number of top places is {value!r}."), top, 1, players),
        ("bad-number-of-runs", template("The number of runs is {value!r}."), runs, 1, most_runs),
        ("bad-seed", template("The seed is {value!r}."), seed, 0, HIGHEST_SEED),
    ):
        if not is_whole(value, least, most):
            remedy = Remedy("Give a whole number from {least} to {most:,}.", least=least, most=most)
            raise InputError(Message(code, text, value=value, remedy=remedy))


def _prospects(
    event: Tournament,
    rows: list[tuple[Player, Fraction]],
    top: int,
    played: RunCounts,
    coming: RunCounts,
) -> Iterator[Prospect]:
    def chance(*seats: Seat) -> Estimate:
        seen = sum(coming.seen[seat] for seat in seats)
        if coming is played:
            return _wilson(seen, played.cases)
        weight = sum(coming.weights.get(seat, 0.0) for seat in seats)
        value = 1.0 if seen and seen == coming.cases else weight  # free of rounding
        return Estimate(value, value, value)

    firsts, tops = _credit(played, 1), _credit(played, top)
    met: defaultdict[PlayerId, set[PlayerId]] = defaultdict(set)
    for white, black in coming.seen:
        if black is not None:
            met[white].add(black)
            met[black].add(white)
    for player, points in rows:
        own = player.id
        chances = {other: chance((own, other), (other, own)) for other in met[own]}
        others = sorted(chances, key=lambda other: (-chances[other].chance, event.number(other)))
        yield Prospect(
            player,
            points,
            _wilson(firsts[own], played.cases),
            _wilson(tops[own], played.cases),
            {other: chances[other] for other in others},
            {other: chance((own, other)).chance for other in others},
            chance((own, None)),
        )


def _credit(played: RunCounts, top: int) -> defaultdict[PlayerId, Fraction]:
    """Return how often each player is in the top. Those who share a rank share its places."""
    credit: defaultdict[PlayerId, Fraction] = defaultdict(Fraction)
    for (player, rank, level), times in played.places.items():
        if rank <= top:
            credit[player] += Fraction(times * min(level, top + 1 - rank), level)
    return credit


def _wilson(hits: Fraction | int, runs: int) -> Estimate:
    share, pull = float(hits / runs), _Z * _Z / runs
    middle = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    return Estimate(share, middle - margin if hits else 0.0, middle + margin if share < 1 else 1.0)


def _dead_ends(paired: RunCounts, played: RunCounts, number: int | None) -> Iterator[Message]:
    if paired.dead_ends:
        yield Message(
            "forecast-next-round-blocked",
            template(
                "Round {round} cannot be paired after {count:,} of the {cases:,} combinations of "
                "results."
            )
            if paired.cases > 1
            else template("Round {round} cannot be paired."),
            round=number,
            count=paired.dead_ends,
            cases=paired.cases,
        )
    if played.dead_ends:
        yield Message(
            "forecast-runs-blocked",
            "In {count:,} of the {runs:,} runs, a round could not be paired. Those runs were "
            "ranked by the results up to that round.",
            count=played.dead_ends,
            runs=played.cases,
        )
