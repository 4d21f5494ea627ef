"""Listening, and finding or stopping a desk that is running already."""

import http.client
import re
import secrets
import socket
import sqlite3
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from upfloat.desk.storage import places
from upfloat.errors import InputError
from upfloat.formats.files import write_atomically
from upfloat.language import _
from upfloat.messages import Message, Remedy
from upfloat.web.public_url import PublicUrl
from upfloat.web.sockets import bound, is_taken, link_to, mark_of

DEFAULT_PORT = 8064
_LOOPBACK = "127.0.0.1"
_NOTE = ".port"
"""The file that is in the folder of events while a desk runs on it."""
PATIENCE = 60
"""The seconds that a desk may take to start or to stop, on a slow computer."""


class AlreadyRunningError(InputError):
    """Another desk on this computer has the folder."""


def running(folder: Path, host: str = _LOOPBACK, wait: float = 5) -> str | None:
    """Return the link to a desk on this folder, if the port that is noted there answers."""
    with suppress(OSError, ValueError, OverflowError, http.client.HTTPException):
        port = int((folder / _NOTE).read_text("ascii"))
        with closing(http.client.HTTPConnection(_LOOPBACK, port, timeout=wait)) as connection:
            if host == _LOOPBACK:
                connection.request("GET", "/pulse")
                if connection.getresponse().getheader("Upfloat-Folder") == mark_of(folder):
                    return _link(host, port)
    return None


def stop(folder: Path) -> bool:
    """Press Quit at the desk on this folder, and wait for its end. Return whether one was running.

    Raise `AlreadyRunningError` if there is one that cannot be reached, or that does not end.
    """
    if link := running(folder):
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        with browser.open(f"{link}quit", timeout=PATIENCE) as question:
            token = re.findall(rb'name="csrf"\s+value="(\w+)"', question.read())[0]
        browser.open(f"{link}quit", b"csrf=" + token, timeout=PATIENCE).close()
    with _only_desk(folder, PATIENCE if link else 1):
        return link is not None


@contextmanager
def _only_desk(folder: Path, wait: float = 1) -> Iterator[None]:
    """Keep this computer from running a second desk on the folder, whatever its address.

    SQLite's lock works on every system, and ends with the process however that ends.
    """
    lock = places.state_folder() / "desks" / mark_of(folder)
    with ExitStack() as stack:
        try:
            lock.parent.mkdir(parents=True, exist_ok=True)
            database = stack.enter_context(closing(sqlite3.connect(lock, timeout=wait)))
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:  # a home that cannot be written stops no desk
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise AlreadyRunningError(
                    Message(
                        "desk-running",
                        "Upfloat is already running on {folder}. Use its page in the browser, or "
                        "end it with Quit there or with Ctrl-C in its window, and then try again.",
                        folder=str(folder),
                    )
                ) from None
        yield


def _link(host: str, port: int, secret: str | None = None) -> str:
    host = {"0.0.0.0": _LOOPBACK, "::": "::1"}.get(host, host)
    return f"{link_to(host, port)}/" + (f"?key={secret}" if secret else "")


def _listener(host: str, port: int | None) -> socket.socket:
    try:
        return bound(host, [DEFAULT_PORT, 0] if port is None else [port])
    except OSError as error:
        if port is not None and is_taken(error):
            raise InputError(
                Message(
                    "port-in-use",
                    "Port {port} is in use, or not allowed.",
                    port=port,
                    remedy=Remedy("Choose another, or give none.", setting="port"),
                )
            ) from error
        raise InputError(
            Message(
                "host-unusable",
                "Upfloat cannot listen on {host}.",
                host=host,
                remedy=Remedy("Give an address of this computer.", setting="host"),
            )
        ) from error


def open_browser(link: str) -> None:
    """Open the link in the user's browser, and wait only a moment for it.

    Some browsers do not return until they are closed.
    """
    opening = threading.Thread(target=webbrowser.open, args=(link,), daemon=True)
    opening.start()
    opening.join(1)


def _link_file(folder: Path) -> Path:
    """Return the file that holds the organiser's link to a desk behind a proxy."""
    return places.state_folder() / "organiser-links" / f"{mark_of(folder)[:16]}.txt"


def _lasting_secret(folder: Path, public_url: PublicUrl) -> str:
    """Return the secret of a desk behind a proxy, having written the link with it to its file."""
    file = _link_file(folder)
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    file.touch(0o600)  # which the file that replaces it keeps
    kept = re.search(r"\?key=([\w-]{32,})", file.read_text("ascii", "replace"))
    secret = kept[1] if kept else secrets.token_urlsafe(32)
    write_atomically(file, f"{public_url.link}/?key={secret}\n".encode())
    return secret


def _advice(host: str, *, has_secret: bool) -> list[str]:
    advice = [_("Keep this window open while you work. Press Ctrl-C to stop Upfloat.")]
    if has_secret:
        advice.append(_("Until then, whoever has this link can change your events."))
    if has_secret and host in ("0.0.0.0", "::"):
        advice.append(_("On other devices, put this computer’s network address in the link."))
    return advice


def serve_behind_proxy(
    path: Path,
    public_url: PublicUrl,
    announce: Callable[..., None],
    *,
    host: str,
    port: int | None,
    hall_host: str,
    hall_port: int | None,
) -> None:
    """Run the desk and the public pages for a reverse proxy, on ports that never change.

    A service's output is kept in a log, so `announce` is not given the secret.
    """
    from upfloat.desk.storage.folder import Folder
    from upfloat.web import listener as listeners
    from upfloat.web.app import create_app
    from upfloat.web.hall.process import serve_phones
    from upfloat.web.hall.uploader import Uploader
    from upfloat.web.http_server import server_of

    with _only_desk(path), _listener(host, DEFAULT_PORT if port is None else port) as listener:
        folder, secret = Folder(path), _lasting_secret(path, public_url)
        serve_hall = partial(serve_phones, public_url=public_url.for_hall)
        hall_port = listeners.DEFAULT_PORT if hall_port is None else hall_port
        hall = listeners.Listener(folder, hall_host, hall_port, serve_hall, public_url.for_hall)
        app = create_app(folder, host=host, secret=secret, hall=hall, public_url=public_url)
        app.state.uploader = Uploader(folder)
        with suppress(KeyboardInterrupt), hall, app.state.uploader:
            if not hall.port:
                raise InputError(hall.problem)
            passing = _("The proxy must pass {address}/ to {target}")
            desk_link = link_to(host, listener.getsockname()[1])
            announce(
                f"{public_url.link}/",
                passing.format(address=public_url.link, target=desk_link),
                passing.format(address=hall.link(), target=link_to(hall_host, hall.port)),
                _("The organiser’s secret link is in the file {file}").format(
                    file=_link_file(path)
                ),
            )
            server_of(app).run([listener])


def serve(
    path: Path,
    host: str,
    port: int | None,
    announce: Callable[..., None],
    *,
    hall_host: str = _LOOPBACK,
    hall_port: int | None = None,
) -> None:
    """Run the desk until it is told to quit. `announce` gets the link, and any lines to tell."""
    with _only_desk(path), _listener(host, port) as listener:
        address, port = listener.getsockname()[:2]
        with suppress(OSError):  # at once, so that a second double click finds this desk
            if host == _LOOPBACK:
                (path / _NOTE).write_text(str(port), "ascii")
        from upfloat.desk.storage.folder import Folder  # a second start need not wait for these
        from upfloat.web.app import create_app
        from upfloat.web.guards import is_loopback
        from upfloat.web.hall.process import serve_arbiters, serve_phones
        from upfloat.web.hall.uploader import Uploader
        from upfloat.web.http_server import server_of
        from upfloat.web.listener import ArbiterListener, Listener

        secret = None if is_loopback(host) and is_loopback(address) else secrets.token_urlsafe(32)
        folder = Folder(path)
        hall = Listener(folder, hall_host, hall_port, serve_phones)
        arbiters = ArbiterListener(folder, hall_host, 0 if hall_port == 0 else None, serve_arbiters)
        app = create_app(folder, host=host, secret=secret, hall=hall, arbiters=arbiters)
        server = server_of(app)
        app.state.stop = lambda: setattr(server, "should_exit", True)  # for the Quit button
        advice = _advice(host, has_secret=secret is not None)
        app.state.uploader = Uploader(folder)
        with suppress(KeyboardInterrupt), hall, arbiters, app.state.uploader:
            advice += [
                _("Other arbiters can join {name} from the network.").format(name=name)
                for name in arbiters.names
            ]
            advice += [
                _("Phones are switched on for {name}.").format(name=name) for name in hall.names
            ]
            announce(_link(host, port, secret), *advice)
            server.run([listener])
        with suppress(OSError):
            if (path / _NOTE).read_text("ascii") == str(port):
                (path / _NOTE).unlink()
