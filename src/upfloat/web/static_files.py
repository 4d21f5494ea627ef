"""The route of the styles, scripts and pictures, for the desk and for the hall."""

import mimetypes

from litestar import Router
from litestar.datastructures import CacheControlHeader
from litestar.static_files import create_static_files_router

from upfloat.web.guards import PUBLIC
from upfloat.web.render import STATIC


def static_files() -> Router:
    # Windows may have other types in its registry, and the browser is told not to guess.
    """Return the route of the static files, which needs no secret."""
    for suffix, kind in (".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml"):
        mimetypes.add_type(kind, suffix)
    return create_static_files_router(
        "/static", [STATIC], opt=PUBLIC, cache_control=CacheControlHeader(max_age=86400)
    )
