"""What tables for people call the two sides of a board."""

from upfloat.language import _
from upfloat.model import Tournament
from upfloat.reports.table import Table


def side_headings(event: Tournament) -> tuple[str, str]:
    """Return the headings of the side that is named first, and of the other.

    They name colours only if the pairing system gives colours.
    """
    if not event.spec.has_colours:
        return _("Team") if event.entrants.entrant == "team" else _("Player"), _("Opponent")
    if event.team_rules:
        return _("White on board 1"), _("Black on board 1")
    return _("White"), _("Black")


def without_colours(table: Table) -> Table:
    """Return the table with its column of colours hidden from people. Programs still get it."""
    columns = [
        column._replace(heading="") if column.key == "colour" else column
        for column in table.columns
    ]
    return table._replace(columns=columns)
