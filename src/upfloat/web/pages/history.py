"""Who changed what, and when."""

from litestar import get

from upfloat.web.context import At, Visit
from upfloat.web.render import Html, page


@get("/events/{name:str}/history", sync_to_thread=True)
def history(request: Visit, at: At) -> Html:
    return page(request, "history.html", entries=at.file.history())


ROUTES = [history]
