"""A report as a workbook of one sheet. Text is only ever written as text, so nothing is run."""

import io
from fractions import Fraction
from typing import Any

from xlsxwriter import Workbook  # type: ignore[import-untyped]

from upfloat.errors import LimitError
from upfloat.messages import Message, Remedy
from upfloat.reports.cells import ShownColumn, paragraphs, shown
from upfloat.reports.direction import isolated
from upfloat.reports.table import Report

_MOST_ROWS = 1_048_576
_WIDEST = 45


def as_xlsx(report: Report, stamp: str = "", paper: str = "a4") -> bytes:
    """Return the bytes of the workbook, with the `stamp` below its heading."""
    _require_room(sum(len(table.rows) for table in report.tables))  # before the slow part
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        sheet, tables = _Sheet(book), shown(report)
        sheet.lines(paragraphs(report.heading), bold=True)
        sheet.lines(paragraphs([stamp]))
        for table, columns in tables:
            sheet.row += 1
            sheet.lines(paragraphs([table.caption]), bold=True)
            if len(tables) == 1 or (table is tables[0][0] and not table.caption):
                sheet.cells.freeze_panes(sheet.row + 1, 0)
                sheet.cells.repeat_rows(0, sheet.row)
            sheet.table(columns)
            sheet.lines(paragraphs([table.remark]))
        sheet.row += 1
        sheet.lines(paragraphs(report.footer))
        for place, width in sheet.widths.items():
            sheet.cells.set_column(place, place, min(width + 2, _WIDEST))
        sheet.cells.set_paper(1 if paper == "letter" else 9)
        sheet.cells.fit_to_pages(1, 0)
    return content.getvalue()


def _require_room(rows: int) -> None:
    if rows >= _MOST_ROWS:
        raise LimitError(
            Message(
                "too-many-sheet-rows",
                "A sheet holds at most {most:,} rows.",
                most=_MOST_ROWS,
                remedy=Remedy("Save this table as CSV."),
            )
        )


class _Sheet:
    def __init__(self, book: Any) -> None:
        self._book, self.cells, self.row = book, book.add_worksheet(), 0
        self._formats: dict[tuple[object, ...], Any] = {}
        self.widths: dict[int, int] = {}

    def lines(self, lines: list[str], *, bold: bool = False) -> None:
        for line in lines:
            self._text(self.row, 0, isolated(line), self._format(bold=bold))
            self.row += 1

    def table(self, columns: list[ShownColumn]) -> None:
        top = self.row
        for place, shown_column in enumerate(columns):
            side = "left" if shown_column.to_the_left else "right"
            self._text(
                top,
                place,
                shown_column.column.heading,
                self._format(bold=True, bottom=1, align=side),
            )
            style = self._format(align=side)
            for row, (cell, text) in enumerate(
                zip(shown_column.cells, shown_column.texts, strict=True), top + 1
            ):
                # A prize list has its amounts as text, for the sake of their cents.
                if isinstance(cell, int | Fraction) or (
                    text and shown_column.column.key == "amount"
                ):
                    digits = ("0." + "0" * len(text.partition(".")[2])).rstrip(".")
                    self.cells.write_number(
                        row, place, float(text), self._format(num_format=digits)
                    )
                elif text:
                    self._text(row, place, text, style)
            widths = (
                self.widths.get(place, 0),
                len(shown_column.column.heading),
                *map(len, shown_column.texts),
            )
            self.widths[place], self.row = max(widths), top + 1 + len(shown_column.cells)
        _require_room(self.row)

    def _text(self, row: int, place: int, text: str, style: Any) -> None:
        if text.startswith("<r>"):  # which XlsxWriter would pass on as its own markup
            self.cells.write_rich_string(row, place, text[0], text[1], text[2:], style)
        else:
            self.cells.write_string(row, place, text, style)

    def _format(self, **properties: object) -> Any:
        key = tuple(properties.items())
        if key not in self._formats:
            self._formats[key] = self._book.add_format(properties)
        return self._formats[key]
