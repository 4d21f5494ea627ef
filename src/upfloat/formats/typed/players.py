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
from upfloat.formats.typed.rows import FORMULA_ERROR, RULE, Source, SourceRow, shortened
from upfloat.formats.typed.table import ABOVE_IS_LEFT_OUT, NO_NAMES, read_table
from upfloat.formats.typed.title_lines import heading_note, without_headings
from upfloat.messages import Message, Remedy, sentences, template
from upfloat.model import Player, PlayerId, Team
from upfloat.model.checks import check_size, text_problems
from upfloat.model.limits import LONGEST_TEXT

MOST_ROWS_ABOVE_HEADER = 20
NAME_IS_MISSING = Message(
    "row-without-name", "There is no name.", remedy=Remedy("Add it, or remove the rest.")
)
TELL_PEOPLE_APART = Remedy(
    "Remove one, or if they are two people, add an initial to tell them apart."
)
_TOTAL = re.compile(r"totals?\b[^a-z]*+(?:players|entries)?[^a-z]*", re.IGNORECASE)
_FIELD_NAMES = {
    "name": template("The name"),
    "rating": template("The rating"),
    "title": template("The title"),
    "federation": template("The federation"),
    "club": template("The club"),
    "fide_id": template("The FIDE ID"),
    "national_id": template("The national ID"),
    "birth": template("The date of birth"),
    "sex": template("The sex"),
    "team": template("The team"),
    "board": template("The board"),
    "strength": template("The strength"),
    "captain": template("The captain"),
}


def numbered_players(count: int) -> list[Player]:
    """Return so many players, named "Player 1", "Player 2" and so on."""
    check_size(count, 0)
    return [Player(number, f"Player {number}") for number in range(1, count + 1)]


def read_players(source: Source) -> tuple[list[Player], dict[str, str]]:
    """Return the players in the order of the list, and each name's team if a column gives it."""
    rows = source.rows("players", player_columns)
    check_size(len(rows) - MOST_ROWS_ABOVE_HEADER, 0)
    players, teams = [], {}
    lines: dict[str, int] = {}
    for line, record in read_records(rows, source):
        name = record["name"]
        key = name_key(name)
        if key == "bye" or _TOTAL.fullmatch(name):
            source.note(line, not_a_player_note(name))
        elif not key:
            source.refuse(line, NAME_IS_MISSING)
        elif lines.setdefault(key, line) != line:
            source.refuse(
                line, repeated_name_problem(name, source.name_line(lines[key]), TELL_PEOPLE_APART)
            )
        else:
            players.append(player_of(line, record, source))
            if "team" in record:
                teams[name] = "" if record["team"].lower() in fields.NOTHING else record["team"]
    if not players and not source.problems:
        source.refuse(
            None,
            Message(
                "list-without-names",
                "There are no names in it.",
                remedy=Remedy("Give one name per line."),
            ),
        )
    source.check()
    note_federations(players, source)
    return players, _carried_down(teams, source)


def not_a_player_note(name: str) -> Message:
    """Return the note that a line such as "Bye" or "Total" is left out of the players."""
    return Message("not-a-player", '"{text}" is not taken for a player.', text=shortened(name))


def repeated_name_problem(name: str, earlier_line: Message, remedy: Remedy) -> Message:
    """Return the problem that a player or a team is in the list twice."""
    return Message(
        "listed-twice",
        '"{name}" is also on {line}.',
        name=shortened(name),
        line=earlier_line,
        remedy=remedy,
    )


def _carried_down(teams: dict[str, str], source: Source) -> dict[str, str]:
    """Return the teams with each gap filled from above, if the cells seem to be merged.

    Merged cells name a team on its first row only. Otherwise a gap is a player without one.
    """
    named = [team for team in teams.values() if team]
    is_merged = 1 < len(set(named)) == len(named) <= len(teams) // 2 and next(iter(teams.values()))
    if not is_merged:
        return teams
    source.note(
        None,
        Message("team-carried-down", "A player without a team is taken to be in the one above."),
    )
    above = ""
    return {player: (above := team or above) for player, team in teams.items()}


def teams_of(players: Sequence[Player], teams: Mapping[str, str]) -> list[Team]:
    """Return the teams of an individual event, in the order of the list."""
    ids = {player.name: player.id for player in players} if teams else {}
    rosters: dict[str, tuple[str, list[PlayerId]]] = {}
    for player, team in teams.items():
        if team:
            rosters.setdefault(name_key(team), (team, []))[1].append(ids[player])
    return [Team(n, name, tuple(roster)) for n, (name, roster) in enumerate(rosters.values(), 1)]


def read_records(
    rows: Sequence[SourceRow],
    source: Source,
    more: Callable[[SourceRow, Columns], Columns] | None = None,
) -> Iterator[tuple[int, Record]]:
    """Return the line and the fields of each player. `more` may find further columns."""
    headers = [
        (place, columns)
        for place, row in enumerate(rows[:MOST_ROWS_ABOVE_HEADER])
        if (columns := player_columns(row.cells))
    ]
    if not headers:
        if rows and lacks_names(rows[0].cells):
            has_teams = team_column(rows[0].cells) is not None
            hint = Message("list-may-be-teams", "If team plays team, choose a system for teams.")
            source.stop(rows[0].line, sentences(NO_NAMES, hint if has_teams else None))
        return read_plain_list(without_headings(rows, source), source)
    # "Players" may be a title above the header.
    place, columns = max(
        headers, key=lambda found: (sum(map(is_known, rows[found[0]].cells)), len(found[1]))
    )
    header = rows[place]
    if sum(map(bool, header.cells)) == 1:
        return _read_single_column(rows, header, [at for at, _columns in headers], source)
    body = [row for row in rows[place + 1 :] if row.cells != header.cells]
    has_ratings = any(fields.rating(cell) for row in rows[:place] for cell in row.cells[1:])
    if place > 3 or has_ratings or (place and len(columns) == 1):
        source.note(header.line, ABOVE_IS_LEFT_OUT)
    if (team := team_column(header.cells)) is not None:
        columns = columns | {"team": team}
    if more:
        columns = more(header, columns)
    return read_table(without_headings(body, source), header, columns, source)


def _read_single_column(
    rows: Sequence[SourceRow], header: SourceRow, header_places: Sequence[int], source: Source
) -> Iterator[tuple[int, Record]]:
    """Read a list whose header is one word. `header_places` are all the rows that look so."""
    lines = {rows[at].line for at in header_places}
    # Above "Name" there are only titles, but "Players" may head a part of the list.
    named = (at for at in header_places if "name" in "".join(rows[at].cells).lower())
    top = next((at for at in named if at + 1 < len(rows)), 0)
    above = [row for row in rows[:top] if row.line not in lines]
    body = [row for row in rows[top:] if row.line not in lines and row.cells != header.cells]
    source.note_some(
        (row.line, heading_note("".join(row.cells)))
        for row in rows[:MOST_ROWS_ABOVE_HEADER]
        if row.line in lines and body and row.line > body[0].line
    )
    return read_plain_list([*above, *without_headings(body, source)], source, len(above))


def note_federations(players: Sequence[Player], source: Source) -> None:
    """Note each federation that is not written as a three-letter code."""
    lines: dict[str, int] = {}
    for player in players:
        if player.federation and not fields.is_federation(player.federation):
            lines.setdefault(player.federation, int(player.id))  # its line, until it is numbered
    remedy = Remedy(
        "Write the code: norms count each spelling as a federation, and a TRF keeps three letters."
    )
    source.note_some(
        (
            line,
            Message(
                "federation-not-a-code",
                'The federation "{text}" is not a three-letter code such as GER.',
                text=shortened(text),
                remedy=remedy,
            ),
        )
        for text, line in lines.items()
    )


def player_of(line: int, record: Record, source: Source) -> Player:
    """Return the player that a record describes, with its line for an id. Record any problems."""
    name, rating = record["name"], record.get("rating", "")
    if name and (RULE.fullmatch(name) or FORMULA_ERROR.fullmatch(name)):
        source.refuse(
            line,
            Message(
                "not-a-name",
                '"{text}" is no name.',
                text=shortened(name),
                remedy=Remedy("Type the name, or remove the line."),
            ),
        )
    if not fields.is_rating(rating):
        source.refuse(
            line,
            Message(
                "unreadable-rating",
                'The rating of {name} is "{text}".',
                name=name,
                text=shortened(rating),
                remedy=Remedy(
                    "Give a whole number up to 9999, or none; a name that holds a comma needs "
                    "quotation marks."
                ),
            ),
        )
    for field, text in record.items():
        if not text.isprintable() or len(text) > LONGEST_TEXT:
            check_text(line, field, text, source)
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


def check_text(line: int, field: str, text: str, source: Source) -> None:
    """Record a problem if the text of a field is too long or holds a control character."""
    for problem in text_problems(text, Message("name-list-field", _FIELD_NAMES[field])):
        source.refuse(line, sentences(problem))
