"""The public pages' addresses. None of them reads the disk for itself."""

from typing import Any

from litestar import Request, Response, get
from litestar.params import FromPath
from litestar.response import Redirect, Stream

from upfloat.web.context import event_url
from upfloat.web.hall import live, projector
from upfloat.web.hall.context import Guest, hall_page
from upfloat.web.hall.site import INDEX
from upfloat.web.render import Html

_Anybody = Request[Any, Any, Any]


async def _watcher(request: _Anybody, name: str) -> live.Watcher:
    return await live.watcher(request.app.state.events, name)


@get("/", sync_to_thread=True)
def events(request: Guest) -> Html | Redirect:
    """List the events that are open to phones, or lead to the only one."""
    names = request.events.names()
    if len(names) == 1:
        return Redirect(event_url(names[0], INDEX))
    titles = {event_url(name, INDEX): request.events.open(name)[1].event.name for name in names}
    return hall_page("public/events.html", titles=titles)


@get("/events/{name:str}")
async def front(request: Guest, name: FromPath[str]) -> Redirect:
    """Lead to an event's list of names."""
    await (await _watcher(request, name)).current()
    return Redirect(event_url(name, INDEX))


@get("/events/{name:str}/{page:str}")
async def public_page(request: Guest, name: FromPath[str], page: FromPath[str]) -> Response[bytes]:
    """Show one of an event's public pages."""
    return await live.page_response(request, await _watcher(request, name), page)


@get("/events/{name:str}/projector")
async def projector_page(request: _Anybody, name: FromPath[str]) -> Response[bytes]:
    """Show the page for a projector."""
    page = projector.page_name(dict(request.query_params.items()))
    return await live.page_response(request, await _watcher(request, name), page)


@get("/events/{name:str}/live")
async def news(request: _Anybody, name: FromPath[str]) -> Stream:
    """Tell a browser whenever the public pages change."""
    return await live.news_response(request, await _watcher(request, name))


PROJECTOR = [projector_page, news]
"""The desk has these too, for a screen on its own computer."""
ROUTES = [events, front, public_page, *PROJECTOR]
