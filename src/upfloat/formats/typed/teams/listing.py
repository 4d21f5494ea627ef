"""The list of teams, with their players if it gives them."""

import re
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from upfloat.formats.typed import fields
from upfloat.formats.typed.names import name_key
from upfloat.formats.typed.plain_list import Record
from upfloat.formats.typed.players import (
    MOST_ROWS_ABOVE_HEADER,
    NAME_IS_MISSING,
    TELL_PEOPLE_APART,
    check_text,
    not_a_player_note,
    note_federations,
    player_of,
    repeated_name_problem,
)
from upfloat.formats.typed.rows import Source, shortened
from upfloat.formats.typed.table import ABOVE_IS_LEFT_OUT
from upfloat.formats.typed.teams.headers import RESERVE, list_columns
from upfloat.formats.typed.teams.plain_list import Records, read_plain_teams
from upfloat.formats.typed.teams.scores import strength
from upfloat.formats.typed.teams.table import read_team_table
from upfloat.messages import Message, Remedy, template
from upfloat.model import Player, Team
from upfloat.model.checks import check_size
from upfloat.model.letters import plain_letters
from upfloat.model.limits import HIGHEST_STRENGTH

_SUM = re.compile(r"(?:totals?|average|mean)\b[^a-z]*+(?:teams|players)?[^a-z]*", re.IGNORECASE)
_BOARD = re.compile(
    rf"(r|e|{RESERVE})\W*(\d*)|(?:b[a-z]*\W*)?(\d{{1,6}})(?:\.0*|,0+|st|nd|rd|th)?(\W+{RESERVE}\W*)?"
)


class TeamList(NamedTuple):
    """The teams and their players, in the order of the list.

    The ids of teams are below 0, and those of players are above.
    """

    teams: list[Team]
    players: list[Player]
    boards: int = 0
    """The number of boards that the rosters suggest."""


class _Seat(NamedTuple):
    is_reserve: bool
    is_unnumbered: bool
    board: int
    player: int
    line: int


def numbered_teams(count: int) -> TeamList:
    """Return so many teams without players, named "Team 1", "Team 2" and so on."""
    check_size(count, 0)
    return TeamList([Team(-number, f"Team {number}") for number in range(1, count + 1)], [])


def read_teams(source: Source) -> TeamList:
    """Return the teams in a list, with any players. Raise with every problem found."""
    records = list(_records(source))
    named = [record["team"] for _, record in records if record.get("team") and record.get("name")]
    unnamed = sum(not record.get("team") for _, record in records)
    # Merged cells name a team once. Where every row names its own, a gap is a slip.
    lister = _Lister(source, carries=unnamed > len(named) - len(set(named)))
    for line, record in records:
        lister.add(line, record)
    if not lister.teams and not source.problems:
        source.refuse(
            None,
            Message(
                "list-without-teams",
                "There are no teams in it.",
                remedy=Remedy("Give one name per line."),
            ),
        )
    source.check()
    return lister.listed()


def _records(source: Source) -> Records:
    rows = source.rows("rosters players teams", list_columns)  # not prose
    check_size(len(rows) - MOST_ROWS_ABOVE_HEADER, 0)
    headers = [
        (place, columns)
        for place, row in enumerate(rows[:MOST_ROWS_ABOVE_HEADER])
        if (columns := list_columns(row.cells)) and not row.cells[0].endswith(":")
    ]
    if not headers:
        return read_plain_teams(rows, source)
    place, columns = max(headers, key=lambda found: len(found[1]))
    header, above = rows[place], rows[:place]
    if sum(map(bool, header.cells)) == 1:
        if not columns.keys() & {"team", "name"}:  # "School" may well be a team
            if above:
                return read_plain_teams(rows, source)
            text = shortened("".join(header.cells))
            source.note(
                header.line,
                Message("taken-for-header", '"{text}" is taken for the header.', text=text),
            )
        titles = len(above) if len(above) < 3 else None
        return read_plain_teams([row for row in rows if row.cells != header.cells], source, titles)
    if len(above) > 3:
        source.note(header.line, ABOVE_IS_LEFT_OUT)
    body = [row for row in rows[place + 1 :] if row.cells != header.cells]
    return read_team_table(body, header, columns, source)


class _Lister:
    """Collects teams and their players, record by record."""

    def __init__(self, source: Source, carries: bool) -> None:
        self.teams: dict[str, Team] = {}
        self._source, self._carries = source, carries
        self._team = ""
        self._lines: dict[str, int] = {}
        self._seats: dict[str, list[_Seat]] = {}
        self._players: list[Player] = []
        self._homes: dict[str, tuple[int, str]] = {}

    def add(self, line: int, record: Record) -> None:
        """Take in a team or a player, unless the line is a bye or a sum."""
        team, name = record.get("team", ""), record.get("name", "")
        if name_key(name or team) != "bye" and not _SUM.fullmatch(name or team):
            self._add_entrant(line, record, team, name)
        elif name:
            self._source.note(line, not_a_player_note(name))
        else:
            self._source.note(
                line,
                Message("not-a-team", '"{text}" is not taken for a team.', text=shortened(team)),
            )

    def _add_entrant(self, line: int, record: Record, team: str, name: str) -> None:
        source = self._source
        key = name_key(team) or (self._team if self._carries else "")
        is_team = not name and name_key(team) and not record.get("board")
        if not name and not is_team and (record.get("rating") or record.get("strength")):
            source.refuse(line, NAME_IS_MISSING)
        elif name and not key:
            remedy = Remedy("Name it, or remove the player.")
            source.refuse(
                line,
                Message("listed-without-team", "{name} has no team.", name=name, remedy=remedy),
            )
        elif is_team and key in self._lines:
            remedy = Remedy("Remove one, or if they are two teams, add A and B to tell them apart.")
            source.refuse(
                line, repeated_name_problem(team, source.name_line(self._lines[key]), remedy)
            )
        elif key:
            if is_team:
                self._lines[key] = line
            given = record.get("strength") or (record.get("rating", "") if is_team else "")
            self._enter(line, key, team, given)
            if name:
                self._seat(line, record)

    def _enter(self, line: int, key: str, name: str, given: str) -> None:
        self._team, source = key, self._source
        if key not in self.teams:
            self.teams[key], self._seats[key] = Team(-1 - len(self.teams), name), []
            check_text(line, "team", name, source)
        team, value = self.teams[key], strength(given)
        if value is None:
            problem = Message(
                "unreadable-strength",
                'The strength of {team} is "{text}".',
                team=team.name,
                text=shortened(given),
                remedy=Remedy("Give a number up to {most}, or none.", most=HIGHEST_STRENGTH),
            )
            source.refuse(line, problem)
        elif value and team.strength not in (None, value):
            problem = Message(
                "two-strengths",
                "{team} already has the strength {strength}.",
                team=team.name,
                strength=team.strength,
                remedy=Remedy("Give one."),
            )
            source.refuse(line, problem)
        elif value:
            self.teams[key] = team._replace(strength=min(value, HIGHEST_STRENGTH))

    def _seat(self, line: int, record: Record) -> None:
        name, source, team = record["name"], self._source, self.teams[self._team].name
        if home := self._homes.get(name_key(name)):
            first_line, first_team = home
            wording = (
                template("{name} is twice in {team}: see {line}.")
                if first_team == team
                else template("{name} is in both {first_team} and {team}: see {line}.")
            )
            problem = Message(
                "twice-in-rosters",
                wording,
                name=name,
                team=team,
                first_team=first_team,
                line=source.name_line(first_line),
                remedy=TELL_PEOPLE_APART,
            )
            source.refuse(line, problem)
        self._homes[name_key(name)] = line, team
        self._players.append(player_of(line, record, source))
        board = plain_letters(record.get("board", ""))
        found = _BOARD.fullmatch(board)
        if not found and board not in fields.NOTHING:
            problem = Message(
                "unreadable-board",
                'The board of {name} is "{text}".',
                name=name,
                text=shortened(record["board"]),
                remedy=Remedy('Give its number, "reserve" or nothing.'),
            )
            source.refuse(line, problem)
        is_reserve = bool(found and (found[1] or found[4]))
        number = int(found[2] or found[3] or 0) if found else 0
        seat = _Seat(is_reserve, not number, number, len(self._players), line)
        self._seats[self._team].append(seat)

    def listed(self) -> TeamList:
        note_federations(self._players, self._source)
        teams = []
        for key, team in self.teams.items():
            self._seats[key].sort()
            self._check_boards(team, self._seats[key])
            teams.append(team._replace(players=tuple(seat.player for seat in self._seats[key])))
        self._source.check()
        players = [player._replace(id=number) for number, player in enumerate(self._players, 1)]
        rosters = [seats for seats in self._seats.values() if seats]
        sizes = [len(seats) for seats in rosters]
        regulars = [
            sum(
                not seat.is_reserve and seat.is_unnumbered == seats[0].is_unnumbered
                for seat in seats
            )
            for seats in rosters
        ]
        return TeamList(
            teams, players, min(sizes, default=0) if sizes == regulars else median_low(regulars)
        )

    def _check_boards(self, team: Team, seats: Sequence[_Seat]) -> None:
        """Record a problem if two share a board, which may mean that a team's name is missing."""
        lines: dict[int, int] = {}
        for seat in seats:
            if seat.board and not seat.is_reserve and seat.board in lines:
                problem = Message(
                    "board-listed-twice",
                    "Board {board} of {team} is also on {line}.",
                    board=seat.board,
                    team=team.name,
                    line=self._source.name_line(lines[seat.board]),
                    remedy=Remedy("Correct the board or the team."),
                )
                self._source.refuse(seat.line, problem)
                return
            lines[seat.board] = seat.line
