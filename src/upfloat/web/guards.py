"""Who is let in. No other web site in the same browser can read or change an event."""

import hmac
import re
import secrets
import socket
from collections.abc import Mapping
from hashlib import sha256
from ipaddress import ip_address
from typing import Any, cast
from urllib.parse import quote

from litestar import Request, Response, get
from litestar.concurrency import sync_to_thread
from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie, Headers, UploadFile
from litestar.enums import ScopeType
from litestar.handlers import BaseRouteHandler
from litestar.params import FromPath
from litestar.types import ASGIApp, Receive, Scope, Send
from litestar.types import Message as AsgiMessage

from upfloat.desk.hall.links import Links
from upfloat.desk.storage import permits
from upfloat.desk.storage.permits import ArbiterPermit
from upfloat.language import _
from upfloat.messages import Message
from upfloat.web.addresses import desk_url
from upfloat.web.context import PROXY_HEADERS, DeskRequest, event_url
from upfloat.web.forms import Form, Upload
from upfloat.web.public_url import PublicUrl
from upfloat.web.rights import LINK_ENDED, JoinedArbiter, RefusedError

REQUEST_LIMIT = 4 * 10**6
UPLOAD_LIMIT = 200 * 10**6
"""The largest upload, in bytes. A handler that takes files says
`request_max_body_size=UPLOAD_LIMIT`."""
PUBLIC = {"public": True}
"""The `opt` of a route that needs no secret."""
STREAMS = {"streams": True}
"""The `opt` of a route that reads its own body, and whose token comes in the header."""

_Added = list[tuple[str, str]]
"""The headers that an answer is to get."""

_BROWSER_COOKIE = "upfloat-browser"
_A_YEAR = 365 * 24 * 60 * 60
_SAFE = ("GET", "HEAD")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "same-origin",  # with none at all, our own forms would have no Origin
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cache-control": "no-store",
}


def is_loopback(host: str) -> bool:
    """Return whether a host name or an address means this computer only."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def is_api(scope: Scope) -> bool:
    """Return whether a request is for the JSON API."""
    return (scope["path"] + "/").startswith("/api/")


def cookie(name: str, value: str) -> str:
    """Return the Set-Cookie header of a cookie that lasts a year and is hidden from scripts."""
    lasting = Cookie(
        name, value=value, path=desk_url("/"), max_age=_A_YEAR, httponly=True, samesite="lax"
    )
    return lasting.to_header(header="").strip()


def too_large(request: Request[Any, Any, Any]) -> Message:
    """Return the message for a body that is past its route's limit."""
    limit = request.route_handler.resolve_request_max_body_size() or REQUEST_LIMIT
    return Message(
        "request-too-large", "That is too large. The limit is {size} MB.", size=limit // 10**6
    )


class OriginMiddleware:
    """A wrapper that refuses other sites' requests, and adds security headers to every answer.

    It wraps the whole app, so that errors and unknown addresses are covered too.
    """

    def __init__(
        self,
        app: ASGIApp,
        host: str,
        public_url: PublicUrl | None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self._public_url = public_url
        self._app, self._headers = app, {**_HEADERS, **(headers or {})}
        self._is_local = is_loopback(host)
        self._names = {"localhost", host.lower()}
        if not self._is_local:
            own = socket.gethostname().lower()
            self._names |= {own, f"{own.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.HTTP:
            return await self._app(scope, receive, send)
        added = list(self._headers.items())

        async def sending(message: AsgiMessage) -> None:
            if message["type"] == "http.response.start":
                own = list(message["headers"])
                named = {name.lower() for name, _value in own} - {b"set-cookie"}
                more = ((name.encode(), value.encode()) for name, value in added)
                message["headers"] = own + [header for header in more if header[0] not in named]
                if self._public_url:
                    message["headers"] = [_secured(*header) for header in message["headers"]]
            await send(message)

        if refusal := self._refusal(scope["method"], Headers.from_scope(scope)):
            return await send_plain(sending, 403, refusal)
        return await self._enter(scope, receive, sending, added)

    async def _enter(self, scope: Scope, receive: Receive, send: Send, added: _Added) -> None:
        await self._app(scope, receive, send)

    def _refusal(self, method: str, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        origin = self._public_url.origin if self._public_url else f"http://{host}"
        if not (self._is_ours(host) or (self._public_url and host == self._public_url.host)):
            return _(
                "Upfloat cannot be opened at this address. Use the address that it showed when it "
                "started."
            )
        is_link = method in _SAFE and (
            (headers.get("sec-fetch-mode"), headers.get("sec-fetch-dest"))
            == ("navigate", "document")
        )
        is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if (is_foreign and not is_link) or headers.get("origin") not in (None, origin):
            return _("Upfloat does not take requests from other web sites.")
        return None

    def _is_ours(self, host: str) -> bool:
        """Return whether a Host header names this server.

        Another site can make its name point here, but cannot have a bare address as its name.
        """
        found = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?", host)
        name = (found[1] or found[2]) if found else ""
        try:
            return ip_address(name).is_loopback or not self._is_local
        except ValueError:
            return bool(name) and name in self._names


class AuthMiddleware(OriginMiddleware):
    """The desk's middleware, which also tells browsers apart and checks the secret, if any."""

    def __init__(
        self, app: ASGIApp, host: str, public_url: PublicUrl | None, secret: str | None
    ) -> None:
        super().__init__(app, host, public_url)
        self._secret = secret

    def _refusal(self, method: str, headers: Headers) -> str | None:
        if self._secret is None and any(name in headers for name in PROXY_HEADERS):
            return _(
                "This desk is only for the computer that it runs on. To use it behind a proxy, "
                "start it with its public address, as the manual says under “Hosting”."
            )
        return super()._refusal(method, headers)

    async def _enter(self, scope: Scope, receive: Receive, send: Send, added: _Added) -> None:
        request = DeskRequest(scope)
        browser = request.cookies.get(_BROWSER_COOKIE, "")
        request.state.is_stranger = not re.fullmatch("[0-9a-f]{64}", browser)
        if request.state.is_stranger:
            browser = secrets.token_hex(32)
        # It rests on the cookie alone, so a page that is open outlives a restart of the server.
        request.state.token = sha256(browser.encode()).hexdigest()
        if request.state.is_stranger and request.method == "GET" and not is_api(scope):
            added.append(("set-cookie", cookie(_BROWSER_COOKIE, browser)))
        request.state.is_admitted = self._is_admitted(request)
        if self._secret and _same(request.query_params.get("key", ""), self._secret):
            ticket = _ticket(request, self._secret)
            added += [("set-cookie", cookie(_cookie_name(request, "key"), ticket))]
            added += [("location", desk_url("/"))]
            return await send_plain(send, 303, "")
        joined_event, _arbiter_ticket = _arbiter_cookie(request)
        if joined_event and scope["path"] == "/" and not request.state.is_admitted:
            added += [("location", event_url(joined_event))]
            return await send_plain(send, 303, "")
        return await self._app(scope, receive, send)

    def _is_admitted(self, request: DeskRequest) -> bool:
        """Return whether the request is the organiser's."""
        if self._secret is None:
            return True
        scheme, _space, bearer = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return _same(bearer, self._secret)
        shown = request.cookies.get(_cookie_name(request, "key"), "")
        return _same(shown, _ticket(request, self._secret))


def _secured(name: bytes, value: bytes) -> tuple[bytes, bytes]:
    """Return a header as it is, unless it sets a cookie, which is then kept to HTTPS."""
    return name, value + b"; Secure" if name.lower() == b"set-cookie" else value


def _cookie_name(request: DeskRequest, purpose: str) -> str:
    """Return a cookie's name. It has the port, since two desks may run on one computer."""
    port = request.headers["host"].rpartition(":")[2]
    return f"upfloat-{purpose}-{port if port.isdigit() else 80}"


def _ticket(request: DeskRequest, secret: str) -> str:
    """Return the cookie's value, which admits only the computer that this request came from.

    A browser sends its cookies to every port of an address, so other servers there see this one.
    They cannot work the secret out from it, or use it from an address of their own. Over HTTPS
    only the holder of the certificate sees it, so there it follows a phone from network to network.
    """
    address = request.client.host if request.client and not request.desk.public_url else ""
    return hmac.new(secret.encode(), address.encode(), sha256).hexdigest()


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode("utf-8", "replace"), right.encode())


def join_path(name: str, code: str) -> str:
    """Return the address at which an arbiter joins an event, without any prefix."""
    return f"/join/{quote(name, safe='')}/{code}"


def _arbiter_codes(request: DeskRequest, name: str) -> dict[ArbiterPermit, str]:
    """Return the secrets of an event's arbiters. No file without a permit is opened."""
    folder = request.folder
    if name in folder.names() and permits.arbiters(folder.path_of(name)):
        return Links(folder.open(name)).arbiter_codes()
    return {}


@get("/join/{name:str}/{code:str}", opt=PUBLIC, sync_to_thread=True)
def join(request: DeskRequest, name: FromPath[str], code: FromPath[str]) -> Response[str]:
    """Exchange an arbiter's link for a cookie, and lead to the event."""
    if not any(_same(code, right) for right in _arbiter_codes(request, name).values()):
        raise RefusedError(
            401,
            Message(
                "arbiter-link-not-working",
                "This link does not work. Ask the organiser for a new one.",
            ),
        )
    value = f"{_ticket(request, code)}{quote(name, safe='')}"
    headers = {"Set-Cookie": cookie(_cookie_name(request, "arbiter"), value)}
    return Response("", status_code=303, headers=headers | {"Location": event_url(name)})


def _arbiter_cookie(request: DeskRequest) -> tuple[str, str]:
    """Return the event that this browser has joined and its ticket, or two empty strings."""
    value = request.cookies.get(_cookie_name(request, "arbiter"), "")
    found = re.fullmatch("(?P<ticket>[0-9a-f]{64})(?P<event>.+)", value)
    return (found["event"], found["ticket"]) if found else ("", "")


async def _joined_arbiter(request: DeskRequest) -> JoinedArbiter:
    """Return the arbiter whom the cookie admits. Each request looks, so revoking acts at once."""
    name, ticket = _arbiter_cookie(request)
    if not name:
        raise RefusedError(
            401,
            Message(
                "secret-missing",
                "Open Upfloat with the link that it showed when it started. If you are helping at "
                "an event, use the link that the organiser gave you.",
            ),
        )
    for permit, code in (await sync_to_thread(_arbiter_codes, request, name)).items():
        if _same(ticket, _ticket(request, code)):
            return JoinedArbiter(name, permit)
    raise RefusedError(401, LINK_ENDED)


async def send_plain(send: Send, status: int, text: str, *more: tuple[bytes, bytes]) -> None:
    """Answer with plain text, and any further headers."""
    headers = [(b"content-type", b"text/plain; charset=utf-8"), *more]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode(), "more_body": False})


async def admit(connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler) -> None:
    """Raise unless the request may reach its handler, and read its form if it may.

    The secret, or an arbiter's link and its limits, is checked before any of the body is read.
    """
    request = DeskRequest(connection.scope, connection.receive)
    if not (request.state.is_admitted or handler.opt.get("public")):
        arbiter = request.state.arbiter = await _joined_arbiter(request)
        route, event = request.scope["path_template"], request.path_params.get("name")
        arbiter.require_route(request.method, route, event)
    if request.method in _SAFE:
        return
    if is_api(request.scope):
        if request.content_type[0] != "application/json":
            raise RefusedError(
                415,
                Message("not-json-request", "Send JSON, with the Content-Type application/json."),
            )
        await request.body()
        return
    form = request.fields if handler.opt.get("streams") else await _form(request)
    if not _same(request.headers.get("x-csrf-token") or form.get("csrf"), request.token):
        raise RefusedError(
            403,
            Message(
                "token-missing",
                "Nothing was saved. Allow cookies for this page, and reload it.",
            ),
        )
    request.state.fields = form


async def _form(request: DeskRequest) -> Form:
    if request.content_type[0] != "multipart/form-data":
        await request.body()  # which holds it to the limit, whatever it is
    pairs, files = [], {}
    for name, value in cast(Any, await request.form()).multi_items():
        if not isinstance(value, UploadFile):
            pairs.append((name, value or ""))
            continue
        if value.filename:
            files[name] = Upload(value.filename, await value.read())
        await value.close()
    return Form(pairs, files)
