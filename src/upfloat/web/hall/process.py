"""What the processes that answer phones and other arbiters do."""

import gc
import secrets
import socket
import sys
from pathlib import Path

from upfloat.desk.storage.folder import Folder
from upfloat.web.public_url import PublicUrl

_MOST_FILES = 10_240  # as many as macOS gives
_OWN_FILES = 150  # of those, kept from the phones


def serve_phones(
    path: Path, host: str, listener: socket.socket, public_url: PublicUrl | None = None
) -> None:
    """Serve the hall's pages for a folder of events on this socket, until the process is killed."""
    from upfloat.web.hall.app import create_hall_app  # slow, so only once Ctrl-C is ignored
    from upfloat.web.http_server import server_of

    gc.set_threshold(100_000)
    sys.setswitchinterval(0.001)  # a thread that has an event's file locked must not wait its turn
    app = create_hall_app(Folder(path), host=host, public_url=public_url)
    server_of(app, hears_signals=False, limit_concurrency=_most_connections()).run([listener])


def serve_arbiters(path: Path, host: str, listener: socket.socket) -> None:
    """Serve the desk on this socket to those who have an arbiter's link, until it is killed.

    Nobody is told its secret, so nobody is the organiser here.
    """
    from upfloat.web.app import create_app
    from upfloat.web.http_server import server_of

    gc.set_threshold(100_000)
    app = create_app(Folder(path), host=host, secret=secrets.token_urlsafe(32))
    server_of(app, hears_signals=False, limit_concurrency=_most_connections()).run([listener])


def _most_connections() -> int:
    """Raise the limit of open files, and return how many connections it allows.

    Systems allow 256 or 1,024 until more are asked for.
    """
    most = _MOST_FILES
    if sys.platform != "win32":  # where uvicorn's loop uses no select(), and so has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = most if hard == resource.RLIM_INFINITY else min(most, hard)
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
        except (OSError, ValueError):
            most = soft
    return max(most - _OWN_FILES, most // 2)
