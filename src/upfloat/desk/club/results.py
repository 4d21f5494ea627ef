"""The club's events as they stand now, with who is who in each. Every total starts from here."""

from collections.abc import Mapping
from typing import NamedTuple

from upfloat.desk.club.matching import MemberLinks, links_in
from upfloat.desk.club.records import Club, ClubEvent
from upfloat.desk.errors import InBinError, NotFoundError
from upfloat.desk.event import Event
from upfloat.desk.storage.folder import Folder
from upfloat.errors import UpfloatError
from upfloat.messages import Message, template

_TOO_MANY_FOR_CHANCE = 10
"""Two events are taken for copies if their games are the same, and at least this many."""


class CountedEvent(NamedTuple):
    """One of the club's events, read from its file."""

    id: int
    name: str
    """Its name in the folder, which is also in its address."""
    event: Event
    links: MemberLinks
    created: str
    """When its file was made, as the history has it."""
    published: Mapping[tuple[int, int], str]
    """When each round was published at the desk, by section and round."""

    @property
    def day(self) -> str:
        """Its first day, or else the day on which it was created, in ISO form."""
        day = self.event.sections[0].tournament.details.start.day
        return day.isoformat() if day else self.created[:10]


class ClubResults(NamedTuple):
    """The club's events. Show no total that needs one that is missing or has questions."""

    club: Club
    events: dict[int, CountedEvent]
    """Those that could be read, by their ids in the club."""
    missing: dict[int, str]
    """For each of the others, the message that says why not, and what to do."""

    @property
    def is_complete(self) -> bool:
        """Whether every event was read, and it is known who everybody in them is."""
        return not (self.missing or any(own.links.questions for own in self.events.values()))


def read_results(folder: Folder, club: Club) -> ClubResults:
    """Return the club's events, as the folder has them now."""
    events, missing = dict[int, CountedEvent](), dict[int, str]()
    for event_id, counted in club.events.items():
        try:
            file = folder.open(counted.name)
            event, times = file.state().event, (file.entry(1).time, file.publication_times())
        except UpfloatError as error:
            missing[event_id] = _why_missing(counted, error)
            continue
        twins = [other for other in events.values() if _is_copy(other.event, event)]
        if event.lots != counted.lots:
            missing[event_id] = _why_missing(counted, None)
        elif twins:
            missing[event_id] = Message(
                "club-event-twice",
                "{event} and {other} are copies of one event, so their games would count twice. "
                "Stop counting one of them.",
                event=event.name,
                other=twins[0].event.name,
            )
        else:
            links = links_in(club, counted, event)
            events[event_id] = CountedEvent(event_id, counted.name, event, links, *times)
    return ClubResults(club, events, missing)


def _is_copy(one: Event, other: Event) -> bool:
    """Return whether one event was copied from the other with games, or both are from one file."""
    if one.lots and one.lots == other.lots:
        return bool(_games_of(one, 1) & _games_of(other, 1))
    if [len(own.tournament.players) for own in one.sections] != [
        len(own.tournament.players) for own in other.sections
    ]:
        return False
    games = _games_of(one)
    return len(games) >= _TOO_MANY_FOR_CHANCE and games == _games_of(other)


def _games_of(event: Event, last_round: int | None = None) -> set[tuple[object, ...]]:
    """Return the round and the names of each game up to a round. Of a whole event, also results."""
    return {
        (
            number,
            *(section.tournament.player(side).name for side in game.sides),
            None if last_round else game.result,
        )
        for section in event.sections
        for number, played in enumerate(section.tournament.rounds[:last_round], 1)
        for game in played.games
    }


def _why_missing(counted: ClubEvent, error: UpfloatError | None) -> Message:
    if error and not isinstance(error, NotFoundError):
        return Message(
            "club-event-unreadable",
            "The event {event} cannot be read. {reason}",
            event=counted.title,
            reason=error.message,
        )
    text = (
        template("The event {event} is in the bin. Restore it, or stop counting it for the club.")
        if isinstance(error, InBinError)
        else template(
            "The event {event} is missing. Open its file or restore it, or stop counting it for "
            "the club."
        )
    )
    return Message("club-event-missing", text, event=counted.title)
