"""The check-in desk, and closing it."""

from litestar import get, post
from litestar.params import FromPath

from upfloat.desk.actions.attendance import CheckIn, CloseCheckIn
from upfloat.desk.players import attendance, entry_list, finding, states
from upfloat.errors import InputError
from upfloat.language import _
from upfloat.web.context import SECTION, At
from upfloat.web.pages.players.shared import context, matching, show
from upfloat.web.paging import sliced
from upfloat.web.render import Html, action_response, dialog

_DESK = SECTION + "/players/check-in"
_ROWS = 200


@get(_DESK, sync_to_thread=True)
def desk(at: At) -> Html:
    here, unseen = attendance.expected(at.section)
    shown = sliced(at, finding.by_name(matching(at)), _ROWS)
    return show(at, "check_in", shown=shown, here={it.id for it in here}, unseen=len(unseen))


@post(_DESK, sync_to_thread=True)
def by_letters(at: At) -> Html:
    """Only letters that fit one name check somebody in, however fast they were typed."""
    fields, found = at.request.fields, matching(at)
    if not (typed := fields.get("q").strip()):
        raise InputError(_("Type a few letters of the name first."))
    if not found:
        raise InputError(_("Nobody in the list fits “{text}”.").format(text=typed[:40]))
    if len(found) > 1:
        text = _("{count} fit “{text}”. Type more, or choose one with the arrow keys.")
        raise InputError(text.format(count=len(found), text=typed[:40]))
    action = CheckIn(section=at.section.id, round=fields.number("round"), player=int(found[0].id))
    return action_response(at, at.apply(action))


@get(_DESK + "/{player:int}", sync_to_thread=True)
def requests(at: At, player: FromPath[int]) -> Html:
    it, byes = at.tournament.entrants.player(player), states.byes_of(at.tournament, player)
    return dialog(at.request, "players/requests.html", it=it, byes=byes, **context(at))


@get(_DESK + "/close", sync_to_thread=True)
def closing(at: At) -> Html:
    here, unseen = attendance.expected(at.section)
    played = entry_list.who_played(at.tournament.entrants)
    return show(at, "closing", here=len(here), unseen=finding.by_name(unseen), played=played)


@post(_DESK + "/close", sync_to_thread=True)
def close(at: At) -> Html:
    """Once everybody is accounted for, the next step is the round."""
    action = at.request.fields.read(CloseCheckIn, section=at.section.id)
    if not action.players:
        raise InputError(_("Tick at least one name."))
    applied = at.apply(action)
    _here, unseen = attendance.expected(at.section)
    return action_response(at, applied, None if unseen else at.url("round", action.round))


ROUTES = [desk, by_letters, requests, closing, close]
