"""Text without its case and accents, for sorting and searching."""

import re
import unicodedata
from functools import lru_cache

# Unicode does not take these letters apart into a base letter and an accent.
_BASE_LETTERS = str.maketrans("øłđðħŧŋǥɓɗƙƴəǝ\u0131", "olddhtngbdkyaei") | str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"}
)
_MARKS_OF_DIRECTION = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_IGNORED = str.maketrans(dict.fromkeys("'’`" + _MARKS_OF_DIRECTION, ""))


def plain_letters(name: str) -> str:
    """Return a name for sorting and searching: Østby as ostby, and Đukić as dukic."""
    if name.isascii():
        return name.lower()
    return without_accents(name).translate(_BASE_LETTERS)


def without_accents(name: str) -> str:
    """Return a name without case or accents. Letters of their own, such as ø and ł, stay."""
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=2**15)
def words_of(text: str) -> tuple[str, ...]:
    """Return the words of a text without case, accents or punctuation."""
    return tuple(re.findall(r'[^\s,.;()"/-]+', plain_letters(text).translate(_IGNORED)))
