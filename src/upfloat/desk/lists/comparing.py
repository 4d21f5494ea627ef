"""What a list would change in an event: who is new, changed or gone."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from upfloat.desk.event import Event, Section
from upfloat.desk.lists import details, obstacles
from upfloat.desk.lists.edits import ADDED, REMOVED, DeskEdits, no_edits
from upfloat.desk.lists.listed import Entered, ListedEntry, entered_in, name_key
from upfloat.desk.lists.recognising import Recognition
from upfloat.desk.players import entry_list
from upfloat.desk.setup import inheriting
from upfloat.formats.typed.entries.entry_list import section_key
from upfloat.messages import Message
from upfloat.model import ByeKind, PlayerId
from upfloat.model.matches import games_a_match
from upfloat.pairing import numbering
from upfloat.ranking.club_names import club_key

YES, NO, NEW = "yes", "no", "new"
"""The answers to a change, and the answer that a row is nobody in the event."""
Kind = Literal["add", "detail", "move", "team", "bye", "return", "withdraw", "remove"]

_FEW = 5  # a list with less than a fifth as many as it lacks
_EDITED = Message("list-detail-edited", "This was changed at the desk.")
_WAS_ADDED = Message("list-entry-added-by-hand", "This entry was added at the desk.")
_WAS_REMOVED = Message("list-entry-removed-by-hand", "This entry was removed at the desk.")
_IS_HERE = Message("list-entry-present", "This entry has checked in.")
_HAS_PLAYED = Message("list-entry-paired", "This entry has been paired. Its games are kept.")


class Change(NamedTuple):
    """One thing that the list would change, which can be accepted or not."""

    kind: Kind
    key: str
    """What its answer is given under. It stays the same when other rows change."""
    row: int | None
    """The place of its row among the entries. It is None for somebody who is gone."""
    entered: Entered | None
    detail: str = ""
    """The detail that changes."""
    round: int = 0
    """The round of a bye."""
    old: object = None
    new: object = None
    is_accepted: bool = True
    remark: str = ""
    """Why it is not proposed, or cannot be done."""
    is_possible: bool = True


class WhoQuestion(NamedTuple):
    """A row that may be somebody who is in the event already."""

    key: str
    row: int
    candidates: list[Entered]
    answer: str
    """The key of a candidate, or `NEW`. It is empty while the question is open."""


class ListComparison:
    """A list set against an event, with the answers that have been given so far.

    A new row without a section goes to `home`, unless an answer or its rating says otherwise. An
    empty cell changes nothing. Whatever was changed by hand, as `edits` tell, is not proposed to be
    changed back. Without `edits`, nobody is proposed to leave. With `only_home`, all rows are for
    `home` and other sections do not count.
    """

    def __init__(
        self,
        event: Event,
        home: Section,
        entries: Sequence[ListedEntry],
        answers: Mapping[str, str],
        edits: DeskEdits | None = None,
        only_home: bool = False,
    ) -> None:
        if only_home:
            event = event._replace(sections=(home,))
            entries = [replace(entry, section="") for entry in entries]
        self._event, self._home, self._answers = event, home, answers
        self._edits, self._has_edits = edits or no_edits(), edits is not None
        self._entered = list(entered_in(event))
        self._played = {
            section.id: (
                entry_list.who_played(section.tournament),
                entry_list.who_played(section.tournament.entrants),
            )
            for section in event.sections
        }
        self.entries = [*entries, *self._missing_team_rows(entries)]
        self.row_keys = _row_keys(self.entries)
        self.found: dict[int, Entered] = {}
        """Those who are in the event already, by the place of their row."""
        self.questions: list[WhoQuestion] = []
        self._recognise(are_players=True)
        self._recognise(are_players=False)
        self.sections = self._sections()
        """The section for each name in the list. One that is still to be made has the id 0."""
        self._bands = self._rating_bands()
        self._team_rows = {
            (entry.section, name_key(entry.team)): row
            for row, entry in enumerate(self.entries)
            if not entry.name
        }
        self._byes = _booked_byes(event)
        self._has_byes = any(entry.byes for entry in entries)
        self.changes = [*self._changes_of_rows(), *self._gone()]

    @property
    def open_questions(self) -> list[WhoQuestion]:
        """The questions that have no answer yet."""
        return [question for question in self.questions if not question.answer]

    def all_answers(self) -> dict[str, str]:
        """Return answers that give this same comparison to somebody who lacks the edits."""
        who = {f"who:{self.row_keys[row]}": entered.key for row, entered in self.found.items()}
        who |= {question.key: question.answer for question in self.questions}
        who |= {key: text for key, text in self._answers.items() if key.startswith("section:")}
        return who | {change.key: YES if change.is_accepted else NO for change in self.changes}

    def team_row(self, row: int) -> int | None:
        """Return the place of the row of this row's team, in a team event."""
        entry = self.entries[row]
        return self._team_rows.get((entry.section, name_key(entry.team)))

    def _missing_team_rows(self, entries: Sequence[ListedEntry]) -> list[ListedEntry]:
        """Return a row for each team that the list names only beside its players."""
        named = {_section_and_team(entry) for entry in entries if not entry.name}
        teams = {
            _section_and_team(entry): ListedEntry(section=entry.section, team=entry.team)
            for entry in entries
            if entry.team and self._home.tournament.team_rules
        }
        return [row for key, row in teams.items() if key not in named]

    def _recognise(self, are_players: bool) -> None:
        """Find the players, or else the teams, who are in the event, and ask about the doubtful."""
        rows = {
            row: entry for row, entry in enumerate(self.entries) if bool(entry.name) == are_players
        }
        free = {one.key: one for one in self._entered if bool(one.entry.name) == are_players}
        answers = {row: self._answers.get(f"who:{self.row_keys[row]}", "") for row in rows}
        if not self._has_edits:  # whoever answered may have known them, and so known better
            for row in (row for row in answers if answers[row] in free):
                self.found[row] = free.pop(answers[row])
                del rows[row]
        known = Recognition(rows, list(free.values()), self._edits)
        self.found |= known.found
        for entered in known.found.values():
            del free[entered.key]
        for row, candidates in sorted(known.doubts.items()):
            answer = answers[row] if answers[row] in free or answers[row] == NEW else ""
            if answer in free:
                self.found[row] = free.pop(answer)
            self.questions.append(WhoQuestion(f"who:{self.row_keys[row]}", row, candidates, answer))

    def _sections(self) -> dict[str, Section]:
        """Return the section for each name. One that was renamed is known by its players."""
        by_key = {section_key(section.name): section for section in self._event.sections}
        names = dict.fromkeys(entry.section for entry in self.entries if entry.section)
        found = {name: by_key[section_key(name)] for name in names if section_key(name) in by_key}
        votes = defaultdict[str, Counter[int]](Counter)
        for row, entered in self.found.items():
            if (name := self.entries[row].section) and name not in found:
                votes[name][entered.section.id] += 1
        likely = {name: counted.most_common(1)[0][0] for name, counted in votes.items()}
        claims = Counter([*likely.values(), *(section.id for section in found.values())])
        for name in (name for name in names if name not in found):
            if name in likely and claims[likely[name]] == 1:
                found[name] = self._event.section(likely[name])
            else:
                new = inheriting.empty_like(self._home, 0, name)
                found[name] = by_key.setdefault(section_key(name), new)
        return found | {"": self._home}

    def _decided(self, change: Change, obstacle: str | None = None) -> Change:
        """Return the change with its answer. One that has a remark is not proposed."""
        if obstacle:
            return change._replace(is_accepted=False, is_possible=False, remark=obstacle)
        proposal = YES if change.is_accepted and not change.remark else NO
        return change._replace(is_accepted=self._answers.get(change.key, proposal) == YES)

    def _edited(self, entered: Entered, *edited: str) -> str:
        return _EDITED if self._edits.touch(entered.entry.label, edited) else ""

    def _has_played(self, entered: Entered) -> bool:
        players, entrants = self._played[entered.section.id]
        return entered.id in (players if entered.entry.name else entrants)

    def section_of(self, row: int) -> Section:
        """Return the section that a newcomer joins. A player follows a team that is in one."""
        team_row = self.team_row(row)
        if team_row is not None and team_row in self.found:
            return self.found[team_row].section
        entry, chosen = self.entries[row], self._answers.get(self.section_answer_key(row))
        if entry.section:
            return self.sections[entry.section]
        for section in self.section_choices(row):
            if str(section.id) == chosen:
                return section
        fitting = (section for top, section in self._bands if (entry.rating or 0) <= top)
        return next(fitting, self._bands[-1][1] if self._bands else self._home)

    def section_answer_key(self, row: int) -> str:
        """Return the key under which a newcomer's section is chosen. The answer is its id."""
        return f"section:{self.row_keys[row]}"

    def section_choices(self, row: int) -> list[Section]:
        """Return the sections to choose from for a new player whose row names none."""
        if self.entries[row].section or self._home.tournament.team_rules:
            return []
        return [
            section for section in self._event.paired_sections if not section.tournament.team_rules
        ]

    def _rating_bands(self) -> list[tuple[int, Section]]:
        """Return each section's highest rating, lowest first, if ratings divide the list's players.

        It is empty if they all play in one section, or if the sections' ratings overlap.
        """
        ratings = defaultdict[int, list[int]](list)
        for entered in self.found.values():
            if not entered.section.tournament.team_rules:
                ratings[entered.section.id].append(entered.entry.rating or 0)
        bands = sorted((max(found), min(found), section) for section, found in ratings.items())
        if len(bands) < 2 or self._home.tournament.team_rules:
            return []
        if any(top >= bottom for (top, _, _), (_, bottom, _) in pairwise(bands)):
            return []
        return [(top, self._event.section(section)) for top, _bottom, section in bands]

    def _changes_of_rows(self) -> Iterator[Change]:
        waiting = {question.row for question in self.open_questions}
        refused: set[int | None] = set()
        teams_first = sorted(range(len(self.entries)), key=lambda row: bool(self.entries[row].name))
        for row in teams_first:
            if entered := self.found.get(row):
                yield from self._changes_of(row, entered, self.team_row(row) in refused)
            elif row not in waiting:
                addition = self._addition(row, self.team_row(row) in refused)
                yield addition
                if addition.is_accepted:
                    yield from self._bye_changes(row, None, self.section_of(row))
                elif not self.entries[row].name:
                    refused.add(row)

    def _addition(self, row: int, lacks_team: bool) -> Change:
        entry, section = self.entries[row], self.section_of(row)
        remark = _WAS_REMOVED if self._edits.touch(entry.label, [REMOVED]) else ""
        change = Change("add", f"add:{self.row_keys[row]}", row, None, new=section, remark=remark)
        lacks_team = lacks_team or self.team_row(row) is None
        return self._decided(change, obstacles.to_entering(section, entry, lacks_team))

    def _changes_of(self, row: int, entered: Entered, lacks_team: bool) -> Iterator[Change]:
        entry, section = self.entries[row], entered.section
        closed = obstacles.to_any_change(section)

        def change(kind: Kind, detail: str, old: object, new: object, remark: str) -> Change:
            key = f"{entered.key}:{detail}"
            return Change(kind, key, row, entered, detail, old=old, new=new, remark=remark)

        for detail, old, new in details.differences(entered, entry):
            remark = details.remark_on(entered, detail)
            remark = remark or self._edited(entered, *details.edited_as(detail))
            yield self._decided(change("detail", detail, old, new, remark), closed)
        holder = section.tournament if entry.name else section.tournament.entrants
        last = holder.player(entered.id).last_round
        if last is not None and last <= holder.rounds_paired:
            back = change("return", "return", None, None, "")._replace(is_accepted=False)
            yield self._decided(back, closed)
        if self._changes_team(row, entered):
            remark = self._edited(entered, "team")
            obstacle = obstacles.to_changing_team(
                entered, self.section_of(row), self._has_played(entered), lacks_team
            )
            new_team = change("team", "team", entered.entry.team, entry.team, remark)
            yield self._decided(new_team, closed or obstacle)
        target = self.sections[entry.section]
        if entry.section and target.id != section.id and not entered.is_member:
            move = change("move", "section", section, target, self._edited(entered, "section"))
            obstacle = obstacles.to_moving(entered, target, self._has_played(entered))
            yield (move := self._decided(move, obstacle))
            section = target if move.is_accepted else section
        yield from self._bye_changes(row, entered, section)

    def _changes_team(self, row: int, entered: Entered) -> bool:
        entry, team_row = self.entries[row], self.team_row(row)
        if not (entry.name and entry.team):
            return False
        if team_row is None:
            return club_key(entry.team) != club_key(entered.entry.team)
        team = self.found.get(team_row)
        return not team or _section_and_team(team.entry) != _section_and_team(entered.entry)

    def _bye_changes(self, row: int, entered: Entered | None, section: Section) -> Iterator[Change]:
        """Yield the byes to book or cancel for somebody who will be in this section."""
        entry, games = self.entries[row], games_a_match(section.tournament.system)
        asked = {(number - 1) * games + 1: ByeKind(kind) for number, kind in entry.byes}
        booked: Mapping[int, ByeKind] = {}
        if entered and entry.name:
            booked = self._byes.get((entered.section.id, entered.id), {})
        paired = section.tournament.rounds_paired
        coming = [number for number in booked if number > paired and self._has_byes]
        for number in sorted({*asked, *coming}):
            old, new = booked.get(number), asked.get(number)
            if old == new or (old and number <= paired):
                continue
            change = Change(
                "bye",
                f"{entered.key if entered else self.row_keys[row]}:bye-{number}",
                row,
                entered,
                round=number,
                old=old,
                new=new,
                is_accepted=bool(asked),
                remark=self._edited(entered, f"bye-{number}") if entered else "",
            )
            yield self._decided(change, obstacles.to_a_bye(section, entered, number))

    def _gone(self) -> Iterator[Change]:
        """Yield those whom the list lacks, in the sections where it has somebody."""
        listed = {entered.key for entered in self.found.values()}
        listed |= {one.key for question in self.open_questions for one in question.candidates}
        known = Counter(entered.section.id for entered in self.found.values())
        is_whole = 2 * len(self.found) > len(self._entered)
        has_players = any(entry.name for entry in self.entries)
        gone = [
            entered
            for entered in self._entered
            if entered.key not in listed and (has_players or not entered.entry.name)
        ]
        teams = {_section_and_team(entered.entry) for entered in gone if not entered.entry.name}
        missing = Counter(entered.section.id for entered in gone)
        for entered in gone:
            section = entered.section
            is_with_team = entered.entry.name and _section_and_team(entered.entry) in teams
            # A few late entries say nothing about the many others.
            if not is_with_team and (is_whole or missing[section.id] < _FEW * known[section.id]):
                # A list that lacks half of a section is no newer copy, but a part of one.
                is_copy = missing[section.id] < known[section.id]
                yield from self._leaving(entered, is_copy and self._has_edits)

    def _leaving(self, entered: Entered, is_proposed: bool) -> Iterator[Change]:
        section, tournament = entered.section, entered.section.tournament
        holder = tournament if entered.entry.name else tournament.entrants
        if holder.player(entered.id).last_round is not None:
            return
        is_entrant = not entered.is_member
        stays = self._has_played(entered) or (is_entrant and numbering.is_closed(tournament))
        remark = ""
        if stays:
            remark = _HAS_PLAYED
        elif self._edits.touch(entered.entry.label, [ADDED]):
            remark = _WAS_ADDED
        elif is_entrant and entered.id in section.checked_in:
            remark = _IS_HERE
        key = f"{entered.key}:leave"
        change = Change("withdraw" if stays else "remove", key, None, entered, remark=remark)
        change = change._replace(is_accepted=is_proposed)
        yield self._decided(change, obstacles.to_any_change(section))


def _section_and_team(entry: ListedEntry) -> tuple[str, tuple[str, ...]]:
    return entry.section, name_key(entry.team)


def _row_keys(entries: Sequence[ListedEntry]) -> list[str]:
    """Return a text for each row: its name, and which of the rows of that name it is."""
    seen, keys = Counter[str](), []
    for entry in entries:
        seen[entry.label] += 1
        keys.append(f"{entry.label}#{seen[entry.label]}")
    return keys


def _booked_byes(event: Event) -> dict[tuple[int, PlayerId], dict[int, ByeKind]]:
    """Return each player's byes by round, under the ids of the section and the player."""
    found = defaultdict[tuple[int, PlayerId], dict[int, ByeKind]](dict)
    for section in event.sections:
        for number, this_round in enumerate(section.tournament.rounds, 1):
            for bye in this_round.byes:
                found[section.id, bye.player][number] = bye.kind
    return found
