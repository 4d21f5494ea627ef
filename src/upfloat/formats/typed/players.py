"""The list of players: a table with a header, or lines that are read by their look."""

import re
from collections.abc import Iterator, Sequence

from upfloat.formats.typed import fields
from upfloat.formats.typed.headers import Columns, lacks_names, player_columns
from upfloat.formats.typed.names import name_key
from upfloat.formats.typed.plain_list import Record, read_plain_list
from upfloat.formats.typed.rows import NUMBERING, Row, Source, quoted
from upfloat.model import Player
from upfloat.model.checks import check_size, text_problems
from upfloat.model.limits import LONGEST_TEXT

_MOST_ROWS_ABOVE_HEADER = 20
_TOTAL = re.compile(r"totals?\b[^a-z]*(?:players|entries)?[^a-z]*", re.IGNORECASE)


def numbered_players(count: int) -> list[Player]:
    check_size(count, 0)
    return [Player(number, f"Player {number}") for number in range(1, count + 1)]


def read_players(source: Source) -> list[Player]:
    """In the order of the list."""
    rows = source.rows("players", player_columns)
    check_size(len(rows) - _MOST_ROWS_ABOVE_HEADER, 0)
    players = []
    lines: dict[str, int] = {}
    for line, record in _records(rows, source):
        name = record["name"]
        key = name_key(name)
        if key == "bye" or _TOTAL.fullmatch(name):
            source.note(line, f"{quoted(name)} is not taken for a player.")
        elif not key:
            source.refuse(line, "there is no name. Add it, or remove the rest.")
        elif lines.setdefault(key, line) != line:
            source.refuse(
                line,
                f"{quoted(name)} is also on {source.unit} {lines[key]}. Remove one, or if they "
                "are two people, add an initial to tell them apart.",
            )
        else:
            players.append(_player(line, record, source))
    if not players and not source.problems:
        source.problems.append(f"{source.name}: There are no names in it. Give one name a line.")
    source.check()
    return players


def _records(rows: Sequence[Row], source: Source) -> Iterator[tuple[int, Record]]:
    headers = [
        (place, columns)
        for place, row in enumerate(rows[:_MOST_ROWS_ABOVE_HEADER])
        if (columns := player_columns(row.cells))
    ]
    if not headers:
        if rows and lacks_names(rows[0].cells):
            source.refuse(rows[0].line, 'this header has no column for the names. Call it "Name".')
            source.check()
        return read_plain_list(rows, source)
    place, columns = max(headers, key=lambda header: len(header[1]))  # "Players" may be a title
    header = rows[place]
    body = [row for row in rows[place + 1 :] if row.cells != header.cells]
    if sum(map(bool, header.cells)) == 1:
        others = {rows[place].line for place, _ in headers}
        body = [row for row in body if row.line not in others]
        return read_plain_list([*rows[:place], *body], source, titles=place)
    if place > 3 or (place and len(columns) == 1):
        source.note(header.line, "this is taken for the header, and all above it is left out.")
    return _table(body, header, columns, source)


def _table(
    rows: Sequence[Row], header: Row, columns: Columns, source: Source
) -> Iterator[tuple[int, Record]]:
    width = len(header.cells)
    for row in rows:
        cells = row.cells
        if row.by_commas and any(cells[width:]):
            at = columns.get("name", width)  # only a rating after it shows where a name ends
            if columns.get("rating") != at + 1 or fields.is_rating(cells[at + 1]):
                source.refuse(
                    row.line,
                    "there are more commas than in the header. "
                    "Put quotation marks around a value that holds a comma.",
                )
                continue
            cells = [*cells[:at], f"{cells[at]}, {cells[at + 1]}", *cells[at + 2 :]]
        record = {field: cells[at] for field, at in columns.items() if at < len(cells)}
        parts = [record.pop("surname", ""), record.pop("given", "")]
        name = record.pop("name", "") or ", ".join(filter(None, parts))
        if numbering := NUMBERING.match(name):
            name = name[numbering.end() :]
        if name or any(record.values()):
            yield row.line, record | {"name": name}


def _player(line: int, record: Record, source: Source) -> Player:
    name, rating = record["name"], record.get("rating", "")
    if not fields.is_rating(rating):
        source.refuse(
            line,
            f"the rating of {name} is {quoted(rating)}. Give a whole number up to 9999, or none; "
            "a name that holds a comma needs quotation marks.",
        )
    for field, text in record.items():
        if not text.isprintable() or len(text) > LONGEST_TEXT:
            for problem in text_problems(text, f"the {field}"):
                source.refuse(line, problem)
    given = {field: text for field, text in record.items() if text.lower() not in fields.NOTHING}
    return Player(
        line,
        name,
        fields.rating(rating),
        title=given.get("title", "").upper(),
        federation=given.get("federation", ""),
        club=given.get("club", ""),
        fide_id=fields.fide_id(given.get("fide_id", "")),
        birth=fields.birth(given.get("birth", "")),
        sex=fields.sex(given.get("sex", "")),
    )
