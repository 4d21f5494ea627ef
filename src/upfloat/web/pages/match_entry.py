"""The dialog of a team match: its score and both line-ups, which are saved together."""

from litestar import get, post
from litestar.params import FromPath

from upfloat.desk.actions import Action
from upfloat.desk.actions.corrections import SetLineups
from upfloat.desk.actions.results import CorrectResult, EnterResult
from upfloat.desk.errors import NotFoundError
from upfloat.desk.event import Event
from upfloat.desk.players.namesakes import names_in
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model.team.entry import default_lineup
from upfloat.ranking.individuals import moved_between_boards
from upfloat.web.action_routes import perform
from upfloat.web.context import SECTION, At, DeskRequest, EventContext
from upfloat.web.pages.round.entry import NO_SUCH_TABLE, as_played, table_numbered
from upfloat.web.render import Html, dialog, html


@get(SECTION + "/round/{number:int}/table/{table:int}", sync_to_thread=True)
def one_match(request: DeskRequest, at: At, number: FromPath[int], table: FromPath[int]) -> Html:
    """Open the dialog of the match at this table."""
    section = as_played(at)
    event, found = section.tournament, table_numbered(section, number, table)
    if not (found.teams and event.team_rules):
        raise NotFoundError(NO_SUCH_TABLE)
    match = next(match for match in event.round(number).matches if match.white == found.teams[0].id)
    lineups = [
        lineup or default_lineup(event, number, team, event.team_rules.boards)
        for team, lineup in match.lineups
    ]
    return dialog(
        request,
        "entry/match.html",
        number=number,
        table=found,
        lineups=lineups,
        names=names_in(event),
        team_names=names_in(event.entrants),
    )


@post(SECTION + "/match", sync_to_thread=True)
def save_match(request: DeskRequest, at: At) -> Html:
    """Save all that was changed in the dialog, whichever of its buttons was pressed."""
    fields = request.fields
    result = fields.get("_result") or fields.get("result").strip()
    both = fields.read(SetLineups, section=at.section.id, result=result)
    chosen = [str(player) for player in both.white_players + both.black_players]
    if "_lineups" in fields or chosen != fields.all("_shown"):
        return perform(at, both)
    if not result:
        raise InputError(Message("match-score-missing", "Type the score of the match first."))
    action = CorrectResult if "_is_stated" in fields else EnterResult
    teams = {"white": both.white, "black": both.black}
    return perform(
        at, action(section=both.section, round=both.round, result=result, is_match=True, **teams)
    )


def _other_board_prizes(at: EventContext, after: Event, action: Action | None) -> str | None:
    """Return who would compete for another board's prize, since an Olympiad roster changes."""
    before = {section.id: section.tournament for section in at.event.sections}
    moves = []
    for section in after.sections:
        event = section.tournament
        if section.id in before and event.team_rules and event.teams != before[section.id].teams:
            names, moved = names_in(event), moved_between_boards(before[section.id], event)
            moves += [(names[player], *boards) for player, boards in moved.items()]
    return html(at.request, "entry/board_prizes.html", moves=moves) if moves else None


ROUTES = [one_match, save_match]
PREVIEWS = dict.fromkeys(("place-player", "remove-player", "undo"), _other_board_prizes)
