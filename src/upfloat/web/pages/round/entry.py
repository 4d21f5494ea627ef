"""Entering a published round's results, and seeing what a correction moves."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from litestar import get, post
from litestar.params import FromPath

from upfloat.desk.actions import Action
from upfloat.desk.actions.corrections import SetLineups
from upfloat.desk.actions.results import CorrectResult, EnterResult
from upfloat.desk.errors import NotFoundError
from upfloat.desk.event import Event, Section
from upfloat.desk.players.namesakes import names_in
from upfloat.desk.results import dispute_words, late, result_sheet
from upfloat.desk.results.effects import effects
from upfloat.desk.results.last_change import last_change
from upfloat.desk.results.match_scores import short_score_notes
from upfloat.desk.rounds import review, roll_call
from upfloat.desk.standings import tables
from upfloat.language import _, render
from upfloat.messages import Message
from upfloat.model import ByeKind, PlayerId, Result
from upfloat.model.team.entry import turned
from upfloat.web.context import SECTION, At, DeskRequest, EventContext
from upfloat.web.render import Html, dialog, html, redirect

_ROUND = SECTION + "/round/{number:int}"
NO_SUCH_TABLE = Message("no-such-table", "The round has no such table.")
_TURNED = {result.value: turned(result).value for result in Result}


def boards_context(at: EventContext, number: int) -> dict[str, Any]:
    """Return the values for the boards on which a round's results are entered."""
    signs, in_view = result_sheet.result_signs(), (number, at.tournament.rounds_paired)
    sheet = review.sheet(at.section, number)
    return {
        "scores": {entrant.player.id: entrant.points for entrant in sheet.entrants()},
        "tables": result_sheet.tables(at.section, number),
        "earlier": [
            board for board in roll_call.open_boards(at.section) if board.round not in in_view
        ],
        "rules": {"words": result_sheet.result_words(), "turned": _TURNED, "signs": signs},
        "signs": signs,
        "names": names_in(at.tournament),
        "entrant_names": names_in(at.tournament.entrants),
        "questions": dispute_words.questions(at.section, number),
        "marked": late.corrected_games(at.section),
        "late_matches": {match.white for match in late.of_round(at.section, number).matches},
        "late_notes": tables.late_notes(at.section, number, number),
        **_not_playing(at.section, number, sheet),
    }


def _not_playing(section: Section, number: int, sheet: review.RoundView) -> dict[str, Any]:
    """Return everybody who is on no board: with the bye, with another reason, or with none."""
    paired = section.tournament.entrants.round(number)
    with_bye = [bye.player for bye in paired.byes if bye.kind is ByeKind.PAIRING_ALLOCATED]
    excused = defaultdict[str, list[PlayerId]](list)
    for entrant, reason in sheet.others:
        if entrant.player.id not in with_bye:
            excused[reason].append(entrant.player.id)
    unseated = [entrant.player.id for entrant in sheet.free]
    return {"with_bye": with_bye, "excused": excused, "unseated": unseated}


@get(_ROUND + "/results", sync_to_thread=True)
def results(request: DeskRequest, at: At, number: FromPath[int]) -> Html:
    """Lead to the round's page, where its results are entered."""
    return redirect(request, at.url("round", number))


@post(SECTION + "/result", status_code=200, sync_to_thread=True)
def enter(request: DeskRequest, at: At) -> dict[str, Any]:
    """Enter one result, and answer with what the board has now."""
    action = request.fields.read(EnterResult, section=at.section.id)
    disputes = at.section.disputes
    applied, event = at.apply(action), at.tournament
    games = event.round(action.round).games
    matches = result_sheet.tables(at.section, action.round) if event.team_rules else []
    return {
        "revision": at.revision,
        "entry": applied.entry and applied.entry.revision,
        "result": next((game.result for game in games if game.white == action.white), None),
        "notes": applied.notes,
        "changes_more": bool(applied.notes) or at.section.disputes != disputes,
        "scores": {table.number: table.score for table in matches},
    }


@get(_ROUND + "/last-change", sync_to_thread=True)
def to_undo(at: At, number: FromPath[int]) -> dict[str, Any]:
    """Return the history entry that the undo key takes back and its table, or why there is none."""
    return entry_to_undo(at, {at.section.id: number})


def entry_to_undo(at: EventContext, rounds: Mapping[int, int]) -> dict[str, Any]:
    """Return what the undo key takes back on a page that shows these rounds, by section."""
    last = last_change(at.file, at.request.who, rounds)
    if last is None:
        return {"refusal": _("You have entered nothing in this round that could be undone.")}
    if not last.is_on_boards:
        text = _(
            "Nothing was undone. Your last change was not on this page: “{summary}” "
            "You can undo it on the History tab."
        )
        return {"refusal": text.format(summary=render(last.summary))}
    table = last.table_in(at.event.section(last.section))
    return {"revision": last.revision, "section": last.section, "table": table}


def as_played(at: EventContext) -> Section:
    """Return the section with its late corrections, from which a further one starts."""
    return at.section._replace(tournament=late.with_late_corrections(at.section))


def table_numbered(section: Section, number: int, wanted: int) -> result_sheet.PlayingTable:
    """Return the table with this number in a published round. Raise if there is none."""
    is_published = 1 <= number <= section.tournament.rounds_paired
    for table in result_sheet.tables(section, number) if is_published else ():
        if table.number == wanted:
            return table
    raise NotFoundError(NO_SUCH_TABLE)


@get(_ROUND + "/table/{table:int}/{board:int}", sync_to_thread=True)
def one_board(
    request: DeskRequest, at: At, number: FromPath[int], table: FromPath[int], board: FromPath[int]
) -> Html:
    """Open the dialog of one board, for unusual results and corrections."""
    lines, recorded = (
        table_numbered(section, number, table).lines[max(board, 1) - 1 :]
        for section in (as_played(at), at.section)
    )
    if not (lines and (game := lines[0].game)):
        raise NotFoundError(NO_SUCH_TABLE)
    names = names_in(at.tournament)
    seated = {
        player
        for other in at.tournament.round(number).games
        for player in (other.white, other.black)
    }
    others = [(player, names[player]) for player in seated - {game.white, game.black}]
    is_late = late.timing(at.section, number) == "rating only"  # not prose
    return dialog(
        request,
        "entry/board.html",
        number=number,
        line=lines[0],
        recorded=(recorded or lines)[0],
        others=sorted(others, key=lambda other: other[1].lower()),
        names=names,
        is_late=is_late and not late.is_fresh(at.section, number, game.white),
        marked=late.corrected_games(at.section),
        turned=_TURNED,
        words=result_sheet.result_words(),
        signs=result_sheet.result_signs(),
    )


def _what_moves(at: EventContext, after: Event, action: Action | None) -> str:
    """Return the places, boards and prizes that the action changes."""
    number, section = getattr(action, "round", 0), after.section(at.section.id)
    return html(
        at.request,
        "entry/effects.html",
        found=effects(at.section, section, number),
        names=names_in(at.tournament.entrants),
        is_postponed=isinstance(action, EnterResult | CorrectResult) and _is_postponed(at, action),
    )


def _is_postponed(at: EventContext, action: EnterResult | CorrectResult) -> bool:
    games = () if action.is_match else at.tournament.round(action.round).games
    return any(game.white == action.white and game.result is Result.ADJOURNED for game in games)


def _before_first_result(at: EventContext, after: Event, action: Action | None) -> str | None:
    """Return what moves if a postponed game ends or a match's score is short, or else nothing."""
    if not isinstance(action, EnterResult):
        return None
    entered = after.section(at.section.id).tournament
    is_short = action.is_match and short_score_notes(entered, action.round, action.white)
    is_doubtful = entered != at.tournament and (is_short or _is_postponed(at, action))
    return _what_moves(at, after, action) if is_doubtful else None


def _before_lineups(at: EventContext, after: Event, action: Action | None) -> str | None:
    """Return what moves if a score comes with the line-ups, or else nothing."""
    has_score = isinstance(action, SetLineups) and action.result
    return _what_moves(at, after, action) if has_score else None


ROUTES = [results, enter, to_undo, one_board]
PREVIEWS = {
    **dict.fromkeys(("correct-result", "swap-colours", "exchange-players"), _what_moves),
    "enter-result": _before_first_result,
    "set-lineups": _before_lineups,
}
