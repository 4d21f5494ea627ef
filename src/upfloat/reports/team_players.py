"""Standings between teams and players: the board prizes, and the sums of a club's best."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from upfloat.model import Tournament
from upfloat.model.player import counted, name_of
from upfloat.model.points import show_points
from upfloat.ranking.clubs import ClubStanding, is_averaged, memberships
from upfloat.ranking.descriptors import parse
from upfloat.ranking.individuals import BoardStanding
from upfloat.ranking.standings import Standings
from upfloat.reports import standings
from upfloat.reports.parts import POINTS_COLUMN
from upfloat.reports.table import Cell, Column, Report, Table, as_data, as_json

_BOARD_COLUMNS = (
    Column("board", ""),
    *standings.RANKED_COLUMNS,
    Column("rating", "Rating"),
    Column("team", "Team"),
    POINTS_COLUMN,
    Column("games", "Games"),
    Column("performance", "Perf"),
)
_ORDERS = {
    "points": "Ranked by points, then by performance if everybody's is known.",
    "performance": "Ranked by performance, then by the number of games.",
}


def boards_report(
    event: Tournament, table: Standings, rows: Sequence[BoardStanding], by: str, min_games: int
) -> Report:
    tables = [
        Table(_BOARD_COLUMNS, [_board_cells(event, row) for row in own], f"Board {board}")
        for board, own in groupby(rows, lambda row: row.board)
    ]
    listed = event.spec.boards_by_roster
    footer = [
        _ORDERS[by],
        f"A player's board is {'the place on the roster' if listed else 'the one sat at most'}.",
        "Forfeits count in the points, but not in the games or the performance.",
        *([f"A rank takes at least {counted(min_games, 'game')}."] if min_games else []),
        *(["", *table.notes] if table.notes else []),
    ]
    heading = standings.heading(table, "standings by board")
    return Report(heading, tables or [Table(_BOARD_COLUMNS, [])], footer)


def boards_data(
    event: Tournament, table: Standings, rows: Sequence[BoardStanding], by: str, min_games: int
) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    found = [
        as_data(_BOARD_COLUMNS, _board_cells(event, row)) | {"id": row.player.id} for row in rows
    ]
    basis = standings.basis_data(table)
    del basis["edition"], basis["tiebreaks"]
    return basis | {"by": by, "min_games": min_games, "standings": found}


def _board_cells(event: Tournament, row: BoardStanding) -> list[Cell]:
    player = row.player
    who = event.number(player.id), name_of(player), player.rating or None
    team = row.team.name or event.team_label(row.team.id)
    return [row.board, row.rank, *who, team, row.points, row.games, row.performance]


def clubs_report(
    table: Standings, rows: Sequence[ClubStanding], best: int, *, bare: bool = False
) -> Report:
    """`bare` is for programs: the players who count go by their numbers."""
    event = table.entrants
    columns = [Column("rank", "Rank"), Column("name", "Team"), POINTS_COLUMN]
    columns += [*standings.tiebreak_columns(table), Column("players", "Players who count")]
    values = standings.value_cells(table, rows, bare=bare)
    cells = [
        [row.rank, row.name, row.points, *own, _who_count(event, row, bare)]
        for row, own in zip(rows, values, strict=True)
    ]
    how = f"A team has the points and tie-breaks of its best {counted(best, 'player')}, added up."
    tiebreaks = map(parse, table.tiebreaks)
    if averaged := [tiebreak.heading for tiebreak in tiebreaks if is_averaged(tiebreak)]:
        how += f" For {', '.join(averaged)} it has their average instead."
    return Report(
        standings.heading(table, "team standings"),
        [Table(columns, cells, remark="\n".join([how, *clubless(event)]))],
        standings.footer(table),
    )


def clubs_data(table: Standings, rows: Sequence[ClubStanding], best: int) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    event = table.entrants
    found = [
        {
            "rank": row.rank,
            "name": row.name,
            "points": as_json(row.points),
            "values": as_json(row.values),
            "players": [standings.row_data(table, player) for player in row.players],
        }
        for row in rows
    ]
    basis = standings.basis_data(table)
    return basis | {"notes": basis["notes"] + clubless(event), "best": best, "standings": found}


def clubless(event: Tournament) -> list[str]:
    count = len(event.players) - len(memberships(event)[1])
    return [f"Left out: {counted(count, 'player')} without a team or club."] if count else []


def _who_count(event: Tournament, club: ClubStanding, bare: bool) -> str:
    if bare:
        return " ".join(str(event.number(row.player.id)) for row in club.players)
    return "; ".join(
        f"{name_of(row.player) or event.number(row.player.id)} ({show_points(row.points)})"
        for row in club.players
    )
