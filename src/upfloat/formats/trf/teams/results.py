"""What the team records say of each round: 240, 300, 320, 330 and 802."""

import re
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from upfloat.formats.trf.sheet import (
    BadRecord,
    TrfSheet,
    bye_name,
    points,
    round_number,
    whole,
    words_of,
)
from upfloat.formats.trf.teams.rosters import TOTAL, Totals, totals_of
from upfloat.formats.trf.teams.rules import EXAMPLE_320
from upfloat.messages import Message
from upfloat.model import ByeKind, PlayerId, Result, TeamId
from upfloat.model.limits import MOST_ROUNDS

Lineup = tuple[PlayerId | None, ...]

BYES_802 = {
    "PAB": ByeKind.PAIRING_ALLOCATED,
    "FPB": ByeKind.FULL_POINT,
    "HPB": ByeKind.HALF_POINT,
    "ZPB": ByeKind.ZERO_POINT,
}
CELL_WIDTH, _FIRST_OPPONENT_ENDS = 13, 31
_CELL = (
    r"\s*(?:(PAB|[FHZ]PB)|([0-9]{1,3})\s+([WB])(?![A-Z]))"
    r"(?:\s*(-?[0-9.,½]++)(?!\s+[WB](?![A-Z])))?(\s*F(?!PB))?"
)
_points = lru_cache(maxsize=256)(points)


class Cell(NamedTuple):
    """One round of an 802 record. It has an opponent or a bye."""

    opponent: TeamId | None
    is_white: bool
    bye: ByeKind | None
    points: Fraction | None
    forfeited: bool = False


class Stated:
    """What the team records state. Each table is by round, and then by team."""

    def __init__(self, sheet: TrfSheet, turned: bool) -> None:
        """Read the records. `turned` says that the file's White team has Black on board 1."""
        self.byes: dict[int, dict[TeamId, ByeKind]] = defaultdict(dict)
        self.opponents: dict[int, dict[TeamId, TeamId]] = defaultdict(dict)
        """Each team's opponent by round, from the records 300 and 330."""
        self.forfeits: dict[int, dict[TeamId, Result]] = defaultdict(dict)
        """The forfeited matches by round, and then by the White team."""
        self.lineups: dict[int, dict[TeamId, Lineup]] = defaultdict(dict)
        self.cells: dict[int, dict[TeamId, Cell]] = defaultdict(dict)
        self.lines: dict[TeamId, int] = {}
        """Where each team's 802 is."""
        self.totals: dict[TeamId, Totals] = {}
        self._sheet, self._turned = sheet, turned
        readers: tuple[tuple[str, Callable[[int, str], None], str], ...] = (
            ("240", self._read_240, "240 H 003   26   47"),
            ("320", self._read_320, EXAMPLE_320),
            ("330", self._read_330, "330 +- 004 023 047"),
            ("300", self._read_300, "300 001 005 017   14 0000   29   39"),
            ("802", self._read_802, "802   3 GEO      3.0    4.5 PAB    2.0    16 w  2.5"),
        )
        for code, read, example in readers:
            for record in sheet.filled(code):
                with sheet.reading(record, example):
                    read(*record)

    @property
    def last_round(self) -> int:
        """The last round that any record says something about, or 0."""
        tables = self.byes, self.opponents, self.cells
        return max((number for table in tables for number in table if table[number]), default=0)

    def _give(self, number: int, team: int, kind: ByeKind) -> None:
        if (earlier := self.byes[number].setdefault(team, kind)) is not kind:
            raise BadRecord(
                Message(
                    "trf-second-team-bye",
                    "{team} already has {bye} in round {round}.",
                    team=self._sheet.named_team(team),
                    bye=bye_name(earlier),
                    round=number,
                )
            )

    def _meet(self, number: int, one: int, other: int) -> None:
        named = self._sheet.named_team
        if one == other:
            raise BadRecord(
                Message(
                    "trf-team-meets-itself",
                    "{team} meets itself in round {round}.",
                    team=named(one),
                    round=number,
                )
            )
        for team, opponent in (one, other), (other, one):
            if (earlier := self.opponents[number].setdefault(team, opponent)) != opponent:
                raise BadRecord(
                    Message(
                        "trf-second-match",
                        "{team} already meets {opponent} in round {round}.",
                        team=named(team),
                        opponent=named(earlier),
                        round=number,
                    )
                )

    def _read_240(self, _: int, line: str) -> None:
        code, number, *teams = [*words_of(line.upper()), "", ""]
        if (kind := BYES_802.get(f"{code}PB")) is None:
            raise BadRecord(
                Message("trf-bad-bye-code", "{word!r} is not F, H or Z.", word=code[:20])
            )
        for team in self._sheet.entrants(filter(None, teams)):
            self._give(round_number(number), team, kind)

    def _read_320(self, _: int, line: str) -> None:
        words = list(re.finditer(r"\S+", line[13:]))
        numbers = [word.end() // 4 for word in words]
        if any(word.end() % 4 for word in words) or "\t" in line:
            if re.search(r"\s{4}|\t", line[13:]):  # only the columns tell which round is blank
                raise BadRecord(
                    Message(
                        "trf-320-columns", "The teams belong in columns 15-17, 19-21 and so on."
                    )
                )
            numbers = list(range(1, len(words) + 1))
        for number, word in zip(numbers, words, strict=True):
            if word[0].strip("0"):
                [team] = self._sheet.entrants([word[0]])
                self._give(round_number(str(number)), team, ByeKind.PAIRING_ALLOCATED)

    def _read_330(self, _: int, line: str) -> None:
        words = words_of(line)
        if len(words) != 4 or words[0] not in ("+-", "-+", "--"):
            raise BadRecord(
                Message(
                    "trf-330-fields", "A result (+-, -+ or --), a round and two teams are needed."
                )
            )
        step = -1 if self._turned else 1
        number, result = round_number(words[1]), Result(words[0][::step])
        white, black = self._sheet.entrants(words[2:])[::step]
        self._meet(number, white, black)
        forfeits = self.forfeits[number]
        if forfeits.setdefault(white, result) is not result or black in forfeits:
            raise BadRecord(
                Message(
                    "trf-forfeited-twice",
                    "The match of {team} in round {round} is forfeited twice.",
                    team=self._sheet.named_team(white),
                    round=number,
                )
            )

    def _read_300(self, _: int, line: str) -> None:
        words = words_of(line)
        if len(words) < 4:
            raise BadRecord(
                Message("trf-300-fields", "A round, two teams and a line-up are needed.")
            )
        number, (team, opponent) = round_number(words[0]), self._sheet.entrants(words[1:3])
        self._meet(number, team, opponent)
        if re.search(r"\s{6}", line[15:]):  # a board was left blank, so the columns count
            words[3:] = [line[at : at + 5].strip() or "0" for at in range(15, len(line), 5)]
        lineup = tuple([whole(word) or None for word in words[3:]])
        if self.lineups[number].setdefault(team, lineup) != lineup:
            raise BadRecord(
                Message(
                    "trf-two-lineups",
                    "{team} has two line-ups for round {round}.",
                    team=self._sheet.named_team(team),
                    round=number,
                )
            )

    def _read_802(self, at: int, line: str) -> None:
        sheet = self._sheet
        try:
            team, totals, cells = self._parse_802(line)
            if self.lines.setdefault(team, at) != at:
                raise BadRecord(
                    Message(
                        "trf-second-802",
                        "{team} is on line {line} too.",
                        team=sheet.named_team(team),
                        line=self.lines[team],
                    )
                )
        except BadRecord as fault:
            if all(len(player_line) < 92 for _, player_line in sheet.records("001")):
                raise  # there are no games, so nothing else gives the results
            sheet.note(
                Message(
                    "trf-802-ignored", "A record 802 was ignored. {reason}", reason=fault.message
                ),
                at,
            )
            return
        self.totals[team] = totals
        for number, cell in cells.items():
            self.cells[number][team] = cell

    def _parse_802(self, line: str) -> tuple[int, Totals, dict[int, Cell]]:
        head = re.match(rf"802 ([ 0-9]{{3}}) .{{5}} ({TOTAL}) ({TOTAL}) ", line.ljust(28))
        if not head:
            raise BadRecord(
                Message(
                    "trf-802-columns",
                    "The team belongs in columns 5-7, its totals in 15-20 and 22-27.",
                )
            )
        [team] = self._sheet.entrants([head[1].strip()])
        cells, known, next_cell = {}, self._sheet.teams, re.compile(_CELL).match
        text = line[:28] + line[28:].upper()
        number, column, start = 0, _FIRST_OPPONENT_ENDS - CELL_WIDTH, 27
        while found := next_cell(text, start):
            bye, opponent, colour, score, forfeited = found.groups()
            # From the cell before, since a result typed by hand may push the rest along.
            end, start = found.end(1 if bye else 2), found.end()
            number, column = number + max(1, round((end - column) / CELL_WIDTH)), end
            other = int(opponent) if opponent else None
            if number > MOST_ROUNDS or other == team or not (bye or other in known):
                raise BadRecord(
                    Message(
                        "trf-802-impossible",
                        "{team} cannot have {cell!r} in round {round}.",
                        team=self._sheet.named_team(team),
                        cell=found[0].strip(),
                        round=number,
                    )
                )
            is_white = not bye and (colour == "W") != self._turned
            value = _points(score) if score else None
            cells[number] = Cell(other, is_white, BYES_802.get(bye), value, bool(forfeited))
        if rest := line[start:].strip():
            raise BadRecord(
                Message(
                    "trf-802-bad-cell",
                    "{cell!r} is not an opponent with a colour and game points.",
                    cell=rest[:12],
                )
            )
        return team, totals_of(head[2], head[3]), cells
