"""A file of any kind as rows of cells, and the messages that point into it."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, NoReturn

from upfloat.errors import MOST_PROBLEMS_SHOWN, InputError, LimitError
from upfloat.formats import files
from upfloat.messages import Message, Place, Remedy, template

MOST_LINES = 2_000_000  # a spreadsheet may save all of its empty rows
MOST_FILLED_LINES = 1_000_000
LONGEST_LINE = 10_000
_MOST_LINES_IN_A_CELL = 20
_MOST_PROBLEMS = 100
MOST_OF_A_KIND = 5

PLAYERS_BOX = Message("name-players-box", "Players")
RESULTS_BOX = Message("name-results-box", "Results")
"""The sources in the places of messages, for the two lists when they come from no named file."""

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SAVE_AS_A_LIST = Remedy("Copy the list into a spreadsheet, or save it as plain text or CSV.")
_OTHER_DOCUMENTS = {
    (b"%PDF",): template("This seems to be a PDF, not plain text or a spreadsheet."),
    (b"{\\rtf",): template("This seems to be a document, not plain text or a spreadsheet."),
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): template(
        "This seems to be a picture, not plain text or a spreadsheet."
    ),
    (files.DATABASE,): template(
        "This seems to be an event file or a database, not plain text or a spreadsheet."
    ),
}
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


class SourceRow(NamedTuple):
    """The cells of one line of text, or of one row of a sheet, with its number from 1."""

    line: int
    cells: list[str]
    by_commas: bool = False
    """Whether a comma within a name may have split it over two cells."""


class Remarks:
    """The notes on what was assumed while reading."""

    def __init__(self) -> None:
        self.notes: list[Message] = []
        self._counts: Counter[str] = Counter()
        self._places_of_counts: dict[str, int] = {}

    def add_one_of_a_kind(self, note: Message, place: Place) -> None:
        """Record the first few notes that have one code, and then only how many more there are."""
        self._counts[note.code] += 1
        more = self._counts[note.code] - MOST_OF_A_KIND
        if more <= 0:
            self.notes.append(note.at(place))
            return
        at = self._places_of_counts.setdefault(note.code, len(self.notes))
        self.notes[at : at + 1] = [
            Message("more-notes", "... and {count:,} more like it.", count=more)
        ]


class Source(Remarks):
    """One of the two files, with what there is to say about it."""

    def __init__(
        self, name: str, data: str | bytes, encoding: str | None = None, sheet: str | None = None
    ) -> None:
        super().__init__()
        files.check_length(len(data))
        self.name = name
        self.problems: list[Message] = []
        self.encoding, self.sheet = encoding, sheet
        """Those that were asked for, and once the rows are read, those that were used."""
        self.sheets: list[str] = []
        """The sheets of a workbook that have something in them."""
        self._given = data, encoding, sheet
        self._is_workbook = isinstance(data, bytes) and data.startswith(_WORKBOOKS)
        self.has_matches = False
        """Whether its results are matches between teams, and not games."""
        self._lines: list[str] = []

    def afresh(self) -> "Source":
        """Return a copy with no notes or problems, to be read in another way."""
        return Source(self.name, *self._given)

    def text_of(self, line: int) -> str:
        """Return a line of a text as it was typed, or an empty string for a workbook."""
        return self._lines[line - 1] if self._lines else ""

    def place(self, line: int | None = None) -> Place:
        """Return the place of this line or row, or of the whole file."""
        return Place(self.name, row=line) if self._is_workbook else Place(self.name, line=line)

    def name_line(self, line: int) -> Message:
        """Name a line in a sentence, as "line 3", or as "row 3" in a workbook."""
        return self.name_lines([line])

    def name_lines(self, lines: Sequence[int]) -> Message:
        """Name some lines, which are in ascending order, as "lines 3-6" or "lines 3, 7"."""
        if len(lines) > 1 and lines[-1] - lines[0] < len(lines):
            span = (
                template("rows {first}-{last}")
                if self._is_workbook
                else template("lines {first}-{last}")
            )
            return Message("name-line-range", span, first=lines[0], last=lines[-1])
        count, numbers = len(lines), tuple(lines)
        if self._is_workbook:
            return Message.plural(
                "name-rows", "row {numbers}", "rows {numbers:commas}", count, numbers=numbers
            )
        return Message.plural(
            "name-lines", "line {numbers}", "lines {numbers:commas}", count, numbers=numbers
        )

    def note(self, line: int | None, message: Message) -> None:
        """Record what was assumed about this line, or with None about the whole file."""
        self.notes.append(message.at(self.place(line)))

    def note_some(self, notes: Iterable[tuple[int, Message]]) -> None:
        """Record the first few notes of each kind, and how many more there are."""
        for line, message in notes:
            self.add_one_of_a_kind(message, self.place(line))

    def refuse(self, line: int | None, problem: Message) -> None:
        """Record a problem for `check` to raise. Raise at once if there are very many."""
        self.problems.append(problem.at(self.place(line)))
        if len(self.problems) > _MOST_PROBLEMS:
            too_many = Message(
                "too-many-list-problems",
                "There are over {most} problems. Is it the right file?",
                most=_MOST_PROBLEMS,
                place=self.place(),
            )
            raise InputError(*self.problems[: MOST_PROBLEMS_SHOWN - 1], too_many)

    def stop(self, line: int | None, problem: Message) -> NoReturn:
        """Raise this problem and all earlier ones, because reading on makes no sense."""
        self.refuse(line, problem)
        raise InputError(*self.problems)

    @property
    def has_room(self) -> bool:
        """Whether another problem would be shown, and so is worth a slow search for a hint."""
        return len(self.problems) < MOST_PROBLEMS_SHOWN

    def check(self) -> None:
        """Raise all the problems that were recorded, if there are any."""
        if self.problems:
            raise InputError(*self.problems)

    def rows(self, topic: str, is_header: Callable[[Sequence[str]], object]) -> list[SourceRow]:
        """Return the rows of the file, without empty rows and comments.

        `topic` holds the names of the sheets that are preferred in a workbook, the best first.
        """
        data = self._given[0]
        notes: Sequence[Message] = ()
        try:
            _refuse_other_documents(data)
            if isinstance(data, bytes) and self._is_workbook:
                from upfloat.formats.typed.spreadsheet import read_sheet

                cells, self.sheet, self.sheets, notes = read_sheet(
                    data, topic, is_header, self.sheet
                )
                rows = [
                    SourceRow(line, [_tidy(cell) for cell in row])
                    for line, row in enumerate(cells, 1)
                    if not (row and _COMMENT.match(row[0]))
                ]
            else:
                if isinstance(data, bytes) and self.encoding is None:
                    self.encoding, notes = files.encoding_of(data)
                text = data if isinstance(data, str) else files.decode(data, self.encoding)
                self._lines = _lines(text)
                rows = list(self._text_rows(self._lines, is_header))
        except InputError as error:
            if self.problems:
                raise
            raise files.error_in_file(error, self.name) from None
        for note in notes:
            self.note(None, note)
        return [row for row in rows if self._has_content(row)]

    def _has_content(self, row: SourceRow) -> bool:
        text = "".join(row.cells)
        if not (text.startswith("#") and FORMULA_ERROR.fullmatch(row.cells[0])):
            return not RULE.fullmatch(text)
        if FORMULA_ERROR.sub("", text).strip("0"):  # else formulas were only filled down too far
            failed = Message(
                "formula-failed",
                "A formula has failed with {error}.",
                error=row.cells[0],
                remedy=Remedy("Correct it, or type the value."),
            )
            self.refuse(row.line, failed)
        return False

    def _text_rows(
        self, lines: list[str], is_header: Callable[[Sequence[str]], object]
    ) -> Iterator[SourceRow]:
        """Yield the rows of a text.

        Each line may have its own separator. Below a header, the header's is tried first.
        """
        separators = _SEPARATORS
        numbered = enumerate(lines, 1)
        for number, line in numbered:
            if not line or _COMMENT.match(line):
                continue
            separator, cells = _cells(line, separators)
            if cells[-1].endswith("\n"):
                more = _rest_of_cell(lines[number : number + _MOST_LINES_IN_A_CELL])
                if not more:
                    unclosed = Message(
                        "quotation-not-closed",
                        'A quotation mark (") is not closed.',
                        remedy=Remedy("Close or remove it."),
                    )
                    self.refuse(number, unclosed)
                    continue
                line = " ".join([line, *(text for _, text in islice(numbered, more))])
                separator, cells = _cells(line, separators)
            cells = [_tidy(cell) for cell in cells]
            if separators is _SEPARATORS and number < 100 and is_header(cells):
                separators = separator + _SEPARATORS
            yield SourceRow(number, cells, separator == ",")


def _refuse_other_documents(data: str | bytes) -> None:
    """Raise if the first bytes show that the file is something else, and say what."""
    start = data[:16].encode(errors="replace") if isinstance(data, str) else data[:16]
    for signatures, wording in _OTHER_DOCUMENTS.items():
        if start.startswith(signatures):
            raise InputError(Message("list-not-text", wording, remedy=SAVE_AS_A_LIST))


def _lines(text: str) -> list[str]:
    if "\0" in text:
        wording = template("This is not plain text or a spreadsheet.")
        raise InputError(Message("list-not-text", wording, remedy=SAVE_AS_A_LIST))
    if not text.isascii():
        text = _SMART_QUOTE.sub('"', _INVISIBLE.sub("", text))
    lines = _LINE_END.split(text, MOST_LINES)
    if len(lines) > MOST_LINES:
        raise LimitError(
            Message(
                "too-many-lines",
                "There are more than {most:,} lines, which is the limit.",
                most=MOST_LINES,
            )
        )
    if sum(1 for line in lines if line.strip(f" {_SEPARATORS}")) > MOST_FILLED_LINES:
        raise LimitError(
            Message(
                "too-many-filled-lines",
                "More than {most:,} lines are filled, which is the limit.",
                most=MOST_FILLED_LINES,
            )
        )
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise LimitError(
                Message(
                    "list-line-too-long",
                    "The line has more than {most:,} characters, which is the limit.",
                    most=LONGEST_LINE,
                    place=Place(line=number),
                    remedy=Remedy("Give each player or game a line of its own."),
                )
            )
    return lines


def _cells(line: str, separators: str) -> tuple[str, list[str]]:
    """Return a line's separator and its cells.

    The last cell ends in a line break if its quotation is still open.
    """
    # Below a header with tabs, those at the ends of a line stand for empty cells.
    bare = _QUOTED.sub("_", line).strip(" " if separators.startswith("\t\t") else None)
    mark = next((mark for mark in separators if mark in bare), ",")
    if mark != "\t":
        line = line.replace("\t", " ")
    return mark, next(csv.reader([line + "\n"], delimiter=mark, skipinitialspace=True))


def _rest_of_cell(lines: Sequence[str]) -> int:
    """Return how many of these lines finish a row that has a line break in a quoted cell."""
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


def shortened(text: str) -> str:
    """Return the user's text, cut to a length that a message can quote."""
    return text if len(text) <= 60 else f"{text[:57]}..."
