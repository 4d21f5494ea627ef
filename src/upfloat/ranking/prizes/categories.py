"""Who may win a category prize, from a rule such as "U1800 or unrated" or "U14 girls"."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.model import Player, PlayerId, Tournament, remedies
from upfloat.model.letters import plain_letters
from upfloat.model.player import counted
from upfloat.ranking.norms.rules import is_woman

_OLDEST = 99  # a larger number is a rating
_WOMEN = ("women", "woman", "female", "girls", "girl", "ladies")
_NUMBER = r"([0-9]{1,4})(?![0-9])"
_TERM = re.compile(
    rf"(?:(?:under|u)[ -]?{_NUMBER}|{_NUMBER} ?[-–] ?{_NUMBER}|{_NUMBER} ?\+|s{_NUMBER}"
    rf"|(club|federation|numbers)[ =]+(.+)|({'|'.join(_WOMEN)}|unrated|and)\b)[ ,]*"
)
_RULES = (
    "Use U1800, 1600-1799, 2000+, unrated, U18, 50+, women, club NAME, federation CODE or "
    'numbers 3 7 12, and put a name before "=", as in "Best junior = U18".'
)


class MissingDateError(InputError):
    """A category goes by age, and the event has no date from which to count ages."""


class Eligibility(NamedTuple):
    players: frozenset[PlayerId]
    meaning: str
    """The rule in plain words."""
    notes: tuple[str, ...]


class _Term(NamedTuple):
    meaning: str
    admits: Callable[[Player], bool]
    needs: str = ""
    """What must be known of a player."""


_LACKS: dict[str, Callable[[Player], bool]] = {
    "rating": lambda player: not player.rating,
    "year of birth": lambda player: not player.birth.strip(),
    "sex": lambda player: not player.sex and not is_woman(player),
}


def eligibility(tournament: Tournament, rule: str, year: int | None) -> Eligibility:
    """Terms side by side must all hold; "or" joins alternatives. Ages are those of `year`."""
    text = " ".join(plain_letters(rule).split())
    choices = [_terms(tournament, rule, part, year) for part in text.split(" or ")]
    inside = frozenset(
        player.id
        for player in tournament.players
        if any(all(term.admits(player) for term in terms) for terms in choices)
    )
    outside = [player for player in tournament.players if player.id not in inside]
    notes = []
    for needed in dict.fromkeys(term.needs for terms in choices for term in terms if term.needs):
        if count := sum(map(_LACKS[needed], outside)):
            remedy = ' To admit them, add "or unrated".' if needed == "rating" else ""
            notes.append(
                f"Left out: {counted(count, 'player')} whose {needed} is not given.{remedy}"
            )
        dates = [player.birth for player in outside if player.born.is_unreadable]
        if needed == "year of birth" and dates:
            notes.append(
                f"Left out: {counted(len(dates), 'player')} whose date of birth cannot be read, "
                f"such as {dates[0]!r}. Write the year with four digits."
            )
    meaning = ", or ".join(" and ".join(term.meaning for term in terms) for terms in choices)
    return Eligibility(inside, meaning, tuple(notes))


def _terms(tournament: Tournament, rule: str, text: str, year: int | None) -> list[_Term]:
    terms = []
    while found := _TERM.match(text):
        text = text[found.end() :]
        under, low, high, plus, senior, field, value, word = found.groups()
        if field:
            terms.append(_named(tournament, rule, field, value))
        elif under:
            # An age group takes in the year of that birthday; a rating limit is itself outside.
            terms.append(_band(rule, None, int(under) - (int(under) > _OLDEST), year))
        elif low:
            terms.append(_band(rule, int(low), int(high), year))
        elif plus or senior:
            terms.append(_band(rule, int(plus or senior), None, year))
        elif word == "unrated":
            terms.append(_Term("unrated", _LACKS["rating"]))
        elif word in _WOMEN:
            terms.append(_Term("female", is_woman, "sex"))
    if text or not terms:
        raise InputError(f"The category {rule!r} does not say who may win it. {_RULES}")
    return terms


def _band(rule: str, least: int | None, most: int | None, year: int | None) -> _Term:
    ends = [end for end in (least, most) if end is not None]
    if ends != sorted(ends):
        raise InputError(f"The category {rule!r} runs backwards. Put the lower number first.")
    if ends[-1] > _OLDEST:
        meaning = _span("rated", least, most, "or more", "or less")
        return _Term(meaning, lambda player: _within(player.rating, least, most), "rating")
    if year is None:
        raise MissingDateError(
            f"The category {rule!r} goes by age, and the event has no date that can be read. "
            f"{remedies.GIVE_DATE}"
        )
    first, last = (None if age is None else year - age for age in (most, least))
    meaning = _span("born", first, last, "or later", "or earlier")
    return _Term(meaning, lambda it: _within(it.born.year, first, last), "year of birth")


def _span(verb: str, least: int | None, most: int | None, upward: str, downward: str) -> str:
    if least is None:
        return f"{verb} {most} {downward}"
    return f"{verb} {least} {upward}" if most is None else f"{verb} {least} to {most}"


def _within(value: int | None, least: int | None, most: int | None) -> bool:
    if not value:
        return False
    return (least is None or least <= value) and (most is None or value <= most)


def _named(tournament: Tournament, rule: str, field: str, value: str) -> _Term:
    """A misspelt club would silently give its prize to nobody, so it is refused."""
    if field == "numbers":
        return _numbered(tournament, rule, value.replace(",", " ").split())
    spellings = {getattr(player, field) for player in tournament.players} - {""}
    meant = {name for name in spellings if " ".join(plain_letters(name).split()) == value}
    if not meant:
        from difflib import get_close_matches

        nearest = get_close_matches(value.upper(), sorted(spellings), 1, 0.3)
        guess = f"Did you mean {nearest[0]!r}?" if nearest else f"Check the players' {field}s."
        raise InputError(f"No player has the {field} of the category {rule!r}. {guess}")
    return _Term(f"of {min(meant)}", lambda player: getattr(player, field) in meant)


def _numbered(tournament: Tournament, rule: str, numbers: Sequence[str]) -> _Term:
    known = {str(tournament.number(player.id)): player.id for player in tournament.players}
    if strays := [number for number in numbers if number not in known]:
        raise InputError(
            f"The category {rule!r} lists {strays[0]!r}, which is no player's number. "
            "List pairing numbers, last in the rule."
        )
    listed = {known[number] for number in numbers}
    return _Term(f"numbers {', '.join(numbers)}", lambda player: player.id in listed)
