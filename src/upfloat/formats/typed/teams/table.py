"""A list with a header: a row for each team, or for each player with a column for the team."""

from collections.abc import Sequence

from upfloat.formats.typed.headers import NAME_FIELDS, Columns, candidates, heading_key
from upfloat.formats.typed.rows import NUMBERING, Source, SourceRow, filled_cells, shortened
from upfloat.formats.typed.table import TOO_MANY_COMMAS, read_table
from upfloat.formats.typed.teams.headers import seat_columns, without_team_headings
from upfloat.formats.typed.teams.plain_list import Records
from upfloat.formats.typed.teams.scores import strength
from upfloat.messages import Message, Remedy

_NO_TEAMS = Message(
    "header-without-teams",
    "This header has no column for the teams.",
    remedy=Remedy('Call it "Team".'),
)


def read_team_table(
    rows: Sequence[SourceRow], header: SourceRow, columns: Columns, source: Source
) -> Records:
    """Return the line and the fields of each team and player in the rows below a header."""
    has_names = bool(columns.keys() & NAME_FIELDS)
    group = next(
        (columns[field] for field in ("team", "club", "federation") if field in columns), None
    )
    if has_names and not seat_columns(header.cells) and _are_players(rows, header, columns, group):
        if "team" not in columns and group is not None:
            note = Message(
                "column-of-teams-guessed",
                'The teams are taken from "{heading}".',
                heading=shortened(header.cells[group]),
            )
            source.note(header.line, note)
        if group is None and not _headings(rows):
            source.stop(header.line, _NO_TEAMS)
        return _players(rows, header, columns, group, source)
    is_named = "team" in columns and not all(
        map(str.isdecimal, filled_cells(rows, columns["team"]))
    )
    team = group if is_named else columns.get("name", group)
    if team is None:
        source.stop(header.line, _NO_TEAMS)
    return _teams(rows, header, columns | {"team": team}, source)


def _headings(rows: Sequence[SourceRow]) -> dict[int, str]:
    """Return the names in rows such as "Lions:" by their lines, if there are several."""
    texts = ((row, "".join(row.cells)) for row in rows)
    found = {row.line: text[:-1] for row, text in texts if text[-1] == ":" and text in row.cells}
    return found if len(found) > 1 else {}


def _are_players(
    rows: Sequence[SourceRow], header: SourceRow, columns: Columns, group: int | None
) -> bool:
    """Return whether each row is a player, since a column "Name" may hold teams as well."""
    if "name" not in columns or "board" in columns or _headings(rows):
        return True
    if heading_key(header.cells[columns["name"]]).startswith("player") and group is not None:
        return True
    groups = [] if group is None else filled_cells(rows, group)
    if "team" in columns:
        return not (all(map(str.isdecimal, groups)) and len(set(groups)) == len(rows))
    return 2 <= len(set(groups)) <= len(rows) // 2


def _players(
    rows: Sequence[SourceRow],
    header: SourceRow,
    columns: Columns,
    group: int | None,
    source: Source,
) -> Records:
    headings = {} if "team" in columns else _headings(rows)
    bare = header._replace(cells=without_team_headings(header.cells, columns))
    if group is not None and not headings:
        columns = columns | {"team": group}
    for line, record in read_table(rows, bare, columns, source):
        yield line, {"team": headings[line]} if line in headings else record


def _teams(
    rows: Sequence[SourceRow], header: SourceRow, columns: Columns, source: Source
) -> Records:
    seats, width = seat_columns(header.cells), len(header.cells)
    ratings = candidates(without_team_headings(header.cells, columns)).get("rating", [])
    own = [at for at in ratings if at - 1 not in seats]
    rated = columns.get("strength", own[0] if own else None)
    for row in rows:
        cells = [*row.cells, *[""] * width]
        if row.by_commas and any(cells[width:]):
            last = ",".join(filter(None, cells[width - 1 :]))
            if rated != width - 1 or not strength(last):
                source.refuse(row.line, TOO_MANY_COMMAS)
                continue
            cells[width - 1] = last
        team = cells[columns["team"]]
        if (found := NUMBERING.match(team)) and not found[0][0].isdecimal():
            team = team[found.end() :]
        given = "" if rated is None else cells[rated]
        if team or given or any(cells[at] for at in seats):
            yield row.line, {"team": team, "strength": given}
        for at, board in seats.items():
            rating = cells[at + 1] if at + 1 in ratings else ""
            if cells[at] not in ("", "-"):
                yield row.line, {"team": team, "name": cells[at], "board": board, "rating": rating}
