"""A club's grand prix as its events stand now, or else what keeps it from being worked out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from upfloat.desk.club.records import Club, Member
from upfloat.desk.club.results import ClubResults, CountedEvent, read_results
from upfloat.desk.errors import NotFoundError
from upfloat.desk.event import Event, Section
from upfloat.desk.hall.short_names import shortened
from upfloat.desk.records.grand_prix import GrandPrixSetup, GrandPrixStage
from upfloat.desk.standings.series import is_final
from upfloat.desk.storage.folder import Folder
from upfloat.errors import InputError
from upfloat.messages import Message, some_of
from upfloat.model import Player
from upfloat.ranking.grand_prix import GrandPrix, GrandPrixTable, grand_prix
from upfloat.ranking.grand_prix.events import GrandPrixEvent


class ClubGrandPrix(NamedTuple):
    """A grand prix with its standings, or with the problems that leave it without any."""

    setup: GrandPrixSetup
    events: tuple[Event, ...]
    """Those that could be read, the earliest first."""
    standings: GrandPrix | None
    problems: tuple[str, ...] = ()
    guests: tuple[str, ...] = ()
    """The names of the players of finished events who are no members, and so are not listed."""

    @property
    def has_short_names(self) -> bool:
        """Whether names are shortened in public. One event that shortens them is enough."""
        return self.setup.short_names or any(event.hall.short_names for event in self.events)

    def complete(self) -> GrandPrix:
        """Return the standings. Raise `InputError` with the problems if there are none."""
        if self.standings is None:
            raise InputError(*self.problems)
        return self.standings

    def public(self) -> GrandPrix | None:
        """Return the standings that anybody may see. The categories lose their notes."""
        if self.standings is None:
            return None
        people = [row.player for row in self.standings.tables[0].rows]
        names = {player.id: player.name for player in sorted(people)}
        if self.has_short_names:
            names = shortened(names)
        shown = {
            player.id: Player(player.id, names[player.id], club=player.club) for player in people
        }
        tables = (
            GrandPrixTable(
                table.category,
                tuple(row._replace(player=shown[row.player.id]) for row in table.rows),
            )
            for table in self.standings.tables
        )
        return self.standings._replace(tables=tuple(tables))


def setup_of(club: Club, grand_prix_id: int) -> GrandPrixSetup:
    """Return the setup of a grand prix. Raise `NotFoundError` if the club has none with this id."""
    if grand_prix_id not in club.grands_prix:
        raise NotFoundError(
            Message("no-such-grand-prix", "There is no such grand prix. It may have been removed.")
        )
    return club.grands_prix[grand_prix_id]


def date_order(counted: CountedEvent) -> tuple[str, str, str]:
    """Return the key that sorts events by their first day, or else by when they were created."""
    return counted.day, counted.created, counted.event.name


def work_out(folder: Folder, club: Club, setup: GrandPrixSetup) -> ClubGrandPrix:
    """Return the grand prix. An unfinished event is left out, but any doubt leaves no totals."""
    needed = {stage.event for stage in setup.stages} & club.events.keys()
    results = read_results(folder, club._replace(events={key: club.events[key] for key in needed}))
    found = results.events
    stages = sorted(
        (stage for stage in setup.stages if stage.event in found),
        key=lambda stage: date_order(found[stage.event]),
    )
    without = ClubGrandPrix(setup, tuple(found[stage.event].event for stage in stages), None)
    problems = (problem for stage in setup.stages for problem in _problems(stage, results))
    if unique := tuple(dict.fromkeys(problems)):
        return without._replace(problems=unique)
    members = club.current()
    events = [_as_event(stage, found[stage.event], members) for stage in stages]
    try:
        standings = grand_prix(events, setup.rules, provisional=True)
    except InputError as error:
        return without._replace(problems=error.problems)
    guests = {name for stage in stages for name in _guests(stage, found[stage.event])}
    return without._replace(standings=standings, guests=tuple(sorted(guests)))


def _sections(stage: GrandPrixStage, event: Event) -> Sequence[Section]:
    if stage.section is None:
        return event.sections_in_use
    return [section for section in event.sections if section.id == stage.section]


def _problems(stage: GrandPrixStage, results: ClubResults) -> Iterator[str]:
    """Yield what makes the results of a stage uncertain."""
    counted = results.events.get(stage.event)
    if counted is None:
        yield results.missing.get(stage.event) or Message(
            "grand-prix-event-dropped",
            "{event} no longer counts for the club. Undo that, or take it out of this grand prix.",
            event=stage.title,
        )
        return
    sections = _sections(stage, counted.event)
    if not sections:
        yield Message(
            "grand-prix-section-removed",
            "A section of {event} has been removed. Undo that, or take it out of this grand prix.",
            event=counted.event.name,
        )
    ids = {section.id for section in sections}
    doubts = [question for question in counted.links.questions if question.section in ids]
    if doubts and all(map(is_final, sections)):
        yield Message(
            "grand-prix-question",
            "It is not certain who these players of {event} are: {names:semicolons}. Say who they "
            "are on the page Club events.",
            event=counted.event.name,
            names=some_of([question.player.name for question in doubts]),
        )


def _as_event(
    stage: GrandPrixStage, counted: CountedEvent, members: Mapping[int, Member]
) -> GrandPrixEvent:
    sections, name = _sections(stage, counted.event), counted.event.name
    if stage.section is not None:
        name = Message(
            "name-event-section", "{event}, {section}", event=name, section=sections[0].name
        )
    people = {
        (place, player.id): _person(member_id, members[member_id].player, player)
        for place, section in enumerate(sections)
        for player in section.tournament.players
        if (member_id := counted.links.members.get((section.id, player.id), 0)) in members
    }
    tournaments = [section.tournament for section in sections]
    return GrandPrixEvent(name, tournaments, stage.weight, people, all(map(is_final, sections)))


def _person(member_id: int, member: Player, entered: Player) -> Player:
    """Return a member as they were at an event. What never changes is taken from the list."""
    return Player(
        member_id,
        member.name,
        entered.rating,
        federation=entered.federation or member.federation,
        club=entered.club or member.club,
        birth=member.birth or entered.birth,
        sex=member.sex or entered.sex,
        grade=entered.grade or member.grade,
        category=entered.category or member.category,
    )


def _guests(stage: GrandPrixStage, counted: CountedEvent) -> Iterator[str]:
    for section in filter(is_final, _sections(stage, counted.event)):
        for player in section.tournament.players:
            if (section.id, player.id) not in counted.links.members and not player.is_house:
                yield player.name
