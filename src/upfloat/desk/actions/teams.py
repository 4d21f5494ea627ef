"""The teams of a team event, and their rosters."""

from collections.abc import Collection
from typing import Annotated

import msgspec
from msgspec import UNSET, UnsetType

from upfloat.desk.actions.base import Changed, Id, SectionAction, Text, checked_change
from upfloat.desk.actions.players_base import CallerId, Entering, TypedList
from upfloat.desk.event import Section
from upfloat.desk.players import caller_ids, entry_list, namesakes
from upfloat.desk.players.details import tidy
from upfloat.desk.players.renumbering import renumber_after_edit
from upfloat.errors import InputError
from upfloat.formats.typed.entries import open_table, read_entries
from upfloat.formats.typed.rows import Source
from upfloat.messages import Message
from upfloat.model import Outcome, Team, TeamId, Tournament
from upfloat.model.limits import HIGHEST_STRENGTH
from upfloat.pairing import entries
from upfloat.ranking.individuals import moved_between_boards

Strength = Annotated[
    int,
    msgspec.Meta(
        ge=0, le=HIGHEST_STRENGTH, description="What it is seeded by, in place of its ratings."
    ),
]


def _of_teams(section: Section) -> Tournament:
    if not section.tournament.team_rules:
        raise InputError(Message("section-has-no-teams", "This is not a team event."))
    return section.tournament


def _with_forfeit_lineups(event: Tournament, teams: Collection[TeamId]) -> Tournament:
    """Return the event with the usual line-up written into these teams' wins by forfeit.

    Those players have the points, and must keep them when the roster changes.
    """
    for number, round_ in enumerate(event.rounds, 1):
        for match in round_.matches:
            outcomes = match.forfeit.outcomes if match.forfeit else ()
            for (team, lineup), outcome in zip(match.lineups, outcomes, strict=False):
                has_won = outcome is Outcome.FORFEIT_WIN and team in teams
                if has_won and not lineup and event.team(team).players:
                    event = event.with_lineup(number, team)
    return event


class AddTeam(Entering, kw_only=True):
    """Add one team. It needs no players while only the scores of matches are entered."""

    name: Text
    strength: Strength | None = None
    id: CallerId = None

    def change(self, section: Section, who: str) -> Changed:
        team = Team(0, **tidy({"name": self.name, "strength": self.strength}))
        if self.id is None:
            return self.finish_entry(section, entry_list.with_teams(section, [team]))
        added, ids = entry_list.with_teams(caller_ids.with_room(section), [team])
        return self.finish_entry(section, (caller_ids.with_new(added, {ids[0]: self.id}), ids))


class AddTeams(Entering, kw_only=True):
    """Add all the teams of a list, with their players if it gives them, or none of them."""

    text: TypedList

    def change(self, section: Section, who: str) -> Changed:
        source = Source(Message("name-the-list", "The list"), self.text)
        listed = read_entries(open_table(source, for_teams=True)).check()
        teams, players = listed.teams, listed.players
        added = entry_list.with_listed_teams(section, teams, players)
        event = added[0].tournament
        members = [player for team in added[1] for player in event.team(team).players]
        notes = [*listed.notes, *namesakes.warnings(event, members)]
        return self.finish_entry(section, added, notes)


class EditTeam(SectionAction, kw_only=True):
    """Change what is given. A strength renumbers only until round 4 is paired."""

    team: Id
    name: Text | UnsetType = UNSET
    strength: Strength | UnsetType | None = UNSET

    def change(self, section: Section, who: str) -> Changed:
        before = _of_teams(section)
        old = before.team(self.team)
        details = tidy({"name": self.name, "strength": self.strength}, old)
        event = entries.with_entrants(before, [self.team], **details)
        event, notes = renumber_after_edit(section, event, self.team, details)
        named = event.named_team(self.team)
        summary = Message("entrant-edited", "The details of {name} have been changed.", name=named)
        if "name" in details:
            summary = Message(
                "entrant-renamed", "{old} has been renamed to {name}.", old=old.name, name=named
            )
            notes += namesakes.warnings(event.entrants, [self.team])
        return checked_change(section, section._replace(tournament=event), summary, *notes)


class RemoveTeam(SectionAction, kw_only=True):
    """Take a team that has never been paired off the list, with its players."""

    team: Id

    def change(self, section: Section, who: str) -> Changed:
        summary = Message(
            "entrant-removed",
            "{name} has been removed.",
            name=_of_teams(section).entrants.named(self.team),
        )
        return checked_change(section, entry_list.without_teams(section, [self.team]), summary)


class PlacePlayer(SectionAction, kw_only=True):
    """Put a player at a place on a team's roster. Only one without games can change teams."""

    player: Id
    team: Id
    place: Id | None = None
    """The place on the roster, from 1, in board order with the reserves last. By default the
    end."""
    is_correction: bool = False
    """Whether it corrects the roster. At an Olympiad nothing else may change players' boards."""

    def change(self, section: Section, who: str) -> Changed:
        event = _of_teams(section)
        named, team = event.named(self.player), event.team(self.team)
        home = next((team for team in event.teams if self.player in team.players), team)
        event = _with_forfeit_lineups(event, {home.id, team.id})
        played = entry_list.who_played(event)
        if home is not team and self.player in played:
            raise InputError(
                Message(
                    "cannot-change-teams",
                    "{name} has played for {team}, and so cannot change teams.",
                    name=named,
                    team=event.entrants.named(home.id),
                )
            )
        rosters = {
            squad.id: [member for member in squad.players if member != self.player]
            for squad in (home, team)
        }
        roster = rosters[team.id]
        roster.insert((self.place or len(roster) + 1) - 1, self.player)
        notes = []
        if [member for member in roster if member in played] != [
            player for player in team.players if player in played
        ]:
            notes.append(
                Message(
                    "earlier-lineups-stay",
                    "Earlier line-ups do not change.",
                )
            )
        event = entries.with_rosters(event, rosters)
        if not self.is_correction and moved_between_boards(section.tournament, event):
            raise InputError(
                Message(
                    "roster-decides-board-prizes",
                    "At an Olympiad the order of the roster decides the board prizes, and this "
                    "would change them for rounds already played. To change who plays in one "
                    "match, change the line-up. If the roster was entered wrongly, send "
                    "is_correction.",
                )
            )
        summary = Message(
            "placed-on-roster",
            "{name} is number {number} on the roster of {team}.",
            name=named,
            number=roster.index(self.player) + 1,
            team=event.entrants.named(team.id),
        )
        return checked_change(section, section._replace(tournament=event), summary, *notes)
