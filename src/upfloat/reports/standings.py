"""The standings, and the pieces of them that the crosstable and the cards repeat."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from upfloat.model import ByeKind, Outcome, Player, Tournament
from upfloat.model.matches import round_title
from upfloat.model.player import name_of
from upfloat.ranking import editions
from upfloat.ranking.descriptors import parse
from upfloat.ranking.elements import half_up
from upfloat.ranking.standings import Standing, Standings
from upfloat.reports.table import Cell, Column, Report, Table, as_json

PLAYER_COLUMNS = (Column("rank", "Rank"), Column("number", "No."), Column("name", "Name"))
POINTS_COLUMN = Column("points", "Pts")
_DETAIL_COLUMNS = (
    Column("title", "Title"),
    Column("rating", "Rating"),
    Column("federation", "Fed"),
)


def standings_report(tournament: Tournament, table: Standings, *, bare: bool = False) -> Report:
    """`bare` is for programs: only rank, number, name and points come before the tie-breaks."""
    columns = [*PLAYER_COLUMNS, *(() if bare else _DETAIL_COLUMNS), POINTS_COLUMN]
    rows = [
        [*player_cells(tournament, row), *(() if bare else _details(row.player)), row.points, *own]
        for row, own in zip(table, value_cells(table, table, bare=bare), strict=True)
    ]
    return Report(
        heading(tournament, table, "standings"),
        [Table([*columns, *tiebreak_columns(table)], rows)],
        footer(tournament, table),
    )


def standings_data(tournament: Tournament, table: Standings) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    rows = [row_data(tournament, row) for row in table]
    return basis_data(tournament, table) | {"standings": rows}


def basis_data(tournament: Tournament, table: Standings) -> dict[str, Any]:
    return {
        "after": table.after,
        "edition": table.edition,
        "tiebreaks": list(table.tiebreaks),
        "provisional": bool(table.open_games),
        "open_games": [
            {
                "round": number,
                "white": tournament.number(game.white),
                "black": tournament.number(game.black),
            }
            for number, game in table.open_games
        ],
        "notes": [*tournament.notes, *table.notes],
    }


def row_data(tournament: Tournament, row: Standing) -> dict[str, Any]:
    return {
        "rank": row.rank,
        "number": tournament.number(row.player.id),
        "name": name_of(row.player),
        "id": row.player.id,
        "rating": row.player.rating or None,
        "points": as_json(row.points),
        "values": [as_json(value) for value in row.values],
    }


def heading(tournament: Tournament, table: Standings, what: str) -> list[str]:
    total = tournament.total_rounds
    when = f"after {round_title(tournament.system, table.after, total).lower()}"
    if not table.after:
        when = "before round 1"
    elif tournament.system_key == "simple" and table.after == tournament.rounds_paired:
        games = sum(len(held.games) for held in tournament.rounds) - len(table.open_games)
        when = f"after {games} game{'s' * (games != 1)}"  # its rounds are only inferred
    is_final = table.after == total and what in ("standings", "crosstable")
    state = "provisional " if table.open_games else "final " if is_final else ""
    return [*filter(None, [tournament.name]), f"{state}{what} {when}".capitalize()]


def footer(tournament: Tournament, table: Standings) -> list[str]:
    """What each heading stands for, the edition of the rules, and the notes."""
    if tournament.system_key == "knockout" and not table.tiebreaks:
        return list(table.notes)  # which say how it is ranked
    titles = {descriptor.heading: descriptor.title for descriptor in map(parse, table.tiebreaks)}
    width = max(map(len, titles), default=0)
    legend = [f"{name:{width}}  {title}" for name, title in titles.items()]
    return [*legend, rules(table), *(["", *table.notes] if table.notes else [])]


def rules(table: Standings) -> str:
    title = editions.TITLES[table.edition]
    if not table.tiebreaks:
        return "No tie-breaks are used."
    if all(text.upper().startswith("OTHER_") for text in table.tiebreaks):
        return f"Plain club tie-breaks, not those of {title}."
    return f"Tie-break rules: {title}."


def player_cells(tournament: Tournament, row: Standing) -> list[Cell]:
    return [row.rank, tournament.number(row.player.id), name_of(row.player)]


def _details(player: Player) -> list[Cell]:
    return [player.title or None, player.rating or None, player.federation or None]


def tiebreak_columns(table: Standings) -> list[Column]:
    return [Column(text, parse(text).heading, to_the_right=True) for text in table.tiebreaks]


def value_cells(table: Standings, rows: Sequence[Standing], *, bare: bool) -> list[list[Cell]]:
    """The tie-breaks of these rows. For people, a direct encounter that decided nothing is "-"."""
    cells: list[list[Cell]] = [list(row.values) for row in rows]
    for column, descriptor in enumerate(map(parse, table.tiebreaks)):
        for row, own in zip(rows, cells, strict=True):
            value = row.values[column]
            if descriptor.acronym == "AOB" and value is not None:
                own[column] = _rounded(value, table.after)
            elif value == 0 and not bare and descriptor.acronym.endswith("DE"):
                own[column] = "-"
    return cells


def _rounded(mean: Fraction | int, rounds: int) -> Fraction:
    """With enough decimals to tell apart any two means of half points over so many rounds."""
    scale = 100 if rounds <= 8 else 1_000 if rounds <= 26 else 10_000
    return Fraction(half_up(mean.numerator * scale, mean.denominator), scale)


def in_words(outcome: Outcome | ByeKind, *, rests: bool = False) -> str:
    if rests:
        return "rests"
    if isinstance(outcome, ByeKind):
        return "not paired" if outcome is ByeKind.ZERO_POINT else f"{outcome} bye"
    return "no result yet" if outcome is Outcome.PENDING else str(outcome)
