"""A file of any kind as rows of cells, and the messages that point into it."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, NoReturn

from upfloat.errors import MOST_PROBLEMS_SHOWN, InputError, LimitError
from upfloat.formats import files

MOST_LINES = 2_000_000  # a spreadsheet may save all of its empty rows
MOST_FILLED_LINES = 1_000_000
LONGEST_LINE = 10_000
_MOST_LINES_IN_A_CELL = 20
_MOST_PROBLEMS = 100
MOST_OF_A_KIND = 5

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS = "\t;|,"  # the comma is last, since names and decimals hold commas too
_LINE_END = re.compile("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\xad\x1a]")
_SMART_QUOTE = re.compile("[“”„]")
_QUOTED = re.compile(r'"[^"]*"')
_ERROR = r"#(?:[¡¿]?[A-ZÁÉÍÓÚÃ/0]+[!?]|N/?[ABDV])"
FORMULA_ERROR = re.compile(_ERROR)
"""What a spreadsheet saves for a formula that fails, such as #REF! or #N/A. It is no comment."""
_COMMENT = re.compile(rf"\s*+(?!{_ERROR}(?:[,;\t|]|$))#(?![\d,;\t|]|$)|\"?sep=.\"?$|```")
RULE = re.compile(r"[-=_*+|:#\s]*")
"""A line of nothing else is skipped."""

NUMBERING = re.compile(r"(?:[#(]?\d{1,7}(?:\s?[.):](?!\d)|\s[-–—]\s)|#\d+\s|[-–—*]\s|[•·◦▪●])\s*")


class Row(NamedTuple):
    line: int
    cells: list[str]
    by_commas: bool = False
    """Whether a comma within a name may have split it over two cells."""


def filled_cells(rows: Sequence[Row], place: int) -> list[str]:
    return [row.cells[place] for row in rows if place < len(row.cells) and row.cells[place]]


class Source:
    """One of the two files, with what there is to say about it."""

    def __init__(self, name: str, data: str | bytes, encoding: str | None = None) -> None:
        files.check_length(len(data))
        self.name = name
        self.notes: list[str] = []
        self.problems: list[str] = []
        self._data, self._encoding = data, encoding
        self.unit = "row" if isinstance(data, bytes) and data.startswith(_WORKBOOKS) else "line"
        self.encounter = "game"
        """What messages call that which a line of results tells of."""
        self._lines: list[str] = []

    def afresh(self) -> "Source":
        """To be read in another way, with nothing said yet."""
        return Source(self.name, self._data, self._encoding)

    def is_indented(self, line: int) -> bool:
        return bool(self._lines) and self._lines[line - 1][:1].isspace()

    def note(self, line: int, text: str) -> None:
        self.notes.append(f"{self.name}, {self.unit} {line}: {text}")

    def note_some(self, notes: Iterable[tuple[int, str]]) -> None:
        """The first few of one kind, and how many more there are."""
        rest = iter(notes)
        for line, text in islice(rest, MOST_OF_A_KIND):
            self.note(line, text)
        if more := sum(1 for _ in rest):
            self.notes.append(f"... and {more:,} more like it.")

    def refuse(self, line: int, text: str) -> None:
        self.problems.append(f"{self.name}, {self.unit} {line}: {text}")
        if len(self.problems) > _MOST_PROBLEMS:
            raise InputError(
                *self.problems[: MOST_PROBLEMS_SHOWN - 1],
                f"{self.name}: There are over {_MOST_PROBLEMS} problems. Is it the right file?",
            )

    def stop(self, line: int, text: str) -> NoReturn:
        """At a problem that leaves no sense in reading on."""
        self.refuse(line, text)
        raise InputError(*self.problems)

    @property
    def has_room(self) -> bool:
        """Whether another problem would be shown, and so is worth a slow search for a hint."""
        return len(self.problems) < MOST_PROBLEMS_SHOWN

    def check(self) -> None:
        if self.problems:
            raise InputError(*self.problems)

    def rows(self, topic: str, is_header: Callable[[Sequence[str]], object]) -> list[Row]:
        """All but empty rows and comments. Of a workbook, the sheet named `topic` is preferred."""
        data = self._data
        try:
            if isinstance(data, bytes) and self.unit == "row":
                from upfloat.formats.typed.spreadsheet import read_sheet

                cells, notes = read_sheet(data, topic, is_header)
                rows = [
                    Row(line, [_tidy(cell) for cell in row])
                    for line, row in enumerate(cells, 1)
                    if not (row and _COMMENT.match(row[0]))
                ]
            else:
                text, notes = (
                    (data, ())
                    if isinstance(data, str)
                    else files.decode_with_notes(data, self._encoding)
                )
                self._lines = _lines(text)
                rows = list(self._text_rows(self._lines, is_header))
        except InputError as error:
            if self.problems:
                raise
            raise type(error)(*(f"{self.name}: {text}" for text in error.problems)) from None
        self.notes += [f"{self.name}: {note}" for note in notes]
        return [row for row in rows if self._counts(row)]

    def _counts(self, row: Row) -> bool:
        text = "".join(row.cells)
        if not (text.startswith("#") and FORMULA_ERROR.fullmatch(row.cells[0])):
            return not RULE.fullmatch(text)
        if FORMULA_ERROR.sub("", text).strip("0"):  # else formulas were only filled down too far
            self.refuse(
                row.line, f"a formula has failed with {row.cells[0]}. Mend it, or type the value."
            )
        return False

    def _text_rows(
        self, lines: list[str], is_header: Callable[[Sequence[str]], object]
    ) -> Iterator[Row]:
        """Typed lines may each have their own separator; below a header, its own comes first."""
        separators = _SEPARATORS
        numbered = enumerate(lines, 1)
        for number, line in numbered:
            if not line or _COMMENT.match(line):
                continue
            separator, cells = _cells(line, separators)
            if cells[-1].endswith("\n"):
                more = _rest_of_cell(lines[number : number + _MOST_LINES_IN_A_CELL])
                if not more:
                    self.refuse(number, 'a quotation mark (") is not closed. Close or remove it.')
                    continue
                line = " ".join([line, *(text for _, text in islice(numbered, more))])
                separator, cells = _cells(line, separators)
            cells = [_tidy(cell) for cell in cells]
            if separators is _SEPARATORS and number < 100 and is_header(cells):
                separators = separator + _SEPARATORS
            yield Row(number, cells, separator == ",")


def _lines(text: str) -> list[str]:
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise InputError(
            "This is not plain text or a spreadsheet. Save it as plain text (UTF-8), CSV or xlsx."
        )
    if not text.isascii():
        text = _SMART_QUOTE.sub('"', _INVISIBLE.sub("", text))
    lines = _LINE_END.split(text, MOST_LINES)
    if len(lines) > MOST_LINES:
        raise LimitError(f"There are more than {MOST_LINES:,} lines, which is the limit.")
    if sum(1 for line in lines if line.strip(f" {_SEPARATORS}")) > MOST_FILLED_LINES:
        raise LimitError(f"More than {MOST_FILLED_LINES:,} lines are filled, which is the limit.")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise LimitError(
                f"Line {number} has more than {LONGEST_LINE:,} characters, which is the limit. "
                "Give each player or game a line of its own."
            )
    return lines


def _cells(line: str, separators: str) -> tuple[str, list[str]]:
    """The separator, and the cells. The last ends in a line break if its quotation is open."""
    # Below a header with tabs, those at the ends of a line stand for empty cells.
    bare = _QUOTED.sub("_", line).strip(" " if separators.startswith("\t\t") else None)
    mark = next((mark for mark in separators if mark in bare), ",")
    if mark != "\t":
        line = line.replace("\t", " ")
    return mark, next(csv.reader([line + "\n"], delimiter=mark, skipinitialspace=True))


def _rest_of_cell(lines: Sequence[str]) -> int:
    """How many of these lines finish a row that has a line break within a quoted cell."""
    quotes = 0
    for count, line in enumerate(lines, 1):
        if not quotes and '"' in line and not re.match(r'(?:[^"]|"")*"(?:[,;\t|]|$)', line):
            break
        quotes += line.replace('""', "").count('"')
        if quotes % 2:
            return count
    return 0


def _tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def quoted(text: str) -> str:
    """For a message."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
