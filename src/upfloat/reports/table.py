"""What a report holds, whatever it is rendered as."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

Cell = str | int | Fraction | None


class Column(NamedTuple):
    key: str
    """For programs: the CSV header."""
    heading: str
    """For people."""


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""


class Report(NamedTuple):
    heading: Sequence[str]
    tables: Sequence[Table]
    footer: Sequence[str] = ()
