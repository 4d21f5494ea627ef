"""The values for the pages about a section as a whole: its details, awards and embedded table."""

from collections.abc import Sequence
from typing import Any

from upfloat.desk.rounds import roll_call
from upfloat.desk.standings import tables
from upfloat.desk.standings.award_form import what_is_won
from upfloat.language import _, render
from upfloat.model import Player
from upfloat.model.system import system_named
from upfloat.reports.table import Cell, Column, Table
from upfloat.web.hall.boards import SectionPages

MOST_EMBEDDED = 100
"""The most rows of an embedded table. A link leads to the rest."""
_EMBEDDED_COLUMNS = ("rank", "name", "rating", "club", "points", "match_points", "game_points")


def info(at: SectionPages) -> dict[str, Any]:
    """Return the values for the page with a section's details and starting list."""
    details, entrants = at.public.details, at.event.entrants
    system = render(system_named(entrants.system).title)
    facts: list[tuple[str, Sequence[object]]] = [
        (_("Venue"), [details.venue]),
        (_("Dates"), [details.dates]),
        (_("Time control"), [details.time_control]),
        (_("Pairing system"), [system[:1].upper() + system[1:]]),
        (_("Rounds"), [roll_call.last_round(entrants)]),
        (_("Chief arbiter"), [details.chief_arbiter]),
        (_("Deputy arbiters"), details.deputy_arbiters),
    ]
    return {
        "facts": [(label, values) for label, values in facts if any(values)],
        "schedule": [(number, day) for number, day in enumerate(details.round_dates, 1) if day],
        "starting_list": _starting_list(at),
        "links": at.links(entrants.players, is_teams=bool(at.event.team_rules)),
    }


def _starting_list(at: SectionPages) -> Table:
    """Return the players or teams in the order of their pairing numbers."""
    entrants = at.event.entrants
    headings = {"number": _("No."), "title": _("Title"), "name": _("Name"), "rating": _("Rating")}
    headings |= {"federation": _("Fed"), "club": _("School or club")}

    def row(entrant: Player) -> list[Cell]:
        facts = entrant.title, entrant.name, entrant.rating, entrant.federation, entrant.club
        return [entrants.number(entrant.id), *(fact or None for fact in facts)]

    return Table([Column(*column) for column in headings.items()], list(map(row, entrants.players)))


def awards(at: SectionPages) -> dict[str, Any]:
    """Return the values for the page of a section's awards."""
    listed = at.public.awards
    return {
        "awards": listed,
        "offered": [(line.name, what_is_won(line)) for line in listed.offered],
        "kind": "team" if at.event.team_rules and not listed.for_players else "player",
    }


def embedded(at: SectionPages) -> dict[str, Any]:
    """Return the values for the short table of standings that another page can hold in a frame."""
    if not (ranked := at.ranked("")):
        return {"when": _("Standings"), "table": None}
    standings = ranked[0]
    report = tables.report(at.event, standings, tables.Choice())
    whole = tables.mark_withdrawn(at.section, standings, report).tables[0]
    columns = [  # a column without a heading is not shown
        column if column.key in _EMBEDDED_COLUMNS else column._replace(heading="")
        for column in whole.columns
    ]
    return {
        "when": at.when(standings),
        "table": Table(columns, whole.rows[:MOST_EMBEDDED]),
        "links": at.links(standings.entrants.players, is_teams=bool(standings.primary)),
    }
