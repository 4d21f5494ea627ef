"""A posted form, and how its texts become the typed fields of an action."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast, get_type_hints

import msgspec
from msgspec import inspect as types

from upfloat.errors import InputError
from upfloat.messages import Message, Place, template

_T = TypeVar("_T")
_OURS = ("csrf", "revision", "next")
_KEPT = "_file."
_LISTS = (types.ListType, types.VarTupleType, types.SetType, types.FrozenSetType)
_ABSENT: Any = object()
_SWITCHES = {"on": True, "yes": True, "off": False, "no": False}
EMPTY_FIELD = Message("field-empty", "Fill this in.")


class FieldError(InputError):
    """One field of a form cannot be read."""

    def __init__(self, field: str, problem: Message) -> None:
        label = re.sub(r"[._]+", " ", re.sub(r"\.\d+", "", field)).strip().capitalize()
        super().__init__(problem.at(Place(source=label)) if label else problem)
        self.field = field


class Upload(NamedTuple):
    """A file that came with a form."""

    name: str
    content: bytes

    @property
    def as_text(self) -> str:
        """The file as the field `_file.NAME`, by which a form that asks first sends it again."""
        return f"{b64encode(self.content).decode()} {self.name}"


def _upload(text: str) -> Upload:
    content, _space, name = text.partition(" ")
    try:
        return Upload(name, b64decode(content, validate=True))
    except ValueError:
        raise InputError(
            Message("upload-incomplete", "The file was not uploaded completely. Choose it again.")
        ) from None


class Form:
    """The fields and the files of a posted form, or the fields of a query."""

    def __init__(
        self, pairs: Iterable[tuple[str, str]], files: Mapping[str, Upload] | None = None
    ) -> None:
        self.pairs: list[tuple[str, str]] = []
        self.files = dict(files or {})
        """The files that were chosen."""
        for name, text in pairs:
            if name.startswith(_KEPT):
                self.files[name.removeprefix(_KEPT)] = _upload(text)
            else:
                self.pairs.append((name, text.replace("\r\n", "\n")))

    def __contains__(self, name: str) -> bool:
        return bool(self.all(name))

    def all(self, name: str) -> list[str]:
        """Return every value of a field, in order."""
        return [text for field, text in self.pairs if field == name]

    def get(self, name: str, default: str = "") -> str:
        """Return the last value of a field, or the default."""
        return [default, *self.all(name)][-1]

    def number(self, name: str, default: int | None = None) -> int:
        """Return a field as a whole number. Raise if it is none, or is empty with no default."""
        text = self.get(name).strip()
        return default if default is not None and not text else _whole(text, name)

    def read(self, kind: type[_T], **known: object) -> _T:
        """Return the form as a struct. `known` fields are typed already, and replace the form's.

        A list is a repeated field, a pair is "3,7", and a part of a field is named "player.club"
        or "players.0.club". A field whose name starts with "_" is the page's own.
        """
        tree: dict[str, Any] = {}
        for name, text in self.pairs:
            if name not in _OURS and not name.startswith("_"):
                branch = tree
                for part in name.split(".", 8):
                    branch = branch.setdefault(part, {})
                branch.setdefault(None, []).append(text)  # type: ignore[call-overload]
        for name in known:
            tree.pop(name, None)
        described = _type_of(cast(type, kind))
        values = _parts(described, tree, "") | known
        try:
            return msgspec.convert(values, kind, strict=False)
        except msgspec.ValidationError as error:
            raise (_mistake(described, values, "") or _unreadable("")) from error


@cache
def _type_of(kind: type) -> Any:
    return types.type_info(kind)


def _parts(kind: Any, tree: dict[Any, Any], path: str) -> dict[str, Any]:
    fields = {field.encode_name: field.type for field in getattr(kind, "fields", ())}
    found = {}
    for name, branch in tree.items():
        inner = fields.get(name, getattr(kind, "value_type", None))
        if name is None or inner is None:
            raise FieldError(
                f"{path}{name or ''}", Message("field-unknown", "This form has no such field.")
            )
        if (value := _value(inner, branch, path + name)) is not _ABSENT:
            found[name] = value
    return found


def _choices(kind: Any) -> list[Any]:
    if isinstance(kind, types.Metadata):
        return _choices(kind.type)
    if isinstance(kind, types.UnionType):
        return [choice for member in kind.types for choice in _choices(member)]
    return [kind]


def _value(kind: Any, tree: dict[Any, Any], path: str) -> Any:
    choices, texts = _choices(kind), tree.get(None, [])
    listed = next((choice for choice in choices if isinstance(choice, _LISTS)), None)
    if len(tree) > bool(texts):
        parts = {name: branch for name, branch in tree.items() if name is not None}
        if listed:
            order = sorted(parts, key=lambda name: _whole(name, path))
            items = (_value(listed.item_type, parts[index], f"{path}.{index}") for index in order)
            return [item for item in items if item is not _ABSENT]
        nested = (
            choice
            for choice in choices
            if hasattr(choice, "fields") or hasattr(choice, "value_type")
        )
        return _parts(next(nested, None), parts, f"{path}.")
    if listed:
        return [_single(_choices(listed.item_type), text, path) for text in texts if text.strip()]
    return _single(choices, texts[-1], path)


def _first_of(choices: list[Any], *kinds: type) -> Any:
    """Return the first of a union's types that is of one of these kinds, or None."""
    return next((choice for choice in choices if isinstance(choice, kinds)), None)


def _single(choices: list[Any], typed: str, path: str) -> Any:
    """Return the value of one typed text, as the type that fits it among the choices."""
    text, text_type = typed.strip(), _first_of(choices, types.StrType)
    if not text:
        if text_type and not text_type.min_length and not text_type.pattern:
            return ""
        return None if _first_of(choices, types.NoneType) else _ABSENT
    several = _first_of(choices, types.TupleType, *_LISTS)
    if several and (not text_type or re.fullmatch(r"[\d\s,]+", text)):
        return _comma_separated(several, text, path)
    if _first_of(choices, types.BoolType) and not text_type:
        return _SWITCHES.get(text, text)
    takes_words = text_type or _first_of(choices, types.LiteralType, types.EnumType)
    if _first_of(choices, types.IntType) and not takes_words:
        return text if _first_of(choices, types.FloatType) else _whole(text, path)
    return typed if "\n" in typed else text


def _comma_separated(collection: Any, text: str, path: str) -> list[Any]:
    """Return the items of a tuple or a list that is typed as "3,7"."""
    items = [item.strip() for item in text.split(",")]
    kinds = getattr(collection, "item_types", None) or [collection.item_type] * len(items)
    if len(kinds) != len(items):
        problem = Message("field-value-count", "Enter {count} values.", count=len(kinds))
        raise FieldError(path, problem)
    return [_single(_choices(kind), item, path) for kind, item in zip(kinds, items, strict=True)]


def _whole(text: str, path: str) -> int:
    if not text:
        raise FieldError(path, EMPTY_FIELD)
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", text):
        problem = Message("field-not-whole", "“{text}” is not a whole number.", text=text[:40])
        raise FieldError(path, problem)
    return int(text)


def _mistake(kind: Any, value: Any, path: str) -> FieldError | None:
    """Return what is wrong with a value that msgspec has refused, judging by its declared type."""
    choices = _choices(kind)
    for choice in choices:
        if isinstance(value, dict) and hasattr(choice, "fields"):
            return _mistake_in_fields(choice, value, path)
        if problem := _broken_limit(choice, value):
            return FieldError(path, problem)
        if items := _typed_items(choice, value):
            return next(filter(None, (_mistake(*item, path) for item in items)), None)
    allowed = [str(option) for choice in choices for option in _options(choice)]
    is_free_text = any(isinstance(choice, types.StrType) for choice in choices)
    if allowed and isinstance(value, str) and value not in allowed and not is_free_text:
        return FieldError(path, Message("field-not-a-choice", "This is not one of the choices."))
    return None


def _mistake_in_fields(kind: Any, values: dict[str, Any], path: str) -> FieldError | None:
    """Return the error of a struct's first field that is wrong or missing."""
    annotations = get_type_hints(kind.cls, include_extras=True)
    for field in kind.fields:
        field_path = f"{path}.{field.encode_name}".lstrip(".")
        if field.encode_name in values:
            value = values[field.encode_name]
            try:
                msgspec.convert(value, annotations[field.name], strict=False)
            except msgspec.ValidationError:
                return _mistake(field.type, value, field_path) or _unreadable(field_path)
        elif field.required:
            return FieldError(field_path, EMPTY_FIELD)
    return None


def _typed_items(kind: Any, value: Any) -> list[tuple[Any, Any]]:
    """Return the type and the value of each item, if the value is a collection of this kind."""
    if isinstance(value, list) and isinstance(kind, _LISTS):
        return [(kind.item_type, item) for item in value]
    if isinstance(value, list) and isinstance(kind, types.TupleType):
        return list(zip(kind.item_types, value, strict=False))
    if isinstance(value, dict) and isinstance(kind, types.DictType):
        return [(kind.value_type, item) for item in value.values()]
    return []


def _options(kind: Any) -> list[object]:
    """Return the values of a literal type or an enumeration. Other types have none."""
    if isinstance(kind, types.EnumType):
        return [member.value for member in kind.cls]
    return list(kind.values) if isinstance(kind, types.LiteralType) else []


def _broken_limit(kind: Any, value: Any) -> Message | None:
    """Return which limit of its type a text, a list or a number is beyond, if any."""
    size: float
    if isinstance(kind, types.StrType) and isinstance(value, str):
        size, least, most = len(value), kind.min_length, kind.max_length
        too_small = template("This is too short.")
        too_large = template("This is too long. Use at most {limit} characters.")
    elif isinstance(kind, (*_LISTS, types.DictType)) and isinstance(value, list | dict):
        size, least, most = len(value), kind.min_length, kind.max_length
        too_small, too_large = (
            template("Choose at least {limit}."),
            template("There may be at most {limit}."),
        )
    elif isinstance(kind, types.IntType | types.FloatType):
        try:
            size, least, most = float(value), cast(Any, kind.ge), cast(Any, kind.le)
        except (TypeError, ValueError):
            return None
        if isinstance(kind, types.IntType):
            least = least if kind.gt is None else kind.gt + 1
            most = most if kind.lt is None else kind.lt - 1
        too_small = template("This must be at least {limit}.")
        too_large = template("This must be at most {limit}.")
    else:
        return None
    if least is not None and size < least:
        return Message("field-below-limit", too_small, limit=least)
    if most is not None and size > most:
        return Message("field-above-limit", too_large, limit=most)
    return None


def _unreadable(path: str) -> FieldError:
    return FieldError(
        path,
        Message("field-unreadable", "Upfloat cannot read this value. Check how it is written."),
    )
