"""Who may win a category prize, from a rule such as "U1800 or unrated" or "U14 girls"."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy, template
from upfloat.model import Player, PlayerId, Tournament
from upfloat.model.letters import plain_letters
from upfloat.ranking.norms.rules import is_woman

_OLDEST = 99  # the highest age in a rule: a larger number is a rating
_WOMEN = ("women", "woman", "female", "girls", "girl", "ladies")
_NUMBER = r"([0-9]{1,4})(?![0-9])"
_TERM = re.compile(
    rf"(?:(?:under|u)[ -]?{_NUMBER}|{_NUMBER} ?[-–] ?{_NUMBER}|{_NUMBER} ?\+|s{_NUMBER}"
    rf"|(club|federation|numbers)[ =]+(.+)|({'|'.join(_WOMEN)}|unrated|and)\b)[ ,]*"
)
_HOW_TO_WRITE = Remedy(
    "Use U1800, 1600-1799, 2000+, unrated, U18, 50+, women, club NAME, federation CODE or "
    'numbers 3 7 12, and put a name before "=", as in "Best junior = U18".'
)
_RATED = (
    template("rated {most} or less"),
    template("rated {least} or more"),
    template("rated {least} to {most}"),
)
_BORN = (
    template("born {most} or earlier"),
    template("born {least} or later"),
    template("born {least} to {most}"),
)


class MissingDateError(InputError):
    """A category goes by age, and the event has no date from which to count ages."""


class Eligibility(NamedTuple):
    """The players whom a category's rule admits."""

    players: frozenset[PlayerId]
    meaning: Message
    """The rule in plain words."""
    notes: tuple[str, ...]


class _Term(NamedTuple):
    meaning: Message
    admits: Callable[[Player], bool]
    needs: str = ""
    """The detail that must be known of a player, as a key of `_LACKS`."""


_LACKS: dict[str, Callable[[Player], bool]] = {
    "rating": lambda player: not player.rating,
    "birth": lambda player: not player.birth.strip(),
    "sex": lambda player: not player.sex and not is_woman(player),
}


def eligibility(tournament: Tournament, rule: str, year: int | None) -> Eligibility:
    """Return who may win a category's prizes. Ages are those of `year`.

    Terms side by side must all hold, and "or" joins alternatives.
    """
    text = " ".join(plain_letters(rule).split())
    choices = [_parse_terms(tournament, rule, part, year) for part in text.split(" or ")]
    inside = frozenset(
        player.id
        for player in tournament.players
        if any(all(term.admits(player) for term in terms) for terms in choices)
    )
    outside = [player for player in tournament.players if player.id not in inside]
    needed = dict.fromkeys(term.needs for terms in choices for term in terms if term.needs)
    notes = tuple(note for detail in needed for note in _left_out(outside, detail))
    meanings = (reduce(_both, (term.meaning for term in terms)) for terms in choices)
    return Eligibility(inside, reduce(_either, meanings), notes)


def _both(first: Message, second: Message) -> Message:
    return Message("name-both-conditions", "{first} and {second}", first=first, second=second)


def _either(first: Message, second: Message) -> Message:
    return Message("name-either-condition", "{first}, or {second}", first=first, second=second)


def _left_out(outside: Sequence[Player], detail: str) -> Iterator[Message]:
    """Yield how many are outside a category and lack a detail that its rule asks for."""
    count = sum(map(_LACKS[detail], outside))
    if count and detail == "rating":
        yield Message.plural(
            "category-without-rating",
            "Left out: {count} player whose rating is not given.",
            "Left out: {count} players whose rating is not given.",
            count=count,
            remedy=Remedy('To admit them, add "or unrated".'),
        )
    elif count and detail == "sex":
        yield Message.plural(
            "category-without-sex",
            "Left out: {count} player whose sex is not given.",
            "Left out: {count} players whose sex is not given.",
            count=count,
        )
    elif count:
        yield Message.plural(
            "category-without-birth",
            "Left out: {count} player whose year of birth is not given.",
            "Left out: {count} players whose year of birth is not given.",
            count=count,
        )
    dates = [player.birth for player in outside if player.born.is_unreadable]
    if detail == "birth" and dates:
        yield Message.plural(
            "category-unreadable-birth",
            "Left out: {count} player whose date of birth cannot be read, such as {date!r}.",
            "Left out: {count} players whose date of birth cannot be read, such as {date!r}.",
            count=len(dates),
            date=dates[0],
            remedy=Remedy("Write the year with four digits."),
        )


def _parse_terms(tournament: Tournament, rule: str, text: str, year: int | None) -> list[_Term]:
    terms = []
    while found := _TERM.match(text):
        text = text[found.end() :]
        under, low, high, plus, senior, field, value, word = found.groups()
        if field:
            terms.append(_group_term(tournament, rule, field, value))
        elif under:
            # An age group takes in the year of that birthday; a rating limit is itself outside.
            terms.append(_range_term(rule, None, int(under) - (int(under) > _OLDEST), year))
        elif low:
            terms.append(_range_term(rule, int(low), int(high), year))
        elif plus or senior:
            terms.append(_range_term(rule, int(plus or senior), None, year))
        elif word == "unrated":
            terms.append(_Term(Message("name-category-unrated", "unrated"), _LACKS["rating"]))
        elif word in _WOMEN:
            terms.append(_Term(Message("name-category-female", "female"), is_woman, "sex"))
    if text or not terms:
        raise InputError(
            Message(
                "category-rule-unreadable",
                "The category {rule!r} does not say who may win it.",
                rule=rule,
                remedy=_HOW_TO_WRITE,
            )
        )
    return terms


def _range_term(rule: str, least: int | None, most: int | None, year: int | None) -> _Term:
    """Return the term for a range of ratings or of ages, with both ends included."""
    ends = [end for end in (least, most) if end is not None]
    if ends != sorted(ends):
        raise InputError(
            Message(
                "category-backwards",
                "The category {rule!r} runs backwards. Put the lower number first.",
                rule=rule,
            )
        )
    if ends[-1] > _OLDEST:
        meaning = _span(_RATED, least, most)
        return _Term(meaning, lambda player: _within(player.rating, least, most), "rating")
    if year is None:
        raise MissingDateError(
            Message(
                "category-needs-date",
                "The category {rule!r} goes by age, and the event has no date that can be read.",
                rule=rule,
                remedy=Remedy("Give the start date.", setting="date"),
            )
        )
    first, last = (None if age is None else year - age for age in (most, least))
    meaning = _span(_BORN, first, last)
    return _Term(meaning, lambda player: _within(player.born.year, first, last), "birth")


def _span(templates: tuple[str, str, str], least: int | None, most: int | None) -> Message:
    """Name a range of ratings or years. The templates are for no start, no end, and both."""
    up_to, onward, between = templates
    text = up_to if least is None else onward if most is None else between
    return Message("name-category-range", text, least=least, most=most)


def _within(value: int | None, least: int | None, most: int | None) -> bool:
    if not value:
        return False
    return (least is None or least <= value) and (most is None or value <= most)


def _group_term(tournament: Tournament, rule: str, field: str, value: str) -> _Term:
    """Return the term for a club, a federation or a list of pairing numbers.

    A misspelt club would silently give its prize to nobody, so it is refused.
    """
    if field == "numbers":
        return _numbers_term(tournament, rule, value.replace(",", " ").split())
    spellings = {getattr(player, field) for player in tournament.players} - {""}
    meant = {name for name in spellings if " ".join(plain_letters(name).split()) == value}
    if not meant:
        raise InputError(_nobody_has(rule, field, value, spellings))
    meaning = Message("name-category-members", "of {name}", name=min(meant))
    return _Term(meaning, lambda player: getattr(player, field) in meant)


def _nobody_has(rule: str, field: str, value: str, spellings: set[str]) -> Message:
    """Say that no player has this club or federation, and suggest one that is spelt like it."""
    from difflib import get_close_matches

    if field == "club":
        text = template("No player has the club of the category {rule!r}.")
        remedy = Remedy("Check the players' clubs.")
    else:
        text = template("No player has the federation of the category {rule!r}.")
        remedy = Remedy("Check the players' federations.")
    if nearest := get_close_matches(value.upper(), sorted(spellings), 1, 0.3):
        remedy = Remedy("Did you mean {guess!r}?", guess=nearest[0])
    return Message("category-matches-nobody", text, rule=rule, remedy=remedy)


def _numbers_term(tournament: Tournament, rule: str, numbers: Sequence[str]) -> _Term:
    known = {str(tournament.number(player.id)): player.id for player in tournament.players}
    if strays := [number for number in numbers if number not in known]:
        raise InputError(
            Message(
                "category-unknown-number",
                "The category {rule!r} lists {number!r}, which is no player's number. "
                "List pairing numbers, last in the rule.",
                rule=rule,
                number=strays[0],
            )
        )
    listed = {known[number] for number in numbers}
    meaning = Message("name-category-numbers", "numbers {numbers:commas}", numbers=tuple(numbers))
    return _Term(meaning, lambda player: player.id in listed)
