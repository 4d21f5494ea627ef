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
    checked,
    month_in,
)

HEADER = re.compile(
    r"(?:^|(?<=\r)) *ID[ _]?Number +Name {5,}[^\r\n]*", re.IGNORECASE | re.MULTILINE
)
LONGEST_LINE = 1_000

_FIELDS = {"id_number": "fide_id", "idnumber": "fide_id", "name": "name", "fed": "federation"}
_FIELDS |= {"sex": "sex", "tit": "title", "wtit": "w_title", "b-day": "birth", "k": "k"}
_FIELDS |= {"srtng": "rating", "rrtng": "rapid", "brtng": "blitz", "flag": "is_inactive"}
_FIELDS |= {"sk": "k", "rk": "rapid_k", "bk": "blitz_k"}
_AFTER_NAME = re.compile("(?=[A-Z]{3} [MF] )")


def read(texts: Iterator[str], notes: list[str]) -> ListFile:
    start = next(texts)
    found = HEADER.search(start)
    assert found
    header = re.sub("(?i)ID Number", "ID_Number", found[0], count=1)
    headings = [(it.start(), it[0].lower()) for it in re.finditer(r"[\w-]+", header)]
    columns = {
        "rating" if month_in(heading) else _FIELDS.get(heading, ""): slice(first, end)
        for (first, heading), (end, _) in pairwise([*headings, (LONGEST_LINE, "")])
    }
    columns.pop("", None)
    if not columns.keys() >= {"federation", "rating"}:
        raise InputError(
            f"Its header has no column Fed, or none for ratings such as SRtng. {CUT_SHORT}"
        )
    line = start.count("\n", 0, found.end()) + 1
    raws = _raws(chain([start[found.end() :]], texts), _Layout(columns, len(header.rstrip())), line)
    kind = COMBINED if "rapid" in columns else ""
    return ListFile(kind, month_in(header), checked(raws, "line", notes), notes)


class _Layout:
    def __init__(self, columns: dict[str, slice], width: int) -> None:
        self._columns, self.width = columns, width

    def cells(self, lines: list[str]) -> dict[str, list[str]]:
        width = self.width
        odd = [row for row, it in enumerate(lines) if len(it) != width or not it.isascii()]
        names = {}
        for row in odd:
            names[row], lines[row] = self._realigned(lines[row])
        cells = {field: [it[part] for it in lines] for field, part in self._columns.items()}
        for row, name in names.items():
            cells["name"][row] = name
        return cells

    def _realigned(self, line: str) -> tuple[str, str]:
        """A long or accented name, or a long list of arbiter's titles, moves what follows it.

        Returns the name, and the line with all else in its columns.
        """
        if len(line) > LONGEST_LINE:
            raise _too_long()
        first, usual, rating = (self._columns[it].start for it in ("name", "federation", "rating"))
        at = usual
        if not _AFTER_NAME.match(line, at):
            starts = (it.start() for it in _AFTER_NAME.finditer(line, first + 1))
            at = min(starts, key=lambda start: abs(start - usual), default=usual)
        name, line, gap = line[first:at], line[:first].ljust(usual) + line[at:], rating - 1
        excess = len(line) - self.width
        if excess > 0 and not line[gap : gap + 2].strip().isdecimal() and line[gap + excess] == " ":
            line = line[:gap] + line[gap + excess :]
        return name, line


def _too_long() -> LimitError:
    return LimitError(f"A line has over {LONGEST_LINE:,} characters, so it is damaged, or no list.")


def _raws(texts: Iterator[str], layout: _Layout, line: int) -> Iterator[Raw]:
    """The first text begins with the end of the header's line."""
    rest, shortest = "", layout.width
    for text in texts:
        text = rest + text
        end = "\n" if "\n" in text else "\r"
        *lines, rest = text.split(end)
        if len(rest) > LONGEST_LINE:
            raise _too_long()
        places = [at for at, it in enumerate(lines, line) if it and not it.isspace()]
        if filled := [lines[at - line].rstrip("\r") for at in places]:
            shortest = min(shortest, *map(len, filled))
            yield places, layout.cells(filled)
        line += len(lines)
    if rest.strip(" \r\t\x1a"):
        last = rest.rstrip("\r\x1a")
        if len(last) < max(shortest, layout.width - len("  Flag")):
            raise InputError(f"It ends in the middle of line {line:,}. {CUT_SHORT}")
        yield [line], layout.cells([last])
