"""US Chess's file of members, as dBase or as tab-separated text. Fields are found by name."""

import re
import struct
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import IO, Any

from upfloat.errors import InputError, LimitError
from upfloat.formats import files
from upfloat.formats.rating_lists.columns import (
    DOWNLOAD_AGAIN,
    LONGEST_NAME,
    MOST_LISTED,
    NO_PLAYERS,
    TABLE,
    TOO_MANY,
    Batch,
    ListFile,
)
from upfloat.formats.typed.entries import cells
from upfloat.formats.typed.rows import shortened
from upfloat.messages import Message, Remedy

NAME = "US Chess"  # not prose
_FIELDS = {
    "national_id": ("MEM_ID", "R_MEM_ID"),
    "name": ("MEM_NAME", "R_MEM_NAME"),
    "expires": ("EXPIRED", "R_EXP_DATE"),
    "state": ("STATE", "R_STATE"),
    "rating": ("R_LPB_RAT", "R_RATING1"),
    "rapid": ("Q_LPB_RAT", "R_RATING2"),
    "blitz": ("B_LPB_RAT",),
    "floor": ("R_FLOOR", "FLOOR"),
    "rapid_floor": ("Q_FLOOR",),
    "blitz_floor": ("B_FLOOR",),
}
"""The names that each field has in the whole database and in the monthly supplement."""
_GAMES = {"rating": "games", "rapid": "rapid_games", "blitz": "blitz_games"}
_DBASE_VERSIONS = b"\x03\x04\x05\x30\x31\x83\x8b\xf5"
_BATCH = 5_000
_ONE_IN = 100
"""A file in which more than one member in so many is unreadable is refused."""
_DAMAGED = Message(
    "dbase-damaged", "The dBase file is damaged or incomplete.", remedy=DOWNLOAD_AGAIN
)


def is_dbase(start: bytes) -> bool:
    """Return whether a file begins as dBase does: a version, a date, and a count of records."""
    return len(start) > 8 and start[0] in _DBASE_VERSIONS and start[2] <= 12 and not start[7]


def has_header(start: str) -> bool:
    """Return whether the first line of a text has US Chess's field names, between tabs."""
    return {"national_id", "name"} <= _columns(start.splitlines()[0].split("\t")).keys()


def _columns(names: Sequence[str]) -> dict[str, int]:
    """Return the column of each field that is among these names."""
    places = {name.strip('" ').upper(): column for column, name in enumerate(names)}
    return {
        field: places[name] for field, known in _FIELDS.items() for name in known if name in places
    }


def read_dbase(
    stream: IO[bytes], progress: Callable[[float], None], encoding: str | None
) -> ListFile:
    """Open a dBase file of members."""
    notes: list[Message] = []
    files.decode(b"", encoding or "cp1252")  # which refuses an unknown encoding
    return ListFile(TABLE, "", _batches(_records(stream, progress, encoding), notes), notes, NAME)


def _records(
    stream: IO[bytes], progress: Callable[[float], None], encoding: str | None
) -> Iterator[Sequence[str]]:
    """Yield the names of the fields that are read, and then each record as texts."""
    import shapefile

    warnings.filterwarnings("ignore", module="shapefile")  # what they are about is refused below
    try:
        reader = shapefile.DbfReader(
            stream, encoding=encoding or "cp1252", encodingErrors="replace"
        )
        names = [field.name for field in reader.data_fields]
        wanted = [names[column] for column in sorted(_columns(names).values())]
        yield wanted
        for count, record in enumerate(reader.iterRecords(wanted)):
            if not count % _BATCH:
                progress(count / len(reader))
            yield ["" if value is None else str(value) for value in record or ()]
    except (
        shapefile.ShapefileException,
        shapefile.dbfFileException,
        struct.error,
        ValueError,
        LookupError,
    ) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(_DAMAGED) from None


def read_text(texts: Iterable[str], notes: list[Message]) -> ListFile:
    """Open a tab-separated file of members, which comes piece by piece."""
    rows = (line.split("\t") for line in _lines(texts) if line.strip("\x1a \t"))
    return ListFile(TABLE, "", _batches(rows, notes), notes, NAME)


def _lines(texts: Iterable[str]) -> Iterator[str]:
    rest = ""
    for text in texts:
        *whole, rest = (rest[-10_000:] + text).replace("\r", "\n").split("\n")
        yield from whole
    yield rest


def _name(text: str) -> str | None:
    """Return "SMITH,JOHN" as "Smith, John", or None if the text is no name."""
    name = " ".join(re.sub(" *,", ", ", unicodedata.normalize("NFC", text)).split())
    is_sound = 0 < len(name) <= LONGEST_NAME and name.isprintable()
    return (name.title() if name.isupper() else name) if is_sound else None


def _member_id(text: str) -> str | None:
    """Return an ID of eight digits, also if a spreadsheet has saved it as "12345678.0"."""
    digits = cells.national_id(text) or ""
    return digits if len(digits) == 8 and digits.isascii() and digits.isdecimal() else None


def _batches(rows: Iterator[Sequence[str]], notes: list[Message]) -> Iterator[Batch]:
    """Yield the members of the rows below the header. A few unreadable ones are left out."""
    columns = _columns(next(rows))
    if not {"national_id", "name"} <= columns.keys() or _GAMES.keys().isdisjoint(columns):
        raise InputError(
            Message(
                "not-us-chess-file",
                "It lacks US Chess’s fields for the ID, the name and a rating, such as MEM_ID, "
                "MEM_NAME and R_LPB_RAT.",
                remedy=Remedy("Choose the file of members, or save the list as a spreadsheet."),
            )
        )
    rating = cache(cells.rating)
    readers: dict[str, Callable[[str], Any]] = {
        "national_id": _member_id,
        "name": _name,
        "expires": cache(lambda text: cells.expiry(text) or ""),
        "state": cache(lambda text: cells.state(text) or ""),
    }
    games = cache(lambda text: cells.provisional_games(text) or 0)
    parts = [(field, column, readers.get(field, rating)) for field, column in columns.items()]
    parts += [(_GAMES[field], columns[field], games) for field in _GAMES if field in columns]
    count, unreadable, padding = 0, [], [""] * max(columns.values())
    while some := list(islice(rows, _BATCH)):
        members = []
        for row in some:
            texts = [*row, *padding]  # a line may end at its last filled field
            member = [read(texts[column].strip('" ')) for _field, column, read in parts]
            if None in member:
                unreadable.append(shortened(" ".join(" ".join(row).split())))
            else:
                members.append(member)
        count += len(some)
        if count > MOST_LISTED:
            raise LimitError(TOO_MANY)
        if members:
            yield dict(
                zip((field for field, *_how in parts), zip(*members, strict=True), strict=True)
            )
    _check_whole(count, unreadable, notes)


def _check_whole(count: int, unreadable: Sequence[str], notes: list[Message]) -> None:
    """Raise if the file is empty or mostly unreadable, and note any members that are left out."""
    if not count:
        raise InputError(NO_PLAYERS)
    if unreadable:
        said = Message.plural(
            "members-unreadable",
            '{count} member cannot be read: "{text}".',
            '{count} members cannot be read. The first is "{text}".',
            len(unreadable),
            text=unreadable[0],
        )
        if len(unreadable) * _ONE_IN > count:
            raise InputError(said)
        notes.append(said)
