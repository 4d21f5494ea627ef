"""Games as PGN without moves: the tags, for whoever is to enter or broadcast the games."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from upfloat.model import Game, PlayerId, Result, Tournament
from upfloat.model.player import name_of
from upfloat.model.team import team_names_by_player
from upfloat.ranking.time_control import time_control_of

_RESULTS = (Result.WHITE_WINS, Result.BLACK_WINS, Result.DRAW, Result.PENDING)


class Seated(NamedTuple):
    """A game with where it is played."""

    round: int
    table: int
    board: int
    """The board in a team match, or else the table."""
    game: Game
    chess960: str = ""
    """The start position, as FEN."""


def as_pgn(event: Tournament, games: Iterable[Seated]) -> str:
    """Return the games as PGN, with FIDE ratings only. Forfeits are left out."""
    details = event.details
    teams = team_names_by_player(event.teams)
    control, days = time_control_of(details), details.round_days(event.rounds_paired)
    start, end = details.start.day, details.end.last_day
    every_game: dict[str, object] = {
        "EventDate": _date(start),
        "TimeControl": control and control.white == control.black and control.code,
    }
    parts = []
    for seated in games:
        if not seated.game.result.is_forfeit:
            day = days[seated.round - 1] or (start if start == end else None)
            further = every_game | _further_tags(event, seated, teams)
            tags = _required_tags(event, seated, day)
            tags |= {tag: further[tag] for tag in sorted(further)}  # as the standard's 8.1.1 asks
            parts.append(_game_text(tags, seated.game.result))
    return "".join(parts)


def _required_tags(event: Tournament, seated: Seated, day: date | None) -> dict[str, object]:
    """Return the seven tags that every game has, in the standard's order."""
    game, details = seated.game, event.details
    return {
        "Event": event.name or "?",
        "Site": f"{details.city} {details.federation}".strip() or "?",
        "Date": _date(day) or "????.??.??",
        "Round": f"{seated.round}.{seated.table}",
        "White": name_of(event.player(game.white)) or "?",
        "Black": name_of(event.player(game.black)) or "?",
        "Result": game.result if game.result in _RESULTS else Result.PENDING,
    }


def _further_tags(
    event: Tournament, seated: Seated, teams: Mapping[PlayerId, str]
) -> dict[str, object]:
    """Return the tags for a game's board, start position and players."""
    tags: dict[str, object] = {"Board": seated.board}
    if seated.chess960:
        tags |= {"Variant": "Chess960", "SetUp": 1, "FEN": seated.chess960}
    for side, player_id in ("White", seated.game.white), ("Black", seated.game.black):
        player = event.player(player_id).as_rated(seated.round)
        own = {
            "Elo": player.rating,
            "Title": player.title,
            "FideId": player.fide_id,
            "Team": teams.get(player_id),
        }
        tags |= {side + tag: value for tag, value in own.items()}
    return tags


def _game_text(tags: Mapping[str, object], result: Result) -> str:
    """Return the tags that have a value, and the result. One that PGN lacks goes in a comment."""
    lines = [f'[{tag} "{_escaped(str(value))}"]' for tag, value in tags.items() if value]
    told = "Adjourned" if result is Result.ADJOURNED else f"Result: {result}"
    comment = "" if result in _RESULTS else f"{{{told}}} "
    return "\n".join([*lines, "", f"{comment}{tags['Result']}", "", ""])


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\t", " ")


def _date(day: date | None) -> str:
    return f"{day:%Y.%m.%d}" if day else ""
