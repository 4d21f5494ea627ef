"""Checking plain data value by value, with the path to each problem."""

from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar, cast

from upfloat.errors import InputError
from upfloat.model.checks import text_problems
from upfloat.model.limits import MOST_POINTS
from upfloat.model.player import PlayerId, is_id
from upfloat.model.points import to_points

_Value = TypeVar("_Value")
Read = Callable[[Any, str], _Value]
"""Takes a value and its path. Raises `InputError` if the value will not do."""

MOST_PROBLEMS = 100
"""Past this many the reading stops, since each unknown key costs a search for the nearest."""
_LONGEST_NUMBER = 200  # bits: room for a UUID, and far below what Python refuses to print


class Repeated(dict[str, Any]):
    """A JSON object that gave these keys more than once."""

    repeated: list[str]


def shown(value: object) -> str:
    if isinstance(value, Mapping):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int) and value.bit_length() > _LONGEST_NUMBER:
        return "a huge number"
    if isinstance(value, str):
        return repr(value[:40])
    return str(value)[:40] if isinstance(value, int | float | Decimal) else type(value).__name__


def wrong(value: object, path: str, wanted: str) -> InputError:
    return InputError(f"{path or 'The tournament'} is {shown(value)}. Give {wanted}.")


def nearest(word: object, known: Collection[str]) -> str:
    from difflib import get_close_matches

    found = get_close_matches(word[:60].lower(), known, 1, 0.7) if isinstance(word, str) else []
    return f"Did you mean {found[0]!r}?" if found else f"Use one of: {', '.join(known)}."


def fields(
    value: Any, path: str, readers: Mapping[str, Read[Any]], required: Collection[str] = ()
) -> dict[str, Any]:
    """An object's values, each read by the reader for its key. A null is as good as left out."""
    if type(value) is not dict and not isinstance(value, Mapping):
        raise wrong(value, path, "an object")
    where, prefix = (path, f"{path}.") if path else ("The tournament", "")
    found, problems = {}, list[str]()
    if isinstance(value, Repeated):
        problems += (f"{where} has the key {shown(key)} twice. Keep one." for key in value.repeated)
    for key, item in value.items():
        if problems and len(problems) > MOST_PROBLEMS:
            break
        if key not in readers:
            problems.append(f"{where} has the unknown key {shown(key)}. {nearest(key, readers)}")
        elif item is not None:
            try:
                found[key] = readers[key](item, prefix + key)
            except InputError as error:
                problems += error.problems
    for key in required:
        if value.get(key) is None:
            problems.append(f"{where} has no {key!r}. Add it.")
    if problems:
        raise InputError(*problems)
    return found


def list_of(read: Read[_Value]) -> Read[tuple[_Value, ...]]:
    def read_list(value: Any, path: str) -> tuple[_Value, ...]:
        if not isinstance(value, list | tuple):
            raise wrong(value, path, "a list")
        items, problems = [], list[str]()
        for index, item in enumerate(value):
            try:
                items.append(read(item, f"{path}[{index}]"))
            except InputError as error:
                problems += error.problems
                if len(problems) > MOST_PROBLEMS:
                    break
        if problems:
            raise InputError(*problems)
        return tuple(items)

    return read_list


def or_null(read: Read[_Value]) -> Read[_Value | None]:
    """Return a reader that also takes null, for a list that may have gaps."""
    return lambda value, path: None if value is None else read(value, path)


def text(value: Any, path: str) -> str:
    if not isinstance(value, str):
        raise wrong(value, path, "text")
    if problems := list(text_problems(value, path)):
        raise InputError(*problems)
    return str(value)


def text_or_number(value: Any, path: str) -> PlayerId:
    if isinstance(value, str):
        return text(value, path)
    if type(value) is int and value.bit_length() <= _LONGEST_NUMBER:
        return value
    if isinstance(value, float | Decimal) and abs(float(value)) < 2**53 and value == int(value):
        return int(value)
    if not isinstance(value, int) and is_id(value):
        return cast(PlayerId, value)  # a UUID, from a caller in Python
    raise wrong(value, path, "text or a whole number")


def digits(value: Any, path: str) -> str:
    """Text that people also write as a number, such as a FIDE id or a year."""
    return str(text_or_number(value, path))


def whole(least: int, most: int) -> Read[int]:
    def read(value: Any, path: str) -> int:
        number = value
        if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
            number = int(value)
        elif isinstance(value, float | Decimal) and abs(float(value)) <= most:
            number = int(value) if value == int(value) else value
        if type(number) is not int or not least <= number <= most:
            raise wrong(value, path, f"a whole number from {least} to {most}")
        return number

    return read


def flag(value: Any, path: str) -> bool:
    if not isinstance(value, bool):
        raise wrong(value, path, "true or false")
    return value


def points(value: Any, path: str, most: int = MOST_POINTS) -> Fraction:
    is_number = isinstance(value, int | float | Decimal | Fraction) and not isinstance(value, bool)
    if not isinstance(value, str) and not (is_number and shown(value) != "a huge number"):
        raise wrong(value, path, "a number of points, such as 1 or 0.5")
    return to_points(value, path, most)


def choice(names: Mapping[str, _Value], aliases: Mapping[str, _Value]) -> Read[_Value]:
    """One of `names` or `aliases`, whatever its case and spacing."""

    def plain(word: str) -> str:
        return "".join(word.lower().split()).replace("_", "-").replace("–", "-").replace("−", "-")

    known = {plain(word): value for word, value in {**aliases, **names}.items()}

    def read(value: Any, path: str) -> _Value:
        if isinstance(value, str) and (word := value if value in known else plain(value)) in known:
            return known[word]
        raise wrong(value, path, "one of " + ", ".join(f'"{name}"' for name in names))

    return read


def one_of(names: Iterable[str], **aliases: str) -> Read[str]:
    return choice({name: name for name in names}, aliases)
