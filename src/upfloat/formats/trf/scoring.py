"""The point system (162, 299, BB?, XXS), and bonuses and penalties (299)."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TypeVar

from upfloat.errors import InputError, LimitError
from upfloat.formats.trf.columns import points_text
from upfloat.formats.trf.sheet import (
    BB_CODES,
    TYPED_299,
    BadRecord,
    TrfSheet,
    points,
    round_number,
)
from upfloat.messages import Message, Remedy
from upfloat.model import Adjustment, Outcome, PlayerId, Round, Scoring

SCORING_CODES = ("162", TYPED_299, *BB_CODES, "XXS")
STANDARD = Scoring()
MOST_ADJUSTMENTS = 200_000
READ_AS_ADJUSTMENTS = Message(
    "trf-read-as-adjustments",
    "Points given to a result in some rounds only were read as adjustments.",
)
_BYE = "pairing_allocated_bye"
_ABSENT = ("zero_point_bye", "forfeit_loss")
_SYMBOLS = {"W": ("win",), "D": ("draw",), "L": ("loss",), "P": (_BYE,), "X": ("adjourned",)}
_SYMBOLS_162: dict[str, tuple[str, ...]] = {**_SYMBOLS, "A": _ABSENT, "Z": _ABSENT}
BB_FIELDS = dict(zip(BB_CODES, ("win", "draw", "loss", *_ABSENT, _BYE), strict=True))
TYPES_299 = {"F": "full_point_bye", "H": "half_point_bye", "Z": "zero_point_bye"}
TYPES_299 |= {"+": "forfeit_win", "-": "forfeit_loss", "W": "win", "D": "draw", "L": "loss"}
XXS_FIELDS = {"WW": "win", "BW": "black_win", "WD": "draw", "BD": "black_draw"}
XXS_FIELDS |= {"WL": "loss", "BL": "black_loss", "FW": "forfeit_win", "FL": "forfeit_loss"}
XXS_FIELDS |= {"FPB": "full_point_bye", "HPB": "half_point_bye", "ZPB": "zero_point_bye"}
XXS_FIELDS |= {"PAB": _BYE}
_XXS_GROUPS = {"W": ("WW", "BW", "FW", "FPB"), "D": ("WD", "BD", "HPB"), "L": ("WL", "BL")}
_EXAMPLE_299 = "299          -1.0  004   12"
_EXAMPLES = {"162": "162  W 3.0    D 1.0", "XXS": "XXS W=3 D=1", "299": _EXAMPLE_299}
# The official columns, and the tighter ones of Sharly Chess.
_LAYOUTS_299 = (r"299 (.)  .{4}  (.{4})  (...)( .*)", r"299 (.) .{4} (.{4}) (...)( .*)")
_VALUED = r"(?<![A-Z])([A-Z]++)\s*+[=:]?\s*+(-?\d*[.,]?\d+)[,;]?"

_Change = TypeVar("_Change")


class _Abnormal(NamedTuple):
    type: str
    points: Fraction
    round: int
    players: tuple[int, ...]


def read_scoring(sheet: TrfSheet) -> Scoring:
    """Return the point system that the file states, or else the standard one."""
    stated = stated_values(sheet)
    if not stated:
        return STANDARD
    if not sheet.records("162", *BB_CODES) and sheet.records("XXS"):
        # In XXS, unlike the other records, no value follows another.
        stated = {field: getattr(STANDARD, field) for field in XXS_FIELDS.values()} | stated
    try:
        return Scoring(**stated)
    except InputError as error:
        sheet.refuse(sheet.records(*SCORING_CODES)[0][0], error.problems[0])
        return STANDARD


def stated_values(sheet: TrfSheet) -> dict[str, Fraction]:
    """Return the worths that the file states. 299 overrides 162; other records must agree."""
    values: dict[str, Fraction] = {}
    sources: dict[str, tuple[int, str]] = {}
    for code in SCORING_CODES:
        for record in sheet.filled(code):
            with sheet.reading(record, _EXAMPLES.get(record[1][:3], f"{code}  1.0")):
                for field, value in _values(sheet, record[1]):
                    at, earlier = sources.get(field, (0, code))
                    overrides = code in (earlier, TYPED_299)
                    if not overrides and points_text(value) != points_text(values[field]):
                        sheet.refuse(
                            record[0],
                            _scores_conflict(field, value, values[field], at),
                        )
                    values[field], sources[field] = value, (record[0], code)
    return values


def _scores_conflict(field: str, value: Fraction, other: Fraction, line: int) -> Message:
    return Message(
        "trf-scores-conflict",
        "The score for {result!r} is {points} here, but {other} on line {line}.",
        result=field,
        points=value,
        other=other,
        line=line,
        remedy=Remedy("Make them agree."),
    )


def _values(sheet: TrfSheet, line: str) -> Iterator[tuple[str, Fraction]]:
    code, content = line[:3], line[4:].upper()
    if code in BB_FIELDS:
        yield BB_FIELDS[code], points(content.strip())
    elif code == "299":
        abnormal = _read_299(sheet, line)
        if not abnormal.round and not abnormal.players:
            yield TYPES_299[abnormal.type], abnormal.points
    else:
        for symbol, value in valued_symbols(content):
            if code == "162":
                fields = _SYMBOLS_162.get(symbol, ())
            else:
                members = _XXS_GROUPS.get(symbol, (symbol,))
                fields = tuple(XXS_FIELDS[member] for member in members if member in XXS_FIELDS)
            if not fields:
                raise BadRecord(
                    Message(
                        "trf-bad-result-symbol",
                        "{word!r} is not a kind of result.",
                        word=symbol[:20],
                    )
                )
            yield from ((field, points(value)) for field in fields)


def valued_symbols(content: str) -> list[tuple[str, str]]:
    """Return the pairs of symbol and points in "W 3.0  D 1.0" or "WW=3 BD=1"."""
    if stray := re.sub(_VALUED, "", content).strip():
        raise BadRecord(
            Message(
                "trf-bad-result-worth", "{word!r} is not a result with its points.", word=stray[:20]
            )
        )
    return re.findall(_VALUED, content)


def _read_299(sheet: TrfSheet, line: str) -> _Abnormal:
    for layout in _LAYOUTS_299:
        found = re.fullmatch(layout, line.upper().ljust(23))
        if found and found[2][-1] != " " and found[1] in (" ", *TYPES_299):
            number = round_number(found[3].strip() or "0", least=0)
            players = sheet.players(word for word in found[4].split() if word.strip("0"))
            return _Abnormal(found[1], points(found[2].strip()), number, players)
    raise BadRecord(
        Message(
            "trf-299-columns",
            "The type belongs in column 5, the points in 14-17 and the round in 20-22.",
        )
    )


def adjustments_of(changes: Iterable[_Change]) -> tuple[_Change, ...]:
    """Return the adjustments as a tuple, or raise `LimitError` if there are too many.

    A 299 that names nobody is for everybody, so a small file can stand for millions.
    """
    found = tuple(islice(changes, MOST_ADJUSTMENTS + 1))
    if len(found) > MOST_ADJUSTMENTS:
        raise LimitError(
            Message(
                "trf-too-many-adjustments",
                "The records 299 come to more than {most:,} bonuses and penalties, which is the "
                "limit in a TRF.",
                most=MOST_ADJUSTMENTS,
                remedy=Remedy("Name the players in each record, or use JSON."),
            )
        )
    return found


def read_adjustments(sheet: TrfSheet) -> tuple[Adjustment, ...]:
    """Return the bonuses and penalties, from the records 299 that have no type."""
    return adjustments_of(_adjustments(sheet))


def _adjustments(sheet: TrfSheet) -> Iterator[Adjustment]:
    for record in sheet.filled("299"):
        with sheet.reading(record, _EXAMPLE_299):
            _, value, number, players = _read_299(sheet, record[1])
            yield from (Adjustment(player, value, number) for player in players or sheet.names)


def revalued(sheet: TrfSheet, rounds: list[Round], scoring: Scoring) -> Iterator[Adjustment]:
    """Yield the differences that a 299 makes to a result in some rounds or for some players."""
    earned: dict[tuple[int, str], dict[PlayerId, Fraction]] = {}
    for at, line in sheet.filled(TYPED_299):
        try:
            kind, value, only, players = _read_299(sheet, line)
        except BadRecord:  # reported with the point system
            continue
        if not only and not players:
            continue
        sheet.note(READ_AS_ADJUSTMENTS, at)
        for number, played in enumerate(() if earned else rounds, 1):
            for player, field, worth in _results(played, scoring):
                earned.setdefault((number, field), {})[player] = worth
        for number in [only] if only else range(1, len(rounds) + 1):
            worths = earned.get((number, TYPES_299[kind]), {})
            for player in dict.fromkeys(players or worths) if worths else ():
                if player in worths:
                    yield Adjustment(player, value - worths[player], number)


def _results(played: Round, scoring: Scoring) -> Iterator[tuple[PlayerId, str, Fraction]]:
    worths = {result: scoring.of_game(result) for result in {game.result for game in played.games}}
    for game in played.games:
        sides: tuple[Outcome, Outcome] = game.result.outcomes
        for player, side, worth in zip(
            (game.white, game.black), sides, worths[game.result], strict=True
        ):
            yield player, side.name.lower(), worth
    for bye in played.byes:
        yield bye.player, f"{bye.kind.name.lower()}_bye", scoring.of_bye(bye.kind)
