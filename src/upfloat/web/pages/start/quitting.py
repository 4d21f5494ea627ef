"""The Quit button, which ends a desk that has no window of its own to close."""

from collections.abc import Callable

from litestar import get, post

from upfloat.desk.errors import NotFoundError
from upfloat.messages import Message
from upfloat.web.context import DeskRequest
from upfloat.web.render import Html, dialog, page


def _stopper(request: DeskRequest) -> Callable[[], None]:
    """Return the function that stops the server, if this request may call it."""
    stop: Callable[[], None] | None = request.app.state.get("stop")
    if stop is None or not request.is_from_this_computer:
        raise NotFoundError(
            Message("quit-from-elsewhere", "You can quit only at the computer that runs Upfloat.")
        )
    return stop


@get("/quit", sync_to_thread=True)
def ask(request: DeskRequest) -> Html:
    """Open the dialog that asks whether to quit."""
    _stopper(request)
    hall = request.desk.hall
    return dialog(request, "quit/question.html", has_phones=bool(hall and hall.names))


@post("/quit", sync_to_thread=True)
def quit_desk(request: DeskRequest) -> Html:
    """Stop the server, which first finishes this request and any others that are under way."""
    _stopper(request)()
    return page(request, "quit/stopped.html")


ROUTES = [ask, quit_desk]
