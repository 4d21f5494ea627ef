"""The order in which teams get their pairing numbers."""

from collections.abc import Iterable

from upfloat.model.letters import plain_letters
from upfloat.model.player import Player
from upfloat.model.team import Team


def teams_in_seeding_order(
    teams: Iterable[Team], players: Iterable[Player], boards: int = 4
) -> tuple[Team, ...]:
    """Return the teams by the mean of their best ratings, the next one, and name (D.02.02 3.1).

    A stated strength takes the place of the mean. An unrated player or an empty board counts 0.
    """
    rating = {player.id: player.rating or 0 for player in players}

    def key(team: Team) -> tuple[int, int, str]:
        best = sorted((rating.get(player, 0) for player in team.players), reverse=True)
        total = boards * team.strength if team.strength else sum(best[:boards])
        return -total, -sum(best[boards : boards + 1]), plain_letters(team.name)

    return tuple(sorted(teams, key=key))
