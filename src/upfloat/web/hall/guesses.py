"""A limit on guessing secrets, for each address by itself."""

import threading
import time
from hashlib import sha256

MOST_GUESSES = 20
WINDOW = 60  # seconds
_MOST_KEPT = 30_000


class Guesses:
    """The recent wrong guesses of each address.

    Phones behind one router share an address, so a link that has worked from it is let by.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._wrong: dict[str, list[float]] = {}
        self._proven: dict[bytes, None] = {}

    def allows(self, address: str, secret: str) -> bool:
        """Return whether this address may try this secret now."""
        with self._lock:
            return (
                len(self._recent(address)) < MOST_GUESSES or _mark(address, secret) in self._proven
            )

    def note(self, address: str, secret: str, *, is_right: bool) -> None:
        """Record that this address tried this secret."""
        with self._lock:
            if is_right:
                self._proven[_mark(address, secret)] = None
            elif _mark(address, secret) not in self._proven:  # a revoked link is no guess
                self._wrong[address] = [*self._recent(address), time.monotonic()]
            if len(self._wrong) > _MOST_KEPT:
                del self._wrong[next(iter(self._wrong))]
            if len(self._proven) > _MOST_KEPT:
                del self._proven[next(iter(self._proven))]

    def _recent(self, address: str) -> list[float]:
        since = time.monotonic() - WINDOW
        return [moment for moment in self._wrong.get(address, ()) if moment > since]


def _mark(address: str, secret: str) -> bytes:
    return sha256(repr((address, secret)).encode()).digest()
