"""Settling ties, expelling, and the ratings that tie-breaks use."""

from typing import Any

from litestar import get
from litestar.params import FromPath

from upfloat.desk.errors import NotFoundError
from upfloat.desk.rating import ratings
from upfloat.desk.standings import ties
from upfloat.messages import Message
from upfloat.model.ties import LOTS, METHODS, PLAY_OFF
from upfloat.ranking.playoffs import took_part
from upfloat.ranking.standings import Standings, standings
from upfloat.web.context import SECTION, At, DeskRequest, EventContext
from upfloat.web.render import Html, dialog, page, redirect

_TIES = SECTION + "/standings/ties"


def ties_context(at: EventContext, table: Standings) -> dict[str, Any]:
    """Return the values for showing the ties in these standings, and for settling them."""
    can_settle = ties.can_settle(at.tournament, table)
    return {
        "table": table,
        "can_settle": can_settle,
        "shared": ties.shared(table) if can_settle else [],
        "took_part": took_part,
        "methods": ties.method_titles(),
    }


@get(_TIES, sync_to_thread=True)
def ties_page(request: DeskRequest, at: At) -> Html:
    """Show the ties, the expelled, and the ratings that tie-breaks use."""
    event = at.tournament
    table = standings(event)
    context = ties_context(at, table)
    return page(
        request,
        "standings/ties.html",
        levels=ties.levels(event, table) if context["can_settle"] else [],
        by_rating=ties.by_rating(event),
        advice=ties.advice(at.section),
        periods=[] if event.team_rules else ratings.periods(at.section),
        ratings_round=ties.ratings_round(at.section),
        **context,
    )


@get(_TIES + "/{entrant:int}", sync_to_thread=True)
def one_tie(request: DeskRequest, at: At, entrant: FromPath[int]) -> Html:
    """Open the dialog that settles the tie that this player or team is in."""
    if not request.is_htmx:
        return redirect(request, at.url("standings", "ties"))
    table = standings(at.tournament)
    context = ties_context(at, table)
    tie = ties.holding(context["shared"], entrant)
    level = ties.holding(ties.levels(at.tournament, table), entrant)
    method = request.fields.get("method", LOTS) if tie else PLAY_OFF
    if not (level and context["can_settle"] and method in METHODS):
        raise NotFoundError(
            Message("no-such-tie-now", "This tie no longer exists. Check the standings again.")
        )
    rows = level if method == PLAY_OFF else tie
    return dialog(request, "standings/tie.html", tie=tie, rows=rows, method=method, **context)


ROUTES = [ties_page, one_tie]
