"""The first page: a new event from a list of names, and the events that there are."""

import secrets
from contextlib import suppress
from typing import Annotated, Any, Literal
from urllib.parse import quote

from litestar import get, post
from msgspec import Meta, Struct

from upfloat import formats
from upfloat.desk.actions.base import RoundNumber, Text
from upfloat.desk.actions.players_base import TypedList
from upfloat.desk.setup import importing, new_event, setup_rules
from upfloat.desk.storage.folder import Arrival
from upfloat.errors import InputError
from upfloat.formats.files import DATABASE
from upfloat.formats.typed import loads_typed
from upfloat.language import _
from upfloat.messages import Message
from upfloat.model import Colour, Tournament
from upfloat.model.matches import games_a_match
from upfloat.model.system import DEFAULT_TEAM_SYSTEM, system_named
from upfloat.schedules.berger import known_rounds
from upfloat.web import create_event, guards
from upfloat.web.context import DeskRequest, event_url
from upfloat.web.flash_messages import FlashMessage
from upfloat.web.forms import FieldError
from upfloat.web.pages.start.events import latest_events
from upfloat.web.render import Html, page, redirect

_SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


class _NewEventForm(Struct):
    """The form that starts an event."""

    players: TypedList = ""
    preset: Literal["school", "club", "fide"] = "club"
    name: Text = ""
    system: Text = ""
    rounds: RoundNumber | None = None
    boards: Annotated[int, Meta(ge=1)] | None = None

    def tournament(self) -> Tournament:
        settings: dict[str, Any] = {"rounds": self.rounds, "boards": self.boards}
        drawn = secrets.choice(list(Colour))
        return new_event.tournament_from_list(
            self.players, self.preset, system=self.system, drawn=drawn, **settings
        )


def _home(request: DeskRequest, new: _NewEventForm, notes: tuple[str, ...] = ()) -> Html:
    return page(
        request,
        "home/home.html",
        new=new,
        presets=new_event.presets(),
        systems=setup_rules.systems(),
        once=secrets.token_hex(8),
        imported=notes,
        **latest_events(request),
        **_list_preview(new),
    )


def _list_preview(new: _NewEventForm) -> dict[str, Any]:
    """Return how the typed list is read, and the rounds that it would have."""
    found: dict[str, Any] = {"event": None, "problems": (), "for_teams": None}
    if not new.system and new_event.holds_rosters(new.players):
        found["for_teams"] = DEFAULT_TEAM_SYSTEM
    try:
        event = new.tournament() if new.players.strip() else None
    except InputError as error:
        return found | {"problems": error.shown_problems}
    if event is None:
        return found
    rounds = known_rounds(event)
    rounds = rounds and rounds // games_a_match(event.system)
    return found | {"event": event, "rounds": rounds, "safe": setup_rules.may_run_out(event)}


@get("/", sync_to_thread=True)
def home(request: DeskRequest) -> Html:
    """Show the first page, with an earlier event's players in the box if that is asked for."""
    if not (name := request.fields.get("like")):
        return _home(request, _NewEventForm())
    event = request.folder.open(name).state().event
    sections = [section.tournament for section in event.sections]
    rules = sections[0].team_rules
    new = _NewEventForm(new_event.as_list(*sections), system=sections[0].system or "")
    new.boards = rules.boards if rules else None
    with suppress(KeyError):
        usual = new_event.presets()[event.preset].system
        if new.system in (usual, new_event.FORMER_SYSTEMS.get(event.preset)):
            new.system = ""
        new.preset = event.preset  # type: ignore[assignment]
    note = _("These are the players of {event}. Remove any who have not come.")
    return _home(request, new, (note.format(event=event.name),))


@post("/new/reading", sync_to_thread=True)
def reading(request: DeskRequest) -> Html:
    """Show how the typed list is understood."""
    return page(
        request,
        "home/reading.html",
        imported=(),
        **_list_preview(request.fields.read(_NewEventForm)),
    )


def _require_equal_rosters(tournament: Tournament) -> None:
    """Ask for the number of boards if the rosters leave it in doubt."""
    sizes = {len(team.players) for team in tournament.teams if team.players}
    if len(sizes) > 1:
        question = Message(
            "boards-in-doubt",
            "The teams have from {least} to {most} players. "
            "Enter the number of boards in a match. It cannot be changed once round 1 is paired.",
            least=min(sizes),
            most=max(sizes),
        )
        raise FieldError("boards", question)


@post("/new", sync_to_thread=True)
def create(request: DeskRequest) -> Html:
    """Start an event from the typed list, and pair its first round unless that is to wait."""
    new, pair_now = request.fields.read(_NewEventForm), request.fields.get("_then") != "wait"
    if new.players.strip():
        tournament = new.tournament()
    elif pair_now:
        raise InputError(
            Message("no-players-typed", "Type or paste the players first, one per line.")
        )
    else:
        tournament = new_event.empty_tournament(new.preset, new.system, new.rounds, new.boards)
    if pair_now and len(tournament.entrants.players) < 2:
        raise InputError(
            Message("second-player-needed", "At least two players are needed. Add another name.")
        )
    if tournament.team_rules and new.boards is None:
        _require_equal_rosters(tournament)
    name = create_event.start(request, (repr(new), pair_now), tournament, new.name, new.preset)
    # Somebody who submits at once has not seen the notes under the box, so repeat them.
    flash = (
        FlashMessage(_("The event has been created."), tournament.notes)
        if tournament.notes
        else None
    )
    if not pair_now:
        return redirect(request, event_url(name, 1, "players"), flash)
    create_event.draft(request, name, 1)
    return redirect(request, event_url(name, 1, "round"), flash)


@post("/open", sync_to_thread=True, request_max_body_size=guards.UPLOAD_LIMIT)
def open_file(request: DeskRequest) -> Html:
    """Open an event or a tournament from a file, or put a list of players in the box."""
    if not (upload := request.fields.files.get("file")):
        raise InputError(Message("no-file-chosen", "Choose a file first."))
    if upload.content.startswith(DATABASE):
        return _redirect_to_opened(request, request.folder.take_in(upload.content, upload.name))
    encoding, name = request.fields.get("encoding") or None, upload.name.lower()
    if name.endswith(_SPREADSHEET_SUFFIXES) or (
        name.endswith(".txt") and not importing.is_trf(upload.content)
    ):
        listed = loads_typed(upload.content, system="simple", encoding=encoding)
        note = _("This is how {file} was read. Nothing is saved yet.").format(file=upload.name)
        return _home(request, _NewEventForm(new_event.as_list(listed)), (note, *listed.notes))
    tournament = importing.normalise_import(formats.loads(upload.content, encoding=encoding))
    is_fide = system_named(tournament.system).is_fide_swiss
    title = tournament.name or upload.name.rpartition(".")[0]
    preset = importing.preset_for(tournament, upload.content)
    preset = "club" if request.fields.get("is_unrated") == "true" else preset
    name = create_event.start(
        request, (upload.content, encoding, preset), tournament, title, preset
    )
    if is_fide and not tournament.total_rounds:
        notice = _(
            "The file does not say how many rounds there are. Enter the number here, and save."
        )
        return redirect(
            request, event_url(name, 1, "settings"), FlashMessage(notice, tournament.notes)
        )
    return redirect(
        request,
        event_url(name, 1, "round"),
        FlashMessage(_("The file has been opened."), tournament.notes),
    )


def _redirect_to_opened(request: DeskRequest, arrival: Arrival) -> Html:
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


ROUTES = [home, reading, create, open_file]
