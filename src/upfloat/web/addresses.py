"""The desk's addresses, which begin with a prefix when it is served from a subfolder.

Routes and `request.url.path` never have the prefix. All that is sent to the browser has it.
"""

from contextvars import ContextVar
from typing import TYPE_CHECKING
from urllib.parse import quote

if TYPE_CHECKING:
    from litestar.types import ASGIApp, Receive, Scope, Send

_PREFIX = ContextVar("prefix", default="")


def desk_url(path: str) -> str:
    """Return the address by which the browser reaches a route, as in `desk_url("/manual")`."""
    return _PREFIX.get() + path


def with_prefix(app: "ASGIApp") -> "ASGIApp":
    """Wrap an app, so that it sees paths without ASGI's `root_path`, and `desk_url` adds that."""

    async def answer(scope: "Scope", receive: "Receive", send: "Send") -> None:
        prefix = scope.get("root_path", "").rstrip("/")
        if prefix and f"{scope['path']}/".startswith(f"{prefix}/"):
            scope["path"] = scope["path"].removeprefix(prefix) or "/"
        scope["root_path"] = ""
        before = _PREFIX.set(quote(prefix))
        try:
            await app(scope, receive, send)
        finally:
            _PREFIX.reset(before)

    return answer
