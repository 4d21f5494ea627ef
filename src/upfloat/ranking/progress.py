"""How far an event has got: the latest round that counts."""

from upfloat.model import Game, Result, Tournament
from upfloat.model.matches import is_second_game


def last_round_begun(tournament: Tournament) -> int:
    """Return the latest round that counts in the standings, or 0 if none does yet.

    A round counts from its first result. Until then its byes score nothing and its opponents are
    in no tie-break, so that pairing a round moves no rank.
    """
    number = tournament.rounds_paired
    while number and not _has_begun(tournament, number):
        number -= 1
    return number


def _has_begun(tournament: Tournament, number: int) -> bool:
    this_round = tournament.round(number)
    if any(_was_entered(tournament, game, number) for game in this_round.games):
        return True
    entrants = tournament.entrants
    for match in this_round.matches:
        as_game = Game(match.white, match.black, match.forfeit or Result.PENDING)
        if match.score or _was_entered(entrants, as_game, number):
            return True
    return all(game.result is not Result.PENDING for game in entrants.unfinished(number))


def _was_entered(tournament: Tournament, game: Game, number: int) -> bool:
    """Return whether the game has a result, other than a forfeit that comes with the pairing."""
    if not game.result.is_forfeit:
        return game.result is not Result.PENDING
    sides = tournament.player(game.white), tournament.player(game.black)
    both_take_part = all(player.takes_part_in(number) for player in sides)
    return both_take_part and not is_second_game(tournament.system, number)
