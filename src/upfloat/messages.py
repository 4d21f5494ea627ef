"""What Upfloat tells people, kept as data so that each front end can word it for its reader.

A template is one or more whole English sentences, and is also the key of its translations. It has
`{name}` for a parameter, `{name!r}` for a quoted one and `{name:,}` for a large number. A tuple is
written as "a, b and c", or else with `:or`, `:commas`, `:semicolons`, `:sentences` or `:lines`.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import isfinite
from typing import Any, NamedTuple, Self

MOST_NAMED = 8
"""How many items a sentence lists before it only counts the rest."""

_FIELD = re.compile(r"\{(\w+)(!r|:[a-z,]+)?\}")
_SEPARATORS = {":commas": ", ", ":semicolons": "; ", ":sentences": " ", ":lines": "\n"}
_LONGEST_QUOTATION = 100
_LARGEST_STORED = 1_000_000


def template(text: str) -> str:
    """Mark a text for translation where it is written, if it is used somewhere else."""
    return text


def plural_templates(one: str, many: str) -> tuple[str, str]:
    """Mark the two templates of a `Message.plural`. A catalogue must have them as one entry."""
    return one, many


def as_decimal(number: int | Fraction) -> Decimal:
    """Return a fraction as a decimal. One that would never end, such as 1/3, gets two places."""
    if 10**18 % number.denominator:
        number = round(Fraction(number), 2)
    return Decimal(number.numerator) / number.denominator


class Place(NamedTuple):
    """Where in the input a problem lies. What is not known is empty."""

    source: str = ""
    """The name of the file, or of the box that the text was typed in."""
    sheet: str = ""
    line: int | None = None
    row: int | None = None
    column: int | str | None = None
    last_column: int | None = None
    key: str = ""
    """The path to a value in JSON, such as "players[2].rating", or the name of a field."""


class Message(str):
    """Whole sentences for people, with the data that they were made from.

    As a `str` it is readable English. `code` stays the same when the wording changes, `params` has
    the values in the sentences, `place` says where the problem is, and `remedy` how to mend it.
    """

    code: str
    template: str
    plural_template: str
    params: Mapping[str, Any]
    place: Place | None
    remedy: "Remedy | None"
    _parts: "_Parts"

    def __new__(
        cls,
        code: str,
        template: str,
        /,
        *,
        place: Place | None = None,
        remedy: "Remedy | None" = None,
        **params: object,
    ) -> Self:
        return cls._made(_Parts(code, template, "", params, place, remedy))

    @classmethod
    def plural(
        cls,
        code: str,
        one: str,
        many: str,
        /,
        count: int | Fraction,
        *,
        place: Place | None = None,
        remedy: "Remedy | None" = None,
        **params: object,
    ) -> Self:
        """Make a message whose wording depends on its parameter `count`."""
        return cls._made(_Parts(code, one, many, {"count": count, **params}, place, remedy))

    @classmethod
    def _made(cls, parts: "_Parts") -> Self:
        message = str.__new__(cls, ENGLISH.write(parts))
        message._parts = parts
        message.code, message.params = parts.code, parts.params
        message.template, message.plural_template = parts.template, parts.plural_template
        message.place, message.remedy = parts.place, parts.remedy
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return self._made, (self._parts,)

    def at(self, place: Place | None) -> Self:
        """Return the same message about another place."""
        return self._made(self._parts._replace(place=place))

    def with_remedy(self, remedy: "Remedy | None") -> Self:
        """Return the same message with other advice, or with none."""
        return self._made(self._parts._replace(remedy=remedy))

    def walk(self) -> Iterator["Message"]:
        """Yield this message, and all those in its parameters and its remedy."""
        yield self
        for value in (*self.params.values(), self.remedy):
            for item in value if isinstance(value, tuple | list) else (value,):
                if isinstance(item, Message):
                    yield from item.walk()

    @property
    def ids(self) -> tuple[Any, ...]:
        """The caller's own ids of the players or teams that it names, in order."""
        return tuple(dict.fromkeys(part.id for part in self.walk() if isinstance(part, Named)))

    def renamed(self, rename: Callable[["Named"], "Named"]) -> "Message":
        """Return the message with each player or team in it named anew."""

        def changed(value: Any) -> Any:
            if isinstance(value, tuple | list):
                return tuple(map(changed, value))
            return value.renamed(rename) if isinstance(value, Message) else value

        if isinstance(self, Named):
            return rename(self)
        params = {name: changed(value) for name, value in self.params.items()}
        return self._made(self._parts._replace(params=params, remedy=changed(self.remedy)))

    def to_data(self) -> dict[str, Any]:
        """Return the message as JSON-ready data.

        The template goes with it, so that a stored message can be shown after its code is retired.
        """
        known = self.place._asdict().items() if self.place else ()
        data = {
            "code": self.code,
            "template": self.template,
            "plural": self.plural_template,
            "params": {name: _plain(value) for name, value in self.params.items()},
            "place": {key: value for key, value in known if value not in (None, "")},
            "remedy": _plain(self.remedy),
        }
        return {key: value for key, value in data.items() if value}

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "Message":
        """Return the message that `to_data` described."""
        if _written_size(data) > _LARGEST_STORED:
            raise ValueError("a stored message is too long")
        if not (data["code"] and data["template"]):  # it could not be stored again
            raise ValueError("a stored message is empty")
        kinds: dict[str, type[Message]] = {"named": Named, "remedy": Remedy}
        kind = kinds.get(data["code"], Message)
        params = {name: _revived(value) for name, value in data.get("params", {}).items()}
        place = Place(**data["place"]) if "place" in data else None
        remedy = _revived(data.get("remedy"))
        return kind._made(
            _Parts(data["code"], data["template"], data.get("plural", ""), params, place, remedy)
        )


class Remedy(Message):
    """What the reader can do about a problem, in words that suit every front end.

    If it is to change a `setting`, perhaps to the value `set_to`, each front end adds how that is
    done there: by an option of the command line, a page of the desk or a field of the API.
    """

    def __new__(cls, template: str, /, **params: object) -> Self:
        return cls._made(_Parts("remedy", template, "", params, None, None))

    @property
    def setting(self) -> str:
        """The name of the setting to change, or an empty string."""
        return str(self.params.get("setting", ""))


class Named(Message):
    """A player or a team in a sentence, as "Novak, Ana (4)". It keeps the caller's id.

    One who has been removed from the list has no number.
    """

    def __new__(cls, id: object, name: str, number: int | None, *, is_team: bool = False) -> Self:
        nameless = template("Team {number}") if is_team else template("Player {number}")
        text = template("{name} ({number})") if name else nameless
        if number is None:
            removed = template("a removed team") if is_team else template("a removed player")
            text = "{name}" if name else removed
        params = {"id": id, "name": name, "number": number, "is_team": is_team}
        return cls._made(_Parts("named", text, "", params, None, None))

    @property
    def id(self) -> Any:
        """The id by which the caller knows the player or team."""
        return self.params["id"]

    def number_first(self) -> Self:
        """Return the name as "4 (Novak, Ana)", the form in the stored notes of standings."""
        text = template("{number} ({name})") if self.params["name"] else "{number}"
        return self._made(self._parts._replace(template=text))


class _Parts(NamedTuple):
    code: str
    template: str
    plural_template: str
    params: Mapping[str, Any]
    place: Place | None
    remedy: Remedy | None


class Wording:
    """Turns messages into plain English. A front end overrides how it translates and advises."""

    def translate(self, text: str) -> str:
        """Return a template in the reader's language."""
        return text

    def translate_plural(self, one: str, many: str, count: int | Fraction) -> str:
        """Return the template that suits the count, in the reader's language."""
        return one if count == 1 else many

    def number(self, value: Decimal | float, *, is_grouped: bool) -> str:
        """Return a number in the reader's notation, with its thousands in groups if asked."""
        return f"{value:,}" if is_grouped else str(value)

    def conjoin(self, items: Sequence[str], *, is_choice: bool) -> str:
        """Return two or more items as "a, b and c", or for a choice as "a, b or c"."""
        return f"{', '.join(items[:-1])} {'or' if is_choice else 'and'} {items[-1]}"  # not prose

    def advice(self, remedy: Remedy) -> str:
        """Return what the reader can do, or an empty string if it cannot be done here."""
        return self.text(remedy)

    def text(self, text: str) -> str:
        """Return a message in this wording. Any other text is the user's, and stays as it is."""
        if isinstance(text, Message) and self is not ENGLISH:
            return self.write(text._parts)
        return text

    def write(self, parts: _Parts) -> str:
        """Fill in a template, and put its place before it and its remedy after it."""
        if parts.plural_template:
            count = parts.params["count"]
            text = self.translate_plural(parts.template, parts.plural_template, count)
        else:
            text = self.translate(parts.template)
        text = self._fill(text, parts.params)
        if parts.remedy is not None:
            text = f"{text} {self.advice(parts.remedy)}".strip()
        place = parts.place and self._place(parts.place)
        return f"{place}: {text}" if place else text

    def _fill(self, text: str, params: Mapping[str, Any]) -> str:
        """Put the values in. `str.format` would let a template from a file reach into objects."""
        filled, fields = _split(text)
        for name, form, following in fields:
            value = params[name]
            is_plain = form is None and type(value) in (str, int)
            filled = f"{filled}{value if is_plain else self._value(value, form)}{following}"
        return filled

    def _value(self, value: object, form: str | None) -> str:
        if isinstance(value, Remedy):
            return self.advice(value)
        if form == "!r":
            quoted = repr(value)
            is_long = len(quoted) > _LONGEST_QUOTATION
            return f"{quoted[:_LONGEST_QUOTATION]}..." if is_long else quoted
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, tuple | list):
            return self._list([self._value(item, None) for item in value], form)
        if isinstance(value, Fraction):
            value = as_decimal(value)
        if isinstance(value, Decimal | float) or (isinstance(value, int) and form == ":,"):
            return self.number(value, is_grouped=form == ":,")
        return str(value)

    def _list(self, items: Sequence[str], form: str | None) -> str:
        if form in _SEPARATORS or len(items) < 2:
            return _SEPARATORS.get(form or "", "").join(filter(None, items))
        if any("," in item for item in items):
            items = "; ".join(items[:-1]), items[-1]
        return self.conjoin(items, is_choice=form == ":or")

    def _place(self, place: Place) -> str:
        columns = template("columns {column}-{last_column}")
        labels = (
            (place.sheet, template("sheet {sheet!r}")),
            (place.line, template("line {line}")),
            (place.row, template("row {row}")),
            (place.column, columns if place.last_column else template("column {column}")),
        )
        values = place._asdict()
        inside = ", ".join(self._fill(self.translate(text), values) for has, text in labels if has)
        if not place.source:
            inside = inside[:1].upper() + inside[1:]
        return ", ".join(filter(None, (self.text(place.source), inside, place.key)))


ENGLISH = Wording()


@lru_cache(4096)
def _split(text: str) -> tuple[str, tuple[tuple[str, str | None, str], ...]]:
    """Return a template's opening text, and each field's name and form with the text after it."""
    opening, *rest = _FIELD.split(text)
    return opening, tuple(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


def sentences(*messages: str | None) -> Message:
    """Join whole sentences into a paragraph, leaving out any None."""
    parts = tuple(filter(None, messages))
    if len(parts) == 1 and isinstance(parts[0], Message):
        return parts[0]
    return Message("sentences", "{parts:sentences}", parts=parts)


def lines(*messages: str | None) -> Message:
    """Join whole sentences with each on a line of its own, leaving out any None."""
    return Message("lines", "{parts:lines}", parts=tuple(filter(None, messages)))


def some_of(
    items: Sequence[Any], name: Callable[[Any], object] | None = None
) -> tuple[object, ...]:
    """Return the first few items for a sentence to list, with a count of the rest."""
    shown = [name(item) if name else item for item in items[:MOST_NAMED]]
    if len(items) > MOST_NAMED:
        shown.append(Message("more", "{count} more", count=len(items) - MOST_NAMED))
    return tuple(shown)


def _plain(value: object) -> Any:
    """Return a parameter as JSON-ready data."""
    if isinstance(value, Message):
        return value.to_data()
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else float(value)
    if value is None or type(value) in (int, bool) or (type(value) is float and isfinite(value)):
        return value
    return str(value)


def _written_size(value: Any) -> int:
    """Estimate the length of stored data once written, which repeated fields multiply."""
    if isinstance(value, list):
        return 1 + sum(map(_written_size, value))
    if not isinstance(value, dict):
        return 1 + len(str(value))
    sizes = {name: _written_size(param) for name, param in value.get("params", {}).items()}
    text = value["template"] + value.get("plural", "")
    filled = sum(sizes[name] for name, _form in _FIELD.findall(text))
    return 1 + len(text) + filled + _written_size(value.get("remedy"))


def _revived(value: Any) -> Any:
    """Return the parameter that `_plain` made this of."""
    if isinstance(value, list):
        return tuple(map(_revived, value))
    return Message.from_data(value) if isinstance(value, dict) else value
