"""Pairing numbers, as players and teams come, go or have their ratings corrected (C.04.2 2)."""

from bisect import bisect
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Protocol, TypeVar

from upfloat.errors import InputError
from upfloat.model import Player, PlayerId, Team, Tournament, VirtualPoints, in_seeding_order
from upfloat.model.matches import games_a_match
from upfloat.model.system import system_named
from upfloat.model.team.seeding import teams_in_seeding_order
from upfloat.pairing.acceleration import virtual_points

_Entrant = TypeVar("_Entrant", Player, Team)


class OrderOfEquals(Protocol):
    """How an event orders players of equal rating and title. Without one, it is by name."""

    @property
    def equals(self) -> str:
        """Return "name", "lots", "fide-id", or another word for the order of entry."""

    @property
    def draw(self) -> int:
        """Return the seed from which the lots are drawn."""


def in_starting_order(players: Sequence[Player], system: str | None) -> Sequence[Player]:
    """Return the players as the system numbers them.

    The simple system, and a list without ratings, keep the given order.
    """
    if not system_named(system).seeds_by_rating or not any(player.rating for player in players):
        return players
    if system_named(system).is_fide_swiss:
        return in_seeding_order(players)
    return sorted(players, key=lambda player: -(player.rating or 0))


def is_closed(event: Tournament) -> bool:
    """Return whether a round robin or a knockout has begun, so that its list cannot change."""
    return not system_named(event.system).is_swiss and event.rounds_paired > 0


def may_renumber(event: Tournament) -> bool:
    """Return whether a corrected rating moves a player: until round 4 is paired (C.04.2 2.3)."""
    return not is_closed(event) and event.rounds_paired <= 3 * games_a_match(event.system)


def exchangeable(event: Tournament, entrant: Player) -> list[Player]:
    """Return those who may exchange numbers with the entrant.

    In a Swiss they have the same rating. A table or a bracket may be numbered at will.
    """
    others = [other for other in event.entrants.players if other.id != entrant.id]
    if system_named(event.system).is_swiss:
        return [other for other in others if other.rating == entrant.rating]
    return others


def seeding(event: Tournament, rules: OrderOfEquals | None = None) -> list[PlayerId]:
    """Return the entrants' ids in the order in which they would be numbered at the start."""
    if not event.team_rules:
        players: Sequence[Player] = event.players
        if rules and rules.equals != "name":  # then equals keep the order that they are given in
            players = [player._replace(name="") for player in _in_announced_order(players, rules)]
        return [player.id for player in in_starting_order(players, event.system_key)]
    if any(team.strength for team in event.teams) or any(player.rating for player in event.players):
        teams = teams_in_seeding_order(event.teams, event.players, event.team_rules.boards)
        return [team.id for team in teams]
    return [team.id for team in event.teams]


def _in_announced_order(players: Sequence[Player], rules: OrderOfEquals) -> list[Player]:
    """Return the players in the order that replaces the alphabet (C.04.2 2.2).

    A late entry changes nobody else's lot.
    """
    if rules.equals == "lots":
        from hashlib import sha256  # only here, since it is slow to import

        return sorted(
            players, key=lambda player: sha256(f"{rules.draw} {player.id}".encode()).digest()
        )
    entered = sorted(players, key=lambda player: int(player.id))
    if rules.equals == "fide-id":
        entered.sort(key=lambda player: (not player.fide_id, player.fide_id.zfill(20)))
    return entered


def is_seeded(event: Tournament, rules: OrderOfEquals | None = None) -> bool:
    """Return whether the entrants are listed in seeding order."""
    return seeding(event, rules) == [entrant.id for entrant in event.entrants.players]


def with_earned_numbers(
    event: Tournament, moving: Collection[PlayerId], rules: OrderOfEquals | None = None
) -> Tournament:
    """Return the event with these entrants at the places that they earn.

    Others keep their order.
    """
    rank = {entrant: place for place, entrant in enumerate(seeding(event, rules))}
    listed, moving = [entrant.id for entrant in event.entrants.players], set(moving)
    staying = [entrant for entrant in listed if entrant not in moving]
    ranks = [rank[entrant] for entrant in staying]
    find = bisect if ranks == sorted(ranks) else _least_out_of_order
    keys = {entrant: (place, len(rank)) for place, entrant in enumerate(staying)}
    keys |= {entrant: (find(ranks, rank[entrant]), rank[entrant]) for entrant in moving}
    return in_order(event, sorted(listed, key=keys.__getitem__))


def in_order(event: Tournament, entrants: list[PlayerId]) -> Tournament:
    """Return the event with its entrants in this order, or the same event if they already are."""
    if entrants == [entrant.id for entrant in event.entrants.players]:
        return event
    if event.team_rules:
        return event.replace(teams=unnumbered([event.team(entrant) for entrant in entrants]))
    return event.replace(players=unnumbered([event.player(entrant) for entrant in entrants]))


def _least_out_of_order(ranks: Sequence[int], rank: int) -> int:
    """Return where a rank fits best in a list that is not in order, such as an imported one."""
    gains = list(accumulate((1 if other < rank else -1 for other in ranks), initial=0))
    return len(ranks) - gains[::-1].index(max(gains))


def unnumbered(listed: Sequence[_Entrant]) -> list[_Entrant]:
    """Return the entrants without the numbers that a file gave, so that their places count."""
    return [
        entrant if entrant.number is None else entrant._replace(number=None) for entrant in listed
    ]


def with_late_entries_accelerated(event: Tournament, new: Collection[PlayerId]) -> Tournament:
    """Add late entries to any accelerated group that they rank among (C.04.7 1.3)."""

    def joined(stage: VirtualPoints) -> VirtualPoints:
        group, waiting, is_within = set(stage.players), list[PlayerId](), True
        joining: list[PlayerId] = []
        for entrant in event.entrants.players:
            if entrant.id in new:
                waiting.append(entrant.id)
                continue
            if is_within and entrant.id in group:
                joining += waiting
            waiting, is_within = [], entrant.id in group
        return stage._replace(players=(*stage.players, *joining))

    stages = event.virtual_points
    return event.replace(virtual_points=map(joined, stages)) if stages else event


def is_regrouped(before: Tournament, after: Tournament) -> bool:
    """Return whether anybody who is in both events has other virtual points."""
    if not any(event.acceleration or event.virtual_points for event in (before, after)):
        return False
    old, new = before.entrants, after.entrants
    both = {entrant.id for entrant in old.players} & {entrant.id for entrant in new.players}

    def stages(event: Tournament) -> list[tuple[object, ...]]:
        return [
            (both.intersection(stage.players), stage.points, stage.first_round, stage.last_round)
            for stage in virtual_points(event)
        ]

    try:
        return stages(old) != stages(new)
    except InputError:  # it is reported when the round is paired
        return False


def with_same_group(before: Tournament, after: Tournament) -> Tournament:
    """Return `after` with the accelerated group that was made before round 1 (C.04.7 1.2).

    If new numbers, or a change to round 1, would give another, the old one is listed.
    """
    rules = ("acceleration", "virtual_points", "system", "total_rounds", "scoring", "team_rules")
    if not (before.acceleration and before.rounds_paired):
        return after
    if not after.rounds_paired:
        return after.replace(virtual_points=()) if after.virtual_points else after
    is_ruled = any(getattr(before, rule) != getattr(after, rule) for rule in rules)
    if is_ruled or not is_regrouped(before, after):
        return after
    return after.replace(virtual_points=virtual_points(before.entrants))
