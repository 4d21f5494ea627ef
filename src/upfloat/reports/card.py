"""One player's rounds."""

from fractions import Fraction
from typing import Any

from upfloat.model import Outcome, PlayerId, Tournament
from upfloat.model.points import PARTS, show_points
from upfloat.ranking.marks import NOBODY
from upfloat.ranking.sheet import Sheet
from upfloat.ranking.standings import Standing, Standings
from upfloat.reports import standings
from upfloat.reports.table import Cell, Column, Report, Table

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
    sheet, row = Sheet(tournament, table.after, table.edition), row_of(table, player)
    rounds = Table(_COLUMNS, _rounds(sheet, sheet.places[player]), remark=_adjusted(sheet, player))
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
        [*standings.legend(table), *table.notes],
    )


def card_data(tournament: Tournament, table: Standings, player: PlayerId) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    sheet = Sheet(tournament, table.after, table.edition)
    own = standings.row_data(tournament, row_of(table, player))
    own["rounds"] = rounds_data(sheet, sheet.places[player])
    return standings.basis_data(tournament, table) | {"player": own}


def rounds_data(sheet: Sheet, place: int) -> list[dict[str, Any]]:
    event, counted = sheet.tournament, _counted(sheet, place)
    return [
        {
            "round": number,
            "opponent": None if opponent == NOBODY else event.number(event.players[opponent].id),
            "colour": mark.colour,
            "outcome": mark.kind,
            "points": standings.as_json(Fraction(counted.get(number, 0), PARTS)),
        }
        for number, opponent, mark in sheet.chart[place]
    ]


def row_of(table: Standings, player: PlayerId) -> Standing:
    return next(row for row in table if row.player.id == player)


def introduction(tournament: Tournament, row: Standing) -> list[str]:
    player = row.player
    name = " ".join(filter(None, (player.title, standings.name_of(player))))
    facts = (name, f"no. {tournament.number(player.id)}", player.rating, player.federation)
    points = f"{show_points(row.points)} point{'s' * (row.points != 1)}"
    return [
        ", ".join(str(fact) for fact in (*facts, player.club) if fact),
        f"Rank {row.rank} with {points}" if row.rank else "Withdrawn, without a rank",
    ]


def _counted(sheet: Sheet, place: int) -> dict[int, int]:
    """The points by round, but for games that are annulled."""
    return {number: mark.points for number, _, mark in sheet.entries[place]}


def _rounds(sheet: Sheet, place: int) -> list[list[Cell]]:
    event, counted = sheet.tournament, _counted(sheet, place)
    rows: list[list[Cell]] = []
    total = 0
    for number, opponent, mark in sheet.chart[place]:
        against: list[Cell] = [None] * 4
        result = standings.in_words(mark.kind)
        if opponent != NOBODY:
            other = event.players[opponent]
            has = Fraction(sheet.scores[opponent], PARTS)
            against = [event.number(other.id), standings.name_of(other), other.rating or None, has]
            result += "" if number in counted else " (annulled)"
        total += counted.get(number, 0)
        points = (
            Fraction(counted.get(number, 0), PARTS) if mark.kind is not Outcome.PENDING else None
        )
        colour = str(mark.colour) if mark.colour else None
        rows.append([number, colour, *against, result, points, Fraction(total, PARTS)])
    return rows


def _adjusted(sheet: Sheet, player: PlayerId) -> str:
    place = sheet.places[player]
    change = Fraction(sheet.scores[place] - sheet.earned[place], PARTS)
    return f"Bonuses and penalties add {show_points(change)}." if change else ""
