"""The lines of a results file, each as a game, a bye or a change in a player's status."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from upfloat.formats.typed.headers import Columns, result_columns
from upfloat.formats.typed.mistakes import MOST_PARTS, explain
from upfloat.formats.typed.names import Roster
from upfloat.formats.typed.rows import NUMBERING, Row, Source, quoted
from upfloat.formats.typed.words import (
    HAS_WON,
    ROUND_CELL,
    Status,
    may_change_result,
    meaning,
    round_heading,
    speaks_of_forfeit,
)
from upfloat.model import ByeKind, Player, PlayerId, Result
from upfloat.model.checks import check_size

_MOST_TITLES = 5
_BOARD = re.compile(r"(?:(?:board|table|bd|game)\W*)?\d{1,7}[.):]?(?: +|$)", re.IGNORECASE)
# In a line whose cells are joined by line breaks: after #, in brackets, or the last cell.
_REMARKS = [
    re.compile(form, re.DOTALL)
    for form in (r"(.*)\s(#.*)", r"(.*)([(\[][^(\[]*[)\]])", r"(.*)\n(.*)")
]
_BETWEEN_WORDS = re.compile(r"[\s;|]+|,(?!5)|(?<=[^\W\d])[-–—](?=[^\W\d])|(?<=[^\W\d]):")
_TAKE_NO_REMARK = {Result.PENDING, *ByeKind} - {ByeKind.ZERO_POINT}

Reading = tuple[tuple[PlayerId, ...], Result | ByeKind | Status]


class Entry(NamedTuple):
    line: int
    players: tuple[PlayerId, ...]
    """White and Black, or the one player that the line is about."""
    what: Result | ByeKind | Status
    round: int = 0
    """As stated, if it is."""
    heading: int = 0
    """The line that states the round."""
    last_line: int = 0
    """Of a match that is typed board by board."""

    @property
    def is_game(self) -> bool:
        return len(self.players) == 2


def read_results(source: Source, players: Sequence[Player]) -> list[Entry]:
    return read_entries(source, Reader(source, Roster(players)))


def read_entries(source: Source, reader: "Reader") -> list[Entry]:
    for row in source.rows(reader.topic, reader.columns_of):
        reader.read(row)
    if reader.titles and not (reader.entries or reader.columns or reader.round):
        for row in reader.titles:
            reader.refuse(row.line, row.cells)
    elif not reader.columns:
        for row in reader.titles:
            source.note(row.line, f"{quoted(', '.join(row.cells))} is taken for a title.")
    source.note_some(
        (line, f"the remark {quoted(remark)} is left out.")
        for remark, line in reader.remarks.items()
    )
    source.check()
    return reader.entries


class Reader:
    entrant, topic = "player", "results"

    def __init__(self, source: Source, roster: Roster) -> None:
        self.entries: list[Entry] = []
        self.titles: list[Row] = []
        self.columns: Columns = {}
        self.remarks: dict[str, int] = {}
        """Each that was left out, and the first line that has it."""
        self.round = self._heading = self._width = 0
        self._source, self._roster = source, roster

    @staticmethod
    def columns_of(cells: Sequence[str]) -> Columns | None:
        return result_columns(cells)

    def read(self, row: Row) -> None:
        cells = self._in_order(row)
        readings = self._readings(cells)
        if not readings and cells and (found := round_heading(", ".join(cells))):
            rest = found[1].split(", ")
            readings = self._readings(rest)
            if readings or not self._is_about_play(rest):
                self._start_round(row.line, found[0])
                if self.columns and self.columns["black"] < self.columns["white"]:
                    self._source.note(row.line, "Black is still read first, as the header says.")
                if not readings:
                    return
        if not readings:
            readings = self._readings_without_remark(row.line, cells)
        if len(readings) > 1:
            self._source.refuse(
                row.line,
                "the names can be read in two ways. Put each in quotation marks, "
                "and write * for a game that has no result yet.",
            )
        elif readings:
            players, what = readings.pop()
            if len(players) == 2 and players[0] == players[1]:
                self._source.refuse(
                    row.line, f"the same {self.entrant} is on both sides. Correct one of the names."
                )
            self.entries.append(Entry(row.line, players, what, self.round, self._heading))
        elif columns := self.columns_of(row.cells):
            self.columns, self._width = columns, len(row.cells)
        elif (
            self.entries or self.columns or self.titles[_MOST_TITLES:] or self._is_about_play(cells)
        ):
            if cells and not all(map(_BOARD.fullmatch, cells)):
                self.refuse(row.line, cells)
        elif cells:
            self.titles.append(row._replace(cells=cells))

    def _start_round(self, line: int, number: int) -> None:
        check_size(0, number)
        if not number:
            self._source.refuse(line, "there is no round 0. Count the rounds from 1.")
        self.round, self._heading = number, line

    def _in_order(self, row: Row) -> list[str]:
        """The cells that matter; below a header, as White, Black and result."""
        cells, columns = row.cells, self.columns
        filled = [cell for cell in cells if cell]
        if not columns or (len(filled) == 1 and round_heading(filled[0])):
            return filled
        named = {field: cells[at] for field, at in columns.items() if at < len(cells)}
        ordered = self._by_header(row, named)
        if found := ROUND_CELL.fullmatch(named.get("round", "")):
            self._start_round(row.line, int(found[1]))
        elif (named.get("round") or not self._readings(ordered)) and self._is_typed(row):
            return filled
        elif named.get("round") and named.get("black") and not self.columns_of(cells):
            self._source.refuse(
                row.line, f"the round is {quoted(named['round'])}. Give its number, or nothing."
            )
        note = named.get("note", "")
        if note not in ordered and may_change_result(note) and meaning([note]) is None:
            if speaks_of_forfeit(note) or meaning([*ordered[1:], note]):
                return [*ordered, note]
            self.remarks.setdefault(note, row.line)
        return ordered

    def _by_header(self, row: Row, named: dict[str, str]) -> list[str]:
        cells, columns = row.cells, self.columns
        if row.by_commas and any(cells[self._width :]):  # a comma in a name or a decimal
            return [cell for cell in cells[min(columns["white"], columns["black"]) :] if cell]
        order = ["white", "black", "result"]
        if not named.get("result"):
            order += ["white_points", "black_points"] if named.get("black") else ["note"]
        return [named[field] for field in order if named.get(field)]

    def _is_typed(self, row: Row) -> bool:
        """Whether a row was added below a table without regard to its columns."""
        if not row.cells[0] or _BOARD.fullmatch(row.cells[0]):
            return False
        cells = [cell for cell in row.cells if cell]
        return bool(self._readings(cells) or self._readings_without_remark(row.line, cells))

    def _readings(self, cells: list[str]) -> set[Reading]:
        """Every way to read the line, by the strictest rules that give one."""
        listed = self._roster.as_listed
        if len(cells) == 3 and cells[0] in listed and cells[1] in listed:
            result = meaning(cells[2:])
            if isinstance(result, Result):
                return {((listed[cells[0]], listed[cells[1]]), result)}
        for some in without_numbers(cells):
            words = as_words(some)
            if self._hides_winner(words):
                words = []
            for parts, loosely in ((some, False), (some, True), (words, False), (words, True)):
                if len(parts) <= MOST_PARTS and (found := set(self._parse(parts, loosely))):
                    return found
        return set()

    def _hides_winner(self, words: list[str]) -> bool:
        """In words, "Ana, Ben won" looks just like "Ana, Ben, won", which Ana won."""
        is_said = 2 < len(words) <= MOST_PARTS and words[-1].lower() in HAS_WON
        return is_said and any(self._parse([*words[:-1], "*"], True))

    def _readings_without_remark(self, line: int, cells: list[str]) -> set[Reading]:
        """Only after # may a remark hold a name or a result, or follow a bye that scores."""
        text = "\n".join(cells)
        for found in filter(None, (form.fullmatch(text) for form in _REMARKS)):
            readings = self._readings([cell for cell in found[1].strip().split("\n") if cell])
            remark = found[2].replace("\n", ", ")
            if not remark.startswith("#"):
                bare = remark.strip("()[]")
                is_play = bare.isdecimal() or meaning([bare]) or self._is_about_play([bare])
                if is_play or may_change_result(bare):
                    return set()
                readings = {reading for reading in readings if reading[1] not in _TAKE_NO_REMARK}
            if readings:
                self.remarks.setdefault(remark, line)
                return readings
        return set()

    def _parse(self, parts: Sequence[str], loosely: bool) -> Iterator[Reading]:
        """A name may fill several parts, as "Novak, Ana" does."""

        def find(start: int, end: int) -> PlayerId | None:
            return self._roster.find(" ".join(parts[start:end]), loosely)

        size = len(parts)
        if size > 1 and parts[0].lower() == "bye" and (player := find(1, size)):
            yield (player,), ByeKind.PAIRING_ALLOCATED
        for cut in range(1, size):
            if not (first := find(0, cut)):
                continue
            if isinstance(what := meaning(parts[cut:]), ByeKind | Status):
                yield (first,), what
            for start in range(cut, min(cut + 4, size)):
                for end in range(start + 1, size + 1):
                    if not (second := find(start, end)):
                        continue
                    between, after = parts[cut:start], parts[end:]
                    if meaning(between) is Result.PENDING:
                        between = []
                    if isinstance(what := meaning([*between, *after]), Result):
                        yield (first, second), what
                    elif (
                        after and not between and (won := self._won(first, second, after, loosely))
                    ):
                        yield (first, second), won

    def _won(
        self, white: PlayerId, black: PlayerId, said: Sequence[str], loosely: bool
    ) -> Result | None:
        """The result that a name gives, as "Ana", "Ana won" or "Ben lost"."""
        *name, verb = " ".join(said).lower().split()
        subject = self._roster.find(" ".join(name), loosely) if verb in HAS_WON else None
        player = subject or self._roster.find(" ".join(said), loosely)
        if player not in (white, black):
            return None
        has_won = not subject or HAS_WON[verb]
        return Result.WHITE_WINS if (player == white) == has_won else Result.BLACK_WINS

    def _is_name(self, text: str) -> bool:
        return bool(self._roster.find(text))

    def _is_about_play(self, cells: Sequence[str]) -> bool:
        """Whether a line that cannot be read is meant for a game or a bye, and not a title."""
        words = " ".join(cells).split()[:MOST_PARTS]
        return any(map(self._is_name, (*cells[:MOST_PARTS], *short_runs(words)))) or (
            len(words) > 1
            and meaning(words[-1:]) is not None
            and (len(cells) > 1 or not words[-1].isdecimal())
        )

    def refuse(self, line: int, cells: list[str]) -> None:
        for problem in explain(
            list(without_numbers(cells))[-1] or cells, self._roster, self._source.has_room
        ):
            self._source.refuse(line, problem)


def as_words(cells: Sequence[str]) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(" ".join(cells)) if word]


def short_runs(words: Sequence[str]) -> Iterator[str]:
    """Each word, and each two or three in a row: what may be a name."""
    return (" ".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3))


def without_numbers(cells: list[str]) -> Iterator[list[str]]:
    """The cells as they are, and then without each number that stands before the names."""
    yield cells
    for _ in range(2):
        if not cells or not (found := NUMBERING.match(cells[0]) or _BOARD.match(cells[0])):
            return
        cells = [cell for cell in (cells[0][found.end() :], *cells[1:]) if cell]
        yield cells
