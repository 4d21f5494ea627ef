"""A report as one CSV table. Columns of the same key in its several tables are merged."""

import csv
import io
import re
from fractions import Fraction

from upfloat.language import render
from upfloat.model.points import show_points
from upfloat.reports.table import Cell, Report, Table

# A spreadsheet may split a line at semicolons or tabs, even inside our quotes.
_BEFORE_A_FORMULA = re.compile(r'^(?= *[-=+@\t])|(?<=[;\t])(?=[ "]*[-=+@])')


def as_csv(report: Report) -> str:
    """Return the rows of all the report's tables under one header of keys."""
    keys = dict.fromkeys(key for table in report.tables for key in _keys(table))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(name for name, _ in keys)
    for table in report.tables:
        own = _keys(table)
        for row in table.rows:
            cells = dict(zip(own, map(_cell, row), strict=True))
            writer.writerow(map(cells.get, keys))
    return text.getvalue()


def _keys(table: Table) -> list[tuple[str, int]]:
    """Return the keys with a count, since a table repeats one if a tie-break is applied twice."""
    names = [column.key for column in table.columns]
    return [(name, names[:place].count(name)) for place, name in enumerate(names)]


def _cell(cell: Cell) -> str | int | None:
    if isinstance(cell, Fraction):
        return show_points(cell)
    if isinstance(cell, str):
        return _BEFORE_A_FORMULA.sub("'", render(cell))  # so that it is shown, and not run
    return cell
