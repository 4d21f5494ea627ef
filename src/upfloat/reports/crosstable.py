"""Every result, with the players in ranking order."""

from typing import Any

from upfloat.model import ByeKind, Outcome, Tournament
from upfloat.ranking.marks import NOBODY
from upfloat.ranking.sheet import Sheet
from upfloat.ranking.standings import Standings
from upfloat.reports import standings
from upfloat.reports.card import rounds_data
from upfloat.reports.table import Column, Report, Table

_SIGNS: dict[Outcome | ByeKind, str] = {
    Outcome.WIN: "1",
    Outcome.DRAW: "=",
    Outcome.LOSS: "0",
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_LOSS: "-",
    Outcome.ADJOURNED: "?",
    Outcome.PENDING: "*",
    ByeKind.PAIRING_ALLOCATED: "bye",
    ByeKind.FULL_POINT: "F",
    ByeKind.HALF_POINT: "H",
    ByeKind.ZERO_POINT: ".",
}


def crosstable_report(tournament: Tournament, table: Standings, *, bare: bool = False) -> Report:
    """A round robin has a column for each opponent. `bare` is for programs: always by round."""
    sheet = Sheet(tournament, table.after, table.edition)
    places = [sheet.places[row.player.id] for row in table]
    numbers = [tournament.number(player.id) for player in tournament.players]
    if sheet.predetermined and not bare:
        columns = [Column(f"against_{numbers[p]}", str(numbers[p]), True) for p in places]
        results = [_by_opponent(sheet, place, places) for place in places]
        how = "Each column holds the results against the player with that No."
    else:
        columns = [Column(f"round_{n}", f"R{n}", True) for n in range(1, table.after + 1)]
        results = [_by_round(sheet, place, numbers) for place in places]
        how = "Each round has the opponent's No., w or b for the colour, and the result."
    values = standings.value_cells(table, table, bare=bare)
    rows = [
        [
            *standings.player_cells(tournament, row),
            row.player.rating or None,
            *own,
            row.points,
            *more,
        ]
        for row, own, more in zip(table, results, values, strict=True)
    ]
    columns = [*standings.PLAYER_COLUMNS, Column("rating", "Rating"), *columns]
    columns += [standings.POINTS_COLUMN, *standings.tiebreak_columns(table)]
    return Report(
        standings.heading(tournament, table, "crosstable"),
        [Table(columns, rows, remark="\n".join([how, *_key(sheet)]) if table.after else "")],
        [*standings.legend(table), *(["", *table.notes] if table.notes else [])],
    )


def crosstable_data(tournament: Tournament, table: Standings) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    sheet = Sheet(tournament, table.after, table.edition)
    rows = [
        standings.row_data(tournament, row)
        | {"rounds": rounds_data(sheet, sheet.places[row.player.id])}
        for row in table
    ]
    return standings.basis_data(tournament, table) | {"standings": rows}


def _by_round(sheet: Sheet, place: int, numbers: list[int]) -> list[str]:
    """The opponent comes first, so that a spreadsheet takes no cell for a formula."""
    return [
        _SIGNS[mark.kind]
        if opponent == NOBODY
        else f"{numbers[opponent]}{(mark.colour or ' ')[0]}{_SIGNS[mark.kind]}"
        for _, opponent, mark in sheet.chart[place]
    ]


def _by_opponent(sheet: Sheet, place: int, places: list[int]) -> list[str]:
    signs = {place: "x"}
    for _, opponent, mark in sheet.chart[place]:
        signs[opponent] = signs.get(opponent, "") + _SIGNS[mark.kind]
    return [signs.get(opponent, "") for opponent in places]


def _key(sheet: Sheet) -> list[str]:
    """The signs that occur: a line for games, and one for byes."""
    used = {mark.kind for entries in sheet.entries for _, _, mark in entries}
    words = {kind: standings.in_words(kind) for kind in used}
    words[ByeKind.PAIRING_ALLOCATED] = "allocated by the pairing"
    lines = (
        "    ".join(f"{_SIGNS[kind]} {words[kind]}" for kind in kinds if kind in used)
        for kinds in (Outcome, ByeKind)
    )
    return [line for line in lines if line]
