"""A report as a download, on this browser's paper, and never with an empty box unannounced."""

from typing import Any

from litestar import Response

from upfloat.desk.output.paper import MEDIA_TYPES, PAPERS, ReportRenderer
from upfloat.reports.cells import paragraphs
from upfloat.reports.table import Report
from upfloat.web.context import EventContext
from upfloat.web.flash_messages import FlashMessage
from upfloat.web.render import download, page

PAPER_COOKIE = "upfloat-paper"


def renderer_for(at: EventContext) -> ReportRenderer:
    """Return the renderer for this event, with the size of paper that this browser has chosen."""
    asked = at.request.fields.get("paper"), at.request.cookies.get(PAPER_COOKIE)
    paper = next((name for name in asked if name and name in PAPERS), "a4")
    return ReportRenderer(at.revision, paper, str(at.request.folder.path / "fonts"), at.tournament)


def for_the_desk(report: Report) -> Report:
    """Return the report with its footer in paragraphs, not broken into a terminal's lines."""
    return report._replace(footer=paragraphs(report.footer))


def printed(at: EventContext, report: Report, name: str, layout: str = "table") -> Response[Any]:
    """Send a report as a file, in the form that the suffix of its `name` gives."""
    form = name.rpartition(".")[2]
    return send_rendered(at, name, *renderer_for(at).render(for_the_desk(report), form, layout))


def send_rendered(
    at: EventContext, name: str, content: bytes, warnings: list[str]
) -> Response[Any]:
    """Send a rendered file, or first a page with its warnings about letters that will not print."""
    request, renderer, form = at.request, renderer_for(at), name.rpartition(".")[2]
    if warnings and request.method != "GET":  # which cannot be asked again
        request.desk.flashes.put(request.token, FlashMessage(warnings[0], tuple(warnings[1:])))
    elif warnings and not request.fields.get("anyway"):
        anyway = f"?{request.url.query}&anyway=1".replace("?&", "?")
        return page(
            request, "print/letters.html", warnings=warnings, anyway=anyway, renderer=renderer
        )
    return download(content, name, MEDIA_TYPES[form])
