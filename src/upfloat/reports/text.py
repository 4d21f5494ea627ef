"""A report in plain text, with its columns lined up."""

import unicodedata

from upfloat.language import render
from upfloat.reports.cells import Shown, shown
from upfloat.reports.direction import isolated
from upfloat.reports.table import Report, Table


def as_text(report: Report) -> str:
    tables = [_lines(table, columns) for table, columns in shown(report)]
    parts = [_prose(*report.heading), *tables, _prose(*report.footer)]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _prose(*lines: str) -> list[str]:
    return [isolated(render(line)) for line in lines]


def _lines(table: Table, columns: list[Shown]) -> list[str]:
    lines = ["  ".join(row).rstrip() for row in zip(*map(_padded, columns), strict=True)]
    return [*filter(None, _prose(table.caption)), *lines, *filter(None, _prose(table.remark))]


def _padded(column: Shown) -> list[str]:
    """Its heading, a rule, and its cells."""
    texts = [column.column.heading, *map(isolated, column.texts)]
    widths = [len(text) if text.isascii() else _width(text) for text in texts]
    widest, to_the_left = max(widths), column.to_the_left
    padded = [
        text + " " * (widest - width) if to_the_left else " " * (widest - width) + text
        for text, width in zip(texts, widths, strict=True)
    ]
    return [padded[0], "-" * widest, *padded[1:]]


def _width(text: str) -> int:
    """In a terminal, accents take no cell of their own and East Asian letters take two."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )
