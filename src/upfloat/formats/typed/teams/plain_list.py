"""A list without a header: a team on each line, or each team's players under its name."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

from upfloat.formats.typed import fields
from upfloat.formats.typed.plain_list import (
    GIVE_RESULTS,
    Record,
    read_plain_list,
    refuse_other_files,
)
from upfloat.formats.typed.rows import Source, SourceRow, shortened
from upfloat.formats.typed.teams.headers import RESERVE
from upfloat.formats.typed.teams.scores import read_outcome, strength
from upfloat.formats.typed.title_lines import numbering
from upfloat.messages import Message, Remedy, template

Records = Iterator[tuple[int, Record]]

# Teams are called "Leeds Chess Club" or "King's School", so those words make no title.
_TITLE = re.compile(
    r"\b(?:tournament|championships?|league|cup|olympiad|teams|rosters?|entries|list|report"
    r"|export(?:ed)?|generated)\b|\b\d{1,4}[-./]\d\d?[-./]\d{2,4}\b",
    re.IGNORECASE,
)
_SECTION = re.compile(r"(?:(?:division|section|group|pool)\b.*|teams|players):", re.IGNORECASE)
_RESERVES = re.compile(rf"^{RESERVE}(?: ?\d)?(?::\s*|$)|\s*\({RESERVE}\)$", re.IGNORECASE)
_LABELLED = re.compile(r"team ?: *(.+)", re.IGNORECASE)
_INLINE = re.compile(r"([^:]+): +(.*[^\W\d].*)")
_TRAILING = re.compile(r"(.*?[^-–—:\s])[-–—:\s]+(\(?[0-9]{3,6}(?:\.[0-9]+)?\)?)")
_ASK_FOR_HEADER = Message(
    "unclear-team",
    "It is not clear which of these is the team.",
    remedy=Remedy(
        'Add a header such as "Team, Name, Rating", or put quotation marks around a name that '
        "holds a comma."
    ),
)
_NOTES = {
    "heading-not-team": template('"{text}" is taken for a heading, not a team.'),
    "title-not-team": template('"{text}" is taken for a title, not a team.'),
    "taken-for-one-name": template('"{text}" is taken for one name.'),
    "taken-for-strength": template('"{text}" is taken for a strength.'),
    "number-in-team-name": template('"{text}" is taken for a name, number and all.'),
    "team-cell-left-out": template('"{text}" is left out, as is all else like it.'),
}
"""What may be assumed about a line, by the code of the note."""


def read_plain_teams(rows: Sequence[SourceRow], source: Source, top: int | None = None) -> Records:
    """Return the line and the fields of each team and player.

    `top` is the number of titles, if a header shows it.
    """
    left = min((row.cells.index(next(filter(None, row.cells))) for row in rows), default=0)
    set_in = {row.line for row in rows if not row.cells[left] or source.is_indented(row.line)}
    rows = [row._replace(cells=[cell for cell in row.cells if cell]) for row in rows]
    refuse_other_files(rows, source)
    rows = _left_out(rows, lambda row: _SECTION.fullmatch(row.cells[0]), "heading-not-team", source)
    heads = _heads(rows, set_in)
    top = _count_titles(rows, heads) if top is None or heads else top
    titles = {row.line for row in rows[:top]}
    rows = _left_out(rows, lambda row: row.line in titles, "title-not-team", source)
    if heads:
        return _rosters(rows, heads, source)
    if rows and all(_INLINE.fullmatch(row.cells[0]) for row in rows):
        return _inline_rosters(rows, source)
    rows = _left_out(rows, lambda row: row.cells[-1].endswith(":"), "heading-not-team", source)
    _note_blocks(rows, source)
    return _teams(rows, source)


def _left_out(
    rows: Sequence[SourceRow], is_one: Callable[[SourceRow], object], code: str, source: Source
) -> list[SourceRow]:
    """Return the rows without those that `is_one` accepts, each of which gets the note `code`."""
    source.note_some(
        (row.line, Message(code, _NOTES[code], text=shortened(", ".join(row.cells))))
        for row in filter(is_one, rows)
    )
    return [row for row in rows if not is_one(row)]


def _heads(rows: Sequence[SourceRow], set_in: set[int]) -> set[int]:
    """Return the lines that name teams, if the look of the list shows that others are players."""
    rows = [row for row in rows if not _RESERVES.match(row.cells[0])]
    marked = [row.cells[-1].endswith(":") or _LABELLED.fullmatch(row.cells[0]) for row in rows]
    if sum(map(bool, marked)) > 1:
        return {row.line for row, is_head in zip(rows, marked, strict=True) if is_head}
    numbered = [numbering(row) for row in rows]
    for under in (
        [row.line in set_in for row in rows],
        [bool(mark) and not re.search(r"\d", mark) for mark in numbered],
        [bool(mark) for mark in numbered],
    ):
        if _look_like_rosters(under):
            return {row.line for row, is_under in zip(rows, under, strict=True) if not is_under}
    starts = _starts(rows)
    return starts if starts == _unrated_above_rated(rows) else set()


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
        "r" if row.cells[1:] or _TRAILING.fullmatch(row.cells[0][:200]) else "u" for row in rows
    )
    if not re.fullmatch("(?:urr+){2,}", marks):
        return set()
    return {row.line for row, mark in zip(rows, marks, strict=True) if mark == "u"}


def _count_titles(rows: Sequence[SourceRow], heads: set[int]) -> int:
    if any(_TITLE.search(row.cells[0]) for row in rows[3:50]) and not heads:
        return 0  # that is what the names are like here
    count = 0
    for place, (row, below) in enumerate(pairwise(rows[:4]), 1):
        if heads and row.line in heads and below.line not in heads:
            break
        is_bare = not numbering(row) and not any(map(strength, row.cells[1:]))
        above_list = len(rows) > place + 1 and all(map(numbering, rows[place:50]))
        goes_on = count == place - 1 and (
            _TITLE.search(row.cells[0]) or (heads and row.line not in heads)
        )
        if is_bare and (goes_on or above_list):
            count = place
    return count


def _note_blocks(rows: Sequence[SourceRow], source: Source) -> None:
    starts = _starts(rows)
    if len(rows) > 2 and starts == {rows[0].line, rows[1].line}:
        note = Message(
            "team-may-be-title",
            '"{text}" is taken for a team.',
            text=shortened(rows[0].cells[0]),
            remedy=Remedy("If it is a title, put # before it."),
        )
        source.note(rows[0].line, note)
    elif 1 < len(starts) <= len(rows) // 3 or _unrated_above_rated(rows):
        remedy = Remedy(
            'If some are players, put a colon after each team\'s name, as in "{team}:".',
            team=shortened(rows[0].cells[0]),
        )
        source.note(
            rows[0].line,
            Message("every-line-a-team", "Every line is taken for a team.", remedy=remedy),
        )


def _rosters(rows: Sequence[SourceRow], heads: set[int], source: Source) -> Records:
    teams, players, reserves, are_reserves = [], [], set(), False
    for row in rows:
        if row.line in heads:
            cells = [*row.cells[:-1], row.cells[-1].removesuffix(":").strip()]
            cells[0] = found[1] if (found := _LABELLED.fullmatch(cells[0])) else cells[0]
            teams.append(row._replace(cells=cells, by_commas=False))
            are_reserves = False
            continue
        cells = [cell for cell in (_RESERVES.sub("", cell) for cell in row.cells) if cell]
        are_reserves |= not cells
        if are_reserves or cells != row.cells:
            reserves.add(row.line)
        players += [row._replace(cells=cells)] if cells else []
    named = [
        (line, record | {"board": "reserve" if line in reserves else ""})
        for line, record in read_plain_list(players, source)
    ]
    yield from sorted([*_teams(teams, source, alone=True), *named], key=lambda found: found[0])


def _inline_rosters(rows: Sequence[SourceRow], source: Source) -> Records:
    """Yield the teams and players in lines such as "Lions: Ana, Ben (1850), Cara"."""
    teams, players = [], list[SourceRow]()
    for row in rows:
        team, _, first = row.cells[0].partition(":")
        teams.append(SourceRow(row.line, [team.strip()]))
        for cell in (first.strip(), *row.cells[1:]):
            if players and players[-1].line == row.line and fields.field_by_look(cell):
                players[-1].cells.append(cell)
            else:
                players.append(SourceRow(row.line, [_RESERVES.sub("", cell) or cell]))
    found = [*_teams(teams, source), *read_plain_list(players, source)]
    yield from sorted(found, key=lambda found: found[0])


def _teams(rows: Sequence[SourceRow], source: Source, alone: bool = False) -> Records:
    """Yield a team for each row.

    With `alone`, a second name on a line is refused, since it may be the team's first player.
    """
    if all(map(numbering, rows)):  # or else it is "1. FC Köln" or "64 Squares"
        rows = [_unnumbered(row) for row in rows]
    further_names = [list(filter(_is_name, row.cells[1:])) for row in rows]
    allows_two_names = not alone and not _has_column_of_teams(rows, further_names)
    trailing = [_TRAILING.fullmatch(row.cells[0][:200]) for row in rows]
    # "Munich 1860" is a name, unless every line ends in a number and can do without it.
    are_rated = len({found[1] for found in trailing if found}) == len(rows)
    guesses: dict[str, tuple[int, str]] = {}
    for row, more, found in zip(rows, further_names, trailing, strict=True):
        name, *others = row.cells
        _check_is_team(row, more, allows_two_names, source)
        if more and row.by_commas and others[0] == more[0]:
            name = f"{name}, {others.pop(0)}"
            guesses.setdefault("taken-for-one-name", (row.line, name))
        elif found and not others and (are_rated or found[2].endswith(")")):
            name, others = found[1], [found[2]]
            guesses.setdefault("taken-for-strength", (row.line, found[2]))
        elif found and not others:
            guesses.setdefault("number-in-team-name", (row.line, name))
        given_strength, unused = _strength_and_rest(others, row.by_commas)
        if unused:
            guesses.setdefault("team-cell-left-out", (row.line, unused[0]))
        yield row.line, {"team": name, "strength": given_strength}
    for code, (line, text) in guesses.items():
        remedy = Remedy('To be sure, add the header "Team, Rating".')
        source.note(line, Message(code, _NOTES[code], text=shortened(text), remedy=remedy))


def _has_column_of_teams(rows: Sequence[SourceRow], further_names: Sequence[list[str]]) -> bool:
    """Return whether most rows have two names, of which one recurs as a player's team would."""
    pairs = [(row.cells[0], more[0]) for row, more in zip(rows, further_names, strict=True) if more]
    repeats = any(2 * len(set(column)) <= len(rows) for column in zip(*pairs, strict=True))
    return repeats and 2 * len(pairs) > len(rows)


def _check_is_team(
    row: SourceRow, further_names: list[str], allows_two_names: bool, source: Source
) -> None:
    """Raise if a row with several names is a match, or if it is not clear which is the team."""
    if not further_names:
        return
    rest = row.cells[2:]
    if (outcome := read_outcome(rest)) and outcome.score and not strength(",".join(rest)):
        source.stop(
            row.line, Message("match-as-team", "This is a match, not a team.", remedy=GIVE_RESULTS)
        )
    if not allows_two_names or len(further_names) > 1:
        source.stop(row.line, _ASK_FOR_HEADER)


def _strength_and_rest(cells: list[str], by_commas: bool) -> tuple[str, list[str]]:
    """Return the text of the strength among the cells after a name, and the unused cells."""
    numbers = [cell for cell in cells if not _is_name(cell) and not fields.is_federation(cell)]
    if by_commas and numbers[1:] and strength(",".join(numbers)):
        numbers, cells = [",".join(numbers)], [cell for cell in cells if cell not in numbers]
    return "".join(numbers[:1]), [cell for cell in cells if cell not in numbers[:1]]


def _unnumbered(row: SourceRow) -> SourceRow:
    cells = [cell for cell in (row.cells[0][len(numbering(row)) :], *row.cells[1:]) if cell]
    return row._replace(cells=cells or row.cells)


def _is_name(cell: str) -> bool:
    is_words = re.search(r"[^\W\d]{2}", cell) and not fields.is_federation(cell)
    return bool(is_words) and strength(cell) is None
