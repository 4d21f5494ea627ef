"""The middleware that words each answer for the reader of its request."""

from collections.abc import Callable

from litestar.datastructures import Headers
from litestar.types import ASGIApp, Receive, Scope, Send

from upfloat.language import Reader, reading


def with_reader(app: ASGIApp, reader_of: Callable[[str, str], Reader]) -> ASGIApp:
    """Wrap an app. `reader_of` is given a request's path and its Accept-Language header."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        wanted = Headers.from_scope(scope).get("accept-language", "")
        with reading(reader_of(scope["path"], wanted)):
            await app(scope, receive, send)

    return answer
