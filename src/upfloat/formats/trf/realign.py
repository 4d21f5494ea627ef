"""001 records that are not in the usual form: read where the meaning is certain, else refused."""

import re
import unicodedata

from upfloat.formats.trf.columns import CELL_WIDTH, CELLS, FIRST_CELL, padded
from upfloat.formats.trf.sheet import TrfSheet
from upfloat.messages import Message, Remedy

_NAME, _AFTER_NAME, _POINTS_END = 14, 47, 84
_BEFORE_NAME = re.compile(r"001 ([ 0-9]{4}) (.)(...) ")
_FIELDS = re.compile(r" (.{4}) (...) (.{11}) (.{10}) ([-0-9.,½ ]{4}) ([-0-9.= ]{4})")
_DECIMAL = re.compile(r" *-?\d*[.,]\d+")
_RATING_IN_NAME = re.compile(r"\s\s\d{3,4}\b")
_LOOSE_CELL = re.compile(r" {1,7}([0-9]{1,4}) {1,3}([-wbWB]) {1,3}(\S)")

_TABS_READ = Message("trf-tabs-read", "Tabs in player records were read as blanks.")
_COLUMNS_MOVED = Message(
    "trf-columns-moved", "Columns that were shifted by a name were moved back."
)
_CELLS_MOVED = Message(
    "trf-cells-moved", "Round cells that were out of their columns were read in order."
)

Fields = tuple[str, ...]


def realigned(sheet: TrfSheet, at: int, line: str) -> Fields | None:
    """Return the eleven fields of a 001 record, or record its problem and return None."""
    forms = [line]
    if "\t" in line:
        forms = [line.expandtabs(8), line.expandtabs(4), line.replace("\t", " ")]
    readings = [reading for form in forms if (reading := _read(form))]
    if len(readings) > 1:  # tab stops that put every field in its column beat any others
        readings = [reading for reading in readings if not reading[1]] or readings
    if len({tuple(field.strip() for field in fields) for fields, _ in readings}) != 1:
        sheet.refuse(at, _problem(line))
        return None
    fields, repairs = readings[0]
    for repair in repairs:
        sheet.note(repair, at)
    if "\t" in line:
        sheet.note(_TABS_READ, at)
    return fields


def _read(line: str) -> tuple[Fields, list[Message]] | None:
    """Return the fields and repairs, trying each width that a writer may have given the name."""
    name = line[_NAME:_AFTER_NAME]
    by_bytes = len(name.encode()[: len(name)].decode(errors="ignore")) - len(name)
    by_letters = len(name) - len(unicodedata.normalize("NFC", name))
    by_points = [found.end() - _POINTS_END for found in re.finditer(r"\d[.,]\d(?!\S)", line[:200])]
    for shift in (0, by_bytes, by_letters, *by_points):
        reading = _read_shifted(line, shift)
        if reading and _DECIMAL.fullmatch(reading[0][8]):
            return reading
    for shift in (0, by_bytes, by_letters):
        reading = _read_shifted(line, shift)
        if reading and not (_RATING_IN_NAME.search(reading[0][3]) and reading[0][8].isspace()):
            return reading
    return None


def _read_shifted(line: str, shift: int) -> tuple[Fields, list[Message]] | None:
    if _AFTER_NAME + shift < _NAME:
        return None
    line = padded(line, FIRST_CELL + shift)
    front, back = _BEFORE_NAME.match(line), _FIELDS.match(line, _AFTER_NAME + shift)
    if not front or not back:
        return None
    name, repairs = line[_NAME : back.start()], []
    if shift:
        if not re.fullmatch(r" *\d*", back[1]) or _RATING_IN_NAME.search(name):
            return None
        repairs.append(_COLUMNS_MOVED)
    cells = line[back.end() :].replace("½", "=")
    if not re.fullmatch(CELLS, cells):
        if _LOOSE_CELL.sub("", cells).strip() or not back[6].strip().isdigit():
            return None
        cells = "".join(
            f"{opponent:>6} {colour} {result}"
            for opponent, colour, result in _LOOSE_CELL.findall(cells)
        )
        if not re.fullmatch(CELLS, cells) or " " * CELL_WIDTH in line[back.end() :].rstrip():
            return None
        repairs.append(_CELLS_MOVED)
    return (*front.groups(), name, *back.groups(), cells), repairs


def _problem(line: str) -> Message:
    if line.count("|") > 2:
        return Message(
            "trf-vega-file",
            "The fields are divided by |, as in Vega's own files.",
            remedy=Remedy("Export the event as a TRF."),
        )
    who = " ".join(line[3:_AFTER_NAME].split())[:40]
    if "\t" in line:
        return Message(
            "trf-tabs",
            "The record of player {player!r} has tabs.",
            player=who,
            remedy=Remedy("Use blanks, so that the columns line up."),
        )
    full = padded(line)
    if _BEFORE_NAME.match(full) and _FIELDS.match(full, _AFTER_NAME):
        for number, start in enumerate(range(FIRST_CELL, len(full), CELL_WIDTH), 1):
            if not re.fullmatch(CELLS, cell := full[start : start + CELL_WIDTH]):
                remedy = Remedy(
                    "Put the opponent in columns {first}-{last}, w or b in {colour} and one of 1 = "
                    "0 + - W D L U F H Z in {result}.",
                    first=start + 3,
                    last=start + 6,
                    colour=start + 8,
                    result=start + 10,
                )
                return Message(
                    "trf-bad-cell",
                    "Player {player!r} has {cell!r} for round {round}.",
                    player=who,
                    cell=cell.strip(),
                    round=number,
                    remedy=remedy,
                )
    remedy = Remedy(
        "Put the starting number in 5-8, the name in 15-47, the rating in 49-52, the points in "
        "81-84 and the rank in 86-89."
    )
    return Message(
        "trf-player-columns",
        "The record of player {player!r} does not fit the columns.",
        player=who,
        remedy=remedy,
    )
