"""The teams that the players of an individual section score for.

A list with a Team column gives a section teams, which are then ranked in place of its clubs. The
desk has no field for such a team, so it follows the player, and the club that is typed for them.
"""

from collections import defaultdict
from collections.abc import Mapping

from upfloat.desk.event import Section
from upfloat.desk.players.ids import next_team, retire_entrants
from upfloat.model import PlayerId, Tournament
from upfloat.model.team import team_names_by_player
from upfloat.pairing.home_teams import teams_with
from upfloat.ranking.club_names import club_key


def with_home_teams(section: Section, homes: Mapping[PlayerId, str]) -> Section:
    """Return an individual section with each of these players in the team that is named, if any.

    If its first teams are just those players' clubs, the clubs of the others become teams too.
    """
    event = section.tournament
    if not (named := {player: home for player, home in homes.items() if home}):
        return section
    clubs = {player.id: player.club for player in event.players}
    if not team_names_by_player(event.teams) and _are_clubs(named, event):
        named |= {player: club for player, club in clubs.items() if player not in homes}
    return _with_rosters(section, named)


def _are_clubs(homes: Mapping[PlayerId, str], event: Tournament) -> bool:
    """Return whether each of these players' teams has the name of their club."""
    return all(club_key(home) == club_key(event.player(own).club) for own, home in homes.items())


def _with_rosters(section: Section, homes: Mapping[PlayerId, str]) -> Section:
    """Return the section with these players in these teams, or for an empty name in none."""
    teams = teams_with(section.tournament, homes, next_team(section))
    return retire_entrants(section, section.changed(teams=teams))


def following_clubs(before: Section, after: Section) -> Section:
    """Return `after` with each player whose club is new or changed in the team of that club.

    Whoever was given a team, or is in one that is not named after their club, stays in it.
    """
    old, event = before.tournament, after.tournament
    if (
        event.team_rules
        or event.players is old.players
        or not (former := team_names_by_player(old.teams))
    ):
        return after
    clubs, homes = (
        {player.id: club_key(player.club) for player in old.players},
        team_names_by_player(event.teams),
    )
    teams_of_club = defaultdict[str, set[str]](set)
    for player, team in former.items():
        teams_of_club[clubs[player]].add(team)
    teams_of_club.update({club_key(team): {team} for team in former.values()})
    are_clubs = _are_clubs(former, old)

    def team_for(club: str) -> str:
        teams = teams_of_club[club_key(club)] if club else set()
        return min(teams) if len(teams) == 1 else club if are_clubs else ""

    changed = {
        player.id: team_for(player.club)
        for player in event.players
        if club_key(player.club) != clubs.get(player.id, "")
        and homes.get(player.id) == former.get(player.id)
        and (player.id not in former or club_key(former[player.id]) == clubs[player.id])
    }
    return _with_rosters(after, changed) if changed else after


def carried_over(
    source: Section, target: Section, joined: Section, now: Mapping[PlayerId, PlayerId]
) -> Section:
    """Return `joined` with the players who came to `target` from `source` in their teams.

    `now` has the new id of each, by the old one. A section that ranks its clubs goes on doing so.
    """
    homes, old = team_names_by_player(source.tournament.teams), target.tournament
    if not homes:
        return following_clubs(target, joined)
    if old.team_rules or (
        not team_names_by_player(old.teams) and any(player.club for player in old.players)
    ):
        return joined
    return with_home_teams(joined, {new: homes.get(was, "") for was, new in now.items()})
