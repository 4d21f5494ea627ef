"""The teams that the players of an individual event score for, such as their schools' teams."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import count

from upfloat.model import PlayerId, Team, TeamId, Tournament
from upfloat.ranking.club_names import club_key


def teams_with(event: Tournament, homes: Mapping[PlayerId, str], next_id: int) -> list[Team]:
    """Return the event's teams with these players in the named ones, or for no name in none.

    New teams are given ids from `next_id` on.
    """
    teams = {team.id: team for team in event.teams}
    rosters = {
        team.id: [player for player in team.players if player not in homes]
        for team in teams.values()
    }
    ids = defaultdict[str, TeamId](count(next_id).__next__)
    ids.update({club_key(team.name): team.id for team in teams.values()})
    for player, home in homes.items():
        if home:
            own = ids[club_key(home)]
            teams.setdefault(own, Team(own, home))
            rosters.setdefault(own, []).append(player)
    return without_empty(
        [team._replace(players=tuple(rosters[team.id])) for team in teams.values()]
    )


def without_empty(teams: list[Team]) -> list[Team]:
    """Return the teams that have players, to be numbered afresh if any is left out."""
    kept = [team for team in teams if team.players]
    return teams if kept == teams else [team._replace(number=None) for team in kept]
