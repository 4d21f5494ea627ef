"""The event loop for Windows.

With Python's own, one client that hangs up while it is being accepted closes the listener for
good, and one that hangs up later prints a traceback. The other loop stops at 512 connections.
"""

import asyncio
import socket
import sys
from contextlib import suppress
from typing import Any

assert sys.platform == "win32"

# UNEXP_NET_ERR, NETNAME_DELETED, SEM_TIMEOUT, CONNECTION_ABORTED, and three of Winsock's
_HUNG_UP = (59, 64, 121, 1236, 10053, 10054, 10057)
_REST = 0.5  # seconds after any other failure, such as a lack of memory


def new_loop() -> asyncio.AbstractEventLoop:
    """Return an event loop that survives clients who hang up."""
    loop = asyncio.ProactorEventLoop(_Proactor())
    loop.set_exception_handler(_tell)
    return loop


class _Connection(socket.socket):
    def shutdown(self, how: int, /) -> None:
        with suppress(OSError):  # or the loop would not go on to close it
            super().shutdown(how)


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> "asyncio.Future[Any]":
        return asyncio.create_task(self._accepted(listener))

    async def _accepted(self, listener: socket.socket) -> tuple[socket.socket, Any]:
        while True:
            try:
                plain, address = await super().accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(0 if _is_hang_up(error) else _REST)
            else:
                connection = _Connection(plain.family, plain.type, plain.proto, plain.detach())
                connection.setblocking(False)
                return connection, address


def _is_hang_up(error: object) -> bool:
    return isinstance(error, OSError) and error.winerror in _HUNG_UP


def _tell(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not _is_hang_up(context.get("exception")):
        loop.default_exception_handler(context)
