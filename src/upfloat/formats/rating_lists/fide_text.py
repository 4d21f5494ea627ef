"""FIDE's list as text of fixed columns, which are found from its header line."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from upfloat.errors import InputError, LimitError
from upfloat.formats.rating_lists.columns import (
    COMBINED,
    CUT_SHORT,
    ListFile,
    Raw,
    checked_batches,
    month_in,
)
from upfloat.messages import Message, template

HEADER = re.compile(
    r"(?:^|(?<=\r)) *ID[ _]?Number +Name {5,}[^\r\n]*", re.IGNORECASE | re.MULTILINE
)
LONGEST_LINE = 1_000

_FIELDS = {"id_number": "fide_id", "idnumber": "fide_id", "name": "name", "fed": "federation"}
_FIELDS |= {"sex": "sex", "tit": "title", "wtit": "w_title", "b-day": "birth", "k": "k"}
_FIELDS |= {"srtng": "rating", "rrtng": "rapid", "brtng": "blitz", "flag": "is_inactive"}
_FIELDS |= {"sk": "k", "rk": "rapid_k", "bk": "blitz_k"}
_MISPLACED = template('Line {number:,} has "{text}" where its {field} should be.')
_AFTER_NAME = re.compile("(?=[A-Z]{3} [MF] )")


def read(texts: Iterator[str], notes: list[Message]) -> ListFile:
    """Open a list from the pieces of its text, of which the first holds the header."""
    start = next(texts)
    found = HEADER.search(start)
    assert found
    header = re.sub("(?i)ID Number", "ID_Number", found[0], count=1)
    headings = [(word.start(), word[0].lower()) for word in re.finditer(r"[\w-]+", header)]
    columns = {
        "rating" if month_in(heading) else _FIELDS.get(heading, ""): slice(first, end)
        for (first, heading), (end, _) in pairwise([*headings, (LONGEST_LINE, "")])
    }
    columns.pop("", None)
    if not columns.keys() >= {"federation", "rating"}:
        raise InputError(
            Message(
                "rating-list-lacks-columns",
                "Its header has no column Fed, or none for ratings such as SRtng.",
                remedy=CUT_SHORT,
            )
        )
    line = start.count("\n", 0, found.end()) + 1
    raws = _raws(chain([start[found.end() :]], texts), _Layout(columns, len(header.rstrip())), line)
    kind = COMBINED if "rapid" in columns else ""
    return ListFile(kind, month_in(header), checked_batches(raws, _MISPLACED, notes), notes)


class _Layout:
    def __init__(self, columns: dict[str, slice], width: int) -> None:
        self._columns, self.width = columns, width

    def cells(self, lines: list[str]) -> dict[str, list[str]]:
        width = self.width
        odd = [row for row, line in enumerate(lines) if len(line) != width or not line.isascii()]
        names = {}
        for row in odd:
            names[row], lines[row] = self._realigned(lines[row])
        cells = {field: [line[part] for line in lines] for field, part in self._columns.items()}
        for row, name in names.items():
            cells["name"][row] = name
        return cells

    def _realigned(self, line: str) -> tuple[str, str]:
        """Return the name, and the line with all else in its columns.

        A long or accented name, or a long list of arbiter's titles, moves what follows it.
        """
        if len(line) > LONGEST_LINE:
            raise _too_long()
        first, usual, rating = (
            self._columns[field].start for field in ("name", "federation", "rating")
        )
        at = usual
        if not _AFTER_NAME.match(line, at):
            starts = (found.start() for found in _AFTER_NAME.finditer(line, first + 1))
            at = min(starts, key=lambda start: abs(start - usual), default=usual)
        name, line, gap = line[first:at], line[:first].ljust(usual) + line[at:], rating - 1
        excess = len(line) - self.width
        is_moved = excess > 0 and not line[gap : gap + 2].strip().isdecimal()
        if is_moved and not line[gap + excess].isdecimal():  # the titles may touch the rating
            line = f"{line[:gap]} {line[gap + excess + 1 :]}"
        return name, line


def _too_long() -> LimitError:
    return LimitError(
        Message(
            "rating-list-line-too-long",
            "A line has over {most:,} characters, so the file is damaged or is not a rating list.",
            most=LONGEST_LINE,
        )
    )


def _raws(texts: Iterator[str], layout: _Layout, line: int) -> Iterator[Raw]:
    """Yield the cells of each piece of text. The first begins with the end of the header's line."""
    rest, shortest = "", layout.width
    for text in texts:
        text = rest + text
        end = "\n" if "\n" in text else "\r"
        *lines, rest = text.split(end)
        if len(rest) > LONGEST_LINE:
            raise _too_long()
        places = [at for at, content in enumerate(lines, line) if content and not content.isspace()]
        if filled := [lines[at - line].rstrip("\r") for at in places]:
            shortest = min(shortest, *map(len, filled))
            yield places, layout.cells(filled)
        line += len(lines)
    if rest.strip(" \r\t\x1a"):
        last = rest.rstrip("\r\x1a")
        if len(last) < max(shortest, layout.width - len("  Flag")):
            raise InputError(
                Message(
                    "rating-list-ends-in-line",
                    "It ends in the middle of line {line:,}.",
                    line=line,
                    remedy=CUT_SHORT,
                )
            )
        yield [line], layout.cells([last])
