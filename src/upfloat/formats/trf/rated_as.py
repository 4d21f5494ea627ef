"""The rows of the comments that hold how an event is rated, with its late corrections."""

from collections.abc import Iterator
from typing import Any

from upfloat.formats.trf.sheet import TrfSheet
from upfloat.model import Bye, ByeKind, Game, LateCorrection, Match, RatedAs, Result
from upfloat.model.checks import is_whole
from upfloat.model.limits import MOST_ROUNDS
from upfloat.model.points import show_points, to_points
from upfloat.model.rated_as import RATES


def rated_as_rows(rated_as: RatedAs) -> Iterator[tuple[Any, ...]]:
    """Yield a row for each setting, and for each game, match and bye of a correction."""
    if rated_as.rate:
        yield "rate", rated_as.rate
    if rated_as.is_chess960:
        yield ("chess960",)
    for number, recorded, played, matches, byes in rated_as.corrections:
        yield "round", number
        for kind, games in ("recorded", recorded), ("played", played):
            for white, black, result, rated, colours_known in games:
                yield kind, white, black, Result(result).value, int(rated), int(colours_known)
        yield from (("match", *match_row(match)) for match in matches)
        yield from (("bye", bye.player, ByeKind(bye.kind).value) for bye in byes)


def read_rated_as(rows: list[Any], sheet: TrfSheet) -> RatedAs:
    """Return what the rows say. Raises ValueError, TypeError or LookupError if they do not fit."""

    def players(*numbers: Any) -> tuple[Any, ...]:
        if not sheet.names.keys() >= set(numbers):
            raise ValueError("a player has gone")
        return numbers

    rate, is_chess960 = "", False
    rounds: list[tuple[int, dict[str, list[Any]]]] = []
    for kind, *row in rows:
        item: Game | Match | Bye
        match kind, *row:
            case "rate", name if name in RATES:
                rate = name
                continue
            case ("chess960",):
                is_chess960 = True
                continue
            case "round", number if is_whole(number, 1, MOST_ROUNDS):
                rounds.append((number, {"recorded": [], "played": [], "match": [], "bye": []}))
                continue
            case "recorded" | "played", white, black, result, rated, colours_known:
                players(white, black)
                item = Game(white, black, Result(result), bool(rated), bool(colours_known))
            case "bye", player, bye_kind:
                item = Bye(players(player)[0], ByeKind(bye_kind))
            case "match", white, black, *_ if sheet.teams.keys() >= {white, black}:
                item = read_match(row)
                players(*{*item.white_lineup, *item.black_lineup} - {None})
            case _:
                raise ValueError("the row cannot be read")
        rounds[-1][1][kind].append(item)
    corrections = (LateCorrection(number, *map(tuple, parts.values())) for number, parts in rounds)
    return RatedAs(rate, is_chess960, tuple(corrections))


def match_row(match: Match) -> tuple[Any, ...]:
    """Return a match as the values of a comment."""
    white, black, score, forfeit, first, second = match
    points = map(show_points, score) if score else (None, None)
    return white, black, *points, forfeit, len(first), *first, *second


def read_match(row: Any) -> Match:
    """Return the match that `match_row` gave these values for."""
    white, black, first, second, forfeit, boards, *lineups = row
    score = None if first is None else (to_points(first, ""), to_points(second, ""))
    sides = tuple(lineups[:boards]), tuple(lineups[boards:])
    return Match(white, black, score, forfeit and Result(forfeit), *sides)
