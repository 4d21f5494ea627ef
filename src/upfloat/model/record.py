"""The fields of a tournament, and the ways to look a player, a team or a round up in them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any

from upfloat.errors import InputError
from upfloat.messages import Message, Named, template
from upfloat.model.choices import Acceleration
from upfloat.model.conditions import Adjustment, Advance, Forbidden, VirtualPoints
from upfloat.model.details import Details
from upfloat.model.frozen import Frozen
from upfloat.model.namesakes import told_apart
from upfloat.model.player import Player, PlayerId, name_of
from upfloat.model.points import PointsLike
from upfloat.model.rated_as import RatedAs
from upfloat.model.round import (
    Colour,
    Round,
    TeamId,
)
from upfloat.model.scoring import Scoring
from upfloat.model.system import DEFAULT_TEAM_SYSTEM, SystemSpec, spec_of
from upfloat.model.team import Team, TeamAdjustment, TeamRules, team_names_by_player
from upfloat.model.ties import Ties

MatchResult = str | Sequence[PointsLike]
"""A score, a forfeit, or the result of each board."""

_EMPTY_ROUND = Round()


class TournamentRecord(Frozen, aside=("stated_ranks", "notes")):
    """The base of `Tournament`, which adds the constructor and the changes.

    The checks and the team rules that a `Tournament` calls on are given it as this type, so that
    they need not import it.
    """

    entrant, encounter = "player", "game"
    """What messages call those who are paired, and what they play."""

    players: tuple[Player, ...]
    rounds: tuple[Round, ...]
    name: str
    total_rounds: int | None
    system: str | None
    scoring: Scoring
    initial_colour: Colour | None
    lots: int | None
    acceleration: Acceleration | None
    virtual_points: tuple[VirtualPoints, ...]
    forbidden: tuple[Forbidden, ...]
    adjustments: tuple[Adjustment, ...]
    advances: tuple[Advance, ...]
    tiebreaks: tuple[str, ...]
    ties: Ties
    details: Details
    teams: tuple[Team, ...]
    team_rules: TeamRules | None
    team_adjustments: tuple[TeamAdjustment, ...]
    rated_as: RatedAs
    options: tuple[Any, ...]
    stated_ranks: Mapping[PlayerId, int]
    notes: tuple[str, ...]
    _places: dict[PlayerId, int]
    _team_places: Mapping[TeamId, int] = MappingProxyType({})

    @property
    def system_key(self) -> str:
        """The system's name as it is looked up, or empty."""
        return (self.system or "").strip().lower()

    @property
    def spec(self) -> SystemSpec:
        """What is true of the event's pairing system, or of the default one if it names none."""
        return spec_of(self.system or (DEFAULT_TEAM_SYSTEM if self.team_rules else None))

    def player(self, player: PlayerId) -> Player:
        """Return the player with this id. Raise `InputError` if there is none."""
        return self.players[self._place(player)]

    def number(self, player: PlayerId) -> int:
        """Return the player's pairing number, as sheets and files show it."""
        place = self._place(player)
        return self.players[place].number or place + 1

    def _place(self, player: PlayerId) -> int:
        try:
            return self._places[player]
        except (KeyError, TypeError):
            raise _unknown_id(player, is_team=self.entrant == "team") from None

    def shown_name(self, player: PlayerId) -> str:
        """Return the player's name for people to read. Namesakes differ: "Emma Li (grade 3)"."""
        return self._namesakes.get(player) or name_of(self.player(player))

    @cached_property
    def _namesakes(self) -> dict[PlayerId, str]:
        numbered = {player.number or place: player for place, player in enumerate(self.players, 1)}
        team_names = team_names_by_player(self.teams)
        return told_apart(numbered, team_names)

    def named(self, player: PlayerId) -> Named:
        """Return a player as messages name them, "Novak, Ana (12)", with their id."""
        name, is_team = name_of(self.player(player)), self.entrant == "team"
        return Named(player, name, self.number(player), is_team=is_team)

    def named_team(self, team: TeamId) -> Named:
        """Return a team as messages name it, "Lions (3)", with its id."""
        found = self.team(team)
        return Named(team, found.name, found.number or self._team_places[team] + 1, is_team=True)

    def label(self, player: PlayerId) -> str:
        """Return a player's number and name as plain text, "12 (Novak, Ana)"."""
        name = name_of(self.player(player))
        return f"{self.number(player)} ({name})" if name else str(self.number(player))

    def team(self, team: TeamId) -> Team:
        """Return the team with this id. Raise `InputError` if there is none."""
        try:
            return self.teams[self._team_places[team]]
        except (KeyError, TypeError):
            raise _unknown_id(team, is_team=True) from None

    def round(self, number: int) -> Round:
        """Return a round by its number, from 1. One that is still to come may be empty."""
        if not hasattr(number, "__index__"):
            raise InputError(
                Message(
                    "round-not-a-number",
                    "The round is {value}. Give its number, and give it first.",
                    value=repr(number)[:40],
                )
            )
        if number < 1:
            raise InputError(
                Message(
                    "round-below-one",
                    "There is no round {round}. Rounds are counted from 1.",
                    round=number,
                )
            )
        return self.rounds[number - 1] if number <= len(self.rounds) else _EMPTY_ROUND


def _unknown_id(given: object, *, is_team: bool) -> InputError:
    return InputError(
        Message(
            "unknown-id",
            template("There is no team with the id {id!r}.")
            if is_team
            else template("There is no player with the id {id!r}."),
            id=given,
        )
    )
