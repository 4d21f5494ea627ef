"""What is done about ties beside the tie-breaks: a play-off (C.07 3), lots (4.2), or an order."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from upfloat.model import PlayerId, Tournament
from upfloat.model.points import in_parts, show_points
from upfloat.model.ties import HAND, LOTS, PLAY_OFF, VALUES, Settlement
from upfloat.ranking.encounter import Group
from upfloat.ranking.sheet import Sheet

_HOW: dict[str, str] = {
    PLAY_OFF: "by a play-off",
    VALUES: "by given values",
    HAND: "by hand",
    LOTS: "by lot",
}
_MOST_NAMED = 8


class Settled(NamedTuple):
    groups: list[Group]
    applied: tuple[Settlement, ...] = ()
    lapsed: tuple[Settlement, ...] = ()
    """Made after this round, for a tie that is not there now."""


def settle(sheet: Sheet, groups: list[Group], levels: Sequence[object]) -> Settled:
    """`levels` is what each player is ranked by before any tie-break."""
    due = [it for it in sheet.tournament.ties.settled if it.round == sheet.after]
    if not due:
        return Settled(groups)
    by_level = {key: list(it) for key, it in groupby(filter(None, groups), lambda g: levels[g[0]])}
    applied, lapsed = list[Settlement](), list[Settlement]()
    for each in due:
        places = [sheet.places[player] for player in each.players]
        level, split = levels[places[0]], None
        if max(sheet.scores[place] for place in places) == in_parts(each.points):
            rule = _played_off if each.method == PLAY_OFF else _ordered
            split = rule(by_level.get(level, []), places, each.values)
        if split:
            by_level[level] = split
            applied.append(each)
        else:
            lapsed.append(each)
    return Settled([group for it in by_level.values() for group in it], (*applied,), (*lapsed,))


def _ordered(
    groups: list[Group], places: list[int], values: Sequence[Fraction | None]
) -> list[Group] | None:
    """Only if exactly these are tied."""
    at = next((n for n, group in enumerate(groups) if places[0] in group), None)
    if at is None or set(groups[at]) != set(places):
        return None
    keys = {place: -(values[n] or 0) if values else n for n, place in enumerate(places)}
    parts = groupby(sorted(places, key=keys.__getitem__), keys.__getitem__)
    return [*groups[:at], *(list(part) for _, part in parts), *groups[at + 1 :]]


def _played_off(
    groups: list[Group], places: list[int], values: Sequence[Fraction | None]
) -> list[Group] | None:
    """Its players take the places from the best of theirs. Equal scores keep their order.

    Only if the same players are level, and the same ones are above those who played.
    """
    stood = {place: n for n, group in enumerate(groups) for place in group}
    if stood.keys() != set(places):
        return None
    scored = zip(places, values, strict=True)
    keys = {place: (-value, stood[place]) for place, value in scored if value is not None}
    first = min(stood[place] for place in keys)
    above = places[: next(n for n, place in enumerate(places) if place in keys)]
    if {place for place in places if stood[place] < first} != set(above):
        return None
    parts = groupby(sorted(keys, key=keys.__getitem__), keys.__getitem__)
    rest = ([place for place in group if place not in keys] for group in groups[first:])
    return [*groups[:first], *(list(part) for _, part in parts), *filter(None, rest)]


def drawn(players: Iterable[PlayerId], seed: str) -> tuple[PlayerId, ...]:
    """Each has one lot, whoever else is drawn, so no change to a tie turns two of them round."""
    from hashlib import sha256

    return tuple(sorted(players, key=lambda it: sha256(f"{seed} {it}".encode()).digest()))


def took_part(settlement: Settlement) -> list[PlayerId]:
    values = settlement.values or [Fraction(0)] * len(settlement.players)
    return [it for it, value in zip(settlement.players, values, strict=True) if value is not None]


def notes(event: Tournament, settled: Settled) -> Iterator[str]:
    if not (settled.applied or settled.lapsed):
        return
    listed = (place for group in settled.groups for place in group)
    places = {event.players[place].id: n for n, place in enumerate(listed, 1)}
    spans: dict[str, list[tuple[int, int]]] = {HAND: [], LOTS: []}
    for each in settled.applied:
        own = [places[player] for player in took_part(each)]
        if each.values:
            span = f"Places {min(own)}-{max(own)}"
            yield f"{span} are settled {_HOW[each.method]}: {_named(event, each)}."
        else:
            spans[each.method].append((min(own), max(own)))
    for method, found in spans.items():
        if found:
            listing = ", ".join(f"{first}-{last}" for first, last in sorted(found))
            yield f"Places {listing} are settled {_HOW[method]}."
    for each in settled.lapsed:
        yield (
            f"A tie that was settled {_HOW[each.method]} is no longer the same, "
            f"so that order is not used: {_named(event, each)}."
        )


def _named(event: Tournament, settlement: Settlement) -> str:
    values = [f" with {show_points(it)}" for it in settlement.values if it is not None]
    players = took_part(settlement)
    named = [event.label(it) + "".join(values[n : n + 1]) for n, it in enumerate(players)]
    if len(named) > _MOST_NAMED:
        named[_MOST_NAMED:] = [f"and {len(named) - _MOST_NAMED} more"]
    return "; ".join(named)
