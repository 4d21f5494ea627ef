"""Events in which each round of the Handbook is a match of two games (C.04.5).

Every game is a round of the `Tournament`, as in a TRF: match k is rounds 2k - 1 and 2k.
"""

from collections.abc import Iterator
from typing import NamedTuple

from upfloat.model.player import PlayerId
from upfloat.model.record import TournamentRecord
from upfloat.model.round import Bye, ByeKind, Game, Outcome, Round
from upfloat.model.system import spec_of


def games_a_match(system: str | None) -> int:
    return spec_of(system).games_per_match if isinstance(system, str) else 1


def rounds_as_games(system: str | None, rounds: int | None) -> int | None:
    """`total_rounds` for a number of rounds as an organiser gives it, which counts matches."""
    return rounds * games_a_match(system) if type(rounds) is int and rounds > 0 else rounds


def counts_matches(system: str | None, total_rounds: int | None) -> bool:
    """Whether this `total_rounds` cannot be a number of games."""
    return type(total_rounds) is int and max(total_rounds, 0) % games_a_match(system) == 1


def is_second_game(system: str | None, number: int) -> bool:
    return games_a_match(system) == 2 and number % 2 == 0


def round_title(system: str | None, number: int, total_rounds: int | None = None) -> str:
    """Such as "Round 5 of 9", or "Match 3 of 6, game 1"."""
    if games_a_match(system) == 1:
        return f"Round {number}" + (f" of {total_rounds}" if total_rounds else "")
    of_total = f" of {total_rounds // 2}" if total_rounds else ""
    return f"Match {(number + 1) // 2}{of_total}, game {2 - number % 2}"


class DoubleGame(NamedTuple):
    games: tuple[Game, ...]
    """Both, or the one that there is so far."""

    def forfeited_by(self) -> set[PlayerId]:
        """Who forfeited every game. With nobody such, the match counts as played."""
        losers = set(self.games[0][:2])
        for game in self.games:
            sides = zip(game[:2], game.result.outcomes, strict=True)
            losers &= {player for player, outcome in sides if outcome is Outcome.FORFEIT_LOSS}
        return losers


def matches_of(first: Round, second: Round) -> Iterator[DoubleGame]:
    """A second game that follows no first one is a match by itself."""
    later = {game.black: game for game in second.games}
    for game in first.games:
        for black, white in (game.white, game.black), (game.black, game.white):
            if black in later and later[black].white == white:
                yield DoubleGame((game, later.pop(black)))
                break
        else:
            yield DoubleGame((game,))
    yield from (DoubleGame((game,)) for game in later.values())


def allocated_byes(event: TournamentRecord, number: int) -> list[PlayerId]:
    """Who has the pairing-allocated bye in a round, however its second game is written."""
    held = event.round(number)
    takers = [bye.player for bye in held.byes if bye.kind is ByeKind.PAIRING_ALLOCATED]
    if is_second_game(event.system, number):
        listed = {*takers, *(player for game in held.games for player in game[:2])}
        takers += [player for player in allocated_byes(event, number - 1) if player not in listed]
    return takers


def second_bye(event: TournamentRecord, first: Bye) -> Bye:
    """Game 2 of a bye. The pairing-allocated one is to be worth a win and a draw in all (1.4).

    An event that has written it twice goes on doing so, since all such byes are worth the same.
    """
    if first.kind is not ByeKind.PAIRING_ALLOCATED:
        return first
    if any(bye.kind is first.kind for held in event.rounds[1::2] for bye in held.byes):
        return first
    scoring = event.scoring
    lacking = scoring.win + scoring.draw - scoring.pairing_allocated_bye
    kinds = (ByeKind.HALF_POINT, ByeKind.PAIRING_ALLOCATED, ByeKind.ZERO_POINT)
    return Bye(first.player, next((it for it in kinds if scoring.of_bye(it) == lacking), kinds[0]))
