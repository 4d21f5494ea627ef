"""The manual, with its pictures and example files, and a search. It needs no internet."""

from litestar import MediaType, Response, get
from litestar.params import FromPath

from upfloat.desk.errors import NotFoundError
from upfloat.messages import Message
from upfloat.web import manual
from upfloat.web.context import DeskRequest
from upfloat.web.render import Html, download, page

_LONGEST_QUERY = 100
_MOST_FOUND = 30


@get("/manual", sync_to_thread=True)
def contents(request: DeskRequest) -> Html:
    """Show the manual's contents, or what a search finds."""
    if query := request.fields.get("find").strip()[:_LONGEST_QUERY]:
        found = manual.search(query)
        return page(request, "manual/found.html", query=query, found=found, most=_MOST_FOUND)
    return page(request, "manual/page.html", page=manual.page(manual.CONTENTS))


@get("/manual/{part:path}", sync_to_thread=True)
def read(request: DeskRequest, part: FromPath[str]) -> Html | Response[bytes]:
    """Show a page of the manual, or send one of its pictures or example files."""
    name = part.strip("/")
    if not (file := manual.files().get(name)):
        raise NotFoundError(Message("no-such-manual-page", "The manual has no such page."))
    if file.suffix == ".md":
        return page(request, "manual/page.html", page=manual.page(name))
    if file.suffix == ".png":
        return Response(file.read_bytes(), media_type="image/png")
    return download(file.read_bytes(), file.name, MediaType.TEXT)


ROUTES = [contents, read]
