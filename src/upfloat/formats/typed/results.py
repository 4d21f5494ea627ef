"""The lines of a results file, each as a game, a bye or a change in a player's status."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from upfloat.formats.typed.headers import Columns, result_columns
from upfloat.formats.typed.mistakes import MOST_PARTS, explain
from upfloat.formats.typed.names import NameIndex
from upfloat.formats.typed.rows import NUMBERING, Source, SourceRow, shortened
from upfloat.formats.typed.words import (
    HAS_WON,
    ROUND_CELL,
    Status,
    may_change_result,
    meaning,
    round_heading,
    speaks_of_forfeit,
)
from upfloat.messages import Message, Remedy, template
from upfloat.model import ByeKind, Player, PlayerId, Result
from upfloat.model.checks import check_size

_MOST_TITLES = 5
_BOARD = re.compile(r"(?:(?:board|table|bd|game)\W*)?\d{1,7}[.):]?(?: +|$)", re.IGNORECASE)
_PLAIN_HEADING = re.compile(r"Round [0-9]{1,3}")
"""A heading as we write it. It is never a game, even if players are called "Round" and "2"."""
# In a line whose cells are joined by line breaks: after #, in brackets, or the last cell.
_REMARKS = [
    re.compile(form, re.DOTALL)
    for form in (r"(.*)\s(#.*)", r"(.*)([(\[][^(\[]*[)\]])", r"(.*)\n(.*)")
]
_BETWEEN_WORDS = re.compile(r"[\s;|]+|,(?!5)|(?<=[^\W\d])[-–—](?=[^\W\d])|(?<=[^\W\d]):")
_TAKE_NO_REMARK = {Result.PENDING, *ByeKind} - {ByeKind.ZERO_POINT}

Reading = tuple[tuple[PlayerId, ...], Result | ByeKind | Status]
"""One way to read a line: whom it names, and what it says about them."""


class ResultLine(NamedTuple):
    """One line of results: a game, a bye, a withdrawal or an advance."""

    line: int
    players: tuple[PlayerId, ...]
    """White and Black, or the one player that the line is about."""
    what: Result | ByeKind | Status
    round: int = 0
    """The round that the file states for it, or 0."""
    heading: int = 0
    """The line that states the round."""
    last_line: int = 0
    """The last line of a match that is typed board by board."""

    @property
    def is_game(self) -> bool:
        """Whether the line names two sides."""
        return len(self.players) == 2


def read_results(source: Source, players: Sequence[Player]) -> list[ResultLine]:
    """Return the lines of results among these players. Raise with every problem found."""
    return read_entries(source, ResultReader(source, NameIndex(players)))


def read_entries(source: Source, reader: "ResultReader") -> list[ResultLine]:
    """Return the lines that this reader finds in the file, and note what it left out."""
    for row in source.rows(reader.topic, reader.columns_of):
        reader.read(row)
    if reader.titles and not (reader.entries or reader.columns or reader.round):
        for row in reader.titles:
            reader.refuse(row.line, row.cells)
    elif not reader.columns:
        for row in reader.titles:
            text = shortened(", ".join(row.cells))
            source.note(
                row.line, Message("title-not-result", '"{text}" was read as a heading.', text=text)
            )
    source.note_some(
        (
            line,
            Message("remark-left-out", 'The remark "{text}" is left out.', text=shortened(remark)),
        )
        for remark, line in reader.remarks.items()
    )
    source.check()
    return reader.entries


class ResultReader:
    """Reads results row by row, and keeps track of the header and the round."""

    topic = "results"
    """The names of the sheets that are preferred in a workbook."""
    same_on_both_sides = template("The same player is on both sides.")

    def __init__(self, source: Source, index: NameIndex) -> None:
        self.entries: list[ResultLine] = []
        self.titles: list[SourceRow] = []
        self.columns: Columns = {}
        self.remarks: dict[str, int] = {}
        """Each remark that was left out, and the first line that has it."""
        self.round = self._heading = self._width = 0
        self._source, self._index = source, index

    @staticmethod
    def columns_of(cells: Sequence[str]) -> Columns | None:
        """Return where each field is, if this row is a header."""
        return result_columns(cells)

    def read(self, row: SourceRow) -> None:
        """Take in one row: a result, the heading of a round, a header or a title."""
        cells = self._in_order(row)
        is_heading = len(cells) == 1 and _PLAIN_HEADING.fullmatch(cells[0])
        readings = set() if is_heading else self._readings(cells)
        if not readings and cells and (found := round_heading(", ".join(cells))):
            rest = found[1].split(", ")
            readings = self._readings(rest)
            if readings or not self._is_about_play(rest):
                self._start_round(row.line, found[0])
                if self.columns and self.columns["black"] < self.columns["white"]:
                    note = Message(
                        "black-still-first", "Black is still read first, as the header says."
                    )
                    self._source.note(row.line, note)
                if not readings:
                    return
        if not readings:
            readings = self._readings_without_remark(row.line, cells)
        if readings:
            self._add_entry(row.line, readings)
        else:
            self._read_other(row, cells)

    def _add_entry(self, line: int, readings: set[Reading]) -> None:
        """Keep the line's only reading, or record a problem if it has several."""
        if len(readings) > 1:
            remedy = Remedy(
                "Put each in quotation marks, and write * for a game that has no result yet."
            )
            self._source.refuse(
                line,
                Message("ambiguous-names", "The names can be read in two ways.", remedy=remedy),
            )
            return
        players, what = readings.pop()
        if len(players) == 2 and players[0] == players[1]:
            remedy = Remedy("Correct one of the names.")
            self._source.refuse(
                line, Message("same-on-both-sides", self.same_on_both_sides, remedy=remedy)
            )
        self.entries.append(ResultLine(line, players, what, self.round, self._heading))

    def _read_other(self, row: SourceRow, cells: list[str]) -> None:
        """Take a row that is no result for a header or a title, or else record a problem."""
        if columns := self.columns_of(row.cells):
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
            remedy = Remedy("Count the rounds from 1.")
            self._source.refuse(line, Message("round-zero", "There is no round 0.", remedy=remedy))
        self.round, self._heading = number, line

    def _in_order(self, row: SourceRow) -> list[str]:
        """Return the cells that matter. Below a header, these are White, Black and the result."""
        cells, columns = row.cells, self.columns
        filled = [cell for cell in cells if cell]
        if not columns or (len(filled) == 1 and round_heading(filled[0])):
            return filled
        named = {field: cells[at] for field, at in columns.items() if at < len(cells)}
        ordered = self._by_header(row, named)
        if self._is_short_line(row, ordered):
            return filled
        if found := ROUND_CELL.fullmatch(named.get("round", "")):
            self._start_round(row.line, int(found[1]))
        elif (named.get("round") or not self._readings(ordered)) and self._is_typed(row):
            return filled
        elif named.get("round") and named.get("black") and not self.columns_of(cells):
            problem = Message(
                "unreadable-round",
                'The round is "{text}".',
                text=shortened(named["round"]),
                remedy=Remedy("Give its number, or nothing."),
            )
            self._source.refuse(row.line, problem)
        return self._with_note(row, ordered, named.get("note", ""))

    def _with_note(self, row: SourceRow, ordered: list[str], note: str) -> list[str]:
        """Return the cells, with the row's note after them if it bears on the result."""
        if note not in ordered and may_change_result(note) and meaning([note]) is None:
            if speaks_of_forfeit(note) or meaning([*ordered[1:], note]):
                return [*ordered, note]
            self.remarks.setdefault(note, row.line)
        return ordered

    def _by_header(self, row: SourceRow, named: dict[str, str]) -> list[str]:
        cells, columns = row.cells, self.columns
        if row.by_commas and any(cells[self._width :]):  # a comma in a name or a decimal
            return [cell for cell in cells[min(columns["white"], columns["black"]) :] if cell]
        order = ["white", "black", "result"]
        if not named.get("result"):
            order += ["white_points", "black_points"] if named.get("black") else ["note"]
        return [named[field] for field in order if named.get(field)]

    def _is_short_line(self, row: SourceRow, ordered: list[str]) -> bool:
        """Return whether a row is too short for the table, and can only be read as a typed line.

        Its first name may look like a round or a board, as "R2" does.
        """
        if not (1 < len(row.cells) <= 3 < self._width and self._is_name(row.cells[0])):
            return False
        return not self._readings(ordered) and bool(self._readings([*filter(None, row.cells)]))

    def _is_typed(self, row: SourceRow) -> bool:
        """Return whether a row was added below a table without regard to its columns."""
        if not row.cells[0] or _BOARD.fullmatch(row.cells[0]):
            return False
        cells = [cell for cell in row.cells if cell]
        return bool(self._readings(cells) or self._readings_without_remark(row.line, cells))

    def _readings(self, cells: list[str]) -> set[Reading]:
        """Return every way to read the line, by the strictest rules that give one."""
        listed = self._index.as_listed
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
        """Return whether splitting the line into words has lost who won.

        In words, "Ana, Ben won" looks just like "Ana, Ben, won", which Ana won.
        """
        is_said = 2 < len(words) <= MOST_PARTS and words[-1].lower() in HAS_WON
        return is_said and any(self._parse([*words[:-1], "*"], True))

    def _readings_without_remark(self, line: int, cells: list[str]) -> set[Reading]:
        """Return the ways to read the line once a remark is cut from its end.

        Only after # may a remark hold a name or a result, or follow a bye that scores.
        """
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
        """Yield each reading of these parts. A name may fill several, as "Novak, Ana" does."""

        def find(start: int, end: int) -> PlayerId | None:
            return self._index.find(" ".join(parts[start:end]), loosely)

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
        """Return the result that a name gives, as "Ana", "Ana won" or "Ben lost" do."""
        *name, verb = " ".join(said).lower().split()
        subject = self._index.find(" ".join(name), loosely) if verb in HAS_WON else None
        player = subject or self._index.find(" ".join(said), loosely)
        if player not in (white, black):
            return None
        has_won = not subject or HAS_WON[verb]
        return Result.WHITE_WINS if (player == white) == has_won else Result.BLACK_WINS

    def _is_name(self, text: str) -> bool:
        return bool(self._index.find(text))

    def _is_about_play(self, cells: Sequence[str]) -> bool:
        """Return whether a line that cannot be read is meant for a game or a bye, not a title."""
        words = " ".join(cells).split()[:MOST_PARTS]
        return any(map(self._is_name, (*cells[:MOST_PARTS], *short_runs(words)))) or (
            len(words) > 1
            and meaning(words[-1:]) is not None
            and (len(cells) > 1 or not words[-1].isdecimal())
        )

    def refuse(self, line: int, cells: list[str]) -> None:
        """Record why this line cannot be read."""
        for problem in explain(
            list(without_numbers(cells))[-1] or cells, self._index, self._source.has_room
        ):
            self._source.refuse(line, problem)


def as_words(cells: Sequence[str]) -> list[str]:
    """Split the cells into words, at spaces and at punctuation between names."""
    return [word for word in _BETWEEN_WORDS.split(" ".join(cells)) if word]


def short_runs(words: Sequence[str]) -> Iterator[str]:
    """Return what may be a name: each word, and each two or three in a row."""
    return (" ".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3))


def without_numbers(cells: list[str]) -> Iterator[list[str]]:
    """Yield the cells as they are, and then without each number that stands before the names."""
    yield cells
    for _ in range(2):
        if not cells or not (found := NUMBERING.match(cells[0]) or _BOARD.match(cells[0])):
            return
        cells = [cell for cell in (cells[0][found.end() :], *cells[1:]) if cell]
        yield cells
