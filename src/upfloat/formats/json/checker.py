"""Checking plain data value by value, with the path to each problem."""

from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar, cast

from upfloat.errors import InputError
from upfloat.messages import Message, Place, Remedy, template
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
_THE_VALUE = Message("name-the-value", "The value")


class Repeated(dict[str, Any]):
    """A JSON object that gave these keys more than once."""

    repeated: list[str]


def brief_text(value: object) -> str:
    """Return a value briefly, as a message about JSON should quote it."""
    if isinstance(value, Mapping):
        return Message("name-json-object", "an object")
    if isinstance(value, list | tuple):
        return Message("name-json-list", "a list")
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if _is_huge(value):
        return Message("name-json-huge-number", "a huge number")
    if isinstance(value, str):
        return repr(value[:40])
    return str(value)[:40] if isinstance(value, int | float | Decimal) else type(value).__name__


def _is_huge(value: object) -> bool:
    return isinstance(value, int) and value.bit_length() > _LONGEST_NUMBER


def place_of(path: str) -> Place | None:
    """Return the place of the value at this path. The whole tournament has none."""
    return Place(key=path) if path else None


def wrong_value_error(value: object, path: str, remedy: Remedy) -> InputError:
    """Return the error for a value that is not of the kind that its key takes."""
    text = template("The value is {value}.") if path else template("The tournament is {value}.")
    return InputError(
        Message(
            "json-wrong-value", text, value=brief_text(value), place=place_of(path), remedy=remedy
        )
    )


def error_at(problems: Iterable[Message], path: str) -> InputError:
    """Return an error that has these problems at this path."""
    return InputError(*(problem.at(place_of(path)) for problem in problems))


def _unknown_key(key: object, path: str, known: Collection[str]) -> Message:
    from difflib import get_close_matches

    close = get_close_matches(key[:60].lower(), known, 1, 0.7) if isinstance(key, str) else []
    remedy = (
        Remedy("Did you mean {key!r}?", key=close[0])
        if close
        else Remedy("Use one of: {keys:commas}.", keys=tuple(known))
    )
    return Message(
        "json-unknown-key",
        "The key {key} is unknown.",
        key=brief_text(key),
        place=place_of(path),
        remedy=remedy,
    )


def fields(
    value: Any, path: str, readers: Mapping[str, Read[Any]], required: Collection[str] = ()
) -> dict[str, Any]:
    """Return an object's values, each read by the reader for its key. A null is left out."""
    if type(value) is not dict and not isinstance(value, Mapping):
        raise wrong_value_error(value, path, Remedy("Give an object."))
    prefix = f"{path}." if path else ""
    found, problems = {}, list[str]()
    if isinstance(value, Repeated):
        problems += (
            Message(
                "json-repeated-key",
                "The key {key} is given twice. Keep one.",
                key=brief_text(key),
                place=place_of(path),
            )
            for key in value.repeated
        )
    for key, item in value.items():
        if problems and len(problems) > MOST_PROBLEMS:
            break
        if key not in readers:
            problems.append(_unknown_key(key, path, readers))
        elif item is not None:
            try:
                found[key] = readers[key](item, prefix + key)
            except InputError as error:
                problems += error.problems
    for key in required:
        if value.get(key) is None:
            problems.append(
                Message(
                    "json-missing-key",
                    "The key {key!r} is missing. Add it.",
                    key=key,
                    place=place_of(path),
                )
            )
    if problems:
        raise InputError(*problems)
    return found


def list_of(read: Read[_Value]) -> Read[tuple[_Value, ...]]:
    """Return a reader of lists, which reports the problems of all their items at once."""

    def read_list(value: Any, path: str) -> tuple[_Value, ...]:
        if not isinstance(value, list | tuple):
            raise wrong_value_error(value, path, Remedy("Give a list."))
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
    """Read text that can be stored and printed."""
    if not isinstance(value, str):
        raise wrong_value_error(value, path, Remedy("Give text."))
    if problems := list(text_problems(value, _THE_VALUE)):
        raise error_at(problems, path)
    return str(value)


def text_or_number(value: Any, path: str) -> PlayerId:
    """Read an id: text, a whole number, or from a caller in Python a UUID."""
    if isinstance(value, str):
        return text(value, path)
    if type(value) is int and value.bit_length() <= _LONGEST_NUMBER:
        return value
    if isinstance(value, float | Decimal) and abs(float(value)) < 2**53 and value == int(value):
        return int(value)
    if not isinstance(value, int) and is_id(value):
        return cast(PlayerId, value)  # a UUID, from a caller in Python
    raise wrong_value_error(value, path, Remedy("Give text or a whole number."))


def digits(value: Any, path: str) -> str:
    """Read text that people also write as a number, such as a FIDE id or a year."""
    return str(text_or_number(value, path))


def whole(least: int, most: int) -> Read[int]:
    """Return a reader of whole numbers in this range, which may be written as text."""

    def read(value: Any, path: str) -> int:
        number = value
        if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
            number = int(value)
        elif isinstance(value, float | Decimal) and abs(float(value)) <= most:
            number = int(value) if value == int(value) else value
        if type(number) is not int or not least <= number <= most:
            raise wrong_value_error(
                value,
                path,
                Remedy("Give a whole number from {least} to {most}.", least=least, most=most),
            )
        return number

    return read


def flag(value: Any, path: str) -> bool:
    """Read true or false."""
    if not isinstance(value, bool):
        raise wrong_value_error(value, path, Remedy("Give true or false."))
    return value


def points(value: Any, path: str, most: int = MOST_POINTS) -> Fraction:
    """Read a number of points exactly, from a number or from text."""
    is_number = isinstance(value, int | float | Decimal | Fraction) and not isinstance(value, bool)
    if not isinstance(value, str) and not (is_number and not _is_huge(value)):
        raise wrong_value_error(value, path, Remedy("Give a number of points, such as 1 or 0.5."))
    try:
        return to_points(value, _THE_VALUE, most)
    except InputError as error:
        raise error_at(error.problems, path) from None


def choice(names: Mapping[str, _Value], aliases: Mapping[str, _Value]) -> Read[_Value]:
    """Return a reader of one of `names` or `aliases`, whatever its case and spacing."""

    def plain(word: str) -> str:
        return "".join(word.lower().split()).replace("_", "-").replace("–", "-").replace("−", "-")

    known = {plain(word): value for word, value in {**aliases, **names}.items()}

    def read(value: Any, path: str) -> _Value:
        if isinstance(value, str) and (word := value if value in known else plain(value)) in known:
            return known[word]
        raise wrong_value_error(
            value,
            path,
            Remedy("Give one of {choices:commas}.", choices=tuple(f'"{name}"' for name in names)),
        )

    return read


def one_of(names: Iterable[str], **aliases: str) -> Read[str]:
    """Return a reader of one of these words, or of an alias for one."""
    return choice({name: name for name in names}, aliases)
