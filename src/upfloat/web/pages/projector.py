"""The projector, for a screen on the desk's own computer. Phones need not be on."""

from litestar import Response, get
from litestar.params import FromPath
from litestar.response import Stream

from upfloat.desk.event_file import EventFile, State
from upfloat.web.context import Visit
from upfloat.web.hall import live, projector


async def _watcher(request: Visit, name: str) -> live.Watcher:
    folder = request.folder

    def read(name: str) -> tuple[EventFile, State]:
        file = folder.open(name)
        return file, file.state()

    return await live.watcher(folder, name, read)


@get("/events/{name:str}/projector")
async def projector_page(request: Visit, name: FromPath[str]) -> Response[bytes]:
    page = projector.page_name(dict(request.query_params.items()))
    return await live.shown(request, await _watcher(request, name), page)


@get("/events/{name:str}/live")
async def news(request: Visit, name: FromPath[str]) -> Stream:
    return await live.streamed(request, await _watcher(request, name))


ROUTES = [projector_page, news]
