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
from upfloat.web.collecting import collecting_between_requests
from upfloat.web.context import DEPENDENCIES, Desk, DeskRequest
from upfloat.web.hall.context import Events
from upfloat.web.hall.public import PROJECTOR
from upfloat.web.language_middleware import with_reader
from upfloat.web.listener import Listener
from upfloat.web.public_url import PublicUrl, behind_proxy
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
    arbiters: Listener | None = None,
    public_url: PublicUrl | None = None,
) -> Litestar:
    """Return the desk's app for a folder of events.

    `host` is where it will listen. Beyond loopback, or behind a proxy that offers it at
    `public_url`, it must have a secret.

    Without `hall`, phones can be switched on but nothing listens for them. The same goes for
    `arbiters` and their links, unless the desk is behind a proxy.
    """
    is_private = secret is None and public_url is None and guards.is_loopback(host)
    if not is_private and len(secret or "") < _SHORTEST_SECRET:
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
    routes += [*PROJECTOR, guards.join]
    previews = {
        name: preview
        for module in modules
        for name, preview in getattr(module, "PREVIEWS", {}).items()
    }
    desk = Desk(folder, previews, hall, arbiters, public_url, is_on_network=not is_private)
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
    guarded = guards.AuthMiddleware(app.asgi_handler, host, public_url, secret)
    outermost = behind_proxy(with_prefix(with_reader(guarded, desk_reader)), public_url)
    app.asgi_handler = collecting_between_requests(outermost)
    return app
