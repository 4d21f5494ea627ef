"""The records about the event as a whole: its description, rounds, colour and system."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from upfloat.formats.trf import national
from upfloat.formats.trf.columns import CELL_WIDTH, FIRST_CELL
from upfloat.formats.trf.sheet import KEPT, BadRecord, Record, Sheet, whole, words_of
from upfloat.model import Colour
from upfloat.model.checks import check_size
from upfloat.model.dates import as_date
from upfloat.model.limits import LONGEST_TEXT

TEXT_CODES = {
    "name": "012",
    "city": "022",
    "federation": "032",
    "start_date": "042",
    "end_date": "052",
    "kind": "092",
    "chief_arbiter": "102",
    "time_control": "122",
}
# A system's first code is the one written. FIDE_DUTCH_2025 is a draft's name for the 2026 rules.
UNSWAPPED = "berger-round-robin"
"""The system that the codes for several cycles of the plain Berger tables stand for."""
SYSTEMS = {
    "FIDE_DUTCH": "dutch",
    "FIDE_DUTCH_2025": "dutch-2026",
    "FIDE_DUTCH_2026": "dutch-2026",
    "FIDE_DUTCH_2017": "dutch-2017",
    "FIDE_DUTCH_2012": "dutch-2012",
    "FIDE_DUBOV": "dubov",
    "FIDE_BURSTEIN": "burstein",
    "FIDE_LIM": "lim",
    "FIDE_DOUBLESWISS": "double-swiss",
    "FIDE_ROUNDROBIN": "round-robin",
    "BERGER_ROUNDROBIN": "round-robin",
    "BERGER_ROUNDROBIN_G1": "round-robin",
    "FIDE_DOUBLEROUNDROBIN": "double-round-robin",
    "CUSTOM_KNOCKOUT": "knockout",
    "WORLDCUP_KNOCKOUT": "knockout",
}
UNOFFICIAL_CODES = ("FIDE_DUTCH_2012", "FIDE_LIM")
"""Read, but never written."""
CODE_FAMILIES = ("FIDE_", "CUSTOM_", "BERGER_", "WORLDCUP_")
_COLOURS = dict.fromkeys(("w", "white", "white1"), Colour.WHITE)
_COLOURS |= dict.fromkeys(("b", "black", "black1"), Colour.BLACK)

_Value = TypeVar("_Value")


class System(NamedTuple):
    name: str | None
    acceleration: str | None


def read_text(sheet: Sheet, code: str) -> str:
    texts = dict.fromkeys(line[4:].strip() for _, line in sheet.filled(code))
    if not texts:
        return ""
    text, at = ", ".join(texts), sheet.records(code)[0][0]
    if is_misused(code, text):
        sheet.note("A header holds something other than what it is for, and was kept as it is", at)
    return _cut(sheet, at, text)


def is_misused(code: str, text: str) -> bool:
    if code == "032":
        return not (len(text) == 3 and text.isalpha())
    if code in ("042", "052"):
        return any(letter.isalpha() for letter in text)
    return code in ("022", "102") and "://" in text


def read_deputies(sheet: Sheet) -> tuple[str, ...]:
    return tuple(_cut(sheet, at, line[4:].strip()) for at, line in sheet.filled("112"))


def read_round_dates(sheet: Sheet) -> tuple[str, ...]:
    for at, line in sheet.filled("132"):
        if line[4 : FIRST_CELL + 2].strip():
            return tuple(_cut(sheet, at, date) for date in line[4:].split())
        starts = range(FIRST_CELL + 2, len(line), CELL_WIDTH)
        return tuple(line[start : start + CELL_WIDTH].strip() for start in starts)
    return ()


def read_other_records(sheet: Sheet) -> tuple[str, ...]:
    """Return the lines that are kept as they are, but for those that the players hold in full."""
    held = national.lines_held_by_players(sheet)
    return tuple(_cut(sheet, at, line) for at, line in sheet.records(KEPT) if line not in held)


def _cut(sheet: Sheet, at: int, text: str) -> str:
    if len(text) > LONGEST_TEXT:
        sheet.note(f"Text was cut to {LONGEST_TEXT:,} characters", at)
    return text[:LONGEST_TEXT]


def check_count(sheet: Sheet, code: str, listed: int, what: str) -> None:
    for at, line in sheet.filled(code):
        stated = line[4:].split()[0][:9]
        if stated.isdecimal() and int(stated) not in (0, listed):
            sheet.note(f"The header counts {int(stated)} {what}, but {listed} are listed", at)


def read_total_rounds(sheet: Sheet) -> int | None:
    def read(record: Record) -> list[int]:
        total = whole(record[1][4:].strip(), "a number of rounds")
        check_size(0, total)
        return [total] if total else []

    return _agreed(sheet, ("142", "XXR"), read, "the number of rounds", "9")


def read_initial_colour(sheet: Sheet) -> Colour | None:
    def read(record: Record) -> list[Colour]:
        words = [word for word in words_of(record[1].lower()) if word != "rank"]
        for word in words:
            if word not in _COLOURS:
                raise BadRecord(f"{word[:20]!r} is not a colour")
        return [_COLOURS[word] for word in words]

    return _agreed(sheet, ("152", "XXC"), read, "the initial colour", "white1")


def seeds_in_file_order(sheet: Sheet) -> bool:
    return any("rank" in words_of(line.lower()) for _, line in sheet.records("XXC"))


def type_code(sheet: Sheet) -> str:
    """That of 192, or one that stands in 092, or else nothing."""
    code = (sheet.text("192") or sheet.text("092")).upper()[:LONGEST_TEXT]
    return code if sheet.text("192") or code.startswith(CODE_FAMILIES) else ""


def read_system(sheet: Sheet) -> System:
    def read(record: Record) -> list[str]:
        return [_cut(sheet, record[0], record[1][4:].strip().upper())]

    code = _agreed(sheet, ("192",), read, "the system", "FIDE_DUTCH") or type_code(sheet)
    if not code:
        return System(None if sheet.is_team_event else _system_in_words(sheet), None)
    if berger_cycles(code) > 1:
        return System(UNSWAPPED, None)
    plain = code.removesuffix("_BAKU")
    name = SYSTEMS.get(plain, plain)
    if sheet.is_team_event:
        from upfloat.formats.trf.teams.codes import system_of

        name = system_of(name)
    if name == "dutch" and is_before_2026_rules(sheet.text("042")):
        name = "dutch-2017"
        sheet.note(
            "The event starts before February 2026, so FIDE_DUTCH means the 2017 rules",
            sheet.records("042")[0][0],
        )
    return System(name, None if plain == code else "baku")


def _system_in_words(sheet: Sheet) -> str | None:
    for at, line in sheet.filled("092"):
        named = {"dubov", "burstein", "lim"}.intersection(re.findall(r"[^\W\d_]+", line.lower()))
        if len(named) == 1 and "dutch" not in line.lower():
            [name] = named
            sheet.note(f"The {name.title()} system is named as the type of event, and is used", at)
            return name
        if named:
            sheet.note("The type of event was kept, but it names two systems: Dutch is used", at)
    return None


def is_before_2026_rules(date: str) -> bool:
    if not date or (date[:4].isdigit() and date[4:5] == date[7:8] == "/" and date >= "2026/02"):
        return False  # without the import, in the usual case
    return (as_date(date).month or (as_date(date).year or 2026, 12)) < (2026, 2)


def berger_cycles(code: str) -> int:
    """The cycles that a type code asks of the plain Berger tables, or 0."""
    code = code.replace("_TEAM_", "_")
    if code == "BERGER_DOUBLEROUNDROBIN":
        return 2
    family, _, cycles = code.rpartition("_G")
    is_count = cycles.isdecimal() and len(cycles) <= 3
    return int(cycles) if family == "BERGER_ROUNDROBIN" and is_count else 0


def read_tiebreaks(sheet: Sheet) -> tuple[str, ...]:
    for at, line in (*sheet.filled("212"), *sheet.filled("202")):
        names = [_cut(sheet, at, name.strip()) for name in line[4:].split(",") if name.strip()]
        return tuple(names[1:] if line.startswith("212") else names)
    return ()


def _agreed(
    sheet: Sheet,
    codes: tuple[str, ...],
    read: Callable[[Record], list[_Value]],
    what: str,
    example: str,
) -> _Value | None:
    """The one value that all these records give, if any does."""
    first: tuple[int, _Value] | None = None
    for record in sheet.filled(*codes):
        code = record[1][:3]
        with sheet.reading(record, f"{code} {'W' if code == '152' else example}"):
            for value in read(record):
                first = first or (record[0], value)
                if value != first[1]:
                    sheet.refuse(
                        record[0],
                        f"{what} is {value} here, but {first[1]} on line {first[0]}. "
                        "Keep only the right one.",
                    )
    return first[1] if first else None
