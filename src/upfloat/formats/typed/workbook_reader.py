"""The program that reads a workbook for `spreadsheet`, in a process with limited memory.

The library that it uses believes the sizes that a file claims, and ends the process if it cannot
have that much. It gets a line of JSON and then the workbook, and answers in JSON.
"""

import datetime
import io
import json
import sys

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from upfloat.errors import LimitError
from upfloat.formats.typed.memory_limit import OUT_OF_MEMORY, limit_memory
from upfloat.formats.typed.workbook_size import check_area, check_bytes
from upfloat.messages import Message, Remedy

LONGEST_CELL = 32_767  # as in Excel
_TOP = 20


def _read(data: bytes, topic: str, wanted: str | None) -> dict[str, object]:
    """Return the first rows of each sheet, and all of `wanted` or else of the likeliest."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    preferred = {name: place for place, name in enumerate(topic.split())}
    names.sort(
        key=lambda name: (
            name.casefold() != (wanted or "").casefold(),
            preferred.get(name.strip().lower(), len(preferred)),
        )
    )
    tops = {name: top for name in names if (top := _top(book.get_sheet_by_name(name)))}
    chosen = next(iter(tops), "")
    rows = _rows(book.get_sheet_by_name(chosen)) if chosen else []
    return {"tops": tops, "sheet": chosen, "rows": rows}


def _top(sheet: CalamineSheet) -> list[list[str]]:
    """Return a sheet's first rows. One that is too large is refused only if it is the one read."""
    try:
        return _rows(sheet, _TOP)
    except LimitError:
        return [[]]


def _rows(sheet: CalamineSheet, most: int | None = None) -> list[list[str]]:
    if sheet.end is None:
        return []
    check_area(sheet.end[0] + 1, sheet.end[1] + 1)
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(False, most)]
    check_bytes(sum(sum(map(len, row)) for row in rows))
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime):
        return cell.date().isoformat()
    if len(text := str(cell)) > LONGEST_CELL:
        raise LimitError(
            Message(
                "cell-too-long",
                "A cell has more than {most:,} characters, which is the limit.",
                most=LONGEST_CELL,
                remedy=Remedy("Shorten the one that begins {start!r}.", start=text[:20]),
            )
        )
    return text


def answer(data: bytes, topic: str, wanted: str | None) -> str:
    """Return what the workbook holds, or why it is refused, as JSON."""
    try:
        return json.dumps(_read(data, topic, wanted))
    except LimitError as error:
        return json.dumps({"limit": error.message.to_data()})
    except PasswordError:
        return json.dumps({"has_password": True})


def main() -> None:
    """Read the request and the workbook from standard input, and write the answer."""
    memory, topic, wanted = json.loads(sys.stdin.buffer.readline())
    limit_memory(memory)
    try:
        sys.stdout.write(answer(sys.stdin.buffer.read(), topic, wanted))
    except MemoryError:
        sys.exit(OUT_OF_MEMORY)


if __name__ == "__main__":
    main()
