"""Standings that show each player's school, grade and category, or only the players of one."""

from typing import Any

from upfloat.language import _
from upfloat.messages import lines, template
from upfloat.model import Tournament
from upfloat.model.grades import grade_number, grade_order
from upfloat.ranking.prizes.categories import left_out_notes
from upfloat.ranking.standings import Standings
from upfloat.ranking.subgroups import Subgroup, comparable, places_within
from upfloat.reports.table import Cell, Column, Report, Table

DETAILS = {
    "club": template("School or club"),
    "grade": template("Grade"),
    "category": template("Category"),
}


def choices(event: Tournament) -> dict[str, list[str]]:
    """Return the schools, grades and categories that the players have, each once and in order."""
    found = {}
    for detail in DETAILS:
        texts = reversed(dict.fromkeys(getattr(player, detail) for player in event.players))
        spellings = {comparable(detail, text): _label(detail, text) for text in texts}
        spellings.pop("", None)
        order = sorted(spellings, key=grade_order) if detail == "grade" else sorted(spellings)
        if order:
            found[detail] = [spellings[key] for key in order]
    return found


def _label(detail: str, text: str) -> str:
    is_a_year = detail == "grade" and grade_number(text) is not None
    return comparable(detail, text) if is_a_year else text


def with_details(report: Report, ranking: Standings) -> Report:
    """Return a report of the standings with the school, grade and category after each name."""
    [table] = report.tables
    after = [column.key for column in table.columns].index("name") + 1
    added = [Column(detail, _(heading)) for detail, heading in DETAILS.items()]
    rows = [
        [*cells[:after], *(getattr(row.player, own) or None for own in DETAILS), *cells[after:]]
        for row, cells in zip(ranking, table.rows, strict=True)
    ]
    columns = [*table.columns[:after], *added, *table.columns[after:]]
    return report._replace(tables=[table._replace(columns=columns, rows=rows)])


def narrowed(report: Report, ranking: Standings, group: Subgroup) -> Report:
    """Return a report of the standings with only this group, and each one's place within it."""
    if not any(group):
        return report
    [table], places = report.tables, places_within(ranking, **group._asdict())
    rank, *others = table.columns
    columns = [Column("place", _("Place")), rank._replace(heading=_("Overall")), *others]
    rows: list[list[Cell]] = [
        [places[row.player.id], *cells]
        for row, cells in zip(ranking, table.rows, strict=True)
        if row.player.id in places
    ]
    caption = " · ".join(
        f"{_(DETAILS[detail])}: {_label(detail, text)}"
        for detail, text in group._asdict().items()
        if text
    )
    remark = lines(*left_out(ranking, group), None if rows else _("Nobody is in this group."))
    return report._replace(tables=[Table(columns, rows, caption, remark)])


def left_out(ranking: Standings, group: Subgroup) -> list[str]:
    """Return a note that names who might belong to the group, but has no grade."""
    others = group._replace(grade="")
    unknown = frozenset(
        row.player.id
        for row in ranking
        if group.grade and not row.player.grade.strip() and others.admits(row.player)
    )
    return list(left_out_notes({"grade": unknown}, ranking)) if unknown else []


def narrowed_data(
    data: dict[str, Any], ranking: Standings, group: Subgroup, *, details: bool
) -> dict[str, Any]:
    """Return the standings as plain data, narrowed to a group or with details as a report is."""
    places, rows = places_within(ranking, **group._asdict()), []
    for row, own in zip(ranking, data["standings"], strict=True):
        if row.player.id in places:
            own |= {"place": places[row.player.id]} if any(group) else {}
            own |= {detail: getattr(row.player, detail) or None for detail in DETAILS if details}
            rows.append(own)
    return data | {"standings": rows, "notes": [*data["notes"], *left_out(ranking, group)]}
