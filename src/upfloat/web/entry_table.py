"""What the table of an entry list shows: its menus, one page of its rows, and their problems."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from upfloat.formats.typed.entries.table import FIELDS, TEAM_FIELDS, ListProblem
from upfloat.language import _
from upfloat.web.open_lists import OpenList, Reading

_T = TypeVar("_T")
_ROWS = 50
_PROBLEMS = "problems"


class TablePart(NamedTuple, Generic[_T]):
    """The part of a long table that is shown, and the menu that leads to the other parts."""

    name: str
    rows: Sequence[_T]
    total: int
    chosen: str
    options: list[tuple[str, str]]


def part_of(opened: OpenList, name: str, rows: Sequence[_T], size: int = _ROWS) -> TablePart[_T]:
    """Return the part of these rows that the user has chosen, or else the first."""
    label = _("{first} to {last} of {total}")
    options = [
        (
            str(start),
            label.format(first=start + 1, last=min(start + size, len(rows)), total=len(rows)),
        )
        for start in range(0, len(rows), size)
    ]
    chosen = opened.pages.get(name, "")
    start = int(chosen) if chosen in dict(options) else 0
    return TablePart(name, rows[start : start + size], len(rows), str(start), options)


def encoding_names() -> dict[str, str]:
    """Return the encodings that a menu offers, with their labels."""
    return {
        "utf-8": _("Unicode (UTF-8)"),
        "utf-16": _("Unicode (UTF-16)"),
        "cp1252": _("Western"),
        "cp1250": _("Central European"),
        "cp1251": _("Cyrillic"),
        "cp1253": _("Greek"),
        "cp1254": _("Turkish"),
        "cp1255": _("Hebrew"),
        "cp1256": _("Arabic"),
        "cp1257": _("Baltic"),
        "gb18030": _("Chinese"),
        "cp932": _("Japanese"),
    }


def table_context(opened: OpenList, reading: Reading) -> dict[str, Any]:
    """Return the values for the template entries/table.html."""
    by_row = defaultdict[int | None, list[ListProblem]](list)
    for problem in reading.problems:
        by_row[problem.row].append(problem)
    general = by_row.pop(None, [])
    table, encodings = reading.table, encoding_names()
    part = part_of(opened, "rows", range(len(table.rows) if table else 0))
    if by_row and part.options[1:]:
        label = _("Rows with problems ({count})").format(count=len(by_row))
        part = part._replace(options=[(_PROBLEMS, label), *part.options])
        if opened.pages.get("rows", _PROBLEMS) == _PROBLEMS:
            faulty = [row for row in by_row if row is not None]
            part = part._replace(rows=faulty[:_ROWS], chosen=_PROBLEMS)
    automatic = _("Automatic")
    if not opened.encoding and (detected := encodings.get(reading.source.encoding or "")):
        automatic = _("Automatic: {encoding}").format(encoding=detected)
    is_text_file = isinstance(opened.content, bytes) and not reading.source.sheets
    for_teams = table and table.for_teams
    return {
        "opened": opened,
        "reading": reading,
        "part": part,
        "general_problems": general,
        "row_problems": dict(by_row),
        "encodings": {"": automatic} | encodings if is_text_file else {},
        "fields": {"": _("Do not import")}
        | {
            field: _(label)
            for field, label in FIELDS.items()
            if for_teams or field not in TEAM_FIELDS
        },
    }
