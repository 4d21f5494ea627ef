"""What the team records say of each round: 240, 300, 320, 330 and 802."""

import re
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from upfloat.formats.trf.sheet import BadRecord, Sheet, points, round_number, whole, words_of
from upfloat.formats.trf.teams.rosters import TOTAL, Totals, totals_of
from upfloat.formats.trf.teams.rules import EXAMPLE_320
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
    """Each table is by round, and then by team."""

    def __init__(self, sheet: Sheet, turned: bool) -> None:
        """`turned`: the team that the file calls White has Black on board 1."""
        self.byes: dict[int, dict[TeamId, ByeKind]] = defaultdict(dict)
        self.opponents: dict[int, dict[TeamId, TeamId]] = defaultdict(dict)
        """From 300 and 330."""
        self.forfeits: dict[int, dict[TeamId, Result]] = defaultdict(dict)
        """By the White team."""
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
        tables = self.byes, self.opponents, self.cells
        return max((number for it in tables for number in it if it[number]), default=0)

    def _give(self, number: int, team: int, kind: ByeKind) -> None:
        if (held := self.byes[number].setdefault(team, kind)) is not kind:
            label = self._sheet.team_label(team)
            raise BadRecord(f"{label} already has a {held} bye in round {number}")

    def _meet(self, number: int, one: int, other: int) -> None:
        label = self._sheet.team_label
        if one == other:
            raise BadRecord(f"{label(one)} meets itself in round {number}")
        for team, opponent in (one, other), (other, one):
            if (held := self.opponents[number].setdefault(team, opponent)) != opponent:
                raise BadRecord(f"{label(team)} already meets {label(int(held))} in round {number}")

    def _read_240(self, _: int, line: str) -> None:
        code, number, *teams = [*words_of(line.upper()), "", ""]
        if (kind := BYES_802.get(f"{code}PB")) is None:
            raise BadRecord(f"{code[:20]!r} is not F, H or Z")
        for team in self._sheet.entrants(filter(None, teams)):
            self._give(round_number(number), team, kind)

    def _read_320(self, _: int, line: str) -> None:
        words = list(re.finditer(r"\S+", line[13:]))
        numbers = [word.end() // 4 for word in words]
        if any(word.end() % 4 for word in words) or "\t" in line:
            if re.search(r"\s{4}|\t", line[13:]):  # only the columns tell which round is blank
                raise BadRecord("the teams belong in columns 15-17, 19-21 and so on")
            numbers = list(range(1, len(words) + 1))
        for number, word in zip(numbers, words, strict=True):
            if word[0].strip("0"):
                [team] = self._sheet.entrants([word[0]])
                self._give(round_number(str(number)), team, ByeKind.PAIRING_ALLOCATED)

    def _read_330(self, _: int, line: str) -> None:
        words = words_of(line)
        if len(words) != 4 or words[0] not in ("+-", "-+", "--"):
            raise BadRecord("+-, -+ or --, a round and two teams are needed")
        step = -1 if self._turned else 1
        number, result = round_number(words[1]), Result(words[0][::step])
        white, black = self._sheet.entrants(words[2:])[::step]
        self._meet(number, white, black)
        forfeits = self.forfeits[number]
        if forfeits.setdefault(white, result) is not result or black in forfeits:
            label = self._sheet.team_label(white)
            raise BadRecord(f"the match of {label} in round {number} is forfeited twice")

    def _read_300(self, _: int, line: str) -> None:
        words = words_of(line)
        if len(words) < 4:
            raise BadRecord("a round, two teams and a line-up are needed")
        number, (team, opponent) = round_number(words[0]), self._sheet.entrants(words[1:3])
        self._meet(number, team, opponent)
        if re.search(r"\s{6}", line[15:]):  # a board was left blank, so the columns count
            words[3:] = [line[at : at + 5].strip() or "0" for at in range(15, len(line), 5)]
        lineup = tuple([whole(word, "a starting number") or None for word in words[3:]])
        if self.lineups[number].setdefault(team, lineup) != lineup:
            raise BadRecord(f"{self._sheet.team_label(team)} has two line-ups for round {number}")

    def _read_802(self, at: int, line: str) -> None:
        sheet = self._sheet
        try:
            team, totals, cells = self._parse_802(line)
            if self.lines.setdefault(team, at) != at:
                raise BadRecord(f"{sheet.team_label(team)} is on line {self.lines[team]} too")
        except BadRecord as fault:
            if all(len(it) < 92 for _, it in sheet.records("001")):
                raise  # there are no games, so nothing else gives the results
            sheet.note(f"A record 802 was ignored, since {fault}", at)
            return
        self.totals[team] = totals
        for number, cell in cells.items():
            self.cells[number][team] = cell

    def _parse_802(self, line: str) -> tuple[int, Totals, dict[int, Cell]]:
        head = re.match(rf"802 ([ 0-9]{{3}}) .{{5}} ({TOTAL}) ({TOTAL}) ", line.ljust(28))
        if not head:
            raise BadRecord("the team belongs in columns 5-7, its totals in 15-20 and 22-27")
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
                label = self._sheet.team_label(team)
                raise BadRecord(f"{label} cannot have {found[0].strip()!r} in round {number}")
            is_white = not bye and (colour == "W") != self._turned
            value = _points(score) if score else None
            cells[number] = Cell(other, is_white, BYES_802.get(bye), value, bool(forfeited))
        if rest := line[start:].strip():
            raise BadRecord(f"{rest[:12]!r} is not an opponent with a colour and game points")
        return team, totals_of(head[2], head[3]), cells
