"""What a heading means, by the table in `headings.toml`."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from upfloat.model.letters import plain_letters

_LONGEST_HEADING = 200
_LONGEST_PHRASE = 3
_TELLING = frozenset(("name", "surname", "given", "player", "team", "rating"))
"""The kinds of word that make a row a header, since hardly anybody is called so."""
_LISTED = re.compile(r"[-*•]|\d+[.)]? +\D")
_RATED = re.compile(r"^\d{3,}$|[ ,](?!20\d\d$)\d{3,}$")  # but "Rating 2026" is a heading
_PLUS_MINUS = re.compile(r"\+/?-|±")
_WORD = re.compile(r"[^\W\d_]+|\d+")


class Heading(NamedTuple):
    """What the text above a column says about it."""

    fields: tuple[str, ...] = ()
    """The fields that the column may hold, the likeliest first."""
    kinds: frozenset[str] = frozenset()
    rank: tuple[int, int] = (_LONGEST_HEADING, 0)
    """The number of unknown words, and the place of the rule. The lower of two rivals wins."""
    is_one_thing: bool = False
    """Whether its rule explains all of it, as for "FIDE ID" but not for "Fed Sex"."""

    @property
    def is_known(self) -> bool:
        """Whether it has a meaning, and no unknown word that might change that."""
        return bool(self.kinds) and not self.rank[0]

    @property
    def federation(self) -> str:
        """The code of the national federation that it names, or an empty string."""
        return min((kind for kind in self.kinds if kind.isupper()), default="")


@cache
def _table() -> dict[str, Any]:
    with open(os.path.join(os.path.dirname(__file__), "headings.toml"), "rb") as file:
        return tomllib.load(file)


def spelling(text: str) -> str:
    """Return a text's letters and digits, in lower case and without accents."""
    return "".join(_WORD.findall(plain_letters(text)))


@cache
def meanings(part: str) -> Mapping[str, frozenset[str]]:
    """Return what each word stands for in one part of the table."""
    found: dict[str, frozenset[str]] = {}
    for meaning, words in _table()[part].items():
        kinds = frozenset([*meaning.split(), *(["national"] if part == "federations" else [])])
        for word in plain_letters(words).replace("-", "").split():
            found[word] = found[word] | kinds if word in found else kinds
    return found


def letters_for_sexes() -> list[list[str]]:
    """Return the ways to write the sexes as letters: those for male, then those for female."""
    return [plain_letters(pair).split() for pair in _table()["sexes"]["pairs"]]


@cache
def _rules() -> list[tuple[frozenset[str], tuple[str, ...]]]:
    rules = _table()["fields"].items()
    return [(frozenset(kinds.split()), tuple(fields.split())) for kinds, fields in rules]


@lru_cache(4096)
def read_heading(text: str) -> Heading:
    """Return what a heading means."""
    text = _PLUS_MINUS.sub(" change ", text[:_LONGEST_HEADING])  # as in "rtg+/-"
    words = _WORD.findall(plain_letters(text))
    whole = meanings("headings").get("".join(words))
    found = [whole] if whole else list(_kinds_of(words))
    kinds = frozenset[str]().union(*found) - {"ignored"}
    unknown = found.count(frozenset())
    for place, (needed, fields) in enumerate(_rules()):
        if needed <= kinds:
            is_one_thing = not unknown and all(map(str.isupper, kinds - needed))
            return Heading(fields, kinds, (unknown, place), is_one_thing)
    return Heading((), kinds, (unknown, len(_rules())))


def _kinds_of(words: Sequence[str]) -> Iterator[frozenset[str]]:
    """Yield the kinds of each word or phrase, which are none if it is unknown."""
    start = 0
    while start < len(words):
        for length in range(_LONGEST_PHRASE, 0, -1):
            if kinds := _listed("".join(words[start : start + length])):
                break
        if not words[start].isdecimal() or kinds:
            yield kinds or _compound(words[start])
        start += length


def _listed(word: str) -> frozenset[str]:
    nothing = frozenset[str]()
    return meanings("words").get(word, nothing) | meanings("federations").get(word, nothing)


def _compound(word: str) -> frozenset[str]:
    """Return the kinds of two words that are written as one. A short one must mean something."""
    for cut in range(len(word) - 2, 1, -1):
        parts = [(part, _listed(part)) for part in (word[:cut], word[cut:])]
        if all(kinds and (len(part) > 2 or "ignored" not in kinds) for part, kinds in parts):
            return parts[0][1] | parts[1][1]
    return frozenset()


def count_known(cells: Sequence[str]) -> int:
    """Return how many headings are known, if the row can be the header of a list. Else return 0.

    Many short words are also names, as in "Kind, Jan", so one or two such headings are not enough.
    """
    if any(map(_RATED.search, cells)):
        return 0
    filled = [cell for cell in cells if cell]
    known = [cell for cell in filled if not _LISTED.match(cell) and read_heading(cell).is_known]
    sure = [cell for cell in known if read_heading(cell).fields and len(cell) > 3]
    is_told = any(read_heading(cell).kinds & _TELLING for cell in known)
    if len(known) > 1 and (is_told or len(sure) > 1 or (sure and len(known) > 2)):
        return len(known)
    if any(map(str.isdecimal, filled)):
        return 0
    # "Child's name, Sandwich"
    return int(
        is_told or (len(filled) > 1 and any("name" in read_heading(cell).kinds for cell in filled))
    )


def is_sure_header(cells: Sequence[str]) -> bool:
    """Return whether a row is so plainly a header that it may stand below other rows of cells."""
    kinds = {kind for cell in cells for kind in read_heading(cell).kinds}
    return count_known(cells) > (0 if kinds & {"name", "surname", "rating"} else 2)


def is_title_of_names(text: str) -> bool:
    """Return whether a line such as "Name", "Players" or "Team name" heads a list of names."""
    kinds = read_heading(text).kinds
    is_plain = not re.search(r"\d| \w$", text) and not _LISTED.match(text)  # not "Team A"
    is_known = is_plain and read_heading(text).is_known and bool(kinds & {*_TELLING, "member"})
    return is_known and kinds <= _TELLING | {"full", "person", "first", "last", "member"}
