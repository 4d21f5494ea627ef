"""The lines in a list of players that are titles or headings, or might be."""

import re
from collections.abc import Sequence
from itertools import pairwise

from upfloat.formats.typed import fields
from upfloat.formats.typed.rows import NUMBERING, Source, SourceRow, shortened
from upfloat.messages import Message, Remedy

LEADING_NUMBER = re.compile(r"#?([0-9]{1,7})(?:\.0|[.)])?(?: +|$)")

_MOST_TITLES = 3
_TITLE = re.compile(
    r"\b(?:chess|club|tournament|championships?|players|participants|entries|entrants|list|names?"
    r"|roster|register|school|league|cup|swiss|blitz|rapid|report|export(?:ed)?|generated)\b"
    r"|\b\d{1,4}[-./]\d\d?[-./]\d{2,4}\b",
    re.IGNORECASE,
)
_AS_SURNAME = re.compile(r"(?!Player|Class|Entry)([^\W\d]+) (?:Chess|List|Swiss|Cup|Blitz)")
_DOUBTFUL = re.compile(r"\d|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b", re.IGNORECASE)
_TIME_OF_YEAR = re.compile(
    r"\b(?:january|february|march|april|may|june|july|august|september|october|november|december"
    r"|spring|summer|autumn|fall|winter|term|open)\W+20\d\d$",
    re.IGNORECASE,
)


def without_headings(rows: Sequence[SourceRow], source: Source) -> list[SourceRow]:
    """Return the rows without lines such as "Girls:", which may stand anywhere, and note them."""
    headings = {
        row.line: text
        for row in rows
        if (text := "".join(row.cells)).endswith(":") and text in row.cells
    }
    source.note_some((line, heading_note(text)) for line, text in headings.items())
    return [row for row in rows if row.line not in headings]


def heading_note(text: str) -> Message:
    """Return the note that a line is read as a heading within the list of players."""
    return Message(
        "heading-not-player", '"{text}" is taken for a heading, not a player.', text=shortened(text)
    )


def numbering(row: SourceRow) -> str:
    """Return the number or bullet that the row begins with, or an empty string."""
    found = NUMBERING.match(row.cells[0]) or LEADING_NUMBER.match(row.cells[0])
    return found[0] if found else ""


def count_titles(rows: Sequence[SourceRow]) -> int:
    """Count the lines at the top that each look like a title, or stand above a numbered list."""
    top, rest = rows[:_MOST_TITLES], rows[_MOST_TITLES : _MOST_TITLES + 50]
    if any(_is_title(row.cells[0]) for row in rest):  # the entrants are clubs or schools
        return 0
    count = 0
    for place, row in enumerate(top[: max(len(rows) - 2, 0)]):
        if numbering(row) or any(map(fields.is_rating, row.cells[1:])):
            break
        goes_on = count == place and _is_title(row.cells[0])
        if goes_on or all(map(numbering, rows[place + 1 : place + 50])):
            count = place + 1
    return count


def _is_title(text: str) -> bool:
    if found := _AS_SURNAME.fullmatch(text):
        text = found[1]
    return bool(_TITLE.search(text))


def note_doubtful(rows: Sequence[SourceRow], typed: Sequence[str], source: Source) -> None:
    """Note the lines that are read as players but may be titles.

    `typed` is the first cell of each row, before any rating was cut from it.
    """
    doubtful = {
        row.line: text
        for row, text in zip(rows, typed, strict=True)
        if _TIME_OF_YEAR.search(text)
        or (
            (_DOUBTFUL.search(row.cells[0]) or _TITLE.search(text))
            and not any(map(fields.is_rating, row.cells[1:]))
        )
    }
    if 2 * len(doubtful) > len(rows):  # that is what the names are like here
        doubtful = {}
    gaps = [before.line for before, after in pairwise(rows) if after.line > before.line + 1]
    if len(rows) > 2 and gaps == [rows[0].line] and " " in typed[0]:
        doubtful[rows[0].line] = typed[0]
    source.note_some(
        (
            line,
            Message(
                "player-may-be-title",
                '"{text}" is taken for a player.',
                text=shortened(text),
                remedy=Remedy("If it is a title, put # before it."),
            ),
        )
        for line, text in sorted(doubtful.items())
    )
