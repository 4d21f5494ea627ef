"""What the club's pages share: their frame, doing any action on the club, and undoing it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from litestar import post
from litestar.params import FromPath

from upfloat.desk.club.actions import CLUB_ACTIONS
from upfloat.desk.club.actions.base import ClubAction
from upfloat.desk.club.records import Club, Member
from upfloat.desk.errors import MissingFileError, NotFoundError, UnreadableFileError
from upfloat.desk.storage import history
from upfloat.desk.storage.club_file import ClubApplied
from upfloat.language import _, current_reader
from upfloat.messages import Message
from upfloat.model.dates import as_date
from upfloat.web.addresses import desk_url
from upfloat.web.confirm_dialog import ask
from upfloat.web.context import DeskRequest
from upfloat.web.flash_messages import FlashMessage
from upfloat.web.pages.backups import to_the_minute
from upfloat.web.render import Html, local, page, redirect

CLUB = "/club"


def club_url(*parts: object) -> str:
    """Return the address of a page of the club, as in `club_url("members", 7)`."""
    return "/".join([desk_url(CLUB), *map(str, parts)])


def local_day(text: str) -> str:
    """Return a date as the reader writes it. One that names no certain day stays as it is."""
    return current_reader().stated_day(as_date(text))


def marks_of(member: Member) -> str:
    """Return the details that tell a member from a namesake, or an empty string."""
    player = member.player
    ids = (player.fide_id, *(own.id for own in player.national_ids))
    marks = local_day(player.birth), player.club, player.grade, member.official_rating, *ids
    return " · ".join(str(mark) for mark in marks if mark)


def label_of(member: Member) -> str:
    """Return a member's name for a menu, with what tells them from a namesake."""
    if not member.name:
        return _("A removed member")
    return f"{member.name} ({marks})" if (marks := marks_of(member)) else member.name


HELPERS: dict[str, Any] = {
    "club_url": club_url,
    "local_day": local_day,
    "marks_of": marks_of,
    "label_of": label_of,
    "to_the_minute": to_the_minute,
}


def club_page(
    request: DeskRequest, template: str, values: Callable[[Club], dict[str, Any]] = lambda _club: {}
) -> Html:
    """Answer with a page that has `club`, `revision`, the `HELPERS` and these further values.

    If the club's file cannot be read, the page says so and offers the backups instead.
    """
    try:
        club, revision = request.folder.club.state()
    except (MissingFileError, UnreadableFileError) as error:
        return page(request, "club/unreadable.html", problem=error.message, **HELPERS)
    return page(request, template, club=club, revision=revision, **HELPERS, **values(club))


def perform(request: DeskRequest, action: ClubAction, next: str | None = None) -> Html:
    """Do an action against the form's revision, but ask first if the form calls for that."""
    file, fields = request.folder.club, request.fields
    if "_confirm" in fields and "_confirmed" not in fields:
        done = action.apply(file.state().club)
        return ask(request, done.summary, done.notes, ())
    applied = file.apply(action, who=request.who, revision=fields.number("revision"))
    return _told(request, applied, next)


def _told(request: DeskRequest, applied: ClubApplied, next: str | None = None) -> Html:
    """Load the next page or else the same one afresh, and say there what was done."""
    message = FlashMessage(_("There was nothing to change."))
    if entry := applied.entry:
        with request.folder.club.reading() as connection:
            _first, is_undo = history.origin(entry, lambda at: history.entry(connection, at))
        undo_url = club_url("undo", entry.revision)
        message = FlashMessage(entry.summary, applied.notes, undo_url, is_undo)
    same = None
    with suppress(ValueError):
        same = local(urlsplit(request.headers.get("referer", "")).path)
    return redirect(
        request, next or local(request.fields.get("next")) or same or club_url(), message
    )


@post(CLUB + "/do/{action:str}", sync_to_thread=True)
def do(request: DeskRequest, action: FromPath[str]) -> Html:
    """Do the action on the club that the address names, with the fields of the form."""
    if action not in CLUB_ACTIONS:
        raise NotFoundError(Message("no-such-action", "There is no such action."))
    return perform(request, request.fields.read(CLUB_ACTIONS[action]))


@post(CLUB + "/undo/{entry:int}", sync_to_thread=True)
def undo(request: DeskRequest, entry: FromPath[int]) -> Html:
    """Take back an entry of the club's history."""
    return _told(request, request.folder.club.undo(entry, who=request.who))


ROUTES = [do, undo]
