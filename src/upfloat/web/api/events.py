"""The stored events, and all that the desk can do to them."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal

from litestar import get, post
from litestar.exceptions import ValidationException
from litestar.params import Body, FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct, ValidationError, json

from upfloat import formats
from upfloat.desk.actions import ACTIONS, Action
from upfloat.desk.actions.base import Text
from upfloat.desk.event import Event, Section
from upfloat.desk.fide import mode
from upfloat.desk.players import caller_ids
from upfloat.desk.rating import official
from upfloat.desk.rounds import drafts
from upfloat.desk.setup import importing, new_event
from upfloat.desk.storage.event_file import Applied
from upfloat.desk.storage.history import Entry
from upfloat.desk.storage.notices import Kind
from upfloat.language import render
from upfloat.reports.pairings import pairings_data
from upfloat.web.api import own_ids, shapes
from upfloat.web.api.answer_shapes import StandingsJson
from upfloat.web.api.shapes import answers
from upfloat.web.api.stateless import standings_answer, with_worded_notes
from upfloat.web.context import LONGEST_NAME, DeskRequest

if TYPE_CHECKING:
    AnyAction = Action
else:
    AnyAction = reduce(or_, ACTIONS.values())

Revision = Annotated[int, Meta(ge=1, le=2**53)]
Who = Annotated[str, Meta(max_length=LONGEST_NAME, description="For the history.")]
Confirmed = Annotated[
    tuple[Annotated[str, Meta(max_length=40)], ...],
    Meta(description="The keys of the warnings of FIDE mode that the arbiter has confirmed."),
]

_MOST_ENTRIES = 1000
_TAGS = ["The desk"]  # not prose
_ROUTE: dict[str, Any] = {"status_code": 200, "sync_to_thread": True, "tags": _TAGS}


class Order(Struct, forbid_unknown_fields=True):
    """One action to do, and the revision of the event that it was decided on."""

    do: AnyAction
    revision: Annotated[Revision, Meta(description="Of the event as the caller last saw it.")]
    who: Who = ""
    confirmed: Confirmed = ()


class UndoOrder(Struct, forbid_unknown_fields=True):
    """The entry of the history to take back."""

    entry: Annotated[Revision, Meta(description="The revision that the action made.")]
    who: Who = ""
    confirmed: Confirmed = ()


class NewEvent(Struct, forbid_unknown_fields=True):
    """A tournament to store as an event."""

    tournament: Annotated[dict[str, Any], Meta(description="Upfloat's JSON.")]
    name: Text = ""
    preset: Literal["school", "club", "season", "fide", "us-chess"] = "club"
    keep_ids: Annotated[bool, Meta(description="If not, the ids become 1, 2, 3...")] = False
    who: Who = ""
    confirmed: Confirmed = ()


class HistoryEntry(Struct):
    """One change to an event: who made it, when, and what it did."""

    revision: int
    time: str
    who: str
    summary: str
    undoes: int | None


class FileNotice(Struct):
    """Something that has happened to a file, which the arbiter should know."""

    key: Annotated[str, Meta(description="By which it is dismissed.")]
    kind: Kind
    event: Annotated[str, Meta(description="Its name. Empty if the notice is about the folder.")]
    text: str


Notices = Annotated[
    list[FileNotice],
    Meta(description="What has happened to the event's file, such as that it was replaced."),
]


class ActionOutcome(Struct):
    """What an action or an undo did."""

    revision: int
    entry: Annotated[HistoryEntry | None, Meta(description="None if nothing needed changing.")]
    notes: tuple[str, ...]
    is_repeat: Annotated[bool, Meta(description="It had been done before, and is not done again.")]
    notices: Notices


class SectionState(Struct):
    """One section of an event, as it stands."""

    id: int
    name: str
    is_finished: bool
    tournament: Annotated[dict[str, Any], Meta(description="Its published rounds.")]
    tables: Annotated[list[tuple[int, ...]], Meta(description="Of each round's games or matches.")]
    draft: Annotated[dict[str, Any] | None, Meta(description="As /api/pair gives, and is_stale.")]
    disputes: list[dict[str, Any]]
    fide_mode: Literal["on", "left"] | None
    incidents: Annotated[list[dict[str, Any]], Meta(description="The log of FIDE mode.")]


class EventState(Struct):
    """A stored event with all its sections, as it stands."""

    name: str
    title: str
    preset: str
    revision: int
    sections: list[SectionState]
    notices: Notices


class Dismissal(Struct, forbid_unknown_fields=True):
    """The notice to dismiss."""

    key: Text


class BackupState(Struct):
    """One backup of an event."""

    file: str
    reason: Annotated[str, Meta(description="Such as before-pairing, after-round-3 or finished.")]
    last_entry: Annotated[HistoryEntry | None, Meta(description="None if it cannot be read.")]


class RestoreOrder(Struct, forbid_unknown_fields=True):
    """The backup to restore."""

    file: Annotated[Text, Meta(description="As the list of backups gives it.")]
    who: Who = ""


def _entry(entry: Entry) -> HistoryEntry:
    return HistoryEntry(entry.revision, entry.time, entry.who, entry.summary, entry.undoes)


def _notices(request: DeskRequest, name: str | None = None) -> list[FileNotice]:
    """Return the notices about one event, or else all of the folder's."""
    return [
        FileNotice(notice.key, notice.kind, notice.name, notice.text(request.folder.path))
        for notice in request.folder.notices()
        if name in (None, notice.name) and not request.arbiter
    ]


def _outcome(request: DeskRequest, name: str, applied: Applied) -> ActionOutcome:
    entry, notices = applied.entry and _entry(applied.entry), _notices(request, name)
    notes = tuple(filter(None, map(render, applied.notes)))
    return ActionOutcome(applied.state.revision, entry, notes, applied.is_repeat, notices)


def _section(section: Section) -> SectionState:
    tournament, draft, ids = section.tournament, None, caller_ids.outward(section)
    if section.draft and drafts.is_stale(section):  # its players may be gone
        draft = {"round": section.draft.pairing.round, "is_stale": True}
    elif section.draft:
        pairings = pairings_data(drafts.position(section), section.draft.pairing)
        draft = with_worded_notes(own_ids.answer_for_the_caller(pairings, ids)) | {
            "is_stale": False
        }
    return SectionState(
        section.id,
        section.name,
        section.is_finished,
        formats.to_dict(caller_ids.applied_to(official.with_official_data(section), section)),
        [section.tables(number) for number in range(1, tournament.rounds_paired + 1)],
        draft,
        [
            dispute._asdict() | {"white": ids[dispute.white], "black": ids[dispute.black]}
            for dispute in section.disputes
        ],
        section.fide_mode and ("on" if mode.is_on(section) else "left"),
        [incident._asdict() for incident in mode.log(section)],
    )


@get("/events", operation_id="listEvents", **_ROUTE)
def names(request: DeskRequest) -> list[str]:
    """List the names of the events in the folder, the latest changed first."""
    return request.folder.names()


@post(
    "/events",
    operation_id="createEvent",
    responses=answers(None, 413, 422, 428, 507),
    request_max_body_size=shapes.LARGEST_TOURNAMENT,
    **_ROUTE,
)
def create(request: DeskRequest, data: Annotated[NewEvent, Body()]) -> EventState:
    """Store a tournament as a new event, which has one section."""
    given = formats.from_dict(data.tournament)
    tournament, ids = importing.normalise_import(given), None
    if data.keep_ids:
        tournament, ids = caller_ids.adopt(given, tournament)
        request.state.caller_ids = ids
    who = request.author(data.who)
    name = new_event.start(
        request.folder, tournament, data.name, data.preset, who, data.confirmed, ids
    )
    return _state(request, name)


@get("/events/{name:str}", operation_id="readEvent", responses=answers(None, 404, 422), **_ROUTE)
def read(request: DeskRequest, name: FromPath[str]) -> EventState:
    """Return the event as it stands, with the revision to name in an action."""
    return _state(request, name)


def _state(request: DeskRequest, name: str) -> EventState:
    event, revision = request.folder.open(name).state()
    sections = list(map(_section, event.sections))
    return EventState(name, event.name, event.preset, revision, sections, _notices(request, name))


@get(
    "/events/{name:str}/{section:int}/standings",
    operation_id="readStandings",
    responses=answers(StandingsJson, 404, 422),
    **_ROUTE,
)
def standings(
    request: DeskRequest,
    name: FromPath[str],
    section: FromPath[int],
    after: FromQuery[int | None] = None,
) -> dict[str, Any]:
    """Return a section's standings, by its own tie-breaks."""
    chosen = request.folder.open(name).state().event.section(section)
    chosen.require_paired_normally()
    table = standings_answer(caller_ids.applied_to(chosen.tournament, chosen), None, after=after)
    return with_worded_notes(table)


@get(
    "/events/{name:str}/history", operation_id="readHistory", responses=answers(None, 404), **_ROUTE
)
def history(
    request: DeskRequest, name: FromPath[str], up_to: FromQuery[Revision | None] = None
) -> list[HistoryEntry]:
    """List the latest 1,000 entries, or those up to a revision, the latest first."""
    return list(map(_entry, request.folder.open(name).history(_MOST_ENTRIES, up_to)))


@post(
    "/events/{name:str}/actions",
    operation_id="act",
    responses=answers(None, 404, 409, 413, 422, 428, 507),
    **_ROUTE,
)
def act(request: DeskRequest, name: FromPath[str], data: JSONBody[dict[str, Any]]) -> ActionOutcome:
    """Do one action. Once it is answered, it is on the disk. It is safe to send again."""
    file = request.folder.open(name)
    order = _read_order(request, data, file.state().event)
    who = request.author(order.who)
    applied = request.apply(file, order.do, order.revision, who, order.confirmed)
    return _outcome(request, name, applied)


def _read_order(request: DeskRequest, data: dict[str, Any], event: Event) -> Order:
    """Return the checked order, with the desk's ids. Any error will have the caller's again."""
    if isinstance(action := data.get("do"), dict):
        for section in filter(lambda section: section.caller_ids, event.sections):
            action = own_ids.entries_for_the_desk(action, section)
            if str(section.id) == str(action.get("section", 1)):
                request.state.caller_ids = caller_ids.outward(section)
                action = own_ids.action_for_the_desk(action, caller_ids.inward(section))
        own_ids.require_desk_ids(action)
        data = data | {"do": action}
    try:
        return json.decode(json.encode(data), type=Order, strict=False)
    except ValidationError as error:
        reason, _at, path = str(error).partition(" - at `$.")  # as msgspec writes the place
        found = [{"key": path.removesuffix("`"), "message": reason}]
        raise ValidationException(extra=found) from None


@post(
    "/events/{name:str}/undo",
    operation_id="undo",
    responses=answers(None, 404, 409, 422, 428, 507),
    **_ROUTE,
)
def undo(request: DeskRequest, name: FromPath[str], data: JSONBody[UndoOrder]) -> ActionOutcome:
    """Take an action back, by a further entry in the history. To redo it, undo that one."""
    who = request.author(data.who)
    file = request.folder.open(name)
    changed = {change.key.section for change in file.changes(data.entry)}
    for section in file.state().event.sections:
        if section.caller_ids and section.id in changed:
            request.state.caller_ids = caller_ids.outward(section)
    applied = request.undo(file, data.entry, who, data.confirmed)
    return _outcome(request, name, applied)


@get(
    "/events/{name:str}/backups", operation_id="listBackups", responses=answers(None, 404), **_ROUTE
)
def backups(request: DeskRequest, name: FromPath[str]) -> list[BackupState]:
    """List an event's backups, the highest revision first, even if it is deleted or damaged."""
    return [
        BackupState(backup.path.name, backup.reason, (last := backup.last_entry()) and _entry(last))
        for backup in request.folder.backups(name)
    ]


@post(
    "/events/{name:str}/restore",
    operation_id="restoreBackup",
    responses=answers(None, 404, 422, 507),
    **_ROUTE,
)
def restore(request: DeskRequest, name: FromPath[str], data: JSONBody[RestoreOrder]) -> EventState:
    """Make a backup the event. What was there becomes a backup, and phones are switched off."""
    request.folder.restore(name, data.file, request.author(data.who))
    return _state(request, name)


@get("/notices", operation_id="listNotices", **_ROUTE)
def notices(request: DeskRequest) -> list[FileNotice]:
    """List what has happened to the files of the folder, until it is dismissed."""
    return _notices(request)


@post("/notices/dismiss", operation_id="dismissNotice", responses=answers(None), **_ROUTE)
def dismiss(request: DeskRequest, data: JSONBody[Dismissal]) -> list[FileNotice]:
    """Dismiss a notice, for the desk's pages too. The answer has those that are left."""
    request.folder.dismiss(data.key)
    return _notices(request)


ROUTES = [names, create, read, standings, history, act, undo, backups, restore, notices, dismiss]
