"""An event as a set of facts, each a row of its file. An action is the facts that it changes.

So the history has every old and new value, and one undo serves every action.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from upfloat.desk.event import Event, Section
from upfloat.model import PlayerId, Result, Round, Tournament
from upfloat.model.frozen import Frozen
from upfloat.model.points import show_points
from upfloat.model.tournament import with_round


class Key(NamedTuple):
    section: int
    """0 for the event as a whole."""
    kind: str
    round: int
    item: int
    """An id, or a board's or a match's place in its round. It is 0 where there is only one.

    The games of a match go by White's id, since it is the line-ups that order them.
    """


class Change(NamedTuple):
    """The values are JSON, or None where there is no such fact."""

    key: Key
    old: str | None
    new: str | None


ORDERS = {"player": "player_order", "team": "team_order"}
_LISTS = {"player": "players", "team": "teams"}
_IN_ROUNDS = {"game": "games", "match": "matches", "bye": "byes", "team_bye": "team_byes"}
_MAPPINGS = [it for it, hint in get_type_hints(Section).items() if get_origin(hint) is Mapping]
BY_ITEM = [it for it in _MAPPINGS if it != "published"]
_SETTINGS = [it for it in Tournament._fields if it not in ("players", "teams", "rounds")]
_OF_SECTION = [it for it in Section._fields[3:] if it not in _MAPPINGS]
_OF_EVENT = Event._fields[3:]
_BLANK = Tournament([])

_Facts = dict[tuple[Any, ...], object]


def changes(before: Event | None, after: Event) -> list[Change]:
    """Only what differs is looked into, so that one result costs little in a large event."""
    old, new = _of_event(before) if before else {}, _of_event(after)
    earlier = {section.id: section for section in (before.sections if before else ())}
    later = {section.id: section for section in after.sections}
    for each in earlier.keys() | later.keys():
        for facts, section, other in (old, earlier, later), (new, later, earlier):
            if each in section and section[each] is not other.get(each):
                facts.update(_of_section(section[each], other.get(each)))
    return [
        Change(Key(*key), _stored(old.get(key)), _stored(new.get(key)))
        for key in sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))
    ]


def _of_event(event: Event) -> _Facts:
    facts: _Facts = {(0, "event_name", 0, 0): event.name, (0, "preset", 0, 0): event.preset}
    for name in _OF_EVENT:
        if (value := getattr(event, name)) != Event._field_defaults[name]:
            facts[0, name, 0, 0] = value
    return facts


def _of_section(
    section: Section, other: Section | None
) -> Iterator[tuple[tuple[Any, ...], object]]:
    """Lists and rounds that it shares with the other are left out. So are defaults."""
    at, own, shared = section.id, section.tournament, other.tournament if other else _BLANK
    yield (at, "section_name", 0, 0), section.name
    for name in _OF_SECTION:
        if (value := getattr(section, name)) != Section._field_defaults[name]:
            yield (at, name, 0, 0), value
    for name in _SETTINGS:
        if (value := getattr(own, name)) != getattr(_BLANK, name):
            yield (at, name, 0, 0), value
    for name in BY_ITEM:
        yield from (((at, name, 0, item), it) for item, it in getattr(section, name).items())
    yield from (((at, "published", number, 0), it) for number, it in section.published.items())
    for kind, name in _LISTS.items():
        if (listed := getattr(own, name)) != getattr(shared, name):
            yield (at, ORDERS[kind], 0, 0), tuple(it.id for it in listed) or None
            yield from (((at, kind, 0, it.id), it) for it in listed)
    for number, held in enumerate(own.rounds, 1):
        for kind, name in _IN_ROUNDS.items() if held is not shared.round(number) else ():
            by_id = kind.endswith("bye") or (kind == "game" and own.team_rules)
            for place, it in enumerate(getattr(held, name), 1):
                yield (at, kind, number, it[0] if by_id else place), it


def in_stored_order(event: Event, made: Iterable[Change]) -> Event:
    """Return the event with the changed rounds in the order in which they will be read back.

    Byes, and the games of matches, are stored by id. Otherwise an undo would move them.
    """
    touched = {
        (key.section, key.round) for key, _old, new in made if new and key.kind in _IN_ROUNDS
    }
    for section_id, number in touched:
        section = event.section(section_id)
        held = section.tournament.round(number)
        names = ["byes", "team_byes", *(["games"] if section.tournament.team_rules else [])]
        ordered = {name: tuple(sorted(getattr(held, name))) for name in names}
        if any(ordered[name] != getattr(held, name) for name in names):
            tournament = with_round(section.tournament, number, held.replace(**ordered))
            event = event.with_section(section._replace(tournament=tournament))
    return event


def _stored(value: object) -> str | None:
    return None if value is None else json.dumps(_plain(value), ensure_ascii=False)


def _plain(value: Any) -> object:
    if isinstance(value, Fraction):
        return show_points(value)
    if isinstance(value, Frozen) or hasattr(value, "_fields"):
        defaults = getattr(value, "_field_defaults", {})
        fields = ((name, getattr(value, name)) for name in value._fields)
        return {name: _plain(it) for name, it in fields if it != defaults.get(name, ...)}
    return [_plain(each) for each in value] if isinstance(value, tuple) else value


def _class_in(hint: Any) -> Any:
    """The named tuple or frozen value that a field's type holds, or Fraction if only points."""
    if hasattr(hint, "_fields") or not (parts := get_args(hint)):
        return hint
    inner = {_class_in(part) for part in parts} - {Ellipsis, type(None)}
    if len(inner) == 1:
        return inner.pop()
    return next((it for it in inner if hasattr(it, "_fields")), None)


@cache
def _classes(holder: type) -> dict[str, Any]:
    return {name: _class_in(hint) for name, hint in get_type_hints(holder).items()}


_BY_KIND = _classes(Tournament) | _classes(Section) | _classes(Event)
_BY_KIND |= {kind: _classes(Tournament)[name] for kind, name in _LISTS.items()}
_BY_KIND |= {kind: _classes(Round)[name] for kind, name in _IN_ROUNDS.items()}


@lru_cache(maxsize=2**14)  # an undo, and the hall, read the event again
def value_of(kind: str, stored: str) -> Any:
    return _built(_BY_KIND.get(kind), json.loads(stored))


def _built(kind: Any, plain: Any) -> Any:
    if kind is Fraction and isinstance(plain, str):
        return Fraction(plain)
    if isinstance(plain, dict):
        classes = _classes(kind)
        return kind(**{field: _built(classes[field], it) for field, it in plain.items()})
    return tuple([_built(kind, each) for each in plain]) if isinstance(plain, list) else plain


def event_of(facts: Mapping[Key, str]) -> Event:
    """Raises `InputError` if they make no sound event, or `LookupError` if no whole one."""
    sections: dict[int, dict[str, dict[tuple[int, int], Any]]] = {}
    for (section, kind, number, item), stored in sorted(facts.items()):
        sections.setdefault(section, {}).setdefault(kind, {})[number, item] = value_of(kind, stored)
    own = sections.pop(0)
    if not sections:
        raise LookupError("no section")
    found = tuple(_section(section, kinds) for section, kinds in sections.items())
    more = {name: own[name][0, 0] for name in _OF_EVENT if name in own}
    return Event(own["event_name"][0, 0], own["preset"][0, 0], found, **more)


def caught_up(event: Event, made: Iterable[Change]) -> Event | None:
    """The event after these changes, if they are only such as phones make. Raises as `event_of`."""
    results: dict[tuple[int, int], dict[PlayerId, Result]] = {}
    for (at, kind, number, item), old, new in made:
        if kind not in ("game", "claims", "disputes"):
            return None
        section, value = event.section(at), new and value_of(kind, new)
        if kind == "claims":
            claims = {**section.claims, item: value}
            section = section._replace(claims={key: it for key, it in claims.items() if it})
        elif kind == "disputes":
            section = section._replace(disputes=value or ())
        elif old and value and value_of(kind, old)._replace(result=value.result) == value:
            results.setdefault((at, number), {})[value.white] = value.result
        else:
            return None
        event = event.with_section(section)
    for (at, number), own in results.items():
        entered = event.section(at).tournament.with_results(number, own)
        event = event.with_section(event.section(at)._replace(tournament=entered))
    return event


def _section(section: int, kinds: dict[str, dict[tuple[int, int], Any]]) -> Section:
    def single(names: Iterable[str]) -> dict[str, Any]:
        return {name: kinds[name][0, 0] for name in names if name in kinds}

    lists: dict[str, Any] = {}
    for kind, name in _LISTS.items():
        order, listed = single([ORDERS[kind]]).get(ORDERS[kind], ()), kinds.get(kind, {})
        if len(order) != len(listed):
            raise LookupError(kind)
        lists[name] = [listed[0, each] for each in order]
    rounds: dict[int, dict[str, list[Any]]] = {}
    for kind, name in _IN_ROUNDS.items():
        for (number, _), value in kinds.get(kind, {}).items():
            rounds.setdefault(number, {}).setdefault(name, []).append(value)
    held = [Round(**rounds.get(number, {})) for number in range(1, max(rounds, default=0) + 1)]
    by_item: dict[str, Any] = {
        name: {item: it for (_, item), it in kinds.get(name, {}).items()} for name in BY_ITEM
    }
    return Section(
        section,
        kinds["section_name"][0, 0],
        Tournament(rounds=held, **lists, **single(_SETTINGS)),
        published={number: it for (number, _), it in kinds.get("published", {}).items()},
        **by_item,
        **single(_OF_SECTION),
    )
