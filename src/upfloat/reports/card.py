"""One player's rounds, or one team's."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from upfloat.model import Outcome, PlayerId, Tournament
from upfloat.model.player import name_of
from upfloat.model.points import show_points
from upfloat.ranking.card import CardRound
from upfloat.ranking.descriptors import SCORES
from upfloat.ranking.sheet import GP, MP
from upfloat.ranking.standings import Standing, Standings
from upfloat.reports import standings
from upfloat.reports.sides import without_colours
from upfloat.reports.table import Cell, Column, Report, Table, as_json

_COLUMNS = (
    Column("round", "Round"),
    Column("colour", "Colour"),
    Column("opponent_number", "No."),
    Column("opponent_name", "Opponent"),
    Column("opponent_rating", "Rating"),
    Column("opponent_points", "Their pts"),
    Column("result", "Result"),
    Column("points", "Pts"),
    Column("total", "Total"),
)


def card_report(table: Standings, player: PlayerId, *, bare: bool = False) -> Report:
    """`bare` is for programs: the rounds without the tie-breaks."""
    row = row_of(table, player)
    [rounds] = card_tables(table, [row])
    values = Table(
        standings.tiebreak_columns(table), standings.value_cells(table, [row], bare=bare)
    )
    return Report(
        [
            *standings.heading(table, f"{table.entrants.entrant}'s card"),
            "",
            *introduction(table, row),
        ],
        [rounds] if bare else [rounds, values],
        standings.footer(table),
    )


def card_tables(table: Standings, rows: Sequence[Standing]) -> list[Table]:
    """The rounds of each of these."""
    scores, found = {row.player.id: row.points for row in table}, []
    for row in rows:
        card = table.card(row.player.id)
        rounds = Table(_COLUMNS, _rounds(table.entrants, scores, card), remark=_adjusted(row, card))
        found.append(_of_team(table, row.player.id, rounds) if table.primary else rounds)
    return found if table.entrants.spec.has_colours else list(map(without_colours, found))


def card_data(table: Standings, player: PlayerId) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    own = standings.row_data(table, row_of(table, player))
    own["rounds"] = rounds_data(table, player)
    return standings.basis_data(table) | {"player": own}


def rounds_data(table: Standings, player: PlayerId) -> list[dict[str, Any]]:
    tournament = table.entrants
    rounds: list[dict[str, Any]] = [
        {
            "round": held.round,
            "opponent": tournament.number(held.opponent.id) if held.opponent else None,
            "colour": held.colour,
            "outcome": held.outcome,
            "points": as_json(held.points),
            "total": as_json(held.total),
            "annulled": held.annulled,
            "rests": held.rests,
        }
        for held in table.card(player)
    ]
    for score in standings.scores_in_order(table):
        for own, held in zip(rounds, table.card(player, score), strict=True):
            own[SCORES[score].replace(" ", "_")] = as_json(held.points)
    return rounds


def row_of(table: Standings, player: PlayerId) -> Standing:
    return next(row for row in table if row.player.id == player)


def introduction(table: Standings, row: Standing) -> list[str]:
    tournament, player = table.entrants, row.player
    name = " ".join(filter(None, (player.title, name_of(player))))
    facts = (name, f"no. {tournament.number(player.id)}", player.rating, player.federation)
    scores = [
        _so_many(standings.team_score(table, player.id, score), SCORES[score])
        for score in standings.scores_in_order(table)
    ]
    points = " and ".join(scores) or _so_many(row.points, "points")
    return [
        ", ".join(str(fact) for fact in (*facts, player.club) if fact),
        f"Rank {row.rank} with {points}" if row.rank else "Withdrawn, without a rank",
    ]


def _so_many(points: Fraction, name: str) -> str:
    return f"{show_points(points)} {name.removesuffix('s') if points == 1 else name}"


def _of_team(table: Standings, team: PlayerId, rounds: Table) -> Table:
    """With both scores of each round, and the opponents' game points, in place of the points."""
    columns = [
        *_COLUMNS[:5],
        Column("opponent_points", f"Their {table.primary}"),
        Column("result", "Result"),
        Column("game_points", GP),
        Column("game_points_against", "Against"),
        Column("match_points", MP),
        Column("total", f"Total {table.primary}"),
    ]
    rows = []
    for own, match, game in zip(
        rounds.rows, table.card(team, MP), table.card(team, GP), strict=True
    ):
        against = game.opponent and table.card(game.opponent.id, GP)[game.round - 1].points
        points = None if match.outcome is Outcome.PENDING else match.points
        rows.append([*own[:7], game.points, against, points, own[-1]])
    return rounds._replace(columns=columns, rows=rows)


def _rounds(
    tournament: Tournament, scores: Mapping[PlayerId, Fraction], card: Sequence[CardRound]
) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for held in card:
        against: list[Cell] = [None] * 4
        if other := held.opponent:
            number, name = tournament.number(other.id), name_of(other)
            against = [number, name, other.rating or None, scores[other.id]]
        result = standings.in_words(held.outcome, rests=held.rests) + " (annulled)" * held.annulled
        points = None if held.outcome is Outcome.PENDING else held.points
        colour = str(held.colour) if held.colour else None
        rows.append([held.round, colour, *against, result, points, held.total])
    return rows


def _adjusted(row: Standing, card: Sequence[CardRound]) -> str:
    change = row.points - sum(held.points for held in card)
    return f"Bonuses and penalties add {show_points(change)}." if change else ""
