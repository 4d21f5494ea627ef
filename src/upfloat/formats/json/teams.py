"""Reading teams, their rules and their matches. It is imported only for data that has them."""

import re
from typing import Any

from upfloat.errors import InputError
from upfloat.formats import model_codecs as codecs
from upfloat.formats.json.checker import (
    choice,
    error_at,
    fields,
    list_of,
    one_of,
    place_of,
    points,
    wrong_value_error,
)
from upfloat.formats.json.entrants import Ids, in_order
from upfloat.formats.json.values import ValueReaders, bye_kind, result
from upfloat.messages import Message, Remedy
from upfloat.model import (
    Bye,
    ByeKind,
    Match,
    Outcome,
    Player,
    PlayerId,
    Result,
    Round,
    Team,
    TeamAdjustment,
    TeamRules,
    Tournament,
)
from upfloat.model.team import GAME_POINTS, MATCH_POINTS
from upfloat.model.team.checks import doubts
from upfloat.model.team.entry import MatchCards
from upfloat.model.team.seeding import teams_in_seeding_order

_SCORE = r"\s*(-?[0-9.,½]+)\s*[-:–−]\s*(-?[0-9.,½]+)\s*"
_MATCH_RESULT = Remedy(
    'Give a score such as "2.5-1.5", a forfeit ("+-", "-+" or "--"), a list with the result of '
    'each board, or "*" for none yet.'
)
_BOTH = {"match_points": points, "game_points": points}


def _worth(value: Any, path: str) -> list[Any]:
    found = fields(value, path, _BOTH, required=_BOTH)
    return [found[key] for key in _BOTH]


def _unplayed_points(value: Any, path: str) -> dict[str, Any]:
    kinds = map(str, (*ByeKind, Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS))
    return fields(value, path, dict.fromkeys(kinds, _worth))


def _score(value: Any, path: str) -> tuple[Any, Any]:
    if isinstance(value, str) and (found := re.fullmatch(_SCORE, re.sub(r" ?1/2", "½", value))):
        value = found.groups()
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise wrong_value_error(value, path, _MATCH_RESULT)
    return points(value[0], path), points(value[1], path)


def _match_result(value: Any, path: str) -> dict[str, Any]:
    if isinstance(value, list | tuple) and any(isinstance(item, str) for item in value):
        return {"boards": list_of(result)(value, path)}
    try:
        told = result(value, path)
    except InputError:
        return {"score": _score(value, path)}
    if told.is_forfeit:
        return {"forfeit": told}
    return {} if told is Result.PENDING else {"score": _score(value, path)}


class TeamParts:
    """The readers of a file's teams and matches.

    With no list of `players`, the rosters give the players themselves.
    """

    def __init__(self, readers: ValueReaders, players: Ids, has_players: bool) -> None:
        """Add the readers of teams and their matches to `readers`."""
        self.ids = Ids(is_team=True)
        self._readers, self._players, self._has_players = readers, players, has_players
        self._rostered: list[Player] = []
        self._by_board: dict[int, tuple[Result, ...]] = {}  # by the place of the match in the file
        self._matches_read = 0
        readers.special |= {
            codecs.TEAM_ID: self.ids.read,
            codecs.TEAMS: self._teams,
            codecs.TEAM_RULES: self._rules,
            codecs.UNPLAYED_POINTS: _unplayed_points,
            codecs.PRIMARY_SCORE: one_of(
                [MATCH_POINTS, GAME_POINTS], MP=MATCH_POINTS, GP=GAME_POINTS
            ),
            codecs.COLOUR_PREFERENCES: choice({"A": "A", "B": "B", "none": None}, {}),
            codecs.TEAM_ADJUSTMENT: self._adjustment,
            codecs.TEAM_BYE: self._bye,
            codecs.MATCH: self._corrected_match,
            codecs.SCORE: _score,
        }
        self._match_keys = readers.keys(codecs.MATCH) | {"result": _match_result}
        del self._match_keys["forfeit"]  # JSON gives it as the result

    def _rules(self, value: Any, path: str) -> TeamRules:
        found = fields(value, path, self._readers.keys(codecs.TEAM_RULES))
        if found.get("colours"):
            found.setdefault("boards", len(found["colours"]))
        try:
            return TeamRules(**codecs.TEAM_RULES.by_attribute(found))
        except InputError as error:
            raise error_at(error.problems, path) from None

    def _teams(self, value: Any, path: str) -> tuple[Team, ...]:
        roster = list_of(self._players.read if self._has_players else self._new_player)
        teams = list_of(self._readers.entrant(codecs.TEAM, "Lions", players=roster))(value, path)
        self.ids.learn(teams, path)
        if not self._has_players:
            self._players.known = {player.id for player in self._rostered}
        return teams

    def _new_player(self, value: Any, path: str) -> PlayerId:
        self._rostered.append(self._readers.of(codecs.PLAYER)(value, path))
        return self._rostered[-1].id

    def match_of_round(self, value: Any, path: str) -> Match:
        """Read a match of a round, and remember the results of its boards if it lists them."""
        found = fields(value, path, self._match_keys, ("white", "black"))
        told = found.pop("result", {})
        if "score" in told and found.get("score", told["score"]) != told["score"]:
            raise InputError(
                Message(
                    "json-two-scores",
                    "The match has one score as its 'result' and another as 'score'. Keep one.",
                    place=place_of(path),
                )
            )
        if "boards" in told:
            self._by_board[self._matches_read] = told.pop("boards")
        self._matches_read += 1
        return Match(**codecs.MATCH.by_attribute(found | told))

    def _corrected_match(self, value: Any, path: str) -> Match:
        """Read a match of a correction for rating, whose games are listed beside it."""
        found = fields(value, path, self._match_keys, ("white", "black"))
        told = found.pop("result", {})
        if "boards" in told:
            raise InputError(
                Message(
                    "json-boards-in-correction",
                    "The match has a list of results. Put them in the correction's 'games'.",
                    place=place_of(path),
                )
            )
        return Match(**codecs.MATCH.by_attribute(found | told))

    def _bye(self, value: Any, path: str) -> Bye:
        keys = {"team": self.ids.read, "kind": bye_kind}
        found = fields(value, path, keys, required=keys)
        return Bye(player=found["team"], kind=found["kind"])

    def _adjustment(self, value: Any, path: str) -> TeamAdjustment:
        found = fields(value, path, self._readers.keys(codecs.TEAM_ADJUSTMENT), ("team",))
        if found.keys().isdisjoint(_BOTH):
            raise InputError(
                Message(
                    "json-empty-adjustment",
                    "The adjustment has neither 'match_points' nor 'game_points'. Add one.",
                    place=place_of(path),
                )
            )
        found.setdefault("match_points", 0)
        return TeamAdjustment(**codecs.TEAM_ADJUSTMENT.by_attribute(found))

    def event(self, found: dict[str, Any], seeding: str | None) -> Tournament:
        """Return the team event, from the values of its keys. `players` are already in order."""
        if not self._has_players:
            found["players"] = self._rostered_players(found.get("teams", ()))
            found.setdefault("team_rules", TeamRules())
        if rules := found.get("team_rules"):
            teams, players = found.get("teams", ()), found["players"]
            is_rated = any(team.strength for team in teams) or any(
                player.rating for player in players
            )
            found["teams"] = in_order(
                teams,
                "teams",
                seeding,
                is_rated,
                lambda listed: teams_in_seeding_order(listed, players, rules.boards),
            )
        event = self._with_boards(found) if rules else Tournament(**found)
        return event.replace(notes=(*event.notes, *warned)) if (warned := doubts(event)) else event

    def _rostered_players(self, teams: tuple[Team, ...]) -> list[Player]:
        home: dict[PlayerId, Team] = {}
        for team in teams:
            for member in team.players:
                if (first := home.setdefault(member, team)) is not team:
                    raise InputError(
                        Message(
                            "json-player-in-two-teams",
                            "The player {player!r} is in the teams {first!r} and {second!r}. "
                            "Remove one, or give namesakes each an 'id'.",
                            player=member,
                            first=first.name or first.id,
                            second=team.name or team.id,
                        )
                    )
        return list({player.id: player for player in self._rostered}.values())

    def _with_boards(self, found: dict[str, Any]) -> Tournament:
        """Return the event, with games made from line-ups and board results where it has none."""
        rounds, place = list(found.pop("rounds", ())), 0
        to_seat: dict[int, list[tuple[Match, tuple[Result, ...] | None]]] = {}
        for index, this_round in enumerate(rounds):
            playing, matches = {player for game in this_round.games for player in game.sides}, []
            for match in this_round.matches:
                boards = zip(match.white_lineup, match.black_lineup, strict=False)
                is_seated = any(None not in board for board in boards)
                lacks_games = is_seated and playing.isdisjoint(match.white_lineup)
                if lacks_games or place in self._by_board:
                    to_seat.setdefault(index, []).append((match, self._by_board.get(place)))
                matches.append(
                    match._replace(white_lineup=(), black_lineup=()) if lacks_games else match
                )
                place += 1
            if index in to_seat:
                rounds[index] = this_round.replace(matches=matches)
        event = Tournament(rounds=rounds, **found)
        for index, seats in to_seat.items():
            rounds[index] = _round_with_games(event, index + 1, seats)
        return event.replace(rounds=rounds) if to_seat else event


def _round_with_games(
    event: Tournament, number: int, seats: list[tuple[Match, tuple[Result, ...] | None]]
) -> Round:
    cards, this_round = MatchCards(event, number), event.round(number)
    as_given = set(this_round.matches)
    for match, boards in seats:
        for team, lineup in () if match in as_given else match.lineups:
            cards.line_up(team, lineup)
        if boards is not None:
            cards.enter({match.white: boards})
    seated = cards.round()
    games = set(seated.games)
    for game in this_round.games:
        if game.result is not Result.PENDING and game not in games:
            raise InputError(
                Message(
                    "json-two-results",
                    "Round {round}: {white} against {black} has one result in 'games' and another "
                    "in its match. Keep one.",
                    round=number,
                    white=event.named(game.white),
                    black=event.named(game.black),
                )
            )
    scores = {match.white: match.score for match in this_round.matches}
    return seated.replace(
        matches=[match._replace(score=scores[match.white]) for match in seated.matches]
    )
