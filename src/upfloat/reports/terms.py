"""One player's tie-breaks, each opened into its terms."""

from fractions import Fraction
from typing import Any

from upfloat.model import PlayerId, Tournament
from upfloat.model.player import name_of
from upfloat.model.points import show_points
from upfloat.ranking.descriptors import parse
from upfloat.ranking.standings import Standings
from upfloat.ranking.working import Term
from upfloat.reports import standings
from upfloat.reports.card import introduction, row_of
from upfloat.reports.table import Cell, Column, Report, Table, as_json

_COLUMNS = (
    Column("tiebreak", ""),
    Column("round", "Round"),
    Column("opponent_number", "No."),
    Column("opponent_name", "Opponent"),
    Column("result", "Result"),
    Column("value", "Term"),
    Column("cut", "Cut"),
    Column("remark", "Why"),
)


def terms_report(table: Standings, player: PlayerId) -> Report:
    row = row_of(table, player)
    [values] = standings.value_cells(table, [row], bare=True)
    rests = {held.round for held in table.card(player) if held.rests}
    tables = []
    for working, value in zip(table.explain(player), values, strict=True):
        descriptor = parse(working.tiebreak)
        shown = show_points(value) if isinstance(value, Fraction) else value
        caption = (
            f"{descriptor.heading}{'' if value is None else f' = {shown}'}: {descriptor.title}"
        )
        rows = [[working.tiebreak, *_cells(table.entrants, term, rests)] for term in working.terms]
        tables.append(Table(_COLUMNS, rows, caption, working.remark))
    return Report(
        [*standings.heading(table, "tie-breaks"), "", *introduction(table, row)],
        tables,
        [standings.rules(table), *table.notes],
    )


def _cells(tournament: Tournament, term: Term, rests: set[int]) -> list[Cell]:
    return [
        term.round,
        tournament.number(term.opponent.id) if term.opponent else None,
        name_of(term.opponent) if term.opponent else None,
        standings.in_words(term.outcome, rests=term.round in rests),
        term.value,
        "cut" if term.cut else None,
        term.remark or None,
    ]


def terms_data(table: Standings, player: PlayerId) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    workings = [
        {
            "tiebreak": working.tiebreak,
            "value": as_json(working.value),
            "terms": [
                {
                    "round": term.round,
                    "opponent": table.entrants.number(term.opponent.id) if term.opponent else None,
                    "outcome": term.outcome,
                    "value": as_json(term.value),
                    "cut": term.cut,
                    "remark": term.remark,
                }
                for term in working.terms
            ],
            "remark": working.remark,
        }
        for working in table.explain(player)
    ]
    own = standings.row_data(table, row_of(table, player))
    return standings.basis_data(table) | {"player": own | {"workings": workings}}
