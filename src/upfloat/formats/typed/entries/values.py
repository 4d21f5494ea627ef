"""The players that a table holds, read by its mapping."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from upfloat.formats.typed.entries import cells
from upfloat.formats.typed.entries.headings import read_heading
from upfloat.formats.typed.entries.table import (
    FAST_RATINGS,
    FIELDS,
    RATINGS,
    STANDARD_RATINGS,
    ListProblem,
    ListTable,
)
from upfloat.formats.typed.rows import FORMULA_ERROR, NUMBERING, RULE, Remarks, shortened
from upfloat.messages import Message, Remedy, sentences, template
from upfloat.model import Player
from upfloat.model.checks import text_problems
from upfloat.model.dates import as_date
from upfloat.model.limits import LONGEST_TEXT
from upfloat.model.player import TITLES, NationalId, NationalRating

_JOINED = {"surname": " ", "given": " ", "note": "; "}
"""The fields whose columns are joined, with what stands between them."""
_NAME_PARTS = ("name", "surname", "given", "prefix", "team")
"""The fields in which a word such as "Na" or "None" is no placeholder."""
_ESSENTIAL = frozenset((*RATINGS, *_NAME_PARTS))
_NO_PLACEHOLDERS = (("grade", "0"), ("sex", "nő"))
"""The values that look like placeholders: the lowest grade, and the Hungarian for "woman"."""
_NATIONAL = {"rapid_rating": "national_rapid", "blitz_rating": "national_blitz"}
"""Where a FIDE rapid or blitz rating goes if its cell marks it as national or estimated."""
_RATES = {"national_rating": "", "national_rapid": "rapid", "national_blitz": "blitz"}
_LEAST_FOR_A_TITLE = 2000
_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(RATINGS, cells.rating),
    **dict.fromkeys(("title", "second_title"), cells.title),
    "fide_id": cells.fide_id,
    "national_id": cells.national_id,
    "expires": cells.expiry,
    "floor": cells.rating,
    "state": cells.state,
    "federation": cells.federation,
    "paid": cells.paid,
    "note": cells.without_private,
}


class Registration(NamedTuple):
    """One row of a list. In a list of teams, a row for a team has a player without a name."""

    player: Player
    row: int
    """Its place in the table, from 0."""
    byes: cells.Byes = ()
    team: str = ""
    board: str = ""
    strength: str = ""


class Findings(Remarks):
    """The notes and problems that come of reading a table's rows."""

    def __init__(self, table: ListTable) -> None:
        super().__init__()
        self.table = table
        self.problems: list[ListProblem] = []

    def note_row(self, row: int, message: Message) -> None:
        """Record a note on a row, unless there are many like it."""
        self.add_one_of_a_kind(message, self.table.source.place(self.table.rows[row].line))

    def refuse(self, row: int | None, where: str | int, message: Message) -> None:
        """Record a problem with a field or a column of a row, or with the whole list."""
        line = None if row is None else self.table.rows[row].line
        column = (
            where if isinstance(where, int) else min(self.table.columns_of(where), default=None)
        )
        self.problems.append(ListProblem(row, column, message.at(self.table.source.place(line))))

    def require_name(self, row: int, field: str, name: str) -> None:
        """Record a problem if a line of results that began with this name would be skipped."""
        if name and (RULE.fullmatch(name) or FORMULA_ERROR.fullmatch(name)):
            text, remedy = shortened(name), Remedy("Type the name, or remove the line.")
            problem = Message("not-a-name", '"{text}" is no name.', text=text, remedy=remedy)
            self.refuse(row, field, problem)

    def listed_twice(self, name: str, earlier_row: int, remedy: Remedy) -> Message:
        """Return the problem that a player or a team is in the list twice."""
        wording, line = template('"{name}" is also on {line}.'), self.line_of(earlier_row)
        return Message("listed-twice", wording, name=shortened(name), line=line, remedy=remedy)

    def line_of(self, row: int) -> Message:
        """Name the line of a row in a sentence."""
        return self.table.source.name_line(self.table.rows[row].line)


def columns_for(table: ListTable, field: str) -> list[int]:
    """Return the columns of a field, in the order in which they are tried or joined."""
    columns = table.columns_of(field)
    if field == "birth":  # a date says more than a year
        return sorted(columns, key=lambda at: -max(map(len, table.filled(at)), default=0))
    if field == "surname":  # a second surname comes last
        return sorted(columns, key=lambda at: "second" in read_heading(table.headings[at]).kinds)
    if field == "note":
        return columns
    return sorted(columns, key=lambda column: read_heading(table.headings[column]).rank)


def read_rows(table: ListTable, findings: Findings) -> Iterator[Registration]:
    """Yield what each row says, with the players numbered from 1. Empty rows are skipped."""
    readers = [
        (field, column, read_heading(table.headings[column]).federation, _reader(table, column))
        for field in FIELDS
        for column in columns_for(table, field)
    ]
    has_standard = bool(table.columns_of(*STANDARD_RATINGS))
    ratings = STANDARD_RATINGS if has_standard else FAST_RATINGS
    for place, row in enumerate(table.rows):
        if row.doubt:
            findings.refuse(place, "", row.doubt)
            continue
        record = _Record()
        for field, column, federation, read in readers:
            if text := row.cells[column]:
                if (value := read(text)) is None:
                    record.unreadable[column] = field
                elif value:
                    record.add(field, value, text, federation)
        if not record.values and _ESSENTIAL.isdisjoint(record.unreadable.values()):
            continue
        get = record.values.get
        if "team" in record.values and not table.for_teams:
            record.values.setdefault("club", get("team"))
        player = record.player(place + 1, ratings, "fide_rating" in table.mapping)
        for column in record.unreadable:
            _report(findings, place, column, player.name)
        _note_doubts(findings, place, player, record.texts.get("birth", ""))
        yield Registration(
            player, place, get("byes", ()), get("team", ""), get("board", ""), get("strength", "")
        )


def _value_reader(table: ListTable, column: int) -> Callable[[str], object]:
    """Return the reader of a column's field. For some, the heading or the other cells count."""
    field, heading = table.mapping[column], table.headings[column]
    if field == "sex":
        return cells.sex_reader(set(table.filled(column)))
    if field == "birth":
        return cells.birth_reader(set(table.filled(column)))
    if field == "byes":
        rounds = re.findall(r"(?<![\d/.,])\d{1,2}(?![\d/.,]\d|\d)", heading)
        return partial(cells.byes, round_in_heading=int(rounds[0]) if len(rounds) == 1 else 0)
    if field in RATINGS and read_heading(heading).federation == "GER":
        return cells.rating_before_index
    return _READERS.get(field, str)


def _reader(table: ListTable, column: int) -> Callable[[str], object]:
    """Return a column's reader. It gives a value, a false one for none, or None if it cannot."""
    field, read = table.mapping[column], _value_reader(table, column)

    def read_cell(text: str) -> object:
        is_plain = text.isprintable() and len(text) <= LONGEST_TEXT
        if not is_plain and any(text_problems(text, field)):
            return None
        if text.startswith(("'-", "'+", "'=", "'@")):  # the mark that keeps it from being a formula
            text = text[1:]
        if field in _NAME_PARTS:
            is_void = (field != "name" and not text.strip("-–—?")) or text.upper() == "N/A"
            return "" if is_void else cells.without_private(text) if "@" in text else text
        if cells.is_nothing(text) and (field, text.lower()) not in _NO_PLACEHOLDERS:
            return ""
        return "" if "@" in text and cells.is_private(text) else read(text)

    return read_cell if field in ("name", "fide_id", "national_id") else cache(read_cell)


class _Record:
    """The values of one row, by field."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.texts: dict[str, str] = {}
        self.unreadable: dict[int, str] = {}
        """The columns whose cells cannot be read, with their fields."""
        self.ids: dict[str, NationalId] = {}
        self.nationals: dict[tuple[str, str], NationalRating] = {}

    def add(self, field: str, value: Any, text: str, federation: str) -> None:
        """Take in a cell's value. `federation` is the one that its heading names."""
        if field in _NATIONAL and cells.is_unofficial(text):
            field = _NATIONAL[field]
        if field == "rating" and cells.provisional_games(text):  # FIDE has no such ratings
            self.add("national_rating", value, text, federation)
        if field == "national_id":
            self.ids.setdefault(federation, NationalId(federation, value))
        elif field in _RATES:
            rating = NationalRating(federation, value, _RATES[field], cells.provisional_games(text))
            self.nationals.setdefault((federation, rating.rate), rating)
        if field not in self.values:
            self.values[field], self.texts[field] = value, text
        elif field in _JOINED:
            self.values[field] += _JOINED[field] + value
        elif field == "byes":
            self.values[field] = tuple(sorted(dict(value + self.values[field]).items()))

    def player(self, number: int, ratings: Sequence[str], has_fide_column: bool) -> Player:
        """Return the player, rated by the first of these fields that the row has."""
        get = self.values.get
        used = next((field for field in ratings if field in self.values), "")
        rating = get(used)
        official = get("fide_rating", 0) if has_fide_column or used in _RATES else rating
        if used and cells.is_unofficial(self.texts.get("fide_rating") or self.texts[used]):
            official = 0
        title, name = self._title_and_name(rating or 0)
        titles = [*dict.fromkeys(filter(None, (get("title"), title, get("second_title")))), "", ""]
        if titles[0] in TITLES and titles[1] in TITLES:  # she is numbered by the higher
            titles[:2] = sorted(titles[:2], key=TITLES.index)
        return Player(
            number,
            name,
            rating,
            title=titles[0],
            second_title=titles[1],
            federation=get("federation", ""),
            club=get("club", ""),
            fide_id=get("fide_id", ""),
            birth=get("birth", ""),
            sex=get("sex", ""),
            fide_rating=None if not rating or official == rating else official,
            national_ids=tuple(self.ids.values()),
            national_ratings=self._national_ratings(rating if used == "rating" else None),
            rapid_rating=get("rapid_rating"),
            blitz_rating=get("blitz_rating"),
            grade=get("grade", ""),
            category=get("category", ""),
            section=get("section", ""),
            paid=get("paid", False),
            note=get("note", ""),
            state=get("state", ""),
            expires=get("expires", ""),
        )

    def _national_ratings(self, plain_rating: int | None) -> tuple[NationalRating, ...]:
        """Return the national ratings. A floor is that of the main one, or of a plain "Rating"."""
        listed, floor = list(self.nationals.values()), self.values.get("floor")
        if floor and plain_rating and all(rating.rate for rating in listed):
            listed.append(NationalRating("", plain_rating))
        return tuple(rating if rating.rate else rating._replace(floor=floor) for rating in listed)

    def _title_and_name(self, rating: int) -> tuple[str, str]:
        get = self.values.get
        surname = " ".join(filter(None, (get("prefix"), get("surname"))))
        parts = ", ".join(filter(None, (surname, get("given"))))
        name = parts if "surname" in self.values and "given" in self.values else get("name", parts)
        if numbering := NUMBERING.match(name):
            name = name[numbering.end() :]
        title, bare = cells.split_title(name)
        is_surname = name.startswith("IM ") and name.isupper() and rating < _LEAST_FOR_A_TITLE
        return ("", name) if is_surname else (title, bare)


def _report(findings: Findings, row: int, column: int, name: str) -> None:
    """Record that a cell cannot be read. That stops the list only for a name or a rating."""
    field, text = findings.table.mapping[column], findings.table.rows[row].cells[column]
    label = Message("name-list-field", FIELDS[field])
    # To a form's long question about the rating, people answer "He has never played".
    is_in_words = len(findings.table.headings[column].split()) > 3 and not re.search(r"\d", text)
    if problems := list(text_problems(text, label)):
        findings.refuse(row, column, sentences(*problems))
    elif field in RATINGS and not is_in_words:
        problem = Message(
            "unreadable-rating",
            'The rating of {name} is "{text}".',
            name=name,
            text=shortened(text),
            remedy=Remedy(
                "Give a whole number up to 9999, or none; a name that holds a comma needs "
                "quotation marks."
            ),
        )
        findings.refuse(row, column, problem)
    else:
        wording = (
            template('The request "{text}" of {name} names no round, so no bye is booked.')
            if field == "byes"
            else template('{field}: "{text}" cannot be read, and is left out for {name}.')
        )
        note = Message(
            f"unreadable-{field.replace('_', '-')}",
            wording,
            field=label,
            name=name,
            text=shortened(text),
        )
        findings.note_row(row, note)


def _note_doubts(findings: Findings, row: int, player: Player, born: str) -> None:
    """Record what is odd about a name, a federation or the cell that gave the birth."""
    name = player.name
    findings.require_name(row, "name", name)
    if player.federation and not cells.is_federation(player.federation):
        note = Message(
            "federation-not-a-code",
            'The federation "{text}" is not a three-letter code such as GER.',
            text=shortened(player.federation),
            remedy=Remedy(
                "Write the code: norms count each spelling as a federation, and a TRF keeps three "
                "letters."
            ),
        )
        findings.note_row(row, note)
    if born and not re.fullmatch(r"\d{4}(-\d\d-\d\d)?", player.birth):
        wording = template(
            'In "{text}" it is not clear whether the day or the month comes first, so only the '
            "year {year} counts."
        )
        year = as_date(player.birth).year
        findings.note_row(row, Message("birth-ambiguous", wording, text=born, year=year))
    elif cells.has_short_year(born):
        wording = template('The date "{text}" is read as {date}.')
        findings.note_row(row, Message("birth-year-short", wording, text=born, date=player.birth))
