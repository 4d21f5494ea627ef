"""Closing connections that never finish a request. uvicorn only times those that have made one."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

PATIENCE = 20.0
"""The seconds that a request's headers may take, and then each further part of its body."""
_PART = 1000  # bytes, so that a body cannot be kept open by sending a letter now and then


class ImpatientConnection(H11Protocol):
    """An HTTP connection that is closed when its client keeps the server waiting.

    The time that an answer takes does not count, so a stream of news stays open.
    """

    _timer: asyncio.TimerHandle | None = None
    _received = 0
    """The bytes that have come since the timer was started."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """Start timing the wait for the first request."""
        super().connection_made(transport)
        self._restart_timer()

    def data_received(self, data: bytes) -> None:
        """Give the client more time while a request's body keeps coming."""
        super().data_received(data)
        self._received += len(data)
        if self.conn.their_state is h11.SEND_BODY and self._received >= _PART:
            self._restart_timer()

    def on_response_complete(self) -> None:
        """Start timing the wait for the next request."""
        super().on_response_complete()
        self._restart_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        """Stop timing."""
        self._stop_timer()
        super().connection_lost(exc)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _restart_timer(self) -> None:
        self._stop_timer()
        self._received = 0
        if not self.transport.is_closing():
            self._timer = self.loop.call_later(PATIENCE, self._close_if_waiting)

    def _close_if_waiting(self) -> None:
        if self.flow.read_paused:  # then it is the client that is kept waiting
            self._restart_timer()
        elif self.conn.their_state in (h11.IDLE, h11.SEND_BODY):
            self.transport.close()
