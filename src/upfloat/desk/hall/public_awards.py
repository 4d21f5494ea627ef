"""The awards as anybody may see them. No winner is named while anything could still change."""

from contextlib import suppress
from typing import NamedTuple

from upfloat.desk.event import Section
from upfloat.desk.standings import award_form, prize_list
from upfloat.errors import InputError
from upfloat.formats.prize_list import MoneyList
from upfloat.model import Tournament
from upfloat.ranking.prizes.trophies import TrophyList, Winner
from upfloat.reports.ceremony import presentations

_PUBLIC_GROUPS = ("everybody", "rating", "unrated", "club", "players", "teams")
"""The groups of players that tell nothing of anybody's age, sex, grade or category."""


class PublicPrize(NamedTuple):
    """One place in an award."""

    place: str
    prize: str
    winner: Winner | None
    """It is None while a tie has to be settled."""


class PublicAwards(NamedTuple):
    """A section's awards. They hold ids, and the pages put in the public names."""

    offered: tuple[TrophyList | MoneyList, ...] = ()
    """The awards whose winners are not told. Each has its name and prizes, and not its rule."""
    won: tuple[tuple[str, tuple[PublicPrize, ...]], ...] = ()
    """The name and the places of each award whose winners are told."""
    is_decided: bool = False
    for_players: bool = False
    """Whether the winners in a team event are players."""


def public_awards(section: Section, *, short_names: bool) -> PublicAwards:
    """Return a section's awards, with winners once it is finished and every game has a result.

    With short names, an award that goes by age, sex, grade or category has no winners in public,
    since it would tell that detail of a child.
    """
    if not section.prizes:
        return PublicAwards()
    try:
        listed = prize_list.prize_list_of(section)
    except InputError:  # only the arbiter can mend it
        return PublicAwards()
    offered = tuple(line._replace(who=None) for line in listed.lines)
    if not (winners := _certain_winners(section)):
        return PublicAwards(offered)
    event = prize_list.competitors(section, listed)
    private = {line.name for line in listed.lines if short_names and _is_personal(line, event)}
    public = {line.name for line in listed.lines} - private
    money = tuple(  # a share of pooled prizes names every list that is in the pool
        award
        for award in winners.prizes.awards
        if private.isdisjoint(prize.category for prize in award.prizes)
    )
    won: dict[str, list[PublicPrize]] = {}
    for call in reversed(presentations(winners.prizes._replace(awards=money), winners.currency)):
        if not private or call.award in public:  # "each grade" makes names of its own
            won.setdefault(call.award, []).append(PublicPrize(call.place, call.prize, call.winner))
    return PublicAwards(
        tuple(line for line in offered if line.name in private),
        tuple((name, tuple(places)) for name, places in won.items()),
        is_decided=True,
        for_players=listed.for_players,
    )


def _certain_winners(section: Section) -> prize_list.Winners | None:
    """Return who wins what, or None while the standings are not final or the list is at fault."""
    if section.is_finished:
        with suppress(InputError):
            winners = prize_list.winners(section)
            if not winners.prizes.ranking.open_games:
                return winners
    return None


def _is_personal(line: TrophyList | MoneyList, event: Tournament) -> bool:
    """Return whether winning this award could tell a detail that is not public."""
    form = award_form.form_of(line, event)
    return bool(form.sex) or form.group not in _PUBLIC_GROUPS
