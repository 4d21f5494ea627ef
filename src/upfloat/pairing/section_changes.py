"""The library's calls for quads, re-entries and merging schedules (US Chess 28S and 30G)."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Literal, TypeVar

from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import Forbidden, PlayerId, Round, Tournament
from upfloat.model.checks import require, unknown_ids
from upfloat.model.team import team_names_by_player
from upfloat.model.tournament import require_tournament
from upfloat.pairing import entries, quads, reentering
from upfloat.pairing.entry_changes import add_player, missed_bye
from upfloat.pairing.home_teams import teams_with
from upfloat.pairing.numbering import unnumbered

_Id = TypeVar("_Id", bound=PlayerId)


def make_quads(
    tournament: Tournament, *, two_games: bool = False, seed: int = 0
) -> list[Tournament]:
    """Return the players as round robins of four, from the highest rated down.

    If some are left over, the last tournament is a Swiss of five, six or seven players. Only it
    keeps the tie-breaks and the forbidden pairs.
    `seed` decides the toss for the colours of each quad's third round.
    """
    if require_tournament("make_quads", tournament).rounds_paired or tournament.teams:
        raise InputError(
            Message(
                "quads-need-new-list",
                "make_quads() takes a tournament without teams, before its first round.",
            )
        )
    found = []
    for players, toss in zip(quads.quad_groups(tournament), quads.tosses(seed), strict=False):
        own = {player.id for player in players}
        group = Tournament(
            unnumbered(players),
            [
                Round(byes=[bye for bye in booked.byes if bye.player in own])
                for booked in tournament.rounds
            ],
            name=tournament.name,
            scoring=tournament.scoring,
            initial_colour=tournament.initial_colour,
            forbidden=_rules_among(own, tournament.forbidden),
            tiebreaks=tournament.tiebreaks,
            details=tournament.details,
            options=tournament.options,
        )
        found.append(quads.with_quad_rules(group, toss, two_games=two_games))
    return found


def _rules_among(players: Container[PlayerId], rules: Iterable[Forbidden]) -> Iterator[Forbidden]:
    """Yield each keep-apart rule that names two or more of these players, with only them in it."""
    for rule in rules:
        named = tuple(player for player in rule.players if player in players)
        if len(named) > 1:
            yield rule._replace(players=named)


def reenter_player(
    tournament: Tournament,
    player: PlayerId,
    new_id: PlayerId,
    *,
    missed: Literal["half-point", "zero-point"] = "half-point",
    latest_counts: bool = False,
) -> Tournament:
    """Return the tournament with a player's entry withdrawn, and a new one under `new_id`.

    Each round so far is a bye of the kind `missed`. If that gives a lower score than the player
    has, it is an error unless `latest_counts`. Byes that are booked go to the new entry.
    """
    reentering.require_may_reenter(require_tournament("reenter_player", tournament), player)
    entered = add_player(tournament, reentering.fresh_entry(tournament, player)._replace(id=new_id))
    entered = entries.with_byes_carried(tournament, entered, {player: new_id})
    entered = _in_teams(entered, {new_id: team_names_by_player(tournament.teams).get(player, "")})
    return reentering.with_reentry(
        entered, player, new_id, missed_bye(missed), latest_counts=latest_counts
    )


def merge_schedules(
    main: Tournament,
    other: Tournament,
    *,
    reentries: Mapping[_Id, _Id] | None = None,
    latest_counts: bool = False,
) -> Tournament:
    """Return `main` with the players, games and byes of a schedule that has had as many rounds.

    No player's id may be in both. `reentries` has, by the id of each entry that replaced one in
    the other schedule, the id of that one. The better score is carried on, unless `latest_counts`.
    Teams of one name become one team. If only one schedule has teams, the other's are its clubs.
    """
    both = [require_tournament("merge_schedules", event) for event in (main, other)]
    known = {player.id for event in both for player in event.players}
    pairs: list[tuple[PlayerId, PlayerId]] = [
        (old, new) for new, old in dict(reentries or {}).items()
    ]
    where = Message("name-re-entry", "A re-entry")
    require(problem for pair in pairs for problem in unknown_ids(pair, known, where))
    merged = reentering.merged(main, other, pairs, latest_counts=latest_counts)
    if not (main.teams or other.teams):
        return merged
    homes: dict[PlayerId, str] = {}
    for event in both:
        homes |= team_names_by_player(event.teams) or {
            player.id: player.club for player in event.players
        }
    return _in_teams(merged, homes)


def _in_teams(event: Tournament, homes: Mapping[PlayerId, str]) -> Tournament:
    """Return an individual event with each of these players in the team that is named, if any."""
    next_id = 1 + max((team.id for team in event.teams if isinstance(team.id, int)), default=0)
    return event.replace(teams=teams_with(event, homes, next_id))
