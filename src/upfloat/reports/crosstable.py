"""Every result, with the players or teams in ranking order."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from fractions import Fraction
from typing import Any

from upfloat.language import SOURCE_LANGUAGE, _, in_language, render, with_decimal_mark
from upfloat.messages import Message, lines, template
from upfloat.model import ByeKind, Colour, Outcome, PlayerId, Tournament
from upfloat.model.points import show_points
from upfloat.ranking.card import CardRound
from upfloat.ranking.games import HALVES
from upfloat.ranking.result_table import GP
from upfloat.ranking.standings import Standings
from upfloat.reports import standings
from upfloat.reports.card import rounds_data
from upfloat.reports.table import Cell, Column, Report, Table

_Sign = Callable[[CardRound], str]
_Part = tuple[str, Outcome | ByeKind | None]
_SIGNS: dict[Outcome | ByeKind, str] = {
    Outcome.WIN: "1",
    Outcome.DRAW: "=",
    Outcome.LOSS: "0",
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_LOSS: "-",
    Outcome.ADJOURNED: "?",
    Outcome.PENDING: "*",
    ByeKind.PAIRING_ALLOCATED: template("bye"),
    ByeKind.FULL_POINT: "F",
    ByeKind.HALF_POINT: "H",
    ByeKind.ZERO_POINT: ".",
}
_OPPONENT_AND_COLOUR = {
    Colour.WHITE: template("{opponent}w"),
    Colour.BLACK: template("{opponent}b"),
    None: "{opponent} ",
}


class ResultCell(str):
    """The text of a cell that holds results. A page can colour each of them by its outcome."""

    __slots__ = ("parts",)
    parts: Sequence[_Part]
    """The text in parts. Those that are not a result which counts have no outcome."""


def _result_cell(*parts: _Part) -> ResultCell:
    cell = ResultCell("".join([text for text, _outcome in parts]))
    cell.parts = parts
    return cell


def crosstable_report(table: Standings, *, bare: bool = False) -> Report:
    """Return the crosstable, with a column for each round or each opponent of a round robin.

    `bare` is for programs, and always has a column for each round.
    """
    tournament = table.entrants
    cards = {row.player.id: table.card(row.player.id, GP) for row in table}
    games = [game for card in cards.values() for game in card]
    has_annulled = any(game.annulled for game in games)
    shown = _with_signs(table, games)
    if tournament.spec.is_predetermined and not bare:
        columns, results = _opponent_columns(table, cards)
        remarks: list[str] = [
            _how_by_opponent(table),
            *_key(game for game in shown if game.opponent),
        ]
    else:
        shows_colours = bare or tournament.spec.has_colours
        with in_language(SOURCE_LANGUAGE) if bare else nullcontext():
            columns, results = _round_columns(table, cards, shows_colours)
        remarks = [_how_by_round(table, shows_colours), *_key(shown)]
    if has_annulled:
        remarks.append(
            Message(
                "crosstable-annulled",
                "A result in brackets is annulled, and does not count for anybody.",
            )
        )
    if not (bare or table.keizer) and any(others := _other_points(table, cards)):
        columns.append(Column("other_points", _("Other"), True))
        for cells, other in zip(results, others, strict=True):
            cells.append(other or None)
        remarks.append(
            Message(
                "crosstable-other-points",
                "Other: points that do not come from a result in this table, such as a bonus or a "
                "penalty.",
            )
        )
    ranked_by, values = standings.scores_and_values(table, bare=bare)
    rows = [
        [*standings.entrant_cells(table, row), row.player.rating or None, *cells, *more]
        for row, cells, more in zip(table, results, values, strict=True)
    ]
    columns = [
        *standings.entrant_columns(table),
        Column("rating", _("Rating")),
        *columns,
        *ranked_by,
    ]
    return Report(
        standings.heading(table, "crosstable"),
        [Table(columns, rows, remark=lines(*remarks) if table.after else "")],
        standings.footer(table),
    )


def _opponent_columns(
    table: Standings, cards: Mapping[PlayerId, Sequence[CardRound]]
) -> tuple[list[Column], list[list[Cell]]]:
    """Return a column for each opponent, and everybody's cells in them."""
    sign = _game_points if table.primary else _sign
    columns = [Column(f"against_{n}", str(n), True) for n in map(table.entrants.number, cards)]
    return columns, [_by_opponent(own, card, cards, sign) for own, card in cards.items()]


def _round_columns(
    table: Standings, cards: Mapping[PlayerId, Sequence[CardRound]], shows_colours: bool
) -> tuple[list[Column], list[list[Cell]]]:
    """Return a column for each round, and everybody's cells in them."""
    sign = _game_points if table.primary else _sign
    heading, rounds = _("R{round}"), range(1, table.after + 1)
    columns = [Column(f"round_{n}", heading.format(round=n), True) for n in rounds]
    forms = {
        colour: _(form) if shows_colours else "{opponent}:"
        for colour, form in _OPPONENT_AND_COLOUR.items()
    }
    return columns, [_by_round(table.entrants, card, sign, forms) for card in cards.values()]


def _how_by_opponent(table: Standings) -> Message:
    if table.primary:
        text = template("Each column shows the game points against the team with that number (No).")
    else:
        text = template("Each column shows the results against the player with that number (No).")
    return Message("crosstable-by-opponent", text)


def _how_by_round(table: Standings, shows_colours: bool) -> Message:
    if shows_colours and table.primary:
        text = template(
            "Each round shows the opponent's number, w or b for the colour, and the game points."
        )
    elif shows_colours:
        text = template(
            "Each round shows the opponent's number, w or b for the colour, and the result."
        )
    elif table.primary:
        text = template(
            "Each round shows the opponent's number and, after the colon, the game points."
        )
    else:
        text = template("Each round shows the opponent's number and, after the colon, the result.")
    return Message("crosstable-by-round", text)


def crosstable_data(table: Standings) -> dict[str, Any]:
    """Return the crosstable as plain data for JSON."""
    rows = [
        standings.row_data(table, row) | {"rounds": rounds_data(table, row.player.id)}
        for row in table
    ]
    return standings.basis_data(table) | {"standings": rows}


def _with_signs(table: Standings, games: list[CardRound]) -> list[CardRound]:
    """Return those that are shown by a sign. A played match shows its game points instead."""
    return [game for game in games if not (table.primary and game.outcome in HALVES)]


def _other_points(
    table: Standings, cards: Mapping[PlayerId, Sequence[CardRound]]
) -> list[Fraction]:
    """Return what each row's cells lack of its points. A round robin has no cells for byes."""
    shows_byes = not table.entrants.spec.is_predetermined
    others = []
    for row in table:
        entrant = row.player.id
        points = standings.team_score(table, entrant, GP) if table.primary else row.points
        card = cards[entrant]
        if shows_byes and card:
            in_cells = card[-1].total
        else:
            in_cells = sum((game.points for game in card if game.opponent), Fraction(0))
        others.append(points - in_cells)
    return others


def _result(game: CardRound, sign: _Sign) -> _Part:
    """Return a game's sign with its outcome, or in brackets and without if it is annulled."""
    return (f"({sign(game)})", None) if game.annulled else (sign(game), game.outcome)


def _sign(game: CardRound) -> str:
    return _(_SIGNS[game.outcome])


def _game_points(game: CardRound) -> str:
    """Return a match's game points with a decimal, so that columns line up, or else a sign."""
    if game.outcome not in HALVES:
        return _sign(game)
    points = show_points(game.scored)
    return with_decimal_mark(f"{points}.0" if game.scored.denominator == 1 else points)


def _by_round(
    tournament: Tournament,
    card: Sequence[CardRound],
    sign: _Sign,
    forms: Mapping[Colour | None, str],
) -> list[Cell]:
    """Return a cell for each round. The opponent comes first, so that none looks like a formula."""
    cells: list[Cell] = []
    for game in card:
        if game.opponent:
            against = forms[game.colour].format(opponent=tournament.number(game.opponent.id))
            cells.append(_result_cell((against, None), _result(game, sign)))
        else:
            cells.append(_result_cell((_sign(game), game.outcome)))
    return cells


def _by_opponent(
    player: PlayerId, card: Sequence[CardRound], columns: Iterable[PlayerId], sign: _Sign
) -> list[Cell]:
    parts: dict[PlayerId, list[_Part]] = {player: [("x", None)]}
    for game in card:
        if game.opponent:
            against = parts.setdefault(game.opponent.id, [])
            if against and sign is not _sign:
                against.append(("/", None))
            against.append(_result(game, sign))
    return [_result_cell(*parts.get(opponent, ())) for opponent in columns]


def _key(shown: Iterable[CardRound]) -> list[str]:
    """Explain the signs that occur, in a line for games and one for byes."""
    used = {game.outcome for game in shown}
    words = {kind: render(standings.in_words(kind)) for kind in used}
    words[ByeKind.PAIRING_ALLOCATED] = _("allocated by the pairing")
    keys = (
        "    ".join(f"{_(_SIGNS[kind])} {words[kind]}" for kind in kinds if kind in used)
        for kinds in (Outcome, ByeKind)
    )
    return [line for line in keys if line]
