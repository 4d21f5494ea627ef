"""A limit on the requests of each address, which a whole hall behind one router does not reach."""

import time
from collections import Counter
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from litestar.types import ASGIApp, Receive, Scope, Send

from upfloat.language import _
from upfloat.web.guards import send_plain

BURST = 20_000
"""The requests that may come at once. A phone's first visit makes fewer than ten."""
PER_SECOND = 600
"""The rate at which that allowance comes back. Results cause at most 100 fetches a second."""
MOST_OPEN = 3000
"""The requests that may be unanswered at one time. Each visible page keeps one open for news."""
_MOST_ADDRESSES = 30_000
_HOUSEHOLD_BITS = 64  # one connection to the internet has all the IPv6 addresses of such a network


class RateLimit:
    """A wrapper that answers 429 to an address that has used up its allowance."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._allowances: dict[str, tuple[float, float]] = {}
        """What each address had left, and when. The one that has been quiet longest is first."""
        self._open = Counter[str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client = scope.get("client")
        sender = _sender(client[0] if client else "")
        if self._open[sender] >= MOST_OPEN or not self._spend_one(sender):
            said = _("Too many requests have come from your network. Try again in a moment.")
            return await send_plain(send, 429, said, (b"retry-after", b"5"))
        self._open[sender] += 1
        try:
            return await self._app(scope, receive, send)
        finally:
            self._open[sender] -= 1
            if not self._open[sender]:
                del self._open[sender]

    def _spend_one(self, sender: str) -> bool:
        """Take one request from the sender's allowance, and return whether there was one."""
        now = time.monotonic()
        left, then = self._allowances.pop(sender, (BURST, now))
        left = min(BURST, left + (now - then) * PER_SECOND)
        self._allowances[sender] = (left - 1 if left >= 1 else left), now
        if len(self._allowances) > _MOST_ADDRESSES:
            del self._allowances[next(iter(self._allowances))]
        return left >= 1


def _sender(address: str) -> str:
    """Return what an address is counted as: itself, or for IPv6 its network."""
    if ":" in address:
        with suppress(ValueError):
            parsed = IPv6Address(address)
            network = IPv6Network((int(parsed), _HOUSEHOLD_BITS), strict=False)
            return str(parsed.ipv4_mapped or network)
    return address
