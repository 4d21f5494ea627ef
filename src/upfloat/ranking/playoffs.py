"""What is done about ties beside the tie-breaks: a play-off (C.07 3), lots (4.2), or an order."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from upfloat.messages import Message, some_of, template
from upfloat.model import PlayerId, Tournament
from upfloat.model.points import in_parts
from upfloat.model.ties import HAND, LOTS, PLAY_OFF, VALUES, Settlement
from upfloat.ranking.encounter import Group
from upfloat.ranking.result_table import ResultTable

_SETTLED: dict[str, str] = {
    PLAY_OFF: template("Places {places} are settled by a play-off: {players:semicolons}."),
    VALUES: template("Places {places} are settled by given values: {players:semicolons}."),
    HAND: template("Places {places:commas} are settled by hand."),
    LOTS: template("Places {places:commas} are settled by lot."),
}
_LAPSED: dict[str, str] = {
    PLAY_OFF: template(
        "A tie that was settled by a play-off has changed, so that order is no longer used: "
        "{players:semicolons}."
    ),
    VALUES: template(
        "A tie that was settled by given values has changed, so that order is no longer used: "
        "{players:semicolons}."
    ),
    HAND: template(
        "A tie that was settled by hand has changed, so that order is no longer used: "
        "{players:semicolons}."
    ),
    LOTS: template(
        "A tie that was settled by lot has changed, so that order is no longer used: "
        "{players:semicolons}."
    ),
}


class Settled(NamedTuple):
    """The groups that stay tied, best first, and the settlements that led to them."""

    groups: list[Group]
    applied: tuple[Settlement, ...] = ()
    lapsed: tuple[Settlement, ...] = ()
    """Made after this round, for a tie that is not there now."""


def settle(table: ResultTable, groups: list[Group], levels: Sequence[object]) -> Settled:
    """Split the tied groups by the play-offs, lots and orders made after this round.

    `levels` is what each player is ranked by before any tie-break.
    """
    due = [tie for tie in table.tournament.ties.settled if tie.round == table.after]
    if not due:
        return Settled(groups)
    runs = groupby(filter(None, groups), lambda group: levels[group[0]])
    by_level = {level: list(run) for level, run in runs}
    applied, lapsed = list[Settlement](), list[Settlement]()
    for settlement in due:
        places = [table.places[player] for player in settlement.players]
        level, split = levels[places[0]], None
        if max(table.scores[place] for place in places) == in_parts(settlement.points):
            rule = _played_off if settlement.method == PLAY_OFF else _ordered
            split = rule(by_level.get(level, []), places, settlement.values)
        if split:
            by_level[level] = split
            applied.append(settlement)
        else:
            lapsed.append(settlement)
    return Settled([group for run in by_level.values() for group in run], (*applied,), (*lapsed,))


def _ordered(
    groups: list[Group], places: list[int], values: Sequence[Fraction | None]
) -> list[Group] | None:
    """Put tied players in the given order, or return None unless exactly these are tied."""
    at = next((n for n, group in enumerate(groups) if places[0] in group), None)
    if at is None or set(groups[at]) != set(places):
        return None
    keys = {place: -(values[n] or 0) if values else n for n, place in enumerate(places)}
    parts = groupby(sorted(places, key=keys.__getitem__), keys.__getitem__)
    return [*groups[:at], *(list(part) for _, part in parts), *groups[at + 1 :]]


def _played_off(
    groups: list[Group], places: list[int], values: Sequence[Fraction | None]
) -> list[Group] | None:
    """Return the groups after a play-off, whose players take the places from their best.

    Equal scores keep their order. Return None unless the same players are level, and the same
    ones are above those who played.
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
    """Return the players in the order of their lots.

    Each has one lot, whoever else is drawn, so no change to a tie turns two of them round.
    """
    from hashlib import sha256

    return tuple(sorted(players, key=lambda player: sha256(f"{seed} {player}".encode()).digest()))


def took_part(settlement: Settlement) -> list[PlayerId]:
    """Return those whom a settlement orders, without any who sat out its play-off."""
    values = settlement.values or [Fraction(0)] * len(settlement.players)
    return [
        player
        for player, value in zip(settlement.players, values, strict=True)
        if value is not None
    ]


def notes(event: Tournament, settled: Settled) -> Iterator[Message]:
    """Yield which places are settled and how, and which settlements no longer apply."""
    if not (settled.applied or settled.lapsed):
        return
    listed = (place for group in settled.groups for place in group)
    places = {event.players[place].id: n for n, place in enumerate(listed, 1)}
    spans: dict[str, list[tuple[int, int]]] = {HAND: [], LOTS: []}
    for settlement in settled.applied:
        own = [places[player] for player in took_part(settlement)]
        if settlement.values:
            span, players = f"{min(own)}-{max(own)}", _named(event, settlement)
            yield Message("tie-settled", _SETTLED[settlement.method], places=span, players=players)
        else:
            spans[settlement.method].append((min(own), max(own)))
    for method, found in spans.items():
        if found:
            listing = tuple(f"{first}-{last}" for first, last in sorted(found))
            yield Message("tie-settled", _SETTLED[method], places=listing)
    for settlement in settled.lapsed:
        yield Message(
            "tie-settlement-lapsed", _LAPSED[settlement.method], players=_named(event, settlement)
        )


def _named(event: Tournament, settlement: Settlement) -> tuple[object, ...]:
    """Name the first few who took part, with their scores if they have any."""
    named: list[Message] = [event.named(player).number_first() for player in took_part(settlement)]
    values = [value for value in settlement.values if value is not None]
    for index, value in enumerate(values):
        named[index] = Message(
            "name-player-with-value", "{player} with {value}", player=named[index], value=value
        )
    return some_of(named)
