"""The ways in which the score of a match is written."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from upfloat.formats.typed.words import NOT_PLAYED, Status, meaning
from upfloat.model import ByeKind, Result
from upfloat.model.points import show_points

Score = tuple[Fraction, Fraction]

# A comma is a decimal mark, or stands between two cells or words. 03-01 is a date, not a score.
_POINTS = re.compile(r"(0|[1-9][0-9]{0,2})(?:[.,]00?|(,?½|[.,]50?))?|(½|\.50?)")
_BETWEEN = re.compile(r",?(?:[-\u2010-\u2015−:x]|to),?|,")
_FORFEITED = re.compile(rf"(.*?)(?<![-,])[-,]*+(?:by-)?(?:f|{NOT_PLAYED})\.?")
_FORFEITS = {
    Result.WHITE_WINS: Result.WHITE_WINS_BY_FORFEIT,
    Result.BLACK_WINS: Result.BLACK_WINS_BY_FORFEIT,
    Result.DRAW: Result.DOUBLE_FORFEIT,
}


class MatchOutcome(NamedTuple):
    """What a line says after the names of its teams."""

    what: Result | ByeKind | Status
    score: Score | None = None


def read_outcome(parts: Sequence[str]) -> MatchOutcome | None:
    """Read what follows the names of teams. A draw may lack its score, but a win may not."""
    return _read_outcome(tuple(parts))


@lru_cache(maxsize=1024)
def _read_outcome(parts: tuple[str, ...]) -> MatchOutcome | None:
    what = meaning(parts)
    if isinstance(what, ByeKind | Status) or (what and what.is_forfeit) or what is Result.PENDING:
        return MatchOutcome(what)
    text = " ".join(re.sub(r"(?<=\d),(?=\d)", ".", part) for part in parts).lower()
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"1[/\u2044]2|=", "½", re.sub(r"""["'\u2018’()]|[.!]$""", " ", text))
    if score := _score(text):
        return MatchOutcome(_result(score), score)
    found = _FORFEITED.fullmatch("-".join(text.replace("/", "").split()))
    if found and (score := _score(re.sub(r"-+", "-", re.sub(r"(?<=\d)f|:", "-", found[1])))):
        return None if all(score) else MatchOutcome(_FORFEITS[_result(score)], score)
    return MatchOutcome(what) if what is Result.DRAW and not re.search(r"[\d½]", text) else None


def _score(text: str) -> Score | None:
    """Return the score in a text, or None if it has none or can be read in two ways, as 3,5,5."""
    text = ",".join(text.split())
    found = {
        (_points(first), _points(second))
        for cut in _BETWEEN.finditer(text[:40])
        if (first := _POINTS.fullmatch(text[: cut.start()]))
        and (second := _POINTS.fullmatch(text[cut.end() :]))
    }
    return found.pop() if len(found) == 1 else None


def _points(found: re.Match[str]) -> Fraction:
    return int(found[1] or 0) + Fraction(bool(found[2] or found[3]), 2)


def _result(score: Score) -> Result:
    if score[0] == score[1]:
        return Result.DRAW
    return Result.WHITE_WINS if score[0] > score[1] else Result.BLACK_WINS


def format_score(score: Sequence[Fraction]) -> str:
    """Return a score as people write it, such as 2.5-1.5."""
    return "-".join(map(show_points, score))
