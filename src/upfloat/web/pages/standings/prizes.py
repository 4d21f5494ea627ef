"""The prize list, beside who gets what."""

from litestar import get

from upfloat.desk.standings.prize_list import awards, current_text
from upfloat.errors import InputError
from upfloat.ranking.prizes.categories import MissingDateError
from upfloat.reports.cells import paragraphs
from upfloat.reports.prizes import method_of
from upfloat.web.context import SECTION, At, DeskRequest
from upfloat.web.render import Html, page

_EXAMPLE = "Overall: 100, 60, 40\nU1600 or unrated: 30, 20\nMethod: equal"  # not prose


@get(SECTION + "/prizes", sync_to_thread=True)
def prizes_page(request: DeskRequest, at: At) -> Html:
    """Show the prize list and who gets what."""
    report, problem, needs_date = None, "", False
    try:
        if at.section.prizes:
            report = awards(at.section)
            report = report._replace(footer=paragraphs(report.footer))
    except MissingDateError:
        needs_date = True
    except InputError as error:  # the event has changed since the list was checked
        problem = error.message
    return page(
        request,
        "standings/prizes.html",
        report=report,
        method=report and method_of(report),
        problem=problem,
        needs_date=needs_date,
        typed=current_text(at.section) or _EXAMPLE,
    )


ROUTES = [prizes_page]
