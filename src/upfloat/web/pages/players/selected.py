"""What can be done to the players who are selected in the list."""

from litestar import post
from litestar.params import FromPath

from upfloat.desk.actions.selected_players import NOBODY_SELECTED, SetPlayerDetails
from upfloat.desk.errors import NotFoundError
from upfloat.desk.players import entry_list
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.web.context import SECTION, At
from upfloat.web.pages.players.shared import context
from upfloat.web.render import Html, action_response, dialog

_QUESTIONS = ("club", "grade", "category", "move", "bye", "withdraw", "remove")


@post(SECTION + "/players/selected/{task:str}", sync_to_thread=True)
def selected(at: At, task: FromPath[str]) -> Html:
    """Mark the selected players as paid or not, or open the dialog for another action on them."""
    ticked = set(at.request.fields.all("players"))
    chosen = [player for player in at.tournament.entrants.players if str(player.id) in ticked]
    if not chosen:
        raise InputError(NOBODY_SELECTED)
    if task in ("paid", "unpaid") and not at.tournament.team_rules:
        ids = tuple(int(player.id) for player in chosen)
        action = SetPlayerDetails(section=at.section.id, players=ids, paid=task == "paid")
        return action_response(at, at.apply(action))
    if task not in _QUESTIONS:
        raise NotFoundError(Message("no-such-action", "There is no such action."))
    targets = [
        (other.id, other.name)
        for other in at.event.sections
        if entry_list.are_alike(at.section, other)
    ]
    return dialog(
        at.request,
        "players/selected.html",
        task=task,
        chosen=chosen,
        targets=targets,
        has_played=not entry_list.who_played(at.tournament).isdisjoint(own.id for own in chosen),
        **context(at),
    )


ROUTES = [selected]
