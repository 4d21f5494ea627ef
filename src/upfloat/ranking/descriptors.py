"""Tie-breaks as TRF records 202 and 212 write them: ACRONYM[/modifier]..., such as BH/C1."""

from collections.abc import Iterable
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.ranking.elements import UNMODIFIED, Modifiers
from upfloat.ranking.tiebreaks import TIEBREAKS, Tiebreak

_ALIASES = {"GE": "REP"}
_FOR_TEAMS = "MPTS GPTS MPVGP EMMSB EMGSB EGMSB EGGSB EDE EDEBT EDEBB EDET EDEB SSSC BC TBR BBE"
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

    @property
    def tiebreak(self) -> Tiebreak:
        return TIEBREAKS[self.acronym]

    @property
    def heading(self) -> str:
        if not self.tiebreak.heading:
            return self.text.upper()
        kind = "median" if self.modifiers.high_cuts else "cut"
        cuts = self.modifiers.low_cuts
        return self.tiebreak.heading + (f" {kind} {cuts}" if cuts else "")

    @property
    def title(self) -> str:
        """In words, with the modifiers and the article."""
        low, high, limit, forfeits, fore, reverse = self.modifiers
        which = "first" if self.acronym == "PS" else "lowest and highest" if high else "lowest"
        said = {
            f"without the {'two ' if low > 1 else ''}{which}": low,
            f"limit moved by {limit / 2:+g}": limit,
            "forfeits as games played": forfeits,
            "on Fore Buchholz": fore,
            "in reverse order": reverse,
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


def parse(text: str) -> Descriptor:
    acronym, *words = _parts(text)
    if acronym not in TIEBREAKS:
        raise InputError(_unknown(text, acronym))
    letters = TIEBREAKS[acronym].modifiers
    modifiers = UNMODIFIED
    for word in words:
        more = _modifier(word)
        if more is None or word[0] not in letters:
            offered = [f"/{known}" for known in (*_FIXED, "L+n", "L-n") if known[0] in letters]
            raise InputError(
                f"The tie-break {text!r} cannot have /{word}. "
                f"{acronym} takes {', '.join(offered) or 'no modifier'}."
            )
        if any(old and new for old, new in zip(modifiers, more, strict=True)):
            raise InputError(f"The tie-break {text!r} has two modifiers of a kind. Keep one.")
        modifiers = Modifiers._make(old or new for old, new in zip(modifiers, more, strict=True))
    return Descriptor(text, acronym, modifiers)


def _parts(text: str) -> list[str]:
    """The Handbook's prose writes BH-C1 for BH/C1."""
    head, *words = text.upper().split("/")
    acronym, _, first = head.partition("-")
    return [_ALIASES.get(acronym, acronym), *([first] if first else []), *words]


def _modifier(word: str) -> Modifiers | None:
    digits = word[2:] if word[1:2] in ("+", "-") else word[1:]
    if word.startswith("L") and digits.isdecimal() and len(digits) <= 3:
        return Modifiers(limit=int(word[1:]))
    return _FIXED.get(word)


def _unknown(text: str, acronym: str) -> str:
    from difflib import get_close_matches

    if ":" in acronym or acronym in _FOR_TEAMS.split():
        return f"The tie-break {text!r} is for teams, and these standings rank players."
    spellings = {name[::-1]: name for name in TIEBREAKS if len(name) == 2}
    for name, tiebreak in TIEBREAKS.items():
        spellings |= {name: name, tiebreak.title.upper(): name}
        spellings |= {
            name + word: f"{name}/{word}" for word in _FIXED if word[0] in tiebreak.modifiers
        }
    nearest = get_close_matches(acronym, spellings, 1, 0.5)
    guess = f"Did you mean {spellings[nearest[0]]}? " if nearest else ""
    return f"There is no tie-break {text!r}. {guess}The tie-breaks are {', '.join(TIEBREAKS)}."
