"""The hall's app. It has no route of the desk's, so no mistake in a guard can open one."""

from typing import Any, cast

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.exceptions import HTTPException

from upfloat.desk.errors import NotFoundError, log_fault
from upfloat.desk.storage.folder import Folder
from upfloat.errors import UpfloatError
from upfloat.messages import Message
from upfloat.web import guards
from upfloat.web.addresses import with_prefix
from upfloat.web.hall import phones, public
from upfloat.web.hall.context import Guest, OpenEvents, hall_page
from upfloat.web.hall.guesses import Guesses
from upfloat.web.hall.rate_limit import RateLimit
from upfloat.web.language_middleware import with_reader
from upfloat.web.problems import UNREADABLE_REQUEST
from upfloat.web.public_url import PublicUrl, behind_proxy
from upfloat.web.readers import hall_reader
from upfloat.web.render import Html
from upfloat.web.rights import RefusedError
from upfloat.web.static_files import static_files

_REQUEST_LIMIT = 4000  # bytes
_HEADERS = {"referrer-policy": "strict-origin"}  # an address here may hold a secret


def create_hall_app(
    folder: Folder, *, host: str = "127.0.0.1", public_url: PublicUrl | None = None
) -> Litestar:
    """Return the app for phones. It will listen on `host`, and any proxy at `public_url`."""
    app = Litestar(
        [Router("/", route_handlers=[*public.ROUTES, *phones.ROUTES]), static_files()],
        state=State({"events": OpenEvents(folder), "guesses": Guesses()}),
        request_class=Guest,
        exception_handlers={Exception: cast(Any, _answer)},
        request_max_body_size=_REQUEST_LIMIT,
        openapi_config=None,
        logging_config=None,
    )
    guarded = guards.OriginMiddleware(RateLimit(app.asgi_handler), host, public_url, _HEADERS)
    app.asgi_handler = behind_proxy(with_prefix(with_reader(guarded, hall_reader)), public_url)
    return app


def _answer(request: Guest, error: Exception) -> Html:
    """Answer an error with a page for the public.

    Only a refusal is told in its own words: others may name a file, or quote a private field.
    """
    status = error.status_code if isinstance(error, HTTPException) else 500
    if isinstance(error, RefusedError):
        status, said = error.status, error.message
    elif isinstance(error, NotFoundError) or status in (404, 405):
        status, said = (
            404,
            Message(
                "page-not-shared", "There is no such page, or the arbiter has switched phones off."
            ),
        )
    elif status < 500:
        said = UNREADABLE_REQUEST
    elif isinstance(error, UpfloatError):
        status, said = (
            503,
            Message(
                "page-unavailable", "This cannot be shown just now. Try again, or tell the arbiter."
            ),
        )
    else:
        log_fault(error)
        said = Message("hall-fault", "Something went wrong in Upfloat. Please tell the arbiter.")
    is_result = request.method == "POST" and status < 500
    return hall_page(
        "phones/problem.html",
        status=status,
        said=said,
        is_missing=status == 404,
        is_result=is_result,
    )
