"""A report's cells as people read them, on a terminal or on paper."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from upfloat.language import render, with_decimal_mark
from upfloat.model.points import show_points
from upfloat.reports.table import Cell, Column, Report, Table


class ShownColumn(NamedTuple):
    """A column that people see, with its cells and their texts."""

    column: Column
    cells: Sequence[Cell]
    texts: list[str]

    @property
    def to_the_left(self) -> bool:
        """Whether the column is aligned to the left. Numbers stand to the right."""
        return not self.column.to_the_right and any(isinstance(cell, str) for cell in self.cells)


def shown(report: Report) -> list[tuple[Table, list[ShownColumn]]]:
    """Return the tables and columns that people need to see, worded for the current reader."""
    tables = [
        (
            table._replace(caption=render(table.caption), remark=render(table.remark)),
            _columns(table),
        )
        for table in report.tables
        if table.rows or table.remark
    ]
    decimals: dict[str, int] = {}  # by heading, so that White's points look like Black's
    for _, columns in tables:
        for column, cells in columns:
            decimals[column.heading] = max(decimals.get(column.heading, 0), most_decimals(cells))
    return [
        (
            table,
            [
                ShownColumn(column, cells, _texts(cells, decimals[column.heading]))
                for column, cells in columns
            ],
        )
        for table, columns in tables
    ]


def local_points(points: Fraction) -> str:
    """Return points as the current reader writes them, such as 2.5 or 2,5."""
    return with_decimal_mark(show_points(points))


def paragraphs(lines: Sequence[str]) -> list[str]:
    """Return a report's paragraphs as the current reader is to see them, without empty ones."""
    return list(filter(None, "\n".join(map(render, lines)).split("\n")))


def _columns(table: Table) -> list[tuple[Column, Sequence[Cell]]]:
    by_column = list(zip(*table.rows, strict=True)) or [()] * len(table.columns)
    return [
        (column._replace(heading=render(column.heading)), cells)
        for column, cells in zip(table.columns, by_column, strict=True)
        if column.heading and any(cell is not None for cell in cells)
    ]


def most_decimals(cells: Sequence[Cell]) -> int:
    """Return the largest number of decimals that any of the points in these cells needs."""
    parts = (show_points(cell).partition(".")[2] for cell in _distinct_points(cells))
    return max(map(len, parts), default=0)


def padded_points(cells: Sequence[Cell], decimals: int) -> dict[int, str]:
    """Return the text of each cell that holds points, with so many decimals, by the cell's `id`."""
    points = {id(cell): show_points(cell) for cell in _distinct_points(cells)}
    if decimals:
        for key, text in points.items():
            whole, _, part = text.partition(".")
            points[key] = with_decimal_mark(f"{whole}.{part:0<{decimals}}")
    return points


def _texts(cells: Sequence[Cell], decimals: int) -> list[str]:
    """Return the text of each cell. One that stands in many rows is worded only once."""
    distinct = {id(cell): cell for cell in cells}
    texts = padded_points(list(distinct.values()), decimals)
    for key, cell in distinct.items():
        if isinstance(cell, str):
            texts[key] = render(cell).replace("\t", " ")
        elif key not in texts:
            texts[key] = "" if cell is None else str(cell)
    return [texts[id(cell)] for cell in cells]


def _distinct_points(cells: Sequence[Cell]) -> list[Fraction]:
    """Return the distinct fractions by identity, as hashing is slow and equal scores share one."""
    return list({id(cell): cell for cell in cells if type(cell) is Fraction}.values())
