"""Reading a tournament from JSON text, or from the plain data in it."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from upfloat.errors import MOST_PROBLEMS_SHOWN, InputError
from upfloat.formats import model_codecs as codecs
from upfloat.formats.json import VERSION
from upfloat.formats.json.checker import (
    MOST_PROBLEMS,
    Read,
    Repeated,
    fields,
    list_of,
    one_of,
    place_of,
    whole,
    wrong_value_error,
)
from upfloat.formats.json.entrants import Ids, by_rating, in_order
from upfloat.formats.json.values import ValueReaders
from upfloat.messages import Message, Place, Remedy
from upfloat.model import Forbidden, Player, Round, Tournament, in_seeding_order
from upfloat.model.checks import check_size

_TEAM_KEYS = ("teams", "team_rules", "team_adjustments")
_OF_TEAMS = (
    codecs.TEAMS,
    codecs.TEAM_RULES,
    codecs.TEAM_ADJUSTMENTS,
    codecs.MATCHES,
    codecs.TEAM_BYES,
)


def read_json(content: str, notes: Iterable[str] = ()) -> Tournament:
    """Return the tournament in a JSON text, with these notes added to it."""
    try:
        data = json.loads(content, parse_float=Decimal, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise InputError(
            Message(
                "json-syntax",
                "This is not valid JSON ({reason}). Check the quotes, commas and brackets; JSON "
                "has no comments.",
                # Python ends some with "starting at" or "at", for the place to follow.
                reason=error.msg.removesuffix(" at").removesuffix(" starting"),
                place=Place(line=error.lineno, column=error.colno),
            )
        ) from None
    except RecursionError:
        raise InputError(
            Message("json-too-deep", "The JSON is nested too deeply to be a tournament.")
        ) from None
    except (ValueError, ArithmeticError):
        raise InputError(
            Message(
                "json-huge-number", "The JSON holds a number that is far too large. Correct it."
            )
        ) from None
    return read_data(data, notes)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        found = Repeated(found)
        found.repeated = [key for key, n in Counter(key for key, _ in pairs).items() if n > 1]
    return found


def read_data(data: Any, notes: Iterable[str] = ()) -> Tournament:
    """Return the tournament that plain data describes. Raise with all the problems found."""
    if not isinstance(data, Mapping):
        raise wrong_value_error(
            data,
            "",
            Remedy("Give an object, such as {example}.", example='{"players": ["Ann", "Bo"]}'),
        )
    version = data.get("version")
    if version is not None and whole(1, 10**9)(version, "version") > VERSION:
        raise InputError(
            Message(
                "json-newer-version",
                "This is version {version} of the format, and this Upfloat reads up to version "
                "{newest}. Upgrade Upfloat.",
                version=version,
                newest=VERSION,
            )
        )
    check_size(_length(data.get("players")), _length(data.get("rounds")))
    if type(total_rounds := data.get("total_rounds")) is int:
        check_size(0, total_rounds)
    reader = _Reader(data)
    # The lists go first, so that whatever names a player or team can be checked where it stands.
    ordered = data if isinstance(data, Repeated) else {"players": None, "teams": None, **data}
    try:
        found = fields(ordered, "", reader.keys(), () if data.get("teams") else ("players",))
    except InputError as error:
        if len(error.problems) <= MOST_PROBLEMS:
            raise
        more = Message(
            "json-many-problems",
            "There are over {count} problems. Fix these, and those like them.",
            count=MOST_PROBLEMS,
        )
        raise InputError(*error.problems[: MOST_PROBLEMS_SHOWN - 1], more) from None
    found.pop("version", None)
    found = codecs.TOURNAMENT.by_attribute(found)
    players, seeding = found.pop("players", ()), found.pop("seeding", None)
    is_rated = any(player.rating for player in players)
    seeded = by_rating if seeding == "rating-then-listed" else in_seeding_order
    found["players"] = in_order(players, "players", seeding, is_rated, seeded)
    if reader.teams:
        return reader.teams.event(found | {"notes": notes}, seeding)
    return Tournament(notes=notes, **found)


def _length(value: object) -> int:
    return len(value) if isinstance(value, list | tuple) else 0


class _Reader:
    """The readers for one file, which check each id against that file's players or teams."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._ids, self._readers = Ids(is_team=False), ValueReaders()
        special = self._readers.special
        special |= {
            codecs.PLAYER_ID: self._ids.read,
            codecs.ENTRANT_ID: self._ids.read,
            codecs.PLAYER: self._readers.entrant(codecs.PLAYER, "Ann"),
            codecs.PLAYERS: self._players,
            codecs.ROUNDS: self._rounds,
            codecs.FORBIDDEN: self._forbidden,
            codecs.RATING_FOR_TIES: self._rating_for_ties,
        }
        self.teams = None
        if any(data.get(key) is not None for key in _TEAM_KEYS):
            from upfloat.formats.json.teams import TeamParts

            has_players = data.get("players") is not None
            self.teams = TeamParts(self._readers, self._ids, has_players)
            if data.get("team_rules") is not None or not has_players:
                special[codecs.ENTRANT_ID] = self.teams.ids.read
        else:
            special |= dict.fromkeys(_OF_TEAMS, _needs_teams)

    def keys(self) -> dict[str, Read[Any]]:
        """Return the reader for each key of the tournament."""
        return {
            "version": whole(1, VERSION),
            "seeding": one_of(["listed", "rating", "rating-then-listed"]),
            **self._readers.keys(codecs.TOURNAMENT),
        }

    def _players(self, value: Any, path: str) -> tuple[Player, ...]:
        players = list_of(self._readers.of(codecs.PLAYER))(value, path)
        self._ids.learn(players, path)
        return players

    def _rounds(self, value: Any, path: str) -> tuple[Round, ...]:
        if type(value) is int:
            raise wrong_value_error(
                value,
                path,
                Remedy("Give a list of rounds, and put their number in 'total_rounds'."),
            )
        own = {"matches": list_of(self.teams.match_of_round)} if self.teams else {}
        return list_of(self._readers.record(codecs.ROUND, **own))(value, path)

    def _forbidden(self, value: Any, path: str) -> Forbidden:
        if isinstance(value, list | tuple):
            return Forbidden(players=self._readers.of(codecs.ENTRANT_IDS)(value, path))
        if not isinstance(value, Mapping):
            raise wrong_value_error(
                value, path, Remedy("Give a list of the ids of players who must not meet.")
            )
        return self._readers.record(codecs.FORBIDDEN)(value, path)

    def _rating_for_ties(self, value: Any, path: str) -> tuple[Any, Any]:
        player, rating = map(self._readers.of, codecs.RATING_FOR_TIES.parts)
        found = fields(value, path, {"player": player, "rating": rating}, ("player", "rating"))
        return found["player"], found["rating"]


def _needs_teams(value: Any, path: str) -> None:
    raise InputError(
        Message(
            "json-needs-teams",
            "This is given, but there are no teams. Add 'teams' and 'team_rules'.",
            place=place_of(path),
        )
    )
