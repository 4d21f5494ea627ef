"""What is wrong with a line about teams that cannot be read."""

import re
from collections.abc import Iterator

from upfloat.formats.typed.mistakes import unclear_bye, unknown_name
from upfloat.formats.typed.names import NameIndex
from upfloat.formats.typed.rows import shortened
from upfloat.formats.typed.teams.scores import read_outcome
from upfloat.formats.typed.words import is_date_or_time, meaning
from upfloat.messages import Message, Remedy

_APART = re.compile(r" (?:[-–—]|vs?\.?) (?![\d½])| ([\d½][\d½.,/]* ?[-–—:] ?[\d½].*?)(?: |$)")
_DATE = re.compile(r"0\d\W\d+|\d+[-./ ]+[^\W\d]{3,4}\.?(?:\W\d+)?|[^\W\d]{3,4}[-./ ]+\d+")


def explain_match(cells: list[str], teams: NameIndex, with_hints: bool) -> Iterator[Message]:
    """Yield what is wrong with a line. Hints are optional, being slow to find in a long list."""
    parts = _split_at_scores(cells, teams)
    names = [part for part in parts if teams.find(part) or _may_be_name(part)][:2]
    rest = ", ".join(part for part in parts if part not in names)
    unknown = [name for name in names if not teams.find(name)]
    if names and teams.find(names[0]) and re.search(r"\bbye\b", " ".join(parts[1:]).lower()):
        remedy = Remedy("Write bye, half bye, full bye or absent, and put # before a remark.")
        yield unclear_bye(", ".join(parts[1:]), remedy)
    elif unknown and len(parts) > 1:
        yield from (unknown_name(name, teams, with_hints, is_team=True) for name in unknown)
    elif len(names) < 2 or not rest:
        yield Message(
            "not-a-match",
            '"{text}" is not a match or a bye.',
            text=shortened(", ".join(cells)),
            remedy=Remedy(
                'Write "Lions, Tigers, 2.5-1.5" or "Lions, bye", or put # before a remark.'
            ),
        )
    else:
        yield _unknown_score(rest)


def _split_at_scores(cells: list[str], teams: NameIndex) -> list[str]:
    """Split each cell that is no team's name at any score, dash or "vs" in it."""
    return [
        part
        for cell in cells
        for part in ([cell] if teams.find(cell) else _APART.split(cell))
        if part
    ]


def _unknown_score(text: str) -> Message:
    if is_date_or_time(text) or _DATE.fullmatch(text):
        return Message(
            "score-became-date",
            'The score is "{text}": a spreadsheet has turned it into a date or a time.',
            text=shortened(text),
            remedy=Remedy(
                "Format the column as text and type it again, or give each team's points a column."
            ),
        )
    return Message(
        "unreadable-score",
        '"{text}" is not the score of a match.',
        text=shortened(text),
        remedy=Remedy(
            "Write both teams' game points, as in 2.5-1.5; for a forfeit, +- or -+. Put # before "
            "a remark."
        ),
    )


def _may_be_name(text: str) -> bool:
    is_words = re.search(r"[^\W\d½]{2}", text) and not text.startswith("#")
    return bool(is_words) and not (meaning([text]) or read_outcome([text]))
