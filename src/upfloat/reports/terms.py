"""One player's tie-breaks, each opened into its terms."""

from typing import Any

from upfloat.messages import Message, template
from upfloat.model import PlayerId, Tournament
from upfloat.ranking.breakdown import Term
from upfloat.ranking.descriptors import parse
from upfloat.ranking.standings import Standings
from upfloat.reports import standings
from upfloat.reports.card import introduction, row_of
from upfloat.reports.table import Cell, Column, Report, Table, as_json, translated

_COLUMNS = (
    Column("tiebreak", ""),
    Column("round", template("Round")),
    Column("opponent_number", template("No.")),
    Column("opponent_name", template("Opponent")),
    Column("result", template("Result")),
    Column("value", template("Term")),
    Column("cut", template("Cut")),
    Column("remark", template("Why")),
)


def terms_report(table: Standings, player: PlayerId) -> Report:
    """Return a table for each of a player's tie-breaks, with a row for each term."""
    row = row_of(table, player)
    [values] = standings.value_cells(table, [row], bare=True)
    rests = {game.round for game in table.card(player) if game.rests}
    tables = []
    for working, value in zip(table.explain(player), values, strict=True):
        descriptor = parse(working.tiebreak)
        text = (
            template("{heading}: {title}")
            if value is None
            else template("{heading} = {value}: {title}")
        )
        caption = Message(
            "name-terms-caption",
            text,
            heading=descriptor.heading,
            value=value,
            title=descriptor.title,
        )
        rows = [[working.tiebreak, *_cells(table.entrants, term, rests)] for term in working.terms]
        tables.append(Table(translated(_COLUMNS), rows, caption, working.remark))
    return Report(
        [*standings.heading(table, "tiebreaks"), "", *introduction(table, row)],
        tables,
        [standings.rules(table), *table.notes],
    )


def _cells(tournament: Tournament, term: Term, rests: set[int]) -> list[Cell]:
    return [
        term.round,
        tournament.number(term.opponent.id) if term.opponent else None,
        tournament.shown_name(term.opponent.id) if term.opponent else None,
        standings.in_words(term.outcome, rests=term.round in rests),
        term.value,
        Message("name-term-cut", "cut") if term.cut else None,
        term.remark or None,
    ]


def terms_data(table: Standings, player: PlayerId) -> dict[str, Any]:
    """Return a player's tie-breaks and their terms as plain data for JSON."""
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
