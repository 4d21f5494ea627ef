"""The one dialog that asks before an action: what it does, and any warnings of FIDE mode."""

from collections.abc import Sequence

from upfloat.desk.records.fide import FideWarning
from upfloat.web.context import DeskRequest
from upfloat.web.render import Html, dialog, page


def ask(
    request: DeskRequest,
    summary: str,
    notes: Sequence[str],
    warnings: Sequence[FideWarning],
    body: str | None = None,
) -> Html:
    """Ask before an action. The form sends the same fields again, with these warnings' keys."""
    answer, template = (dialog, "confirm.html") if request.is_htmx else (page, "confirm_page.html")
    return answer(request, template, summary=summary, notes=notes, warnings=warnings, body=body)
