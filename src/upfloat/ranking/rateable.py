"""Which games FIDE rates, by their time control, their schedule and the rules for matches.

The articles are those of the Rating Regulations (B.02) and of the rules for rapid and blitz.
"""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from upfloat.messages import Message, template
from upfloat.model import Outcome, Tournament
from upfloat.ranking.games import HALVES, last_round_of, meetings
from upfloat.ranking.time_control import (
    FEWEST_FIRST_MOVES,
    STANDARD_MINUTES,
    TimeControl,
    fast_rate_named,
    time_control_of,
)

_MOST_HOURS_A_DAY = 12  # 3.1, for games of 60 moves
_MOST_ROUNDS_A_DAY = {"rapid": 15, "blitz": 30}  # 3.1 of the rules for rapid and blitz


_RATE_NAMES = {
    "standard": template("standard"),
    "rapid": template("rapid"),
    "blitz": template("blitz"),
}


def rate_name(rate: str) -> Message:
    """Name a rate of play, for use in a sentence."""
    return Message("name-rate-of-play", _RATE_NAMES[rate])


class Obstacle(NamedTuple):
    """Something that keeps games from being rated."""

    kind: str
    text: Message
    rounds: tuple[int, ...] = ()


def rate_of(tournament: Tournament) -> str:
    """Return the rate of play: that of the time control, or else of the ratings, or standard."""
    control = time_control_of(tournament.details)
    rate = control.rate if control else fast_rate_named(tournament.details.time_control)
    return rate or tournament.rated_as.rate or "standard"


def time_control_obstacle(control: TimeControl | None) -> Obstacle | None:
    """Return the reason why no game at all is rated with this time control, if there is one."""
    if control is None:
        return None
    if control.rate is None:
        text = Message(
            "time-control-too-fast",
            "The time control is too fast to be rated: blitz needs over 3 minutes for 60 moves.",
        )
        return Obstacle("unratable-time-control", text)
    if control.rate != "standard" and control.white != control.black:
        text = Message(
            "unequal-times-not-rated", "Rapid and blitz games with unequal times are not rated."
        )
        return Obstacle("unequal-times", text)
    first_moves = control.white[0].moves or FEWEST_FIRST_MOVES
    if control.rate == "standard" and first_moves < FEWEST_FIRST_MOVES:
        text = Message(
            "first-period-too-short",
            "If the first period has a number of moves, it must be at least {moves}.",
            moves=FEWEST_FIRST_MOVES,
        )
        return Obstacle("short-first-period", text)
    return None


def rating_limit(control: TimeControl | None) -> tuple[int, int] | None:
    """Return the lowest rating that needs more time for a standard game, and its minutes (1.1)."""
    if control is None or control.rate != "standard":
        return None
    unmet = [
        (rating, minutes) for rating, minutes in STANDARD_MINUTES if control.seconds < 60 * minutes
    ]
    return min(unmet, default=None)


def busiest_day(tournament: Tournament) -> tuple[int, tuple[int, ...]]:
    """Return how many rounds the busiest day has, and those rounds if their dates are known.

    Without dates for the rounds, it is the least that the event's first and last day allow.
    """
    details, rounds = tournament.details, last_round_of(tournament)
    by_day: defaultdict[date, list[int]] = defaultdict(list)
    for number, day in enumerate(details.round_days(rounds), 1):
        if day:
            by_day[day].append(number)
    busiest = max([(), *map(tuple, by_day.values())], key=len)
    start, end = details.start.day, details.end.last_day
    if start and end and start <= end and sum(map(len, by_day.values())) < rounds:
        least = -(-rounds // ((end - start).days + 1))
        if least > len(busiest):
            return least, ()
    return len(busiest), busiest


def schedule_obstacle(tournament: Tournament) -> Obstacle | None:
    """Return what is wrong if a day has more play than FIDE allows (3.1)."""
    control, rate = time_control_of(tournament.details), rate_of(tournament)
    count, rounds = busiest_day(tournament)
    if rate in _MOST_ROUNDS_A_DAY and count > _MOST_ROUNDS_A_DAY[rate]:
        text = Message(
            "day-has-too-many-rounds",
            "One day has {count} rounds. In {rate}, FIDE allows {limit}.",
            count=count,
            rate=rate_name(rate),
            limit=_MOST_ROUNDS_A_DAY[rate],
        )
        return Obstacle("long-day", text, rounds)
    hours = count * control.seconds_of_both / 3600 if control and rate == "standard" else 0
    if hours > _MOST_HOURS_A_DAY:
        text = Message(
            "day-has-too-many-hours",
            "One day has {count} rounds, which is {hours} hours of play in games of 60 moves. "
            "FIDE allows {limit}.",
            count=count,
            hours=f"{hours:.3g}",
            limit=_MOST_HOURS_A_DAY,
        )
        return Obstacle("long-day", text, rounds)
    return None


def match_obstacle(tournament: Tournament) -> Obstacle | None:
    """Return the rounds that are not rated, if the event is a match of two players (6)."""
    if len(tournament.players) != 2 or tournament.team_rules:
        return None
    games = meetings(tournament)[tournament.players[0].id]
    rounds = tuple(game.round for game in games)
    if not all(player.as_rated().rating for player in tournament.players):
        text = Message(
            "match-with-unrated-player", "A match in which a player is unrated is not rated."
        )
        return Obstacle("unrated-match", text, rounds) if games else None
    if not tournament.total_rounds:
        return None
    lead = 0  # of the first player, in points
    for game in games:
        if game.outcome is Outcome.FORFEIT_WIN:
            lead += 1
        elif game.outcome is Outcome.FORFEIT_LOSS:
            lead -= 1
        else:
            lead += HALVES.get(game.outcome, 1) - 1
        later = tuple(number for number in rounds if number > game.round)
        if later and abs(lead) > tournament.total_rounds - game.round:
            text = Message(
                "games-after-match-won",
                "The match was won in round {round}. The games after that are not rated, "
                "unless FIDE agreed to it beforehand.",
                round=game.round,
            )
            return Obstacle("match-won", text, later)
    return None
