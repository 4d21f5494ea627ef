"""A section's FIDE mode: its log, the end of a manual pairing, and the way out."""

from litestar import get

from upfloat.desk import late
from upfloat.desk.fide import mode
from upfloat.web.context import At, Visit
from upfloat.web.render import TEMPLATES, Html, page


@get("/events/{name:str}/{section:int}/fide-mode", sync_to_thread=True)
def fide_mode_page(request: Visit, at: At) -> Html:
    return page(request, "setup/fide_mode.html", log=mode.log(at.section)[::-1])


# So that pages do not offer what the policy would refuse.
TEMPLATES.globals.update(is_round_closed=late.is_closed)

ROUTES = [fide_mode_page]
