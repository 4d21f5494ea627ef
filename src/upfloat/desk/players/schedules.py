"""Which sections take re-entries or can merge, and who has an entry in two schedules."""

from collections.abc import Iterable, Iterator, Mapping

from upfloat.desk.event import Event, Section
from upfloat.desk.fide import mode
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import Forbidden, PlayerId
from upfloat.model.checks import require
from upfloat.model.reentries import abandoned_entries, earlier_entries
from upfloat.pairing import reentering

_NOT_IN_FIDE_MODE = Message(
    "schedules-in-fide-mode", "FIDE mode allows neither re-entries nor merging sections."
)


def require_open_to_reentries(section: Section) -> None:
    """Raise `InputError` unless an entry can be given up, or begun again, in this section."""
    section.require_unfinished()
    section.require_paired_normally()
    reentering.require_takes_reentries(section.tournament)
    if mode.is_on(section):
        raise InputError(_NOT_IN_FIDE_MODE)


def require_may_reenter(event: Event, section: Section, player: PlayerId) -> None:
    """Raise `InputError` unless the player may give up this entry."""
    require_open_to_reentries(section)
    reentering.require_may_reenter(section.tournament, player)
    for other in event.paired_sections:
        if (section.id, player) in other.entered_from.values():
            raise InputError(
                Message(
                    "re-entered-elsewhere",
                    "{name} has already re-entered in {section}.",
                    name=section.tournament.named(player),
                    section=other.name,
                )
            )


def left_for_others(event: Event, section: Section) -> set[PlayerId]:
    """Return the section's entries that were given up for a re-entry in another section."""
    links = (link for other in event.paired_sections for link in other.entered_from.values())
    return {old for origin, old in links if origin == section.id}


def moved_away(event: Event, section: Section) -> set[PlayerId]:
    """Return the section's withdrawn entries whose players have a later entry in another one."""
    former = {
        old
        for other in event.paired_sections
        if other.id != section.id
        for earlier in other.former_ids.values()
        for origin, old in earlier
        if origin == section.id
    }
    entered = (player.id for player in section.tournament.players if player.id in former)
    return {entry for entry in entered if reentering.is_withdrawn(section.tournament, entry)}


def reentry_choices(event: Event, section: Section, player: PlayerId) -> list[Section]:
    """Return the sections in which the player could start again, their own first."""
    found = []
    for other in sorted(event.sections, key=lambda other: other is not section):
        try:
            require_may_reenter(event, section, player)
            require_open_to_reentries(other)
        except InputError:
            continue
        if other.tournament.rounds_paired != other.tournament.total_rounds:
            found.append(other)
    return found


def require_abandoned_stay_out(event: Event, changed: Section) -> None:
    """Raise `InputError` if the changed section has an entry back that was given up."""
    now, before = changed.tournament, event.section(changed.id).tournament
    given_up = abandoned_entries(now) | left_for_others(event, changed)
    last_rounds = {entry.id: entry.last_round for entry in before.players} if given_up else {}
    require(
        Message(
            "abandoned-entry-returns",
            "{name} gave up this entry and re-entered. Use the new entry, or undo the re-entry.",
            name=now.named(entry.id),
        )
        for entry in (now.players if given_up else ())
        if entry.id in given_up
        and (left_after := last_rounds.get(entry.id)) is not None
        and (entry.last_round is None or entry.last_round > left_after)
    )


def with_old_opponents_barred(event: Event, section_id: int) -> Event:
    """Return the event with a section's re-entries kept from those whom they played in it (28S1).

    The pairing system sees to that for linked entries. Those of a player who came back by way of
    another schedule are linked only when that one merges, so they need firm rules.
    """
    section = event.section(section_id)
    tournament = section.tournament
    given_up = abandoned_entries(tournament) | left_for_others(event, section)
    coming = tournament.rounds_paired + 1
    barred = {frozenset(rule.players) for rule in tournament.forbidden if rule.holds_in(coming)}
    rules = []
    for entry in tournament.players:
        if entry.id in given_up:
            continue
        first = [entry.id, *earlier_entries(tournament, entry.id)][-1]
        old = {own for home, own in _entries_before(event, section, first) if home == section_id}
        games = [game for played in tournament.rounds for game in played.games] if old else []
        rules += [
            Forbidden((entry.id, opponent), coming)
            for game in games
            if not (old.isdisjoint(game.sides) or game.result.is_forfeit)
            for opponent in set(game.sides) - given_up
            if frozenset((entry.id, opponent)) not in barred
        ]
    if not rules:
        return event
    return event.with_section(
        section.changed(forbidden=(*tournament.forbidden, *dict.fromkeys(rules)))
    )


def _entries_before(
    event: Event, section: Section, entry: PlayerId
) -> Iterator[tuple[int, PlayerId]]:
    """Yield the section and id of each entry that led to one made from another schedule."""
    sections = {own.id: own for own in event.paired_sections}
    while (link := section.entered_from.get(entry)) and link[0] in sections:
        section, entry = sections[link[0]], link[1]
        if all(player.id != entry for player in section.tournament.players):
            return
        own = [entry, *earlier_entries(section.tournament, entry)]
        yield from ((section.id, earlier) for earlier in own)
        entry = own[-1]


def merging_problems(source: Section, target: Section) -> Iterator[Message]:
    """Yield the reason why the one section cannot be merged into the other, if there is one."""
    both = source, target
    if source is target or source.is_empty or any(section.is_extra for section in both):
        yield Message("merge-needs-two", "Choose two different sections that have players.")
    elif any(section.is_finished or section.sent for section in both):
        yield Message(
            "merge-too-late", "A section that is finished or reported for rating cannot merge."
        )
    elif any(mode.is_on(section) or section.late_corrections for section in both):
        yield _NOT_IN_FIDE_MODE
    elif any(section.disputes for section in both):
        yield Message(
            "merge-with-dispute", "A board has two different results. Choose the correct one first."
        )
    else:
        yield from reentering.merging_problems(target.tournament, source.tournament)


def reentries_between(
    source: Section, target: Section, now: Mapping[PlayerId, PlayerId]
) -> list[tuple[PlayerId, PlayerId]]:
    """Return each entry that was given up for one in the other section, with that one.

    `now` has the id that each player of `source` gets in `target`.
    """
    return [(old, now[new]) for old, new in _restarted_in(source, target)] + [
        (now[old], new) for old, new in _restarted_in(target, source)
    ]


def _restarted_in(section: Section, origin: Section) -> list[tuple[PlayerId, PlayerId]]:
    """Return each entry of `origin` that was given up for one in `section`, with that one.

    Where re-entries are taken, a player who was moved after playing has re-entered too.
    """
    left, links = origin.tournament, section.entered_from
    entered = {player.id for player in left.players}
    later = {old: new for new, (home, old) in links.items() if home == origin.id and old in entered}
    movable = entered - abandoned_entries(left) if reentering.takes_reentries(left) else ()
    for player in section.tournament.players:
        if player.reentry_of is None and player.id not in links:
            former = section.former_ids.get(player.id, ())
            old = next((old for home, old in former if home == origin.id and old in movable), None)
            if old is not None and reentering.is_withdrawn(left, old):
                later.setdefault(old, player.id)
    return list(later.items())


def with_links_after_move(
    event: Event, source: Section, target: int, now: Mapping[PlayerId, PlayerId]
) -> Event:
    """Return the event in which those who were moved have the links that they had in `source`.

    Only those who had not played are affected, since the others leave their entries behind. Raise
    `InputError` if somebody would have two entries in one section without having re-entered.
    """
    staying = {player.id for player in event.section(source.id).tournament.players}
    gone = {old: new for old, new in now.items() if old not in staying}
    joined, links = event.section(target), dict(source.entered_from)
    for player in source.tournament.players:
        if player.reentry_of in staying:
            links[player.id] = source.id, player.reentry_of
    _require_no_entry_yet(source, joined, [old for old in now if old not in links])
    for old, new in gone.items():
        if old in links and links[old][0] == target:
            earlier = [links[old][1], *earlier_entries(joined.tournament, links[old][1])]
            linked = reentering.with_entries_linked(joined.tournament, [*reversed(earlier), new])
            joined = joined._replace(tournament=linked)
    event = with_links_moved(
        event.with_section(joined), source._replace(entered_from=links), target, gone
    )
    return event if links.keys().isdisjoint(gone) else with_old_opponents_barred(event, target)


def _require_no_entry_yet(source: Section, target: Section, ids: Iterable[PlayerId]) -> None:
    """Raise `InputError` if one of these players was moved out of `target` after playing there."""
    entered = {(target.id, player.id) for player in target.tournament.players}
    require(
        Message(
            "moved-back-to-own-entry",
            "{name} has already played in {section}. Withdraw them here, and press “Return to the "
            "event” on their page there, so that they keep their games.",
            name=source.tournament.shown_name(player),
            section=target.name,
        )
        for player in ids
        if not entered.isdisjoint(source.former_ids.get(player, ()))
    )


def with_links_moved(
    event: Event, source: Section, target: int, now: Mapping[PlayerId, PlayerId]
) -> Event:
    """Return the event with the links to and from some entries of `source` on their new ones."""

    def is_moved(section_id: int, entry: PlayerId) -> bool:
        return section_id == source.id and entry in now

    for section in event.sections:
        links = dict(section.entered_from)
        if section.id == target:
            links |= {now[new]: link for new, link in source.entered_from.items() if new in now}
        links = {
            new: (target, now[old]) if is_moved(origin, old) else (origin, old)
            for new, (origin, old) in links.items()
        }
        kept = {new: link for new, link in links.items() if link[0] != section.id}
        former_ids = {
            player: (*ids, *((target, now[old]) for home, old in ids if is_moved(home, old)))
            for player, ids in (section.former_ids.items() if section.id != target else ())
        }
        event = event.with_section(
            section._replace(entered_from=kept, former_ids=former_ids or section.former_ids)
        )
    return event


def share_reentries(one: Section, other: Section) -> bool:
    """Return whether somebody gave up an entry in one of the sections to start in the other."""
    return bool(_restarted_in(one, other) or _restarted_in(other, one))
