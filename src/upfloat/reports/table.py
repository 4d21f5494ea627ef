"""What a report holds, whatever it is rendered as."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from upfloat.language import _
from upfloat.model.namesakes import as_entered
from upfloat.model.points import points_as_number

Cell = str | int | Fraction | None


class Column(NamedTuple):
    """One column of a table, with a key for programs and a heading for people."""

    key: str
    """The column's name for programs, which is the CSV header."""
    heading: str
    """The heading for people. A column without one is only for programs."""
    to_the_right: bool = False
    """Whether to align text to the right, as suits 9w1 and 12b0. Numbers always are."""


class Table(NamedTuple):
    """Rows of cells under their columns."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    remark: str = ""
    """Below the table. One that has a remark is shown even if it has no rows."""


class Report(NamedTuple):
    """Tables with lines of heading above them, and whole paragraphs of footer below."""

    heading: Sequence[str]
    tables: Sequence[Table]
    footer: Sequence[str] = ()
    wraps_footer: bool = False
    """Whether plain text breaks the footer's paragraphs into lines."""


def translated(columns: Iterable[Column]) -> list[Column]:
    """Return columns whose headings were marked with `template` in the reader's language."""
    return [column._replace(heading=_(column.heading)) for column in columns]


def as_json(value: object) -> Any:
    """Return a value as plain data. Points have at most three decimals, so a float is exact."""
    if type(value) is Fraction:
        return points_as_number(value)
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    return [as_json(item) for item in value] if isinstance(value, tuple) else value


def as_data(columns: Sequence[Column], cells: Sequence[Cell]) -> dict[str, Any]:
    """Return a row for JSON, under the keys that it has in CSV, with names as entered."""
    return {
        column.key: as_json(as_entered(cell)) for column, cell in zip(columns, cells, strict=True)
    }
