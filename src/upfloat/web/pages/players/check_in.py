"""The check-in desk, and closing it."""

from collections.abc import Sequence
from typing import TypeVar

from litestar import get, post
from litestar.params import FromPath

from upfloat.desk.actions.check_in import CheckIn, CloseCheckIn
from upfloat.desk.players import attendance, entry_list, finding, states
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.web.context import SECTION, At
from upfloat.web.pages.players.shared import context, matching, show
from upfloat.web.paging import sliced
from upfloat.web.render import Html, action_response, dialog

_Entry = TypeVar("_Entry")
_DESK = SECTION + "/players/check-in"
_ROWS = 200


@get(_DESK, sync_to_thread=True)
def desk(at: At) -> Html:
    """Show the check-in list."""
    here, unseen = attendance.expected(at.section)
    shown = sliced(at, finding.by_name(matching(at)), _ROWS)
    return show(
        at, "check_in", shown=shown, here={player.id for player in here}, unseen=len(unseen)
    )


@post(_DESK, sync_to_thread=True)
def by_letters(at: At) -> Html:
    """Check in the one player whose name fits the typed letters. Raise if none or several do."""
    fields = at.request.fields
    player = only_match(fields.get("q"), matching(at))
    action = CheckIn(section=at.section.id, round=fields.number("round"), player=int(player.id))
    return action_response(at, at.apply(action))


def only_match(typed: str, found: Sequence[_Entry]) -> _Entry:
    """Return the one entry that fits the typed letters. Raise if none or several do."""
    if not (typed := typed.strip()):
        raise InputError(Message("check-in-empty", "Type a few letters of the name first."))
    if not found:
        raise InputError(Message("check-in-no-match", "No name matches “{text}”.", text=typed[:40]))
    if len(found) > 1:
        raise InputError(
            Message(
                "check-in-several",
                "{count} names match “{text}”. Type more, or choose one with the arrow keys.",
                count=len(found),
                text=typed[:40],
            )
        )
    return found[0]


@get(_DESK + "/{player:int}", sync_to_thread=True)
def requests(at: At, player: FromPath[int]) -> Html:
    """Open the dialog for what a player asks for at check-in, such as a bye."""
    entrant, byes = at.tournament.entrants.player(player), states.byes_of(at.tournament, player)
    return dialog(at.request, "players/requests.html", entrant=entrant, byes=byes, **context(at))


@get(_DESK + "/close", sync_to_thread=True)
def closing(at: At) -> Html:
    """Show who has not checked in, and ask what is to happen to them."""
    here, unseen = attendance.expected(at.section)
    played = entry_list.who_played(at.tournament.entrants)
    return show(at, "closing", here=len(here), unseen=finding.by_name(unseen), played=played)


@post(_DESK + "/close", sync_to_thread=True)
def close(at: At) -> Html:
    """Deal with the selected absentees, and lead to the round once none is left."""
    action = at.request.fields.read(CloseCheckIn, section=at.section.id)
    if not action.players:
        raise InputError(Message("check-in-none-ticked", "Select at least one name."))
    applied = at.apply(action)
    _here, unseen = attendance.expected(at.section)
    return action_response(at, applied, None if unseen else at.url("round", action.round))


ROUTES = [desk, by_letters, requests, closing, close]
