"""The ways in which results and byes are written."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from upfloat.model import ByeKind, Result


class Status(Enum):
    WITHDRAWN = "withdrawn"
    ADVANCES = "advances"


# As `_plain` spells them: h is a half, and - is whatever stands between two words or scores.
_SPELLINGS: dict[Result | ByeKind | Status, str] = {
    Result.WHITE_WINS: "1-0 1 1-0-0-0 white white-wins white-won win wins won beat beats",
    Result.BLACK_WINS: "0-1 0 0-0-1-0 black black-wins black-won loss lost lost-to",
    Result.DRAW: "h-h h = =-= draw drawn drew drew-with d tie tied remis stalemate",
    Result.WHITE_WINS_BY_FORFEIT: "+- +-- 1f-0f 1-0f 1-0ff 1-0-f 1-0-ff 1-0-forfeit 1-0-by-forfeit",
    Result.BLACK_WINS_BY_FORFEIT: "-+ --+ 0f-1f 0-1f 0-1ff 0-1-f 0-1-ff 0-1-forfeit 0-1-by-forfeit",
    Result.DOUBLE_FORFEIT: "-- --- 0f-0f 0-0f 0-0ff 0-0-f 0-0-ff 0-0-forfeit double-forfeit",
    Result.BOTH_LOSE: "0-0",
    Result.HALF_FOR_WHITE: "h-0",
    Result.HALF_FOR_BLACK: "0-h",
    Result.ADJOURNED: "adjourned",
    Result.PENDING: "* ? - v vs versus against pending",
    ByeKind.PAIRING_ALLOCATED: "bye bye-1 bye-1-0 1-0-bye 1-bye bye-+- pairing-allocated-bye",
    ByeKind.FULL_POINT: "full-bye full-point-bye",
    ByeKind.HALF_POINT: "half-bye half-point-bye h-bye h-point-bye bye-h bye-h-h",
    ByeKind.ZERO_POINT: "absent away zero-bye zero-point-bye bye-0",
    Status.WITHDRAWN: "withdrawn withdraws withdrew withdraw",
    Status.ADVANCES: "advances advance advanced",
}
_MEANINGS = {word: meaning for meaning, words in _SPELLINGS.items() for word in words.split()}
_MEANINGS[""] = Result.PENDING

_MONTH = "(?:jan|feb|ene|gen)[a-zé]*"
_DATE_OR_TIME = re.compile(
    rf"\d+([-./])\d+\1\d\d+[ :\d]*|\d+:\d\d.*|\d+[-./ ]+{_MONTH}.*|{_MONTH}[-./ ]+\d+|[34]\d{{4}}",
    re.IGNORECASE,
)


def meaning(parts: Sequence[str]) -> Result | ByeKind | Status | None:
    """Of the cells or words that are left when the names are taken from a line."""
    return _meaning(",".join(parts))


@lru_cache(maxsize=256)
def _meaning(text: str) -> Result | ByeKind | Status | None:
    return _MEANINGS.get(_plain(text))


def _plain(text: str) -> str:
    text = re.sub(r"""["'\u2018’()_]|[.!]+$""", "", text.lower()).strip(" ,")
    text = re.sub(r"½|1[/\u2044]2|(?<!\d)0?\.50?|(?<!\d)0,50?", "h", text)
    text = re.sub(r"(?<=\d)\.0+", "", text)
    text = re.sub(r"[ ,]*[-\u2010\u2011\u2012–—−:/][ ,]*", "-", text)
    return re.sub(r"[ ,;]+", "-", text)


def is_date_or_time(text: str) -> bool:
    """What a spreadsheet makes of 1-0, 1/2 or 1:0."""
    return bool(_DATE_OR_TIME.fullmatch(text))
