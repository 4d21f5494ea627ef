"""A team, and the rules by which a team event is played and scored (C.04.6 1)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model.choices import ColourPreferences, PrimaryScore
from upfloat.model.frozen import Frozen
from upfloat.model.limits import MOST_BOARDS
from upfloat.model.player import Player, PlayerId
from upfloat.model.points import PointsLike, to_points
from upfloat.model.round import ByeKind, Outcome, TeamId
from upfloat.model.scoring import Scoring

MATCH_POINTS: PrimaryScore = "match points"  # not prose
GAME_POINTS: PrimaryScore = "game points"  # not prose

# The result whose points an unplayed round has by default (C.04.6 1.4). None is no points.
_UNPLAYED: dict[str, str | None] = {
    ByeKind.PAIRING_ALLOCATED: "draw",
    ByeKind.FULL_POINT: "win",
    ByeKind.HALF_POINT: "draw",
    ByeKind.ZERO_POINT: None,
    Outcome.FORFEIT_WIN: "win",
    Outcome.FORFEIT_LOSS: None,
}

_Worths = Mapping[str, Iterable[PointsLike]] | Iterable[tuple[str, Iterable[PointsLike]]]


class Team(NamedTuple):
    """A team and its roster. Matches refer to `id`, which never changes; pairing numbers do."""

    id: TeamId
    name: str = ""
    players: tuple[PlayerId, ...] = ()
    """The roster, in board order, with the reserves last. It may be empty."""
    nickname: str = ""
    strength: int | None = None
    """What it is seeded by, such as its average rating."""
    number: int | None = None
    first_round: int = 1
    last_round: int | None = None

    def as_player(self, rating: int | None = None) -> Player:
        """Return the team as the pairing systems see it, which is as a player."""
        player = Player(self.id, self.name, rating, number=self.number)
        return player._replace(first_round=self.first_round, last_round=self.last_round)


class TeamAdjustment(NamedTuple):
    """A bonus, or if negative a penalty. It counts once `round` is over; 0 is from the start."""

    team: TeamId
    match_points: Fraction
    game_points: Fraction = Fraction(0)
    round: int = 0


class TeamRules(Frozen):
    """The rules of a team event: its boards, colours and match points.

    `colours` are those of the team that has White on board 1, by default "WBWB...".

    `win`, `draw` and `loss` are match points. `unplayed` gives match and game points to a kind of
    bye, a "forfeit win" or a "forfeit loss". `primary` is the score that pairs and ranks, and
    `secondary` whether the other one helps to give colours (C.04.6 1.2). `preferences` is the type
    of colour preferences: "A", "B" or None (1.7).
    """

    boards: int
    colours: str
    win: Fraction
    draw: Fraction
    loss: Fraction
    unplayed: tuple[tuple[str, tuple[Fraction, Fraction]], ...]
    primary: PrimaryScore
    secondary: bool
    preferences: ColourPreferences | None

    def __init__(
        self,
        boards: int = 4,
        *,
        colours: str = "",
        win: PointsLike = 2,
        draw: PointsLike = 1,
        loss: PointsLike = 0,
        unplayed: _Worths = (),
        primary: PrimaryScore = MATCH_POINTS,
        secondary: bool = True,
        preferences: ColourPreferences | None = "A",
    ) -> None:
        if type(boards) is not int or not 1 <= boards <= MOST_BOARDS:
            raise InputError(
                Message(
                    "bad-number-of-boards",
                    "A match has {value!r} boards. Give from 1 to {highest}.",
                    value=boards,
                    highest=MOST_BOARDS,
                )
            )
        pattern = str(colours).upper() or ("WB" * boards)[:boards]
        if len(pattern) != boards or pattern.strip("WB") or pattern[0] != "W":
            raise InputError(
                Message(
                    "bad-board-colours",
                    "The colours of the boards are {value!r}. Give a W or B for each of the "
                    "{boards} boards, for the team that has White on board 1, such as WBWB.",
                    value=colours,
                    boards=boards,
                )
            )
        if primary not in (MATCH_POINTS, GAME_POINTS):
            raise InputError(
                Message(
                    "bad-primary-score",
                    'The primary score is {value!r}. Use "match points" or "game points".',
                    value=primary,
                )
            )
        if preferences not in ("A", "B", None):
            raise InputError(
                Message(
                    "bad-colour-preferences",
                    'The colour preferences are {value!r}. Use "A", "B" or none.',
                    value=preferences,
                )
            )
        match = Scoring(win, draw, loss)
        self._set(
            boards=boards,
            colours=pattern,
            win=match.win,
            draw=match.draw,
            loss=match.loss,
            unplayed=_worths(unplayed),
            primary=primary,
            secondary=bool(secondary),
            preferences=preferences,
        )

    def worth(self, unplayed: ByeKind | Outcome, games: Scoring) -> tuple[Fraction, Fraction]:
        """Return the match points and game points of a bye or a forfeited match."""
        if stated := dict(self.unplayed).get(unplayed):
            return stated
        if (result := _UNPLAYED[unplayed]) is None:
            return Fraction(0), Fraction(0)
        return getattr(self, result), self.boards * getattr(games, result)


def _worths(given: _Worths) -> tuple[tuple[str, tuple[Fraction, Fraction]], ...]:
    try:
        both = {kind: (match, game) for kind, (match, game) in dict(given).items()}
    except (TypeError, ValueError):
        both = {"": (0, 0)}
    if not both.keys() <= _UNPLAYED.keys():
        kinds = tuple(f'"{kind}"' for kind in _UNPLAYED)
        raise InputError(
            Message(
                "bad-unplayed-points",
                "Give `unplayed` as match and game points for some of {kinds:commas}.",
                kinds=kinds,
            )
        )
    worths = []
    for kind, (match, game) in sorted(both.items()):
        name = Message("name-score-for", "The score for {key!r}", key=str(kind))
        worths.append((str(kind), (to_points(match, name), to_points(game, name))))
    return tuple(worths)


def team_names_by_player(teams: Iterable[Team]) -> dict[PlayerId, str]:
    """Return the name of the team of each player who is in one."""
    return {player: team.name for team in teams for player in team.players}
