"""A section's FIDE mode: its log, the end of a manual pairing, and the way out."""

from litestar import get

from upfloat.desk.fide import mode
from upfloat.web.context import At, Visit
from upfloat.web.render import Html, page


@get("/events/{name:str}/{section:int}/fide-mode", sync_to_thread=True)
def fide_mode_page(request: Visit, at: At) -> Html:
    return page(request, "setup/fide_mode.html", log=mode.log(at.section)[::-1])


ROUTES = [fide_mode_page]
