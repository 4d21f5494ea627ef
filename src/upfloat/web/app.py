"""The app: the shared routes, the pages and the API, behind the guards."""

from importlib import import_module
from typing import Any, cast

from litestar import Litestar, Router
from litestar.datastructures import State

from upfloat.desk.storage.folder import Folder
from upfloat.errors import InputError
from upfloat.language import render
from upfloat.messages import Message
from upfloat.web import action_routes, api, guards, pages, problems
from upfloat.web.addresses import with_prefix
from upfloat.web.context import DEPENDENCIES, Desk, DeskRequest
from upfloat.web.hall.context import Events
from upfloat.web.hall.public import PROJECTOR
from upfloat.web.language_middleware import with_reader
from upfloat.web.listener import Listener
from upfloat.web.readers import desk_reader
from upfloat.web.static_files import static_files

_SHORTEST_SECRET = 32
_MOST_FIELDS = 10_000


def create_app(
    folder: Folder,
    *,
    host: str = "127.0.0.1",
    secret: str | None = None,
    hall: Listener | None = None,
) -> Litestar:
    """Return the desk's app for a folder of events.

    `host` is where it will listen. Beyond loopback it must have a secret.

    Without `hall`, phones can be switched on but nothing listens for them.
    """
    if not (secret is None and guards.is_loopback(host)) and len(secret or "") < _SHORTEST_SECRET:
        raise InputError(
            Message(
                "secret-too-short",
                "The desk needs a secret of at least {least} characters.",
                least=_SHORTEST_SECRET,
            )
        )
    modules = [import_module(name) for name in pages.MODULES]
    routes = [
        route for module in (action_routes, *modules) for route in getattr(module, "ROUTES", ())
    ]
    routes += PROJECTOR
    previews = {
        name: preview
        for module in modules
        for name, preview in getattr(module, "PREVIEWS", {}).items()
    }
    desk = Desk(folder, previews, hall, is_on_network=secret is not None)
    app = Litestar(
        [Router("/", route_handlers=routes, include_in_schema=False), static_files(), *api.ROUTES],
        state=State({"desk": desk, "events": Events(folder)}),
        request_class=DeskRequest,
        dependencies=DEPENDENCIES,
        guards=[guards.admit],
        exception_handlers={Exception: cast(Any, problems.answer)},
        request_max_body_size=guards.REQUEST_LIMIT,
        multipart_form_part_limit=_MOST_FIELDS,
        type_encoders={Message: render},
        openapi_config=None,
        logging_config=None,
    )
    app.asgi_handler = guards.AuthMiddleware(app.asgi_handler, host, secret)
    app.asgi_handler = with_prefix(with_reader(app.asgi_handler, desk_reader))
    return app
