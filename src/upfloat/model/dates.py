"""A date as somebody wrote it, together with what it means."""

from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import datetime

    from upfloat.model.date_parser import Date

Month = tuple[int, int]
"""A year, and a month from 1."""


class DateText(str):
    """The text of a date or a range of dates, exactly as it was given.

    It is parsed once, when it is first asked for its meaning. So reading a large file costs
    nothing for the dates of birth that nobody looks at.
    """

    @cached_property
    def _ranges(self) -> "tuple[tuple[Date, Date], ...]":
        from upfloat.model.date_parser import date_ranges

        return date_ranges(str(self))

    @property
    def readings(self) -> "tuple[Date, ...]":
        """The dates that it may mean: none if it is impossible, and two for 04/05/2025.

        A range gives its first date. The reading with the day first comes first.
        """
        return tuple(dict.fromkeys(first for first, _last in self._ranges))

    @property
    def date(self) -> "Date | None":
        """The part of the date that is certain, or None if not even the year is."""
        return _certain(self.readings)

    @property
    def last_date(self) -> "Date | None":
        """The part of the end of a range that is certain. For a single date it is `date`."""
        return _certain(tuple(dict.fromkeys(last for _first, last in self._ranges)))

    @property
    def day(self) -> "datetime.date | None":
        """The day that it names, or None if it names none for certain."""
        return found.as_day() if (found := self.date) else None

    @property
    def last_day(self) -> "datetime.date | None":
        """The last day of a range. For a single date it is `day`."""
        return found.as_day() if (found := self.last_date) else None

    @property
    def month(self) -> Month | None:
        """The month that it names. In 04/05/2025 the day is taken to come first."""
        found = self.readings
        return (found[0].year, found[0].month) if found and found[0].month else None

    @property
    def year(self) -> int | None:
        """The year that it names. 10.09.13 has none, as it may be read from either end."""
        return found.year if (found := self.date) else None

    @property
    def is_unreadable(self) -> bool:
        """Whether something is written, but it is impossible or shows no year."""
        return bool(self.strip()) and self.year is None


def as_date(text: str) -> DateText:
    """Return the text as a `DateText`. If it is one already, it keeps what it has parsed."""
    return text if isinstance(text, DateText) else DateText(text)


def _certain(readings: "tuple[Date, ...]") -> "Date | None":
    """Return the only reading, or else the year if all readings agree on it."""
    if len(readings) == 1:
        return readings[0]
    years = {reading._replace(month=0, day=0) for reading in readings}
    return years.pop() if len(years) == 1 else None
