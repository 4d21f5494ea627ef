"""Jinja as every page has it. The quick page loads this in a browser, so it needs no server."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import jinja2

from upfloat.desk import text
from upfloat.model import Player, PlayerId, Team
from upfloat.model.points import show_points
from upfloat.pairing.systems import has_colours
from upfloat.reports.direction import isolated_html
from upfloat.reports.sides import side_headings
from upfloat.web.tables import minor, table_html


class _Template(jinja2.Template):
    def render(self, *args: Any, **kwargs: Any) -> str:
        """Return the HTML, in which no name can turn round the text that stands beside it."""
        return isolated_html(super().render(*args, **kwargs))


def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("upfloat.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        extensions=["jinja2.ext.i18n", "jinja2.ext.do"],
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.template_class = _Template
    templates.policies["ext.i18n.trimmed"] = True
    templates.install_gettext_translations(text.TRANSLATIONS, newstyle=True)  # type: ignore[attr-defined]
    templates.globals.update(table_html=table_html, minor=minor, has_colours=has_colours)
    templates.globals.update(side_headings=partial(side_headings, _=text.TRANSLATIONS.gettext))
    templates.filters.update(points=show_points, any=any, options=_options)
    return templates


def _options(listed: Iterable[Player | Team]) -> list[tuple[PlayerId, str]]:
    """For `ui.select`, by name."""
    return [(it.id, it.name) for it in sorted(listed, key=lambda it: it.name.lower())]
