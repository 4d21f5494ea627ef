"""From a tournament to plain data, and to JSON text. Defaults are left out."""

import json
from enum import Enum
from fractions import Fraction
from typing import Any

from upfloat.formats.json import VERSION
from upfloat.formats.json.entrants import by_rating
from upfloat.model import (
    Match,
    RatedAs,
    Result,
    Round,
    Scoring,
    TeamRules,
    Ties,
    Tournament,
    in_seeding_order,
)
from upfloat.model.points import show_points
from upfloat.model.team.seeding import teams_in_seeding_order

_compact = json.JSONEncoder(ensure_ascii=False).encode


def write_data(event: Tournament) -> dict[str, Any]:
    settings = {
        "name": event.name or None,
        "total_rounds": event.total_rounds,
        "system": event.system,
        "initial_colour": _plain(event.initial_colour),
        "scoring": _scoring(event.scoring) or None,
        "team_rules": event.team_rules and _team_rules(event.team_rules),
        "acceleration": event.acceleration,
        "virtual_points": [_record(extra) for extra in event.virtual_points] or None,
        "forbidden": [_record(group) for group in event.forbidden] or None,
        "adjustments": [_record(change) for change in event.adjustments] or None,
        "team_adjustments": [_record(change) for change in event.team_adjustments] or None,
        "advances": [_record(advance) for advance in event.advances] or None,
        "lots": event.lots,
        "tiebreaks": list(event.tiebreaks) or None,
        "ties": _ties(event.ties) or None,
        "details": _record(event.details) or None,
        "rated_as": _rated_as(event.rated_as) or None,
    }
    has_teams = event.teams or event.team_rules
    return {
        "version": VERSION,
        **{key: value for key, value in settings.items() if value is not None},
        "seeding": _seeding(event),
        **({"teams": [_record(team) for team in event.teams]} if has_teams else {}),
        "players": [_record(player) for player in event.players],
        "rounds": [(_team_round if event.team_rules else _round)(held) for held in event.rounds],
    }


def _seeding(event: Tournament) -> str:
    """Return the rule that gives today's order, and the earned place to anybody who is added.

    The order is fixed once a round is paired, and where it does not follow the ratings.
    """
    players, rules = event.players, event.team_rules
    is_numbered = any(player.number for player in players) or any(
        team.number for team in event.teams
    )
    if event.rounds_paired or is_numbered or event.system_key == "simple":
        return "listed"
    if any(player.rating for player in players) and players == in_seeding_order(players):
        teams = teams_in_seeding_order(event.teams, players, rules.boards) if rules else event.teams
        return "rating" if teams == event.teams else "listed"
    return "rating-then-listed" if not rules and players == by_rating(players) else "listed"


def _rated_as(rated_as: RatedAs) -> dict[str, Any]:
    corrections = [
        _filled(_record(correction) | {"matches": list(map(_match, correction.matches))})
        for correction in rated_as.corrections
    ]
    return _filled(_record(rated_as) | {"corrections": corrections})


def _ties(ties: Ties) -> dict[str, Any]:
    ratings = [{"player": player, "rating": rating} for player, rating in ties.ratings]
    return _filled(
        _record(ties) | {"ratings": ratings, "settled": list(map(_record, ties.settled))}
    )


def _round(held: Round) -> dict[str, Any]:
    games = [_record(game) | {"result": game.result.value} for game in held.games]
    return {"games": games, "byes": [_record(bye) for bye in held.byes]}


def _team_round(held: Round) -> dict[str, Any]:
    byes = [{"team": team, "kind": kind.value} for team, kind in held.team_byes]
    matches = [_match(match) for match in held.matches]
    return {"matches": matches} | _filled({"team_byes": byes} | _round(held))


def _match(match: Match) -> dict[str, Any]:
    """One without games always has a `result`, which shows where to enter it."""
    white, black, score, forfeit, first, second = match
    shown = "-".join(map(show_points, score or ()))
    given = {
        "result": str(forfeit or shown or ("" if first and second else Result.PENDING)),
        "score": shown if forfeit else "",
        "white_lineup": list(first),
        "black_lineup": list(second),
    }
    return {"white": white, "black": black} | _filled(given)


def _filled(found: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in found.items() if value}


def _team_rules(rules: TeamRules) -> dict[str, Any]:
    usual = TeamRules(rules.boards)
    found = {
        field: _plain(getattr(rules, field))
        for field in TeamRules._fields
        if field == "boards" or getattr(rules, field) != getattr(usual, field)
    }
    if rules.preferences is None:
        found["preferences"] = "none"
    if rules.unplayed:
        found["unplayed"] = {
            kind: {"match_points": _plain(match), "game_points": _plain(game)}
            for kind, (match, game) in rules.unplayed
        }
    return found


def _record(values: Any) -> dict[str, Any]:
    """A named tuple as an object."""
    defaults = values._field_defaults
    return {
        field: _plain(value)
        for field, value in zip(values._fields, values, strict=True)
        if field not in defaults or value != defaults[field]
    }


def _plain(value: object) -> object:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Fraction):
        # A float prints three decimals exactly, and is read back from how it prints.
        return value.numerator if value.denominator == 1 else float(value)
    if isinstance(value, Enum):
        return value.value
    if hasattr(value, "_fields"):
        return _record(value)
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _scoring(scoring: Scoring) -> dict[str, Any]:
    if scoring == Scoring():
        return {}
    usual = Scoring(scoring.win, scoring.draw, scoring.loss)
    return {
        field: _plain(getattr(scoring, field))
        for field in Scoring._fields
        if field in ("win", "draw", "loss") or getattr(scoring, field) != getattr(usual, field)
    }


def write_json(event: Tournament) -> str:
    return _laid_out(write_data(event), "") + "\n"


def _laid_out(value: Any, indent: str) -> str:
    """One player, game or bye to a line, so that people can read and compare files."""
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
