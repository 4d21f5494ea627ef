"""Rating changes: the whole field, or one player's game by game."""

from collections.abc import Sequence
from typing import Any

from upfloat.model import Tournament
from upfloat.model.points import show_points
from upfloat.ranking.ratings import RatedGame, RatingChange, Ratings
from upfloat.reports.parts import OPPONENT_COLUMNS, PLAYER_COLUMNS, note_lines, player_cells, titled
from upfloat.reports.table import Cell, Column, Report, Table, as_data

_TOTALS = (
    *PLAYER_COLUMNS,
    Column("rating", "Rating"),
    Column("games", "Games"),
    Column("score", "Score"),
    Column("expected", "Expected"),
    Column("average", "Average"),
    Column("performance", "Perf."),
    Column("k", "K"),
    Column("k_source", "K is"),
    Column("change", "Change"),
    Column("new_rating", "New"),
    Column("remark", "Remark"),
)
_GAMES = (
    *OPPONENT_COLUMNS,
    Column("rating", "Rating"),
    Column("difference", "Difference"),
    Column("expected", "Expected"),
    Column("score", "Score"),
    Column("change", "Change"),
    Column("remark", "Remark"),
)


def ratings_report(tournament: Tournament, ratings: Ratings) -> Report:
    return Report(
        _heading(tournament, ratings),
        [Table(_TOTALS, [_totals(tournament, row) for row in ratings.changes])],
        note_lines(["Only games played against rated opponents count.", *ratings.notes]),
    )


def player_ratings_report(tournament: Tournament, ratings: Ratings, row: RatingChange) -> Report:
    who = f"{tournament.label(row.player)}, {f'rated {row.rating}' if row.rating else 'unrated'}"
    return Report(
        [*_heading(tournament, ratings), who],
        [Table(_GAMES, [_game(tournament, game) for game in row.games])],
        [*_sums(row), "", *note_lines(ratings.notes)],
    )


def ratings_data(
    tournament: Tournament, ratings: Ratings, rows: Sequence[RatingChange]
) -> dict[str, Any]:
    return {
        "rate": ratings.rate,
        "players": [
            as_data(_TOTALS, _totals(tournament, row))
            | {
                "id": row.player,
                "rounds": [as_data(_GAMES, _game(tournament, game)) for game in row.games],
            }
            for row in rows
        ],
        "notes": [*tournament.notes, *ratings.notes],
    }


def _heading(tournament: Tournament, ratings: Ratings) -> list[str]:
    title = f"{ratings.rate.capitalize()} rating changes after round {tournament.rounds_paired}"
    return titled(tournament, title)


def _totals(tournament: Tournament, row: RatingChange) -> list[Cell]:
    source = row.k and ("estimated" if row.k_estimated else "given")
    return [
        *player_cells(tournament, row.player),
        *(row.rating, len(row.games), row.score, row.expected, row.average, row.performance),
        *(row.k, source),
        *(row.change, row.new_rating, row.remark or None),
    ]


def _game(tournament: Tournament, game: RatedGame) -> list[Cell]:
    limited = game.own_rating and game.difference != game.own_rating - game.opponent_rating
    return [
        game.round,
        *player_cells(tournament, game.opponent),
        *(game.opponent_rating, game.difference, game.expected, game.score, game.change),
        "400-point rule" if limited else None,
    ]


def _sums(row: RatingChange) -> list[str]:
    if not row.games:
        return ["No game counts for rating."]
    score = show_points(row.score)
    lines = [
        f"Score {score} of {len(row.games)} against an average of {row.average}: "
        f"performance {row.performance}."
    ]
    if row.change is not None and row.expected is not None:
        k = f"{row.k} (K, estimated)" if row.k_estimated else f"{row.k} (K)"
        change = f"{'+' if row.change > 0 else ''}{show_points(row.change)}"
        working = f"{k} × ({score} - {show_points(row.expected)}) = {change}"
        whole = f"{working}, from {row.rating} to {row.new_rating}"
        lines.append(f"Change: {whole if row.new_rating else change}.")
    elif row.new_rating:
        return [*lines, f"Initial rating, with two draws against 1800 added: {row.new_rating}."]
    return [*lines, f"{row.remark[0].upper()}{row.remark[1:]}."] if row.remark else lines
