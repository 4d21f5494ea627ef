"""How a value becomes plain data and back, under keys that are written out and never change.

A `RecordCodec` lists a class's attributes, each with its stored key. JSON, the event file and the
TRF's comments all follow those lists, so an attribute can be renamed or moved without touching a
stored file. By themselves the codecs give the event file's form. JSON differs from it in a few
values, which its reader and writer name.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, Generic, TypeVar

from upfloat.messages import Message
from upfloat.model.dates import DateText
from upfloat.model.limits import MOST_POINTS
from upfloat.model.points import show_points, to_points

_Value = TypeVar("_Value")

_POINTS = Message("name-number-of-points", "A number of points")


class UnknownKeyError(LookupError):
    """Stored data has a key that no codec lists, so a newer Upfloat must have written it."""


class Encoder:
    """Turns values into plain data. `special` has a format's own forms for some codecs."""

    def __init__(self, special: "Mapping[Codec, Callable[[Any, Encoder], Any]] | None" = None):
        self._special = special or {}
        self.json_version = 1
        """The first version of JSON that has all the keys that were written so far."""

    def encode(self, codec: "Codec", value: Any) -> Any:
        """Return the value as plain data."""
        if value is None:
            return None
        return self._special.get(codec, codec.encode)(value, self)


class Codec:
    """The codec of a text, a number or a flag, which is plain data already."""

    parts: "Sequence[Codec]" = ()
    """The codecs of the values inside this one."""

    def encode(self, value: Any, encoder: Encoder) -> Any:
        """Return a value that is not None as plain data."""
        return str(value) if isinstance(value, str) else value

    def decode(self, data: Any) -> Any:
        """Return the value that `encode` gave this for. Damaged data raises a built-in error."""
        if isinstance(data, dict | list):
            raise TypeError("a single value is expected")
        return data


class WholeCodec(Codec):
    """The codec of a whole number, with the limits that JSON is checked against."""

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most


class ChoiceCodec(Codec):
    """The codec of a text that is one of a few, which JSON is checked against."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(names)


class EnumCodec(Codec):
    """The codec of a member of an enumeration, which is stored as its value."""

    def __init__(self, kind: type[StrEnum]) -> None:
        self._members = {member.value: member for member in kind}

    def decode(self, data: Any) -> Any:
        return self._members[data]


class PointsCodec(Codec):
    """The codec of a number of points, which is stored as text so that it stays exact."""

    def __init__(self, most: int = MOST_POINTS) -> None:
        self.most = most

    def encode(self, value: Any, encoder: Encoder) -> Any:
        return show_points(value)

    def decode(self, data: Any) -> Any:
        return to_points(data, _POINTS, self.most)


class DateCodec(Codec):
    """The codec of a date, which is stored as the text that was given."""

    def decode(self, data: Any) -> Any:
        return DateText(data) if isinstance(data, str) else super().decode(data)


class MessageCodec(Codec):
    """The codec of a sentence. A `Message` keeps its code and parameters, and other text stays."""

    def encode(self, value: Any, encoder: Encoder) -> Any:
        return value.to_data() if isinstance(value, Message) else str(value)

    def decode(self, data: Any) -> Any:
        return Message.from_data(data) if isinstance(data, dict) else super().decode(data)


class ListCodec(Codec):
    """The codec of a tuple of any length. With `has_gaps`, an item may be None."""

    def __init__(self, item: Codec, *, has_gaps: bool = False) -> None:
        self.item, self.has_gaps, self.parts = item, has_gaps, (item,)

    def encode(self, value: Any, encoder: Encoder) -> Any:
        return [encoder.encode(self.item, item) for item in value]

    def decode(self, data: Any) -> Any:
        if not isinstance(data, list):
            raise TypeError("a list is expected")
        return tuple([decode(self.item, item) for item in data])


class TupleCodec(Codec):
    """The codec of a tuple of a fixed length, which is stored as a list."""

    def __init__(self, *parts: Codec) -> None:
        self.parts = parts

    def encode(self, value: Any, encoder: Encoder) -> Any:
        return [encoder.encode(part, item) for part, item in zip(self.parts, value, strict=True)]

    def decode(self, data: Any) -> Any:
        return tuple(decode(part, item) for part, item in zip(self.parts, data, strict=True))


class StoredKey:
    """The key under which an attribute is stored, and the version of JSON that first had it."""

    def __init__(self, name: str, codec: Codec, *, json_version: int = 1) -> None:
        self.name, self.codec, self.json_version = name, codec, json_version


class RecordCodec(Codec, Generic[_Value]):
    """The codec of a class. Each keyword is an attribute, and gives the key that stores it.

    Keys are written in this order, and one that has its default is left out. The defaults are
    those of the named tuple, or else the attributes of `blank`.
    """

    def __init__(self, kind: type[_Value], blank: _Value | None = None, /, **keys: StoredKey):
        self.kind, self.keys = kind, keys
        self.parts = [key.codec for key in keys.values()]
        self.attributes = {key.name: attribute for attribute, key in keys.items()}
        """The attribute that each key stores."""
        self.defaults: Mapping[str, object] = getattr(kind, "_field_defaults", {})
        if blank is not None:
            self.defaults = {attribute: getattr(blank, attribute) for attribute in keys}
        self._is_renamed = list(self.attributes) != list(keys)

    def encode(self, value: _Value, encoder: Encoder) -> dict[str, Any]:
        data = {}
        for attribute, key in self.keys.items():
            item = getattr(value, attribute)
            if item != self.defaults.get(attribute, ...):
                data[key.name] = encoder.encode(key.codec, item)
                if key.json_version > encoder.json_version:
                    encoder.json_version = key.json_version
        return data

    def decode(self, data: Any) -> _Value:
        return self.kind(**self.arguments(data))

    def arguments(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """Return the decoded values of some keys, by attribute."""
        arguments = {}
        for name, item in data.items():
            if (attribute := self.attributes.get(name)) is None:
                raise UnknownKeyError(name)
            arguments[attribute] = decode(self.keys[attribute].codec, item)
        return arguments

    def by_attribute(self, by_key: dict[str, Any]) -> dict[str, Any]:
        """Return values that have been read already, with attributes in place of their keys."""
        if not self._is_renamed:
            return by_key
        return {self.attributes.get(name, name): item for name, item in by_key.items()}

    def to_row(self, value: _Value) -> list[Any]:
        """Return every attribute as plain data, in the order of the keys."""
        return [encode(key.codec, getattr(value, name)) for name, key in self.keys.items()]

    def from_row(self, row: Sequence[Any]) -> _Value:
        """Return the value that `to_row` gave this row for."""
        return self.decode(dict(zip(self.attributes, row, strict=True)))


def encode(codec: Codec, value: Any) -> Any:
    """Return a value as the event file has it."""
    return Encoder().encode(codec, value)


def decode(codec: Codec, data: Any) -> Any:
    """Return the value that `encode` gave this data for."""
    return None if data is None else codec.decode(data)
