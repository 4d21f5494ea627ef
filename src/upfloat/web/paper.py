"""A report as a download, on this browser's paper, and never with an empty box unannounced."""

from typing import Any

from litestar import Response

from upfloat.desk.output.paper import MEDIA_TYPES, PAPERS, Press
from upfloat.reports.cells import unwrapped
from upfloat.reports.table import Report
from upfloat.web.context import EventContext
from upfloat.web.flash_messages import FlashMessage
from upfloat.web.messages import reworded
from upfloat.web.render import download, page

PAPER_COOKIE = "upfloat-paper"


def press_of(at: EventContext) -> Press:
    asked = at.request.fields.get("paper"), at.request.cookies.get(PAPER_COOKIE)
    paper = next((it for it in asked if it and it in PAPERS), "a4")
    return Press(at.revision, paper, str(at.request.folder.path / "fonts"), at.tournament)


def for_the_desk(report: Report) -> Report:
    """Without the sentences on the command line's flags."""
    return report._replace(footer=[reworded(line) for line in unwrapped(report.footer)])


def printed(at: EventContext, report: Report, name: str, layout: str = "table") -> Response[Any]:
    """The suffix of the file's `name` gives its form."""
    request, press, form = at.request, press_of(at), name.rpartition(".")[2]
    content, warnings = press.run(for_the_desk(report), form, layout)
    if warnings and request.method != "GET":  # which cannot be asked again
        request.desk.flashes.put(request.token, FlashMessage(warnings[0], tuple(warnings[1:])))
    elif warnings and not request.fields.get("anyway"):
        anyway = f"?{request.url.query}&anyway=1".replace("?&", "?")
        return page(request, "print/letters.html", warnings=warnings, anyway=anyway, press=press)
    return download(content, name, MEDIA_TYPES[form])
