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
    """As the system numbers them. The simple one, and any without ratings, keeps the list."""
    if not system_named(system).seeds_by_rating or not any(player.rating for player in players):
        return players
    if system_named(system).is_fide_swiss:
        return in_seeding_order(players)
    return sorted(players, key=lambda player: -(player.rating or 0))


def is_closed(event: Tournament) -> bool:
    """A round robin or a knockout that has begun: its table or bracket rests on the list."""
    return not system_named(event.system).is_swiss and event.rounds_paired > 0


def may_renumber(event: Tournament) -> bool:
    """For a corrected rating: until round 4 is paired (C.04.2 2.3)."""
    return not is_closed(event) and event.rounds_paired <= 3 * games_a_match(event.system)


def exchangeable(event: Tournament, entrant: Player) -> list[Player]:
    """In a Swiss, those with the same rating. A table or a bracket may be numbered at will."""
    others = (it for it in event.entrants.players if it.id != entrant.id)
    return (
        [it for it in others if it.rating == entrant.rating]
        if system_named(event.system).is_swiss
        else list(others)
    )


def seeding(event: Tournament, rules: OrderOfEquals | None = None) -> list[PlayerId]:
    """The entrants, as they would be numbered at the start."""
    if not event.team_rules:
        players: Sequence[Player] = event.players
        if rules and rules.equals != "name":  # then equals keep the order that they are given in
            players = [it._replace(name="") for it in _in_announced_order(players, rules)]
        return [it.id for it in in_starting_order(players, event.system_key)]
    if any(it.strength for it in event.teams) or any(it.rating for it in event.players):
        teams = teams_in_seeding_order(event.teams, event.players, event.team_rules.boards)
        return [team.id for team in teams]
    return [team.id for team in event.teams]


def _in_announced_order(players: Sequence[Player], rules: OrderOfEquals) -> list[Player]:
    """In place of the alphabet (C.04.2 2.2). A late entry changes nobody else's lot."""
    if rules.equals == "lots":
        from hashlib import sha256  # only here, since it is slow to import

        return sorted(players, key=lambda it: sha256(f"{rules.draw} {it.id}".encode()).digest())
    entered = sorted(players, key=lambda player: int(player.id))
    if rules.equals == "fide-id":
        entered.sort(key=lambda it: (not it.fide_id, it.fide_id.zfill(20)))
    return entered


def is_seeded(event: Tournament, rules: OrderOfEquals | None = None) -> bool:
    return seeding(event, rules) == [it.id for it in event.entrants.players]


def placed(
    event: Tournament, moving: Collection[PlayerId], rules: OrderOfEquals | None = None
) -> Tournament:
    """These entrants take the places that they earn. The others keep their order."""
    rank = {entrant: place for place, entrant in enumerate(seeding(event, rules))}
    listed, moving = [it.id for it in event.entrants.players], set(moving)
    staying = [entrant for entrant in listed if entrant not in moving]
    ranks = [rank[entrant] for entrant in staying]
    find = bisect if ranks == sorted(ranks) else _least_out_of_order
    keys = {entrant: (place, len(rank)) for place, entrant in enumerate(staying)}
    keys |= {entrant: (find(ranks, rank[entrant]), rank[entrant]) for entrant in moving}
    return in_order(event, sorted(listed, key=keys.__getitem__))


def in_order(event: Tournament, entrants: list[PlayerId]) -> Tournament:
    """The same event, if that is their order already."""
    if entrants == [it.id for it in event.entrants.players]:
        return event
    if event.team_rules:
        return event.replace(teams=unnumbered([event.team(it) for it in entrants]))
    return event.replace(players=unnumbered([event.player(it) for it in entrants]))


def _least_out_of_order(ranks: Sequence[int], rank: int) -> int:
    """For a list that is not in order: an imported one, or one with a late correction."""
    gains = list(accumulate((1 if other < rank else -1 for other in ranks), initial=0))
    return len(ranks) - gains[::-1].index(max(gains))


def unnumbered(listed: Sequence[_Entrant]) -> list[_Entrant]:
    """Once the list changes, the numbers that a file gave make way for the places in it."""
    return [it if it.number is None else it._replace(number=None) for it in listed]


def accelerated(event: Tournament, new: Collection[PlayerId]) -> Tournament:
    """A late entry who ranks among an accelerated group joins it (C.04.7 1.3)."""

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
    """Whether anybody who is in both has other virtual points."""
    if not any(it.acceleration or it.virtual_points for it in (before, after)):
        return False
    old, new = before.entrants, after.entrants
    both = {it.id for it in old.players} & {it.id for it in new.players}
    try:
        was, now = (
            [(both.intersection(stage.players), *stage[1:]) for stage in virtual_points(it)]
            for it in (old, new)
        )
    except InputError:  # which pairing will tell
        return False
    return was != now


def with_same_group(before: Tournament, after: Tournament) -> Tournament:
    """An accelerated group is made before round 1 (C.04.7 1.2).

    So if new numbers, or a change to round 1, would give another, the old one is listed.
    """
    rules = ("acceleration", "virtual_points", "system", "total_rounds", "scoring", "team_rules")
    if not (before.acceleration and before.rounds_paired):
        return after
    if not after.rounds_paired:
        return after.replace(virtual_points=()) if after.virtual_points else after
    is_ruled = any(getattr(before, it) != getattr(after, it) for it in rules)
    if is_ruled or not is_regrouped(before, after):
        return after
    return after.replace(virtual_points=virtual_points(before.entrants))
