"""What a report holds, whatever it is rendered as."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from upfloat.model.points import points_as_number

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


def as_json(value: object) -> Any:
    """As plain data. Points have at most three decimals, so their float prints exactly."""
    if type(value) is Fraction:
        return points_as_number(value)
    if isinstance(value, dict):
        return {key: as_json(it) for key, it in value.items()}
    return [as_json(it) for it in value] if isinstance(value, tuple) else value


def as_data(columns: Sequence[Column], cells: Sequence[Cell]) -> dict[str, Any]:
    """A row for JSON, under the keys that it has in CSV."""
    return {column.key: as_json(cell) for column, cell in zip(columns, cells, strict=True)}
