"""Keeping the garbage collector out of work that makes many objects and hardly any cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from litestar.types import ASGIApp, Receive, Scope, Send


@contextmanager
def without_collecting() -> Iterator[None]:
    """Pause the collector. Whoever paused it resumes it, so overlapping pauses cannot add up."""
    if was_enabled := gc.isenabled():  # or another thread might resume it just before this pause
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def collecting_between_requests(app: ASGIApp) -> ASGIApp:
    """Return the app with the collector paused while it answers. It must not have streams.

    A big event's page makes enough objects to start several passes, and frees them all at its end.
    """

    async def paused(scope: Scope, receive: Receive, send: Send) -> None:
        with without_collecting():
            await app(scope, receive, send)

    return paused
