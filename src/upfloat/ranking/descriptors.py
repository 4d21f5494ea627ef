"""Tie-breaks as TRF records 202 and 212 write them: ACRONYM[:MP|:GP][/modifier]..."""

from collections.abc import Iterable
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.model import remedies
from upfloat.ranking.elements import Modifiers
from upfloat.ranking.sheet import GP, MP
from upfloat.ranking.tiebreaks import PLAYERS, TEAMS, TIEBREAKS, Tiebreak

_ALIASES = {"GE": "REP", "MPTS": "PTS:MP", "GPTS": "PTS:GP"}
SCORES = {MP: "match points", GP: "game points"}
_FIXED = {
    "C1": Modifiers(low_cuts=1),
    "C2": Modifiers(low_cuts=2),
    "M1": Modifiers(low_cuts=1, high_cuts=1),
    "M2": Modifiers(low_cuts=2, high_cuts=2),
    "P": Modifiers(forfeits=True),
    "F": Modifiers(fore=True),
    "R": Modifiers(reverse=True),
}


class Descriptor(NamedTuple):
    text: str
    """As it was given."""
    acronym: str
    modifiers: Modifiers
    score: str = ""
    """The teams' score that it works on, if that is not left to be the primary one."""

    @property
    def tiebreak(self) -> Tiebreak:
        return TIEBREAKS[self.acronym]

    @property
    def heading(self) -> str:
        if not self.tiebreak.heading:
            return self.text.upper()
        kind = "median" if self.modifiers.high_cuts else "cut"
        cuts = self.modifiers.low_cuts - self.tiebreak.implied.low_cuts
        words = (self.tiebreak.heading, self._chosen_score, cuts and f"{kind} {cuts}")
        return " ".join(word for word in words if word)

    @property
    def _chosen_score(self) -> str:
        return "" if self.tiebreak.score else self.score

    @property
    def title(self) -> str:
        """In words, with the modifiers and the article."""
        low, high, limit, forfeits, fore, reverse, divisor = self.modifiers
        which = "first" if self.acronym == "PS" else "lowest and highest" if high else "lowest"
        said = {
            f"on {SCORES.get(self.score)}": self._chosen_score,
            f"without the {'two ' if low > 1 else ''}{which}": low,
            f"limit moved by {limit / 2:+g}": limit,
            "forfeits as games played": forfeits,
            "on Fore Buchholz": fore,
            "in reverse order": reverse,
            f"with the divisor {divisor}": divisor,
        }
        words = ", ".join([self.tiebreak.title, *(text for text, holds in said.items() if holds)])
        return f"{words} (C.07 {self.tiebreak.article})" if self.tiebreak.article else words


def split(given: str | Iterable[str]) -> list[str]:
    """Descriptors from a list, or from one text with commas, semicolons or spaces between."""
    text = given if isinstance(given, str) else ",".join(map(str, given))
    return text.replace(",", " ").replace(";", " ").split()


def is_foreign(text: str) -> bool:
    """Another program's own tie-break."""
    return text.upper().startswith("OTHER_") and _parts(text)[0] not in TIEBREAKS


def parse(text: str, entrant: str = "") -> Descriptor:
    """With `entrant`, only a tie-break that is for those."""
    acronym, score, *words = _parts(text)
    if acronym not in TIEBREAKS:
        raise InputError(_unknown(text, acronym, entrant))
    tiebreak = TIEBREAKS[acronym]
    if entrant == PLAYERS and (score or tiebreak.only_for == TEAMS):
        raise InputError(f"The tie-break {text!r} is for teams, and these standings rank players.")
    if entrant == TEAMS and tiebreak.only_for == PLAYERS:
        raise InputError(
            f"The tie-break {text!r} is for players, and these standings rank teams. "
            + remedies.RANK_PLAYERS
        )
    if score and (tiebreak.only_for or score not in SCORES):
        takes = "no choice of score" if tiebreak.only_for else ":MP or :GP"
        raise InputError(f"The tie-break {text!r} cannot have :{score}. {acronym} takes {takes}.")
    letters, modifiers = tiebreak.modifiers, tiebreak.implied
    for word in words:
        more = _modifier(word)
        if more is None or word[0] not in letters:
            forms = (*_FIXED, "L+n", "L-n", "Kn")
            offered = [f"/{known}" for known in forms if known[0] in letters]
            raise InputError(
                f"The tie-break {text!r} cannot have /{word}. "
                f"{acronym} takes {', '.join(offered) or 'no modifier'}."
            )
        if any(old and new for old, new in zip(modifiers, more, strict=True)):
            raise InputError(f"The tie-break {text!r} has two modifiers of a kind. Keep one.")
        modifiers = Modifiers._make(old or new for old, new in zip(modifiers, more, strict=True))
    return Descriptor(text, acronym, modifiers, score or tiebreak.score)


def _parts(text: str) -> list[str]:
    """The acronym, the score and the modifiers. The Handbook's prose writes BH-C1 for BH/C1."""
    head, *words = text.upper().split("/")
    acronym, _, first = head.partition("-")
    acronym, _, score = _ALIASES.get(acronym, acronym).partition(":")
    return [_ALIASES.get(acronym, acronym), score, *([first] if first else []), *words]


def _modifier(word: str) -> Modifiers | None:
    digits = word[2:] if word[1:2] in ("+", "-") else word[1:]
    if word.startswith("L") and digits.isdecimal() and len(digits) <= 3:
        return Modifiers(limit=int(word[1:]))
    if word.startswith("K") and word[1:].isdecimal() and len(word) <= 4 and int(word[1:]):
        return Modifiers(divisor=int(word[1:]))
    return _FIXED.get(word)


def _unknown(text: str, acronym: str, entrant: str) -> str:
    from difflib import get_close_matches

    offered = {name: it for name, it in TIEBREAKS.items() if it.only_for in ("", entrant)}
    spellings = {name[::-1]: name for name in offered if len(name) == 2}
    if entrant == TEAMS:
        spellings |= {MP: "MPTS", GP: "GPTS"}
    for name, tiebreak in offered.items():
        spellings |= {name: name, tiebreak.title.upper(): name}
        spellings |= {
            name + word: f"{name}/{word}" for word in _FIXED if word[0] in tiebreak.modifiers
        }
    nearest = get_close_matches(acronym, spellings, 1, 0.5)
    guess = f"Did you mean {spellings[nearest[0]]}? " if nearest else ""
    return f"There is no tie-break {text!r}. {guess}The tie-breaks are {', '.join(offered)}."
