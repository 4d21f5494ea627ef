"""A report as a PDF. Its texts reach the template as JSON, so none is ever read as markup."""

import json
import os
import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from math import ceil
from typing import Any, NamedTuple

import typst

from upfloat.errors import LimitError
from upfloat.language import render
from upfloat.messages import Message, Remedy
from upfloat.reports.cells import ShownColumn, paragraphs, shown
from upfloat.reports.direction import isolated
from upfloat.reports.pdf.fonts import fonts_for
from upfloat.reports.pdf.qr_codes import qr_code
from upfloat.reports.table import Report, Table

# What Typst needs of memory, in kB, as measured.
MOST_MEMORY, _WORTH_FREEING = 2_000_000, 30_000
_A_CELL, _A_LINE, _A_LINE_OF_A_CARD, _A_PIECE = 10, 4, 1, 170

_PAPERS = {"a4": "a4", "letter": "us-letter"}
_TEMPLATE = os.path.join(os.path.dirname(__file__), "paper.typ")
_STRONG = {"board", "table", "rank", "points", "match_points", "amount", "total"}
_NAMES = ("name", "opponent", "club", "team")
_ONE_AT_A_TIME = threading.Lock()

# Typst's time goes by the cell, so the rows of a long table share theirs, a line each.
_LONG_TABLE, _ROWS_A_BAND, _ROWS_A_BAND_OF_A_CARD = 8_000, 5, 15
_LONGEST_LINE, _LONGEST_TITLE, _TEXTS_IN_A_SAMPLE = 32, 120, 40
_LETTERS_ACROSS, _LETTERS_IN_A_PART, _REPEATED_COLUMNS = 210, 180, 3
_SCORES = ("points", "match_points", "game_points", "percentage")


class Pdf(NamedTuple):
    """The bytes of a PDF, with warnings about what will not print."""

    content: bytes
    warnings: list[str]
    """Each names a text that has a letter which no font has."""


def as_pdf(
    report: Report,
    layout: str = "table",
    *,
    stamp: str = "",
    paper: str = "a4",
    fonts: str | None = None,
    names: Iterable[tuple[str, str]] = (),
) -> Pdf:
    """Return the report as a PDF.

    The first two lines of the heading and the `stamp` are on every page, or on every slip.

    "table" and "form" (with room to write) take any report. "cards" is for many small tables with
    the same columns. "slips", "matches", "places", "links", "poster" and "certificate" make a piece
    of paper of each row.
    "norm" is for the tables of `norm_certificates`.
    `names` are those that the report may hold, each after what a warning is to call it.
    """
    return as_one_pdf([(report, layout)], stamp=stamp, paper=paper, fonts=fonts, names=names)


def as_one_pdf(
    reports: Iterable[tuple[Report, str]],
    *,
    stamp: str = "",
    paper: str = "a4",
    fonts: str | None = None,
    names: Iterable[tuple[str, str]] = (),
) -> Pdf:
    """Return several reports, each given with its layout, as one PDF. Each starts a new page."""
    prepared = [_prepared(report, layout, render(stamp), paper) for report, layout in reports]
    memory = sum(report.memory for report in prepared)
    if memory > MOST_MEMORY:
        raise LimitError(
            Message(
                "pdf-too-long",
                "This is too long for one PDF.",
                remedy=Remedy("Save the table as xlsx or CSV instead."),
            )
        )
    texts = [text for report in prepared for text in report.texts]
    found, warnings = fonts_for(texts, fonts, names)
    inputs = {"data": json.dumps([report.data for report in prepared])}
    with _ONE_AT_A_TIME:
        content = typst.compile(_TEMPLATE, font_paths=found, sys_inputs=inputs, pdf_tags=False)
        # Typst keeps its work for ten more runs, which a desk would pay for in gigabytes.
        for _ in range(11 if memory > _WORTH_FREEING else 0):
            typst.compile(b"", font_paths=found)
    return Pdf(content, warnings)


class _Prepared(NamedTuple):
    """A report as the template takes it, with the texts that need fonts and the memory in kB."""

    data: dict[str, Any]
    texts: list[str]
    memory: int


def _prepared(report: Report, layout: str, stamp: str, paper: str) -> _Prepared:
    """Return a report as the template takes it."""
    heading, footer = list(map(render, report.heading)), list(map(render, report.footer))
    *event, title = heading[:2] or [""]
    data: dict[str, Any] = {
        "layout": layout,
        "paper": _PAPERS.get(paper, "a4"),
        "event": isolated(_shortened("".join(event))),
        "title": isolated(_shortened(title)),
        "stamp": stamp,
        "above": _typeset_paragraphs(heading[2:]),
        "below": _typeset_paragraphs(footer),
    }
    tables = shown(_as_one_table(report) if layout == "cards" else report)
    if layout == "cards":
        columns = tables[0][1] if tables else []
        data["columns"] = [_column(column, layout) for column in columns]
        data["items"] = list(_cards(report.tables, columns))
        memory = len(columns) * sum(map(_memory_of_a_column, data["items"]))
    elif layout in ("table", "form"):
        data["tables"] = [part for table, own in tables for part in _parts(table, own, layout)]
        cells = sum((1 + len(part["rows"])) * len(part["columns"]) for part in data["tables"])
        lines = sum(len(table.rows) * len(own) for table, own in tables)
        memory = _A_CELL * cells + _A_LINE * lines
    elif layout == "norm":
        data["tables"] = [_table(table, own, layout, len(own)) for table, own in tables]
        memory = _A_PIECE * len(tables)
    else:
        every_column = (column for table in report.tables for column in table.columns)
        data["words"] = {column.key: render(column.heading) for column in every_column}
        data["items"] = [item for table, own in tables for item in _items(table, own)]
        memory = _A_PIECE * len(data["items"])
    return _Prepared(data, [*heading, *_texts(report, tables), *footer, stamp], memory)


def _texts(report: Report, tables: Iterable[tuple[Table, list[ShownColumn]]]) -> list[str]:
    texts = [text for _, columns in tables for column in columns for text in column.texts]
    return texts + [render(text) for own in report.tables for text in (own.caption, own.remark)]


def _parts(table: Table, columns: list[ShownColumn], layout: str) -> Iterator[dict[str, Any]]:
    """Yield a table in parts that fit a page's width, each with its first columns again.

    The parts are about equally wide, and each has the points.
    """
    if sum(map(_letters, columns)) <= _LETTERS_ACROSS:
        yield _table(table, columns, layout, len(columns))
        return
    first, others = columns[:_REPEATED_COLUMNS], columns[_REPEATED_COLUMNS:]
    points = [column for column in others if column.column.key in _SCORES][:1]
    room = _LETTERS_IN_A_PART - sum(map(_letters, [*first, *points]))
    whole = sum(map(_letters, others))
    parts: list[list[ShownColumn]] = [[] for _ in range(ceil(whole / room))]
    for column, before in zip(others, accumulate(map(_letters, others), initial=0), strict=False):
        parts[before * len(parts) // whole].append(column)
    for part in parts:
        own = table if part is parts[-1] else table._replace(remark="")
        lacking = [column for column in points if column not in part]
        yield _table(own, [*first, *part, *lacking], layout, len(columns))


def _letters(column: ShownColumn) -> int:
    return 2 + min(24, max(map(len, [column.column.heading, *column.texts])))


def _table(table: Table, columns: list[ShownColumn], layout: str, width: int) -> dict[str, Any]:
    rows = _rows(columns)
    is_long = layout == "table" and len(rows) * width > _LONG_TABLE
    is_long = is_long and all(
        any(shown_column.texts) for shown_column in columns
    )  # or there is something to fill in
    bands = _bands(rows, _ROWS_A_BAND if is_long else 1)
    return {
        "caption": _typeset(table.caption),
        "remark": _typeset_paragraphs([table.remark]),
        "columns": [_column(shown_column, layout) for shown_column in columns],
        "rows": list(map(_cells, bands)),
    }


def _as_one_table(report: Report) -> Report:
    """Return the rows of all cards as one table, so that a column looks the same on each."""
    rows = [row for table in report.tables for row in table.rows]
    return report._replace(tables=[Table(report.tables[0].columns, rows)] if rows else [])


def _cards(tables: Iterable[Table], columns: list[ShownColumn]) -> Iterator[dict[str, Any]]:
    """Yield each card with its own share of the `columns`, which hold the rows of all."""
    rows = iter(_rows(columns))
    for table in tables:
        bands = _bands(list(islice(rows, len(table.rows))), _ROWS_A_BAND_OF_A_CARD)
        yield {
            "caption": _typeset(render(table.caption)),
            "remark": _typeset_paragraphs([table.remark]),
            "bands": [{"lines": len(band), "texts": _cells(band)} for band in bands],
        }


def _memory_of_a_column(card: dict[str, Any]) -> int:
    return sum(_A_CELL + _A_LINE_OF_A_CARD * band["lines"] for band in card["bands"])


def _rows(columns: list[ShownColumn]) -> list[tuple[str, ...]]:
    texts = (
        map(_shortened, texts) if column.key.endswith(_NAMES) else texts
        for column, _, texts in columns
    )
    return list(zip(*texts, strict=True))


def _bands(rows: Sequence[tuple[str, ...]], most: int) -> Iterator[list[tuple[str, ...]]]:
    """Yield the rows in bands that share their cells. A row that may wrap is left by itself."""
    band: list[tuple[str, ...]] = []
    for place, row in enumerate(rows):
        is_long = max(map(len, row)) > _LONGEST_LINE
        if band and (is_long or not place % most):
            yield band
            band = []
        if is_long:
            yield [row]
        else:
            band.append(row)
    if band:
        yield band


def _cells(band: list[tuple[str, ...]]) -> list[str]:
    """Return the text of each cell of a band, with a line for each row."""
    if len(band) == 1:
        return list(map(_typeset, band[0]))
    return [
        "\n".join([isolated(line) or "\xa0" for line in lines]) for lines in zip(*band, strict=True)
    ]


def _sample(texts: Iterable[str], most: int | None) -> str:
    """Return the longest texts as lines for Typst to measure. Digits are all as wide."""
    shapes = {re.sub("[1-9]", "0", text) for text in set(texts)}
    widest = sorted(shapes, key=lambda shape: (-len(shape.encode()), shape))[:most]
    return "\n".join(text[:80] for text in widest)


def _column(column: ShownColumn, layout: str) -> dict[str, Any]:
    """Describe a column for Typst. Cards rely on the sample to have the widest text."""
    key = column.column.key
    is_blank = not any(column.texts) or (layout == "form" and "" in column.cells)
    is_middle = is_blank or (key == "result" and layout != "cards")
    return {
        "key": key,
        "heading": column.column.heading,
        "sample": _sample(column.texts, None if layout == "cards" else _TEXTS_IN_A_SAMPLE),
        "side": "center" if is_middle else "left" if column.to_the_left else "right",
        "is_blank": is_blank,
        "is_strong": key in _STRONG,
        "is_list": key == "players",
        "grows": key.endswith(("name", "opponent", "note", "signature", "value", "players")),
    }


def _items(table: Table, columns: list[ShownColumn]) -> Iterator[dict[str, str]]:
    keys = [shown_column.column.key for shown_column in columns]
    for row in zip(*(shown_column.texts for shown_column in columns), strict=True):
        texts = dict(zip(keys, row, strict=True))
        item = {column.key: "" for column in table.columns}
        item |= {key: _typeset(_shortened(text)) for key, text in texts.items()}
        if "text" in texts:
            item["text"] = _typeset(texts["text"])
        if "url" in texts:
            item |= {"url": texts["url"], "code": qr_code(texts["url"])}
        yield item


def _typeset_paragraphs(lines: Sequence[str]) -> list[str]:
    return [_typeset(re.sub(" {2,}", "\u2003", line)) for line in paragraphs(lines)]


def _shortened(text: str) -> str:
    """Return a long text cut in the middle, since the section comes last in an event's name."""
    half = _LONGEST_TITLE // 2
    return text if len(text) <= _LONGEST_TITLE else f"{text[: half - 1]}…{text[-half:]}"


def _typeset(text: str) -> str:
    """Return a text with names isolated, long words breakable, and "(3.5)" kept by its name."""
    text = _breakable(isolated(text))
    return re.sub(r" (?=\([\d.]+\))", "\xa0", text) if "(" in text else text


def _breakable(text: str) -> str:
    """Return the text with break points in very long words, which would overrun their column."""

    def parted(word: re.Match[str]) -> str:
        return "".join(
            "\u200b" + letter
            if place and not place % 10 and unicodedata.category(letter)[0] != "M"
            else letter
            for place, letter in enumerate(word[0])
        )

    return re.sub(r"[^\s-]{21,}", parted, text) if len(text) > 20 else text
