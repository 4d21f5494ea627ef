"""A published round, laid out for entering its results."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from upfloat.desk.event import Dispute, Section
from upfloat.desk.results import late
from upfloat.language import _
from upfloat.messages import Message
from upfloat.model import Game, Player, PlayerId, Result, Team, Tournament
from upfloat.model.points import PARTS, show_points
from upfloat.model.team.entry import turned
from upfloat.model.team.scores import Scorer, Tally


class Line(NamedTuple):
    """One board. In a match, the left player is of the team named first, whatever the colours."""

    label: str
    left: Player | None
    right: Player | None
    game: Game | None
    """None if a side is empty."""

    @property
    def is_turned(self) -> bool:
        """Whether the left player has Black."""
        return bool(self.game and self.left and self.game.white != self.left.id)

    @property
    def result(self) -> str:
        """The result as seen from the left player, or "" if there is no game."""
        if self.game is None:
            return ""
        return turned(self.game.result) if self.is_turned else self.game.result


class PlayingTable(NamedTuple):
    """Where a game, or a match, is played."""

    number: int
    lines: list[Line]
    teams: tuple[Team, Team] | None = None
    score: str = ""
    is_open: bool = False
    is_stated: bool = False
    """Whether the match has a score or a forfeit of its own."""

    @property
    def standing(self) -> str:
        """A match's score, for those who cannot see whether its boards have all ended."""
        is_partial = self.score and self.is_open
        return _("{score} so\xa0far").format(score=self.score) if is_partial else self.score


class Sides(NamedTuple):
    """The two players of a board, or the teams of a match, in the order that they are shown."""

    left: PlayerId
    right: PlayerId
    is_turned: bool

    def from_left(self, result: str) -> str:
        """Return a result that is told from White's side as it reads from the left."""
        return turned(Result(result)).value if self.is_turned else result


def sides_of(event: Tournament, about: Dispute) -> Sides:
    """Return the sides of that game or match. On a board, the first team's player is left."""
    matches = () if about.is_match else event.round(about.round).matches
    if any(about.white in match.black_lineup for match in matches):
        return Sides(about.black, about.white, is_turned=True)
    return Sides(about.white, about.black, is_turned=False)


def tables(section: Section, number: int) -> list[PlayingTable]:
    """Return a round's tables by number, which is the order on paper, the desk and phones."""
    event = section.tournament
    found = (_matches if event.team_rules else _games)(event, number, section.tables(number))
    return sorted(found, key=lambda table: table.number)


def _games(event: Tournament, number: int, numbers: tuple[int, ...]) -> Iterator[PlayingTable]:
    player = event.player
    for table, game in zip(numbers, event.round(number).games, strict=True):
        yield PlayingTable(table, [Line(str(table), player(game.white), player(game.black), game)])


def _matches(event: Tournament, number: int, numbers: tuple[int, ...]) -> Iterator[PlayingTable]:
    games = {
        player: game for game in event.round(number).games for player in (game.white, game.black)
    }
    for table, tally in zip(numbers, Scorer(event).tallies(number), strict=True):
        lines, match = [], tally.match
        for board, sides in enumerate(tally.boards, 1):
            left, right = (
                None if side.player is None else event.player(side.player) for side in sides
            )
            lines.append(Line(f"{table}.{board}", left, right, left and games.get(left.id)))
        teams = event.team(match.white), event.team(match.black)
        is_open = tally.result is Result.PENDING
        yield PlayingTable(
            table, lines, teams, _score(tally), is_open, bool(match.score or match.forfeit)
        )


def _score(tally: Tally) -> str:
    if tally.result is Result.PENDING and not any(tally.game_points):
        return ""
    both = " – ".join(show_points(Fraction(parts, PARTS)) for parts in tally.game_points)
    return _("{score} by forfeit").format(score=both) if tally.result.is_forfeit else both


def result_signs() -> dict[str, str]:
    """Return the sign of each result, as a wall chart writes it."""
    signs = {result.value: late.sign(result).replace("1/2", "½") for result in Result}
    return signs | {"?": _("postponed"), "*": ""}


def result_phrase(result: str) -> str:
    """Return a result, or the score of a match, as it is written within a sentence."""
    if result == Result.PENDING:
        return Message("name-no-result", "no result")
    if result == Result.ADJOURNED:
        return Message("name-postponed", "postponed")
    return late.sign(result)


def result_words() -> dict[str, str]:
    """Return a sentence for each result as seen from the left, with places for the names."""
    return {
        "1-0": _("{left} beat {right}."),
        "1/2-1/2": _("{left} and {right} drew."),
        "0-1": _("{right} beat {left}."),
        "+-": _("{left} won by forfeit: {right} did not come."),
        "-+": _("{right} won by forfeit: {left} did not come."),
        "--": _("Neither {left} nor {right} came."),
        "?": _("{left} and {right} will play later."),
        "0-0": _("{left} and {right} played, and both lost."),
        "1/2-0": _("{left} has half a point, and {right} none."),
        "0-1/2": _("{right} has half a point, and {left} none."),
        "*": _("{left} and {right} have no result yet."),
    }
