"""A report in plain text, with its columns lined up."""

import textwrap
import unicodedata
from itertools import zip_longest

from upfloat.language import render
from upfloat.reports.cells import ShownColumn, shown
from upfloat.reports.direction import isolated
from upfloat.reports.table import Report, Table

_FOOTER_WIDTH = 96


def as_text(report: Report) -> str:
    """Return the report as text for a terminal."""
    tables = [_lines(table, columns) for table, columns in shown(report)]
    parts = [_prose(*report.heading), *tables, _prose(*_footer(report))]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _footer(report: Report) -> list[str]:
    """Return the footer's lines. An empty paragraph stays as an empty line."""
    if not report.wraps_footer:
        return list(report.footer)
    return [
        line
        for text in map(render, report.footer)
        for line in textwrap.wrap(text, _FOOTER_WIDTH, subsequent_indent="  ") or [""]
    ]


def _prose(*lines: str) -> list[str]:
    return [isolated(render(line)) for line in lines]


def _lines(table: Table, columns: list[ShownColumn]) -> list[str]:
    if any("\n" in text for column in columns for text in column.texts):
        columns = _line_by_line(columns)
    lines = ["  ".join(row).rstrip() for row in zip(*map(_padded, columns), strict=True)]
    return [*filter(None, _prose(table.caption)), *lines, *filter(None, _prose(table.remark))]


def _line_by_line(columns: list[ShownColumn]) -> list[ShownColumn]:
    """Return the columns with a row for each line of the cells that have several."""
    rows = [
        line
        for row in zip(*(column.texts for column in columns), strict=True)
        for line in zip_longest(*(text.split("\n") for text in row), fillvalue="")
    ]
    by_column = zip(columns, zip(*rows, strict=True), strict=True)
    return [column._replace(texts=list(texts)) for column, texts in by_column]


def _padded(column: ShownColumn) -> list[str]:
    """Return a column's heading, a rule and its cells, all of one width."""
    texts = [column.column.heading, *map(isolated, column.texts)]
    widths = [len(text) if text.isascii() else terminal_width(text) for text in texts]
    widest, to_the_left = max(widths), column.to_the_left
    padded = [
        text + " " * (widest - width) if to_the_left else " " * (widest - width) + text
        for text, width in zip(texts, widths, strict=True)
    ]
    return [padded[0], "-" * widest, *padded[1:]]


def terminal_width(text: str) -> int:
    """Return the width in a terminal, where accents take no cell and East Asian letters two."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )
