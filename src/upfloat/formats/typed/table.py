"""A list of players with a header: which columns count, and what each row holds."""

import re
from collections.abc import Iterator, Sequence

from upfloat.formats.typed import fields, headers
from upfloat.formats.typed.headers import NAME_FIELDS, Columns
from upfloat.formats.typed.plain_list import Record
from upfloat.formats.typed.rows import NUMBERING, Row, Source, filled_cells, quoted
from upfloat.model.player import TITLES

NO_NAMES = 'this header has no column for the names. Call it "Name".'
TOO_MANY_COMMAS = (
    "there are more commas than in the header. "
    "Put quotation marks around a value that holds a comma."
)
ABOVE_IS_LEFT_OUT = "this is taken for the header, and all above it is left out."
_SAMPLE = 1_000
_WORDS_FIRST = re.compile(r"\D*?[^\W\d]{2}")


def read_table(
    rows: Sequence[Row], header: Row, columns: Columns, source: Source
) -> Iterator[tuple[int, Record]]:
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


def _label(header: Row, place: int) -> str:
    heading = header.cells[place]
    return (
        quoted(heading) if heading and header.cells.count(heading) == 1 else f"column {place + 1}"
    )


def _with_names(rows: Sequence[Row], header: Row, columns: Columns, source: Source) -> Columns:
    """Failing a heading, the names are in the column with the most different words."""

    def names_in(place: int) -> int:
        values = filled_cells(rows, place)
        words = [v for v in values if "@" not in v and _WORDS_FIRST.match(v) and v not in TITLES]
        return len(set(words)) if 2 * len(words) > len(values) else 0

    named = [columns[field] for field in NAME_FIELDS if field in columns]
    guessed = [place for place in named if not headers.is_known(header.cells[place])]
    if not any(map(names_in, named)):
        taken = {place for places in headers.candidates(header.cells).values() for place in places}
        free = [at for at in range(len(header.cells)) if at not in taken and names_in(at)]
        is_numbers = all(
            value.isdecimal() for place in named for value in filled_cells(rows, place)
        )
        if free and is_numbers:
            guessed = [max(free, key=names_in)]
            columns = {f: at for f, at in columns.items() if at not in named} | {"name": guessed[0]}
        elif is_numbers and guessed == named:
            source.refuse(header.line, NO_NAMES)
    if guessed:
        labels = " and ".join(_label(header, place) for place in guessed)
        source.note(
            header.line,
            f'the names are taken from {labels}. If they are elsewhere, call that column "Name".',
        )
    return columns


def _with_unheaded(rows: Sequence[Row], header: Row, columns: Columns, source: Source) -> Columns:
    """Published lists give the titles no heading."""
    notes = []
    for place, heading in enumerate(header.cells):
        values = [] if heading or place in columns.values() else filled_cells(rows, place)
        if "title" not in columns and any(value.upper() in TITLES for value in values):
            columns = columns | {"title": place}
            notes.append(f"column {place + 1} has no heading, and is taken for the titles.")
        elif values and not (place == 0 and values[0].rstrip(".") in ("0", "1")):
            notes.append(f"column {place + 1} has no heading, and is left out.")
    source.note_some((header.line, text) for text in notes)
    return columns


def _settle_rivals(header: Row, columns: Columns, source: Source) -> list[int]:
    """Says which of several columns gives a field. Returns those that fill gaps in the ratings."""
    cells = header.cells
    spare: list[int] = []
    for field, (used, *others) in headers.candidates(cells).items():
        if field in NAME_FIELDS and cells[used].lower() in (cells[at].lower() for at in others):
            source.refuse(
                header.line,
                f"the heading {quoted(cells[used])} is there more than once. Put lists that stand "
                "side by side below each other, or rename the column that is not the players'.",
            )
        elif others and used in columns.values() and others != [columns.get("team")]:
            text = f"{_label(header, used)} is read"
            if field == "rating":
                spare = [at for at in others if headers.is_standard_rating(cells[at])]
                others = [at for at in others if at not in spare]
                text += "".join(f", or failing that {_label(header, at)}" for at in spare[:3])
            text += "".join(f", not {_label(header, at)}" for at in others[:3])
            source.note(header.line, f"{text}.")
    return spare
