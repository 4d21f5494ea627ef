"""The event's name, its sections and who is in which. A field that is left out stays as it is."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypeVar

from msgspec import UNSET, Meta, UnsetType

from upfloat.desk.actions.attendance import without_entrants
from upfloat.desk.actions.base import Action, Changed, Done, Id, checked_change
from upfloat.desk.event import Event, Section
from upfloat.desk.players import (
    attendance,
    caller_ids,
    entry_list,
    home_teams,
    namesakes,
    schedules,
)
from upfloat.desk.players.details import tidy
from upfloat.desk.players.ids import next_section, retire_sections
from upfloat.desk.records.fide import FideMode
from upfloat.desk.rounds import tables
from upfloat.desk.setup import inheriting
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import ByeKind, Player, PlayerId, Team, Tournament
from upfloat.model.limits import HIGHEST_RATING, MOST_PLAYERS
from upfloat.model.player import is_blank
from upfloat.pairing import entries

_Name = Annotated[str, Meta(max_length=200)]
_Table = Annotated[int, Meta(ge=1, le=MOST_PLAYERS)]
_Entrant = TypeVar("_Entrant", Player, Team)
_MOST_SECTIONS = 100


def tidy_name(typed: str) -> str:
    """Return the name of an event or a section as it is stored. Raise if it is blank."""
    name: str = tidy({"name": "" if is_blank(typed) else typed})["name"]
    return name


def _section_name(event: Event, typed: str, section: int) -> str:
    name = tidy_name(typed)
    if any(
        other.name.casefold() == name.casefold() and other.id != section for other in event.sections
    ):
        raise InputError(
            Message("section-name-taken", "There is a section called {name} already.", name=name)
        )
    return name


def require_room_for_sections(count: int) -> None:
    """Raise if an event cannot have so many sections."""
    if count > _MOST_SECTIONS:
        raise InputError(
            Message(
                "too-many-sections", "An event has at most {most} sections.", most=_MOST_SECTIONS
            )
        )


class RenameEvent(Action, kw_only=True):
    """Change the event's name. Its file and its address stay the same."""

    name: _Name

    def apply(self, event: Event, who: str) -> Done:
        name = tidy_name(self.name)
        return Done(
            event._replace(name=name),
            Message("event-renamed", "The event is now called {name}.", name=name),
        )


class EditSection(Action, kw_only=True):
    """Rename a section, or set the table that its coming rounds start from."""

    section: Id = 1
    name: _Name | UnsetType = UNSET
    first_table: _Table | UnsetType | None = UNSET
    """Null leaves it to the desk: the section has tables that no other section uses."""

    def apply(self, event: Event, who: str) -> Done:
        old = event.section(self.section)
        name = old.name if self.name is UNSET else _section_name(event, self.name, old.id)
        new = old._replace(name=name)
        if self.first_table is not UNSET:
            new = _starting_at(new, self.first_table, is_first=old is event.sections[0])
        changed = event.with_section(new)
        first = tables.first_table(changed, new)
        summary = Message(
            "section-edited",
            "The section is called {name}, and starts at table {table}.",
            name=name,
            table=first,
        )
        notes = _table_notes(changed, new) if self.first_table else []
        if first != tables.first_table(event, old) and old.published:
            notes.append(Message("published-tables-stay", "Published rounds keep their tables."))
        return Done(changed, summary, tuple(notes))


def _starting_at(section: Section, table: int | None, *, is_first: bool = False) -> Section:
    """Return the section with this first table. Table 1 is a choice only for a later section."""
    is_chosen = table == 1 and not is_first
    return section._replace(first_table=table or 1, is_first_table_chosen=is_chosen)


def _table_notes(event: Event, section: Section) -> list[str]:
    """Return what follows for other sections from the first table that this one was given."""
    notes: list[str] = []
    if sharing := tables.in_other_rooms(event, section):
        notes.append(
            Message(
                "sections-share-tables",
                "{section} also starts at table {table}, so the two use the same table numbers. "
                "If they play in one room, leave the first table empty.",
                section=sharing[0].name,
                table=section.first_table,
            )
        )
    if tables.first_table(event, section) != section.first_table:
        notes.append(
            Message(
                "used-tables-skipped",
                "Another section has table {table}. Tables that are in use are skipped.",
                table=section.first_table,
            )
        )
    return notes


class AddSection(Action, kw_only=True):
    """Add an empty section with the rules and details of `section`."""

    section: Id = 1
    name: _Name
    first_table: _Table | None = None
    """The section's first table. By default it has tables that no other section uses."""

    def apply(self, event: Event, who: str) -> Done:
        require_room_for_sections(len(event.sections) + 1)
        own = next_section(event)
        name = _section_name(event, self.name, own)
        section = inheriting.empty_like(event.section(self.section), own, name)
        section = _starting_at(section, self.first_table)
        if any(other.fide_mode is not None for other in event.sections):
            section = section._replace(fide_mode=FideMode())
        added = event.with_section(section)
        notes = _table_notes(added, section) if self.first_table else []
        return Done(
            added,
            Message("section-added", "The section {name} has been added.", name=name),
            tuple(notes),
        )


class RemoveSection(Action, kw_only=True):
    """Remove a section that has no rounds, with whoever is in it. The last one stays."""

    section: Id

    def apply(self, event: Event, who: str) -> Done:
        gone = event.section(self.section)
        if event.paired_sections == (gone,):
            raise InputError(
                Message("last-section-stays", "The only section of an event cannot be removed.")
            )
        if gone.tournament.rounds_paired:
            raise InputError(
                Message(
                    "section-has-rounds",
                    "This section cannot be removed, because it has published rounds.",
                )
            )
        count = len(gone.tournament.entrants.players)
        note = Message.plural(
            "entries-removed-with-section",
            "Its {count} entry is removed with it.",
            "Its {count} entries are removed with it.",
            count,
        )
        left = event._replace(
            sections=tuple(section for section in event.sections if section is not gone)
        )
        summary = Message("section-removed", "The section {name} has been removed.", name=gone.name)
        return Done(retire_sections(event, left), summary, (note,) if count else ())


class MovedSections(NamedTuple):
    """Two sections after some entrants have gone from the one to the other."""

    left: Section
    joined: Section
    now: dict[PlayerId, PlayerId]
    """The new id of each who moved, by the old one."""
    summary: str
    notes: tuple[str, ...]


class MovePlayers(Action, kw_only=True):
    """Move players, or in a team event teams, that have not been paired to another section.

    They get new ids there, and keep their check-in, byes and fixed tables. Those who are kept
    apart and move together stay apart. A re-entry stays linked to the entry that was given up.
    """

    section: Id = 1
    to: Id
    players: Annotated[tuple[Id, ...], Meta(max_length=MOST_PLAYERS)] = ()
    below: Annotated[int, Meta(ge=1, le=HIGHEST_RATING)] | None = None
    """A rating: all who are rated below it move too, and so do the unrated."""
    everybody: bool = False
    withdraw_paired: bool = False
    """Whether players who have been paired move too. They are withdrawn, and their games stay."""

    def apply(self, event: Event, who: str) -> Done:
        source, target = event.section(self.section), event.section(self.to)
        move = self.carry_out(source, target)
        event = event.with_section(move.left).with_section(move.joined)
        if not source.tournament.team_rules:
            event = schedules.with_links_after_move(event, source, target.id, move.now)
        return Done(event, move.summary, move.notes)

    def carry_out(self, source: Section, target: Section) -> MovedSections:
        """Return the two sections after the move, without any links between entries."""
        old = source.tournament
        if not entry_list.are_alike(source, target):
            raise InputError(
                Message(
                    "move-needs-like-section",
                    "Choose a different section. Teams can move only to a team section, and "
                    "players only to an individual one.",
                )
            )
        source.require_unfinished()
        target.require_unfinished()
        ids = self._moving_ids(old)
        if source.caller_ids:
            target = caller_ids.with_room(target, len(ids) if old.team_rules else 0)
        if old.team_rules:
            teams = [_ready_to_move(old.team(entrant), old) for entrant in ids]
            members = [old.player(player) for team in teams for player in team.players]
            left = checked_change(source, entry_list.without_teams(source, ids), "")
            joined, new = entry_list.with_teams(target, teams, members)
            summary = Message.plural(
                "teams-moved",
                "{count} team moves from {source} to {target}.",
                "{count} teams move from {source} to {target}.",
                len(ids),
                source=source.name,
                target=target.name,
            )
        else:
            left, players = self._leaving(source, ids)
            joined, new = entry_list.with_players(target, players)
            summary = Message.plural(
                "players-moved",
                "{count} player moves from {source} to {target}.",
                "{count} players move from {source} to {target}.",
                len(ids),
                source=source.name,
                target=target.name,
            )
        joined = entry_list.with_ratings_from(source, joined, ids, new)
        joined = caller_ids.carried_over(source, joined, ids, new)
        now = dict(zip(ids, new, strict=True))
        joined = home_teams.carried_over(source, target, _with_bookings(source, joined, now), now)
        joined, lost = inheriting.with_conditions_from(source, joined, now)
        notes = [*left.notes, *checked_change(target, joined, "").notes]
        notes += [*lost, *namesakes.warnings(joined.tournament.entrants, new)]
        if target.tournament.rounds_paired and not _has_points_for_byes(joined.tournament, new):
            notes.append(
                Message(
                    "moved-as-late-entries",
                    "They are late entries there, with no points for the rounds so far.",
                )
            )
        return MovedSections(left.section, joined, now, summary, (*dict.fromkeys(notes),))

    def _leaving(self, source: Section, ids: Sequence[PlayerId]) -> tuple[Changed, list[Player]]:
        """Return the section that these players have left, and their entries for the new one."""
        event = source.tournament
        paired = entry_list.who_played(event) & set(ids) if self.withdraw_paired else set()
        players = [_ready_to_move(event.player(player), event) for player in ids]
        still_in = [
            player.id
            for player in players
            if player.id in paired
            and (player.last_round is None or player.last_round > event.rounds_paired)
        ]
        left = without_entrants(
            source, still_in, [player for player in ids if player not in paired]
        )
        return left, [
            player._replace(last_round=None) if player.id in paired else player
            for player in players
        ]

    def _moving_ids(self, event: Tournament) -> Sequence[PlayerId]:
        chosen = {event.entrants.player(entrant).id for entrant in self.players}
        limit = HIGHEST_RATING + 1 if self.everybody else self.below or 0
        chosen.update(
            player.id for player in entry_list.movable(event) if (player.rating or 0) < limit
        )
        if not chosen:
            raise InputError(
                Message("nobody-to-move", "Select at least one name that can be moved.")
            )
        return [player.id for player in event.entrants.players if player.id in chosen]


def _ready_to_move(entrant: _Entrant, event: Tournament) -> _Entrant:
    """Return the entrant free to play at once elsewhere, unless they are expected only later."""
    is_due = entrant.first_round <= entries.entry_round(event)
    return entrant._replace(first_round=1) if is_due else entrant


def _has_points_for_byes(event: Tournament, ids: Sequence[PlayerId]) -> bool:
    """Return whether any of these entrants has a bye that scores in the rounds so far."""
    moved, played = set(ids), event.entrants.rounds[: event.rounds_paired]
    byes = (bye for round_ in played for bye in round_.byes if bye.player in moved)
    return any(bye.kind is not ByeKind.ZERO_POINT for bye in byes)


def _with_bookings(source: Section, joined: Section, now: dict[PlayerId, PlayerId]) -> Section:
    """Return the section with the byes and check-in of those who moved to it.

    Whoever has been paired starts again with no points, so their past byes stay behind.
    """
    old, event = source.tournament, joined.tournament
    first = max(old.rounds_paired + 1, entries.entry_round(event))
    paired = entry_list.who_played(old.entrants)
    for is_paired in False, True:
        movers = {was: new for was, new in now.items() if (was in paired) == is_paired}
        event = entries.with_byes_carried(old, event, movers, with_past=not is_paired)
    here = [new for was, new in now.items() if source.checked_in.get(was) == first]
    barred = (
        *joined.no_half_byes,
        *(now[entrant] for entrant in source.no_half_byes if entrant in now),
    )
    joined = joined._replace(tournament=event, no_half_byes=barred)
    return attendance.with_checked_in(joined, here) if here else joined
