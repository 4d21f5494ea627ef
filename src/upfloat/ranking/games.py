"""Games as the rating and title regulations see them: scored 1, ½ or 0 in every event."""

from fractions import Fraction
from typing import NamedTuple

from upfloat.messages import Message
from upfloat.model import Outcome, Player, PlayerId, Tournament
from upfloat.schedules.berger import scheduled_rounds

HALVES = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}
"""What a game played over the board scores, in half points."""
OPEN = (Outcome.PENDING, Outcome.ADJOURNED)
SCORES = (Fraction(0), Fraction(1, 2), Fraction(1))
"""The score of a game, indexed by its number of half points."""


class PlayerGame(NamedTuple):
    """One player's side of a game."""

    round: int
    opponent: Player
    """The opponent, with the FIDE rating and the titles that applied in that round."""
    outcome: Outcome


def meetings(tournament: Tournament) -> dict[PlayerId, list[PlayerGame]]:
    """Return everyone's games, forfeited and open ones too, but none marked as not rated."""
    players = {player.id: player for player in tournament.players}
    found: dict[PlayerId, list[PlayerGame]] = {player: [] for player in players}
    for number, this_round in enumerate(tournament.rounds, 1):
        for game in this_round.games:
            if game.rated or game.result.is_forfeit:
                white, black = game.result.outcomes
                found[game.white].append(
                    PlayerGame(number, players[game.black].as_rated(number), white)
                )
                found[game.black].append(
                    PlayerGame(number, players[game.white].as_rated(number), black)
                )
    return found


def last_round_of(tournament: Tournament) -> int:
    """Return the last round as stated or scheduled, or else the last round paired."""
    fixed = tournament.spec.is_predetermined
    planned = scheduled_rounds(tournament) if fixed else tournament.total_rounds or 0
    return max(planned, tournament.rounds_paired)


def open_games(tournament: Tournament, last_round: int | None = None) -> str:
    """Say how many games up to `last_round` await a result, or return "" if none does."""
    rounds = [
        number
        for number, this_round in enumerate(tournament.rounds[:last_round], 1)
        for game in this_round.games
        if game.result.outcomes[0] in OPEN
    ]
    if not rounds:
        return ""
    if rounds[0] == rounds[-1]:
        return Message.plural(
            "open-games-in-round",
            "{count} game has no result, in round {round}.",
            "{count} games have no result, in round {round}.",
            count=len(rounds),
            round=rounds[0],
        )
    return Message(
        "open-games-in-rounds",
        "{count} games have no result, in rounds {first} to {last}.",
        count=len(rounds),
        first=rounds[0],
        last=rounds[-1],
    )
