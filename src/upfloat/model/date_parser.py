"""Finding the dates in free text. `DateText` calls this, and nothing else parses a date."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from upfloat.model.letters import plain_letters

# In English, German, French, Spanish, Italian, Portuguese and Dutch, without accents.
_MONTH_NAMES = (  # not prose
    "january januar janner janvier enero gennaio janeiro januari",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz maerz mars marzo marco maart",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
_YEAR = "(?:19|20)[0-9]{2}"
_TIME_OF_DAY = r"t?[0-9]{1,2}:[0-9]{2}[0-9:.]*(?:z|[-+][0-9:]{2,5})?"
_BETWEEN_PARTS = r"(?:st|nd|rd|th|er)?\W*(?:(?:of|de|del)\W+)?"
_BETWEEN_DATES = r"[-\u2013\u2014]|\b(?:to|until|bis|au|al|a|tot)\b"

# A date's shape has a letter for each part: Y for a year, M for a month's name, and N for a number
# of one or two digits. Each shape maps to the orders of year, month and day that it may have.
_ORDERS = {
    "Y": ("y",),
    "YN": ("ym",),
    "YM": ("ym",),
    "NY": ("my",),
    "MY": ("my",),
    "YNN": ("ymd",),
    "YMN": ("ymd",),
    "NMY": ("dmy",),
    "MNY": ("mdy",),
    "NNY": ("dmy", "mdy"),
}
# The ranges whose two ends share some parts, as 27-29 June 2026 does.
_SHORT_RANGES = {
    ("N", "NMY"): ("d", "dmy"),
    ("N", "NNY"): ("d", "dmy"),
    ("NM", "NMY"): ("dm", "dmy"),
    ("NN", "NNY"): ("dm", "dmy"),
    ("MN", "NY"): ("md", "dy"),
    ("MN", "MNY"): ("md", "mdy"),
    ("M", "MY"): ("m", "my"),
    ("YNN", "N"): ("ymd", "d"),
    ("YNN", "NN"): ("ymd", "md"),
}


class Date(NamedTuple):
    """A day of the calendar, or only a month or a year. A part that is not known is 0."""

    year: int
    month: int = 0
    day: int = 0

    def as_day(self) -> date | None:
        """Return the day of the calendar, or None if only a month or a year is known."""
        return date(self.year, self.month, self.day) if self.day else None


class _Part(NamedTuple):
    shape: str
    value: int
    before: str
    """The text between this part and the one before it."""


@lru_cache(4096)
def date_ranges(text: str) -> tuple[tuple[Date, Date], ...]:
    """Return each reading of a text as a first and a last date, which are equal for one date."""
    parts = _parts(text)
    # A place may be called March or Mar del Plata, so a month's name at either end may be none.
    for kept in (parts, _without_name(parts, 0), _without_name(parts, -1)):
        if orders := _orders(kept):
            dates = (_date(**_named(order, kept)) for order in orders)
            return tuple((found, found) for found in dates if found)
        for middle in range(1, min(len(kept), 4)):
            is_divide = re.search(_BETWEEN_DATES, kept[middle].before)
            if is_divide and (ranges := _between(kept[:middle], kept[middle:])) is not None:
                return ranges
    years = {Date(part.value) for part in parts if part.shape == "Y"}
    return tuple((year, year) for year in years) if len(years) == 1 else ()


def _between(left: Sequence[_Part], right: Sequence[_Part]) -> tuple[tuple[Date, Date], ...] | None:
    """Return the readings of a range with these ends, or None if they have no range's shape."""
    shapes = _shape(left), _shape(right)
    if shapes in _SHORT_RANGES:
        orders = [_SHORT_RANGES[shapes]]
    elif orders := list(product(_orders(left), _orders(right))):
        orders = [(first, last) for first, last in orders if first == last] or orders
    else:
        return None
    ranges = []
    for first_order, last_order in orders:
        first, last = _named(first_order, left), _named(last_order, right)
        if "year" not in first and first.get("month", 0) > last.get("month", 12):
            first["year"] = last["year"] - 1
        if "year" not in last and first["month"] > last.get("month", 12):
            last["year"] = first["year"] + 1
        if shapes in _SHORT_RANGES:
            first, last = last | first, first | last
        start, end = _date(**first), _date(**last)
        if start and end and start <= end:
            ranges.append((start, end))
    return tuple(ranges)


def _parts(text: str) -> list[_Part]:
    """Return the numbers in a text, and the names of months that stand beside one."""
    text = re.sub(_TIME_OF_DAY, " ", plain_letters(text))
    text = re.sub(rf"\b({_YEAR})([0-9]{{2}})([0-9]{{2}})\b", r"\1/\2/\3", text)
    parts, end = [], 0
    for found in re.finditer(r"[0-9]+|[^\W\d]+", text):
        word = found[0]
        if word.isascii() and word.isdecimal():
            shape = "Y" if re.fullmatch(_YEAR, word) else "N" if len(word) <= 2 else "?"
            value = 0 if shape == "?" else int(word)
        elif (value := _month_named(word)) and _is_beside_a_date(text, *found.span()):
            shape = "M"
        else:
            continue
        parts.append(_Part(shape, value, text[end : found.start()]))
        end = found.end()
    return parts


def _is_beside_a_date(text: str, start: int, end: int) -> bool:
    """Say whether the word at this place has a number beside it, or begins a range."""
    return bool(
        re.search(f"[0-9]{_BETWEEN_PARTS}$", text[max(start - 20, 0) : start])
        or re.match(rf"{_BETWEEN_PARTS}[0-9]|\W*(?:{_BETWEEN_DATES})\W*[a-z]+\W+[0-9]", text[end:])
    )


@lru_cache(256)
def _month_named(word: str) -> int:
    """Return the month whose name is this word, or begins with its three or four letters, or 0."""
    months = {
        month
        for month, names in enumerate(_MONTH_NAMES, 1)
        for name in names.split()
        if word in (name, name[:3], name[:4])
    }
    return months.pop() if len(months) == 1 else 0


def _without_name(parts: list[_Part], end: int) -> list[_Part]:
    if not parts or parts[end].shape != "M":
        return parts
    return parts[:-1] if end else parts[1:]


def _shape(parts: Sequence[_Part]) -> str:
    return "".join(part.shape for part in parts)


def _orders(parts: Sequence[_Part]) -> tuple[str, ...]:
    """Return the orders that a whole date may have. Nobody writes the month first with dots."""
    orders = _ORDERS.get(_shape(parts), ())
    return orders[:1] if orders[1:] and "." in parts[1].before else orders


def _named(order: str, parts: Sequence[_Part]) -> dict[str, int]:
    names = {"y": "year", "m": "month", "d": "day"}
    return {names[letter]: part.value for letter, part in zip(order, parts, strict=True)}


def _date(year: int, month: int = 0, day: int = 0) -> Date | None:
    """Return the date if the calendar has it. Files write 1987/00/00 for a year alone."""
    if not month:
        return None if day else Date(year)
    try:
        date(year, month, day or 1)
    except ValueError:
        return None
    return Date(year, month, day)
