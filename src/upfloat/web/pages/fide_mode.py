"""A section's FIDE mode: its log, the end of a manual pairing, and the way out."""

from litestar import get

from upfloat.desk.fide import mode
from upfloat.web.context import At, Visit
from upfloat.web.render import TEMPLATES, Html, page

TEMPLATES.globals.update(in_fide_mode=mode.is_on, open_by_hand=mode.open_by_hand)


@get("/events/{name:str}/{section:int}/fide-mode", sync_to_thread=True)
def fide_mode_page(request: Visit, at: At) -> Html:
    return page(request, "setup/fide_mode.html", log=mode.log(at.section)[::-1])


ROUTES = [fide_mode_page]
