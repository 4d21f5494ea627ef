"""The list of players or teams, the page of each, and who is kept apart."""

from litestar import get
from litestar.params import FromPath
from markupsafe import Markup

from upfloat.desk.actions import Action
from upfloat.desk.errors import NotFoundError
from upfloat.desk.event import Event
from upfloat.desk.players import attendance, entry_list, finding, ids, states
from upfloat.desk.rounds import keeping_apart
from upfloat.language import _
from upfloat.pairing import numbering
from upfloat.ranking.counted_points import counted_points
from upfloat.web.context import SECTION, At, EventContext
from upfloat.web.pages.players.shared import matching, show
from upfloat.web.paging import sliced
from upfloat.web.render import Html, html

_PLAYERS = SECTION + "/players"
_ROWS = 500
_CHOICES = 100


@get(_PLAYERS, sync_to_thread=True)
def listing(at: At) -> Html:
    event, entrants, found = at.tournament, at.tournament.entrants, matching(at)
    by_name, coming = at.request.fields.get("order") == "name", event.rounds_paired + 1
    late = [it for it in entrants.players if it.first_round > event.rounds_paired > 0]
    homed = {player for team in event.teams for player in team.players}
    return show(
        at,
        "list",
        shown=sliced(at, finding.by_name(found) if by_name else found, _ROWS),
        by_name=by_name,
        scores=counted_points(event),
        due=len(entrants.to_be_paired(coming)),
        stranded=list(attendance.left_waiting(event)),
        late=[it for it in late if it.last_round is None] if attendance.is_in_play(event) else [],
        homeless=[it for it in event.players if it.id not in homed] if event.team_rules else [],
    )


@get(_PLAYERS + "/{player:int}", sync_to_thread=True)
def entrant(at: At, player: FromPath[int]) -> Html:
    event = at.tournament
    own, number = finding.listed(event.entrants, player), event.entrants.number
    equals = numbering.exchangeable(event, own) if numbering.may_renumber(event) else []
    nearest = sorted(equals, key=lambda it: abs(number(it.id) - number(player)))[:_CHOICES]
    return show(
        at,
        "entrant",
        it=own,
        equals=sorted((number(it.id), it) for it in nearest),
        has_played=player in entry_list.who_played(event.entrants),
        byes=states.byes_of(event, player),
        adjustments=states.adjustments_of(event, player),
        apart=[group for group in states.kept_apart(at.section) if player in group.players],
        stranded=[pair for pair in attendance.left_waiting(event) if pair[0] == player],
    )


@get(_PLAYERS + "/member/{player:int}", sync_to_thread=True)
def member(at: At, player: FromPath[int]) -> Html:
    event = at.tournament
    if not event.team_rules:
        raise NotFoundError(_("This is no team event."))
    return show(
        at,
        "member",
        it=finding.listed(event, player),
        home=next((team for team in event.teams if player in team.players), None),
        has_played=player in entry_list.who_played(event),
    )


@get(_PLAYERS + "/apart", sync_to_thread=True)
def apart(at: At) -> Html:
    """Those who are ticked stay on top, whatever is looked for next."""
    ticked = set(at.request.fields.all("players"))
    chosen = [it for it in at.tournament.entrants.players if str(it.id) in ticked]
    others = [it for it in finding.by_name(matching(at)) if str(it.id) not in ticked]
    return show(
        at,
        "apart",
        groups=states.kept_apart(at.section),
        sharing=list(keeping_apart.warnings(at.section, keeping_apart.open_boards(at.section))),
        chosen=chosen,
        others=others[:_CHOICES],
        more=max(len(others) - _CHOICES, 0),
    )


def _as_read(at: EventContext, after: Event, _action: Action | None) -> Markup:
    """A pasted list is shown as it was understood, before anybody is added."""
    event = after.section(at.section.id).tournament
    players, teams = ids.next_player(at.section), ids.next_team(at.section)
    return html(
        at.request,
        "players/as_read.html",
        event=event,
        players=[it for it in event.players if int(it.id) >= players],
        new_teams=[it for it in event.teams if event.team_rules and int(it.id) >= teams],
    )


ROUTES = [listing, entrant, member, apart]
PREVIEWS = {"add-players": _as_read, "add-teams": _as_read}
