"""Every result, with the players in ranking order."""

from collections.abc import Iterable, Sequence
from typing import Any

from upfloat.model import ByeKind, Outcome, PlayerId, Tournament
from upfloat.ranking.card import CardRound
from upfloat.ranking.round_robin import is_predetermined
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
    cards = {row.player.id: table.card(row.player.id) for row in table}
    shown = [held for card in cards.values() for held in card]
    if is_predetermined(tournament.system) and not bare:
        columns = [Column(f"against_{n}", str(n), True) for n in map(tournament.number, cards)]
        results = [_by_opponent(player, card, cards) for player, card in cards.items()]
        shown = [held for held in shown if held.opponent]
        how = "Each column holds the results against the player with that No."
    else:
        columns = [Column(f"round_{n}", f"R{n}", True) for n in range(1, table.after + 1)]
        results = [_by_round(tournament, card) for card in cards.values()]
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
        [Table(columns, rows, remark="\n".join([how, *_key(shown)]) if table.after else "")],
        standings.footer(tournament, table),
    )


def crosstable_data(tournament: Tournament, table: Standings) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    rows = [
        standings.row_data(tournament, row)
        | {"rounds": rounds_data(tournament, table.card(row.player.id))}
        for row in table
    ]
    return standings.basis_data(tournament, table) | {"standings": rows}


def _by_round(tournament: Tournament, card: Sequence[CardRound]) -> list[str]:
    """The opponent comes first, so that a spreadsheet takes no cell for a formula."""
    return [
        f"{tournament.number(held.opponent.id)}{(held.colour or ' ')[0]}{_SIGNS[held.outcome]}"
        if held.opponent
        else _SIGNS[held.outcome]
        for held in card
    ]


def _by_opponent(
    player: PlayerId, card: Sequence[CardRound], columns: Iterable[PlayerId]
) -> list[str]:
    signs = {player: "x"}
    for held in card:
        if held.opponent:
            signs[held.opponent.id] = signs.get(held.opponent.id, "") + _SIGNS[held.outcome]
    return [signs.get(opponent, "") for opponent in columns]


def _key(shown: Iterable[CardRound]) -> list[str]:
    """The signs that occur: a line for games, and one for byes."""
    used = {held.outcome for held in shown}
    words = {kind: standings.in_words(kind) for kind in used}
    words[ByeKind.PAIRING_ALLOCATED] = "allocated by the pairing"
    lines = (
        "    ".join(f"{_SIGNS[kind]} {words[kind]}" for kind in kinds if kind in used)
        for kinds in (Outcome, ByeKind)
    )
    return [line for line in lines if line]
