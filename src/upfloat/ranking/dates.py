"""The year and month in a date that was kept as free text."""

import re
from collections.abc import Iterable

from upfloat.errors import InputError
from upfloat.model import Player, Tournament

Month = tuple[int, int]
"""A year, and a month from 1."""

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR = r"(?<![0-9])((?:19|20)[0-9]{2})(?![0-9])"
_YEAR_FIRST = re.compile(rf"{_YEAR}[-./ ]+([0-9]{{1,2}})(?![0-9])")
_DAY_FIRST = re.compile(rf"([0-9]{{1,2}})[-./ ]+([0-9]{{1,2}})[-./ ]+{_YEAR}")
_UNSEPARATED = re.compile(r"((?:19|20)[0-9]{2})([0-9]{2})[0-9]{2}")
_GIVEN = re.compile(r"((?:19|20)[0-9]{2})-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?")


def year_of(text: str) -> int | None:
    """None if the year has two digits, since 10.09.13 may be read from either end."""
    found = re.search(_YEAR, text) or _UNSEPARATED.fullmatch(text.strip())
    return int(found[1]) if found else None


def unreadable_births(players: Iterable[Player]) -> list[str]:
    """The dates of birth that are given, but show no year."""
    return [it.birth for it in players if it.birth.strip() and year_of(it.birth) is None]


def month_of(text: str) -> Month | None:
    """Of 2026/03/01, 1.3.2026 or March 1, 2026."""
    text = text.strip().lower()
    if (year := year_of(text)) is None:
        return None
    if found := _YEAR_FIRST.match(text) or _UNSEPARATED.fullmatch(text):
        month = int(found[2])
    elif found := _DAY_FIRST.match(text):
        month = int(found[2]) if int(found[2]) <= 12 else int(found[1])
    else:
        month = next((number for number, name in enumerate(_MONTHS, 1) if name in text), 0)
    return (year, month) if 1 <= month <= 12 else None


def start_of(tournament: Tournament, date: str | None) -> Month | None:
    """When the event began: on `date` if that is given, or else as its details say."""
    if date is None:
        details = tournament.details
        return month_of(details.start_date) or month_of("".join(details.round_dates[:1]))
    if not (found := _GIVEN.fullmatch(str(date).strip())):
        raise InputError(f"The date is {date!r}. Give it as year-month-day, such as 2026-03-01.")
    return int(found[1]), int(found[2])
