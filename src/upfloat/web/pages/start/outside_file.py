"""The page for an event file that was opened from outside the folder of events."""

from urllib.parse import quote

from litestar import get, post
from litestar.params import FromPath

from upfloat.desk.storage import event_file, outside_files
from upfloat.desk.storage.folder import Arrival
from upfloat.language import _
from upfloat.web.context import DeskRequest, event_url
from upfloat.web.render import Html, page, redirect


@get("/opened/{ticket:str}", sync_to_thread=True)
def explain(request: DeskRequest, ticket: FromPath[str]) -> Html:
    """Say where this event's results will be saved, before anything is copied."""
    file = outside_files.file_for(ticket)
    return page(
        request,
        "outside_file.html",
        ticket=ticket,
        file=str(file),
        title=event_file.read(file).event.name,
        comparison=outside_files.compare(file, request.folder),
    )


@post("/opened/{ticket:str}", sync_to_thread=True)
def take_in(request: DeskRequest, ticket: FromPath[str]) -> Html:
    """Copy the file to the folder of events, or to the backups of the event that is there."""
    file = outside_files.file_for(ticket)
    event_file.read(file)  # which refuses a damaged file, and mends one that a crash has left
    return redirect_to_opened(request, request.folder.take_in(file.read_bytes(), file.name))


def redirect_to_opened(request: DeskRequest, arrival: Arrival) -> Html:
    """Lead to an event file that was opened, or to the choice between it and the one here."""
    if arrival.backup:
        notice = _(
            "You have this event already, and the copy differs from it. The copy is now among its "
            "backups: restore it, or open it as a separate event."
        )
        chosen = quote(arrival.backup.path.name)
        return redirect(request, f"{event_url(arrival.name, 'backups')}?chosen={chosen}", notice)
    same = _("You have this event already, exactly as it is in that file.")
    return redirect(request, event_url(arrival.name), same if arrival.was_here else None)


ROUTES = [explain, take_in]
