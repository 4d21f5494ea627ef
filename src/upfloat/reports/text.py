"""A report in plain text, with its columns lined up."""

import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from upfloat.model.points import show_points
from upfloat.reports.table import Cell, Column, Report, Table


def as_text(report: Report) -> str:
    tables = [table for table in report.tables if table.rows or table.remark]
    decimals: dict[str, int] = {}  # by heading, so that White's points look like Black's
    for table in tables:
        for column, cells in _columns(table):
            shown = [show_points(cell).partition(".")[2] for cell in _distinct_points(cells)]
            decimals[column.heading] = max([decimals.get(column.heading, 0), *map(len, shown)])
    parts = [report.heading, *[_lines(table, decimals) for table in tables]]
    return "\n\n".join("\n".join(part) for part in [*parts, report.footer] if part) + "\n"


def _columns(table: Table) -> list[tuple[Column, Sequence[Cell]]]:
    """Those that people need to see."""
    by_column = list(zip(*table.rows, strict=True)) or [()] * len(table.columns)
    return [
        (column, cells)
        for column, cells in zip(table.columns, by_column, strict=True)
        if column.heading and any(cell is not None for cell in cells)
    ]


def _lines(table: Table, decimals: dict[str, int]) -> list[str]:
    columns = [_padded(it, cells, decimals[it.heading]) for it, cells in _columns(table)]
    lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
    return [*filter(None, [table.caption]), *lines, *filter(None, [table.remark])]


def _padded(column: Column, cells: Sequence[Cell], decimals: int) -> list[str]:
    """One column: its heading, a rule, and its cells. Numbers stand to the right."""
    points = {id(cell): show_points(cell) for cell in _distinct_points(cells)}
    if decimals:
        for key, text in points.items():
            whole, _, part = text.partition(".")
            points[key] = f"{whole}.{part:0<{decimals}}"
    texts = [column.heading]
    texts += ["" if cell is None else points.get(id(cell)) or str(cell) for cell in cells]
    texts = [text.replace("\t", " ") for text in texts]
    widths = [len(text) if text.isascii() else _width(text) for text in texts]
    widest = max(widths)
    to_the_left = not column.to_the_right and any(type(cell) is str for cell in cells)
    padded = [
        text + " " * (widest - width) if to_the_left else " " * (widest - width) + text
        for text, width in zip(texts, widths, strict=True)
    ]
    return [padded[0], "-" * widest, *padded[1:]]


def _distinct_points(cells: Sequence[Cell]) -> list[Fraction]:
    """By identity, since hashing a fraction is slow and equal scores share one."""
    return list({id(cell): cell for cell in cells if type(cell) is Fraction}.values())


def _width(text: str) -> int:
    """In a terminal, accents take no cell of their own and East Asian letters take two."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )
