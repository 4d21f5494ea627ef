"""The editions of C.07, and which of them an event falls under."""

import re

from upfloat.errors import InputError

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
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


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
        for month in _readings(date.strip().lower())
    }
    return editions.pop() if len(editions) == 1 else None


def _readings(date: str) -> list[tuple[int, int]]:
    """The years and months that the text may mean. Editions begin on the first of a month."""
    if not date:
        return []
    if found := re.match(r"((?:19|20)\d\d)\W*(0[1-9]|1[0-2]|[1-9](?!\d))", date):
        return [(int(found[1]), int(found[2]))]
    numbers = [int(digits) for digits in re.findall(r"\d+", date)]
    months = [number for number, name in enumerate(_MONTHS, 1) if name in date]
    if not months and sum(number <= 31 for number in numbers) > 1:
        months = [number for number in numbers if 1 <= number <= 12]
    years = [number for number in numbers if 1900 <= number < 2100]
    return [(year, month) for year in years for month in months or range(1, 13)]
