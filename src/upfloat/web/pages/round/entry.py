"""Entering a published round's results, and seeing what a correction moves."""

from functools import partial
from typing import Any

from litestar import get, post
from litestar.params import FromPath

from upfloat.desk.actions import Action
from upfloat.desk.actions.results import EnterResult, stored_result
from upfloat.desk.errors import NotFoundError
from upfloat.desk.event import Event, Section
from upfloat.desk.results import late, result_sheet
from upfloat.desk.results.effects import effects
from upfloat.desk.rounds import roll_call
from upfloat.desk.standings import tables
from upfloat.desk.text import _
from upfloat.model import Result
from upfloat.model.team.entry import default_lineup, turned
from upfloat.web.context import SECTION, At, Place, Visit
from upfloat.web.render import Html, dialog, go, html

_ROUND = SECTION + "/round/{number:int}"
_TURNED = {result.value: turned(result).value for result in Result}


def boards_context(at: Place, number: int) -> dict[str, Any]:
    signs, in_view = result_sheet.result_signs(), (number, at.tournament.rounds_paired)
    return {
        "tables": result_sheet.tables(at.section, number),
        "earlier": [it for it in roll_call.open_boards(at.section) if it.round not in in_view],
        "rules": {"words": result_sheet.result_words(), "turned": _TURNED, "signs": signs},
        "signs": signs,
        "stored": partial(stored_result, at.tournament),
        "marked": late.marked(at.section),
        "late_matches": {match.white for match in late.of_round(at.section, number).matches},
        "late_notes": tables.late_notes(at.section, number, number),
    }


@get(_ROUND + "/results", sync_to_thread=True)
def results(request: Visit, at: At, number: FromPath[int]) -> Html:
    return go(request, at.url("round", number))


@post(SECTION + "/result", status_code=200, sync_to_thread=True)
def enter(request: Visit, at: At) -> dict[str, Any]:
    """Answers with what the board has now, which is all that the page needs."""
    action = request.fields.read(EnterResult, section=at.section.id)
    applied, event = at.apply(action), at.tournament
    games = event.round(action.round).games
    matches = result_sheet.tables(at.section, action.round) if event.team_rules else []
    return {
        "revision": at.revision,
        "entry": applied.entry and applied.entry.revision,
        "result": next((game.result for game in games if game.white == action.white), None),
        "notes": applied.notes,
        "scores": {table.number: table.score for table in matches},
    }


def _as_played(at: Place) -> Section:
    """A further correction starts from the late ones."""
    return at.section._replace(tournament=late.as_rated(at.section))


def _table(section: Section, number: int, wanted: int) -> result_sheet.Table:
    is_published = 1 <= number <= section.tournament.rounds_paired
    for table in result_sheet.tables(section, number) if is_published else ():
        if table.number == wanted:
            return table
    raise NotFoundError(_("The round has no such table."))


@get(_ROUND + "/table/{table:int}/{board:int}", sync_to_thread=True)
def one_board(
    request: Visit, at: At, number: FromPath[int], table: FromPath[int], board: FromPath[int]
) -> Html:
    both = _as_played(at), at.section
    lines, recorded = (_table(it, number, table).lines[max(board, 1) - 1 :] for it in both)
    if not (lines and lines[0].game):
        raise NotFoundError(_("The round has no such table."))
    seated = {player for game in at.tournament.round(number).games for player in game[:2]}
    seated.difference_update(lines[0].game[:2])
    others = [it for it in at.tournament.players if it.id in seated]
    context = {"number": number, "line": lines[0], "others": others, "turned": _TURNED}
    is_late = late.timing(at.section, number) == "rating only"
    is_late &= not late.is_fresh(at.section, number, lines[0].game.white)
    context |= {"recorded": (recorded or lines)[0], "is_late": is_late}
    words, signs = result_sheet.result_words(), result_sheet.result_signs()
    return dialog(request, "entry/board.html", words=words, signs=signs, **context)


@get(_ROUND + "/table/{table:int}", sync_to_thread=True)
def one_match(request: Visit, at: At, number: FromPath[int], table: FromPath[int]) -> Html:
    section = _as_played(at)
    event, found = section.tournament, _table(section, number, table)
    if not (found.teams and event.team_rules):
        raise NotFoundError(_("The round has no such table."))
    match = next(it for it in event.round(number).matches if it.white == found.teams[0].id)
    lineups = [
        lineup or default_lineup(event, number, team, event.team_rules.boards)
        for team, lineup in match.lineups
    ]
    return dialog(request, "entry/match.html", number=number, table=found, lineups=lineups)


def _what_moves(at: Place, after: Event, action: Action | None) -> str:
    number, section = getattr(action, "round", 0), after.section(at.section.id)
    return html(at.request, "entry/effects.html", found=effects(at.section, section, number))


ROUTES = [results, enter, one_board, one_match]
PREVIEWS = dict.fromkeys(("correct-result", "swap-colours", "exchange-players"), _what_moves)
