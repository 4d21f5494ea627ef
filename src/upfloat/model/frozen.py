"""The base of the values that check their arguments; the rest are named tuples.

Importing `dataclasses` would add a sixth to the time it takes to pair a club round.
"""

from typing import Any, ClassVar, Self


class Frozen:
    _fields: ClassVar[tuple[str, ...]]

    def _set(self, **values: object) -> None:
        self.__dict__.update(values)

    def _key(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self._fields)

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed, checked afresh."""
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
