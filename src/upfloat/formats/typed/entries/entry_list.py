"""All that a list says, checked as a whole, with notes on how its columns were read."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.formats.typed.entries import cells
from upfloat.formats.typed.entries.headings import read_heading
from upfloat.formats.typed.entries.table import (
    FAST_RATINGS,
    NAME_FIELDS,
    STANDARD_RATINGS,
    ListProblem,
    ListTable,
)
from upfloat.formats.typed.entries.values import Findings, Registration, columns_for, read_rows
from upfloat.formats.typed.names import marks_of, name_key
from upfloat.formats.typed.rows import PLAYERS_BOX, Source, shortened
from upfloat.messages import Message, Remedy, template
from upfloat.model import Player, Team
from upfloat.model.checks import check_size

_SUM = re.compile(
    r"bye|spielfrei|(?:totals?|average|mean)\b[^a-z]*+(?:players|entries|teams)?[^a-z]*",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"https?://|\bwww\.|\w: \w| = |\b\d{1,4}[-./]\d\d?[-./]\d{2,4}\b|^\d+ players$"
    r"|\b(?:[Uu]pdated|[Pp]rinted|[Gg]enerated|[Ee]xported) "
)
_LIKELY_RATINGS = frozenset((0, *range(400, 2900)))
_CHOOSE_RATING = Remedy(
    "To use another column, choose it as the rating.", setting="column", set_to="rating=HEADING"
)
_TELL_APART = Remedy("Remove one, or if they are two people, add an initial to tell them apart.")


class EntryList(NamedTuple):
    """The players and teams of a list, in its order."""

    table: ListTable
    entries: tuple[Registration, ...]
    players: tuple[Player, ...]
    """The players of those entries, whose ids are above 0."""
    teams: tuple[Team, ...]
    """The teams, whose ids are below 0. A list of players has some if a column names them."""
    boards: int
    """The number of boards that the rosters suggest."""
    notes: tuple[Message, ...]
    problems: tuple[ListProblem, ...]

    @property
    def columns(self) -> tuple[tuple[str, str], ...]:
        """Each column's heading, with its field or an empty string if it is not read."""
        return tuple(zip(self.table.headings, self.table.mapping, strict=True))

    @property
    def sections(self) -> tuple[str, ...]:
        """The sections that the list names, in the order in which they first appear."""
        return tuple(dict.fromkeys(filter(None, (player.section for player in self.players))))

    def check(self) -> "EntryList":
        """Return the list itself. Raise `InputError` if it has problems or open questions."""
        if problems := [*self.table.questions, *(problem.message for problem in self.problems)]:
            guessed = [note for note in self.notes if note.code == "encoding-assumed"]
            raise InputError(*problems, *guessed)
        return self


def read_entries(table: ListTable, allows_repeats: bool = False) -> EntryList:
    """Return what a table says by its mapping. What is wrong with it is in `problems`."""
    findings = Findings(table)
    findings.problems += [ListProblem(None, None, problem) for problem in table.source.problems]
    if problem := _lack_of_names(table):
        findings.refuse(None, "", problem)
    rows = [] if problem else _entrants(table, findings)
    if not (rows or findings.problems):
        findings.refuse(None, "", _without_names(table))
    teams, boards = list[Team](), 0
    if table.for_teams or "team" in table.mapping:
        from upfloat.formats.typed.entries.rosters import read_teams, with_teams_filled_in

        rows = with_teams_filled_in(rows, findings)
        teams, boards = read_teams(rows, findings)
    entries = _with_sections_spelled_alike([entry for entry in rows if entry.player.name])
    if not allows_repeats:
        _refuse_repeats(entries, findings)
    place = table.source.place()
    notes = (
        *table.source.notes,
        *(note.at(place) for note in _notes_on_columns(table)),
        *findings.notes,
    )
    players = tuple(entry.player for entry in entries)
    problems = sorted(findings.problems, key=lambda problem: problem.row or 0)
    return EntryList(table, tuple(entries), players, tuple(teams), boards, notes, tuple(problems))


def numbered_list(count: int, for_teams: bool) -> EntryList:
    """Return the list "Player 1", "Player 2" and so on, or such a list of teams."""
    check_size(count, 0)
    if count < 1:
        wording = (
            template("There are no teams.") if for_teams else template("There are no players.")
        )
        remedy = Remedy("Give a list with one name per line, or a number.")
        raise InputError(Message("no-typed-players", wording, remedy=remedy))
    numbers, table = range(1, count + 1), ListTable(Source(PLAYERS_BOX, ""), (), ())
    if for_teams:
        teams = tuple(Team(-number, f"Team {number}") for number in numbers)
        return EntryList(table, (), (), teams, 0, (), ())
    players = tuple(Player(number, f"Player {number}") for number in numbers)
    return EntryList(table, (), players, (), 0, (), ())


def of_section(table: ListTable, section: str | None) -> ListTable:
    """Return the rows of one section. Raise if the list has several, and none is named."""
    columns = table.columns_of("section")
    named = [next(filter(None, (row.cells[at] for at in columns)), "") for row in table.rows]
    sections = {section_key(name): name for name in reversed(named) if not cells.is_nothing(name)}
    if section is None and len(sections) < 2:
        return table
    key, names = section_key(section or ""), tuple(sorted(sections.values()))
    if key in sections:
        for row, name in zip(table.rows, named, strict=True):
            if cells.is_nothing(name):
                wording = template("This row has no section, and is left out.")
                table.source.note_some([(row.line, Message("row-without-section", wording))])
        rows = (
            row for row, name in zip(table.rows, named, strict=True) if section_key(name) == key
        )
        return table._replace(rows=tuple(rows))
    if not sections:
        wording = template("The list has no sections.")
    elif section is None:
        wording = template("The list has the sections {sections}, which are paired apart.")
    else:
        wording = template('There is no section "{section}". The list has {sections}.')
    remedy = Remedy("Name one of them.", setting="section") if sections else None
    place = table.source.place()
    raise InputError(
        Message(
            "section-needed", wording, section=section, sections=names, remedy=remedy, place=place
        )
    )


def _without_names(table: ListTable) -> Message:
    wording = (
        template("There are no teams in it.")
        if table.for_teams
        else template("There are no names in it.")
    )
    return Message("list-without-names", wording, remedy=Remedy("Give one name per line."))


def _lack_of_names(table: ListTable) -> Message | None:
    """Return the problem with a table that has no rows, or no column for its entrants."""
    if not table.rows:
        return _without_names(table)
    if table.columns_of(*(("team", "club", "federation") if table.for_teams else NAME_FIELDS)):
        return None
    if table.for_teams:
        wording = template('There is no column for the teams. Call it "Team".')
    elif any("team" in read_heading(heading).kinds for heading in table.headings):
        wording = template(
            'There is no column for the names. Call it "Name". If team plays team, choose a '
            "system for teams."
        )
    else:
        wording = template('There is no column for the names. Call it "Name".')
    remedy = Remedy("Or say which column it is.", setting="column")
    return Message("header-without-names", wording, remedy=remedy)


def _entrants(table: ListTable, findings: Findings) -> list[Registration]:
    """Return the rows that are players or teams, without lines such as "Bye" and "Total"."""
    entries = []
    for entry in read_rows(table, findings):
        name = entry.player.name or (entry.team if table.for_teams else "")
        is_empty_board = table.for_teams and not (entry.player.rating or entry.strength)
        if text := _remark_in(table.rows[entry.row].cells, name, any(table.headings)):
            wording = template('"{text}" is not taken for a player or a team.')
            findings.note_row(entry.row, Message("not-a-player", wording, text=shortened(text)))
        elif name_key(name) and (entry.player.name or not entry.player.rating):
            entries.append(entry)
        elif not is_empty_board and not any(
            entry.row == found.row for found in findings.problems[-3:]
        ):
            remedy = Remedy("Add it, or remove the rest of the line.")
            problem = Message("row-without-name", "There is no name.", remedy=remedy)
            findings.refuse(entry.row, next(filter(table.columns_of, NAME_FIELDS), "team"), problem)
    return entries


def _remark_in(row: Sequence[str], name: str, has_header: bool) -> str:
    """Return the text that shows a row to be a sum or a footer, or else an empty string."""
    if not name:
        return next(filter(_SUM.fullmatch, row), "")
    is_footer = has_header and name == "".join(row) and _FOOTER.search(name)
    return name if is_footer or _SUM.fullmatch(name) else ""


def _with_sections_spelled_alike(entries: Sequence[Registration]) -> list[Registration]:
    """Return the entries with "U 1400" and "u1400" spelled as the first of them is."""
    spellings: dict[str, str] = {}
    found = []
    for entry in entries:
        if typed := entry.player.section:
            section = spellings.setdefault(section_key(typed), typed)
            if section != typed:
                entry = entry._replace(player=entry.player._replace(section=section))
        found.append(entry)
    return found


def section_key(name: str) -> str:
    """Return a key that is equal for two spellings of one section."""
    return re.sub(r" |(?<=[^\W\d])-", "", name_key(name))


def _refuse_repeats(entries: Sequence[Registration], findings: Findings) -> None:
    """Record a problem for each player who cannot be told from an earlier one of the same name."""
    namesakes: dict[str, list[Registration]] = {}
    for entry in entries:
        namesakes.setdefault(name_key(entry.player.name), []).append(entry)
    for group in (group for group in namesakes.values() if len(group) > 1):
        first: dict[object, Registration] = {}
        for entry in group:
            keys = _identities(entry, findings.table.for_teams)
            holders = [first.setdefault(key, entry) for key in keys]
            if earlier := next((other for other in holders if other is not entry), None):
                column = findings.table.columns_of(*NAME_FIELDS)[0]
                findings.refuse(entry.row, column, _repeated(entry, earlier, findings))


def _identities(entry: Registration, for_teams: bool) -> list[object]:
    """Return what makes two namesakes one person: all their details, or an id in one section."""
    player = entry.player
    if for_teams and player.club == entry.team:  # another team does not make another person
        player = player._replace(club="")
    ids = filter(None, (player.fide_id, *player.national_ids))
    return [marks_of(player), *((player.section, own) for own in ids)]


def _repeated(entry: Registration, earlier: Registration, findings: Findings) -> Message:
    name, line = entry.player.name, findings.line_of(earlier.row)
    if not findings.table.for_teams:
        return findings.listed_twice(name, earlier.row, _TELL_APART)
    wording = (
        template("{name} is twice in {team}: see {line}.")
        if name_key(earlier.team) == name_key(entry.team)
        else template("{name} is in both {first_team} and {team}: see {line}.")
    )
    return Message(
        "twice-in-rosters",
        wording,
        name=name,
        team=entry.team,
        first_team=earlier.team,
        line=line,
        remedy=_TELL_APART,
    )


def _notes_on_columns(table: ListTable) -> Iterator[Message]:
    """Yield what was guessed, which rating pairs where there is a choice, and what is not read."""
    yield from (note for _column, note in table.guesses)
    yield from _notes_on_ratings(table)
    yield from _notes_on_unread(table)


def _notes_on_ratings(table: ListTable) -> Iterator[Message]:
    """Yield which rating pairs if there is a choice, or which column may hold one if none does."""
    standard, fast = (
        [column for field in fields for column in columns_for(table, field)]
        for fields in (STANDARD_RATINGS, FAST_RATINGS)
    )
    if len(standard + fast) > 1 or fast:
        used, *others = map(table.label, standard or fast)
        wording = (
            template("Players are paired by {used}, or failing that by {others:or}.")
            if others
            else template("Players are paired by {used}.")
        )
        yield Message(
            "rating-column-chosen", wording, used=used, others=tuple(others), remedy=_CHOOSE_RATING
        )
    elif not standard and not table.for_teams:
        likely = [at for at in table.columns_of("") if _may_hold_ratings(table, at)]
        if likely:
            yield Message(
                "ratings-not-read",
                "No ratings are read, but {columns:or} may hold them.",
                columns=tuple(map(table.label, likely)),
                remedy=_CHOOSE_RATING,
            )


def _may_hold_ratings(table: ListTable, column: int) -> bool:
    """Return whether a column has an unknown heading, and numbers of the size of ratings."""
    ratings = [cells.rating(text) for text in table.filled(column)[:50]]
    is_unknown = not read_heading(table.headings[column]).kinds
    return is_unknown and any(ratings) and all(rating in _LIKELY_RATINGS for rating in ratings)


def _notes_on_unread(table: ListTable) -> Iterator[Message]:
    """Yield the notes that name every column that is not read."""
    unread = [
        column
        for column, field in enumerate(table.mapping)
        if not field and (table.headings[column] or table.filled(column))
    ]
    private = [column for column in unread if _is_private(table, column)]
    if others_unread := [table.label(column) for column in unread if column not in private]:
        yield Message.plural(
            "columns-not-read",
            "This column is not read: {columns}.",
            "These columns are not read: {columns}.",
            len(others_unread),
            columns=tuple(others_unread),
            remedy=Remedy(
                "To read one, say what it holds.", setting="column", set_to="FIELD=HEADING"
            ),
        )
    if private:
        yield Message(
            "private-columns-not-read",
            "E-mail addresses and phone numbers are never imported: {columns}.",
            columns=tuple(map(table.label, private)),
        )


def _is_private(table: ListTable, column: int) -> bool:
    texts = table.filled(column)[:20]
    is_headed_so = "private" in read_heading(table.headings[column]).kinds
    return is_headed_so or 2 * sum(map(cells.is_private, texts)) > len(texts)
