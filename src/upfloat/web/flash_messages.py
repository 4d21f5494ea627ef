"""The message that tells what an action did, and where it waits for the browser's next page."""

from typing import NamedTuple

_MOST_WAITING = 1000


class FlashMessage(NamedTuple):
    """What a page shows, once, about the action that led to it."""

    text: str
    notes: tuple[str, ...] = ()
    undo: str | None = None
    """The address that takes the action back."""
    is_undo: bool = False


class FlashStore:
    """The message for each browser's next page. The oldest are forgotten if there are too many."""

    def __init__(self) -> None:
        self._waiting: dict[str, FlashMessage] = {}

    def put(self, browser: str, message: FlashMessage) -> None:
        """Keep a message for this browser, in place of any that it has not seen."""
        self._waiting[browser] = message
        for oldest in list(self._waiting)[:-_MOST_WAITING]:
            self._waiting.pop(oldest, None)

    def take(self, browser: str) -> FlashMessage | None:
        """Return this browser's message, if it has one, and forget it."""
        return self._waiting.pop(browser, None)
