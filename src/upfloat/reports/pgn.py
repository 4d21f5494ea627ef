"""Games as PGN without moves: the tags, for whoever is to enter or broadcast the games."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from upfloat.model import Game, Result, Tournament
from upfloat.model.details import Details
from upfloat.model.player import name_of
from upfloat.ranking.dates import year_of

_RESULTS = (Result.WHITE_WINS, Result.BLACK_WINS, Result.DRAW, Result.PENDING)
_PERIOD = r"([0-9]+/)?[0-9]+(\+[0-9]+)?"
_SHORTEST_GAME = 180
"""Seconds. A smaller figure, as in 90+30, is likely to be minutes."""


class Seated(NamedTuple):
    round: int
    table: int
    board: int
    """Of a match. Otherwise it is the table."""
    game: Game


def as_pgn(event: Tournament, games: Iterable[Seated]) -> str:
    """Forfeits are left out, since they are no games."""
    details = event.details
    teams = {player: team.name for team in event.teams for player in team.players}
    parts = []
    for number, table, board, game in games:
        if game.result.is_forfeit:
            continue
        sides = {"White": event.player(game.white), "Black": event.player(game.black)}
        result = game.result if game.result in _RESULTS else Result.PENDING
        tags: dict[str, object] = {
            "Event": event.name or "?",
            "Site": f"{details.city} {details.federation}".strip() or "?",
            "Date": _date_of_round(details, number) or "????.??.??",
            "Round": f"{number}.{table}",
            **{side: name_of(it) or "?" for side, it in sides.items()},
            "Result": result,
            "Board": board,
            "EventDate": _date(details.start_date),
            "TimeControl": _time_control(details.time_control),
        }
        for side, it in sides.items():
            own = {"Elo": it.rating, "Title": it.title, "FideId": it.fide_id}
            tags |= {side + tag: value for tag, value in (own | {"Team": teams.get(it.id)}).items()}
        lines = [f'[{tag} "{_escaped(str(value))}"]' for tag, value in tags.items() if value]
        told = "Adjourned" if game.result is Result.ADJOURNED else f"Result: {game.result}"
        comment = "" if result is game.result else f"{{{told}}} "
        parts.append("\n".join([*lines, "", f"{comment}{result}", "", ""]))
    return "".join(parts)


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\t", " ")


def _time_control(text: str) -> str:
    """Only if it is in seconds, as PGN and TRF-2026 have it."""
    if not re.fullmatch(f"{_PERIOD}(:{_PERIOD})*", text):
        return ""
    seconds = int(re.split("[+:]", text)[0].rpartition("/")[2][:9])
    return text if seconds >= _SHORTEST_GAME else ""


def _date_of_round(details: Details, number: int) -> str:
    text = "".join(details.round_dates[number - 1 : number]).strip()
    if year := year_of(details.start_date):  # a TRF has 26/03/01
        for whole in map(str, (year, year + 1)):
            if re.fullmatch(f"{whole[2:]}/[0-9]{{2}}/[0-9]{{2}}", text):
                text = whole[:2] + text
    start = _date(details.start_date)
    return _date(text) or (start if start == _date(details.end_date) else "")


def _date(text: str) -> str:
    """Of 2026/03/01 or 1.3.2026, but not of 1/3/2026, which may be read in two ways."""
    found = re.fullmatch(r"(\d{4})[-./](\d\d?)[-./](\d\d?)|(\d\d?)\.(\d\d?)\.(\d{4})", text.strip())
    if not found:
        return ""
    parts = found.group(1, 2, 3) if found[1] else found.group(6, 5, 4)
    try:
        return date(*map(int, parts)).isoformat().replace("-", ".")
    except ValueError:
        return ""
