"""Listening, and finding a desk that is running already."""

import errno
import http.client
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

from upfloat.errors import InputError

DEFAULT_PORT = 8064
_LOOPBACK = "127.0.0.1"
_NOTE = ".port"
"""In the folder, while a desk runs on it."""


def mark_of(folder: Path) -> str:
    """A desk tells which folder it has by this, without telling its name."""
    return sha256(bytes(folder.resolve())).hexdigest()


def running(folder: Path, host: str) -> str | None:
    """The link to a desk on this folder. Only the port that it has noted there is asked."""
    with suppress(OSError, ValueError, OverflowError, http.client.HTTPException):
        port = int((folder / _NOTE).read_text())
        with closing(http.client.HTTPConnection(_LOOPBACK, port, timeout=5)) as connection:
            if host == _LOOPBACK:
                connection.request("GET", "/pulse")
                if connection.getresponse().getheader("Upfloat-Folder") == mark_of(folder):
                    return _link(host, port)
    return None


def _link(host: str, port: int, secret: str | None = None) -> str:
    host = {"0.0.0.0": _LOOPBACK, "::": "::1"}.get(host, host)
    address = f"[{host}]" if ":" in host else host
    return f"http://{address}:{port}/" + (f"?key={secret}" if secret else "")


def _listener(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, DEFAULT_PORT if port is None else port), family=family
        )
    except (OSError, TypeError) as error:
        if port is None:
            return _listener(host, 0)
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            raise InputError(
                f"Port {port} is in use, or not allowed. Choose another, or leave --port out."
            ) from error
        raise InputError(
            f"Upfloat cannot listen on {host}. Give --host an address of this computer."
        ) from error
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def open_browser(link: str) -> None:
    """Some browsers do not return until they are closed."""
    opening = threading.Thread(target=webbrowser.open, args=(link,), daemon=True)
    opening.start()
    opening.join(1)


def serve(path: Path, host: str, port: int | None, announce: Callable[..., None]) -> None:
    """Until it is interrupted. `announce` gets the link, and any further lines to tell."""
    with _listener(host, port) as listener:
        import uvicorn  # a second start need not wait for these

        from upfloat.desk.folder import Folder
        from upfloat.web.app import create_app
        from upfloat.web.guards import is_loopback

        bound, port = listener.getsockname()[:2]
        secret = None if is_loopback(host) and is_loopback(bound) else secrets.token_urlsafe(32)
        config = uvicorn.Config(
            create_app(Folder(path), host=host, secret=secret),
            log_config=None,
            access_log=False,  # which would hold the secret
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=10,
        )
        advice = ["Keep this window open while you work. Ctrl-C ends it."]
        if secret:
            advice.append("Until then, whoever has this link can change your events.")
        if secret and host in ("0.0.0.0", "::"):
            advice.append("On other devices, put this computer’s network address in the link.")
        with suppress(OSError):
            if host == _LOOPBACK:
                (path / _NOTE).write_text(str(port))
        with suppress(KeyboardInterrupt):
            announce(_link(host, port, secret), *advice)
            uvicorn.Server(config).run([listener])
        with suppress(OSError):
            if (path / _NOTE).read_text() == str(port):
                (path / _NOTE).unlink()
