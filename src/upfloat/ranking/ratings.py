"""Rating changes, performances and initial ratings, by the FIDE Rating Regulations (B.02)."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.model import Player, PlayerId, Tournament
from upfloat.model.checks import is_whole
from upfloat.ranking import elo
from upfloat.ranking.dates import Month, start_of, unreadable_births, year_of
from upfloat.ranking.elements import half_up
from upfloat.ranking.games import HALVES, SCORES, Meeting, meetings, open_games

RATES = ("standard", "rapid", "blitz")
_FEWEST_GAMES = 5  # 7.1.4
LOWEST_RATING = 1400  # 7.1.4

_LARGEST_DIFFERENCE = 400  # 8.3.1
_HIGHEST_INITIAL_RATING = 2200  # 8.2
_IMAGINARY_OPPONENTS = (1800, 1800)  # 8.2: both are drawn with
_MOST_K_TIMES_GAMES = 700  # 8.3.3
_HIGHEST_K = 100


class _Edition(NamedTuple):
    since: Month
    rule: str
    no_limit_from: int | None = None
    one_upgrade: bool = False
    wide_gaps_unrated: bool = False


_FOR_ALL = "A difference of more than 400 counts as 400"
_STANDARD = (
    _Edition((2025, 10), f"{_FOR_ALL} for players rated under 2650.", no_limit_from=2650),
    _Edition((2024, 3), f"{_FOR_ALL}."),
    _Edition((2022, 1), f"{_FOR_ALL}, to a player's gain in one game only.", one_upgrade=True),
)
_FAST = (
    _Edition(
        (2024, 12),
        f"{_FOR_ALL}. One of 600 or more is not rated if a player is above 2600.",
        wide_gaps_unrated=True,
    ),
    _Edition((2024, 3), f"{_FOR_ALL}."),
)
_BEFORE_THOSE = _Edition((1900, 1), f"{_FOR_ALL}.")
_INITIAL_RATINGS_SINCE = (2024, 3)


class RatedGame(NamedTuple):
    """A game against a rated opponent. The last three are None for an unrated player."""

    round: int
    opponent: PlayerId
    opponent_rating: int
    score: Fraction
    difference: int | None = None
    """Own rating less the opponent's, after the 400-point rule."""
    expected: Fraction | None = None
    change: Fraction | None = None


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
    """Not rounded, since FIDE rounds the sum for a whole rating period (8.3.4)."""
    new_rating: int | None = None
    """If this were the period's only event. For an unrated player, the initial rating."""
    remark: str = ""


class Ratings(NamedTuple):
    changes: tuple[RatingChange, ...]
    """In the order of the pairing numbers."""
    rate: str
    notes: tuple[str, ...]
    """The rules that were applied, and what was assumed."""


def rating_changes(
    tournament: Tournament,
    *,
    rate: str = "standard",
    k: int | Mapping[PlayerId, int] | None = None,
    date: str | None = None,
) -> Ratings:
    """Every player's rating change and performance, or initial rating.

    `k` is one development coefficient for all, or some players' own; the rest are estimated.
    The start of the event, or `date` ("2026-03-01") in its place, selects the edition of the
    rules and gives the players' ages. With neither, the latest edition applies.
    """
    return changes_of(tournament, tournament.players, rate, k, date)


def changes_of(
    tournament: Tournament,
    players: Sequence[Player],
    rate: str,
    k: int | Mapping[PlayerId, int] | None,
    date: str | None,
) -> Ratings:
    """`rating_changes` of these players alone."""
    if rate not in RATES:
        raise InputError(f"The rate of play is {rate!r}. Use one of {', '.join(RATES)}.")
    given = _given_k(tournament, k)
    start = start_of(tournament, date)
    editions = (*(_STANDARD if rate == "standard" else _FAST), _BEFORE_THOSE)
    edition = next(each for each in editions if start is None or start >= each.since)
    played = meetings(tournament)
    changes = []
    for player in players:
        games = [game for game in played[player.id] if _is_rated(player, game, edition)]
        row = _performance(player, games)
        if player.rating:
            coefficient = given.get(player.id) or _estimate_k(player, start)
            row = _with_change(row, player.rating, coefficient, edition)
            row = row._replace(k_estimated=player.id not in given)
        elif games and (start is None or start >= _INITIAL_RATINGS_SINCE):
            row = _with_initial_rating(row)
        changes.append(row)
    return Ratings(tuple(changes), rate, _notes(tournament, changes, edition, start))


def _estimate_k(player: Player, start: Month | None) -> int:
    """8.3.3, as far as an entry list shows: it has no peak rating and no count of games."""
    rating, born = player.rating or 0, year_of(player.birth)
    if rating >= 2400 or player.title.upper() in ("GM", "IM"):
        return 10
    if start and born and start[0] - born <= 18:
        was_2300 = rating >= 2300 or player.title.upper() in ("FM", "WGM")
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
        if not is_whole(value, 1, _HIGHEST_K):
            raise InputError(
                f"K is {value!r} for player {tournament.label(player)}. "
                f"Give a whole number from 1 to {_HIGHEST_K}; FIDE uses 10, 20 and 40."
            )
    return given


def _is_rated(player: Player, game: Meeting, edition: _Edition) -> bool:
    own, other = player.rating, game.opponent.rating
    if game.outcome not in HALVES or not other:
        return False
    if own and edition.wide_gaps_unrated:
        return abs(own - other) < 600 or max(own, other) <= 2600
    return True


def _performance(player: Player, games: Sequence[Meeting]) -> RatingChange:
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
    """8.3.2, in hundredths of a point."""
    remark = ""
    if k * len(row.games) > _MOST_K_TIMES_GAMES:
        k = _MOST_K_TIMES_GAMES // len(row.games)
        remark = f"K is cut: K × games may not exceed {_MOST_K_TIMES_GAMES}"
    differences = _differences(rating, [game.opponent_rating for game in row.games], edition)
    hundredths = [elo.expected_hundredths(difference) for difference in differences]
    games = tuple(
        game._replace(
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
    """8.3.1. The two sides of a game may differ, since each goes by the player's own rating."""
    actual = [rating - opponent for opponent in opponents]
    if edition.no_limit_from is not None and rating >= edition.no_limit_from:
        return actual
    limited = [max(difference, -_LARGEST_DIFFERENCE) for difference in actual]
    upgraded = [actual.index(max(actual))] if edition.one_upgrade and actual else range(len(actual))
    for index in upgraded:
        limited[index] = min(limited[index], _LARGEST_DIFFERENCE)
    return limited


def _with_initial_rating(row: RatingChange) -> RatingChange:
    """7.1.4 and 8.2, as if these were the player's first rated games."""
    if not row.score:
        return row._replace(remark="no rating: a first score of zero is discarded")
    if len(row.games) < _FEWEST_GAMES:
        return row._replace(remark=f"no rating yet: {len(row.games)} of {_FEWEST_GAMES} games")
    ratings = [*(game.opponent_rating for game in row.games), *_IMAGINARY_OPPONENTS]
    rating = elo.performance(ratings, int(2 * row.score) + len(_IMAGINARY_OPPONENTS))
    if rating < LOWEST_RATING:
        return row._replace(remark=f"no rating yet: {rating} is under {LOWEST_RATING}")
    return row._replace(new_rating=min(rating, _HIGHEST_INITIAL_RATING), remark="initial rating")


def _notes(
    tournament: Tournament, changes: Sequence[RatingChange], edition: _Edition, start: Month | None
) -> tuple[str, ...]:
    if not any(player.rating for player in tournament.players):
        return ("No player has a rating, so no game can be rated.",)
    if edition is _BEFORE_THOSE:
        notes = [f"The event is older than the editions of the rules known here. {edition.rule}"]
    else:
        notes = [f"Rules from {edition.since[0]}-{edition.since[1]:02}. {edition.rule}"]
    if start is None:
        notes.append(
            "The event has no date that can be read, so the latest rules apply and nobody is "
            "taken for a junior. Give one with --date."
        )
    elif start < _INITIAL_RATINGS_SINCE and not all(row.rating for row in changes):
        notes.append("Initial ratings are not worked out for events before March 2024.")
    if any(row.k_estimated for row in changes):
        notes.append(
            "K is estimated from rating, title and year of birth alone, unless given with --k. "
            "It is wrong for a newcomer (40) and can be for a player who was once rated higher: "
            "the rating list has the true K."
        )
    estimated = (tournament.player(row.player) for row in changes if row.k_estimated)
    if start and (dates := unreadable_births(estimated)):
        notes.append(
            f"Nobody is taken for a junior by a date of birth that cannot be read, such as "
            f"{dates[0]!r}. Write the year with four digits."
        )
    if waiting := open_games(tournament):
        notes.append(f"{waiting} Only finished games are rated.")
    return tuple(notes)
