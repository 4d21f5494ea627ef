"""Text without its case and accents, for sorting and searching."""

import unicodedata

# Unicode does not take these letters apart into a base letter and an accent.
_BASE_LETTERS = str.maketrans("øłđðħŧŋǥɓɗƙƴəǝ\u0131", "olddhtngbdkyaei") | str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"}
)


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
