"""How large a workbook would be in memory, found out before it is loaded.

The reader sets memory aside for every cell up to the farthest, and copies a shared or repeated
text into each. So a small file can ask for more than there is. Measuring says where and why.
"""

import io
import re
import zipfile
from xml.parsers import expat

from upfloat.errors import LimitError
from upfloat.messages import Message, Remedy

LARGEST_UNPACKED = 100 * 2**20
MOST_CELLS = 5_000_000


def check_archive(data: bytes) -> int:
    """Check an xlsx or ods file against the limits, and return how many bytes it unpacks to.

    Raises `ValueError` or an error of `zipfile` if it is damaged.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        check_bytes(unpacked)
        size = _Size()
        for member in sorted(archive.infolist(), key=lambda m: "shared" not in m.filename.lower()):
            with archive.open(member) as file:
                content = file.read(member.file_size + 1)  # fails if the stated size is false
            if member.filename.lower().endswith(".xml") and content:
                size.measure(content)
    return unpacked


def check_area(rows: int, columns: int) -> None:
    """Raise if a sheet of this size has more cells than the limit."""
    if rows * columns > MOST_CELLS:
        raise LimitError(
            Message(
                "sheet-too-large",
                "A sheet reaches to row {rows:,} and column {columns:,}, and the limit is "
                "{most:,} cells.",
                rows=rows,
                columns=columns,
                most=MOST_CELLS,
                remedy=Remedy("Copy the list into a new workbook."),
            )
        )


def check_bytes(count: int) -> None:
    """Raise if a workbook that unpacks to so many bytes is larger than the limit."""
    if count > LARGEST_UNPACKED:
        raise LimitError(
            Message(
                "workbook-too-large",
                "The workbook unpacks to more than {megabytes} MB, which is the limit.",
                megabytes=LARGEST_UNPACKED // 2**20,
                remedy=Remedy("Save the sheet as CSV."),
            )
        )


class _Size:
    """Adds up the cells of a workbook in either format, whose element names do not clash."""

    def __init__(self) -> None:
        self._shared: list[int] = []
        self._total = 0
        self._start_sheet()
        self._start_cell({})

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        try:
            parser.Parse(xml, True)
        except expat.ExpatError as error:
            raise ValueError from error

    def _start_sheet(self) -> None:
        self._row = self._column = self._widest = self._lowest = 0
        self._rows = 1

    def _start_cell(self, attributes: dict[str, str]) -> None:
        self._columns = int(attributes.get("table:number-columns-repeated", 1))
        self._is_shared = attributes.get("t") == "s"
        self._length = len(attributes.get("office:string-value", ""))
        self._length += "office:value-type" in attributes
        self._text = ""

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "text:s":  # a run of spaces
            self._length += int(attributes.get("text:c", 1))
        match name.rpartition(":")[2]:
            case "sheetData" | "table":
                self._start_sheet()
            case "row" | "table-row":
                self._rows = int(attributes.get("table:number-rows-repeated", 1))
                self._row, self._column = int(attributes.get("r", self._row + self._rows)), 0
            case "c" | "si" | "table-cell" | "covered-table-cell":
                self._start_cell(attributes)
                self._column += self._columns
                if place := re.fullmatch(r"([A-Z]+)(\d+)", attributes.get("r", "").upper()):
                    self._row, self._column = int(place[2]), 0
                    for letter in place[1][:9]:
                        self._column = 26 * self._column + ord(letter) - ord("A") + 1

    def _characters(self, text: str) -> None:
        self._length += len(text)
        self._text = (self._text + text.strip())[:20]

    def _end(self, name: str) -> None:
        name = name.rpartition(":")[2]
        if name == "si":
            self._shared.append(self._length)
        elif name in ("c", "table-cell", "covered-table-cell") and self._length:
            if self._is_shared and self._text.isdecimal() and int(self._text) < len(self._shared):
                self._length = self._shared[int(self._text)]
            self._widest = max(self._widest, self._column)
            self._lowest = max(self._lowest, self._row)
            check_area(self._lowest, self._widest)
            self._total += self._length * self._rows * self._columns
            check_bytes(self._total)
