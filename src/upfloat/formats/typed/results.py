"""The lines of a results file, each as a game, a bye or a change in a player's status."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from upfloat.errors import MOST_PROBLEMS_SHOWN
from upfloat.formats.typed.headers import Columns, result_columns
from upfloat.formats.typed.names import Roster
from upfloat.formats.typed.rows import NUMBERING, Row, Source, quoted
from upfloat.formats.typed.words import Status, is_date_or_time, meaning
from upfloat.model import ByeKind, Player, PlayerId, Result
from upfloat.model.checks import check_size

_MOST_PARTS = 24
_MOST_TITLES = 5
_ROUND = r"(?:round|rnd|rd|r|runde|ronde|ronda)\W*"
_HEADING = re.compile(
    rf"\W*(?:{_ROUND}(\d{{1,9}})|(\d{{1,9}})(?:st|nd|rd|th|\.) round)\b\W*(.*)", re.IGNORECASE
)
_ROUND_CELL = re.compile(rf"(?:{_ROUND})?(\d{{1,9}})(?:[.,]0*)?", re.IGNORECASE)
_BOARD = re.compile(r"(?:(?:board|table|bd|game)\W*)?\d{1,7}[.):]?(?: +|$)", re.IGNORECASE)
_VERSUS = re.compile(r" (?:[-–—]|vs?\.?) ")
_BETWEEN_WORDS = re.compile(r"[\s;|]+|,(?!5)|(?<=[^\W\d])[-–—](?=[^\W\d])|(?<=[^\W\d]):")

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


def read_results(source: Source, players: Sequence[Player]) -> list[Entry]:
    rows = source.rows("results", result_columns)
    reader = _Reader(source, Roster(players))
    for row in rows:
        reader.read(row)
    if reader.titles and not (reader.entries or reader.columns or reader.round):
        for row in reader.titles:
            reader.refuse(row.line, row.cells)
    elif not reader.columns:
        for row in reader.titles:
            source.note(row.line, f"{quoted(', '.join(row.cells))} is taken for a title.")
    source.check()
    return reader.entries


class _Reader:
    def __init__(self, source: Source, roster: Roster) -> None:
        self.entries: list[Entry] = []
        self.titles: list[Row] = []
        self.columns: Columns = {}
        self.round = self._heading = self._width = 0
        self._source, self._roster = source, roster
        self._has_remarks = False

    def read(self, row: Row) -> None:
        cells = self._in_order(row)
        readings = self._readings(cells)
        if not readings and cells and (found := _HEADING.fullmatch(", ".join(cells))):
            rest = found[3].split(", ")
            readings = self._readings(rest)
            if readings or not self._is_about_play(rest):
                self._start_round(row.line, int(found[1] or found[2]))
                if not readings:
                    return
        if not readings:
            readings = self._readings_without_remark(row.line, cells)
        if len(readings) > 1:
            self._source.refuse(
                row.line, "the names can be read in two ways. Put each in quotation marks."
            )
        elif readings:
            players, what = readings.pop()
            if len(players) == 2 and players[0] == players[1]:
                self._source.refuse(
                    row.line, "the same player is on both sides. Correct one of the names."
                )
            self.entries.append(Entry(row.line, players, what, self.round, self._heading))
        elif columns := result_columns(row.cells):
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
        if not columns or (len(filled) == 1 and _HEADING.fullmatch(filled[0])):
            return filled
        named = {field: cells[at] for field, at in columns.items() if at < len(cells)}
        if found := _ROUND_CELL.fullmatch(named.get("round", "")):
            self._start_round(row.line, int(found[1]))
        elif named.get("round") and named.get("black") and not result_columns(cells):
            self._source.refuse(
                row.line, f"the round is {quoted(named['round'])}. Give its number, or nothing."
            )
        if row.by_commas and any(cells[self._width :]):  # a comma in a name or a decimal
            return [cell for cell in cells[min(columns["white"], columns["black"]) :] if cell]
        order = ["white", "black", "result"]
        if not named.get("result"):
            order += ["white_points", "black_points"] if named.get("black") else ["note"]
        return [named[field] for field in order if named.get(field)]

    def _readings(self, cells: list[str]) -> set[Reading]:
        """Every way to read the line, by the strictest rules that give one."""
        listed = self._roster.as_listed
        if len(cells) == 3 and cells[0] in listed and cells[1] in listed:
            result = meaning(cells[2:])
            if isinstance(result, Result):
                return {((listed[cells[0]], listed[cells[1]]), result)}
        for some in _without_numbers(cells):
            words = [word for word in _BETWEEN_WORDS.split(" ".join(some)) if word]
            for parts, loosely in ((some, False), (some, True), (words, False), (words, True)):
                if len(parts) <= _MOST_PARTS and (found := set(self._parse(parts, loosely))):
                    return found
        return set()

    def _readings_without_remark(self, line: int, cells: list[str]) -> set[Reading]:
        """A last cell, such as a date, that can be neither a name nor a result."""
        last = cells[-1:]
        if len(cells) < 3 or last[0].isdecimal() or meaning(last) or self._is_about_play(last):
            return set()
        readings = {found for found in self._readings(cells[:-1]) if found[1] is not Result.PENDING}
        if readings and not self._has_remarks:
            self._has_remarks = True
            self._source.note(line, f"{quoted(cells[-1])} is left out, as is any other remark.")
        return readings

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
                    elif not between and (winner := find(end, size)) in (first, second):
                        won = Result.WHITE_WINS if winner == first else Result.BLACK_WINS
                        yield (first, second), won

    def _is_about_play(self, cells: Sequence[str]) -> bool:
        """Whether a line that cannot be read is meant for a game or a bye, and not a title."""
        words = " ".join(cells).split()[:_MOST_PARTS]
        spans = (" ".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3))
        return any(map(self._roster.find, (*cells[:_MOST_PARTS], *spans))) or (
            len(words) > 1
            and meaning(words[-1:]) is not None
            and (len(cells) > 1 or not words[-1].isdecimal())
        )

    def refuse(self, line: int, cells: list[str]) -> None:
        for problem in self._problems(list(_without_numbers(cells))[-1] or cells):
            self._source.refuse(line, problem)

    def _problems(self, cells: list[str]) -> Iterator[str]:
        text = ", ".join(cells)
        if len(cells) == 1:
            cells = _cut_at_spaces(text, self._roster)
        find = self._roster.find
        parts = _names_joined(cells[:_MOST_PARTS], self._roster)
        last = meaning(parts[-1:])
        if len(parts) == 3 and last is None and meaning(parts[1:2]) is not None:
            parts = [parts[0], parts[2], parts[1]]
            last = meaning(parts[-1:])
        names = parts[:2] if last is None or all(map(find, parts[:2])) else parts[:-1]
        wanted = 1 if isinstance(last, ByeKind | Status) else 2
        known = [name for name in names if find(name)]
        if len(known) < len(names) and len(names) > wanted:  # the unknown name holds a comma
            unknown = [name for name in names if name not in known]
            size = 2 if len(unknown) == 2 * (wanted - len(known)) else len(unknown)
            names = [", ".join(unknown[at : at + size]) for at in range(0, len(unknown), size)]
        unknown = [name for name in names if not find(name)]
        if len(parts) > 2 and isinstance(meaning(parts[:1]), Result) and not find(parts[0]):
            yield (
                "the result comes first, so it is not clear who had White. Put it last, "
                'or add a header such as "Result, White, Black".'
            )
        elif unknown and len(parts) > 1:
            yield from map(self._unknown_name, unknown)
        elif len(known) == 2 and len(parts) > 2:
            yield _unknown_result(", ".join(parts[2:]))
        else:
            yield (
                f'{quoted(text)} is not a game or a bye. Write "Ana, Ben, 1-0" or "Ana, bye", '
                "or put # before a remark."
            )

    def _unknown_name(self, name: str) -> str:
        is_shown = len(self._source.problems) < MOST_PROBLEMS_SHOWN
        nearest = self._roster.nearest(name) if is_shown else None
        hint = f" The nearest name is {quoted(nearest)}." if nearest else ""
        return f"{quoted(name)} is not in the list of players.{hint} Correct it, or add it there."


def _without_numbers(cells: list[str]) -> Iterator[list[str]]:
    """The cells as they are, and then without each number that stands before the names."""
    yield cells
    for _ in range(2):
        if not cells or not (found := NUMBERING.match(cells[0]) or _BOARD.match(cells[0])):
            return
        cells = [cell for cell in (cells[0][found.end() :], *cells[1:]) if cell]
        yield cells


def _cut_at_spaces(text: str, roster: Roster) -> list[str]:
    """The likely parts of "Ana - Ben 1-0" or "Ana Ben 1-0"."""
    names, _, last = text.rpartition(" ")
    what = meaning([last])
    if not names or (what is None and not re.fullmatch(r"\d\W\d", last)):
        return _VERSUS.split(text)
    parts = _VERSUS.split(names)
    if len(parts) == 1 and not isinstance(what, ByeKind | Status) and not roster.find(names):
        words = names.split()[:_MOST_PARTS]
        cuts = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
        parts = next((cut for cut in cuts if any(map(roster.find, cut))), parts)
    return [*parts, last]


def _names_joined(cells: Sequence[str], roster: Roster) -> list[str]:
    joined: list[str] = []
    for cell in cells:
        if joined and roster.find(f"{joined[-1]}, {cell}"):
            joined[-1] += f", {cell}"
        else:
            joined.append(cell)
    return joined


def _unknown_result(text: str) -> str:
    if is_date_or_time(text):
        return (
            f"the result is {quoted(text)}: a spreadsheet has turned it into a date or a time. "
            "Format the column as text and type it again, or write white, black or draw."
        )
    return f"{quoted(text)} is not a result. Write 1-0, 0-1 or draw; for a forfeit, +- or -+."
