"""The base of the values that check their arguments; the rest are named tuples.

Importing `dataclasses` would add a sixth to the time it takes to pair a club round.
"""

from collections.abc import Iterable
from typing import Any, ClassVar, Self, TypeVar

from upfloat.errors import InputError
from upfloat.messages import Message, template

_Item = TypeVar("_Item")


def each_of(kind: type[_Item], values: Iterable[_Item], argument: str) -> tuple[_Item, ...]:
    """Return the values as a tuple. Raise if the argument is not a list of that class."""
    if isinstance(values, Iterable) and not isinstance(values, str):
        values = tuple(values)
        if all(issubclass(found, kind) for found in set(map(type, values))):
            return values
    text = (
        template("Give {argument} as a list of ids. For plain data, use from_dict.")
        if kind is object
        else template("Give {argument} as a list of {kind}. For plain data, use from_dict.")
    )
    raise InputError(Message("not-a-list-of", text, argument=argument, kind=kind.__name__))


class Frozen:
    """A value that cannot be changed, and is compared by its public attributes."""

    _fields: ClassVar[tuple[str, ...]]
    """The public attributes that the class declares, less those `aside`."""

    def __init_subclass__(cls, aside: tuple[str, ...] = ()) -> None:
        if not hasattr(cls, "_fields"):
            public = (name for name in cls.__annotations__ if not name.startswith("_"))
            cls._fields = tuple(name for name in public if name not in aside)

    def _set(self, **values: object) -> None:
        self.__dict__.update(values)

    def _key(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self._fields)

    def replace(self, **changes: Any) -> Self:
        """Return a copy with some of the constructor's arguments changed, checked afresh."""
        return type(self)(**({name: getattr(self, name) for name in self._fields} | changes))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed; use replace({name}=...)")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._fields)
        return f"{type(self).__name__}({fields})"
