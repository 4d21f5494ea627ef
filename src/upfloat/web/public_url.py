"""The address at which a reverse proxy offers the desk and the public pages."""

import re
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from upfloat.errors import InputError
from upfloat.messages import Message

if TYPE_CHECKING:
    from litestar.types import ASGIApp, Receive, Scope, Send

_FORM = re.compile(
    r"https://(?P<name>[a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(?::(?P<port>\d{1,5}))?"
    r"(?P<prefix>(?:/[\w~-][\w.~-]*)*)/?",
    re.ASCII | re.IGNORECASE,
)
_HTTPS_PORT, _LAST_PORT = 443, 65535
_TRUSTED_PROXIES = ["127.0.0.1", "::1"]


class PublicUrl(NamedTuple):
    """An HTTPS address, such as https://example.org/chess."""

    host: str
    """The name and any port, as a browser sends them in the Host header."""
    prefix: str
    """The path without a final slash. It is empty for the root."""

    @property
    def origin(self) -> str:
        """The address without its path, as a browser sends it in the Origin header."""
        return f"https://{self.host}"

    @property
    def link(self) -> str:
        """The whole address, without a final slash."""
        return self.origin + self.prefix

    @property
    def for_hall(self) -> "PublicUrl":
        """The address of the public pages, which the proxy passes to the hall's own port."""
        return self._replace(prefix=f"{self.prefix}/hall")


def parse_public_url(text: str) -> PublicUrl:
    """Return the address that was typed. Raise `InputError` if a desk cannot be served at it."""
    found = _FORM.fullmatch(text.strip())
    port = int(found["port"] or _HTTPS_PORT) if found else 0
    if not found or not 1 <= port <= _LAST_PORT:
        raise InputError(
            Message(
                "public-url-unusable",
                "“{address}” cannot be the public address. Give one that starts with https:// and "
                "has only a host name, a port and a path in plain letters and digits, such as "
                "https://example.org/chess.",
                address=text,
            )
        )
    name = found["name"].lower()
    return PublicUrl(name if port == _HTTPS_PORT else f"{name}:{port}", found["prefix"])


def behind_proxy(app: "ASGIApp", public_url: PublicUrl | None) -> "ASGIApp":
    """Wrap an app, so that it sees the public path prefix and each visitor's own address.

    Only a proxy on this computer is believed about the address. Without `public_url` the app is
    returned as it is.
    """
    if public_url is None:
        return app
    from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

    async def answer(scope: "Scope", receive: "Receive", send: "Send") -> None:
        scope["root_path"] = public_url.prefix
        await app(scope, receive, send)

    return cast("ASGIApp", ProxyHeadersMiddleware(cast(Any, answer), _TRUSTED_PROXIES))
