"""A section's prize list, which is stored as text, and who wins what by it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from upfloat.desk.event import Section
from upfloat.desk.players.finding import find_players
from upfloat.errors import InputError
from upfloat.formats.prize_list import (
    MoneyList,
    PrizeList,
    read_count,
    read_prize_list,
    usual_rules,
)
from upfloat.formats.prizes import read_amount
from upfloat.messages import Message
from upfloat.model import PlayerId, Tournament
from upfloat.model.reentries import abandoned_entries, earlier_entries
from upfloat.ranking.prizes import Prizes, award_prizes
from upfloat.ranking.prizes.categories import MissingDateError
from upfloat.ranking.prizes.trophies import TrophyList, trophy_rule
from upfloat.ranking.prizes.us_rules import guaranteed_places_note
from upfloat.ranking.standings import Standings, standings
from upfloat.reports.prizes import prizes_report, sharing_rule
from upfloat.reports.table import Report

_NUMBERS = re.compile(
    r"(\bnumbers[ =]+(?=.*:)|^ *exclude *: *number +)([0-9][0-9 ,]*)", re.IGNORECASE | re.MULTILINE
)
_EXCLUDED_NUMBER = re.compile(r"number(?: ([0-9]{1,9}))?", re.IGNORECASE)
_ANY_DAY = "2000-01-01"
"""Stands in for the event's date, so that the rest of a list can be checked without it."""


class Winners(NamedTuple):
    """Who wins what in a section."""

    prizes: Prizes
    currency: str
    can_present: bool
    """Whether play is over, even if the arbiter has not yet finished the section."""

    def report(self) -> Report:
        """Return the money and the trophies as a report."""
        return prizes_report(self.prizes, self.prizes.ranking, self.currency)


def excluded_by(event: Tournament, typed: str) -> list[PlayerId]:
    """Return whom an exclusion names. One by "number" names nobody once that player is gone."""
    if found := _EXCLUDED_NUMBER.fullmatch(typed):
        named = [own.id for own in event.players if str(event.number(own.id)) == found[1]]
        if named or not found[1]:
            return named
    return [_excluded(event, typed)]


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


def competitors(section: Section, listed: PrizeList) -> Tournament:
    """Return the event whose players compete for these prizes. They may be teams."""
    return section.tournament if listed.for_players else section.tournament.entrants


def _numbers_now(section: Section) -> dict[PlayerId, int]:
    """Return the pairing numbers of those who compete for the prizes, who may be teams."""
    entrants = competitors(section, read_prize_list(section.prizes))
    return {entrant.id: entrants.number(entrant.id) for entrant in entrants.players}


def with_prizes(section: Section, text: str) -> Section:
    """Return the section with this prize list, and with whom its pairing numbers stand for."""
    section = section._replace(prizes=text)
    typed = {word for found in _NUMBERS.finditer(text) for word in re.split("[ ,]", found[2])}
    numbers = _numbers_now(section).items()
    meant = tuple((number, entrant) for entrant, number in numbers if str(number) in typed)
    return section._replace(prize_numbers=meant)


def current_text(section: Section) -> str:
    """Return the prize list with today's pairing numbers, which a late entry may have moved.

    A player who has re-entered has the number of the entry that plays on.
    """
    if not section.prize_numbers:
        return section.prizes
    numbers, event = _numbers_now(section), section.tournament
    given_up = abandoned_entries(event)
    for latest in (player.id for player in event.players if given_up and player.id not in given_up):
        numbers |= dict.fromkeys(earlier_entries(event, latest), numbers[latest])
    moved = {str(old): str(numbers.get(entrant, "")) for old, entrant in section.prize_numbers}

    def renumbered(rule: re.Match[str]) -> str:
        return rule[1] + re.sub("[0-9]+", lambda old: moved.get(old[0], old[0]), rule[2])

    return _NUMBERS.sub(renumbered, section.prizes)


def prize_list_of(section: Section) -> PrizeList:
    """Return what the section's prize list says, with today's pairing numbers."""
    return read_prize_list(current_text(section), usual_rules(section.tournament))


def names_players(line: TrophyList | MoneyList) -> bool:
    """Return whether an award is for players who are listed by their numbers."""
    return bool(re.search(r"\bnumbers\b", line.who or line.name, re.IGNORECASE))


def has_awards(section: Section) -> bool:
    """Return whether the section has any trophy or money to give."""
    listed = read_prize_list(section.prizes)
    return bool(listed.lines)


def winners(section: Section, date: str | None = None, table: Standings | None = None) -> Winners:
    """Return who wins what, provisionally until the section is finished. Ages go by `date`.

    `table` is the section's standings, if the caller has them already.
    """
    listed, event = prize_list_of(section), section.tournament
    if not listed.lines:
        raise InputError(
            Message(
                "prize-list-empty",
                "The list has no prizes. Add one, such as “Overall: 3 trophies” or “500, 300”.",
            )
        )
    if table is None or (event.team_rules and listed.for_players):
        table = standings(event, individual=listed.for_players)
    excluded = [own for typed in listed.excluded for own in excluded_by(table.entrants, typed)]
    fund = listed.fund()
    prizes = award_prizes(
        table.entrants,
        fund.overall,
        fund.categories,
        method=listed.method,
        minimum=read_amount(listed.minimum, "") if listed.minimum else None,
        unit=read_amount(listed.unit or "0.01", ""),
        exclude=excluded,
        ranking=table,
        date=date,
        provisional=True,
        trophies=listed.trophies,
        one_trophy_each=listed.one_each,
        ahead=listed.ahead,
        based_on=read_count(listed.based_on),
        entries=read_count(listed.entries),
        guaranteed_percent=read_count(listed.guaranteed_percent),
        guaranteed_places=read_count(listed.guaranteed_places),
        unrated_limit=read_amount(listed.unrated_limit, "") if listed.unrated_limit else None,
        allow_withdrawn=listed.allow_withdrawn,
    )
    barred = (
        Message("excluded-from-prizes", "{name} is excluded.", name=table.entrants.named(entrant))
        for entrant in excluded
    )
    can_present = section.is_finished or not prizes.provisional
    prizes = prizes._replace(provisional=not section.is_finished, notes=(*prizes.notes, *barred))
    return Winners(prizes, fund.currency, can_present)


def announced(listed: PrizeList) -> Iterator[str]:
    """Yield the rules of a prize list as sentences, for the sheet that announces them."""
    if listed.trophies:
        yield trophy_rule(listed.one_each)
    if listed.money:
        yield sharing_rule(listed.method)
    if listed.minimum:
        yield Message("smallest-share", "The smallest share is {amount}.", amount=listed.minimum)
    if listed.unit:
        yield Message("share-unit", "Shares are rounded to {amount}.", amount=listed.unit)
    if needed := read_count(listed.based_on):
        yield Message("based-on-entries", "The prizes are based on {count} entries.", count=needed)
    if percent := read_count(listed.guaranteed_percent):
        yield Message("guaranteed-percent", "{percent}% is guaranteed.", percent=percent)
    if places := read_count(listed.guaranteed_places):
        yield guaranteed_places_note(places)
    if limit := listed.unrated_limit:
        yield Message("unrated-limit", "An unrated player can win up to {amount}.", amount=limit)
    if listed.lines and listed.is_us_chess and not listed.allow_withdrawn:
        yield Message("withdrawn-win-nothing", "Those who withdraw win no prize.")
    if listed.for_players:
        yield Message("prizes-for-players", "The prizes go to players, not teams.")
    if extra := tuple(line.name for line in listed.lines if line.extra):
        yield Message("prizes-on-top", "Won on top of other prizes: {names:commas}.", names=extra)


def awards(section: Section) -> Report:
    """Return who wins what, as a report."""
    return winners(section).report()


def check(section: Section) -> tuple[str, ...]:
    """Raise `InputError` if the prize list cannot be applied. Return a note if it needs a date."""
    try:
        winners(section)
    except MissingDateError:
        winners(section, date=_ANY_DAY)
        return (
            Message(
                "age-prizes-need-date",
                "Some prizes go by age, so enter the first day of the event.",
            ),
        )
    return ()
