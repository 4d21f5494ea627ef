"""The entry list as the organiser's spreadsheet, which can be imported again as it is."""

from upfloat.desk.output.printouts.job import Job, columns
from upfloat.desk.players import finding, states
from upfloat.desk.rating import official, ratings
from upfloat.formats.typed.entries.headings import read_heading
from upfloat.language import SOURCE_LANGUAGE, _, in_language
from upfloat.model import Player
from upfloat.model.team import team_names_by_player
from upfloat.reports.table import Cell, Column, Report, Table


def spreadsheet(job: Job, *, by_name: bool = False) -> Report:
    """Return one row for each player, with names as entered, and with the paid mark and note.

    In a team event a row has the number and status of its team, and a team without players has
    a row of its own.
    """
    event, entrants = job.tournament, job.tournament.entrants
    statuses = states.entry_statuses(job.section)
    section = job.section.name if len(job.event.sections) > 1 else None
    team_names = team_names_by_player(event.teams)
    takes_fees = any(player.paid for player in event.players)
    rows: list[dict[str, Cell]] = []
    for entrant in finding.by_name(entrants.players) if by_name else entrants.players:
        shared: dict[str, Cell] = {
            "number": entrants.number(entrant.id),
            "section": section,
            "status": statuses.get(entrant.id),
        }
        if not event.team_rules:
            team = team_names.get(entrant.id)
            rows.append(shared | _cells(job, entrant, takes_fees) | {"team": team})
            continue
        shared["team"] = entrant.name
        rows += [
            shared | _cells(job, event.player(member), takes_fees) | {"board": board}
            for board, member in enumerate(event.team(entrant.id).players, 1)
        ] or [shared]
    heads = _columns(has_teams=bool(event.teams))
    table = Table(heads, [[row.get(column.key) for column in heads] for row in rows])
    return Report(job.heading(_("Entry list by name") if by_name else _("Entry list")), [table])


def _columns(*, has_teams: bool) -> list[Column]:
    """Return the columns, in English where a translation would be imported as something else.

    For example, German calls a section "Gruppe", which in other people's lists is a category.
    """
    with in_language(SOURCE_LANGUAGE):
        in_english = _worded_columns(has_teams=has_teams)
    return [
        column if _meaning(column) == _meaning(english) else english
        for column, english in zip(_worded_columns(has_teams=has_teams), in_english, strict=True)
    ]


def _meaning(column: Column) -> tuple[tuple[str, ...], bool]:
    """Return the fields that an import would find in a column, and whether it knows the heading."""
    heading = read_heading(column.heading)
    return heading.fields, bool(heading.kinds)


def _worded_columns(*, has_teams: bool) -> list[Column]:
    heads = columns(number=_("No."), title=_("Title"), name=_("Name"), rating=_("Rating"))
    heads += columns(federation=_("Fed"), club=_("Club"), fide_id=_("FIDE ID"), note=_("Note"))
    if has_teams:
        heads += columns(team=_("Team"), board=_("Board"))
    heads += columns(grade=_("Grade"), category=_("Category"), section=_("Section"), paid=_("Paid"))
    heads += columns(fide_rating=_("FIDE rating"), national_rating=_("National rating"))
    heads += columns(rapid=_("Rapid"), blitz=_("Blitz"), national_id=_("National ID"))
    heads += columns(second_title=_("Second title"), status=_("Status"))
    heads += columns(
        national_rapid=_("National rapid rating"), national_blitz=_("National blitz rating")
    )
    return heads + columns(state=_("State"), expires=_("Membership expires"))


def _cells(job: Job, stored: Player, takes_fees: bool) -> dict[str, Cell]:
    """Return a player's own cells, by their columns' keys."""
    player, own = official.as_listed(job.section, stored), ratings.of(job.section, stored.id)
    cells: dict[str, Cell] = {
        "title": player.title,
        "name": player.name,
        "rating": player.rating,
        "federation": player.federation,
        "club": player.club,
        "fide_id": player.fide_id,
        "note": player.note,
        "grade": player.grade,
        "category": player.category,
        "paid": (_("yes") if player.paid else _("no")) if takes_fees else None,
        "national_rating": player.national_rating(""),
        "rapid": player.rapid_rating,
        "blitz": player.blitz_rating,
        "national_id": player.national_id(""),
        "second_title": player.second_title,
        "national_rapid": own.national_rapid.value,
        "national_blitz": own.national_blitz.value,
        "state": player.state,
        "expires": player.expires,
    }
    # A 0 says that the rating beside it is not FIDE's, and keeps the column in a workbook.
    fide_rating = player.fide_rating or (0 if player.rating else None)
    return {key: cell or None for key, cell in cells.items()} | {"fide_rating": fide_rating}
