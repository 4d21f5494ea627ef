"""The standings, each tie-break's terms, and a finished section's final report."""

from contextlib import suppress

from litestar import get
from litestar.params import FromPath

from upfloat.desk.players import finding
from upfloat.desk.standings import prize_list, tables, ties
from upfloat.desk.standings.podium import podium
from upfloat.errors import InputError
from upfloat.language import _
from upfloat.ranking.clubs import counting_players, doubtful_clubs
from upfloat.ranking.games import last_round_of
from upfloat.reports import subgroups
from upfloat.reports.terms import terms_report
from upfloat.web.context import SECTION, At, DeskRequest
from upfloat.web.pages.standings.shared import StandingsView
from upfloat.web.pages.standings.ties import ties_context
from upfloat.web.render import Html, dialog, page, redirect
from upfloat.web.tables import without_entry_details


@get(SECTION + "/standings", sync_to_thread=True)
def standings_page(request: DeskRequest, at: At) -> Html:
    """Show the standings that the address asks for."""
    event = at.tournament
    try:
        shown = StandingsView(at)
        report = tables.report(event, shown.table, shown.choice)
    except InputError as error:
        if not request.fields.get("view"):
            raise
        title = _("The standings cannot be calculated")
        return page(
            request, "standings/refused.html", status=422, title=title, problem=error.message
        )
    table, prizes = shown.table, None
    if shown.is_final and at.section.prizes and not shown.choice.view:
        with suppress(InputError):  # the page of prizes tells of it
            awarded = prize_list.awards(at.section)
            prizes = awarded._replace(tables=list(map(without_entry_details, awarded.tables)))
    is_played_out = event.total_rounds and table.after >= last_round_of(event)
    return page(
        request,
        "standings/standings.html",
        shown=shown,
        windows=[shown.window(part) for part in report.tables],
        remarks=[line for line in report.footer if line not in table.notes],
        prizes=prizes,
        podium=[] if shown.choice.view else podium(at.section, table),
        filters=subgroups.choices(table.entrants) if shown.choice.view in ("", "players") else {},
        shows_details=tables.shows_details(table, shown.choice),
        players_counted=shown.choice.best or counting_players(event),
        doubtful_clubs=doubtful_clubs(event) if shown.choice.view == "clubs" else [],
        can_finish=is_played_out and not table.open_games and not at.section.is_finished,
        advice=ties.advice(at.section),
        **ties_context(at, table),
    )


@get(SECTION + "/standings/terms/{entrant:int}", sync_to_thread=True)
def terms(request: DeskRequest, at: At, entrant: FromPath[int]) -> Html:
    """Open the dialog that shows how a player's tie-breaks add up."""
    shown = StandingsView(at)
    table = shown.table
    player = finding.player_by_id(table.entrants, entrant)
    if not request.is_htmx:
        return redirect(request, f"{shown.url('card', entrant)}#tiebreaks")
    every = zip(table.tiebreaks, terms_report(table, entrant).tables, strict=True)
    wanted = [
        part for tiebreak, part in every if tiebreak == request.fields.get("tiebreak", tiebreak)
    ]
    return dialog(request, "standings/terms.html", shown=shown, player=player, terms=wanted)


ROUTES = [standings_page, terms]
