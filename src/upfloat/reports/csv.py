"""A report as one CSV table. Columns of the same key in its several tables are merged."""

import csv
import io
from fractions import Fraction

from upfloat.model.points import show_points
from upfloat.reports.table import Cell, Report

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t")


def as_csv(report: Report) -> str:
    keys = dict.fromkeys(column.key for table in report.tables for column in table.columns)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(keys), lineterminator="\n")
    writer.writeheader()
    for table in report.tables:
        own = [column.key for column in table.columns]
        writer.writerows(dict(zip(own, map(_cell, row), strict=True)) for row in table.rows)
    return text.getvalue()


def _cell(cell: Cell) -> str | int | None:
    if isinstance(cell, Fraction):
        return show_points(cell)
    if isinstance(cell, str) and cell.lstrip(" ").startswith(_STARTS_A_FORMULA):
        return f"'{cell}"  # so that a spreadsheet shows it and does not run it
    return cell
