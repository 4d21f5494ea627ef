"""The editions of C.07, and which of them an event falls under."""

from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import Details
from upfloat.model.dates import as_date

LATEST = "2026"
VIRTUAL = "virtual"
# Latest first, each with the year and month from which it was in force.
_IN_FORCE = {LATEST: (2026, 3), "2024": (2024, 8), "2023": (2023, 9), VIRTUAL: (0, 1)}
TITLES = {
    LATEST: Message("name-tiebreak-edition", "FIDE C.07 of March 2026"),
    "2024": Message("name-tiebreak-edition", "FIDE C.07 of August 2024"),
    "2023": Message("name-tiebreak-edition", "FIDE C.07 of September 2023"),
    VIRTUAL: Message(
        "name-tiebreak-edition", "FIDE rules before September 2023 (virtual opponent)"
    ),
}


def edition_named(name: str | int) -> str:
    """Return the edition that has this name, or raise `InputError`."""
    edition = str(name).strip().lower()
    if edition not in TITLES:
        raise InputError(
            Message(
                "unknown-tiebreak-edition",
                "The tie-break rules have no edition {name!r}. Use one of {editions:commas}.",
                name=name,
                editions=tuple(TITLES),
            )
        )
    return edition


def edition_on(date: str) -> str | None:
    """Return the edition in force on a date, if every reading of that date gives the same."""
    editions = {
        next(edition for edition, start in _IN_FORCE.items() if (found.year, month) >= start)
        for found in as_date(date).readings
        for month in ([found.month] if found.month else [1, 12])
    }
    return editions.pop() if len(editions) == 1 else None


def edition_of(details: Details) -> str | None:
    """Return the edition in force on the event's first day, or else on that of its first round."""
    [first_round] = details.round_days(1)
    of_round = first_round.isoformat() if first_round else "".join(details.round_dates[:1])
    return edition_on(details.start_date) or edition_on(of_round)
