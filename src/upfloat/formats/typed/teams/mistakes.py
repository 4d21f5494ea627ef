"""What is wrong with a line about teams that cannot be read."""

import re
from collections.abc import Iterator

from upfloat.formats.typed.mistakes import unknown_name
from upfloat.formats.typed.names import Roster
from upfloat.formats.typed.rows import quoted
from upfloat.formats.typed.teams.scores import told
from upfloat.formats.typed.words import is_date_or_time, meaning

_APART = re.compile(r" (?:[-–—]|vs?\.?) (?![\d½])| ([\d½][\d½.,/]* ?[-–—:] ?[\d½].*?)(?: |$)")
_DATE = re.compile(r"0\d\W\d+|\d+[-./ ]+[^\W\d]{3,4}\.?(?:\W\d+)?|[^\W\d]{3,4}[-./ ]+\d+")


def explain_match(cells: list[str], teams: Roster, with_hints: bool) -> Iterator[str]:
    parts = [
        part
        for cell in cells
        for part in ([cell] if teams.find(cell) else _APART.split(cell))
        if part
    ]
    names = [it for it in parts if teams.find(it) or _may_be_name(it)][:2]
    rest = ", ".join(part for part in parts if part not in names)
    unknown = [name for name in names if not teams.find(name)]
    if names and teams.find(names[0]) and re.search(r"\bbye\b", " ".join(parts[1:]).lower()):
        yield (
            f"it is not clear what {quoted(', '.join(parts[1:]))} is worth. Write bye, half bye, "
            "full bye or absent, and put # before a remark."
        )
    elif unknown and len(parts) > 1:
        yield from (unknown_name(name, teams, "teams", with_hints) for name in unknown)
    elif len(names) < 2 or not rest:
        yield (
            f"{quoted(', '.join(cells))} is not a match or a bye. Write "
            '"Lions, Tigers, 2.5-1.5" or "Lions, bye", or put # before a remark.'
        )
    elif is_date_or_time(rest) or _DATE.fullmatch(rest):
        yield (
            f"the score is {quoted(rest)}: a spreadsheet has turned it into a date or a time. "
            "Format the column as text and type it again, or give each team's points a column."
        )
    else:
        yield (
            f"{quoted(rest)} is not the score of a match. Write both teams' game points, as in "
            "2.5-1.5; for a forfeit, +- or -+. Put # before a remark."
        )


def _may_be_name(text: str) -> bool:
    is_words = re.search(r"[^\W\d½]{2}", text) and not text.startswith("#")
    return bool(is_words) and not (meaning([text]) or told([text]))
