"""The language and the advice for whoever is reading now: one command's user, or one request's.

The engine never asks for it. It returns `Message`s, which a front end passes to `render`. Labels
and headings, which no program needs as data, are translated at once with `_`.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from upfloat.messages import Message, Remedy, Wording

if TYPE_CHECKING:
    from gettext import NullTranslations

LOCALE = os.path.join(os.path.dirname(__file__), "locale")
"""The folder of catalogues: LANGUAGE/LC_MESSAGES/upfloat.mo. The source's language is English."""

Adviser = Callable[[Remedy], Message | None]
"""Says how a remedy's setting is changed in one front end. None means that it cannot be."""


class Reader(Wording):
    """Somebody who reads one language in one front end."""

    def __init__(self, language: str = "en", adviser: Adviser | None = None) -> None:
        self.language, self.adviser = language, adviser
        self._catalogue = None if language == "en" else _catalogue(LOCALE, language)

    def translate(self, text: str) -> str:
        return self._catalogue.gettext(text) if self._catalogue and text else text

    def translate_plural(self, one: str, many: str, count: int | Fraction) -> str:
        whole = int(count) if count == int(count) else 2  # gettext counts only whole numbers
        if self._catalogue:
            return self._catalogue.ngettext(one, many, whole)
        return super().translate_plural(one, many, whole)

    def advice(self, remedy: Remedy) -> str:
        if not (remedy.setting and self.adviser):
            return self.text(remedy)
        how = self.adviser(remedy)
        return "" if how is None else f"{self.text(remedy)} {self.text(how)}".strip()


_reader: ContextVar[Reader] = ContextVar("reader", default=Reader())  # noqa: B039


@lru_cache(64)
def _catalogue(folder: str, language: str) -> "NullTranslations":
    from gettext import translation  # which English has no need to import

    return translation("upfloat", folder, [language], fallback=True)


@lru_cache(4)
def _languages(folder: str) -> dict[str, str]:
    """Return the names of the catalogues, and English, by their lower-case spelling."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return {name.lower(): name for name in ("en", *names)}


def best_language(wanted: Iterable[str]) -> str:
    """Return the first of these languages, such as "de-AT", that Upfloat has, or else English."""
    shipped = _languages(LOCALE)
    for tag in wanted:
        full = tag.lower().replace("-", "_")
        if found := shipped.get(full) or shipped.get(full.partition("_")[0]):
            return found
    return "en"


@contextmanager
def reading(reader: Reader) -> Iterator[None]:
    """Word everything for this reader, in this thread or task and those that it starts."""
    token = _reader.set(reader)
    try:
        yield
    finally:
        _reader.reset(token)


def current_reader() -> Reader:
    """Return whom the text is being written for."""
    return _reader.get()


def render(text: str) -> str:
    """Return a message as the current reader is to see it. Other text stays as it is."""
    return _reader.get().text(text)


def _(text: str) -> str:
    """Return a label in the current reader's language. Never call it while a module loads."""
    return _reader.get().translate(text)


def ngettext(one: str, many: str, count: int) -> str:
    """Return the form of a label that suits the count, in the current reader's language."""
    return _reader.get().translate_plural(one, many, count)
