"""Listing, duplicating, archiving, deleting and restoring whole events."""

from typing import Annotated, Any

from litestar import get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from upfloat.desk.actions.base import Text
from upfloat.desk.setup import copying
from upfloat.desk.storage.listing import Shelf, events_on
from upfloat.language import render
from upfloat.web.api.events import Who
from upfloat.web.api.shapes import answers
from upfloat.web.context import EVENT, DeskRequest, plain_name

_ROUTE: dict[str, Any] = {
    "status_code": 200,
    "sync_to_thread": True,
    "tags": ["The desk"],  # not prose
    "responses": answers(None, 404, 422, 507),
}


class EventSummary(Struct):
    """An event as a list shows it."""

    name: str
    title: str
    sections: int
    players: int
    teams: int
    is_finished: bool
    changed: Annotated[str, Meta(description="The time of its last change.")]
    problem: Annotated[str, Meta(description="Why its file cannot be read, or else empty.")]


class DuplicateOrder(Struct, forbid_unknown_fields=True):
    """The copy to make of an event."""

    title: Annotated[Text, Meta(description="By default the original's, with (copy).")] = ""
    with_results: Annotated[bool, Meta(description="If not, only settings and players.")] = False
    who: Who = ""


class EventPlace(Struct):
    """Where an event is now."""

    name: Annotated[str, Meta(description="It is a new one only if the old one was taken.")]
    shelf: Shelf


def _place(request: DeskRequest, name: str) -> EventPlace:
    return EventPlace(name, "archived" if name in request.folder.archived_names() else "current")


@get("/shelves/{shelf:str}", operation_id="listShelf", **_ROUTE)
def summaries(request: DeskRequest, shelf: FromPath[Shelf]) -> list[EventSummary]:
    """List the current, archived or deleted events, the latest changed first."""
    return [
        EventSummary(*event._replace(problem=render(event.problem)))
        for event in events_on(request.folder, shelf)
    ]


@post(EVENT + "/duplicate", operation_id="duplicateEvent", **_ROUTE)
def duplicate(
    request: DeskRequest, name: FromPath[str], data: JSONBody[DuplicateOrder]
) -> EventPlace:
    """Make a copy. It has phones off, and none of the original's links or backups."""
    who = plain_name(data.who) or request.who
    copy = copying.duplicate(request.folder, name, data.title, who, with_results=data.with_results)
    return _place(request, copy)


@post(EVENT + "/archive", operation_id="archiveEvent", **_ROUTE)
def archive(request: DeskRequest, name: FromPath[str]) -> EventPlace:
    """Take the event off the first page, and switch its phones off. It can still be used."""
    request.folder.set_archived(name, is_archived=True)
    return _place(request, name)


@post(EVENT + "/unarchive", operation_id="unarchiveEvent", **_ROUTE)
def unarchive(request: DeskRequest, name: FromPath[str]) -> EventPlace:
    """Bring the event back from the archive."""
    request.folder.set_archived(name, is_archived=False)
    return _place(request, name)


@post(EVENT + "/delete", operation_id="deleteEvent", **_ROUTE)
def delete(request: DeskRequest, name: FromPath[str]) -> EventPlace:
    """Move the event to the bin, and switch its phones off. Its backups stay."""
    return EventPlace(request.folder.move_to_bin(name), "bin")


@post(EVENT + "/undelete", operation_id="undeleteEvent", **_ROUTE)
def undelete(request: DeskRequest, name: FromPath[str]) -> EventPlace:
    """Bring the event back from the bin. It never replaces another event."""
    return _place(request, request.folder.restore_from_bin(name))


ROUTES = [summaries, duplicate, archive, unarchive, delete, undelete]
