"""Importing an entry list, or a newer copy of one, into all the sections of an event."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from upfloat.desk.actions.attendance import Readmit, Withdraw
from upfloat.desk.actions.base import Action, Done, Id, RoundNumber, SectionAction, checked_change
from upfloat.desk.actions.players_base import AskedBye, Entering
from upfloat.desk.actions.sections import AddSection, EditSection, MovePlayers
from upfloat.desk.actions.teams import EditTeam, PlacePlayer
from upfloat.desk.event import Event, Section
from upfloat.desk.lists import details
from upfloat.desk.lists.comparing import Change, Kind, ListComparison
from upfloat.desk.lists.listed import Entered, ListedEntry, name_key, sections_in_order
from upfloat.desk.players import entry_list, home_teams
from upfloat.desk.players.ids import next_section
from upfloat.desk.rating import official
from upfloat.desk.rounds import knockouts
from upfloat.errors import InputError
from upfloat.messages import Message, some_of
from upfloat.model import ByeKind, Player, PlayerId, Team
from upfloat.model.limits import MOST_PLAYERS
from upfloat.model.player import is_blank
from upfloat.pairing import entries, numbering


class ImportList(Action, kw_only=True):
    """Add the new players and teams of a list, and update those who are in the event already.

    Nobody is entered twice. Sections that the list names are made, and its byes are booked.
    """

    entries: Annotated[tuple[ListedEntry, ...], Meta(max_length=MOST_PLAYERS)]
    section: Id = 1
    """The section of the newcomers whose rows name none, and the model for new sections."""
    answers: dict[str, str] = {}  # noqa: RUF012
    """The answers to questions about who is who, and "yes" or "no" to single changes, by key."""
    only_section: bool = False
    """Whether all rows are for `section`, also those who are in another section as well."""
    first_round: RoundNumber | None = None
    """The first round of the newcomers, by default the next that their section pairs."""
    missed: AskedBye = "zero-point"
    """Each round before a newcomer's first scores as this kind of bye."""

    def apply(self, event: Event, who: str) -> Done:
        _require_each_once(self.entries)
        comparison = ListComparison(
            event,
            event.section(self.section),
            self.entries,
            self.answers,
            only_home=self.only_section,
        )
        if questions := comparison.open_questions:
            raise InputError(
                *(
                    Message(
                        "list-entry-in-doubt",
                        "{name} may be in the event already. Choose who this is, or add them as a "
                        "new entry.",
                        name=comparison.entries[question.row].label,
                        key=question.key,
                        candidates=tuple(candidate.key for candidate in question.candidates),
                    )
                    for question in questions
                )
            )
        return _Import(self, event, comparison, who).done()


def _require_each_once(listed: Sequence[ListedEntry]) -> None:
    """Raise if an entry has no name, or is in one section of the list twice."""
    seen = set[object]()
    for entry in listed:
        if is_blank(entry.label):
            raise InputError(Message("list-entry-without-name", "Every entry needs a name."))
        key = entry.section, name_key(entry.label), entry.fide_id or entry.national_id or entry
        if key in seen:
            raise InputError(
                Message("list-entry-twice", "{name} is in the list twice.", name=entry.label)
            )
        seen.add(key)


class _Import:
    """The accepted changes of one list, made one kind after another."""

    def __init__(
        self, action: ImportList, event: Event, comparison: ListComparison, who: str
    ) -> None:
        self.action, self.comparison, self.who = action, comparison, who
        self.before = self.event = event
        self.notes: list[str] = []
        self.new_sections: dict[str, int] = {}
        self.places = {
            row: (entered.section.id, entered.id) for row, entered in comparison.found.items()
        }
        """The section and the id that each row's player or team has at present."""

    def done(self) -> Done:
        """Make the changes, and return the outcome."""
        self._add_sections()
        for section in self.event.sections:
            self._change_details(section.id)
            self._add(section.id)
            self._change_attendance(section.id)
            self._change_teams(section.id)
        self._move()
        for section in self.event.sections:
            self._book_byes(section.id)
            self._remove(section.id)
        for old in self.before.sections:
            if (new := self.event.section(old.id)) is not old:
                knockouts.require_bracket_fits(old, new)
                if not any(entry.team for entry in self.comparison.entries):
                    new = home_teams.following_clubs(old, new)
                grouped = numbering.with_same_group(old.tournament, new.tournament)
                self.notes += checked_change(old, new, "").notes
                self._keep(new._replace(tournament=grouped))
        notes = dict.fromkeys([*self._refusals(), *self.notes])
        return Done(self.event, self._summary(), tuple(notes))

    def _keep(self, section: Section) -> None:
        self.event = self.event.with_section(section)

    def _do(self, section_id: int, action: SectionAction) -> None:
        section, _summary, notes = action.change(self.event.section(section_id), self.who)
        self._keep(section)
        self.notes += notes

    def _accepted(self, *kinds: Kind) -> list[Change]:
        changes = self.comparison.changes
        return [change for change in changes if change.is_accepted and change.kind in kinds]

    def _within(self, section_id: int, *kinds: Kind) -> list[tuple[Change, Entered]]:
        """Return the accepted changes to those who were in this section before the import."""
        return [
            (change, change.entered)
            for change in self._accepted(*kinds)
            if change.entered and change.entered.section.id == section_id
        ]

    def _target(self, change: Change) -> int:
        """Return the id of the section that somebody is added to or moves to."""
        assert isinstance(change.new, Section)
        return change.new.id or self.new_sections[change.new.name]

    def _add_sections(self) -> None:
        """Make the sections that somebody joins. An empty event's own section is the first."""
        joining = self._accepted("add", "move")
        targets = [change.new for change in joining if isinstance(change.new, Section)]
        wanted = {section.name for section in targets if not section.id}
        home, *others = self.event.sections
        is_unused = not (others or home.tournament.entrants.players)
        is_unused = is_unused and not any(section.id for section in targets)
        for name in sections_in_order(self.comparison.entries):
            if name in wanted:
                making = EditSection if is_unused else AddSection
                own = self.action.section if is_unused else next_section(self.event)
                self.new_sections[name] = own
                action = making(section=self.action.section, name=name)
                self.event, is_unused = action.apply(self.event, self.who).event, False

    def _change_details(self, section_id: int) -> None:
        players: dict[PlayerId, tuple[ListedEntry, list[str]]] = {}
        for change, entered in self._within(section_id, "detail"):
            entry = self.comparison.entries[change.row or 0]
            if entry.name:
                players.setdefault(entered.id, (entry, []))[1].append(change.detail)
            elif change.detail == "name":
                self._do(section_id, EditTeam(team=int(entered.id), name=entry.team))
            else:
                self._do(section_id, EditTeam(team=int(entered.id), strength=entry.strength))
        section, notes = details.with_player_details(self.event.section(section_id), players)
        self._keep(section)
        self.notes += notes

    def _change_attendance(self, section_id: int) -> None:
        for change, entered in self._within(section_id, "return", "withdraw"):
            action = Readmit if change.kind == "return" else Withdraw
            self._do(section_id, action(player=int(entered.id), is_member=entered.is_member))

    def _add(self, section_id: int) -> None:
        before, listed = self.event.section(section_id), self.comparison.entries
        rows = [
            change.row or 0
            for change in self._accepted("add")
            if self._target(change) == section_id
        ]
        if before.tournament.team_rules:
            section, rows, ids = self._with_teams(before, rows)
        elif rows:
            entered = [official.as_entered(before, listed[row].as_player()) for row in rows]
            section, ids = entry_list.with_rated_players(before, entered)
            homes = {new: listed[row].team for row, new in zip(rows, ids, strict=True)}
            section = home_teams.with_home_teams(section, homes)
        else:
            return
        if ids:
            first = self.action.first_round
            first = first and max(first, entries.entry_round(before.tournament))
            entering = Entering(first_round=first, missed=self.action.missed)
            section, _summary, notes = entering.finish_entry(before, (section, ids))
            self.notes += notes
        self._keep(section)
        self.places |= {row: (section_id, new) for row, new in zip(rows, ids, strict=True)}

    def _with_teams(
        self, section: Section, rows: Sequence[int]
    ) -> tuple[Section, list[int], list[PlayerId]]:
        """Return the section with these teams and players, and the new teams' rows and ids."""
        listed = self.comparison.entries
        rosters = defaultdict[int, list[int]](list)
        for row in (row for row in rows if listed[row].name):
            rosters[self.comparison.team_row(row) or 0].append(row)
        for team_row in (row for row in rosters if row in self.places):
            members = [listed[row].as_player() for row in rosters[team_row]]
            entered = [official.as_entered(section, member) for member in members]
            section, _ids = entry_list.with_rated_players(
                section, entered, self.places[team_row][1]
            )
        new = [row for row in rows if not listed[row].name]
        if not new:
            return section, [], []
        teams = [
            Team(0, listed[row].team, tuple(rosters[row]), strength=listed[row].strength)
            for row in new
        ]
        players = [
            listed[row].as_player()._replace(id=row)
            for team_row in new
            for row in rosters[team_row]
        ]
        section, ids = entry_list.with_listed_teams(section, teams, players)
        return section, new, ids

    def _change_teams(self, section_id: int) -> None:
        section, changes = self.event.section(section_id), self._within(section_id, "team")
        if not section.tournament.team_rules:
            homes = {entered.id: str(change.new) for change, entered in changes}
            self._keep(home_teams.with_home_teams(section, homes))
            return
        for change, entered in changes:
            _section, team = self.places[self.comparison.team_row(change.row or 0) or 0]
            self._do(section_id, PlacePlayer(player=int(entered.id), team=int(team)))

    def _move(self) -> None:
        groups = defaultdict[tuple[int, int], dict[PlayerId, int]](dict)
        for change in self._accepted("move"):
            source, moving = self.places[change.row or 0]
            groups[source, self._target(change)][moving] = change.row or 0
        for (source, target), rows in groups.items():
            entrants = self.event.section(source).tournament.entrants.players
            there = {entrant.id for entrant in self._entrants(target)}
            action = MovePlayers(section=source, to=target, players=tuple(map(int, rows)))
            self.event, _summary, notes = action.apply(self.event, self.who)
            self.notes += notes
            # They get their new ids in the order of the list that they leave.
            old = [entrant.id for entrant in entrants if entrant.id in rows]
            new = sorted({entrant.id for entrant in self._entrants(target)} - there, key=int)
            self.places |= {rows[was]: (target, now) for was, now in zip(old, new, strict=True)}
            section = self.event.section(target)
            if not section.tournament.team_rules:
                listed = self.comparison.entries
                homes = {self.places[row][1]: listed[row].team for row in rows.values()}
                self._keep(home_teams.with_home_teams(section, homes))

    def _entrants(self, section_id: int) -> Sequence[Player]:
        return self.event.section(section_id).tournament.entrants.players

    def _book_byes(self, section_id: int) -> None:
        section = self.event.section(section_id)
        tournament = section.tournament
        groups = defaultdict[tuple[int, ByeKind | None], list[PlayerId]](list)
        for change in self._accepted("bye"):
            home, player = self.places[change.row or 0]
            if home == section_id and tournament.player(player).takes_part_in(change.round):
                kind = change.new if isinstance(change.new, ByeKind) else None
                groups[change.round, kind].append(player)
        for (number, kind), players in sorted(groups.items(), key=lambda group: bool(group[0][1])):
            booked = entries.with_byes(tournament, players, [number], kind)
            if booked.to_be_paired(number):
                tournament = booked
            else:
                note = Message(
                    "list-byes-for-everybody",
                    "In {section}, the byes for round {round} would leave nobody to pair, so they "
                    "were not given.",
                    section=section.name,
                    round=number,
                )
                self.notes.append(note)
        if groups:
            self._keep(section._replace(tournament=tournament))

    def _remove(self, section_id: int) -> None:
        section = self.event.section(section_id)
        gone = [entered for _change, entered in self._within(section_id, "remove")]
        if players := [entered.id for entered in gone if entered.entry.name]:
            section = entry_list.without_players(section, players)
        if teams := [entered.id for entered in gone if not entered.entry.name]:
            section = entry_list.without_teams(section, teams)
        self._keep(section)

    def _refusals(self) -> list[str]:
        """Return a note for each reason why something that the list asks for was not done."""
        names = defaultdict[str, dict[str, None]](dict)
        for change in self.comparison.changes:
            if not change.is_possible and change.row is not None:
                names[change.remark][self.comparison.entries[change.row].label] = None
        return [
            Message(
                "list-change-refused",
                "Some changes in the list could not be made for {names}. {reason}",
                names=some_of(list(labels)),
                reason=reason,
            )
            for reason, labels in names.items()
        ]

    def _summary(self) -> str:
        changed = self._accepted("detail", "move", "team", "bye", "return")
        added, gone = len(self._accepted("add")), len(self._accepted("withdraw", "remove"))
        if self.event == self.before:
            return ""
        return Message(
            "list-imported",
            "A list has been imported: {added} new, {changed} changed, {gone} removed or "
            "withdrawn.",
            added=added,
            changed=len({change.entered.key for change in changed if change.entered}),
            gone=gone,
        )
