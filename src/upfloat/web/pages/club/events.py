"""Which events count for the club, and who is who in them."""

from collections import Counter
from typing import Any

from litestar import get, post
from litestar.params import FromPath

from upfloat.desk.club.actions.members import import_event
from upfloat.desk.club.actions.settings import CountEvent, event_of
from upfloat.desk.club.matching import first_entries
from upfloat.desk.club.records import GUEST, Club
from upfloat.desk.club.results import read_results
from upfloat.desk.storage import listing
from upfloat.errors import InputError
from upfloat.web.context import DeskRequest
from upfloat.web.pages.club.shared import CLUB, club_page, perform
from upfloat.web.render import Html

_EVENTS = CLUB + "/events"


@get(_EVENTS, sync_to_thread=True)
def club_events(request: DeskRequest) -> Html:
    """Show the club's events with their open questions, and the events that could be added."""

    def values(club: Club) -> dict[str, Any]:
        folder = request.folder
        listed = (*listing.events_on(folder, "current"), *listing.events_on(folder, "archived"))
        titles = Counter(event.title for event in listed)
        others = {
            event.name: f"{event.title} · {folder.path_of(event.name).name}"
            if titles[event.title] > 1
            else event.title
            for event in listed
            if not (event.problem or club.event_id(event.name))
        }
        return {"results": read_results(folder, club), "others": others, "members": club.current()}

    return club_page(request, "club/events.html", values)


@post(_EVENTS, sync_to_thread=True)
def count_event(request: DeskRequest) -> Html:
    """Let an event count for the club, and make its players members if that is asked for."""
    name = request.fields.get("event")
    event = request.folder.open(name).state().event
    if request.fields.get("with_players") == "true":
        return perform(request, import_event(name, event))
    return perform(request, CountEvent(name=name, title=event.name, lots=event.lots))


@get(_EVENTS + "/{club_event:int}", sync_to_thread=True)
def who_is_who(request: DeskRequest, club_event: FromPath[int]) -> Html:
    """Show which member each player of an event is taken for, and let that be corrected."""

    def values(club: Club) -> dict[str, Any]:
        only = club._replace(events={club_event: event_of(club, club_event)})
        results = read_results(request.folder, only)
        if results.missing:
            raise InputError(*results.missing.values())
        return {
            "counted": results.events[club_event],
            "members": club.current(),
            "GUEST": GUEST,
            "first_entries": first_entries,
        }

    return club_page(request, "club/who_is_who.html", values)


ROUTES = [club_events, count_event, who_is_who]
