"""Making, showing and revoking the links by which other arbiters join an event."""

from typing import Annotated

import msgspec
from litestar import get, post
from litestar.params import FromPath

from upfloat.desk.errors import NotFoundError
from upfloat.desk.hall.links import Links
from upfloat.errors import InputError
from upfloat.language import _
from upfloat.messages import Message
from upfloat.web.context import LONGEST_NAME, SECTION, At, DeskRequest, plain_name
from upfloat.web.flash_messages import FlashMessage
from upfloat.web.forms import EMPTY_FIELD, FieldError
from upfloat.web.guards import join_path
from upfloat.web.pages.hall import qr_code
from upfloat.web.render import Html, flash, page, redirect
from upfloat.web.sockets import link_to

_ARBITERS = SECTION + "/hall/arbiters"


class _NewArbiter(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_NAME)]
    results_only: bool = False


def _follow_links(request: DeskRequest) -> None:
    """Start or stop listening for arbiters, as the links now require."""
    if listener := request.desk.arbiters:
        listener.follow()


def _desk_links(request: DeskRequest) -> list[str]:
    """Return each address at which another device may reach the desk, the likeliest first."""
    if request.desk.public_url:
        return [request.desk.public_url.link]
    _follow_links(request)
    listener = request.desk.arbiters
    if not (listener and (port := listener.port)):
        return []
    return [link_to(network.address, port) for network in listener.networks()]


@post(_ARBITERS, sync_to_thread=True)
def add_arbiter(request: DeskRequest, at: At) -> Html:
    """Make an arbiter's link, and lead to its page."""
    if not request.may_share:
        raise InputError(
            Message(
                "arbiter-link-from-elsewhere",
                "Links for arbiters can be made only at the computer that runs Upfloat.",
            )
        )
    asked = request.fields.read(_NewArbiter)
    if not (name := plain_name(asked.name)):
        raise FieldError("name", EMPTY_FIELD)
    permit = Links(at.file).add_arbiter(name, results_only=asked.results_only)
    return redirect(request, at.url("hall", "arbiters", permit.salt))


@get(_ARBITERS + "/{salt:str}", sync_to_thread=True)
def arbiter_link(request: DeskRequest, at: At, salt: FromPath[str]) -> Html:
    """Show one arbiter's link with its QR code."""
    links = Links(at.file)
    for permit, code in links.arbiter_codes().items():
        if permit.salt == salt:
            urls = [desk + join_path(at.name, code) for desk in _desk_links(request)]
            return page(request, "hall/arbiter_link.html", permit=permit, urls=urls, code=qr_code)
    raise NotFoundError(Message("no-such-link", "There is no such link. It may have been revoked."))


@post(_ARBITERS + "/revoke", sync_to_thread=True)
def revoke_arbiter(request: DeskRequest, at: At) -> Html:
    """Revoke an arbiter's link. There is no undo, since a link that has leaked must stay dead."""
    Links(at.file).revoke_arbiter(request.fields.get("link"))
    _follow_links(request)
    said = _("The link has been revoked. Anything that was entered with it is kept.")
    return flash(request, FlashMessage(said), at.url("hall"))


ROUTES = [add_arbiter, arbiter_link, revoke_arbiter]
