"""One sheet of an xlsx, xls or ods workbook, with every cell as text."""

import datetime
import io
import re
import zipfile
import zlib

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from upfloat.errors import InputError, LimitError

LARGEST_UNPACKED = 100 * 2**20
MOST_CELLS = 5_000_000

_FILLED_XLSX_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError)


def read_sheet(data: bytes, topic: str) -> tuple[list[list[str]], tuple[str, ...]]:
    """The sheet named `topic`, or else the first with anything in it; and notes."""
    try:
        if data.startswith(b"PK"):
            _check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
        named = [name for name in names if name.strip().lower() == topic]
        sheets = (sheet for sheet in map(book.get_sheet_by_name, named or names) if sheet.end)
        sheet = next(sheets, None)
        if sheet is None or sheet.end is None:
            return [], ()
        _check_area(sheet.end[0] + 1, sheet.end[1] + 1)
        rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
        if next(sheets, None) is None:
            return rows, ()
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except _DAMAGED:
        raise InputError(
            "This is not a workbook that can be read: it is damaged, or another kind of document. "
            "Save it as xlsx, CSV or plain text."
        ) from None
    note = f'Only the sheet "{sheet.name}" was read. To read another, name it "{topic.title()}".'
    return rows, (note,)


def _check_archive(data: bytes) -> None:
    """The reader unpacks everything, and sets memory aside for each cell up to the farthest."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise LimitError(
                f"The workbook unpacks to more than {LARGEST_UNPACKED // 2**20} MB, which is the "
                "limit. Save the sheet as CSV."
            )
        for member in archive.infolist():
            if member.flag_bits & 1:
                raise PasswordError
            with archive.open(member) as file:
                content = file.read(member.file_size + 1)  # fails if the stated size is false
            if cells := _FILLED_XLSX_CELL.findall(content):
                columns = 0
                for letter in max({letters for letters, _ in cells}, key=lambda c: (len(c), c)):
                    columns = 26 * columns + letter - ord("A") + 1
                _check_area(max(int(row) for _, row in cells), columns)


def _check_area(rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        raise LimitError(
            f"A sheet reaches to row {rows:,} and column {columns:,}, and the limit is "
            f"{MOST_CELLS:,} cells. Copy the list into a new workbook."
        )


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime):
        return cell.date().isoformat()
    return str(cell)
