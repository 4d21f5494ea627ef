"""A list of players with a header: which columns count, and what each row holds."""

import re
from collections.abc import Iterator, Sequence

from upfloat.formats.typed import fields, headers
from upfloat.formats.typed.headers import NAME_FIELDS, Columns
from upfloat.formats.typed.plain_list import Record
from upfloat.formats.typed.rows import NUMBERING, Source, SourceRow, filled_cells, shortened
from upfloat.messages import Message, Remedy, template
from upfloat.model.player import TITLES

NO_NAMES = Message(
    "header-without-names",
    "This header has no column for the names.",
    remedy=Remedy('Call it "Name".'),
)
TOO_MANY_COMMAS = Message(
    "too-many-commas",
    "There are more commas than in the header.",
    remedy=Remedy("Put quotation marks around a value that holds a comma."),
)
ABOVE_IS_LEFT_OUT = Message(
    "above-header-left-out", "This is taken for the header, and all above it is left out."
)
_SAMPLE = 1_000
_WORDS_FIRST = re.compile(r"\D*?[^\W\d]{2}")


def read_table(
    rows: Sequence[SourceRow], header: SourceRow, columns: Columns, source: Source
) -> Iterator[tuple[int, Record]]:
    """Yield the line and the fields of each player in the rows below a header."""
    sample = rows[:_SAMPLE]
    columns = _with_names(sample, header, columns, source)
    columns = _with_unheaded(sample, header, columns, source)
    spare_ratings = _settle_rivals(header, columns, source)
    source.check()
    width = len(header.cells)
    for row in rows:
        cells = row.cells
        if row.by_commas and any(cells[width:]):
            at = columns.get("name", width)  # only a rating after it shows where a name ends
            if columns.get("rating") != at + 1 or fields.is_rating(cells[at + 1]):
                source.refuse(row.line, TOO_MANY_COMMAS)
                continue
            cells = [*cells[:at], f"{cells[at]}, {cells[at + 1]}", *cells[at + 2 :]]
        record = {field: cells[at] for field, at in columns.items() if at < len(cells)}
        for at in spare_ratings:
            rating = record.get("rating", "")
            is_unrated = fields.is_rating(rating) and not fields.rating(rating)
            if is_unrated and at < len(cells) and fields.rating(cells[at]):
                record["rating"] = cells[at]
        parts = [record.pop("surname", ""), record.pop("given", "")]
        name = record.pop("name", "") or ", ".join(filter(None, parts))
        if numbering := NUMBERING.match(name):
            name = name[numbering.end() :]
        if name or any(record.values()):
            yield row.line, record | {"name": name}


def _label(header: SourceRow, place: int) -> Message:
    """Name a column by its heading, or by its number if the heading does not tell which it is."""
    heading = header.cells[place]
    if heading and header.cells.count(heading) == 1:
        return Message("name-column-heading", '"{heading}"', heading=shortened(heading))
    return Message("name-column-number", "column {number}", number=place + 1)


def _count_names(rows: Sequence[SourceRow], place: int) -> int:
    """Count the different names in a column. Return 0 unless most of its cells are words."""
    cells = filled_cells(rows, place)
    words = [
        cell
        for cell in cells
        if "@" not in cell and _WORDS_FIRST.match(cell) and cell not in TITLES
    ]
    return len(set(words)) if 2 * len(words) > len(cells) else 0


def _likeliest_names(rows: Sequence[SourceRow], header: SourceRow) -> int | None:
    """Return the column with the most different names, among those that give no other field."""
    taken = {place for places in headers.candidates(header.cells).values() for place in places}
    free = [at for at in range(len(header.cells)) if at not in taken and _count_names(rows, at)]
    return max(free, key=lambda at: _count_names(rows, at), default=None)


def _with_names(
    rows: Sequence[SourceRow], header: SourceRow, columns: Columns, source: Source
) -> Columns:
    """Return the columns with that of the names, which is guessed if no heading gives it."""
    named = [columns[field] for field in NAME_FIELDS if field in columns]
    guessed = [place for place in named if not headers.is_known(header.cells[place])]
    if all(cell.isdecimal() for place in named for cell in filled_cells(rows, place)):
        if (likeliest := _likeliest_names(rows, header)) is not None:
            guessed = [likeliest]
            columns = {field: at for field, at in columns.items() if at not in named}
            columns["name"] = likeliest
        elif guessed == named:
            source.refuse(header.line, NO_NAMES)
    if guessed:
        note = Message(
            "column-of-names-guessed",
            "The names are taken from {columns}.",
            columns=tuple(_label(header, place) for place in guessed),
            remedy=Remedy('If they are elsewhere, call that column "Name".'),
        )
        source.note(header.line, note)
    return columns


def _with_unheaded(
    rows: Sequence[SourceRow], header: SourceRow, columns: Columns, source: Source
) -> Columns:
    """Return the columns with that of the titles, which has no heading in published lists."""
    notes = []
    for place, heading in enumerate(header.cells):
        values = [] if heading or place in columns.values() else filled_cells(rows, place)
        if "title" not in columns and any(value.upper() in TITLES for value in values):
            columns = columns | {"title": place}
            notes.append(
                Message(
                    "column-taken-for-titles",
                    "Column {number} has no heading, and is taken for the titles.",
                    number=place + 1,
                )
            )
        elif values and not (place == 0 and values[0].rstrip(".") in ("0", "1")):
            notes.append(
                Message(
                    "column-left-out",
                    "Column {number} has no heading, and is left out.",
                    number=place + 1,
                )
            )
    source.note_some((header.line, note) for note in notes)
    return columns


def _settle_rivals(header: SourceRow, columns: Columns, source: Source) -> list[int]:
    """Note which of several columns gives a field. Return those that fill gaps in the ratings."""
    cells = header.cells
    spare: list[int] = []
    for field, (used, *others) in headers.candidates(cells).items():
        if field in NAME_FIELDS and cells[used].lower() in (cells[at].lower() for at in others):
            problem = Message(
                "heading-repeated",
                'The heading "{heading}" is there more than once.',
                heading=shortened(cells[used]),
                remedy=Remedy(
                    "Put lists that stand side by side below each other, or rename the column "
                    "that is not the players'."
                ),
            )
            source.refuse(header.line, problem)
        elif others and used in columns.values() and others != [columns.get("team")]:
            fallbacks = []
            if field == "rating":
                spare = fallbacks = [at for at in others if headers.is_standard_rating(cells[at])]
            unused = [at for at in others if at not in fallbacks]
            source.note(header.line, _rivals_note(header, used, fallbacks, unused))
    return spare


def _rivals_note(
    header: SourceRow, used: int, fallbacks: Sequence[int], unused: Sequence[int]
) -> Message:
    """Say which column is read, which fill its gaps, and which are not read."""
    if fallbacks and unused:
        wording = template("{used} is read, or failing that {fallbacks:or}, not {unused:or}.")
    elif fallbacks:
        wording = template("{used} is read, or failing that {fallbacks:or}.")
    else:
        wording = template("{used} is read, not {unused:or}.")
    return Message(
        "rival-columns",
        wording,
        used=_label(header, used),
        fallbacks=tuple(_label(header, at) for at in fallbacks[:3]),
        unused=tuple(_label(header, at) for at in unused[:3]),
    )
