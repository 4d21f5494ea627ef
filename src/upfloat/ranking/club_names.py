"""When two spellings name the same school or club, and when they only might."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from upfloat.model.letters import plain_letters

_COMMON_WORDS = {"the", "school", "elementary", "elem", "es", "primary", "ps", "ns", "national"}
_COMMON_WORDS |= {"academy", "college", "chess", "club", "cc", "and"}
_ABBREVIATIONS = {"saint": "st", "mount": "mt", "ms": "middle", "hs": "high"}
_NOT_SCHOOLS = re.compile(r"home(school|ed)\w*|none|na|noschool|noclub|independent|unattached")
_SHORTEST_WITH_TYPO = 6


@lru_cache(maxsize=2**12)
def club_key(name: str) -> str:
    """Return a name without case, accents, spaces or punctuation: "St. Mary's" as "stmarys"."""
    letters = plain_letters(name)
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] not in "PZC")


def is_no_school(name: str) -> bool:
    """Return whether a name, such as "Homeschool", is one that players without a school give."""
    return bool(_NOT_SCHOOLS.fullmatch(club_key(name)))


def similar_names(names: Iterable[str]) -> list[tuple[str, str]]:
    """Return the pairs of names that differ only by a slip, or by a word such as "School"."""
    by_form: dict[tuple[str, ...], dict[str, None]] = {}
    for name in names:
        for form in _loose_forms(name):
            by_form.setdefault(form, {})[name] = None
    return sorted({pair for alike in by_form.values() for pair in combinations(alike, 2)})


def _loose_forms(name: str) -> Iterator[tuple[str, ...]]:
    """Yield the name with and without its common words, and each of those less one letter.

    A number or a lone letter tells "Oak Hill A" from "Oak Hill B", so it is part of every form.
    """
    words = [_ABBREVIATIONS.get(word, word) for word in map(club_key, name.split())]
    labels = [word for word in words if len(word) == 1 or any(map(str.isdigit, word))]
    words = [word for word in words if word not in labels]
    for text in "".join(words), "".join(word for word in words if word not in _COMMON_WORDS):
        if text:
            yield text, *labels
        if len(text) >= _SHORTEST_WITH_TYPO:
            yield from ((text[:gap] + text[gap + 1 :], *labels) for gap in range(len(text)))
