"""The ways in which a player's rating and other details are written."""

import re

from upfloat.model.player import TITLES

NOTHING = frozenset(("", "-", "–", "—", "--", "?", "n/a", "#n/a", "na", "none", "null", "nan"))
_UNRATED = NOTHING | {"unrated", "unr", "unr.", "ur", "nr", "no rating"}
_RATING = re.compile(r"\(?([0-9][.,'’ ][0-9]{3}|[0-9]{1,4})(?:[.,]([0-9]{1,2}))? ?[*PpEe]?\)?")
_FIDE_ID = re.compile(r"[0-9]{6,11}")
_DATE = re.compile(r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}")
_SEXES = dict.fromkeys(("m", "male", "man", "boy", "b"), "m")
_SEXES |= dict.fromkeys(("w", "f", "female", "woman", "girl", "g"), "w")


def is_rating(text: str) -> bool:
    return text.lower() in _UNRATED or bool(_RATING.fullmatch(text))


def rating(text: str) -> int | None:
    """1850, "1,850" and "1850,0" are the same. Zero is no rating."""
    found = _RATING.fullmatch(text)
    if not found:
        return None
    whole = int(re.sub(r"\D", "", found[1]))
    return whole + ((found[2] or "0") >= "5") or None


def sex(text: str) -> str:
    return _SEXES.get(text.lower(), "")


def field_by_look(text: str) -> str | None:
    """What a cell holds, where no header says so and it cannot be part of a name."""
    if is_rating(text) and not (text.istitle() and len(text) == 2):  # Na and Ur are names
        return "rating"
    if text in TITLES:
        return "title"
    if _FIDE_ID.fullmatch(text):
        return "fide_id"
    return "birth" if _DATE.fullmatch(text) else None
