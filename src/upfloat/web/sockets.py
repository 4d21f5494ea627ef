"""How the desk and the hall listen."""

import errno
import logging
import socket
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import uvicorn

_BACKLOG = 2048  # a whole hall may knock at once


def bound(host: str, ports: Sequence[int]) -> socket.socket:
    """Listening on the first of the ports that can be had. Raises `OSError`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, ports[0]), family=family, backlog=_BACKLOG)
    except TypeError as error:  # a name that cannot be encoded
        raise OSError(errno.EADDRNOTAVAIL, str(error)) from error
    except OSError:
        if len(ports) == 1:
            raise
        return bound(host, ports[1:])
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def is_taken(error: OSError) -> bool:
    """Whether the port is at fault, rather than the host."""
    return error.errno in (errno.EADDRINUSE, errno.EACCES)


def link_to(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def mark_of(folder: Path) -> str:
    """Return a digest by which a desk tells which folder it serves, without telling its name."""
    return sha256(bytes(folder.resolve())).hexdigest()


def server_of(app: Any, *, hears_signals: bool = True, **more: Any) -> "uvicorn.Server":
    import uvicorn

    from upfloat.web.connections import ImpatientConnection
    from upfloat.web.hall import live

    class Server(uvicorn.Server):
        def capture_signals(self) -> Any:
            return super().capture_signals() if hears_signals else nullcontext()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            live.hang_up()
            await super().shutdown(sockets)

    logging.getLogger("uvicorn.access").disabled = True  # it would hold secrets
    config = uvicorn.Config(
        app,
        loop="upfloat.web.windows_loop:new_loop" if sys.platform == "win32" else "auto",
        http=ImpatientConnection,
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=10,
        backlog=_BACKLOG,
        **more,
    )
    return Server(config)
