"""Every result, in ranking order."""

from litestar import get

from upfloat.reports.crosstable import crosstable_report
from upfloat.web.context import SECTION, At, DeskRequest
from upfloat.web.pages.standings.shared import StandingsView
from upfloat.web.render import Html, page


@get(SECTION + "/crosstable", sync_to_thread=True)
def crosstable_page(request: DeskRequest, at: At) -> Html:
    """Show the crosstable."""
    shown = StandingsView(at)
    [whole] = crosstable_report(shown.table).tables
    return page(request, "standings/crosstable.html", shown=shown, window=shown.window(whole))


ROUTES = [crosstable_page]
