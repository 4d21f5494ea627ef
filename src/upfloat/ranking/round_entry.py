"""One player's side of one round, with all that the tie-breaks ask about it."""

from itertools import repeat
from typing import NamedTuple

from upfloat.model import ByeKind, Colour, Outcome, Result, Scoring, Tournament
from upfloat.model.team.players import TeamPlayers

NOBODY = -1
_PLAYED = (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)
_FORFEITS = (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)
_REQUESTED = (ByeKind.HALF_POINT, ByeKind.ZERO_POINT)


class Mark(NamedTuple):
    """One player's side of a game or a bye, with its points in thousandths.

    An unfinished game is neither played, forfeited nor voluntary.
    """

    kind: Outcome | ByeKind
    colour: Colour | None
    points: int
    against: int
    """The opponent's points."""
    played: bool
    """Over the board, to its end."""
    unplayed: bool
    """A bye or a forfeit (C.07 15.1)."""
    voluntary: bool
    """A requested bye or a forfeit loss (C.07 16.1)."""


Entry = tuple[int, int, Mark]
"""The round, the opponent's place in the list of players or NOBODY, and the mark. There is one for
every player in every round, and plain tuples are several times quicker to make than named ones."""


def game_mark(kind: Outcome, colour: Colour, points: int, against: int) -> Mark:
    """Return one side of a game that has this outcome."""
    voluntary = kind is Outcome.FORFEIT_LOSS
    return Mark(kind, colour, points, against, kind in _PLAYED, kind in _FORFEITS, voluntary)


def bye_mark(kind: ByeKind, points: int) -> Mark:
    """Return the mark of a bye."""
    return Mark(kind, None, points, 0, False, True, kind in _REQUESTED)


def game_marks(scoring: Scoring, result: Result) -> tuple[Mark, Mark]:
    """Return White's and Black's side of a game that has this result."""
    white, black = scoring.games_in_parts[result]
    return (
        game_mark(result.outcomes[0], Colour.WHITE, white, black),
        game_mark(result.outcomes[1], Colour.BLACK, black, white),
    )


def wall_chart(tournament: Tournament, after: int, first: int = 1) -> list[list[Entry]]:
    """Return every player's rounds from the `first`.

    One with neither a game nor a bye is a zero-point bye.
    """
    scoring = tournament.scoring
    games = {result: game_marks(scoring, result) for result in Result}
    byes = {kind: bye_mark(kind, points) for kind, points in scoring.byes_in_parts.items()}
    if isinstance(tournament, TeamPlayers):
        byes[ByeKind.FULL_POINT] = games[Result.WHITE_WINS_BY_FORFEIT][0]._replace(colour=None)
    places = {player.id: place for place, player in enumerate(tournament.players)}
    rounds = []
    for number in range(first, after + 1):
        this_round = tournament.round(number)
        opponents, marks = [NOBODY] * len(places), [byes[ByeKind.ZERO_POINT]] * len(places)
        for game in this_round.games:
            white, black, both = places[game.white], places[game.black], games[game.result]
            if not game.colours_known:
                both = both[0]._replace(colour=None), both[1]._replace(colour=None)
            opponents[white], opponents[black] = black, white
            marks[white], marks[black] = both
        for bye in this_round.byes:
            marks[places[bye.player]] = byes[bye.kind]
        rounds.append(zip(repeat(number), opponents, marks))
    # Made player by player, the entries lie in memory as they are read, which tells in a big event.
    return list(map(list, zip(*rounds, strict=True))) if rounds else [[] for _ in places]
