"""The ways in which a player's rating and other details are written."""

import re
import unicodedata

from upfloat.model.player import TITLES

NOTHING = frozenset(("", "-", "–", "—", "--", "?", "n/a", "#n/a", "na", "none", "null", "nan"))
_UNRATED = NOTHING | {"unrated", "unr", "unr.", "ur", "nr", "no rating"}  # not prose
_RATING = re.compile(
    r"\(?(?!9\W?999[.,][5-9])"  # which would be rounded up past the limit
    r"([0-9][.,'’ ][0-9]{3}|[0-9]{1,4})(?:[.,]([0-9]{1,2}))? ?[*PpEe]?\)?"
)
_EXPONENT = re.compile(r"([1-9])[.,]([0-9]+)[Ee]\+?([0-9]{1,2})")
_FIDE_ID = re.compile(r"[0-9]{6,11}")
_DATE = re.compile(r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}")
_SEXES = dict.fromkeys(("m", "male", "man", "boy", "b"), "m")
_SEXES |= dict.fromkeys(("w", "f", "female", "woman", "girl", "g"), "w")


def is_rating(text: str) -> bool:
    """Return whether the text is a rating, or a way to say that there is none."""
    return text.lower() in _UNRATED or bool(_match_rating(text))


def _match_rating(text: str) -> re.Match[str] | None:
    if text[:1].isalpha():
        return None
    text = unicodedata.normalize("NFKC", text)
    return _RATING.fullmatch(text) or _RATING.fullmatch(without_exponent(text))


def without_exponent(text: str) -> str:
    """Return a number such as 1.850E+03 in plain digits.

    1.85E+03 stays as it is, because a spreadsheet may have dropped a digit.
    """
    found = _EXPONENT.fullmatch(text)
    if not found or len(found[2]) < int(found[3]):
        return text
    return found[1] + found[2][: int(found[3])]


def rating(text: str) -> int | None:
    """Return the rating in a text such as "1850", "1,850" or "1850,0". Zero is no rating."""
    found = _match_rating(text)
    if not found:
        return None
    whole = int(re.sub(r"\D", "", found[1]))
    return whole + ((found[2] or "0") >= "5") or None


def fide_id(text: str) -> str:
    """Return an id as digits, where a spreadsheet has saved it as a decimal number."""
    return without_exponent(text).removesuffix(".0")


def birth(text: str) -> str:
    """Return a date of birth as it is written, unless it is a spreadsheet's count of days."""
    if not re.fullmatch(r"[1-6][0-9]{4}", text):
        return re.sub(r"(?:\.0|[ T]00:00(?::00)?)$", "", text)
    from datetime import date, timedelta

    return (date(1899, 12, 30) + timedelta(int(text))).isoformat()


def is_federation(text: str) -> bool:
    """Return whether the text has the form of a federation's code: three capitals."""
    return bool(re.fullmatch(r"[A-Z]{3}", text))


def federation(text: str) -> str:
    """Return a three-letter code in capitals, and any other text as it is."""
    return text.upper() if is_federation(text.upper()) else text


def sex(text: str) -> str:
    """Return "m" or "w" for a word such as "boy" or "F", or else an empty string."""
    return _SEXES.get(text.lower(), "")


def field_by_look(text: str) -> str | None:
    """Return the field that a cell holds, judged by its look, or None if it may be a name."""
    if is_rating(text) and not (text.istitle() and len(text) == 2):  # Na and Ur are names
        return "rating"
    if text in TITLES:
        return "title"
    if _FIDE_ID.fullmatch(text):
        return "fide_id"
    return "birth" if _DATE.fullmatch(text) else None
