"""An event as a set of facts, each a row of its file. An action is the facts that it changes.

So the history has every old and new value, and one undo serves every action.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from upfloat.desk.event import Event, Section
from upfloat.desk.storage.desk_codecs import EVENT, NUMBER, SECTION, FactPerItem, FactPerRound
from upfloat.formats import model_codecs
from upfloat.formats.codec import Codec, ListCodec, RecordCodec, UnknownKeyError, decode, encode
from upfloat.formats.model_codecs import TOURNAMENT
from upfloat.model import PlayerId, Result, Round, Tournament
from upfloat.model.tournament import with_round


class Key(NamedTuple):
    """The place of a fact in an event."""

    section: int
    """0 for the event as a whole."""
    kind: str
    round: int
    item: int
    """An id, or a board's or a match's place in its round. It is 0 where there is only one.

    The games of a match go by White's id, since it is the line-ups that order them.
    """


class FactChange(NamedTuple):
    """A change to one fact. The values are JSON, or None where there is no such fact."""

    key: Key
    old: str | None
    new: str | None


ORDERS = {"player": "player_order", "team": "team_order"}
_LISTS = {"player": "players", "team": "teams"}
_IN_ROUNDS = {"game": "games", "match": "matches", "bye": "byes", "team_bye": "team_byes"}
_IN_ROUNDS |= {"absence": "absences"}
_SETTINGS = {
    kind: attribute
    for kind, attribute in TOURNAMENT.attributes.items()
    if kind not in ("players", "teams", "rounds")
}
"""The attribute of a tournament that each of these kinds stores."""
_MAPPINGS = {
    key.name: key.codec for key in SECTION.keys.values() if isinstance(key.codec, FactPerItem)
}
BY_ITEM = [kind for kind, codec in _MAPPINGS.items() if not isinstance(codec, FactPerRound)]
_OF_SECTION = {kind: name for kind, name in SECTION.attributes.items() if kind not in _MAPPINGS}

KINDS: dict[str, Codec] = {
    **{key.name: key.codec for key in (*EVENT.keys.values(), *SECTION.keys.values())},
    **{kind: mapping.value for kind, mapping in _MAPPINGS.items()},
    **{kind: TOURNAMENT.keys[attribute].codec for kind, attribute in _SETTINGS.items()},
    **dict.fromkeys(ORDERS.values(), ListCodec(NUMBER)),
    "player": model_codecs.PLAYER,
    "team": model_codecs.TEAM,
    "game": model_codecs.GAME,
    "match": model_codecs.MATCH,
    "bye": model_codecs.BYE,
    "team_bye": model_codecs.TEAM_BYE,
    "absence": model_codecs.ABSENCE,
}
"""Every kind of fact that this version knows, with the codec of its value."""
_BLANK = Tournament([])

_Facts = dict[tuple[Any, ...], object]


def changes(before: Event | None, after: Event) -> list[FactChange]:
    """Return the facts that differ between two events.

    Only what differs is looked into, so that one result costs little in a large event.
    """
    old, new = _of_event(before) if before else {}, _of_event(after)
    earlier = {section.id: section for section in (before.sections if before else ())}
    later = {section.id: section for section in after.sections}
    for section_id in earlier.keys() | later.keys():
        for facts, section, other in (old, earlier, later), (new, later, earlier):
            if section_id in section and section[section_id] is not other.get(section_id):
                facts.update(_of_section(section[section_id], other.get(section_id)))
    return [
        FactChange(Key(*key), _stored(key[1], old.get(key)), _stored(key[1], new.get(key)))
        for key in sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))
    ]


def _of_event(event: Event) -> _Facts:
    return dict(_single_facts(0, event, EVENT, EVENT.attributes))


def _single_facts(
    section_id: int, holder: object, codec: RecordCodec[Any], attributes: Mapping[str, str]
) -> Iterator[tuple[tuple[Any, ...], object]]:
    """Yield a fact for each of these attributes, given by kind, unless it has its default."""
    for kind, attribute in attributes.items():
        if (value := getattr(holder, attribute)) != codec.defaults.get(attribute, ...):
            yield (section_id, kind, 0, 0), value


def _of_section(
    section: Section, other: Section | None
) -> Iterator[tuple[tuple[Any, ...], object]]:
    """Yield a section's facts, but for defaults and what it shares with the other section."""
    at, own, shared = section.id, section.tournament, other.tournament if other else _BLANK
    yield from _single_facts(at, section, SECTION, _OF_SECTION)
    yield from _single_facts(at, own, TOURNAMENT, _SETTINGS)
    for kind in _MAPPINGS:
        is_by_item = kind in BY_ITEM
        for number, value in getattr(section, SECTION.attributes[kind]).items():
            yield ((at, kind, 0, number) if is_by_item else (at, kind, number, 0)), value
    for kind, name in _LISTS.items():
        if (listed := getattr(own, name)) != getattr(shared, name):
            yield (at, ORDERS[kind], 0, 0), tuple(entrant.id for entrant in listed) or None
            yield from (((at, kind, 0, entrant.id), entrant) for entrant in listed)
    for number, this_round in enumerate(own.rounds, 1):
        for kind, name in _IN_ROUNDS.items() if this_round is not shared.round(number) else ():
            for place, value in enumerate(getattr(this_round, name), 1):
                if kind in ("bye", "team_bye", "absence"):
                    yield (at, kind, number, value.player), value
                else:
                    is_board = kind == "game" and own.team_rules
                    yield (at, kind, number, value.white if is_board else place), value


def in_stored_order(event: Event, made: Iterable[FactChange]) -> Event:
    """Return the event with the changed rounds in the order in which they will be read back.

    Byes, and the games of matches, are stored by id. Otherwise an undo would move them.
    """
    touched = {
        (key.section, key.round) for key, _old, new in made if new and key.kind in _IN_ROUNDS
    }
    for section_id, number in touched:
        section = event.section(section_id)
        this_round = section.tournament.round(number)
        names = ["byes", "team_byes", "absences"]
        names += ["games"] if section.tournament.team_rules else []
        ordered = {name: tuple(sorted(getattr(this_round, name))) for name in names}
        if any(ordered[name] != getattr(this_round, name) for name in names):
            tournament = with_round(section.tournament, number, this_round.replace(**ordered))
            event = event.with_section(section._replace(tournament=tournament))
    return event


def _stored(kind: str, value: object) -> str | None:
    return None if value is None else json.dumps(encode(KINDS[kind], value), ensure_ascii=False)


# An undo, and the hall, read the event again. If its facts did not all fit, none would be found.
@lru_cache(maxsize=2**17)
def value_of(kind: str, stored: str) -> Any:
    """Return the value of a fact. Raises `UnknownKeyError` if a newer Upfloat wrote it."""
    if kind not in KINDS:
        raise UnknownKeyError(kind)
    return decode(KINDS[kind], json.loads(stored))


def is_same(kind: str, first: str | None, second: str | None) -> bool:
    """Say whether two facts have equal values, as a message and its plain sentence have."""
    if first is None or second is None or first == second:
        return first == second
    return bool(value_of(kind, first) == value_of(kind, second))


def event_of(facts: Mapping[Key, str]) -> Event:
    """Return the event that these facts make.

    Raise `InputError` if they make no sound event, or `LookupError` if no whole one.
    """
    sections: dict[int, dict[str, dict[tuple[int, int], Any]]] = {}
    for (section, kind, number, item), stored in sorted(facts.items()):
        sections.setdefault(section, {}).setdefault(kind, {})[number, item] = value_of(kind, stored)
    own = sections.pop(0)
    if not (sections and "event_name" in own and "preset" in own):
        raise LookupError("no event")
    found = tuple(_section(section, kinds) for section, kinds in sections.items())
    event = Event(sections=found, **_single_values(own, EVENT.attributes))
    return event.in_order(event.section_order)


def _single_values(
    kinds: Mapping[str, Mapping[tuple[int, int], Any]], attributes: Mapping[str, str]
) -> dict[str, Any]:
    """Return the values that are stored for these attributes, which are given by kind."""
    return {attribute: kinds[kind][0, 0] for kind, attribute in attributes.items() if kind in kinds}


def caught_up(event: Event, made: Iterable[FactChange]) -> Event | None:
    """Return the event after these changes if they are only such as phones make, or else None.

    Raise as `event_of` does.
    """
    results: dict[tuple[int, int], dict[PlayerId, Result]] = {}
    for (at, kind, number, item), old, new in made:
        if kind not in ("game", "claims", "disputes"):
            return None
        section, value = event.section(at), new and value_of(kind, new)
        if kind == "claims":
            claims = {**section.claims, item: value}
            section = section._replace(
                claims={key: claim for key, claim in claims.items() if claim}
            )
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
    lists: dict[str, Any] = {}
    for kind, name in _LISTS.items():
        order, listed = kinds.get(ORDERS[kind], {}).get((0, 0), ()), kinds.get(kind, {})
        is_misplaced = any(entrant.id != item for (_, item), entrant in listed.items())
        if len(order) != len(listed) or is_misplaced:
            raise LookupError(kind)
        lists[name] = [listed[0, entrant_id] for entrant_id in order]
    rounds: dict[int, dict[str, list[Any]]] = {}
    for kind, name in _IN_ROUNDS.items():
        for (number, _), value in kinds.get(kind, {}).items():
            rounds.setdefault(number, {}).setdefault(name, []).append(value)
    in_order = [Round(**rounds.get(number, {})) for number in range(1, max(rounds, default=0) + 1)]
    mappings: dict[str, Any] = {
        SECTION.attributes[kind]: {
            item if kind in BY_ITEM else number: value
            for (number, item), value in kinds.get(kind, {}).items()
        }
        for kind in _MAPPINGS
    }
    if "section_name" not in kinds:
        raise LookupError("section_name")
    tournament = Tournament(rounds=in_order, **lists, **_single_values(kinds, _SETTINGS))
    return Section(
        id=section, tournament=tournament, **mappings, **_single_values(kinds, _OF_SECTION)
    )


def with_tables_mended(event: Event) -> Event:
    """Return the event of a file with a table for each board, so that every round can be shown.

    `event_of` leaves this out, because an undo must be refused if the tables would not fit.
    """
    return event._replace(sections=tuple(map(_with_a_table_for_each_board, event.sections)))


def _with_a_table_for_each_board(section: Section) -> Section:
    """Return the section with fresh numbers for any round whose stored tables do not fit it."""
    unnumbered, mended = section._replace(published={}), dict(section.published)
    for number, published in section.published.items():
        if 0 < number <= section.tournament.rounds_paired:
            usual = unnumbered.tables(number)
            if list(map(type, published.tables)) != [int] * len(usual):
                mended[number] = published._replace(tables=usual)
    return section._replace(published=mended)
