"""One player's rounds."""

from collections.abc import Sequence
from typing import Any

from upfloat.model import Outcome, PlayerId, Tournament
from upfloat.model.player import name_of
from upfloat.model.points import show_points
from upfloat.ranking.card import CardRound
from upfloat.ranking.standings import Standing, Standings
from upfloat.reports import standings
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


def card_report(
    tournament: Tournament, table: Standings, player: PlayerId, *, bare: bool = False
) -> Report:
    """`bare` is for programs: the rounds without the tie-breaks."""
    card, row = table.card(player), row_of(table, player)
    rounds = Table(_COLUMNS, _rounds(tournament, table, card), remark=_adjusted(row, card))
    values = Table(
        standings.tiebreak_columns(table), standings.value_cells(table, [row], bare=bare)
    )
    return Report(
        [
            *standings.heading(tournament, table, "player's card"),
            "",
            *introduction(tournament, row),
        ],
        [rounds] if bare else [rounds, values],
        standings.footer(tournament, table),
    )


def card_data(tournament: Tournament, table: Standings, player: PlayerId) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    own = standings.row_data(tournament, row_of(table, player))
    own["rounds"] = rounds_data(tournament, table.card(player))
    return standings.basis_data(tournament, table) | {"player": own}


def rounds_data(tournament: Tournament, card: Sequence[CardRound]) -> list[dict[str, Any]]:
    return [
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
        for held in card
    ]


def row_of(table: Standings, player: PlayerId) -> Standing:
    return next(row for row in table if row.player.id == player)


def introduction(tournament: Tournament, row: Standing) -> list[str]:
    player = row.player
    name = " ".join(filter(None, (player.title, name_of(player))))
    facts = (name, f"no. {tournament.number(player.id)}", player.rating, player.federation)
    points = f"{show_points(row.points)} point{'s' * (row.points != 1)}"
    return [
        ", ".join(str(fact) for fact in (*facts, player.club) if fact),
        f"Rank {row.rank} with {points}" if row.rank else "Withdrawn, without a rank",
    ]


def _rounds(
    tournament: Tournament, table: Standings, card: Sequence[CardRound]
) -> list[list[Cell]]:
    scores = {row.player.id: row.points for row in table}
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
