"""How a forecast takes games to end: as in `simulate`, but every game is played."""

from collections.abc import Iterator
from random import Random

from upfloat.analysis.chances import Chances, expectancy, random_result
from upfloat.explaining.words import count
from upfloat.model import Board, Game, Result, Tournament, remedies

RESULTS = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)


class Model:
    def __init__(self, tournament: Tournament, unrated: int | None) -> None:
        rated = [player.rating for player in tournament.players if player.rating]
        self._unrated = len(tournament.players) - len(rated)
        self._assumed = unrated or min(rated, default=0)
        self._ratings = {player.id: player.rating or self._assumed for player in tournament.players}
        self._chances = Chances(forfeit=0)
        if not tournament.spec.has_colours:
            self._chances = self._chances._replace(white_advantage=0)

    def play(self, game: Game | Board, rng: Random) -> Result:
        return random_result(self._lead(game), self._chances, rng)

    def odds(self, game: Game) -> tuple[float, float, float]:
        """The chance of each of `RESULTS`."""
        expected, draw = expectancy(self._lead(game), self._chances)
        return expected - draw / 2, draw, 1 - expected - draw / 2

    def _lead(self, game: Game | Board) -> int:
        return self._ratings[game.white] - self._ratings[game.black]

    def in_words(self) -> Iterator[str]:
        draw, edge = self._chances.draw, self._chances.white_advantage
        if self._unrated == len(self._ratings):
            yield f"Nobody is rated, so all are taken as equal. Equals draw {draw:.0%} of games."
        else:
            near, far = (expectancy(lead - edge, self._chances)[0] for lead in (100, 400))
            yield (
                f"Results follow the ratings: a lead of 100 points scores {near:.0%}, and one of "
                f"400 scores {far:.0%}. Equals draw {draw:.0%} of games, and others fewer."
            )
            if self._unrated:
                yield (
                    f"The field has {count(self._unrated, 'unrated player')}: all such are taken "
                    f"as equal, at {self._assumed}. {remedies.OTHER_UNRATED}"
                )
        yield f"White is worth {edge} rating points." if edge else "Colours give no edge."
        yield "Booked byes and withdrawals are kept. New ones, and forfeits, are left out."
