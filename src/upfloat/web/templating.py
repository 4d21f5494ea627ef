"""Jinja as every page has it. The quick page loads this in a browser, so it needs no server."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

import jinja2
from jinja2.ext import Extension
from jinja2.filters import sync_do_join
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context

from upfloat.language import LANGUAGE_TAGS, LANGUAGES, _, current_reader, ngettext, render
from upfloat.messages import Message
from upfloat.model import Player, PlayerId, Team, Tournament
from upfloat.reports.cells import local_points
from upfloat.reports.direction import isolated_html
from upfloat.reports.sides import side_headings
from upfloat.web.icons import icon
from upfloat.web.tables import minor, table_html


class _WithoutIndentation(Extension):
    """Joins a template's indented lines, so that its layout adds nothing to a long page."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_html = token.type == "data"
            yield token._replace(value=re.sub(r"\n? {2,}", " ", token.value)) if is_html else token


class _Context(Context):
    """Notes itself in the page's `_contexts`. The modules that Jinja keeps have no such list."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.parent.get("_contexts", []).append(self)


class _Template(jinja2.Template):
    def render(self, *args: Any, **kwargs: Any) -> str:
        """Return the HTML, in which no name can turn round the text that stands beside it."""
        contexts: list[Context] = []
        try:
            return isolated_html(super().render(*args, **kwargs, _contexts=contexts))
        finally:
            # A context and its macros hold each other, and with them all the values of the page,
            # which would wait for the garbage collector.
            while contexts:
                context = contexts.pop()
                context.parent, context.vars = {}, {}


def _for_the_reader(value: object) -> object:
    """Word each message that a template writes out."""
    return render(value) if isinstance(value, Message) else value


@jinja2.pass_eval_context
def _join(context: Any, items: Iterable[object], *args: Any, **options: Any) -> str:
    """Join as Jinja does, but word each message first, since the joined text is a plain one."""
    return sync_do_join(context, map(_for_the_reader, items), *args, **options)


def _wording_values(translate: Callable[..., str]) -> Callable[..., str]:
    """Return Jinja's gettext or ngettext, changed to word the messages that it fills in."""

    @jinja2.pass_context
    def translate_with_messages(context: Any, /, *texts: object, **values: object) -> str:
        worded = {name: _for_the_reader(value) for name, value in values.items()}
        return translate(context, *texts, **worded)

    return translate_with_messages


def environment() -> jinja2.Environment:
    """Return a Jinja environment that escapes all text, and words it for the current reader."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("upfloat.web"),
        autoescape=True,
        finalize=_for_the_reader,
        undefined=jinja2.StrictUndefined,
        extensions=["jinja2.ext.i18n", "jinja2.ext.do", _WithoutIndentation],
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.template_class = _Template
    templates.context_class = _Context
    templates.policies["ext.i18n.trimmed"] = True
    templates.install_gettext_callables(_, ngettext, newstyle=True)  # type: ignore[attr-defined]
    for name in ("gettext", "ngettext"):
        templates.globals[name] = _wording_values(cast(Callable[..., str], templates.globals[name]))
    templates.filters.update(join=_join)
    templates.globals.update(table_html=table_html, minor=minor, icon=icon)
    templates.globals.update(side_headings=side_headings, languages=LANGUAGES)
    templates.globals.update(language_tags=LANGUAGE_TAGS)
    templates.globals.update(language=lambda: LANGUAGE_TAGS[current_reader().language])
    templates.filters.update(render=render, points=local_points, any=any, options=_options)
    return templates


def _options(
    listed: Iterable[Player | Team], among: Tournament | None = None
) -> list[tuple[PlayerId, str]]:
    """Return players or teams as the options of `ui.select`, in order of name.

    Namesakes are told apart if `among` is given.
    """
    return [
        (entrant.id, among.shown_name(entrant.id) if among else entrant.name)
        for entrant in sorted(listed, key=lambda entrant: entrant.name.lower())
    ]
