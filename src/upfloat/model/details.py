"""What describes an event and takes no part in pairing it."""

import re
from typing import TYPE_CHECKING, NamedTuple

from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model.dates import DateText, Month, as_date

if TYPE_CHECKING:
    from datetime import date


class Details(NamedTuple):
    """The place, dates, arbiters and time control of an event, as the text that was given."""

    city: str = ""
    federation: str = ""
    start_date: str = ""
    end_date: str = ""
    kind: str = ""
    chief_arbiter: str = ""
    deputy_arbiters: tuple[str, ...] = ()
    time_control: str = ""
    round_dates: tuple[str, ...] = ()
    other_records: tuple[str, ...] = ()
    """The lines of a TRF that Upfloat does not interpret. They are written back unchanged."""

    @property
    def start(self) -> DateText:
        """The text of `start_date`, with the date that it names."""
        return as_date(self.start_date)

    @property
    def end(self) -> DateText:
        """The text of `end_date`, with the date that it names."""
        return as_date(self.end_date)

    def round_days(self, rounds: int) -> "list[date | None]":
        """Return the day of each of the first rounds, or None where it is not certain."""
        texts = [*self.round_dates, *[""] * rounds][:rounds]
        return [as_date(text).day or _day_with_short_year(text, self) for text in texts]

    def start_month(self, date: str | None = None) -> Month | None:
        """Return the month in which the event began. A `date` that is given overrules these."""
        if date is None:
            [first_round] = self.round_days(1)
            return (
                self.start.month
                or (first_round and (first_round.year, first_round.month))
                or DateText("".join(self.round_dates[:1])).month
            )
        text = DateText(str(date).strip())
        if not (re.fullmatch("[0-9]{4}(-[0-9]{2}){1,2}", text) and text.month):
            raise InputError(
                Message(
                    "bad-start-date",
                    "The date is {value!r}. Give it as year-month-day, such as 2026-03-01.",
                    value=date,
                )
            )
        return text.month


def with_dates(details: Details) -> Details:
    """Return the details with each date as a `DateText`. They must have been checked."""
    return details._replace(
        start_date=details.start,
        end_date=details.end,
        round_dates=tuple(map(as_date, details.round_dates)),
    )


def _day_with_short_year(text: str, details: Details) -> "date | None":
    """Read YY/MM/DD, as a TRF's record 132 has it, or DD.MM.YY where the event's years say so."""
    if not (found := re.fullmatch(r"([0-9]{2})([-./])([0-9]{2})\2([0-9]{2})", text.strip())):
        return None
    first, separator, month, last = found.groups()
    year_first, day_first = (
        DateText(f"{'19' if year >= '70' else '20'}{year}-{month}-{day}").day
        for year, day in ((first, last), (last, first))
    )
    ends = (details.start.date, details.end.last_date)
    years = {end.year for end in ends if end}
    fitting = {day for day in (year_first, day_first) if day and day.year in years}
    if len(fitting) == 1:
        return fitting.pop()
    return None if separator == "." and year_first != day_first else year_first
