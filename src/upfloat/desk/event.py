"""An event at the desk, as frozen values. Its players and teams have whole numbers as ids."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from upfloat.desk.errors import NotFoundError
from upfloat.desk.records.fide import FideMode, Incident
from upfloat.desk.records.hall import Claim, Hall
from upfloat.desk.records.ratings import PlayerRatings, RatingRules
from upfloat.desk.records.reporting import Reporting, Sent
from upfloat.desk.records.ties import LateCorrection, Resumed
from upfloat.errors import InputError
from upfloat.language import SOURCE_LANGUAGE
from upfloat.messages import Message
from upfloat.model import Pairing, PlayerId, Tournament
from upfloat.model.limits import LONGEST_TEXT
from upfloat.model.system import system_named

NOTHING: Mapping[Any, Any] = MappingProxyType({})

Seat = tuple[PlayerId, PlayerId]
"""White and Black. In a team event, teams."""


class Draft(NamedTuple):
    """A round that is paired but not published. Nobody else sees it."""

    pairing: Pairing
    basis: str
    """A digest of all that it was paired from, by which it is known to be stale."""
    pins: tuple[Seat, ...] = ()
    pinned_bye: PlayerId | None = None
    resting: PlayerId | None = None
    """The spare player, if the numbers are even without them."""
    by_hand: bool = False
    """Whether it is not the round that the system and the organiser's wishes give."""
    by_wish: bool = False
    """Whether the organiser's wishes to keep players apart changed the system's round."""

    @property
    def named(self) -> set[PlayerId]:
        """The ids of everybody who has a board, a bye or a rest in the draft."""
        seated = (player for board in self.pairing.boards for player in (board.white, board.black))
        named = (*seated, *dict(self.pairing.idle), self.pairing.bye, self.resting)
        return {player for player in named if player is not None}


class Published(NamedTuple):
    """What the desk knows of a round beside its games. An imported round has none."""

    tables: tuple[int, ...]
    """Where each of its games, or matches, is played."""
    by_wish: bool = False
    """Whether the organiser's wishes to keep players apart changed the system's round."""
    by_hand: bool = False
    reason: str = ""
    amended: int = 0
    """How often its boards have been changed since it was published."""
    leaving: tuple[PlayerId, ...] = ()
    """Who had said beforehand that it would be their last."""
    members_leaving: tuple[PlayerId, ...] = ()
    first_boards: tuple[tuple[int, PlayerId, PlayerId], ...] = ()
    """The table, White and Black of each board as it was published. Only set once it is amended."""
    is_spare_absent: bool = False
    """Whether the spare player was marked as absent, and not merely left over."""


class Dispute(NamedTuple):
    """A second result for a game or a match. The first stands until the arbiter settles it."""

    round: int
    white: PlayerId
    black: PlayerId
    is_match: bool
    result: str
    who: str


class Section(NamedTuple):
    """Players who are paired with each other. `tournament` has only the published rounds."""

    id: int
    name: str
    tournament: Tournament
    first_table: int = 1
    spare: PlayerId | None = None
    """Plays only when the numbers are odd."""
    apart: tuple[str | tuple[PlayerId, ...], ...] = ()
    """Wishes, as `steer` takes them. Firm rules are the tournament's `forbidden`."""
    apart_until: int | None = None
    prizes: str = ""
    """The prize list, as it is typed."""
    draft: Draft | None = None
    disputes: tuple[Dispute, ...] = ()
    is_finished: bool = False
    checked_in: Mapping[PlayerId, int] = NOTHING
    """The latest round for which each was seen."""
    fixed_tables: Mapping[PlayerId, int] = NOTHING
    published: Mapping[int, Published] = NOTHING
    claims: Mapping[PlayerId, Claim] = NOTHING
    """The results reported by phone, by the player who reported each."""
    fide_mode: FideMode | None = None
    """The state of FIDE mode, or None if the section never was in it."""
    incidents: Mapping[int, Incident] = NOTHING
    """The warnings of FIDE mode that were confirmed, by serial number."""
    no_half_byes: tuple[PlayerId, ...] = ()
    rating_rules: RatingRules = RatingRules()
    ratings: Mapping[PlayerId, PlayerRatings] = NOTHING
    """Each player's ratings and their sources. In a team event too, the keys are players."""
    late_corrections: tuple[LateCorrection, ...] = ()
    resumed: Mapping[int, Resumed] = NOTHING
    """The postponed games that got their result later in FIDE mode, by serial number."""
    reporting: Reporting = Reporting()
    sent: Mapping[int, Sent] = NOTHING
    """The rating reports that were issued, by serial number."""
    is_first_table_chosen: bool = False
    """Whether the organiser set `first_table`. If not, the section follows the earlier ones."""
    highest_player_id: int = 0
    """The highest id that a player has had, if that player is gone. No id is used twice."""
    highest_team_id: int = 0
    caller_ids: Mapping[PlayerId, PlayerId] = NOTHING
    """The ids that a program gave to players and teams through the API, by the desk's own ids."""
    prize_numbers: tuple[tuple[int, PlayerId], ...] = ()
    """Each pairing number in `prizes`, with whose it was when the list was saved."""
    is_extra: bool = False
    """Whether it holds extra games, which are rated but count in no standings (US Chess 28M4)."""
    entered_from: Mapping[PlayerId, tuple[int, PlayerId]] = NOTHING
    """The section and id that a player has elsewhere: the entry that they gave up for this one,
    or for extra games their own entry."""
    former_ids: Mapping[PlayerId, tuple[tuple[int, PlayerId], ...]] = NOTHING
    """For each player who came from other sections, the section and id there, the latest first."""

    @property
    def is_empty(self) -> bool:
        """Whether nobody is entered, as after everybody was moved to other sections."""
        return not (self.tournament.players or self.tournament.teams)

    def changed(self, **changes: Any) -> "Section":
        """Return the section with these changes to its tournament."""
        return self._replace(tournament=self.tournament.replace(**changes))

    def require_unfinished(self) -> None:
        """Raise `InputError` if the section is finished."""
        if self.is_finished:
            raise InputError(
                Message("section-finished", "The section is finished. Reopen it first.")
            )

    def require_paired_normally(self) -> None:
        """Raise `InputError` if this is the section of extra games."""
        if self.is_extra:
            raise InputError(
                Message(
                    "section-is-extra",
                    "This section only holds extra rated games. It has no pairings, standings or "
                    "prizes.",
                )
            )

    def tables(self, number: int) -> tuple[int, ...]:
        """Return the tables of a round's games, or in a team event of its matches, in order."""
        if number in self.published:
            return self.published[number].tables
        this_round = self.tournament.round(number)
        return tuple(
            range(self.first_table, self.first_table + len(this_round.matches or this_round.games))
        )


class Event(NamedTuple):
    """A stored event: its sections, and the settings that they share."""

    name: str
    preset: str
    sections: tuple[Section, ...]
    hall: Hall = Hall()
    lots: int = 0
    """The seed from which ties are drawn. It is as old as the event, so no undo reaches it."""
    highest_section_id: int = 0
    """The highest id that a section has had, if that section is gone. No id is used twice."""
    section_order: tuple[int, ...] = ()
    """The ids of sections, as the organiser has ordered them. Any others follow, oldest first."""
    language: str = SOURCE_LANGUAGE
    """The language of its printouts and its web site."""
    paper: str = "a4"

    def section(self, section: int) -> Section:
        """Return the section with this id. Raise `NotFoundError` if there is none."""
        for candidate in self.sections:
            if candidate.id == section:
                return candidate
        raise NotFoundError(
            Message("no-such-section", "There is no section {number}.", number=section)
        )

    @property
    def sections_in_use(self) -> tuple[Section, ...]:
        """The paired sections that have entries, or all of them while none has."""
        paired = self.paired_sections
        return tuple(section for section in paired if not section.is_empty) or paired

    @property
    def paired_sections(self) -> tuple[Section, ...]:
        """The sections that are paired and ranked, which are all but that of extra games."""
        return tuple(section for section in self.sections if not section.is_extra) or self.sections

    def titled(self, section: Section) -> Tournament:
        """Return a section's tournament under the name that files and tables give it."""
        name = f"{self.name}, {section.name}" if len(self.sections) > 1 else self.name
        return section.tournament.replace(name=name[:LONGEST_TEXT])

    def with_section(self, section: Section) -> "Event":
        """Return the event with this section added, or in place of the one with its id."""
        by_id = {member.id: member for member in (*self.sections, section)}
        return self._replace(sections=tuple(by_id.values())).in_order(self.section_order)

    def in_order(self, order: tuple[int, ...]) -> "Event":
        """Return the event with the sections that have these ids first, in this order."""
        places = {section_id: place for place, section_id in enumerate(order)}
        sections = sorted(
            self.sections, key=lambda section: (places.get(section.id, len(order)), section.id)
        )
        return self._replace(sections=tuple(sections), section_order=order)


def is_swiss(event: Tournament) -> bool:
    """Return whether the tournament is paired by a Swiss system."""
    return system_named(event.system).is_swiss
