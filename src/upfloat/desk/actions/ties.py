"""Settling ties, and who is ranked by what. In a team event, `player` is a team."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, ClassVar, Literal

import msgspec

from upfloat.desk.actions.attendance import Withdraw
from upfloat.desk.actions.base import Changed, Done, Id, RoundNumber, SectionAction
from upfloat.desk.event import Event, Section
from upfloat.desk.standings import ties
from upfloat.errors import InputError
from upfloat.explaining.words import name, names
from upfloat.language import _
from upfloat.model import PlayerId, Settlement, Tournament
from upfloat.model.choices import SettlementMethod
from upfloat.model.limits import HIGHEST_RATING, HIGHEST_VALUE, MOST_PLAYERS
from upfloat.model.points import to_points
from upfloat.model.ties import HAND, LOTS, PLAY_OFF
from upfloat.ranking.games import last_round_of
from upfloat.ranking.settling import drawn, took_part
from upfloat.ranking.standings import Standings, standings

_Value = Annotated[str, msgspec.Meta(max_length=20)] | float
_MOST_NAMED = 12


def _ranked(event: Tournament) -> Standings:
    table = standings(event)
    if not ties.can_settle(event, table):
        raise InputError(_("A tie can be settled only when every game has its result."))
    return table


def _settlement(
    method: SettlementMethod, table: Standings, tie: ties.Tie, order: Iterable[PlayerId]
) -> Settlement:
    return Settlement(method, table.after, max(row.points for row in tie), tuple(order))


def _with(section: Section, table: Standings, new: list[Settlement], summary: str) -> Changed:
    """They take the place of any for these players that has lapsed."""
    event, named = section.tournament, {player for it in new for player in took_part(it)}
    gone = [it for it in table.lapsed if not named.isdisjoint(took_part(it))]
    settled = (*(it for it in event.ties.settled if it not in gone), *new)
    note = _("This holds for the standings after round {round} only.").format(round=table.after)
    notes = (note,) if event.total_rounds and table.after < last_round_of(event) else ()
    return Changed(section.changed(ties=event.ties._replace(settled=settled)), summary, notes)


def _no_such_tie() -> InputError:
    return InputError(_("Nothing was saved: that is not a tie now. Look at the standings again."))


class SettleTie(SectionAction, kw_only=True):
    """Order those who share a place. A play-off can be between any who are level on points."""

    method: Literal["play-off", "values", "hand"]
    values: Annotated[dict[Id, _Value], msgspec.Meta(max_length=MOST_PLAYERS)]
    """By player: the play-off's score or the value, the highest first; or by hand, the place."""

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        table, values = _ranked(event), self._values(event.entrants)
        found = ties.levels(event, table) if self.method == PLAY_OFF else ties.shared(table)
        tie = ties.holding(found, next(iter(values)))
        listed = ties.ids(tie)
        if not values.keys() <= set(listed):
            raise _no_such_tie()
        if self.method != PLAY_OFF and (missing := [it for it in listed if it not in values]):
            text = _("Give a number for everybody in the tie: {names} too.")
            raise InputError(text.format(names=names(event.entrants, missing)))
        order = sorted((it for it in listed if it in values), key=lambda it: -values[it])
        new = _settlement(self.method, table, tie, order)
        if self.method == PLAY_OFF:
            rank = min(row.rank or 0 for row in tie if row.player.id in values)
            above = ties.ids([row for row in tie if (row.rank or 0) < rank])
            rest = (it for it in listed[len(above) :] if it not in values)
            new = new._replace(players=(*above, *order, *rest))
        if self.method != HAND:
            new = new._replace(values=tuple(map(values.get, new.players)))
        summary = {
            "play-off": _("A play-off gives the order: {names}."),
            "values": _("Typed-in values give the order: {names}."),
            "hand": _("A tie is put in order by hand: {names}."),
        }[self.method]
        return _with(section, table, [new], summary.format(names=_in_order(event, order)))

    def _values(self, entrants: Tournament) -> Mapping[PlayerId, Fraction]:
        """The highest is best."""
        values: dict[PlayerId, Fraction] = {}
        for player, typed in self.values.items():
            if str(typed).strip():
                what = _("The number for {name}").format(name=name(entrants, player))
                value = to_points(typed, what, HIGHEST_VALUE)
                values[player] = -value if self.method == HAND else value
        different = len(set(values.values()))
        if self.method == HAND and different < len(values):
            raise InputError(_("Give each a place of their own."))
        if different < 2:
            raise InputError(_("That settles nothing. Give at least two different numbers."))
        return values


def _in_order(event: Tournament, players: Iterable[PlayerId]) -> str:
    listed = [name(event.entrants, player) for player in players]
    return "; ".join(listed if len(listed) <= _MOST_NAMED else [*listed[:_MOST_NAMED], "…"])


class DrawLots(SectionAction, kw_only=True):
    """Draw the tie that `player` is in, or else every tie. Drawing again gives the same order."""

    player: Id | None = None

    when_finished: ClassVar[bool] = True

    def apply(self, event: Event, who: str) -> Done:
        section = event.section(self.section)
        return self._drawn(section, event.lots or _old_seed(section)).within(event)

    def _drawn(self, section: Section, seed: object) -> Changed:
        table = _ranked(section.tournament)
        found = [it for it in ties.shared(table) if self.player in (None, *ties.ids(it))]
        if not found:
            raise _no_such_tie() if self.player else InputError(_("No place is shared."))
        own = f"{seed} {section.id}"
        new = [_settlement(LOTS, table, tie, drawn(ties.ids(tie), own)) for tie in found]
        summary = _("Lots are drawn for {count} ties.").format(count=len(new))
        if len(new) == 1:
            summary = _("Lots give the order: {names}.")
            summary = summary.format(names=_in_order(section.tournament, new[0].players))
        return _with(section, table, new, summary)


def _old_seed(section: Section) -> object:
    """An event of an earlier version has none. Its first boards are the hardest to change."""
    return sorted(sorted(map(str, it[:2])) for it in section.tournament.entrants.round(1).games)


class UnsettleTie(SectionAction, kw_only=True):
    """Take back what settled the ties that `player` was in, or else every tie."""

    player: Id | None = None

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        kept = tuple(it for it in event.ties.settled if self.player not in (None, *took_part(it)))
        summary = _("Every tie is left as the tie-breaks leave it.")
        if self.player:
            summary = _("The tie of {name} is left as the tie-breaks leave it.")
            summary = summary.format(name=name(event.entrants, self.player))
        return Changed(section.changed(ties=event.ties._replace(settled=kept)), summary)


class Expel(SectionAction, kw_only=True):
    """Withdraw somebody and leave them without a rank or a prize. Their games still count."""

    player: Id
    expelled: bool = True
    """False ranks them again. They stay withdrawn."""

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        event, notes = section.tournament, tuple[str, ...]()
        named = name(event.entrants, self.player)
        expelled = tuple(it for it in event.ties.expelled if it != self.player)
        summary = _("{name} has a rank again.")
        if self.expelled:
            expelled = tuple(dict.fromkeys((*event.ties.expelled, self.player)))
            summary = _("{name} is expelled, and has no rank.")
            if not section.is_finished:
                section, _summary, notes = Withdraw(player=self.player).change(section, who)
        changed = section.changed(ties=event.ties._replace(expelled=expelled))
        return Changed(changed, summary.format(name=named), notes)


class SetTieRatings(SectionAction, kw_only=True):
    """Which ratings the tie-breaks by rating use (C.07 10)."""

    unrated: Annotated[int, msgspec.Meta(ge=1, le=HIGHEST_RATING)] | None = None
    """What the unrated count as. Without it, one of them takes those tie-breaks off the list."""
    round: RoundNumber = 1
    """In an event of more than 30 days: the round whose ratings count, as they are now."""

    def change(self, section: Section, who: str) -> Changed:
        rules = section.tournament.ties._replace(
            unrated=self.unrated, ratings=ties.ratings_of_round(section, self.round)
        )
        said = [_("Tie-breaks by rating are used only if everybody is rated.")]
        if self.unrated:
            said = [_("In tie-breaks, the unrated count as {rating}.").format(rating=self.unrated)]
        if rules.ratings or section.tournament.ties.ratings:
            said += [_("They use the ratings of round {round}.").format(round=self.round)]
        return Changed(section.changed(ties=rules), " ".join(said), tuple(ties.advice(section)))
