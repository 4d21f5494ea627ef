"""Games as PGN without moves: the tags, for whoever is to enter or broadcast the games."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from upfloat.model import Game, Result, Tournament
from upfloat.model.player import name_of
from upfloat.ranking.time_control import time_control_of

_RESULTS = (Result.WHITE_WINS, Result.BLACK_WINS, Result.DRAW, Result.PENDING)


class Seated(NamedTuple):
    round: int
    table: int
    board: int
    """Of a match. Otherwise it is the table."""
    game: Game
    chess960: str = ""
    """The start position, as FEN."""


def as_pgn(event: Tournament, games: Iterable[Seated]) -> str:
    """Return the games as PGN, with FIDE ratings only. Forfeits are left out."""
    details = event.details
    teams = {player: team.name for team in event.teams for player in team.players}
    control, days = time_control_of(details), details.round_days(event.rounds_paired)
    start, end = details.start.day, details.end.last_day
    parts = []
    for number, table, board, game, fen in games:
        if game.result.is_forfeit:
            continue
        sides = {
            "White": event.player(game.white).as_rated(number),
            "Black": event.player(game.black).as_rated(number),
        }
        result = game.result if game.result in _RESULTS else Result.PENDING
        tags: dict[str, object] = {
            "Event": event.name or "?",
            "Site": f"{details.city} {details.federation}".strip() or "?",
            "Date": _date(days[number - 1] or (start if start == end else None)) or "????.??.??",
            "Round": f"{number}.{table}",
            **{side: name_of(it) or "?" for side, it in sides.items()},
            "Result": result,
        }
        further: dict[str, object] = {
            "Board": board,
            "EventDate": _date(start),
            "TimeControl": control and control.white == control.black and control.code,
            **({"Variant": "Chess960", "SetUp": 1, "FEN": fen} if fen else {}),
        }
        for side, it in sides.items():
            own = {"Elo": it.rating, "Title": it.title, "FideId": it.fide_id}
            further |= {side + tag: value for tag, value in own.items()}
            further[f"{side}Team"] = teams.get(it.id)
        tags |= {tag: further[tag] for tag in sorted(further)}  # as the standard's 8.1.1 asks
        lines = [f'[{tag} "{_escaped(str(value))}"]' for tag, value in tags.items() if value]
        told = "Adjourned" if game.result is Result.ADJOURNED else f"Result: {game.result}"
        comment = "" if result is game.result else f"{{{told}}} "
        parts.append("\n".join([*lines, "", f"{comment}{result}", "", ""]))
    return "".join(parts)


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\t", " ")


def _date(day: date | None) -> str:
    return f"{day:%Y.%m.%d}" if day else ""
