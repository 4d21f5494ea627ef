"""A section's prizes as they are typed: a line for each list, and one for each rule."""

import re
from fractions import Fraction
from typing import Any

from upfloat.desk.event import Section
from upfloat.desk.players.finding import find_players
from upfloat.errors import InputError
from upfloat.formats.prizes import one_currency, read_amount, read_category, read_prizes
from upfloat.messages import Message, Place
from upfloat.model import PlayerId, Tournament
from upfloat.ranking.prizes import METHODS, Category, award_prizes
from upfloat.ranking.standings import standings
from upfloat.reports.prizes import prizes_report
from upfloat.reports.table import Report

_NUMBERS = re.compile(r"\b(numbers[ =]+)([0-9][0-9 ,]*)(?=.*:)", re.IGNORECASE)


class _Reader:
    def __init__(self, text: str) -> None:
        self.categories: list[Category] = []
        self.currencies: list[str] = []
        self.excluded: list[str] = []
        self.given: dict[str, Any] = {}
        for number, line in enumerate(text.split("\n"), 1):
            try:
                if line.strip():
                    self._read(line.strip())
            except InputError as error:
                raise InputError(error.message.at(Place(line=number))) from error

    def _read(self, line: str) -> None:
        head, colon, rest = (part.strip() for part in line.partition(":"))
        word, rest = (head.lower(), rest) if colon else ("overall", line)
        value: tuple[Fraction, ...] | Fraction | str
        if word == "exclude":
            self.excluded.append(rest)
            return
        if word == "overall":
            amounts, currency = read_prizes(rest, Message("name-overall-list", "The overall list"))
            self.currencies.append(currency)
            value = tuple(amounts)
        elif word in ("minimum", "unit"):
            value = read_amount(rest, head)
        elif word in ("method", "for"):
            value, choices = rest.lower(), METHODS if word == "method" else ("players",)
            if value not in choices:
                raise InputError(
                    Message(
                        "prize-rule-value-unknown",
                        "“{word}” must be followed by one of: {choices:commas}.",
                        word=head,
                        choices=tuple(choices),
                    )
                )
        else:
            extra = word == "extra"
            category, currency = read_category(rest if extra else line, extra=extra)
            self.categories.append(category)
            self.currencies.append(currency)
            return
        if word in self.given:
            raise InputError(
                Message(
                    "prize-rule-twice",
                    "“{word}” is given twice. Put it on one line.",
                    word=word.capitalize(),
                )
            )
        self.given[word] = value


def _excluded(event: Tournament, typed: str) -> PlayerId:
    """Return the one entrant with this name. A pairing number may pass on, so it is refused."""
    matching = [] if typed.isdecimal() or not typed else find_players(event, typed)
    if len(matching) != 1:
        raise InputError(
            Message(
                "exclusion-not-unique",
                "“Exclude: {name}” must name exactly one entrant. Give the whole name.",
                name=typed,
            )
        )
    return matching[0].id


def _numbers_now(section: Section) -> dict[PlayerId, int]:
    """Return the pairing numbers of those who compete for the prizes, who may be teams."""
    is_for_players = "for" in _Reader(section.prizes).given
    entrants = section.tournament if is_for_players else section.tournament.entrants
    return {entrant.id: entrants.number(entrant.id) for entrant in entrants.players}


def with_prizes(section: Section, text: str) -> Section:
    """Return the section with this prize list, and with whom its pairing numbers stand for."""
    section = section._replace(prizes=text)
    typed = {word for found in _NUMBERS.finditer(text) for word in re.split("[ ,]", found[2])}
    numbers = _numbers_now(section).items()
    meant = tuple((number, entrant) for entrant, number in numbers if str(number) in typed)
    return section._replace(prize_numbers=meant)


def current_text(section: Section) -> str:
    """Return the prize list with today's pairing numbers, which a late entry may have moved."""
    if not section.prize_numbers:
        return section.prizes
    numbers = _numbers_now(section)
    moved = {str(old): str(numbers.get(entrant, "")) for old, entrant in section.prize_numbers}

    def renumbered(rule: re.Match[str]) -> str:
        return rule[1] + re.sub("[0-9]+", lambda old: moved.get(old[0], old[0]), rule[2])

    return _NUMBERS.sub(renumbered, section.prizes)


def awards(section: Section, date: str | None = None) -> Report:
    """Return who wins what, provisionally until the section is finished. Ages go by `date`."""
    typed, event = _Reader(current_text(section)), section.tournament
    overall = typed.given.get("overall", ())
    if not overall and not typed.categories:
        raise InputError(
            Message(
                "prize-list-empty", "The list has no prizes. Add a line such as “500, 300, 100”."
            )
        )
    table = standings(event, individual="for" in typed.given)
    excluded = [_excluded(table.entrants, name) for name in typed.excluded]
    prizes = award_prizes(
        table.entrants,
        overall,
        typed.categories,
        exclude=excluded,
        ranking=table,
        date=date,
        provisional=True,
        **{
            rule: typed.given[rule] for rule in ("method", "minimum", "unit") if rule in typed.given
        },
    )
    barred = (
        Message("excluded-from-prizes", "{name} is excluded.", name=table.entrants.named(entrant))
        for entrant in excluded
    )
    prizes = prizes._replace(provisional=not section.is_finished, notes=(*prizes.notes, *barred))
    currency = one_currency(typed.currencies, Message("name-prize-fund", "The fund"))
    return prizes_report(prizes, table, currency)
