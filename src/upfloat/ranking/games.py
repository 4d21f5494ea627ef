"""Games as the rating and title regulations see them: scored 1, ½ or 0 in every event."""

from fractions import Fraction
from typing import NamedTuple

from upfloat.model import Outcome, Player, PlayerId, Tournament
from upfloat.schedules.berger import scheduled_rounds

HALVES = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}
"""What a game played over the board scores, in half points."""
OPEN = (Outcome.PENDING, Outcome.ADJOURNED)
SCORES = (Fraction(0), Fraction(1, 2), Fraction(1))
"""By half points."""


class Meeting(NamedTuple):
    """One player's side of a game."""

    round: int
    opponent: Player
    """With the FIDE rating and the titles that applied in that round."""
    outcome: Outcome


def meetings(tournament: Tournament) -> dict[PlayerId, list[Meeting]]:
    """Everyone's games, forfeited and open ones included, but for those marked as not rated."""
    players = {player.id: player for player in tournament.players}
    found: dict[PlayerId, list[Meeting]] = {player: [] for player in players}
    for number, held in enumerate(tournament.rounds, 1):
        for game in held.games:
            if game.rated or game.result.is_forfeit:
                white, black = game.result.outcomes
                found[game.white].append(
                    Meeting(number, players[game.black].as_rated(number), white)
                )
                found[game.black].append(
                    Meeting(number, players[game.white].as_rated(number), black)
                )
    return found


def last_round_of(tournament: Tournament) -> int:
    """As stated or scheduled. An event with neither ends with the last round paired."""
    fixed = tournament.spec.is_predetermined
    planned = scheduled_rounds(tournament) if fixed else tournament.total_rounds or 0
    return max(planned, tournament.rounds_paired)


def open_games(tournament: Tournament, last_round: int | None = None) -> str:
    """A sentence on the games up to `last_round` that await a result, or "" if none does."""
    rounds = [
        number
        for number, held in enumerate(tournament.rounds[:last_round], 1)
        for game in held.games
        if game.result.outcomes[0] in OPEN
    ]
    if not rounds:
        return ""
    games = "1 game has" if len(rounds) == 1 else f"{len(rounds)} games have"
    if rounds[0] == rounds[-1]:
        return f"{games} no result, in round {rounds[0]}."
    return f"{games} no result, in rounds {rounds[0]} to {rounds[-1]}."
