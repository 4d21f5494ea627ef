"""A report's cells as people read them, on a terminal or on paper."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from upfloat.model.points import show_points
from upfloat.reports.table import Cell, Column, Report, Table


class Shown(NamedTuple):
    column: Column
    cells: Sequence[Cell]
    texts: list[str]

    @property
    def to_the_left(self) -> bool:
        """Numbers stand to the right."""
        return not self.column.to_the_right and any(isinstance(cell, str) for cell in self.cells)


def shown(report: Report) -> list[tuple[Table, list[Shown]]]:
    """The tables and columns that people need to see."""
    tables = [(table, _columns(table)) for table in report.tables if table.rows or table.remark]
    decimals: dict[str, int] = {}  # by heading, so that White's points look like Black's
    for _, columns in tables:
        for column, cells in columns:
            parts = [show_points(cell).partition(".")[2] for cell in _distinct_points(cells)]
            decimals[column.heading] = max([decimals.get(column.heading, 0), *map(len, parts)])
    return [
        (table, [Shown(it, cells, _texts(cells, decimals[it.heading])) for it, cells in columns])
        for table, columns in tables
    ]


def unwrapped(lines: Sequence[str]) -> list[str]:
    """A report's paragraphs, which it breaks into lines for a terminal."""
    return list(filter(None, "\n".join(lines).replace("\n  ", " ").split("\n")))


def _columns(table: Table) -> list[tuple[Column, Sequence[Cell]]]:
    by_column = list(zip(*table.rows, strict=True)) or [()] * len(table.columns)
    return [
        (column, cells)
        for column, cells in zip(table.columns, by_column, strict=True)
        if column.heading and any(cell is not None for cell in cells)
    ]


def _texts(cells: Sequence[Cell], decimals: int) -> list[str]:
    points = {id(cell): show_points(cell) for cell in _distinct_points(cells)}
    if decimals:
        for key, text in points.items():
            whole, _, part = text.partition(".")
            points[key] = f"{whole}.{part:0<{decimals}}"
    texts = ("" if cell is None else points.get(id(cell)) or str(cell) for cell in cells)
    return [text.replace("\t", " ") for text in texts]


def _distinct_points(cells: Sequence[Cell]) -> list[Fraction]:
    """By identity, since hashing a fraction is slow and equal scores share one."""
    return list({id(cell): cell for cell in cells if type(cell) is Fraction}.values())
