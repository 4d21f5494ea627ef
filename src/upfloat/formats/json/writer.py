"""Writing a tournament as plain data, and as JSON text. Defaults are left out."""

import json
from collections.abc import Callable
from typing import Any

from upfloat.formats import model_codecs as codecs
from upfloat.formats.codec import Codec, Encoder
from upfloat.formats.json.entrants import by_rating
from upfloat.model import (
    Bye,
    Game,
    Match,
    Result,
    Scoring,
    TeamRules,
    Tournament,
    in_seeding_order,
)
from upfloat.model.points import points_as_number, show_points
from upfloat.model.team.seeding import teams_in_seeding_order

_compact = json.JSONEncoder(ensure_ascii=False).encode


def write_data(event: Tournament) -> dict[str, Any]:
    """Return a tournament as the plain data of its JSON."""
    encoder = Encoder(_OWN_FORMS)
    settings = codecs.TOURNAMENT.encode(event, encoder)
    lists = {key: settings.pop(key, []) for key in ("teams", "players", "rounds")}
    if not event.team_rules:
        lists["rounds"] = [{"games": [], "byes": []} | one_round for one_round in lists["rounds"]]
        if not event.teams:
            del lists["teams"]
    else:
        lists["rounds"] = [{"matches": []} | one_round for one_round in lists["rounds"]]
    seeding = _seeding(event)
    version = max(encoder.json_version, 2 if seeding == "rating-then-listed" else 1)
    return {"version": version, **settings, "seeding": seeding, **lists}


def _seeding(event: Tournament) -> str:
    """Return the rule that gives today's order, and the earned place to anybody who is added.

    The order is fixed once a round is paired, and where it does not follow the ratings.
    """
    players, rules = event.players, event.team_rules
    is_numbered = any(player.number for player in players) or any(
        team.number for team in event.teams
    )
    if event.rounds_paired or is_numbered or not event.spec.seeds_by_rating:
        return "listed"
    if any(player.rating for player in players) and players == in_seeding_order(players):
        teams = teams_in_seeding_order(event.teams, players, rules.boards) if rules else event.teams
        return "rating" if teams == event.teams else "listed"
    return "rating-then-listed" if not rules and players == by_rating(players) else "listed"


def _game(game: Game, encoder: Encoder) -> dict[str, Any]:
    """Return a game, always with a `result`, which shows where to enter one."""
    return codecs.GAME.encode(game, encoder) | {"result": str(game.result)}


def _team_bye(bye: Bye, encoder: Encoder) -> dict[str, Any]:
    return {"team": bye.player, "kind": str(bye.kind)}


def _match(match: Match, encoder: Encoder) -> dict[str, Any]:
    """Return a match with its score or forfeit as `result`. One without games always has that."""
    data = codecs.MATCH.encode(match, encoder)
    sides = {key: data.pop(key) for key in ("white", "black")}
    data.pop("score", None)
    forfeit, score = data.pop("forfeit", ""), "-".join(map(show_points, match.score or ()))
    has_games = match.white_lineup and match.black_lineup
    outcome = {
        "result": forfeit or score or ("" if has_games else str(Result.PENDING)),
        "score": score if forfeit else "",
    }
    return sides | {key: text for key, text in outcome.items() if text} | data


def _scoring(scoring: Scoring, encoder: Encoder) -> dict[str, Any]:
    """Return the win, the draw and the loss, and those other points that do not follow them."""
    usual = codecs.SCORING.encode(Scoring(scoring.win, scoring.draw, scoring.loss), encoder)
    return {
        key: points
        for key, points in codecs.SCORING.encode(scoring, encoder).items()
        if key in ("win", "draw", "loss") or points != usual[key]
    }


def _team_rules(rules: TeamRules, encoder: Encoder) -> dict[str, Any]:
    """Return the number of boards, and the rules that are not the usual ones for that number."""
    usual = codecs.TEAM_RULES.encode(TeamRules(rules.boards), encoder)
    return {
        key: "none" if value is None else value
        for key, value in codecs.TEAM_RULES.encode(rules, encoder).items()
        if key == "boards" or value != usual[key]
    }


def _unplayed_points(unplayed: Any, encoder: Encoder) -> dict[str, Any]:
    return {
        kind: {"match_points": match, "game_points": game}
        for kind, (match, game) in codecs.UNPLAYED_POINTS.encode(unplayed, encoder)
    }


_OWN_FORMS: dict[Codec, Callable[[Any, Encoder], Any]] = {
    codecs.POINTS: lambda points, _encoder: points_as_number(points),
    codecs.TIE_VALUE: lambda points, _encoder: points_as_number(points),
    codecs.RATING_FOR_TIES: lambda pair, _encoder: {"player": pair[0], "rating": pair[1]},
    codecs.GAME: _game,
    codecs.TEAM_BYE: _team_bye,
    codecs.MATCH: _match,
    codecs.SCORING: _scoring,
    codecs.TEAM_RULES: _team_rules,
    codecs.UNPLAYED_POINTS: _unplayed_points,
}
"""The values that JSON, being for people too, writes otherwise than the event file does."""


def write_json(event: Tournament) -> str:
    """Return a tournament as JSON text."""
    return _laid_out(write_data(event), "") + "\n"


def _laid_out(value: Any, indent: str) -> str:
    """Return JSON with a line for each player, game or bye, so that people can compare files."""
    inner = indent + "  "
    if _is_table(value):
        rows = (inner + _laid_out(row, inner) for row in value)
        return "[\n" + ",\n".join(rows) + f"\n{indent}]"
    if isinstance(value, dict) and (not indent or any(map(_is_table, value.values()))):
        rows = (f'{inner}"{key}": {_laid_out(item, inner)}' for key, item in value.items())
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    return _compact(value)


def _is_table(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
