"""Rating changes, performances and initial ratings, by the FIDE Rating Regulations (B.02)."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, cast

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy, sentences
from upfloat.model import Player, PlayerId, Tournament
from upfloat.model.checks import is_whole
from upfloat.model.choices import RateOfPlay
from upfloat.model.corrections import as_played
from upfloat.model.dates import Month
from upfloat.model.limits import HIGHEST_K
from upfloat.model.rated_as import RATES
from upfloat.ranking import elo, rateable
from upfloat.ranking.elements import half_up
from upfloat.ranking.games import HALVES, SCORES, PlayerGame, meetings, open_games
from upfloat.ranking.time_control import time_control_of, unreadable_time_control

_FEWEST_GAMES = 5  # 7.1.4
LOWEST_RATING = 1400  # 7.1.4

_LARGEST_DIFFERENCE = 400  # 8.3.1
_HIGHEST_INITIAL_RATING = 2200  # 8.2
_IMAGINARY_OPPONENTS = (1800, 1800)  # 8.2: both are drawn with
_MOST_K_TIMES_GAMES = 700  # 8.3.3


class _Edition(NamedTuple):
    since: Month
    rule: Message
    no_limit_from: int | None = None
    one_upgrade: bool = False
    wide_gaps_unrated: bool = False


_FOR_ALL = Message("rating-gap-limited", "A difference of more than 400 counts as 400.")
_UNDER_2650 = Message(
    "rating-gap-limited-under-2650",
    "A difference of more than 400 counts as 400 for players rated under 2650.",
)
_ONE_UPGRADE = Message(
    "rating-gap-limited-once",
    "A difference of more than 400 counts as 400, but a player can benefit from this in only one "
    "game.",
)
_WIDE_GAPS = Message(
    "rating-gap-too-wide",
    "A difference of more than 400 counts as 400. "
    "One of 600 or more is not rated if a player is above 2600.",
)
_STANDARD = (
    _Edition((2025, 10), _UNDER_2650, no_limit_from=2650),
    _Edition((2024, 3), _FOR_ALL),
    _Edition((2022, 1), _ONE_UPGRADE, one_upgrade=True),
)
_FAST = (_Edition((2024, 12), _WIDE_GAPS, wide_gaps_unrated=True), _Edition((2024, 3), _FOR_ALL))
_BEFORE_THOSE = _Edition((1900, 1), _FOR_ALL)
_INITIAL_RATINGS_SINCE = (2024, 3)


class _Period(NamedTuple):
    rounds: range
    start: Month | None
    edition: _Edition


class RatedGame(NamedTuple):
    """A game against a rated opponent. The last four are None for an unrated player."""

    round: int
    opponent: PlayerId
    opponent_rating: int
    score: Fraction
    difference: int | None = None
    """Own rating less the opponent's, after the 400-point rule."""
    expected: Fraction | None = None
    change: Fraction | None = None
    own_rating: int | None = None
    """The player's own in that round. Only in a long event can it differ from game to game."""


class RatingChange(NamedTuple):
    """What the event does to one player's rating. What does not apply is None."""

    player: PlayerId
    rating: int | None
    games: tuple[RatedGame, ...]
    score: Fraction
    average: int | None = None
    """Ra, the opponents' mean rating."""
    performance: int | None = None
    expected: Fraction | None = None
    k: int | None = None
    k_estimated: bool = False
    change: Fraction | None = None
    """The exact change, since FIDE rounds the sum for a whole rating period (8.3.4)."""
    new_rating: int | None = None
    """The new rating if this were the period's only event. For an unrated player, the initial
    rating."""
    remark: str = ""


class Ratings(NamedTuple):
    """The rating changes of an event's players. `rating_changes()` makes one."""

    changes: tuple[RatingChange, ...]
    """The players' changes, in the order of the pairing numbers."""
    rate: RateOfPlay
    notes: tuple[str, ...]
    """The rules that were applied, and what was assumed."""


class RatingCalculator:
    """Works out rating changes one player at a time. It takes what `rating_changes` takes."""

    def __init__(
        self,
        tournament: Tournament,
        rate: RateOfPlay | None = None,
        k: int | Mapping[PlayerId, int] | None = None,
        date: str | None = None,
    ) -> None:
        self.event = event = as_played(tournament)
        self.rate = rate or cast(RateOfPlay, rateable.rate_of(tournament))
        self._given_k, self.periods = _given_k(event, k), _periods(event, self.rate, date)
        self._counting, self.left_out = _games_that_count(event, self.rate)
        self._is_k_for_this_rate = self.rate == (event.rated_as.rate or rateable.rate_of(event))

    def change_of(self, player: PlayerId) -> RatingChange:
        """Return one player's rating change and performance, or initial rating."""
        entrant, rows = self.event.player(player), []
        for period in self.periods:
            rated = entrant.as_rated(period.rounds.start)
            known_k = self._given_k.get(rated.id) or (rated.k if self._is_k_for_this_rate else None)
            rows.append(_change_in(period, rated, self._counting[rated.id], known_k))
        return _joined(rows)


def rating_changes(
    tournament: Tournament,
    *,
    rate: RateOfPlay | None = None,
    k: int | Mapping[PlayerId, int] | None = None,
    date: str | None = None,
    player: PlayerId | None = None,
) -> Ratings:
    """Return every player's rating change and performance, or initial rating.

    Only FIDE ratings count, each game with those of its own rating period. `rate` is by default
    that of the time control. `k` is one development coefficient for all, or some players' own, in
    place of those that the event has; the rest are estimated. The start of the event, or `date`
    ("2026-03-01") in its place, selects the edition of the rules and gives the players' ages. With
    neither, the latest edition applies. With `player`, only that player's change is worked out.
    """
    if rate is not None and rate not in RATES:
        raise InputError(
            Message(
                "unknown-rate-of-play",
                "The rate of play is {rate!r}. Use one of {rates:commas}.",
                rate=rate,
                rates=tuple(RATES),
            )
        )
    calculator = RatingCalculator(tournament, rate, k, date)
    event, rate, periods = calculator.event, calculator.rate, calculator.periods
    wanted = [entrant.id for entrant in event.players] if player is None else [player]
    changes = list(map(calculator.change_of, wanted))
    notes = (
        *calculator.left_out,
        *_notes(event, changes, periods[0]),
        *_event_notes(event, rate, periods),
    )
    if tournament.rated_as.corrections:
        notes += (
            Message(
                "late-corrections-rated",
                "Corrections that were made too late to change the standings are counted here.",
            ),
        )
    return Ratings(tuple(changes), rate, notes)


def _periods(event: Tournament, rate: str, date: str | None) -> list[_Period]:
    """Return the rating periods that have begun. Only an event of over 30 days has several."""
    last = max(len(event.rounds), 1)
    later = {period.first_round for player in event.players for period in player.periods}
    firsts = sorted({1, *(first for first in later if first <= event.rounds_paired)})
    days = event.details.round_days(last)
    editions = (*(_STANDARD if rate == "standard" else _FAST), _BEFORE_THOSE)
    periods, start = [], event.details.start_month(date)
    for first, end in pairwise([*firsts, last + 1]):
        if first > 1 and (day := days[first - 1]):
            start = day.year, day.month
        edition = next(known for known in editions if start is None or start >= known.since)
        periods.append(_Period(range(first, end), start, edition))
    return periods


def _games_that_count(
    event: Tournament, rate: str
) -> tuple[dict[PlayerId, list[PlayerGame]], list[str]]:
    """Return everybody's games that FIDE can rate (1 and 6), and why any others are left out."""
    played, control = meetings(event), time_control_of(event.details)
    if obstacle := rateable.time_control_obstacle(control):
        verdict = sentences(obstacle.text, Message("no-game-rated", "So no game counts."))
        return {player: [] for player in played}, [verdict]
    reasons: list[str] = []
    if obstacle := rateable.match_obstacle(event):
        reasons.append(obstacle.text)
        for games in played.values():
            games[:] = (game for game in games if game.round not in obstacle.rounds)
    if rate == "standard" and (limit := rateable.rating_limit(control)):
        rating, minutes = limit
        before = sum(map(len, played.values()))
        for player in event.players:
            played[player.id] = [
                game
                for game in played[player.id]
                if max(player.as_rated(game.round).rating or 0, game.opponent.rating or 0) < rating
            ]
        if sum(map(len, played.values())) < before:
            reasons.append(
                Message(
                    "too-little-time-for-rating",
                    "The games of players rated {rating} or more are left out. They are rated only "
                    "if the time control gives {minutes} minutes for 60 moves.",
                    rating=rating,
                    minutes=minutes,
                )
            )
    return played, reasons


def _change_in(
    period: _Period, player: Player, games: Sequence[PlayerGame], k: int | None
) -> RatingChange:
    """Return what one period's games do to a player, who has the rating of that period."""
    rounds, start, edition = period
    rated = [game for game in games if game.round in rounds and _is_rated(player, game, edition)]
    row = _performance(player, rated)
    if player.rating:
        row = _with_change(row, player.rating, k or _estimate_k(player, start), edition)
        return row._replace(k_estimated=not k)
    if rated and (start is None or start >= _INITIAL_RATINGS_SINCE):
        return _with_initial_rating(row)
    return row


def _joined(periods: Sequence[RatingChange]) -> RatingChange:
    """Return the sum of a player's periods. The new rating is left to FIDE's monthly lists."""
    played = [period for period in periods if period.games]
    if len(played) < 2:
        return (played or periods)[0]
    games = tuple(game for period in played for game in period.games)
    opponents = [game.opponent_rating for game in games]
    score = sum((period.score for period in played), Fraction(0))
    rated = [period for period in played if period.change is not None]
    total = (rated or played)[0]._replace(
        games=games,
        score=score,
        average=half_up(sum(opponents), len(games)),
        performance=elo.performance(opponents, int(2 * score)),
    )
    if not rated:  # 7.1.4: the periods are pooled
        return _with_initial_rating(total._replace(new_rating=None))
    return total._replace(
        expected=Fraction(sum(period.expected or 0 for period in rated)),
        change=Fraction(sum(period.change or 0 for period in rated)),
        k_estimated=any(period.k_estimated for period in rated),
        new_rating=None,
        remark=Message("name-rating-periods", "over {count} rating periods", count=len(played)),
    )


def _estimate_k(player: Player, start: Month | None) -> int:
    """Estimate K (8.3.3) from an entry list, which has no peak rating or count of games."""
    rating, born = player.rating or 0, player.born.year
    if rating >= 2400 or {"GM", "IM"}.intersection(player.titles):
        return 10
    if start and born and start[0] - born <= 18:
        was_2300 = rating >= 2300 or {"FM", "WGM"}.intersection(player.titles)
        return 20 if was_2300 else 40
    return 20


def _given_k(
    tournament: Tournament, k: int | Mapping[PlayerId, int] | None
) -> Mapping[PlayerId, int]:
    if k is None:
        return {}
    given = k if isinstance(k, Mapping) else {player.id: k for player in tournament.players}
    for player, value in given.items():
        tournament.player(player)
        if not is_whole(value, 1, HIGHEST_K):
            raise InputError(
                Message(
                    "k-out-of-range",
                    "K is {value!r} for {player}. "
                    "Give a whole number from 1 to {highest}; FIDE uses 10, 20 and 40.",
                    value=value,
                    player=tournament.named(player),
                    highest=HIGHEST_K,
                )
            )
    return given


def _is_rated(player: Player, game: PlayerGame, edition: _Edition) -> bool:
    own, other = player.rating, game.opponent.rating
    if game.outcome not in HALVES or not other:
        return False
    if own and edition.wide_gaps_unrated:
        return abs(own - other) < 600 or max(own, other) <= 2600
    return True


def _performance(player: Player, games: Sequence[PlayerGame]) -> RatingChange:
    ratings = [game.opponent.rating or 0 for game in games]
    halves = sum(HALVES[game.outcome] for game in games)
    return RatingChange(
        player.id,
        player.rating or None,
        tuple(
            RatedGame(game.round, game.opponent.id, rating, SCORES[HALVES[game.outcome]])
            for game, rating in zip(games, ratings, strict=True)
        ),
        Fraction(halves, 2),
        half_up(sum(ratings), len(games)) if games else None,
        elo.performance(ratings, halves) if games else None,
    )


def _with_change(row: RatingChange, rating: int, k: int, edition: _Edition) -> RatingChange:
    """Add the rating change (8.3.2), which is worked out in hundredths of a point."""
    remark = ""
    if k * len(row.games) > _MOST_K_TIMES_GAMES:
        k = _MOST_K_TIMES_GAMES // len(row.games)
        remark = Message(
            "name-k-cut",
            "K is reduced, because K × games cannot exceed {limit}",
            limit=_MOST_K_TIMES_GAMES,
        )
    differences = _differences(rating, [game.opponent_rating for game in row.games], edition)
    hundredths = [elo.expected_hundredths(difference) for difference in differences]
    games = tuple(
        game._replace(
            own_rating=rating,
            difference=difference,
            expected=Fraction(expected, 100),
            change=Fraction(k * (_in_hundredths(game.score) - expected), 100),
        )
        for game, difference, expected in zip(row.games, differences, hundredths, strict=True)
    )
    change = k * (_in_hundredths(row.score) - sum(hundredths))
    rounded = half_up(abs(change), 100)  # 8.3.4: a half goes away from zero
    return row._replace(
        games=games,
        expected=Fraction(sum(hundredths), 100),
        k=k,
        change=Fraction(change, 100),
        new_rating=rating + rounded if change > 0 else rating - rounded,
        remark=remark,
    )


def _in_hundredths(score: Fraction) -> int:
    return 100 * score.numerator // score.denominator


def _differences(rating: int, opponents: Sequence[int], edition: _Edition) -> list[int]:
    """Return the rating differences as they count (8.3.1).

    The two sides of a game may differ, since each goes by the player's own rating.
    """
    actual = [rating - opponent for opponent in opponents]
    if edition.no_limit_from is not None and rating >= edition.no_limit_from:
        return actual
    limited = [max(difference, -_LARGEST_DIFFERENCE) for difference in actual]
    upgraded = [actual.index(max(actual))] if edition.one_upgrade and actual else range(len(actual))
    for index in upgraded:
        limited[index] = min(limited[index], _LARGEST_DIFFERENCE)
    return limited


def _with_initial_rating(row: RatingChange) -> RatingChange:
    """Add the initial rating, as if these were the player's first rated games (7.1.4 and 8.2)."""
    ratings = [*(game.opponent_rating for game in row.games), *_IMAGINARY_OPPONENTS]
    rating = elo.performance(ratings, int(2 * row.score) + len(_IMAGINARY_OPPONENTS))
    if not row.score:
        remark = Message("name-first-score-zero", "no rating: a first score of zero is discarded")
    elif len(row.games) < _FEWEST_GAMES:
        remark = Message(
            "name-too-few-rated-games",
            "no rating yet: {games} of {needed} games",
            games=len(row.games),
            needed=_FEWEST_GAMES,
        )
    elif rating < LOWEST_RATING:
        remark = Message(
            "name-rating-too-low",
            "no rating yet: {rating} is under {lowest}",
            rating=rating,
            lowest=LOWEST_RATING,
        )
    else:
        remark = Message("name-initial-rating", "initial rating")
        row = row._replace(new_rating=min(rating, _HIGHEST_INITIAL_RATING))
    return row._replace(remark=remark)


def _event_notes(event: Tournament, rate: str, periods: Sequence[_Period]) -> Iterator[str]:
    """Yield what the reader must know about the rate of play, the schedule and the periods."""
    control, rated_as = time_control_of(event.details), event.rated_as
    name = rateable.rate_name
    if unreadable := unreadable_time_control(event.details):
        assumed = Message(
            "rate-of-play-assumed", "The games are rated as {rate} here.", rate=name(rate)
        )
        yield sentences(unreadable, assumed)
    if control and control.rate and control.rate != rate:
        yield Message(
            "time-control-of-other-rate",
            "This is a {actual} time control, so FIDE will not rate the event as {rate}.",
            actual=name(control.rate),
            rate=name(rate),
        )
    elif rated_as.rate not in ("", rate):
        yield Message(
            "ratings-of-other-rate",
            "The players' ratings are those for {listed}. FIDE will use those for {rate}.",
            listed=name(rated_as.rate),
            rate=name(rate),
        )
    if obstacle := rateable.schedule_obstacle(event):
        yield sentences(
            obstacle.text, Message("rating-may-be-refused", "So FIDE may refuse to rate the event.")
        )
    if periods[1:]:
        yield Message(
            "rated-by-period",
            "Each game counts with the ratings and the K of its own rating period.",
        )
    if rated_as.is_chess960:
        yield Message(
            "chess960-may-not-be-rated", "These are Chess960 games, which may not be rated."
        )


def _notes(
    tournament: Tournament, changes: Sequence[RatingChange], period: _Period
) -> Iterator[str]:
    """Yield which rules were applied, and what was assumed about the players."""
    start, edition = period.start, period.edition
    if not any(player.as_rated().rating or player.periods for player in tournament.players):
        yield Message("nobody-rated", "No player has a rating, so no game can be rated.")
        return
    if edition is _BEFORE_THOSE:
        source = Message(
            "rating-rules-too-old", "The event is older than the rating rules that Upfloat knows."
        )
    else:
        year, month = edition.since
        source = Message("rating-rules-edition", "Rules from {month}.", month=f"{year}-{month:02}")
    yield sentences(source, edition.rule)
    if start is None:
        yield Message(
            "ratings-without-date",
            "The event has no date that can be read, so the latest rules apply and nobody counts "
            "as a junior.",
            remedy=Remedy("Give the start date.", setting="date"),
        )
    elif start < _INITIAL_RATINGS_SINCE and not all(row.rating for row in changes):
        yield Message(
            "no-early-initial-ratings",
            "Initial ratings are not calculated for events before March 2024.",
        )
    estimated = [tournament.player(row.player) for row in changes if row.k_estimated]
    if estimated:
        yield Message(
            "k-estimated",
            "K is estimated only from the rating, title and year of birth. The estimate is wrong "
            "for a new player, whose K is 40, and can be wrong for a player who was once rated "
            "higher. The rating list has the true K.",
            remedy=Remedy("Give K if you know it.", setting="k"),
        )
    dates = [player.birth for player in estimated if player.born.is_unreadable]
    if start and dates:
        yield Message(
            "k-with-unreadable-birth",
            "A player does not count as a junior if the date of birth cannot be read, such as "
            "{date!r}. Write the year with four digits.",
            date=dates[0],
        )
    if waiting := open_games(tournament):
        yield sentences(
            waiting, Message("only-finished-games-rated", "Only finished games are rated.")
        )
