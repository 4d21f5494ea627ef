"""Entry lists of players or teams, read in three steps: rows, a column mapping, and values.

`open_table` takes the first two steps. Its mapping can be shown, changed and stored, and
`read_entries` then takes the third.
"""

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
from upfloat.formats.typed.entries.titles import group_headings, note_heading, without_titles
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
    groups = group_headings(rows, header, for_teams)
    if header is None:
        table = lines_as_table([row for row in rows if not groups[row.line]], source)
    else:
        below = [row for row in rows[header + 1 :] if not groups[row.line]]
        table = headed_table([*rows[: header + 1], *below], header, source)
    table = table._replace(for_teams=for_teams)
    if not any(groups.values()):
        return with_a_row_for_each_player(table) if for_teams else propose(table)
    return _with_groups(table, groups)


def _with_groups(table: ListTable, groups: dict[int, str]) -> ListTable:
    """Return the table with a last column for the heading that each row stands under.

    That may be the team or the section. Otherwise it is not read, unless the user maps it.
    """
    texts = {line: text for line, text in groups.items() if text}
    proposed = propose(table._replace(for_teams=False))
    if table.for_teams:
        field = "team" if len(texts) > 1 else ""
    else:  # "Girls:" only divides one list
        field = "" if any(text.endswith(":") for text in texts.values()) else "section"
    if field in proposed.mapping:
        field = ""
    if field != "team":
        for line, text in texts.items():
            note_heading(line, text, table.source)
        if table.for_teams:
            return with_a_row_for_each_player(table)
    above = ""
    headings = {
        line: (above := text.removesuffix(":").strip() or above) for line, text in groups.items()
    }
    return proposed._replace(
        for_teams=table.for_teams,
        headings=(*table.headings, ""),
        rows=tuple(row._replace(cells=(*row.cells, headings[row.line])) for row in table.rows),
        mapping=(*proposed.mapping, field),
    )
