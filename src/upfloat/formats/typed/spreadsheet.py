"""One sheet of an xlsx, xls or ods workbook, with every cell as text."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Callable, Sequence

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from upfloat.errors import InputError, LimitError
from upfloat.formats.typed.workbook_size import check_archive, check_area

LONGEST_CELL = 32_767  # as in Excel
_TOP = 20
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def read_sheet(
    data: bytes, topic: str, is_header: Callable[[Sequence[str]], object]
) -> tuple[list[list[str]], tuple[str, ...]]:
    """A sheet that `topic` names, else the first with a header, else the first; and notes."""
    try:
        if data.startswith(b"PK"):
            check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
        named = [name for name in names if name.strip().lower() in topic.split()]
        named.sort(key=lambda name: topic.index(name.strip().lower()))
        tops = {name: _rows(book.get_sheet_by_name(name), _TOP) for name in named or names}
        filled = [name for name, top in tops.items() if top]
        if not filled:
            return [], ()
        chosen = next((name for name in filled if any(map(is_header, tops[name]))), filled[0])
        rows = _rows(book.get_sheet_by_name(chosen))
    except InputError:
        raise
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except _DAMAGED:
        raise InputError(
            "This is not a workbook that can be read: it is damaged, or another kind of document. "
            "Save it as xlsx, CSV or plain text."
        ) from None
    best = topic.split()[0].title()
    note = f'Only the sheet "{chosen}" was read. To read another, name it "{best}".'
    return rows, (note,) if len(filled) > 1 else ()


def _rows(sheet: CalamineSheet, most: int | None = None) -> list[list[str]]:
    if sheet.end is None:
        return []
    check_area(sheet.end[0] + 1, sheet.end[1] + 1)
    return [[_text(cell) for cell in row] for row in sheet.to_python(False, most)]


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime):
        return cell.date().isoformat()
    if len(text := str(cell)) > LONGEST_CELL:
        raise LimitError(
            f"A cell has more than {LONGEST_CELL:,} characters, which is the limit. "
            f"Shorten the one that begins {text[:20]!r}."
        )
    return text
