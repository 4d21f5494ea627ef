"""The Settings tab: a section's rules, the sections, and the event's file."""

from litestar import Response, get

from upfloat.desk import setup_rules
from upfloat.desk.actions.setup_sections import is_iso_date, movable
from upfloat.desk.database import backups_of
from upfloat.model.lots import in_drawn_order
from upfloat.model.matches import games_a_match
from upfloat.pairing.schedule import rounds_for
from upfloat.ranking.berger import cycle_length, is_round_robin
from upfloat.web.context import At, Visit
from upfloat.web.render import Html, download, page


@get("/events/{name:str}/{section:int}/settings", sync_to_thread=True)
def settings_page(request: Visit, at: At) -> Html:
    event = at.tournament
    field, path = len(event.entrants.players), at.file.path.resolve()
    systems = setup_rules.systems(event).items()
    order = in_drawn_order([it.id for it in event.entrants.players], event.lots)
    return page(
        request,
        "setup/settings.html",
        event=event,
        rules=setup_rules,
        system=setup_rules.system_of(event),
        systems={key: title for key, title in systems if setup_rules.may_become(event, key)},
        started=event.rounds_paired > 0,
        field=field,
        advice=rounds_for(field) if field > 1 else None,
        cycle=cycle_length(event) if is_round_robin(event) else None,
        drawn=[event.entrants.player(it) for it in order],
        in_matches=games_a_match(event.system) > 1,
        is_iso_date=is_iso_date,
        path=path,
        backups=backups_of(path),
    )


@get("/events/{name:str}/{section:int}/settings/move", sync_to_thread=True)
def move_page(request: Visit, at: At) -> Html:
    targets = {
        it.id: it.name
        for it in at.event.sections
        if it is not at.section
        and not it.is_finished
        and bool(it.tournament.team_rules) == bool(at.tournament.team_rules)
    }
    return page(request, "setup/move.html", targets=targets, movable=movable(at.tournament))


@get("/events/{name:str}/copy", sync_to_thread=True)
def event_copy(at: At) -> Response[bytes]:
    return download(at.file.copy(), at.file.path.name, "application/vnd.sqlite3")


ROUTES = [settings_page, move_page, event_copy]
