"""A section as files for other programs. Each is made from the event as it stands."""

from typing import NamedTuple

from upfloat import formats
from upfloat.desk import prize_list, tables
from upfloat.desk.errors import NotFoundError
from upfloat.desk.event import Event, Section
from upfloat.desk.folder import safe_name
from upfloat.desk.text import _
from upfloat.ranking.ratings import rating_changes
from upfloat.ranking.standings import standings
from upfloat.reports.crosstable import crosstable_report
from upfloat.reports.csv import as_csv
from upfloat.reports.ratings import ratings_report

_ENDINGS = {"trf": ".trf", "trf16": "-trf16.trf", "json": ".json"}


class File(NamedTuple):
    content: bytes
    name: str
    media_type: str


def _stem(event: Event, section: Section, after: int) -> str:
    parts = [safe_name(event.name)]
    if len(event.sections) > 1:  # the id tells apart names that have no Latin letters
        parts.append(safe_name(f"{section.id} {section.name}"))
    if after < section.tournament.rounds_paired:
        return "-".join([*parts, f"round-{after}"])
    return "-".join([*parts, "final" if section.is_finished else f"round-{after}-provisional"])


def tournament_file(event: Event, section: Section, format: str) -> File:
    if format not in _ENDINGS:
        raise NotFoundError(_("There is no such file."))
    tournament = event.titled(section)
    if format != "json":  # a TRF's ranks would otherwise go by points alone
        table = standings(tournament)
        last = len(table)
        ranks = {row.player.id: row.rank or last for row in table}
        tournament = tournament.replace(stated_ranks=ranks)
    return File(
        formats.dumps(tournament, format).encode(),
        _stem(event, section, tournament.rounds_paired) + _ENDINGS[format],
        "application/json" if format == "json" else "text/plain",
    )


def table_file(event: Event, section: Section, what: str, choice: tables.Choice) -> File:
    """CSV, with the mark by which a spreadsheet knows UTF-8."""
    tournament = section.tournament
    after = tournament.rounds_paired
    if what == "prizes":
        report = prize_list.awards(section)
    elif what == "ratings":
        report = ratings_report(tournament, rating_changes(tournament))
    elif what in ("standings", "crosstable"):
        table = tables.ranked(tournament, choice)
        if what == "standings":
            report = tables.report(tournament, table, choice, bare=True)
        else:
            report = crosstable_report(table.entrants, table, bare=True)
        after, what = table.after, f"{what}-{choice.view}".strip("-")
    else:
        raise NotFoundError(_("There is no such file."))
    name = f"{_stem(event, section, after)}-{what}.csv"
    return File(as_csv(report).encode("utf-8-sig"), name, "text/csv")
