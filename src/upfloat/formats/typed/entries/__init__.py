"""Entry lists of players or teams, read in three steps: rows, a column mapping, and values.

`open_table` takes the first two steps. Its mapping can be shown, changed and stored, and
`read_entries` then takes the third.
"""

from collections.abc import Sequence

from upfloat.formats.typed.entries.entry_list import EntryList, read_entries
from upfloat.formats.typed.entries.headed import (
    MOST_ROWS_ABOVE_HEADER,
    find_header,
    headed_table,
    lined_up,
)
from upfloat.formats.typed.entries.headings import count_known
from upfloat.formats.typed.entries.other_files import refuse_other_files
from upfloat.formats.typed.entries.proposal import propose
from upfloat.formats.typed.entries.table import ListTable
from upfloat.formats.typed.entries.team_layouts import (
    team_lines_as_table,
    with_a_row_for_each_player,
)
from upfloat.formats.typed.entries.titles import note_heading, without_titles
from upfloat.formats.typed.entries.typed_lines import lines_as_table
from upfloat.formats.typed.rows import Source
from upfloat.model.checks import check_size

__all__ = ["EntryList", "open_table", "read_entries"]


def open_table(source: Source, for_teams: bool = False, sheets: str = "") -> ListTable:
    """Return a list as a table, with a proposed mapping. Raise `InputError` if it is no list.

    `sheets` holds the names of the sheets that are preferred in a workbook, the best first.
    """
    sheets = sheets or ("rosters players teams" if for_teams else "players")  # not prose
    rows = lined_up(source.rows(sheets, count_known), source)
    check_size(len(rows) - MOST_ROWS_ABOVE_HEADER, 0)
    header = find_header(rows)
    refuse_other_files(rows, source, has_header=header is not None)
    if header is None and for_teams:
        return team_lines_as_table(rows, source)
    if header is None:
        rows = without_titles(rows, source, for_teams=False)
    groups = {
        row.line: _group_heading(row.cells) for row in rows[0 if header is None else header + 1 :]
    }
    rows = [row for row in rows if not groups.get(row.line)]
    table = lines_as_table(rows, source) if header is None else headed_table(rows, header, source)
    table = table._replace(for_teams=for_teams)
    if not any(groups.values()):
        return with_a_row_for_each_player(table) if for_teams else propose(table)
    return _with_groups(table, groups)


def _group_heading(cells: Sequence[str]) -> str:
    """Return the text of a row such as "Girls:" or "Lions:", or else an empty string."""
    text = "".join(cells)
    return text if text.endswith(":") and text in cells else ""


def _with_groups(table: ListTable, groups: dict[int, str]) -> ListTable:
    """Return the table with a last column for the heading that each row stands under.

    In a list of teams that may be the team. Otherwise it is not read, unless the user maps it.
    """
    above = ""
    headings = {line: (above := text[:-1].strip() or above) for line, text in groups.items()}
    are_teams = table.for_teams and sum(map(bool, groups.values())) > 1
    table = propose(table._replace(for_teams=False) if are_teams else table)._replace(
        for_teams=table.for_teams
    )
    are_teams = are_teams and "team" not in table.mapping
    for line, text in groups.items():
        if text and not are_teams:
            note_heading(line, text, table.source)
    if table.for_teams and not are_teams:
        return with_a_row_for_each_player(table._replace(mapping=()))
    return table._replace(
        headings=(*table.headings, ""),
        rows=tuple(row._replace(cells=(*row.cells, headings[row.line])) for row in table.rows),
        mapping=(*table.mapping, "team" if are_teams else ""),
    )
