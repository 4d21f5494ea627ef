"""How a forecast takes games to end: as in `simulate`, but every game is played."""

from collections.abc import Iterable, Iterator
from random import Random

from upfloat.analysis.chances import Chances, expectancy, random_results
from upfloat.messages import Message, Remedy
from upfloat.model import Board, Game, Result, Tournament

RESULTS = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)


class Model:
    """The chances of each result, from the players' ratings."""

    def __init__(self, tournament: Tournament, unrated: int | None) -> None:
        rated = [player.rating for player in tournament.players if player.rating]
        self._unrated = len(tournament.players) - len(rated)
        self._assumed = unrated or min(rated, default=0)
        self._ratings = {player.id: player.rating or self._assumed for player in tournament.players}
        self._chances = Chances(forfeit=0)
        if not tournament.spec.has_colours:
            self._chances = self._chances._replace(white_advantage=0)
        self._expectancies: dict[int, tuple[float, float]] = {}  # by White's lead in rating

    def play(self, games: Iterable[Game | Board], rng: Random) -> list[Result]:
        """Draw the result of each game."""
        ratings, known = self._ratings, self._expectancies
        leads = [ratings[game.white] - ratings[game.black] for game in games]
        for lead in set(leads).difference(known):
            known[lead] = expectancy(lead, self._chances)
        return random_results(map(known.__getitem__, leads), self._chances, rng)

    def odds(self, game: Game) -> tuple[float, float, float]:
        """Return the chance of each of `RESULTS`."""
        lead = self._ratings[game.white] - self._ratings[game.black]
        expected, draw = expectancy(lead, self._chances)
        return expected - draw / 2, draw, 1 - expected - draw / 2

    def in_words(self) -> Iterator[Message]:
        """Yield the notes that tell a reader what the forecast assumes."""
        draws, edge = round(100 * self._chances.draw), self._chances.white_advantage
        if self._unrated == len(self._ratings):
            yield Message(
                "forecast-nobody-rated",
                "Nobody is rated, so all players are assumed to be equally strong. Equal players "
                "draw {draws}% of their games.",
                draws=draws,
            )
        else:
            near, far = (expectancy(lead - edge, self._chances)[0] for lead in (100, 400))
            yield Message(
                "forecast-follows-ratings",
                "Results follow the ratings: a player rated 100 points higher scores {near}%, and "
                "one rated 400 points higher scores {far}%. Equal players draw {draws}% of their "
                "games, and others draw less often.",
                near=round(100 * near),
                far=round(100 * far),
                draws=draws,
            )
            if self._unrated:
                yield Message.plural(
                    "forecast-unrated",
                    "There is {count} unrated player. Unrated players are assumed to have a "
                    "rating of {rating}.",
                    "There are {count} unrated players. Unrated players are assumed to have a "
                    "rating of {rating}.",
                    count=self._unrated,
                    rating=self._assumed,
                    remedy=Remedy("You can give another rating.", setting="unrated"),
                )
        if edge:
            yield Message(
                "forecast-white-edge", "Having White is worth {edge} rating points.", edge=edge
            )
        else:
            yield Message("forecast-no-edge", "Having White gives no advantage.")
        yield Message(
            "forecast-keeps-bookings",
            "Byes and withdrawals that are already entered are included. New ones, and forfeits, "
            "are not.",
        )
