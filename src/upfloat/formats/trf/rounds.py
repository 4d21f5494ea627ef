"""Games and byes, from the round cells of the 001 records and from 240 and XXZ."""

from upfloat.formats.trf.columns import CELL_WIDTH
from upfloat.formats.trf.players import Entry
from upfloat.formats.trf.sheet import BadRecord, Record, Sheet, round_number, words_of
from upfloat.model import Bye, ByeKind, Game, Result, Round
from upfloat.model.notes import ByeGuess

RESULT_CODES = {
    Result.WHITE_WINS: "10",
    Result.BLACK_WINS: "01",
    Result.DRAW: "==",
    Result.WHITE_WINS_BY_FORFEIT: "+-",
    Result.BLACK_WINS_BY_FORFEIT: "-+",
    Result.DOUBLE_FORFEIT: "--",
    Result.BOTH_LOSE: "00",
    Result.HALF_FOR_WHITE: "=0",
    Result.HALF_FOR_BLACK: "0=",
    Result.ADJOURNED: "??",
    Result.PENDING: "  ",
}
BYE_CODES = {
    ByeKind.PAIRING_ALLOCATED: "U",
    ByeKind.FULL_POINT: "F",
    ByeKind.HALF_POINT: "H",
    ByeKind.ZERO_POINT: "Z",
}
_RESULTS = {codes: result for result, codes in RESULT_CODES.items()}
_PLAIN_CODES = str.maketrans("WDLX*", "1=0? ")
_BYES = {code: kind for kind, code in BYE_CODES.items()}
_BYES |= dict.fromkeys("+1W", ByeKind.PAIRING_ALLOCATED) | dict.fromkeys("=D", ByeKind.HALF_POINT)
_BYES |= dict.fromkeys("-0L ", ByeKind.ZERO_POINT)
_NOBODY, _UNKNOWN = -1, -2
_EMPTY_CELL = " " * CELL_WIDTH


class _Places(dict[str, int]):
    """From the four columns that name an opponent to that player's place."""

    def __init__(self, numbers: list[int]) -> None:
        super().__init__({f"{number:4}": place for place, number in enumerate(numbers)})
        self["    "] = _NOBODY

    def __missing__(self, text: str) -> int:
        self[text] = place = self.get(text.strip().lstrip("0").rjust(4), _UNKNOWN)
        return place


class Crosstable:
    """The rounds while they are being read. Lists are indexed by round, from 0."""

    def __init__(self, sheet: Sheet, entries: list[Entry], of_teams: bool = False) -> None:
        self.games: list[list[Game]] = []
        self.byes: list[dict[int, ByeKind]] = []
        self.unvalued: dict[int, list[int]] = {}
        """For each player, the rounds of byes whose cell does not say what they were worth."""
        self._sheet, self._entries, self._of_teams = sheet, entries, of_teams
        self._numbers = [entry.number for entry in entries]
        self._width = width = max((len(entry.cells) for entry in entries), default=0)
        self._cells = "".join([entry.cells.ljust(width) for entry in entries]).upper()
        self._places = _Places(self._numbers)
        for start in range(0, width, CELL_WIDTH):
            self._read_round(start)
        self._played = max((n for n, games in enumerate(self.games, 1) if games), default=0)
        self._drop_padding()
        if not of_teams:
            self._read_requests()

    def rounds(self) -> list[Round]:
        return [
            Round(games, map(Bye, byes, byes.values()))
            for games, byes in zip(self.games, self.byes, strict=True)
        ]

    def byes_of(self, number: int) -> dict[int, ByeKind]:
        while len(self.byes) < number:
            self.games.append([])
            self.byes.append({})
        return self.byes[number - 1]

    def _read_round(self, start: int) -> None:
        cells, width, numbers, places = self._cells, self._width, self._numbers, self._places
        opponents = [places[cells[at : at + 4]] for at in range(start + 2, len(cells), width)]
        colours, codes = cells[start + 7 :: width], cells[start + 9 :: width]
        self.byes_of(start // CELL_WIDTH + 1)
        games, new = self.games[-1], tuple.__new__  # twice as quick as calling Game
        for place, other in enumerate(opponents):
            if other < 0 or opponents[other] != place or other == place:
                self._read_unpaired(start, place, other)
            elif colours[place] == "B" and colours[other] == "W":
                continue
            elif colours[place] == "W" and colours[other] == "B":
                if result := _RESULTS.get(codes[place] + codes[other]):
                    games.append(new(Game, (numbers[place], numbers[other], result, True, True)))
                else:
                    self._read_unusual(start, place, other)
            elif place < other:
                self._read_unusual(start, place, other)

    def _cell(self, start: int, place: int) -> str:
        return self._entries[place].cells[start : start + CELL_WIDTH] or _EMPTY_CELL

    def _read_unpaired(self, start: int, place: int, other: int) -> None:
        cell = self._cell(start, place)
        if cell == _EMPTY_CELL:
            return
        entry, code = self._entries[place], cell[9].upper()
        if other >= 0 and other != place:
            self._disagree(start, place, other, "Make each name the other as the opponent.")
        elif other != _NOBODY:
            fault = "who is the same player" if other == place else "who is not in the file"
            self._refuse(start, place, f"against an opponent {fault}. Correct the number.")
        elif code not in _BYES:
            self._refuse(start, place, "with no opponent. Give one, or a bye: U, F, H or Z.")
        else:
            kind = _BYES[code]
            if code in "+1W" and self._of_teams:
                kind = ByeKind.FULL_POINT  # a win against an empty board
            elif code in "+1W":
                self._sheet.note(
                    ByeGuess("A win with no opponent was read as a pairing-allocated bye"), entry.at
                )
            elif code in "0LD":
                self._sheet.note("A draw or loss with no opponent was read as a bye", entry.at)
            elif code == " " or cell.strip() == "-":
                self.unvalued.setdefault(entry.number, []).append(len(self.byes))
            self.byes[-1][entry.number] = kind

    def _read_unusual(self, start: int, place: int, other: int) -> None:
        ours, theirs = self._cell(start, place).upper(), self._cell(start, other).upper()
        if ours[7] != theirs[7] and (ours[7] == "B" or theirs[7] == "W"):
            place, other, ours, theirs = other, place, theirs, ours
        codes, colours = ours[9] + theirs[9], ours[7] + theirs[7]
        result = _RESULTS.get(codes.translate(_PLAIN_CODES))
        coloured = ours[7] != theirs[7] and bool(colours.strip("- "))
        if codes.strip("UFHZ") != codes:
            self._disagree(start, place, other, "A bye has no opponent: write 0000, or a result.")
        elif result is None:
            self._disagree(start, place, other, "Correct one result so that the two agree.")
        elif not coloured and not result.is_forfeit:
            self._disagree(start, place, other, "Give one of them w and the other b.")
        else:
            at = self._entries[place].at
            if coloured and colours != "WB":
                self._sheet.note("A missing colour was taken from the opponent's", at)
            elif colours in ("WW", "BB"):
                self._sheet.note("A forfeit with one colour twice was read as having none", at)
            rated = codes.strip("WDL") == codes
            self.games[-1].append(
                Game(self._numbers[place], self._numbers[other], result, rated, coloured)
            )

    def _refuse(self, start: int, place: int, fault: str) -> None:
        entry = self._entries[place]
        self._sheet.refuse(
            entry.at,
            f"in round {start // CELL_WIDTH + 1}, {self._sheet.label(entry.number)} has "
            f"{self._cell(start, place).strip()!r} {fault}",
        )

    def _disagree(self, start: int, place: int, other: int, remedy: str) -> None:
        entry, cell = self._entries[other], self._cell(start, other).strip()
        shown = repr(cell) if cell else "nothing"
        label = self._sheet.label(entry.number)
        self._refuse(start, place, f"but {label} on line {entry.at} has {shown}. {remedy}")

    def _drop_padding(self) -> None:
        """Some writers fill the rounds to come with `0000 -`, which excuses nobody."""
        for number, byes in enumerate(self.byes[self._played :], self._played + 1):
            if len(byes) == len(self._entries):
                for player, rounds in self.unvalued.items():
                    if number in rounds:
                        rounds.remove(number)
                        del byes[player]

    def _read_requests(self) -> None:
        sheet = self._sheet
        playing: dict[int, set[object]] = {}
        for record in sheet.filled("240"):
            code, number, *players = [*words_of(record[1].upper()), "", ""]
            with sheet.reading(record, "240 H 003   26   47"):
                if code not in ("F", "H", "Z"):
                    raise BadRecord(f"{code[:20]!r} is not F, H or Z")
                at = round_number(number)
                self.byes_of(at)
                if at not in playing:
                    playing[at] = {player for game in self.games[at - 1] for player in game[:2]}
                for player in sheet.players(filter(None, players)):
                    self._request(record, at, player, player in playing[at], _BYES[code])
        coming = self._played + 1
        while coming <= len(self.byes) and len(self.byes[coming - 1]) == len(self._entries):
            coming += 1
        for record in sheet.filled("XXZ"):
            with sheet.reading(record, "XXZ 26 47"):
                for player in sheet.players(words_of(record[1])):
                    self.byes_of(coming).setdefault(player, ByeKind.ZERO_POINT)

    def _request(
        self, record: Record, number: int, player: int, plays: bool, kind: ByeKind
    ) -> None:
        byes = self.byes[number - 1]
        if number in self.unvalued.get(player, ()):
            self.unvalued[player].remove(number)
            del byes[player]
        held = byes.get(player, kind)
        if held is not kind and number > self._played and ByeKind.ZERO_POINT in (held, kind):
            self._sheet.note("A player both absent and given a bye was given the bye", record[0])
            byes[player] = held if kind is ByeKind.ZERO_POINT else kind
        elif plays or held is not kind:
            self._sheet.refuse(
                record[0],
                f"{self._sheet.label(player)} is given a {kind} bye for round {number}, but has "
                f"a {'game' if plays else f'{held} bye'} in it. Remove one of the two.",
            )
        else:
            byes[player] = kind
