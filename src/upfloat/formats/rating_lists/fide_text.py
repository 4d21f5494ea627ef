"""FIDE's list as text of fixed columns, which are found from its header line."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from operator import itemgetter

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


def read(texts: Iterator[str]) -> ListFile:
    start = next(texts)
    found = HEADER.search(start)
    assert found
    header = re.sub("(?i)ID Number", "ID_Number", found[0], count=1)
    headings = [(it.start(), it[0].lower()) for it in re.finditer(r"\S+", header)]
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
    notes: list[str] = []
    raws = _raws(chain([start[found.end() :]], texts), _Layout(columns, len(header.rstrip())), line)
    kind = COMBINED if "rapid" in columns else ""
    return ListFile(kind, month_in(header), checked(raws, "line", notes), notes)


class _Layout:
    def __init__(self, columns: dict[str, slice], width: int) -> None:
        self.fields, self.width = list(columns), width
        self._cut = itemgetter(*columns.values())
        self._name: int = columns["name"].start
        self._federation: int = columns["federation"].start
        self._rating: int = columns["rating"].start

    def cells(self, lines: list[str]) -> list[tuple[str, ...]]:
        cut, width = self._cut, self.width
        return [cut(it) if len(it) == width and it.isascii() else self._shifted(it) for it in lines]

    def _shifted(self, line: str) -> tuple[str, ...]:
        """A long or accented name, or a long list of arbiter's titles, moves what follows it."""
        if len(line) > LONGEST_LINE:
            raise _too_long()
        usual = at = self._federation
        if not _AFTER_NAME.match(line, at):
            starts = (it.start() for it in _AFTER_NAME.finditer(line, self._name + 1))
            at = min(starts, key=lambda start: abs(start - usual), default=usual)
        name, rest = line[self._name : at], line[at:]
        line, gap = line[: self._name].ljust(usual) + rest, self._rating - 1
        excess = len(line) - self.width
        if excess > 0 and not line[gap : gap + 2].strip().isdecimal() and line[gap + excess] == " ":
            line = line[:gap] + line[gap + excess :]
        cells = list(self._cut(line))
        cells[self.fields.index("name")] = name
        return tuple(cells)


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
            yield (
                places,
                dict(zip(layout.fields, zip(*layout.cells(filled), strict=True), strict=True)),
            )
        line += len(lines)
    if rest := rest.rstrip("\r\x1a") if rest.strip(" \r\t\x1a") else "":
        if len(rest) < max(shortest, layout.width - len("  Flag")):
            raise InputError(f"It ends in the middle of line {line:,}. {CUT_SHORT}")
        yield [line], dict(zip(layout.fields, zip(*layout.cells([rest]), strict=True), strict=True))
