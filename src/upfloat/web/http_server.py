"""The uvicorn server, as the desk and the hall both set it up."""

import logging
import socket
import sys
from contextlib import nullcontext
from typing import Any

import uvicorn

from upfloat.web.connections import ImpatientConnection
from upfloat.web.hall import live
from upfloat.web.sockets import BACKLOG


def server_of(app: Any, *, hears_signals: bool = True, **more: Any) -> uvicorn.Server:
    """Return a server for the app, which ends the hall's streams when it shuts down."""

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
        backlog=BACKLOG,
        **more,
    )
    return Server(config)
