"""The list of players: a table with a header, or lines that are read by their look."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from upfloat.formats.typed import fields
from upfloat.formats.typed.headers import (
    Columns,
    is_known,
    lacks_names,
    player_columns,
    team_column,
)
from upfloat.formats.typed.names import name_key
from upfloat.formats.typed.plain_list import Record, read_plain_list
from upfloat.formats.typed.rows import FORMULA_ERROR, RULE, Row, Source, quoted
from upfloat.formats.typed.table import ABOVE_IS_LEFT_OUT, NO_NAMES, read_table
from upfloat.formats.typed.titles import without_headings
from upfloat.model import Player, PlayerId, Team
from upfloat.model.checks import check_size, text_problems
from upfloat.model.limits import LONGEST_TEXT

MOST_ROWS_ABOVE_HEADER = 20
_TOTAL = re.compile(r"totals?\b[^a-z]*+(?:players|entries)?[^a-z]*", re.IGNORECASE)


def numbered_players(count: int) -> list[Player]:
    check_size(count, 0)
    return [Player(number, f"Player {number}") for number in range(1, count + 1)]


def read_players(source: Source) -> tuple[list[Player], dict[str, str]]:
    """In the order of the list; and if it has a column for them, their teams by their names."""
    rows = source.rows("players", player_columns)
    check_size(len(rows) - MOST_ROWS_ABOVE_HEADER, 0)
    players, teams = [], {}
    lines: dict[str, int] = {}
    for line, record in records(rows, source):
        name = record["name"]
        key = name_key(name)
        if key == "bye" or _TOTAL.fullmatch(name):
            source.note(line, f"{quoted(name)} is not taken for a player.")
        elif not key:
            source.refuse(line, "there is no name. Add it, or remove the rest.")
        elif lines.setdefault(key, line) != line:
            source.refuse(
                line,
                f"{quoted(name)} is also on {source.unit} {lines[key]}. Remove one, or if they "
                "are two people, add an initial to tell them apart.",
            )
        else:
            players.append(player_of(line, record, source))
            if "team" in record:
                teams[name] = "" if record["team"].lower() in fields.NOTHING else record["team"]
    if not players and not source.problems:
        source.problems.append(f"{source.name}: There are no names in it. Give one name a line.")
    source.check()
    note_federations(players, source)
    return players, _carried_down(teams, source)


def _carried_down(teams: dict[str, str], source: Source) -> dict[str, str]:
    """Merged cells name a team on its first row only. Otherwise a gap is a player without one."""
    named = [team for team in teams.values() if team]
    is_merged = 1 < len(set(named)) == len(named) <= len(teams) // 2 and next(iter(teams.values()))
    if not is_merged:
        return teams
    source.notes.append(f"{source.name}: A player without a team is taken to be in the one above.")
    above = ""
    return {player: (above := team or above) for player, team in teams.items()}


def teams_of(players: Sequence[Player], teams: Mapping[str, str]) -> list[Team]:
    """Of an individual event, in the order of the list."""
    ids = {player.name: player.id for player in players} if teams else {}
    rosters: dict[str, tuple[str, list[PlayerId]]] = {}
    for player, team in teams.items():
        if team:
            rosters.setdefault(name_key(team), (team, []))[1].append(ids[player])
    return [Team(n, name, tuple(roster)) for n, (name, roster) in enumerate(rosters.values(), 1)]


def records(
    rows: Sequence[Row], source: Source, more: Callable[[Row, Columns], Columns] | None = None
) -> Iterator[tuple[int, Record]]:
    """`more` may find further columns in a header."""
    headers = [
        (place, columns)
        for place, row in enumerate(rows[:MOST_ROWS_ABOVE_HEADER])
        if (columns := player_columns(row.cells))
    ]
    if not headers:
        if rows and lacks_names(rows[0].cells):
            has_teams = team_column(rows[0].cells) is not None
            hint = " If team plays team, choose a system for teams." * has_teams
            source.stop(rows[0].line, NO_NAMES + hint)
        return read_plain_list(without_headings(rows, source), source)
    # "Players" may be a title above the header.
    place, columns = max(
        headers, key=lambda found: (sum(map(is_known, rows[found[0]].cells)), len(found[1]))
    )
    header = rows[place]
    if sum(map(bool, header.cells)) == 1:
        lines = {rows[at].line for at, _ in headers}
        # Above "Name" there are only titles, but "Players" may head a part of the list.
        named = (at for at, _ in headers if "name" in "".join(rows[at].cells).lower())
        top = next((at for at in named if at + 1 < len(rows)), 0)
        above = [row for row in rows[:top] if row.line not in lines]
        body = [row for row in rows[top:] if row.line not in lines and row.cells != header.cells]
        source.note_some(
            (row.line, f"{quoted(''.join(row.cells))} is taken for a heading, not a player.")
            for row in rows[:MOST_ROWS_ABOVE_HEADER]
            if row.line in lines and body and row.line > body[0].line
        )
        return read_plain_list([*above, *without_headings(body, source)], source, len(above))
    body = [row for row in rows[place + 1 :] if row.cells != header.cells]
    has_ratings = any(fields.rating(cell) for row in rows[:place] for cell in row.cells[1:])
    if place > 3 or has_ratings or (place and len(columns) == 1):
        source.note(header.line, ABOVE_IS_LEFT_OUT)
    if (team := team_column(header.cells)) is not None:
        columns = columns | {"team": team}
    if more:
        columns = more(header, columns)
    return read_table(without_headings(body, source), header, columns, source)


def note_federations(players: Sequence[Player], source: Source) -> None:
    lines: dict[str, int] = {}
    for player in players:
        if player.federation and not fields.is_federation(player.federation):
            lines.setdefault(player.federation, int(player.id))  # its line, until it is numbered
    source.note_some(
        (
            line,
            f"the federation {quoted(text)} is not a three-letter code such as GER. Write the "
            "code: norms count each spelling as a federation, and a TRF keeps three letters.",
        )
        for text, line in lines.items()
    )


def player_of(line: int, record: Record, source: Source) -> Player:
    name, rating = record["name"], record.get("rating", "")
    if name and (RULE.fullmatch(name) or FORMULA_ERROR.fullmatch(name)):
        source.refuse(line, f"{quoted(name)} is no name. Type the name, or remove the line.")
    if not fields.is_rating(rating):
        source.refuse(
            line,
            f"the rating of {name} is {quoted(rating)}. Give a whole number up to 9999, or none; "
            "a name that holds a comma needs quotation marks.",
        )
    for field, text in record.items():
        if not text.isprintable() or len(text) > LONGEST_TEXT:
            for problem in text_problems(text, f"the {field}"):
                source.refuse(line, problem)
    given = {field: text for field, text in record.items() if text.lower() not in fields.NOTHING}
    return Player(
        line,
        name,
        fields.rating(rating),
        title=given.get("title", "").upper(),
        federation=fields.federation(given.get("federation", "")),
        club=given.get("club", ""),
        fide_id=fields.fide_id(given.get("fide_id", "")),
        birth=fields.birth(given.get("birth", "")),
        sex=fields.sex(given.get("sex", "")),
    )
