"""Lines without a header, cut into columns by the look of their parts."""

import re
from collections import Counter
from collections.abc import Sequence

from upfloat.formats.typed.entries import cells
from upfloat.formats.typed.entries.table import ListTable, TableRow
from upfloat.formats.typed.entries.titles import LEADING_NUMBER, note_doubtful
from upfloat.formats.typed.rows import NUMBERING, Source, SourceRow, shortened
from upfloat.messages import Message, Remedy

_MOST_COMMAS_IN_A_NAME = 10
_TRAILING_NUMBER = re.compile(
    r"(.*?[^-–—:\s])[-–—:\s]+(\(?[0-9]{1,4}[?*]?\)?)(?: \(?([A-Z]{3})\)?)?"
)
_ADD_HEADER = Remedy('To name the columns, add a header such as "Name, Rating, Club".')


def lines_as_table(rows: Sequence[SourceRow], source: Source) -> ListTable:
    """Return a table with the whole name in one column, and each other detail in its own."""
    left = min((row.cells.index(next(filter(None, row.cells))) for row in rows), default=0)
    rows = _unnumbered([row._replace(cells=row.cells[left:]) for row in rows], source)
    if _is_line_of_names(rows):
        remedy = Remedy("Give each name a line of its own.")
        source.stop(
            None, Message("all-names-in-one-line", "The names are all in one line.", remedy=remedy)
        )
    rows = _ratings_set_apart(rows)
    note_doubtful(rows, source, for_teams=False)
    records = [_by_position(row) for row in rows]
    positions = {key for record in records for key in record}
    is_grid = len(positions) == len({position for _look, position in positions})
    if not is_grid:  # the cells of one position do not all look alike
        records = [_by_look(row) for row in rows]
    columns = list(dict.fromkeys(key for record in records for key in record))
    names = [key for key in columns if key[0] == "words"][:2]
    if len(names) == 2 and _join_names(rows, records, names[0], names[1], source):
        columns.remove(names[1])
    columns.sort(key=lambda key: key[1] if is_grid else key != (names or [key])[0])
    return ListTable(
        source,
        ("",) * len(columns),
        tuple(
            TableRow(row.line, tuple(record.get(key, "") for key in columns))
            for row, record in zip(rows, records, strict=True)
        ),
    )


_Record = dict[tuple[str, int], str]
"""The cells of one line, each by its look and a number that tells those of one look apart."""


def _is_line_of_names(rows: Sequence[SourceRow]) -> bool:
    return len(rows) == 1 and len(rows[0].cells) > 2 and all(map(_is_name_part, rows[0].cells))


def _looks(row: SourceRow) -> list[str]:
    """Return each cell's look. Among capitals, three more are a first name until that is given."""
    looks = list(map(cells.look_of, row.cells))
    is_alone = bool(row.cells[0]) and not any(looks)
    if is_alone or (row.cells[0].isalpha() and (not looks[0] or "words" not in looks)):
        looks[0] = "words"  # somebody is called NEW
    if row.cells[0].isupper() and row.cells[1:2] in (["NIL"], ["NA"], ["NEW"], ["NIE"]):
        looks[1] = "words"
    if "words" in looks:
        first = looks.index("words")
        name = row.cells[first]
        for at in range(first + 1 + (name.isupper() and "," not in name), len(looks)):
            if looks[at] == "words" and cells.is_federation(row.cells[at]):
                looks[at] = "code"
    return looks


def _by_position(row: SourceRow) -> _Record:
    return {(look, at): row.cells[at] for at, look in enumerate(_looks(row)) if look}


def _by_look(row: SourceRow) -> _Record:
    record: _Record = {}
    counts: Counter[str] = Counter()
    for cell, look in zip(row.cells, _looks(row), strict=True):
        if look or cell == "0":
            counts[look or "number"] += 1
            record[look or "number", counts[look or "number"]] = cell
    return record


def _join_names(
    rows: Sequence[SourceRow],
    records: Sequence[_Record],
    first: tuple[str, int],
    second: tuple[str, int],
    source: Source,
) -> bool:
    """Join surnames with the first names that follow them. Return whether all were joined."""
    # In columns, "Novak | Ana" is one name, but "Ana Novak | Kings" is a name and a club.
    are_split = 2 * sum(" " in row.cells[0] for row in rows) < len(rows)
    is_told = False
    for row, record in zip(rows, records, strict=True):
        name, more = record.get(first, ""), record.get(second, "")
        follows = any(pair == (name, more) for pair in zip(row.cells, row.cells[1:], strict=False))
        if more and follows and "," not in name and not re.search(r"[\d@]", more):
            if not row.by_commas and (not are_split or len(more) == 1):
                continue
            record[first] = f"{name}, {record.pop(second)}"
            if not is_told and not (row.by_commas and (are_split or " " not in name)):
                is_told, text = True, shortened(record[first])
                note = Message(
                    "taken-for-one-name",
                    '"{text}" is taken for one name.',
                    text=text,
                    remedy=_ADD_HEADER,
                )
                source.note(row.line, note)
    return not any(second in record for record in records)


def _is_name_part(cell: str) -> bool:
    return cells.is_words(cell) and not re.search(r"[\d@]", cell)


def _unnumbered(rows: Sequence[SourceRow], source: Source) -> list[SourceRow]:
    """Return the rows without the numbers or bullets before the names.

    A number with no full stop after it is list numbering only if most lines have one.
    """
    leading = [found for row in rows if (found := LEADING_NUMBER.match(row.cells[0]))]
    mostly = 2 * len(leading) > len(rows)
    are_large = mostly and min(int(found[1]) for found in leading) >= 100
    if are_large and all(found[0] == found.string for found in leading):
        return list(rows)  # they are a column of ratings or ids
    if are_large:
        remedy = Remedy("If they are ratings, put them after the names.")
        note = Message(
            "leading-numbers-left-out", "The numbers before the names are left out.", remedy=remedy
        )
        source.note(rows[0].line, note)
    bare = []
    for row in rows:
        texts = list(row.cells)
        found = NUMBERING.match(texts[0]) or LEADING_NUMBER.match(texts[0])
        if found and (mostly or found.re is NUMBERING or found.end() == len(texts[0])):
            texts[:1] = filter(None, [texts[0][found.end() :]])
        if any(texts):
            bare.append(row._replace(cells=_unquoted(texts) if row.by_commas else texts))
    return bare


def _unquoted(texts: list[str]) -> list[str]:
    """Join a name in single quotes or behind a number, and a rating such as 1,850."""
    if len(texts) > 2 and re.fullmatch(r"[12],[0-9]{3}", ",".join(texts[-2:])):
        texts[-2:] = ["".join(texts[-2:])]
    if texts[0].startswith(('"', "'", "\u2018")):
        for count in range(1, min(len(texts), _MOST_COMMAS_IN_A_NAME + 1) + 1):
            if found := re.fullmatch(r"""["'\u2018](.+)["'’]""", ", ".join(texts[:count])):
                return [found[1], *texts[count:]]
    return texts


def _ratings_set_apart(rows: list[SourceRow]) -> list[SourceRow]:
    """Move a rating at the end of a name into a cell of its own.

    "Ana 1850" has a rating, but "Player 100" in a list with "Player 1" has not.
    """
    found = {}
    for place, row in enumerate(rows):
        *before, last = filter(None, row.cells)
        parts = len(last) < 100 and re.search(r"\d", last) and _TRAILING_NUMBER.fullmatch(last)
        if parts and cells.is_words(last) and all(map(cells.is_words, before[1:])):
            found[place] = (*before, parts[1]), parts
    counts = Counter(name for name, _parts in found.values())
    numbered = {name for name, parts in found.values() if (cells.rating(parts[2]) or 0) < 100}
    for place, (name, parts) in found.items():
        if name not in numbered and counts[name] <= max(2, len(rows) // 2):
            rows[place].cells[:] = filter(None, (*name, *parts.groups()[1:]))
    return rows
