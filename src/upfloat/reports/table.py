"""What a report holds, whatever it is rendered as."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

Cell = str | int | Fraction | None


class Column(NamedTuple):
    key: str
    """For programs: the CSV header."""
    heading: str
    """For people. A column without one is only for programs."""
    to_the_right: bool = False
    """For text that ends alike, such as 9w1 and 12b0. Numbers stand there anyway."""


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    remark: str = ""
    """Below the table. One that has a remark is shown even if it has no rows."""


class Report(NamedTuple):
    heading: Sequence[str]
    tables: Sequence[Table]
    footer: Sequence[str] = ()


def as_json(value: Fraction | int | None) -> int | float | None:
    """With at most three decimals, a float prints as exactly these digits."""
    return None if value is None else value.numerator if value.denominator == 1 else float(value)
