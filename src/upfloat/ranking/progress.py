"""How far an event has got: the latest round that counts, and everybody's points so far."""

from fractions import Fraction

from upfloat.model import Game, PlayerId, Result, Tournament
from upfloat.model.matches import is_second_game
from upfloat.model.team import GAME_POINTS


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


def counted_points(tournament: Tournament, after: int | None = None) -> dict[PlayerId, Fraction]:
    """Return the points that the standings show after a round, by default the latest that counts.

    In a team event they are each team's primary score. `Tournament.scores` differs in a round
    robin, since it keeps the games that an early withdrawal has annulled (C.05 6.6).
    """
    after = last_round_begun(tournament) if after is None else after
    if rules := tournament.team_rules:
        both_scores = counted_team_scores(tournament, after)
        return {
            team: game_points if rules.primary == GAME_POINTS else match_points
            for team, (match_points, game_points) in both_scores.items()
        }
    if not tournament.spec.is_predetermined:
        return tournament.scores(after)
    from upfloat.ranking.standings import standings  # which pairing a Swiss need not load

    return {row.player.id: row.points for row in standings(tournament, (), after=after)}


def counted_team_scores(
    tournament: Tournament, after: int
) -> dict[PlayerId, tuple[Fraction, Fraction]]:
    """Return each team's match points and game points after a round, as the standings show them."""
    if not tournament.spec.is_predetermined:
        return tournament.team_scores(after)
    from upfloat.ranking.standings import standings

    return dict(standings(tournament, (), after=after).team_scores)
