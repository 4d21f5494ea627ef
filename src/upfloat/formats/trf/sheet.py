"""The lines of a TRF sorted by their codes, with what is found wrong while reading them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction

from upfloat.errors import InputError
from upfloat.messages import Message, Named, Place, Remedy, some_of, template
from upfloat.model import ByeKind, TeamId
from upfloat.model.checks import NOT_TEXT
from upfloat.model.limits import MOST_ROUNDS
from upfloat.model.points import to_points

Record = tuple[int, str]
"""A line's number in the file, and its text."""

OUR_COMMENT = "### upfloat "
WRAPPED = OUR_COMMENT + "2026 "
"""Starts a record of TRF-2026 that a TRF16 carries as a comment."""
TIE_RATINGS = "ZZZ"
"""The code, in place of a federation's, of the ratings that we write for other programs."""
# Beside the codes themselves, a line is filed as one of these.
OURS, KEPT, _SKIPPED, _DAMAGED, TYPED_299 = "ours", "kept", "skipped", "damaged", "299 typed"
OURS_ON_TEAMS, TEAM_299 = "ours-on-teams", "299-of-teams"

BB_CODES = ("BBW", "BBD", "BBL", "BBZ", "BBF", "BBU")
_TEAM_CODES = ("013", "082", "300", "310", "320", "330", "352", "362", "801", "802")
"""The records about teams, which are other records in a file that lists no teams."""
_RULES = {"142", "152", "162", "192", "240", "250", "260", "299", *BB_CODES}
_RULES |= {"XXR", "XXC", "XXZ", "XXP", "XXA", "XXS"}
_CODES = {"001", "012", "022", "032", "042", "052", "062", "072", "092", "102", "112", "122"}
_CODES |= {"132", "202", "212", *_RULES}
_TERMINAL_COLOUR = r"\x1b\[[0-9;]*m"


NOT_A_STARTING_NUMBER = template("{word!r} is not a starting number.")
NOT_A_TEAM_NUMBER = template("{word!r} is not a team's number.")
_BYE_NAMES = {
    ByeKind.PAIRING_ALLOCATED: template("a pairing-allocated bye"),
    ByeKind.FULL_POINT: template("a full-point bye"),
    ByeKind.HALF_POINT: template("a half-point bye"),
    ByeKind.ZERO_POINT: template("a zero-point bye"),
}


class BadRecord(Exception):
    """Says what is wrong with one record. Whoever catches it adds the line."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class TrfSheet:
    """Holds the lines of a TRF by their codes, and collects the problems and notes about them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.names: dict[int, str] = {}
        """The names by starting number, in pairing order, once the players are read."""
        self.teams: dict[int, str] = {}
        """The same for the teams."""
        self.is_team_event = False
        self.problems: list[tuple[int, Message]] = []
        self._notes: dict[Message, list[int]] = {}
        players: list[Record] = []
        self._records = {"001": players}
        for at, line in enumerate(lines, 1):
            if line.startswith("001 ") and line.isprintable():
                players.append((at, line.rstrip()))
            elif line:
                self._file(at, line)
        self.lists_teams = "TEAM" in self.text("192").upper() or any(
            lists_a_team(line) for _, line in self.records(KEPT)
        )
        if self.lists_teams:
            for at, line in self._records.pop(KEPT, ()):
                code = team_code(line)
                tidy = line.lstrip().replace("\xa0", " ") if code else line
                self._records.setdefault(code or KEPT, []).append((at, tidy))
            for at, line in self._records.pop(OURS, ()):
                kind = OURS_ON_TEAMS if line.startswith(f"{OUR_COMMENT}team") else OURS
                self._records.setdefault(kind, []).append((at, line))

    def settle_as_team_event(self) -> None:
        """Take the numbers in records 240, 250, 260 and 299 as those of teams from now on."""
        self.is_team_event = True
        self._records[TEAM_299] = self.records("299", TYPED_299)
        self._records["299"], self._records[TYPED_299] = [], []
        if self.records("310"):  # TRF-2026 accelerates teams with record 250
            for at, _ in self._records.pop("XXA", ()):
                self.note(
                    Message(
                        "trf-xxa-for-teams",
                        "XXA accelerates players, and was ignored.",
                        remedy=Remedy("For teams, use record 250."),
                    ),
                    at,
                )

    def _file(self, at: int, line: str) -> None:
        line = line.lstrip("\ufeff").rstrip("\x1a")  # DOS ended a file with Ctrl-Z
        if not line.isprintable() and re.search(NOT_TEXT, line):
            line = re.sub(NOT_TEXT, " ", re.sub(_TERMINAL_COLOUR, "", line))
            if line.strip():
                self.note(
                    Message("trf-control-characters", "Control characters were read as blanks."), at
                )
        if line.startswith("###\xa0upfloat"):  # as a copy from a web page or an email has it
            line = line.replace("\xa0", " ")
        kind, line = classify(line.rstrip().removeprefix(WRAPPED))
        if kind == _DAMAGED:
            problem = Message(
                "trf-damaged-record",
                "{text!r} looks like a damaged record. Each record is one line that starts with "
                "its code, such as 001, and a blank.",
                text=line.strip()[:30],
                remedy=Remedy("Start a comment with ###."),
            )
            self.refuse(at, problem)
        elif kind == KEPT and line.lstrip().upper().startswith(("XX", "BB", "212 ")):
            self.note(
                Message(
                    "trf-record-without-effect",
                    "The record {record} was kept, but it has no effect.",
                    record=line.lstrip()[:3],
                ),
                at,
            )
        self._records.setdefault(kind, []).append((at, line))

    def records(self, *codes: str) -> list[Record]:
        """Return the records with any of these codes, in the order of the file."""
        if len(codes) == 1:
            return self._records.get(codes[0], [])
        return sorted(record for code in codes for record in self._records.get(code, ()))

    def text(self, code: str) -> str:
        """Return the content of the first record with this code that has any."""
        return next((line[4:].strip() for _, line in self.records(code) if line[4:]), "")

    def filled(self, *codes: str) -> Iterator[Record]:
        """Yield the records with these codes that hold more than their code."""
        return (record for record in self.records(*codes) if record[1][4:])

    def named(self, number: int) -> Named:
        """Return the player with this starting number, as messages name them."""
        return Named(number, self.names.get(number, ""), number)

    def named_team(self, team: TeamId) -> Named:
        """Return the team with this number, as messages name it."""
        return Named(team, self.teams.get(int(team), ""), int(team), is_team=True)

    def players(self, words: Iterable[str]) -> tuple[int, ...]:
        """Return these words as starting numbers. Raise `BadRecord` if one is nobody's."""
        return _known(
            words, self.names, NOT_A_STARTING_NUMBER, template("There is no player {number}.")
        )

    @property
    def entrant_names(self) -> dict[int, str]:
        """The names of those who are paired, whether players or teams, by number."""
        return self.teams if self.is_team_event else self.names

    def entrants(self, words: Iterable[str]) -> tuple[int, ...]:
        """Return these words as the numbers of those who are paired, or raise `BadRecord`."""
        if self.is_team_event:
            return _known(
                words, self.teams, NOT_A_TEAM_NUMBER, template("There is no team {number}.")
            )
        return self.players(words)

    def refuse(self, at: int, problem: Message) -> None:
        """Record a problem on this line, which will stop the file from being read."""
        self.problems.append((at, problem))

    def refuse_record(self, record: Record, fault: Message, example: str) -> None:
        """Record a problem with a record, and advise writing it like the example."""
        at, line = record
        remedy = Remedy(
            "Correct record {record}, as in {example!r}.", record=line[:3], example=example
        )
        self.refuse(at, fault.with_remedy(remedy))

    @contextmanager
    def reading(self, record: Record, example: str) -> Iterator[None]:
        """Note a `BadRecord` in the `with` block as this line's problem, and read the next line."""
        try:
            yield
        except BadRecord as fault:
            self.refuse_record(record, fault.message, example)

    def stop_at_problems(self) -> None:
        """Raise `InputError` with every problem recorded so far, if there is any."""
        if self.problems:
            problems = sorted(dict.fromkeys(self.problems), key=lambda problem: problem[0])
            raise InputError(*(problem.at(Place(line=at)) for at, problem in problems))

    def note(self, repair: Message, at: int) -> None:
        """Record a repair or a guess that was made on this line."""
        self._notes.setdefault(repair, []).append(at)

    def notes(self) -> list[Message]:
        """Return one note for each kind of repair, with its first few lines."""
        return [_on_lines(repair, sorted(set(lines))) for repair, lines in self._notes.items()]


def _on_lines(repair: Message, lines: list[int]) -> Message:
    """Return a note about the first of these lines that names the others. Its code is kept."""
    first, *others = lines
    if others:
        also = Message.plural(
            "trf-also-on-lines",
            "The same applies to line {lines}.",
            "The same applies to lines {lines}.",
            count=len(others),
            lines=some_of(others),
        )
        repair = type(repair)(repair.code, "{parts:sentences}", parts=(repair, also))
    return repair.at(Place(line=first))


def bye_name(kind: ByeKind) -> Message:
    """Name a kind of bye, as "a half-point bye"."""
    return Message("name-a-bye", _BYE_NAMES[kind])


def _known(
    words: Iterable[str], names: dict[int, str], if_no_number: str, if_unknown: str
) -> tuple[int, ...]:
    """Return the words as keys of `names`, or raise `BadRecord` with one of the two templates."""
    numbers = tuple([whole(word, if_no_number) for word in words])
    for number in numbers:
        if number not in names:
            raise BadRecord(Message("trf-unknown-number", if_unknown, number=number))
    return numbers


def team_code(line: str) -> str:
    """Return the code of a team record, or an empty string for any other line."""
    code = line.lstrip()[:4].rstrip()
    return code if code in _TEAM_CODES else ""


def lists_a_team(line: str) -> bool:
    """Return whether the line is a record 013 or 310 with content."""
    return team_code(line) in ("013", "310") and len(line.strip()) > 4


def classify(line: str) -> tuple[str, str]:
    """Return what a line is filed under, and its text with the code tidied."""
    if line.startswith(OUR_COMMENT):
        return OURS, line
    if line[:4] in ("300 ", "310 ", "802 "):  # there may be thousands
        return KEPT, line
    if line.startswith((f"{TIE_RATINGS} ", f"172 {TIE_RATINGS} ")):  # our comments hold the same
        return _SKIPPED, line
    bare = line.lstrip()
    code, rest = bare[:3].upper(), bare[3:].replace("\xa0", " ")
    if code in _CODES and not (code.isdigit() and rest[:1].isdigit()):
        if rest[:1] not in ("", " ", "\t") and code != "001":
            rest = " " + rest.lstrip(":=")
        if code == "212" and rest and not rest.lstrip().upper().startswith("PTS"):
            return KEPT, line  # standings that do not go by points first
        return TYPED_299 if code == "299" and rest[1:2].strip() else code, code + rest
    if not bare or _is_ruler(bare) or (code == "082" and not rest.strip(" 0")):
        return _SKIPPED, line
    return _DAMAGED if _is_damaged(line) else KEPT, line


def _is_ruler(line: str) -> bool:
    words = line.lstrip("#").split()
    if "".join(words).isdigit():
        return "4567890123" in line or words[:5] == ["1", "2", "3", "4", "5"]
    if line.startswith("#"):
        heads = [word for word in words if len(word) > 2 and word[0] == word[1] == word[2]]
        return not words or (
            len(heads) > 1 and all(word[1:-1] == word[1:-1].upper() for word in words)
        )
    return line.startswith(("DDD SSSS", "DDD-SSSS"))


def _is_damaged(line: str) -> bool:
    bare = line.lstrip()
    if bare.startswith("#") or team_code(bare):
        return False
    start = re.sub(r"^\W+", "", bare).upper()
    if start[:3] in _RULES and not (start[3:4].isdigit() and re.search("[A-Z]", start)):
        return True
    code, _, rest = start.partition(" ")
    is_prose = re.search("[A-Z]{4}", re.sub("WHITE|BLACK|RANK", "", rest))
    if rest and not is_prose and any(rule in (code[1:], rule[0] + code) for rule in _RULES):
        return True  # a character gained or lost at the start of the line
    has_points = line[81:82].isdigit() and line[82:83] in (".", ",") and line[84:85] in ("", " ")
    player_code_or_round = r"^[0O]{1,3}[1IL](\W+\d|\d)|^1 +\d+ .{30}|\d [WB] [-+=01]( |$)|0000 - "
    return has_points or re.search(player_code_or_round, start) is not None


def whole(word: str, problem: str = NOT_A_STARTING_NUMBER) -> int:
    """Return a word as a whole number, or raise `BadRecord` with the template `problem`."""
    if not (word.isascii() and word.isdigit() and len(word) < 10):
        raise BadRecord(Message("trf-not-a-number", problem, word=word[:20]))
    return int(word)


def round_number(word: str, least: int = 1) -> int:
    """Return a word as the number of a round, or raise `BadRecord`."""
    number = whole(word, template("{word!r} is not a round."))
    if not least <= number <= MOST_ROUNDS:
        raise BadRecord(
            Message(
                "trf-round-out-of-range",
                "{number} is not a round from 1 to {most}.",
                number=number,
                most=MOST_ROUNDS,
            )
        )
    return number


def points(word: str) -> Fraction:
    """Return a word as a number of points, or raise `BadRecord`."""
    try:
        return to_points(word, "")
    except InputError:
        raise BadRecord(
            Message("trf-not-points", "{word!r} is not a number of points.", word=word[:20])
        ) from None


def words_of(line: str) -> list[str]:
    """Return the items of a record that lists whole numbers or names, and no decimals."""
    return line[4:].replace(",", " ").replace(";", " ").split()
