"""The Settings tab: a section's rules and FIDE mode, the sections, and the event's file."""

from litestar import Response, get

from upfloat.desk.fide import mode
from upfloat.desk.players import entry_list
from upfloat.desk.setup import setup_rules
from upfloat.desk.storage import backups
from upfloat.model.lots import in_drawn_order
from upfloat.model.matches import games_a_match
from upfloat.pairing.round_counts import rounds_for
from upfloat.schedules.berger import cycle_length
from upfloat.web.context import EVENT, SECTION, At, DeskRequest
from upfloat.web.render import Html, download, page


@get(SECTION + "/settings", sync_to_thread=True)
def settings_page(request: DeskRequest, at: At) -> Html:
    """Show the section's rules and the event's settings."""
    event = at.tournament
    field, path = len(event.entrants.players), at.file.path.resolve()
    systems = setup_rules.systems(event).items()
    order = in_drawn_order([player.id for player in event.entrants.players], event.lots)
    return page(
        request,
        "settings/settings.html",
        event=event,
        rules=setup_rules,
        system=setup_rules.system_of(event),
        systems={key: title for key, title in systems if setup_rules.may_become(event, key)},
        started=event.rounds_paired > 0,
        field=field,
        advice=rounds_for(field) if field > 1 else None,
        cycle=cycle_length(event) if event.spec.is_round_robin else None,
        drawn=[event.entrants.player(player) for player in order],
        in_matches=games_a_match(event.system) > 1,
        path=path,
        backups=backups.folder_of(path),
    )


@get(SECTION + "/settings/move", sync_to_thread=True)
def move_page(request: DeskRequest, at: At) -> Html:
    """Show the form that moves players to another section."""
    others = (section for section in at.event.sections if entry_list.are_alike(at.section, section))
    targets = {section.id: section.name for section in others if not section.is_finished}
    movable = entry_list.movable(at.tournament)
    return page(request, "settings/move.html", targets=targets, movable=movable)


@get(EVENT + "/copy", sync_to_thread=True)
def event_copy(at: At) -> Response[bytes]:
    """Send a copy of the event's file."""
    return download(at.file.copy(), at.file.path.name, "application/vnd.sqlite3")


@get("/events/{name:str}/{section:int}/fide-mode", sync_to_thread=True)
def fide_mode_page(request: DeskRequest, at: At) -> Html:
    """Show the state of FIDE mode and its log, the latest first."""
    return page(request, "settings/fide_mode.html", log=mode.log(at.section)[::-1])


ROUTES = [settings_page, move_page, event_copy, fide_mode_page]
