"""Files for other programs."""

from litestar import Response, get
from litestar.params import FromPath

from upfloat.desk import exports, tables
from upfloat.web.context import At, Visit
from upfloat.web.pages.standings_shared import choice_of
from upfloat.web.render import Html, download, page


@get("/events/{name:str}/{section:int}/export", sync_to_thread=True)
def export_page(request: Visit, at: At) -> Html:
    event = at.tournament.entrants
    games = sum(len(event.unfinished(number + 1)) for number in range(event.rounds_paired))
    return page(request, "tables/export.html", views=tables.views(at.tournament), open_games=games)


@get("/events/{name:str}/{section:int}/export/{what:str}", sync_to_thread=True)
def export_file(at: At, what: FromPath[str]) -> Response[bytes]:
    if what.endswith(".csv"):
        table = what.removesuffix(".csv")
        return download(*exports.table_file(at.event, at.section, table, choice_of(at)))
    return download(*exports.tournament_file(at.event, at.section, what))


ROUTES = [export_page, export_file]
