"""The editions of C.07, and which of them an event falls under."""

import re

from upfloat.errors import InputError
from upfloat.ranking.dates import Month, month_of, year_of

LATEST = "2026"
VIRTUAL = "virtual"
# Latest first, each with the year and month from which it was in force.
_IN_FORCE = {LATEST: (2026, 3), "2024": (2024, 8), "2023": (2023, 9), VIRTUAL: (0, 1)}
TITLES = {
    LATEST: "FIDE C.07 of March 2026",
    "2024": "FIDE C.07 of August 2024",
    "2023": "FIDE C.07 of September 2023",
    VIRTUAL: "FIDE rules before September 2023 (virtual opponent)",
}


def edition_named(name: str | int) -> str:
    edition = str(name).strip().lower()
    if edition not in TITLES:
        raise InputError(
            f"The tie-break rules have no edition {name!r}. Use one of {', '.join(TITLES)}."
        )
    return edition


def edition_on(date: str) -> str | None:
    """The edition in force on a date in any usual form, if every reading of it gives the same."""
    editions = {
        next(edition for edition, start in _IN_FORCE.items() if month >= start)
        for month in _readings(date.strip())
    }
    return editions.pop() if len(editions) == 1 else None


def _readings(date: str) -> list[Month]:
    """The months that the text may mean. Editions begin on the first of a month."""
    american = re.sub(r"^(\d\d?)(\W+)(\d\d?)\b", r"\3\2\1", date)
    if months := [month for text in (date, american) if (month := month_of(text))]:
        return months
    year = year_of(date)
    return [] if year is None else [(year, 1), (year, 12)]
