"""Putting players and teams into a section, and taking them out with all that names them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from upfloat.desk.event import Section
from upfloat.desk.players import numbering
from upfloat.desk.players.ids import next_player, next_team, retire_entrants
from upfloat.desk.players.numbering import unnumbered
from upfloat.desk.rating import ratings
from upfloat.desk.text import _
from upfloat.errors import InputError
from upfloat.explaining.words import names
from upfloat.model import Bye, ByeKind, Player, PlayerId, Team, TeamId, Tournament
from upfloat.model.matches import is_second_game
from upfloat.ranking.berger import cycle_length, is_round_robin


def entry_round(event: Tournament) -> int:
    """The first that somebody who comes now can be paired in."""
    coming = event.rounds_paired + 1
    return coming + is_second_game(event.system, coming)


def with_players(
    section: Section, players: Sequence[Player], team: TeamId | None = None
) -> tuple[Section, list[PlayerId]]:
    """With new ids, which are returned in the order given, and the numbers that they earn.

    Nobody enters before `entry_round`. In a team event they join the end of a team's roster.
    """
    event = section.tournament
    new = _with_ids(players, section)
    ids = [player.id for player in new]
    if event.team_rules:
        if team is None:
            raise InputError(_("This is a team event. Say which team the player is in."))
        rosters = {team: (*event.team(team).players, *ids)}
        event = with_rosters(event.replace(players=[*unnumbered(event.players), *new]), rosters)
        return section._replace(tournament=event), ids
    first = _admitting(event)
    new = [player._replace(first_round=max(player.first_round, first)) for player in new]
    after = event.replace(players=[*unnumbered(event.players), *new])
    return section._replace(tournament=_entered(section, after, ids)), ids


def with_teams(
    section: Section, teams: Sequence[Team], players: Sequence[Player] = ()
) -> tuple[Section, list[TeamId]]:
    """As `with_players`. The rosters name `players`, by the ids that they come with."""
    event = section.tournament
    if not event.team_rules:
        raise InputError(_("This is no team event. Add players instead."))
    first, members = _admitting(event), _with_ids(players, section)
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
    return section._replace(tournament=_entered(section, after, ids)), ids


def _with_ids(players: Sequence[Player], section: Section) -> list[Player]:
    return [
        it._replace(id=own, number=None) for own, it in enumerate(players, next_player(section))
    ]


def _admitting(event: Tournament) -> int:
    if numbering.is_closed(event):
        raise InputError(
            _(
                "A round robin or a knockout takes no late entry once it has begun. "
                "To start again with more, take its rounds back first."
            )
        )
    return entry_round(event)


def _entered(section: Section, after: Tournament, new: list[PlayerId]) -> Tournament:
    """Until the start a list in seeding order stays so, even when it gets its first rating."""
    before, rules = section.tournament, section.rating_rules
    is_seeded = not before.rounds_paired and numbering.is_seeded(before, rules)
    moving = [it.id for it in after.entrants.players] if is_seeded else new
    placed = numbering.placed(after, moving, rules)
    return _with_cycles_of(before, numbering.accelerated(placed, set(new)))


def with_ratings_from(
    source: Section, joined: Section, old: Sequence[PlayerId], new: Sequence[PlayerId]
) -> Section:
    """The records of ratings follow entrants who have moved, and had the `old` ids."""
    if source.tournament.team_rules:
        old = [player for team in old for player in source.tournament.team(team).players]
        new = [player for team in new for player in joined.tournament.team(team).players]
    records = {now: ratings.of(source, was) for was, now in zip(old, new, strict=True)}
    if source.rating_rules.rate != joined.rating_rules.rate:
        records = {player: ratings.at_another_rate(own) for player, own in records.items()}
    records = {player: own._replace(later=()) for player, own in records.items()}
    after = ratings.with_records(joined, records)
    if after.tournament is joined.tournament or after.tournament.team_rules:
        return after
    return after._replace(tournament=numbering.placed(after.tournament, new, after.rating_rules))


def _with_cycles_of(before: Tournament, after: Tournament) -> Tournament:
    """A round robin's number of rounds follows its number of players."""
    if not (is_round_robin(before) and before.total_rounds):
        return after
    cycles, odd = divmod(before.total_rounds, cycle_length(before))
    return after if odd else after.replace(total_rounds=cycles * cycle_length(after))


def with_rosters(event: Tournament, rosters: Mapping[TeamId, Sequence[PlayerId]]) -> Tournament:
    """Until the start, a team's number follows its players."""
    teams = [it._replace(players=tuple(rosters.get(it.id, it.players))) for it in event.teams]
    return _reseeded(event, event.replace(teams=teams), rosters.keys())


def _reseeded(before: Tournament, after: Tournament, teams: Collection[TeamId]) -> Tournament:
    if not before.team_rules or before.rounds_paired or not teams:
        return after
    is_seeded = numbering.is_seeded(before)
    return numbering.placed(after, [it.id for it in after.teams] if is_seeded else teams)


def with_entrants(event: Tournament, ids: Collection[PlayerId], **fields: Any) -> Tournament:
    """With these fields changed in some players, or in a team event some teams."""
    kind, ids = "teams" if event.team_rules else "players", set(ids)
    listed = [it._replace(**fields) if it.id in ids else it for it in getattr(event, kind)]
    return event.replace(**{kind: listed})


def with_byes(
    event: Tournament, ids: Collection[PlayerId], rounds: Iterable[int], kind: ByeKind | None
) -> Tournament:
    """These entrants have this bye in each of the rounds, or with no kind, none."""
    field, leaving = "team_byes" if event.team_rules else "byes", set(ids)
    held = dict(enumerate(event.rounds, 1))
    for number in rounds:
        byes = [bye for bye in getattr(event.round(number), field) if bye.player not in leaving]
        byes += [Bye(entrant, kind) for entrant in ids] if kind else []
        held[number] = event.round(number).replace(**{field: byes})
    numbers = range(1, max(held, default=0) + 1)
    return event.replace(rounds=[held.get(number, event.round(number)) for number in numbers])


def who_played(event: Tournament) -> set[PlayerId]:
    """The players with a game of any kind, a place in a line-up, or the bye of a paired round."""
    found: set[PlayerId] = set()
    for held in event.rounds[: event.rounds_paired]:
        found.update(player for game in held.games for player in game[:2])
        found.update(bye.player for bye in held.byes if bye.kind is ByeKind.PAIRING_ALLOCATED)
        lineups = (match.white_lineup + match.black_lineup for match in held.matches)
        found.update(player for lineup in lineups for player in lineup if player is not None)
    return found


def without_players(section: Section, ids: Collection[PlayerId]) -> Section:
    """Refuses any who has played. In a team event these are members of teams."""
    event = section.tournament
    _require_unplayed(event, ids)
    gone = set(ids)
    section, changes = _without_ratings(section, gone), _without_members(event, gone)
    if not event.team_rules:
        return _without_entrants(section, gone, changes)
    teams = [team.id for team in event.teams if not gone.isdisjoint(team.players)]
    left = section._replace(tournament=_reseeded(event, event.replace(**changes), teams))
    return retire_entrants(section, left)


def without_teams(section: Section, ids: Collection[TeamId]) -> Section:
    """With their players. Refuses any that has played."""
    event, gone = section.tournament, set(ids)
    members = [player for team in ids for player in event.team(team).players]
    _require_unplayed(event.entrants, ids)
    _require_unplayed(event, members)
    section = _without_ratings(section, set(members))
    changes = _without_members(event, set(members))
    changes["teams"] = unnumbered([team for team in event.teams if team.id not in gone])
    changes["team_adjustments"] = [it for it in event.team_adjustments if it.team not in gone]
    changes["rounds"] = [
        held.replace(team_byes=[bye for bye in held.team_byes if bye.player not in gone])
        for held in changes["rounds"]
    ]
    return _without_entrants(section, gone, changes)


def _require_unplayed(event: Tournament, ids: Collection[PlayerId]) -> None:
    played = who_played(event)
    if kept := [each for each in ids if event.player(each).id in played]:
        raise InputError(
            _("Whoever has been paired is never removed: {names}. Withdraw them.").format(
                names=names(event, kept)
            )
        )


def _without_ratings(section: Section, gone: set[PlayerId]) -> Section:
    kept = {player: own for player, own in section.ratings.items() if player not in gone}
    return section._replace(ratings=kept)


def _without_members(event: Tournament, gone: set[PlayerId]) -> dict[str, Any]:
    return {
        "players": unnumbered([player for player in event.players if player.id not in gone]),
        "teams": [team._replace(players=_but(team.players, gone)) for team in event.teams],
        "adjustments": [it for it in event.adjustments if it.player not in gone],
        "rounds": [
            held.replace(byes=[bye for bye in held.byes if bye.player not in gone])
            for held in event.rounds
        ],
    }


def _without_entrants(section: Section, gone: set[PlayerId], changes: dict[str, Any]) -> Section:
    event = section.tournament
    if numbering.is_closed(event):
        raise InputError(
            _("A round robin or a knockout keeps its list once it has begun. Withdraw them.")
        )
    stages = [it._replace(players=_but(it.players, gone)) for it in event.virtual_points]
    groups = [it._replace(players=_but(it.players, gone)) for it in event.forbidden]
    after = event.replace(
        virtual_points=[stage for stage in stages if stage.players],
        forbidden=[group for group in groups if group.players[1:]],
        advances=[advance for advance in event.advances if advance.player not in gone],
        ties=event.ties.without(gone),
        **changes,
    )
    wishes = [wish if isinstance(wish, str) else _but(wish, gone) for wish in section.apart]
    left = retire_entrants(section, section._replace(tournament=_with_cycles_of(event, after)))
    return left._replace(
        spare=None if section.spare in gone else section.spare,
        apart=tuple(wish for wish in wishes if isinstance(wish, str) or wish[1:]),
        draft=None if section.draft and section.draft.named & gone else section.draft,
        no_half_byes=_but(section.no_half_byes, gone),
        checked_in={who: it for who, it in section.checked_in.items() if who not in gone},
        fixed_tables={who: it for who, it in section.fixed_tables.items() if who not in gone},
    )


def _but(ids: Iterable[PlayerId], gone: set[PlayerId]) -> tuple[PlayerId, ...]:
    return tuple(each for each in ids if each not in gone)


def movable(event: Tournament) -> list[Player]:
    """The players, or the teams, that have not been paired."""
    played = who_played(event.entrants)
    return [it for it in event.entrants.players if it.id not in played]


def are_alike(one: Section, other: Section) -> bool:
    """Whether they are two sections of one kind, so that entrants can move between them."""
    return one is not other and bool(one.tournament.team_rules) == bool(other.tournament.team_rules)
