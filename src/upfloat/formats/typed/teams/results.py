"""The lines of a team event's results: matches, the games on their boards, and byes."""

import re
from collections.abc import Iterator, Sequence

from upfloat.formats.typed.entries import EntryList
from upfloat.formats.typed.headers import Columns, heading_key
from upfloat.formats.typed.mistakes import MOST_PARTS
from upfloat.formats.typed.names import NameIndex
from upfloat.formats.typed.results import (
    Reading,
    ResultReader,
    as_words,
    short_runs,
    without_numbers,
)
from upfloat.formats.typed.rows import FORMULA_ERROR, Source, SourceRow
from upfloat.formats.typed.teams.headers import match_columns
from upfloat.formats.typed.teams.mistakes import explain_match
from upfloat.formats.typed.teams.scores import Score, read_outcome
from upfloat.formats.typed.words import meaning, speaks_of_forfeit
from upfloat.messages import Message, Remedy, template
from upfloat.model import ByeKind, Player, Result, TeamId

NOBODY = "nobody"
"""The id, and one of the names, of the player on an empty board."""

_EMPTY = [Player(NOBODY, name) for name in (NOBODY, "empty", "vacant", "NN", "N.N.")]
_LEADING = re.compile(r"(?:(?:board|table|bd|game)?\W*(\d{1,7})[.):]? +){1,2}", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"(\d{1,7}?)(?:\.0*)?$")
_MATCH_NUMBER = re.compile(r"match\W*(?=\d)", re.IGNORECASE)


class MatchReader(ResultReader):
    """Reads the results of a team event. A match's entry holds who won, and `scores` its score."""

    topic = "results matches"  # not prose
    same_on_both_sides = template("The same name is on both sides.")

    def __init__(self, source: Source, listed: EntryList) -> None:
        super().__init__(source, NameIndex([*_EMPTY, *listed.players] if listed.players else []))
        self.scores: dict[int, Score] = {}
        self.boards: dict[int, int] = {}
        """The number that a game has before it. This and `scores` are keyed by line."""
        self.names_colours = False
        """Whether a header says that the first player had White."""
        self._teams = NameIndex([team.as_player() for team in listed.teams])
        self._read: dict[Reading, Score | None] = {}

    @staticmethod
    def columns_of(cells: Sequence[str]) -> Columns | None:
        return match_columns(cells)

    def read(self, row: SourceRow) -> None:
        count, columns = len(self.entries), self.columns
        self._read.clear()
        super().read(row)
        if self.columns is not columns:
            heading = heading_key(row.cells[self.columns["white"]])
            self.names_colours = heading.startswith(("white", "weiss", "blanc"))
            if self.columns["black"] < self.columns["white"] and "white_points" not in self.columns:
                note = Message(
                    "white-points-first", "Each result is read with White's points first."
                )
                self._source.note(row.line, note)
        for entry in self.entries[count:]:
            if score := self._read.get((entry.players, entry.what)):
                self.scores[row.line] = score
            if columns.get("board", len(row.cells)) < len(row.cells):
                found = _LAST_NUMBER.search(row.cells[columns["board"]][-20:])
            else:
                found = None if columns else _LEADING.match(" ".join(row.cells).strip())
            if found:
                self.boards[row.line] = int(found[1])

    def _by_header(self, row: SourceRow, named: dict[str, str]) -> list[str]:
        if row.by_commas and any(row.cells[self._width :]):
            return super()._by_header(row, named)
        names = [named.get("white", ""), named.get("black", "")]
        first = self.columns.get("result", len(row.cells))
        result = list(filter(None, row.cells[first : self.columns.get("last", first) + 1]))
        points = [named[field] for field in ("white_points", "black_points") if named.get(field)]
        what = meaning(result)
        is_forfeit = isinstance(what, Result) and what.is_forfeit
        is_game = not any(map(self._teams.find, names))
        if is_game and is_forfeit and any(names):
            names = [name or NOBODY for name in names]
        rest = _outcome_cells(result, points, is_game or is_forfeit)
        if not rest and not names[1]:
            rest = [named.get("note", "")]
        return [cell for cell in (*names, *rest) if cell]

    def _readings(self, cells: list[str]) -> set[Reading]:
        """Return every way to read the line as a match, or else as a game.

        Exact names come first: "2, Lions, Tigers" is no match of the team "Lions 2".
        """
        names = cells[:2] if len(cells) == 3 else [""]  # the usual line needs no search
        teams = tuple(self._teams.as_listed.get(name, 0) for name in names)
        if all(teams) and (outcome := read_outcome(cells[2:])) and isinstance(outcome.what, Result):
            self._read[teams, outcome.what] = outcome.score
            return {(teams, outcome.what)}
        if all(name in self._index.as_listed for name in names):
            return super()._readings(cells)
        if cells and (found := _MATCH_NUMBER.match(cells[0])) and not self._teams.find(cells[0]):
            cells = [cells[0][found.end() :], *cells[1:]]
        forms = [some for some in without_numbers(cells) if len(some) <= MOST_PARTS]
        return (
            self._matches(forms, 1, False)
            or (super()._readings(_with_nobody(cells)) if self._index.as_listed else set())
            or self._matches(forms, MOST_PARTS, False)
            or self._matches(words := [as_words(some) for some in forms], MOST_PARTS, False)
            or self._matches([*forms[::-1], *words[::-1]], MOST_PARTS, True)
        )

    def _readings_without_remark(self, line: int, cells: list[str]) -> set[Reading]:
        if any(map(FORMULA_ERROR.fullmatch, cells)):
            return set()
        return super()._readings_without_remark(line, cells)

    def _matches(self, forms: Sequence[list[str]], span: int, loosely: bool) -> set[Reading]:
        for parts in forms:
            if len(parts) <= MOST_PARTS and (
                found := dict(self._parse_match(parts, span, loosely))
            ):
                self._read |= found
                return set(found)
        return set()

    def _parse_match(
        self, parts: Sequence[str], span: int, loosely: bool
    ) -> Iterator[tuple[Reading, Score | None]]:
        """Yield each reading of these parts, with its score. A name may fill `span` parts."""

        def names(start: int) -> Iterator[tuple[TeamId, int]]:
            for end in range(start + 1, min(start + span, len(parts)) + 1):
                if team := self._teams.find(" ".join(parts[start:end]), loosely):
                    yield team, end

        if parts and parts[0].lower() == "bye":
            for team, end in names(1):
                if end == len(parts):
                    yield ((team,), ByeKind.PAIRING_ALLOCATED), None
        for first, cut in names(0):
            if (outcome := read_outcome(parts[cut:])) and not isinstance(outcome.what, Result):
                yield ((first,), outcome.what), None
            for start in range(cut, min(cut + 7, len(parts))):
                between = [] if meaning(parts[cut:start]) is Result.PENDING else parts[cut:start]
                for second, end in names(start):
                    outcome = read_outcome([*between, *parts[end:]])
                    if outcome and isinstance(outcome.what, Result):
                        yield ((first, second), outcome.what), outcome.score

    def _is_name(self, text: str) -> bool:
        return bool(self._teams.find(text)) or self._is_player(text)

    def _is_player(self, text: str) -> bool:
        return self._index.find(text) not in (None, NOBODY)

    def _is_about_play(self, cells: Sequence[str]) -> bool:
        words = as_words(cells)
        has_score = len(words) > 2 and any(
            read_outcome([word]) for word in words[1:] if word[0].isdigit()
        )
        return has_score or super()._is_about_play(cells)

    def refuse(self, line: int, cells: list[str]) -> None:
        has_team, has_player = any(map(self._teams.find, cells)), any(map(self._is_player, cells))
        if has_team and has_player:
            remedy = Remedy("Give two teams, or two players.")
            self._source.refuse(
                line,
                Message("team-against-player", "This names a team and a player.", remedy=remedy),
            )
        elif not has_team and (has_player or self._names_player(as_words(cells)[:MOST_PARTS])):
            super().refuse(line, cells)
        else:
            bare = cells if self._teams.find(cells[0]) else list(without_numbers(cells))[-1]
            for problem in explain_match(bare or cells, self._teams, self._source.has_room):
                self._source.refuse(line, problem)

    def _names_player(self, words: Sequence[str]) -> bool:
        return any(map(self._is_player, short_runs(words)))


def _with_nobody(cells: list[str]) -> list[str]:
    """Return the cells with `NOBODY` for a dash that is an empty board, as in "Ana, -, +-"."""
    if len(cells) < 3 or not isinstance(what := meaning(cells[-1:]), Result) or not what.is_forfeit:
        return cells
    if len(cells) > 3 and not cells[0][0].isdecimal():
        return cells
    return [*(NOBODY if cell in ("-", "–", "—") else cell for cell in cells[:-1]), cells[-1]]


def _outcome_cells(result: list[str], points: list[str], prefers_result: bool) -> list[str]:
    """Choose between a row's result and its columns of points, or take both for a forfeit."""
    outcome = read_outcome(result)
    is_score = bool(outcome and outcome.score and sum(outcome.score) > 1)
    if result and (prefers_result or is_score or not points):
        return result
    return [*points, *result] if speaks_of_forfeit(" ".join(result)) else points
