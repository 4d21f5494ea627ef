"""A list of players without a header: a name on each line, and perhaps a rating."""

import re
from collections.abc import Iterator, Sequence

from upfloat.errors import InputError
from upfloat.formats.typed import fields
from upfloat.formats.typed.rows import NUMBERING, Source, SourceRow, shortened
from upfloat.formats.typed.title_lines import LEADING_NUMBER, count_titles, note_doubtful
from upfloat.messages import Message, Remedy, template

Record = dict[str, str]
"""The texts of one player or team, by field."""
GIVE_RESULTS = Remedy("Give the results in a list of their own.", setting="results")

_MOST_COMMAS_IN_A_NAME = 10
_GUESSES = {
    "cell-left-out": template(
        '"{text}" is left out, as is all else that is not clearly a name or a rating.'
    ),
    "taken-for-federation": template('"{text}" is taken for a federation.'),
    "taken-for-one-name": template('"{text}" is taken for one name.'),
}
"""What may be assumed about a line, by the code of the note."""
_TRAILING_NUMBER = re.compile(r"(.*?[^-–—:\s])[-–—:\s]+(\(?[0-9]{1,4}\)?)")
_RESULT = re.compile(r"1-0|0-1|draw|½-½|1/2-1/2", re.IGNORECASE)
_JSON = re.compile(r'\{ ?(?:"|$)')
_TRF = re.compile(r"001 \d+ .* \d+\.\d")


def read_plain_list(
    rows: Sequence[SourceRow], source: Source, titles: int = 0
) -> Iterator[tuple[int, Record]]:
    """Yield the line and the fields of each player. The first `titles` rows are no players."""
    rows = [row._replace(cells=[cell for cell in row.cells if cell]) for row in rows]
    refuse_other_files(rows, source)
    titles = titles or count_titles(rows)
    for row in rows[:titles]:
        text = shortened(", ".join(row.cells))
        source.note(
            row.line,
            Message("title-not-player", '"{text}" is taken for a title, not a player.', text=text),
        )
    rows = _unnumbered(rows[titles:], source)
    if len(rows) == 1 and len(rows[0].cells) > 2 and all(map(_is_words, rows[0].cells)):
        raise InputError(
            Message(
                "all-names-in-one-line",
                "The names are all in one line.",
                place=source.place(),
                remedy=Remedy("Give each their own."),
            )
        )
    typed = [row.cells[0] for row in rows]
    rows = _ratings_set_apart(rows)
    note_doubtful(rows, typed, source)
    # In columns, "Novak | Ana" is one name, but "Ana Novak | Kings" is a name and a club.
    split_names = 2 * sum(" " in row.cells[0] for row in rows) < len(rows)
    noted: set[str] = set()
    for row in rows:
        record, unknown = _record(row, split_names)
        guesses = {}
        if unknown:
            guesses["cell-left-out"] = unknown[0]
        if "federation" in record:
            guesses["taken-for-federation"] = record["federation"]
        is_usual = row.by_commas and (split_names or " " not in row.cells[0])  # "Novak, Ana"
        if not is_usual and record["name"] not in row.cells:
            guesses["taken-for-one-name"] = record["name"]
        for guess, text in guesses.items():
            if guess not in noted:
                noted.add(guess)
                remedy = Remedy('To name the columns, add a header such as "Name, Rating, Club".')
                source.note(
                    row.line, Message(guess, _GUESSES[guess], text=shortened(text), remedy=remedy)
                )
        yield row.line, record


def refuse_other_files(rows: Sequence[SourceRow], source: Source) -> None:
    """Raise if the rows are those of a TRF, a JSON file or a list of results."""
    for row in rows[:100]:
        if _TRF.match(row.cells[0]) or _JSON.match(row.cells[0]):
            raise InputError(
                Message(
                    "tournament-as-players",
                    "This is a whole tournament, not a list of players.",
                    place=source.place(),
                    remedy=Remedy(
                        "Give it as the tournament file, and leave out the list of players.",
                        setting="players",
                    ),
                )
            )
        if len(row.cells) > 2 and _RESULT.fullmatch(row.cells[-1]):
            source.stop(
                row.line,
                Message("game-as-player", "This is a game, not a player.", remedy=GIVE_RESULTS),
            )


def _unnumbered(rows: Sequence[SourceRow], source: Source) -> list[SourceRow]:
    """Return the rows without the numbers or bullets before the names.

    A number with no full stop after it is list numbering only if most lines have one.
    """
    numbers = [int(found[1]) for row in rows if (found := LEADING_NUMBER.match(row.cells[0]))]
    mostly = 2 * len(numbers) > len(rows)
    if mostly and min(numbers) >= 100:
        source.note(
            rows[0].line,
            Message(
                "leading-numbers-left-out",
                "The numbers before the names are left out.",
                remedy=Remedy(
                    'If they are ratings, put them after the names, or add the header "Rating, '
                    'Name".'
                ),
            ),
        )
    bare = []
    for row in rows:
        first, *others = row.cells
        found = NUMBERING.match(first) or LEADING_NUMBER.match(first)
        if found and (mostly or found.re is NUMBERING or found.end() == len(first)):
            first = first[found.end() :]
        cells = [first, *others] if first else others
        if cells and cells[0].startswith(('"', "'", "\u2018")):  # behind a number, or single
            cells = _unquoted(cells)
        if cells:
            bare.append(row._replace(cells=cells))
    return bare


def _unquoted(cells: list[str]) -> list[str]:
    for count in range(1, min(len(cells), _MOST_COMMAS_IN_A_NAME + 1) + 1):
        if found := re.fullmatch(r"""["'\u2018](.+)["'’]""", ", ".join(cells[:count])):
            return [found[1], *cells[count:]]
    return cells


def _ratings_set_apart(rows: list[SourceRow]) -> list[SourceRow]:
    """Move a rating at the end of a name into a cell of its own.

    "Ana 1850" has a rating, but "Player 100" in a list with "Player 1" has not.
    """
    found = {
        place: parts
        for place, row in enumerate(rows)
        if row.cells[-1][-1] in "0123456789)"
        and len(row.cells[-1]) < 100
        and not any(map(fields.field_by_look, row.cells[1:]))
        and (parts := _TRAILING_NUMBER.fullmatch(row.cells[-1]))
    }
    names = {(*rows[place].cells[:-1], parts[1]) for place, parts in found.items()}
    if len(names) == len(found):
        for place, parts in found.items():
            if (fields.rating(parts[2]) or 0) >= 100:
                rows[place].cells[-1:] = parts.groups()
    return rows


def _record(row: SourceRow, split_names: bool) -> tuple[Record, list[str]]:
    """Return the fields of one player, and the cells that could not be placed."""
    name, *others = row.cells
    record: Record = {}
    if others and fields.field_by_look(name) == "title" and _is_words(others[0]):
        record["title"], name = name, others.pop(0)
    # Among capitals, three more may be a given name, until the name is whole.
    first = int(name.isupper() and "," not in name)
    codes = [cell for cell in others[first:] if fields.is_federation(cell) and _is_words(cell)]
    if codes:
        record["federation"] = codes[-1]
        others.remove(codes[-1])
    if others and "," not in name and _is_words(others[0]) and (row.by_commas or split_names):
        name = f"{name}, {others.pop(0)}"
    if row.by_commas and re.fullmatch(r"[12],[0-9]{3}", ",".join(others)):
        others = ["".join(others)]
    unknown = _fill_by_look(record, others)
    return record | {"name": name}, unknown


def _fill_by_look(record: Record, cells: Sequence[str]) -> list[str]:
    """Put each cell in the field that it looks like, and return those that fit no free field."""
    unknown = []
    for cell in cells:
        field = fields.field_by_look(cell) or ("rating" if re.fullmatch(r"-?\d+", cell) else None)
        if field is None or field in record:
            unknown.append(cell)
        else:
            record[field] = cell
    return unknown


def _is_words(cell: str) -> bool:
    return not fields.field_by_look(cell) and not re.search(r"[\d@]", cell)
