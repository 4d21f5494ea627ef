"""Putting players and teams into a section, and taking them out with all that names them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import Any

from upfloat.desk.event import Section
from upfloat.desk.players.ids import next_player, next_team, retire_entrants
from upfloat.desk.rating import official, ratings
from upfloat.desk.records.ratings import PlayerRatings
from upfloat.errors import InputError
from upfloat.messages import Message, some_of
from upfloat.model import ByeKind, Player, PlayerId, Team, TeamId, Tournament
from upfloat.pairing import entries, numbering
from upfloat.pairing.home_teams import without_empty
from upfloat.pairing.numbering import unnumbered


def with_players(
    section: Section, players: Sequence[Player], team: TeamId | None = None
) -> tuple[Section, list[PlayerId]]:
    """Return the section with these players added and numbered, and their new ids in order.

    Nobody enters before `entry_round`. In a team event they join the end of a team's roster.
    """
    event = section.tournament
    new = _with_ids(players, section)
    ids = [player.id for player in new]
    entered = entries.with_new_players(event, new, team, section.rating_rules)
    return section._replace(tournament=entered), ids


def with_teams(
    section: Section, teams: Sequence[Team], players: Sequence[Player] = ()
) -> tuple[Section, list[TeamId]]:
    """Return the section with these teams added and numbered, and their new ids in order.

    The rosters name `players`, by the ids that they come with.
    """
    event = section.tournament
    if not event.team_rules:
        raise InputError(
            Message("teams-need-team-event", "This is not a team event. Add players instead.")
        )
    first, members = entries.late_entry_round(event), _with_ids(players, section)
    now = {old.id: member.id for old, member in zip(players, members, strict=True)}
    new = [
        team._replace(
            id=own,
            players=tuple(now[player] for player in team.players),
            number=None,
            first_round=max(team.first_round, first),
        )
        for own, team in zip(count(next_team(section)), teams)
    ]
    after = event.replace(
        players=[*unnumbered(event.players), *members], teams=[*unnumbered(event.teams), *new]
    )
    ids = [team.id for team in new]
    entered = entries.with_newcomers_placed(event, after, ids, section.rating_rules)
    return section._replace(tournament=entered), ids


def with_rated_players(
    section: Section, entered: Sequence[tuple[Player, PlayerRatings]], team: TeamId | None = None
) -> tuple[Section, list[PlayerId]]:
    """Return what `with_players` does, for players who come with their records of ratings."""
    added, ids = with_players(section, [player for player, _own in entered], team)
    records = {new: own for new, (_player, own) in zip(ids, entered, strict=True)}
    return ratings.with_records(added, records), ids


def with_listed_teams(
    section: Section, teams: Sequence[Team], players: Sequence[Player]
) -> tuple[Section, list[TeamId]]:
    """Return what `with_teams` does, for the teams and players of an entry list."""
    entered = [official.as_entered(section, player) for player in players]
    added, ids = with_teams(section, teams, [player for player, _own in entered])
    records: dict[PlayerId, PlayerRatings] = {
        new: own for new, (_player, own) in enumerate(entered, next_player(section))
    }
    return ratings.with_records(added, records), ids


def _with_ids(players: Sequence[Player], section: Section) -> list[Player]:
    return [
        player._replace(id=own, number=None, reentry_of=None)
        for own, player in enumerate(players, next_player(section))
    ]


def with_ratings_from(
    source: Section, joined: Section, old: Sequence[PlayerId], new: Sequence[PlayerId]
) -> Section:
    """Return `joined` with the ratings and `old` ids of the entrants who moved there."""
    if source.tournament.team_rules:
        old = [player for team in old for player in source.tournament.team(team).players]
        new = [player for team in new for player in joined.tournament.team(team).players]
    records = {now: ratings.of(source, was) for was, now in zip(old, new, strict=True)}
    if source.rating_rules.rate != joined.rating_rules.rate:
        rates = source.rating_rules.rate, joined.rating_rules.rate
        records = {
            player: ratings.at_another_rate(joined.tournament.player(player), own, *rates)
            for player, own in records.items()
        }
    records = {player: own._replace(later=()) for player, own in records.items()}
    former_ids = {
        now: ((source.id, was), *source.former_ids.get(was, ()))
        for was, now in zip(old, new, strict=True)
    }
    after = ratings.with_records(joined, records)
    after = after._replace(former_ids={**joined.former_ids, **former_ids})
    if after.tournament is joined.tournament or after.tournament.team_rules:
        return after
    return after._replace(
        tournament=numbering.with_earned_numbers(after.tournament, new, after.rating_rules)
    )


def who_played(event: Tournament) -> set[PlayerId]:
    """Return the players with any game, a place in a line-up, or the bye of a paired round."""
    found: set[PlayerId] = set()
    for round_ in event.rounds[: event.rounds_paired]:
        found.update(player for game in round_.games for player in (game.white, game.black))
        found.update(bye.player for bye in round_.byes if bye.kind is ByeKind.PAIRING_ALLOCATED)
        lineups = (match.white_lineup + match.black_lineup for match in round_.matches)
        found.update(player for lineup in lineups for player in lineup if player is not None)
    return found


def without_players(section: Section, ids: Collection[PlayerId]) -> Section:
    """Return the section without these players or team members. Raise if any has played."""
    event = section.tournament
    _require_unplayed(event, ids)
    gone = set(ids)
    section, changes = _without_ratings(section, gone), _without_members(event, gone)
    if not event.team_rules:
        changes["teams"] = without_empty(changes["teams"])
        return _without_entrants(section, gone, changes)
    teams = [team.id for team in event.teams if not gone.isdisjoint(team.players)]
    left = section._replace(
        tournament=entries.with_teams_reseeded(event, event.replace(**changes), teams)
    )
    return retire_entrants(section, left)


def without_teams(section: Section, ids: Collection[TeamId]) -> Section:
    """Return the section without these teams and their players. Raise if any has played."""
    event, gone = section.tournament, set(ids)
    members = [player for team in ids for player in event.team(team).players]
    _require_unplayed(event.entrants, ids)
    _require_unplayed(event, members)
    section = _without_ratings(section, set(members))
    changes = _without_members(event, set(members))
    changes["teams"] = unnumbered([team for team in event.teams if team.id not in gone])
    changes["team_adjustments"] = [
        adjustment for adjustment in event.team_adjustments if adjustment.team not in gone
    ]
    changes["rounds"] = [
        round_.replace(team_byes=[bye for bye in round_.team_byes if bye.player not in gone])
        for round_ in changes["rounds"]
    ]
    return _without_entrants(section, gone, changes)


def _require_unplayed(event: Tournament, ids: Collection[PlayerId]) -> None:
    played = who_played(event)
    if kept := [player for player in ids if event.player(player).id in played]:
        raise InputError(
            Message(
                "paired-cannot-be-removed",
                "These cannot be removed, because they have already been paired: {names}. "
                "Withdraw them instead.",
                names=some_of(kept, event.named),
            )
        )


def _without_ratings(section: Section, gone: set[PlayerId]) -> Section:
    kept = {player: own for player, own in section.ratings.items() if player not in gone}
    return section._replace(ratings=kept)


def _without_members(event: Tournament, gone: set[PlayerId]) -> dict[str, Any]:
    staying = [player for player in event.players if player.id not in gone]
    return {
        "players": unnumbered(
            [
                entry._replace(reentry_of=None) if entry.reentry_of in gone else entry
                for entry in staying
            ]
        ),
        "teams": [team._replace(players=_remaining(team.players, gone)) for team in event.teams],
        "adjustments": [
            adjustment for adjustment in event.adjustments if adjustment.player not in gone
        ],
        "rounds": [
            round_.replace(byes=[bye for bye in round_.byes if bye.player not in gone])
            for round_ in event.rounds
        ],
    }


def _without_entrants(section: Section, gone: set[PlayerId], changes: dict[str, Any]) -> Section:
    event = section.tournament
    if numbering.is_closed(event):
        raise InputError(
            Message(
                "schedule-keeps-list",
                "Nobody can be removed from a round robin or a knockout after it has started. "
                "Withdraw them instead.",
            )
        )
    stages = [
        stage._replace(players=_remaining(stage.players, gone)) for stage in event.virtual_points
    ]
    groups = [group._replace(players=_remaining(group.players, gone)) for group in event.forbidden]
    after = event.replace(
        virtual_points=[stage for stage in stages if stage.players],
        forbidden=[group for group in groups if len(group.players) > 1],
        advances=[advance for advance in event.advances if advance.player not in gone],
        ties=event.ties.without(gone),
        **changes,
    )
    left = retire_entrants(
        section, section._replace(tournament=entries.with_cycles_of(event, after))
    )
    return _without_conditions(left, gone)


def _without_conditions(section: Section, gone: set[PlayerId]) -> Section:
    """Return the section without the wishes, marks, tables and draft that name these entrants."""
    wishes = [wish if isinstance(wish, str) else _remaining(wish, gone) for wish in section.apart]
    return section._replace(
        spare=None if section.spare in gone else section.spare,
        apart=tuple(wish for wish in wishes if isinstance(wish, str) or len(wish) > 1),
        draft=None if section.draft and section.draft.named & gone else section.draft,
        former_ids={who: ids for who, ids in section.former_ids.items() if who not in gone},
        entered_from={who: entry for who, entry in section.entered_from.items() if who not in gone},
        no_half_byes=_remaining(section.no_half_byes, gone),
        checked_in={who: number for who, number in section.checked_in.items() if who not in gone},
        fixed_tables={who: table for who, table in section.fixed_tables.items() if who not in gone},
    )


def _remaining(ids: Iterable[PlayerId], gone: set[PlayerId]) -> tuple[PlayerId, ...]:
    return tuple(player for player in ids if player not in gone)


def movable(event: Tournament) -> list[Player]:
    """Return the players, or the teams, that have not been paired."""
    played = who_played(event.entrants)
    return [player for player in event.entrants.players if player.id not in played]


def are_alike(one: Section, other: Section) -> bool:
    """Return whether they are two sections of one kind, so that entrants can move."""
    if one.is_extra or other.is_extra:
        return False
    return one is not other and bool(one.tournament.team_rules) == bool(other.tournament.team_rules)
