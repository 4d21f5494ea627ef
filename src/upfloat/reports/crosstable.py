"""Every result, with the players or teams in ranking order."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from upfloat.model import ByeKind, Outcome, PlayerId, Tournament
from upfloat.model.points import show_points
from upfloat.ranking.card import CardRound
from upfloat.ranking.games import HALVES
from upfloat.ranking.sheet import GP
from upfloat.ranking.standings import Standings
from upfloat.reports import standings
from upfloat.reports.card import rounds_data
from upfloat.reports.table import Cell, Column, Report, Table

_Sign = Callable[[CardRound], str]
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


def crosstable_report(table: Standings, *, bare: bool = False) -> Report:
    """A round robin has a column for each opponent. `bare` is for programs: always by round."""
    tournament = table.entrants
    cards = {row.player.id: table.card(row.player.id, GP) for row in table}
    sign = _game_points if table.primary else _sign
    what = "game point" if table.primary else "result"
    shown = [held for card in cards.values() for held in card]
    has_annulled = any(game.annulled for game in shown)
    if table.primary:
        shown = [held for held in shown if held.outcome not in HALVES]
    if tournament.spec.is_predetermined and not bare:
        columns = [Column(f"against_{n}", str(n), True) for n in map(tournament.number, cards)]
        results = [_by_opponent(own, card, cards, sign) for own, card in cards.items()]
        shown = [held for held in shown if held.opponent]
        how = f"Each column holds the {what}s against the {tournament.entrant} with that No."
    else:
        columns = [Column(f"round_{n}", f"R{n}", True) for n in range(1, table.after + 1)]
        shows_colours = bare or tournament.spec.has_colours
        results = [_by_round(tournament, card, sign, shows_colours) for card in cards.values()]
        how = "Each round has the opponent's No., w or b for the colour, and the "
        if not shows_colours:
            how = "Each round has the opponent's No. and, after the colon, the "
        how += "game points." if table.primary else "result."
    remarks = [how, *_key(shown)]
    if has_annulled:
        remarks.append("A result in brackets is annulled, and counts for nobody.")
    if not bare and any(others := _other_points(table, cards)):
        columns.append(Column("other_points", "Other", True))
        for cells, other in zip(results, others, strict=True):
            cells.append(other or None)
        remarks.append("Other: points that come from no result here, such as a bonus or a penalty.")
    ranked_by, values = standings.scores_and_values(table, bare=bare)
    rows = [
        [*standings.entrant_cells(table, row), row.player.rating or None, *cells, *more]
        for row, cells, more in zip(table, results, values, strict=True)
    ]
    columns = [*standings.entrant_columns(table), Column("rating", "Rating"), *columns, *ranked_by]
    return Report(
        standings.heading(table, "crosstable"),
        [Table(columns, rows, remark="\n".join(remarks) if table.after else "")],
        standings.footer(table),
    )


def crosstable_data(table: Standings) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    rows = [
        standings.row_data(table, row) | {"rounds": rounds_data(table, row.player.id)}
        for row in table
    ]
    return standings.basis_data(table) | {"standings": rows}


def _other_points(
    table: Standings, cards: Mapping[PlayerId, Sequence[CardRound]]
) -> list[Fraction]:
    """Return what each row's cells lack of its points. A round robin has no cells for byes."""
    shows_byes = not table.entrants.spec.is_predetermined
    others = []
    for row in table:
        entrant = row.player.id
        points = standings.team_score(table, entrant, GP) if table.primary else row.points
        in_cells = sum(game.points for game in cards[entrant] if game.opponent or shows_byes)
        others.append(points - in_cells)
    return others


def _bracketed(text: str, game: CardRound) -> str:
    """Return the text of a game, in brackets if the game is annulled."""
    return f"({text})" if game.annulled else text


def _sign(held: CardRound) -> str:
    return _SIGNS[held.outcome]


def _game_points(held: CardRound) -> str:
    """Of a match that was played, with a decimal so that the columns line up."""
    if held.outcome not in HALVES:
        return _sign(held)
    return show_points(held.scored) + (".0" if held.scored.denominator == 1 else "")


def _by_round(
    tournament: Tournament, card: Sequence[CardRound], sign: _Sign, shows_colours: bool
) -> list[Cell]:
    """Return a cell for each round. The opponent comes first, so that none looks like a formula."""
    cells: list[Cell] = []
    for game in card:
        if game.opponent:
            between = (game.colour or " ")[0] if shows_colours else ":"
            result = _bracketed(sign(game), game)
            cells.append(f"{tournament.number(game.opponent.id)}{between}{result}")
        else:
            cells.append(_SIGNS[game.outcome])
    return cells


def _by_opponent(
    player: PlayerId, card: Sequence[CardRound], columns: Iterable[PlayerId], sign: _Sign
) -> list[Cell]:
    signs = {player: ["x"]}
    for held in card:
        if held.opponent:
            signs.setdefault(held.opponent.id, []).append(_bracketed(sign(held), held))
    between = "" if sign is _sign else "/"
    return [between.join(signs.get(opponent, ())) for opponent in columns]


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
