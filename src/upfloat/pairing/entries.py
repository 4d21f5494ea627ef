"""The rules for entering, correcting and withdrawing players and teams (C.04.2 2 and 3).

The library's `add_player`, `change_player` and `withdraw_player` and the desk's actions use them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.model import Bye, ByeKind, Player, PlayerId, TeamId, Tournament
from upfloat.model.matches import is_second_game
from upfloat.model.system import system_named
from upfloat.pairing import numbering
from upfloat.pairing.numbering import OrderOfEquals, unnumbered
from upfloat.schedules.berger import cycle_length


def with_new_players(
    event: Tournament,
    players: Sequence[Player],
    team: TeamId | None = None,
    rules: OrderOfEquals | None = None,
) -> Tournament:
    """Return the event with these players in it, at the pairing numbers that they earn.

    Nobody enters before `entry_round`. In a team event they join the end of a team's roster.
    """
    ids = [player.id for player in players]
    if event.team_rules:
        if team is None:
            raise InputError(
                Message(
                    "new-player-needs-team",
                    "This is a team event.",
                    remedy=Remedy("Say which team the player is in."),
                )
            )
        rosters = {team: (*event.team(team).players, *ids)}
        return with_rosters(event.replace(players=unnumbered([*event.players, *players])), rosters)
    first = late_entry_round(event)
    new = [player._replace(first_round=max(player.first_round, first)) for player in players]
    after = event.replace(players=unnumbered([*event.players, *new]))
    return with_newcomers_placed(event, after, ids, rules)


def with_newcomers_placed(
    before: Tournament, after: Tournament, new: Sequence[PlayerId], rules: OrderOfEquals | None
) -> Tournament:
    """Return `after` with its new entrants in their places, and in any accelerated group."""
    placed = numbering.with_earned_numbers(after, _free_to_move(before, after, rules) or new, rules)
    return with_cycles_of(before, numbering.with_late_entries_accelerated(placed, set(new)))


def _free_to_move(
    before: Tournament, after: Tournament, rules: OrderOfEquals | None
) -> list[PlayerId]:
    """Return everybody if play has not begun and the list is in seeding order, or else nobody.

    Such a list stays in seeding order, even when it gets its first rating.
    """
    if before.rounds_paired or not numbering.is_seeded(before, rules):
        return []
    return [entrant.id for entrant in after.entrants.players]


def affects_numbers(
    event: Tournament, fields: Collection[str], rules: OrderOfEquals | None = None
) -> bool:
    """Return whether a change to these fields of an entrant can earn another pairing number.

    A corrected name moves nobody in a list that has been given an order of its own.
    """
    if any(field in fields for field in ("rating", "title", "strength")):
        return True
    is_by_fide_id = rules is not None and rules.equals == "fide-id"
    orders_equals = "name" in fields or ("fide_id" in fields and is_by_fide_id)
    return orders_equals and numbering.may_renumber(event) and numbering.is_seeded(event, rules)


def in_earned_order(
    before: Tournament,
    after: Tournament,
    corrected: Sequence[PlayerId],
    rules: OrderOfEquals | None = None,
) -> Tournament:
    """Return `after` with the corrected entrants at the numbers that they now earn.

    Whether it is too late for that is for `numbering.may_renumber` to say (C.04.2 2.3).
    """
    everybody = _free_to_move(before, after, rules)
    if not (everybody or before.rounds_paired or system_named(before.system).is_swiss):
        return after  # its table or bracket has been numbered by hand
    return numbering.with_earned_numbers(after, everybody or corrected, rules)


def entry_round(event: Tournament) -> int:
    """Return the first round in which somebody who enters now can be paired."""
    coming = event.rounds_paired + 1
    return coming + is_second_game(event.system, coming)


def late_entry_round(event: Tournament) -> int:
    """Return the `entry_round`, or raise if the event takes nobody new any more."""
    if numbering.is_closed(event):
        raise InputError(
            Message(
                "entries-are-closed",
                "A round robin or a knockout cannot take a late entry once it has begun.",
                remedy=Remedy("To start again with more entries, unpair its rounds first."),
            )
        )
    return entry_round(event)


def with_cycles_of(before: Tournament, after: Tournament) -> Tournament:
    """Return `after` with as many cycles as `before`, if it is a round robin."""
    if not (before.spec.is_round_robin and before.total_rounds):
        return after
    cycles, odd = divmod(before.total_rounds, cycle_length(before))
    return after if odd else after.replace(total_rounds=cycles * cycle_length(after))


def with_rosters(event: Tournament, rosters: Mapping[TeamId, Sequence[PlayerId]]) -> Tournament:
    """Return the event with these rosters. Until the start, a team's number follows its players."""
    teams = [
        team._replace(players=tuple(rosters.get(team.id, team.players))) for team in event.teams
    ]
    return with_teams_reseeded(event, event.replace(teams=teams), rosters.keys())


def with_teams_reseeded(
    before: Tournament, after: Tournament, teams: Collection[TeamId]
) -> Tournament:
    """Return `after` with these teams at the numbers that they earn, unless play has begun."""
    if not before.team_rules or before.rounds_paired or not teams:
        return after
    is_seeded = numbering.is_seeded(before)
    return numbering.with_earned_numbers(
        after, [team.id for team in after.teams] if is_seeded else teams
    )


def with_entrants(event: Tournament, ids: Collection[PlayerId], **fields: Any) -> Tournament:
    """Return the event with these fields changed in some players, or in a team event some teams."""
    kind, ids = "teams" if event.team_rules else "players", set(ids)
    listed = [
        entrant._replace(**fields) if entrant.id in ids else entrant
        for entrant in getattr(event, kind)
    ]
    return event.replace(**{kind: listed})


def with_byes(
    event: Tournament, ids: Collection[PlayerId], rounds: Iterable[int], kind: ByeKind | None
) -> Tournament:
    """Return the event with this bye for the entrants in each round, or none if `kind` is None."""
    field, leaving = "team_byes" if event.team_rules else "byes", set(ids)
    by_number = dict(enumerate(event.rounds, 1))
    for number in rounds:
        byes = [bye for bye in getattr(event.round(number), field) if bye.player not in leaving]
        byes += [Bye(entrant, kind) for entrant in ids] if kind else []
        by_number[number] = event.round(number).replace(**{field: byes})
    numbers = range(1, max(by_number, default=0) + 1)
    return event.replace(rounds=[by_number.get(number, event.round(number)) for number in numbers])


def with_byes_carried(
    old: Tournament, event: Tournament, now: Mapping[PlayerId, PlayerId], *, with_past: bool = False
) -> Tournament:
    """Return the event in which new entries have the byes that were booked for their old ones.

    `now` has each new id, by the id in `old`. With `with_past`, the byes of rounds that are over
    follow too, except where the new entry can still play that round.
    """
    coming = max(old.rounds_paired + 1, entry_round(event))
    carried = defaultdict[tuple[int, ByeKind], list[PlayerId]](list)
    for number, booked in enumerate(old.entrants.rounds[: event.total_rounds], 1):
        for bye in (bye for bye in booked.byes if bye.player in now):
            new = event.entrants.player(now[bye.player])
            if number >= coming or (with_past and number < new.first_round):
                carried[number, bye.kind].append(new.id)
    for (number, kind), ids in carried.items():
        event = with_byes(event, ids, [number], kind)
    return event


def with_entry(
    event: Tournament, ids: Collection[PlayerId], first: int, missed: ByeKind
) -> Tournament:
    """Return the event with these entrants playing from round `first`.

    Each round before it scores as a bye of the kind `missed`.
    """
    if first > 1 and not system_named(event.system).is_swiss:
        raise InputError(
            Message(
                "schedule-takes-no-late-entry",
                "A round robin or a knockout cannot take a late entry.",
            )
        )
    if is_second_game(event.system, first):
        raise InputError(
            Message(
                "entry-in-second-game",
                "Round {round} is the second game of a match.",
                round=first,
                remedy=Remedy("Choose a round that is the first game of a match."),
            )
        )
    kind = None if missed is ByeKind.ZERO_POINT else missed
    listed, changed = set(ids), with_entrants(event, ids, first_round=first)
    before = [entrant.first_round for entrant in event.entrants.players if entrant.id in listed]
    changed = with_byes(changed, ids, range(first, max(before, default=1)), None)
    return with_byes(changed, ids, range(1, first), kind)


def with_withdrawal(event: Tournament, ids: Collection[PlayerId], last: int) -> Tournament:
    """Return the event with these entrants withdrawn after round `last`.

    Byes that were booked for later rounds are removed, since they would score.
    """
    later = range(last + 1, len(event.rounds) + 1)
    changed = with_entrants(event, ids, last_round=last)
    return with_byes(changed, ids, later, None)
