"""The list of teams, with their players if it gives them."""

import re
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from upfloat.formats.typed import fields
from upfloat.formats.typed.names import name_key
from upfloat.formats.typed.plain_list import Record
from upfloat.formats.typed.players import MOST_ROWS_ABOVE_HEADER, note_federations, player_of
from upfloat.formats.typed.rows import Source, quoted
from upfloat.formats.typed.table import ABOVE_IS_LEFT_OUT
from upfloat.formats.typed.teams.headers import RESERVE, list_columns
from upfloat.formats.typed.teams.plain_list import Records, read_plain_teams
from upfloat.formats.typed.teams.scores import strength
from upfloat.formats.typed.teams.table import read_team_table
from upfloat.model import Player, Team
from upfloat.model.checks import check_size, text_problems
from upfloat.model.letters import plain_letters
from upfloat.model.limits import HIGHEST_STRENGTH

_SUM = re.compile(r"(?:totals?|average|mean)\b[^a-z]*+(?:teams|players)?[^a-z]*", re.IGNORECASE)
_BOARD = re.compile(
    rf"(r|e|{RESERVE})\W*(\d*)|(?:b[a-z]*\W*)?(\d{{1,6}})(?:\.0*|,0+|st|nd|rd|th)?(\W+{RESERVE}\W*)?"
)


class Listed(NamedTuple):
    """In the order of the list. The ids of teams are below 0, and those of players above."""

    teams: list[Team]
    players: list[Player]
    boards: int = 0
    """What the rosters suggest."""


class _Seat(NamedTuple):
    is_reserve: bool
    is_unnumbered: bool
    board: int
    player: int
    line: int


def numbered_teams(count: int) -> Listed:
    check_size(count, 0)
    return Listed([Team(-number, f"Team {number}") for number in range(1, count + 1)], [])


def read_teams(source: Source) -> Listed:
    records = list(_records(source))
    named = [record["team"] for _, record in records if record.get("team") and record.get("name")]
    unnamed = sum(not record.get("team") for _, record in records)
    # Merged cells name a team once. Where every row names its own, a gap is a slip.
    lister = _Lister(source, carries=unnamed > len(named) - len(set(named)))
    for line, record in records:
        lister.add(line, record)
    if not lister.teams and not source.problems:
        source.problems.append(f"{source.name}: There are no teams in it. Give one name a line.")
    source.check()
    return lister.listed()


def _records(source: Source) -> Records:
    rows = source.rows("rosters players teams", list_columns)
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
            source.note(header.line, f"{quoted(''.join(header.cells))} is taken for the header.")
        titles = len(above) if len(above) < 3 else None
        return read_plain_teams([row for row in rows if row.cells != header.cells], source, titles)
    if len(above) > 3:
        source.note(header.line, ABOVE_IS_LEFT_OUT)
    body = [row for row in rows[place + 1 :] if row.cells != header.cells]
    return read_team_table(body, header, columns, source)


class _Lister:
    def __init__(self, source: Source, carries: bool) -> None:
        self.teams: dict[str, Team] = {}
        self._source, self._carries = source, carries
        self._team = ""
        self._lines: dict[str, int] = {}
        self._seats: dict[str, list[_Seat]] = {}
        self._players: list[Player] = []
        self._homes: dict[str, tuple[int, str]] = {}

    def add(self, line: int, record: Record) -> None:
        team, name, source = record.get("team", ""), record.get("name", ""), self._source
        if name_key(name or team) == "bye" or _SUM.fullmatch(name or team):
            noun = "player" if name else "team"
            source.note(line, f"{quoted(name or team)} is not taken for a {noun}.")
            return
        key = name_key(team) or (self._team if self._carries else "")
        is_team = not name and name_key(team) and not record.get("board")
        if not name and not is_team and (record.get("rating") or record.get("strength")):
            source.refuse(line, "there is no name. Add it, or remove the rest.")
        elif name and not key:
            source.refuse(line, f"{name} has no team. Name it, or remove the player.")
        elif is_team and key in self._lines:
            source.refuse(
                line,
                f"{quoted(team)} is also on {source.unit} {self._lines[key]}. Remove one, or if "
                "they are two teams, add A and B to tell them apart.",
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
            for problem in text_problems(name, "the team"):
                source.refuse(line, problem)
        team, value = self.teams[key], strength(given)
        if value is None:
            source.refuse(
                line,
                f"the strength of {team.name} is {quoted(given)}. "
                f"Give a number up to {HIGHEST_STRENGTH}, or none.",
            )
        elif value and team.strength not in (None, value):
            source.refuse(line, f"{team.name} already has the strength {team.strength}. Give one.")
        elif value:
            self.teams[key] = team._replace(strength=min(value, HIGHEST_STRENGTH))

    def _seat(self, line: int, record: Record) -> None:
        name, source, team = record["name"], self._source, self.teams[self._team].name
        if home := self._homes.get(name_key(name)):
            where = f"twice in {team}" if home[1] == team else f"in both {home[1]} and {team}"
            source.refuse(
                line,
                f"{name} is {where}: see {source.unit} {home[0]}. Remove one, or if they are two "
                "people, add an initial to tell them apart.",
            )
        self._homes[name_key(name)] = line, team
        self._players.append(player_of(line, record, source))
        board = plain_letters(record.get("board", ""))
        found = _BOARD.fullmatch(board)
        if not found and board not in fields.NOTHING:
            text = f"the board of {name} is {quoted(record['board'])}."
            source.refuse(line, f'{text} Give its number, "reserve" or nothing.')
        is_reserve = bool(found and (found[1] or found[4]))
        number = int(found[2] or found[3] or 0) if found else 0
        seat = _Seat(is_reserve, not number, number, len(self._players), line)
        self._seats[self._team].append(seat)

    def listed(self) -> Listed:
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
            sum(not it.is_reserve and it.is_unnumbered == seats[0].is_unnumbered for it in seats)
            for seats in rosters
        ]
        return Listed(
            teams, players, min(sizes, default=0) if sizes == regulars else median_low(regulars)
        )

    def _check_boards(self, team: Team, seats: Sequence[_Seat]) -> None:
        """Two on one board may mean that the name of the next team is missing."""
        lines: dict[int, int] = {}
        for seat in seats:
            if seat.board and not seat.is_reserve and seat.board in lines:
                self._source.refuse(
                    seat.line,
                    f"board {seat.board} of {team.name} is also on {self._source.unit} "
                    f"{lines[seat.board]}. Correct the board or the team.",
                )
                return
            lines[seat.board] = seat.line
