"""The layouts of teams and their rosters, each turned into a row for each player."""

import re
from collections.abc import Sequence
from itertools import groupby

from upfloat.formats.typed.entries import cells
from upfloat.formats.typed.entries.headings import read_heading
from upfloat.formats.typed.entries.other_files import GIVE_RESULTS
from upfloat.formats.typed.entries.proposal import propose
from upfloat.formats.typed.entries.table import RATINGS, ListTable, TableRow
from upfloat.formats.typed.entries.titles import (
    note_doubtful,
    note_heading,
    numbering,
    text_of,
    without_titles,
)
from upfloat.formats.typed.entries.typed_lines import lines_as_table
from upfloat.formats.typed.rows import Source, SourceRow, shortened
from upfloat.messages import Message, Remedy, template

RESERVE = r"(?:reserves?|res|subs?|substitutes?|ersatz|reservas?|riserva|remplacants?)"
_RESERVES = re.compile(rf"^{RESERVE}(?: ?\d)?(?::\s*|$)|\s*\({RESERVE}\)$", re.IGNORECASE)
_DIVISION = re.compile(r"(?:(?:division|section|group|pool)\b.*|teams|players):", re.IGNORECASE)
_LABELLED = re.compile(r"team ?: *(.+)", re.IGNORECASE)
_INLINE = re.compile(r"([^:]+): +(.*[^\W\d].*)")
_TRAILING = re.compile(r"(.{0,200}?[^-–—:\s])[-–—:\s]+(\(?[0-9]{3,6}(?:\.[0-9]+)?\)?)")
_SCORE = re.compile(r"[\d½][\d½.]{0,3} ?[-–:] ?[\d½][\d½.]{0,3}")
_ASK_FOR_HEADER = Message(
    "unclear-team",
    "It is not clear which of these is the team.",
    remedy=Remedy(
        'Add a header such as "Team, Name, Rating", or put quotation marks around a name that '
        "holds a comma."
    ),
)
_GUESSES = {
    "taken-for-one-name": template('"{text}" is taken for one name.'),
    "taken-for-strength": template('"{text}" is taken for a strength.'),
    "number-in-team-name": template('"{text}" is taken for a name, number and all.'),
}


def _board_columns(headings: Sequence[str]) -> tuple[dict[int, str], dict[int, int]]:
    """Return the board of each column of players, and the column with the ratings for it."""
    boards: dict[int, str] = {}
    rated = {}
    for column, text in enumerate(headings):
        heading, number = read_heading(text), re.search(r"\d{1,3}", text)
        if column - 1 in boards and {*heading.fields} & {*RATINGS}:
            rated[column - 1] = column
        elif "reserve" in heading.kinds:
            boards[column] = "reserve"
        elif number and heading.kinds - {"name"} in ({"board"}, {"player"}, {"board", "player"}):
            boards[column] = number[0]
    return boards, rated


def with_a_row_for_each_player(table: ListTable) -> ListTable:
    """Return the table, with any columns such as "Board 1" and "Reserve" turned into rows."""
    boards, rated = _board_columns(table.headings)
    if len(boards) < 2:
        return propose(table)
    kept = sorted({*range(len(table.headings))} - {*boards, *rated.values()})
    teams = propose(
        table._replace(
            headings=tuple(table.headings[at] for at in kept),
            rows=tuple(
                row._replace(cells=tuple(row.cells[at] for at in kept)) for row in table.rows
            ),
        )
    )
    rows = []
    for row, team in zip(table.rows, teams.rows, strict=True):
        rows.append(team._replace(cells=(*team.cells, "", "", "")))
        own = [cell if at in teams.columns_of("team") else "" for at, cell in enumerate(team.cells)]
        for column, board in boards.items():
            rating = row.cells[rated[column]] if column in rated else ""
            if row.cells[column] not in ("", "-"):
                rows.append(TableRow(row.line, (*own, board, row.cells[column], rating)))
    mapping = tuple(field if field in ("team", "strength") else "" for field in teams.mapping)
    return teams._replace(
        headings=(*teams.headings, "", "", ""),
        rows=tuple(rows),
        mapping=(*mapping, "board", "name", "rating"),
    )


def team_lines_as_table(rows: Sequence[SourceRow], source: Source) -> ListTable:
    """Return the table of a list without a header: teams, or players below their teams' names."""
    left = min((row.cells.index(next(filter(None, row.cells))) for row in rows), default=0)
    set_in = {
        row.line for row in rows if not row.cells[left] or source.text_of(row.line)[:1].isspace()
    }
    rows = [row._replace(cells=[cell for cell in row.cells if cell]) for row in rows]
    rows = _without_headings(rows, _DIVISION, source)
    heads = _heads(rows, set_in)
    # The titles end at the first team's name that has players below it.
    firsts = (
        at
        for at, row in enumerate(rows[:-1])
        if row.line in heads and rows[at + 1].line not in heads
    )
    first = next(firsts, None)
    rows = without_titles(
        rows, source, for_teams=True, count=first if first and first < 4 else 0 if heads else None
    )
    if heads:
        teams, players = _below_their_teams(rows, heads)
    elif rows and all(_INLINE.fullmatch(row.cells[0]) for row in rows):
        teams, players = _beside_their_teams(rows)
    else:
        teams, players = _without_headings(rows, re.compile(".*:"), source), []
        _note_blocks(teams, source)
    return _joined(_team_cells(teams, source, has_players=bool(players)), players, source)


def _without_headings(
    rows: Sequence[SourceRow], heading: re.Pattern[str], source: Source
) -> list[SourceRow]:
    lines = {row.line: text_of(row) for row in rows if heading.fullmatch(text_of(row))}
    for line, text in lines.items():
        note_heading(line, text, source)
    return [row for row in rows if row.line not in lines]


def _heads(rows: Sequence[SourceRow], set_in: set[int]) -> set[int]:
    """Return the lines that name teams, if the look of the list shows that others are players."""
    rows = [row for row in rows if not _RESERVES.match(row.cells[0])]
    marked = {
        row.line for row in rows if row.cells[-1].endswith(":") or _LABELLED.fullmatch(row.cells[0])
    }
    if len(marked) > 1:
        return marked
    marks = [numbering(row) for row in rows]
    for under in (
        [row.line in set_in for row in rows],
        [bool(mark) and not re.search(r"\d", mark) for mark in marks],
        [bool(mark) for mark in marks],
    ):
        if _look_like_rosters(under):
            return {row.line for row, is_under in zip(rows, under, strict=True) if not is_under}
    return _starts(rows) if _starts(rows) == _unrated_above_rated(rows) else set()


def _look_like_rosters(under: list[bool]) -> bool:
    """Return whether the marked lines come in runs, each below an unmarked line for its team."""
    runs = [len(list(run)) for is_under, run in groupby(under) if is_under]
    return len(runs) > 1 and sum(runs) >= 2 * len(runs) >= under.count(False) and not under[0]


def _starts(rows: Sequence[SourceRow]) -> set[int]:
    """Return the first lines of the blocks that empty lines set apart."""
    return {row.line for row in rows} - {row.line + 1 for row in rows}


def _unrated_above_rated(rows: Sequence[SourceRow]) -> set[int]:
    """Return the unrated lines, if there are several and each has two rated lines below it."""
    marks = "".join(
        "r" if row.cells[1:] or _TRAILING.fullmatch(row.cells[0]) else "u" for row in rows
    )
    if not re.fullmatch("(?:urr+){2,}", marks):
        return set()
    return {row.line for row, mark in zip(rows, marks, strict=True) if mark == "u"}


def _note_blocks(rows: Sequence[SourceRow], source: Source) -> None:
    note_doubtful(rows, source, for_teams=True)
    if 1 < len(_starts(rows)) <= len(rows) // 3 or _unrated_above_rated(rows):
        remedy = Remedy(
            'If some are players, put a colon after each team\'s name, as in "{team}:".',
            team=shortened(rows[0].cells[0]),
        )
        note = Message("every-line-a-team", "Every line is taken for a team.", remedy=remedy)
        source.note(rows[0].line, note)


_Member = tuple[SourceRow, int, str]
"""A player's line, the place of their team in the list, and their board."""


def _below_their_teams(
    rows: Sequence[SourceRow], heads: set[int]
) -> tuple[list[SourceRow], list[_Member]]:
    teams: list[SourceRow] = []
    players, are_reserves = [], False
    for row in rows:
        if row.line in heads:
            texts = [*row.cells[:-1], row.cells[-1].removesuffix(":").strip()]
            texts[0] = found[1] if (found := _LABELLED.fullmatch(texts[0])) else texts[0]
            teams.append(SourceRow(row.line, texts))
            are_reserves = False
            continue
        texts = [text for text in (_RESERVES.sub("", cell) for cell in row.cells) if text]
        are_reserves |= not texts
        if texts:
            board = "reserve" if are_reserves or texts != row.cells else ""
            players.append((row._replace(cells=texts), len(teams) - 1, board))
    return teams, players


def _beside_their_teams(rows: Sequence[SourceRow]) -> tuple[list[SourceRow], list[_Member]]:
    """Return the teams and players in lines such as "Lions: Ana, Ben (1850), Cara"."""
    teams: list[SourceRow] = []
    players: list[_Member] = []
    for place, row in enumerate(rows):
        team, _colon, first = row.cells[0].partition(":")
        teams.append(SourceRow(row.line, [team.strip()]))
        for cell in (first.strip(), *row.cells[1:]):
            if players and players[-1][1] == place and not cells.is_words(cell):
                players[-1][0].cells.append(cell)
            else:
                name = _RESERVES.sub("", cell) or cell
                players.append(
                    (SourceRow(row.line, [name]), place, "" if name == cell else "reserve")
                )
    return teams, players


def _team_cells(rows: Sequence[SourceRow], source: Source, has_players: bool) -> list[TableRow]:
    """Return each team's name, its strength, and whatever else its line says."""
    if all(map(numbering, rows)):  # or else it is "1. FC Köln" or "64 Squares"
        rows = [_unnumbered(row) for row in rows]
    _require_one_name_each(rows, source, has_players)
    trailing = [_TRAILING.fullmatch(row.cells[0]) for row in rows]
    # "Munich 1860" is a name, unless every line ends in a number and can do without it.
    are_rated = len({found[1] for found in trailing if found}) == len(rows)
    guesses: dict[str, tuple[int, str]] = {}
    teams = []
    for row, found in zip(rows, trailing, strict=True):
        name, *others = row.cells
        if others and row.by_commas and _is_name(others[0]):
            name = f"{name}, {others.pop(0)}"
            guesses.setdefault("taken-for-one-name", (row.line, name))
        elif found and not others and (are_rated or found[2].endswith(")")):
            name, others = found[1], [found[2]]
            guesses.setdefault("taken-for-strength", (row.line, found[2]))
        elif found and not others:
            guesses.setdefault("number-in-team-name", (row.line, name))
        teams.append(TableRow(row.line, (name, *_strength_and_rest(others, row.by_commas))))
    for code, (line, text) in guesses.items():
        remedy = Remedy('To be sure, add the header "Team, Rating".')
        source.note(line, Message(code, _GUESSES[code], text=shortened(text), remedy=remedy))
    return teams


def _strength_and_rest(texts: Sequence[str], by_commas: bool) -> tuple[str, str]:
    """Return the strength among the cells after a team's name, and all the others."""
    words = [cell for cell in texts if _is_name(cell) or cells.is_federation(cell)]
    numbers = [cell for cell in texts if cell not in words]
    if by_commas and cells.strength(",".join(numbers)):
        numbers = [",".join(numbers)]
    return "".join(numbers[:1]), ", ".join(numbers[1:] + words)


def _require_one_name_each(rows: Sequence[SourceRow], source: Source, has_players: bool) -> None:
    """Raise if a line with several names is a match, or if it is not clear which is the team."""
    names = [[row.cells[0], *filter(_is_name, row.cells[1:])] for row in rows]
    pairs = [found[:2] for found in names if len(found) > 1]
    repeats = any(2 * len(set(column)) <= len(rows) for column in zip(*pairs, strict=True))
    has_column_of_teams = repeats and 2 * len(pairs) > len(rows)
    for row, found in zip(rows, names, strict=True):
        if len(found) > 1 and _SCORE.fullmatch(".".join(row.cells[2:])):
            problem = Message("match-as-team", "This is a match, not a team.", remedy=GIVE_RESULTS)
            source.stop(row.line, problem)
        if len(found) > (1 if has_players or has_column_of_teams else 2):
            source.stop(row.line, _ASK_FOR_HEADER)


def _joined(teams: Sequence[TableRow], members: Sequence[_Member], source: Source) -> ListTable:
    """Return one table of the teams and their players, in the order of the list."""
    players = propose(lines_as_table([row for row, _team, _board in members], source))
    empty = ("",) * len(players.headings)
    rows = [team._replace(cells=(*empty, *team.cells, "")) for team in teams]
    seats = iter(members)
    for row in players.rows:  # which lack the lines that hold only a number
        team, board = next((team, board) for own, team, board in seats if own.line == row.line)
        name = teams[team].cells[0] if team >= 0 else ""
        rows.append(row._replace(cells=(*row.cells, name, "", "", board)))
    return players._replace(
        headings=(*empty, "", "", "", ""),
        rows=tuple(sorted(rows, key=lambda row: row.line)),
        mapping=(*players.mapping, "team", "strength", "", "board"),
        for_teams=True,
    )


def _unnumbered(row: SourceRow) -> SourceRow:
    texts = [cell for cell in (row.cells[0][len(numbering(row)) :], *row.cells[1:]) if cell]
    return row._replace(cells=texts or row.cells)


def _is_name(cell: str) -> bool:
    has_letters = re.search(r"[^\W\d]{2}", cell) and not cells.is_federation(cell)
    return bool(has_letters) and cells.strength(cell) is None
