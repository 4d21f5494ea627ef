"""How a team event is played and scored: records 352, 362, 320 and 299."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from upfloat.errors import InputError
from upfloat.formats.trf.scoring import adjustments_of, valued_symbols
from upfloat.formats.trf.sheet import TEAM_299, BadRecord, TrfSheet, points, round_number
from upfloat.formats.trf.teams.codes import options_of
from upfloat.messages import Message
from upfloat.model import ByeKind, Outcome, Scoring, TeamAdjustment, TeamRules
from upfloat.model.limits import MOST_BOARDS

Kind = ByeKind | Outcome
TYPES_299: dict[str, Kind] = {
    "F": ByeKind.FULL_POINT,
    "H": ByeKind.HALF_POINT,
    "Z": ByeKind.ZERO_POINT,
    "+": Outcome.FORFEIT_WIN,
    "-": Outcome.FORFEIT_LOSS,
    "W": Outcome.WIN,
    "D": Outcome.DRAW,
    "L": Outcome.LOSS,
}
PLAYED = (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)
EXAMPLE_320 = "320  1.0  2.0 000 012"
_SYMBOLS_362: dict[str, Kind] = {t + code: TYPES_299[code] for code in "WDL" for t in ("T", "")}
_SYMBOLS_362 |= dict.fromkeys(("P", "PAB"), ByeKind.PAIRING_ALLOCATED)
_SYMBOLS_362 |= dict.fromkeys("AZ", ByeKind.ZERO_POINT)
# The official columns, and the tighter ones of Sharly Chess. FIDE's sample leaves ".0" blank.
_VALUE = r"(    |...\S|.\d  )"
_LAYOUTS_299 = (
    rf"299 (.)  {_VALUE}  {_VALUE}  (...)( .*)",
    rf"299 (.) {_VALUE} {_VALUE} (...)( .*)",
)


class Abnormal(NamedTuple):
    """One record 299 of a team event. Without a kind of result, it is a bonus or a penalty."""

    at: int
    kind: Kind | None
    match_points: Fraction | None
    game_points: Fraction | None
    round: int
    teams: tuple[int, ...]


def read_colours(sheet: TrfSheet) -> str:
    """Return the colours of the boards as record 352 gives them, or an empty string."""
    first = ""
    for record in sheet.filled("352"):
        colours = "".join(record[1][4:].upper().replace(",", " ").split())
        first = first or colours
        if colours.strip("WB") or not 1 <= len(colours) <= MOST_BOARDS:
            fault = Message(
                "trf-bad-board-colours",
                "Each board, of up to {most}, needs a W or a B.",
                most=MOST_BOARDS,
            )
        elif colours != first:
            fault = Message(
                "trf-board-colours-differ", "The colours differ from those given before."
            )
        else:
            continue
        sheet.refuse_record(record, fault, "352 WBWB")
        return "WBWB"
    return first


def read_rules(sheet: TrfSheet, code: str, colours: str, scoring: Scoring) -> TeamRules:
    """Return the team rules. `colours` are those of the team that has White on board 1."""
    stated: dict[Kind, list[Fraction | None]] = {}
    for kind, *values in _worths(sheet):
        both = zip(values, stated.get(kind, (None, None)), strict=True)
        stated[kind] = [old if new is None else new for new, old in both]
    played: dict[str, Any] = {
        str(kind): value for kind in PLAYED if (value := stated.pop(kind, [None])[0]) is not None
    }
    try:
        rules = TeamRules(len(colours), colours=colours, **played, **options_of(code))
    except InputError as error:
        sheet.refuse(sheet.records("362", TEAM_299)[0][0], error.problems[0])
        return TeamRules(len(colours))
    unplayed = {}
    for kind, values in stated.items():
        usual = rules.worth(kind, scoring)
        worth = tuple(old if new is None else new for new, old in zip(values, usual, strict=True))
        if worth != usual:
            unplayed[kind] = worth
    return rules.replace(unplayed=unplayed) if unplayed else rules


def _worths(sheet: TrfSheet) -> Iterator[tuple[Kind, Fraction | None, Fraction | None]]:
    """Yield each kind of result with its match points and game points. Later ones override."""
    for record in sheet.filled("362"):
        with sheet.reading(record, "362 TW 3.0   TD 1.0   TL 0.0"):
            for symbol, value in valued_symbols(record[1][4:].upper()):
                if symbol not in _SYMBOLS_362:
                    raise BadRecord(
                        Message(
                            "trf-bad-match-symbol",
                            "{word!r} is not TW, TD or TL.",
                            word=symbol[:20],
                        )
                    )
                yield _SYMBOLS_362[symbol], points(value), None
    for record in sheet.filled("320"):
        line = record[1]
        with sheet.reading(record, EXAMPLE_320):
            if len(words := line[4:13].split()) not in (0, 2) or line[13:14].strip():
                raise BadRecord(
                    Message(
                        "trf-320-points-columns",
                        "The match points belong in columns 5-8, the game points in 10-13.",
                    )
                )
            if words:
                yield ByeKind.PAIRING_ALLOCATED, points(words[0]), points(words[1])
    for abnormal in read_abnormal(sheet):
        if abnormal.kind and not abnormal.round and not abnormal.teams:
            if abnormal.kind in PLAYED and abnormal.game_points:
                sheet.note(
                    Message(
                        "trf-game-points-ignored",
                        "The game points of a played match come from its boards alone.",
                    ),
                    abnormal.at,
                )
            yield abnormal.kind, abnormal.match_points, abnormal.game_points


def read_abnormal(sheet: TrfSheet) -> Iterator[Abnormal]:
    """Yield the records 299 of a team event."""
    for record in sheet.filled(TEAM_299):
        with sheet.reading(record, "299    -1.0  -0.5  004   12"):
            yield _read_299(sheet, *record)


def _read_299(sheet: TrfSheet, at: int, line: str) -> Abnormal:
    for layout in _LAYOUTS_299:
        found = re.fullmatch(layout, line.upper().ljust(23))
        if found and found[1] in (" ", *TYPES_299) and (found[2] + found[3]).strip():
            match, game = (
                points(text.strip()) if text.strip() else None for text in found.group(2, 3)
            )
            number = round_number(found[4].strip() or "0", least=0)
            teams = sheet.entrants(word for word in found[5].split() if word.strip("0"))
            return Abnormal(at, TYPES_299.get(found[1]), match, game, number, teams)
    raise BadRecord(
        Message(
            "trf-team-299-columns",
            "The type belongs in column 5, the match points in 8-11, the game points in 14-17 and "
            "the round in 20-22.",
        )
    )


def read_adjustments(sheet: TrfSheet) -> tuple[TeamAdjustment, ...]:
    """Return the teams' bonuses and penalties, from the records 299 that have no type."""
    return adjustments_of(
        TeamAdjustment(
            team, record.match_points or Fraction(), record.game_points or Fraction(), record.round
        )
        for record in read_abnormal(sheet)
        if not record.kind
        for team in record.teams or sheet.teams
    )
