"""Keeping apart, fixed tables, the spare player, bonuses and penalties.

In a team event, `player` and `players` are teams.
"""

from fractions import Fraction
from typing import Annotated, ClassVar

import msgspec

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction, settled
from upfloat.desk.event import Event, Section, is_swiss
from upfloat.desk.players import attendance
from upfloat.desk.rounds import keeping_apart, tables
from upfloat.errors import InputError
from upfloat.explaining.words import name, names
from upfloat.language import _
from upfloat.model import Adjustment, Forbidden, PlayerId, TeamAdjustment
from upfloat.model.limits import MOST_PLAYERS, MOST_ROUNDS
from upfloat.model.points import show_points, to_points

Points = Annotated[str, msgspec.Meta(max_length=20, description='Such as "0.5" or "-1".')]


def _require_swiss(section: Section) -> None:
    if not is_swiss(section.tournament):
        raise InputError(_("In a round robin or a knockout, the schedule says who meets whom."))


class _OfGroup(SectionAction, kw_only=True):
    players: Annotated[tuple[Id, ...], msgspec.Meta(max_length=10_000)] = ()

    overwrites: ClassVar[bool] = False

    def _group(self, section: Section) -> tuple[PlayerId, ...]:
        group = tuple(section.tournament.entrants.player(it).id for it in sorted(set(self.players)))
        if len(group) < 2:
            raise InputError(_("Choose at least two to keep apart."))
        return group

    def _without(self, section: Section) -> Section:
        """A firm rule that has been in force stays on record for the rounds that it shaped."""
        group, paired = set(self.players), section.tournament.rounds_paired
        rules = [
            rule._replace(last_round=min(rule.last_round or paired, paired))
            if set(rule.players) == group
            else rule
            for rule in section.tournament.forbidden
            if set(rule.players) != group or rule.first_round <= paired
        ]
        wishes = tuple(it for it in section.apart if isinstance(it, str) or set(it) != group)
        return section.changed(forbidden=rules)._replace(apart=wishes)


class KeepApart(_OfGroup, kw_only=True):
    """No two of these are to meet, from the next round on."""

    is_firm: bool = True
    """A firm rule is never broken. A wish gives way if the round cannot be paired otherwise."""
    last_round: RoundNumber | None = None
    """By default there is none. All wishes share one, which this replaces."""

    def change(self, section: Section, who: str) -> Changed:
        _require_swiss(section)
        event, group, last = section.tournament, self._group(section), self.last_round
        coming, changed, notes = event.rounds_paired + 1, self._without(section), []
        if last:
            attendance.require_coming(event, last)
        if self.is_firm:
            rule = Forbidden(group, coming, last)
            changed = changed.changed(forbidden=(*changed.tournament.forbidden, rule))
            text = _("Never to meet: {names}.")
            if last:
                text = _("Not to meet up to round {round}: {names}.")
        else:
            last = last or (section.apart_until if changed.apart else None)
            if last and last < coming:
                notes.append(_("The wishes have run out. Give them a later last round."))
            elif last and changed.apart:
                notes.append(_("All wishes hold up to round {round}.").format(round=last))
            changed = changed._replace(apart=(*changed.apart, group), apart_until=last)
            text = _("Kept apart if possible: {names}.")
        summary = text.format(names=names(event.entrants, group), round=last)
        boards = [board for board in keeping_apart.open_boards(changed) if {*board[1:]} <= {*group}]
        notes += keeping_apart.second_games(section, group)
        return settled(section, changed, summary, *notes, *keeping_apart.warnings(changed, boards))


class AllowToMeet(_OfGroup, kw_only=True):
    """End the firm rule or the wish that names exactly these."""

    def change(self, section: Section, who: str) -> Changed:
        named = names(section.tournament.entrants, self._group(section))
        summary = _("No longer kept apart: {names}.").format(names=named)
        return settled(section, self._without(section), summary)


class SetWishes(SectionAction, kw_only=True):
    """Keep players of one club or federation apart if possible, and say how long wishes hold."""

    club: bool = False
    federation: bool = False
    last_round: RoundNumber | None = None
    """Of all wishes. By default there is none."""

    def change(self, section: Section, who: str) -> Changed:
        _require_swiss(section)
        kinds = [kind for kind in ("club", "federation") if getattr(self, kind)]
        if kinds and section.tournament.team_rules:
            raise InputError(_("Teams have no club or federation. Name the ones to keep apart."))
        groups = [wish for wish in section.apart if not isinstance(wish, str)]
        said = []
        if self.club:
            said.append(_("Players of one club are kept apart if possible."))
        if self.federation:
            said.append(_("Players of one federation are kept apart if possible."))
        if self.last_round:
            said.append(_("Wishes hold up to round {round}.").format(round=self.last_round))
        summary = " ".join(said) or _("The wishes are changed.")
        changed = section._replace(apart=(*kinds, *groups), apart_until=self.last_round)
        known = keeping_apart.open_boards(section)
        boards = [board for board in keeping_apart.open_boards(changed) if board not in known]
        return settled(section, changed, summary, *keeping_apart.warnings(changed, boards))


class FixTable(SectionAction, kw_only=True):
    """Seat somebody at one table in every round still to be published. Pairings do not change."""

    player: Id
    table: Annotated[int, msgspec.Meta(ge=1, le=MOST_PLAYERS)] | None = None
    """None frees the table."""

    def change_in(self, event: Event, section: Section, who: str) -> Changed:
        entrants = section.tournament.entrants
        words = {"name": name(entrants, self.player), "table": self.table}
        fixed = {it: table for it, table in section.fixed_tables.items() if it != self.player}
        if holder := next((it for it, table in fixed.items() if table == self.table), None):
            text = _("Table {table} is kept for {other} already. Choose another, or free it first.")
            raise InputError(text.format(table=self.table, other=name(entrants, holder)))
        summary = _("{name} has no fixed table.")
        if self.table:
            fixed[self.player], summary = self.table, _("{name} always plays at table {table}.")
        changed = section._replace(fixed_tables=fixed)
        if self.table and (other := tables.wanted_by(event, section, self.table)):
            text = _(
                "Table {table} is kept for somebody in {section} already. Choose another, or free "
                "it first."
            )
            raise InputError(text.format(table=self.table, section=other.name))
        notes = []
        if self.table in tables.of_other_sections(event.with_section(changed), changed):
            text = _(
                "Another section is playing at table {table}. It can be used here once that "
                "section’s round is over."
            )
            notes.append(text.format(table=self.table))
        return Changed(changed, summary.format(**words), tuple(notes))


class SetSpare(SectionAction, kw_only=True):
    """Name the one who plays only when the numbers are odd, or nobody."""

    player: Id | None = None

    def change(self, section: Section, who: str) -> Changed:
        summary = _("There is no spare now.")
        if self.player:
            _require_swiss(section)
            text = _("{name} is the spare, and plays only when the numbers are odd.")
            summary = text.format(name=name(section.tournament.entrants, self.player))
        return settled(section, section._replace(spare=self.player), summary)


class AdjustScore(SectionAction, kw_only=True):
    """Give a bonus, or if negative a penalty. It adds to any of that round, so -1 cancels 1."""

    player: Id
    points: Points = ""
    """Of a team, match points."""
    game_points: Points = ""
    """Only for a team."""
    round: Annotated[int, msgspec.Meta(ge=0, le=MOST_ROUNDS)] | None = None
    """It counts once this round is over. By default at once; 0 is from the start."""

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        number = event.rounds_paired if self.round is None else self.round
        if number > event.rounds_paired:
            attendance.require_coming(event, number)
        points, game = (
            to_points(text.replace("\u2212", "-") or 0, _("The bonus or penalty"))
            for text in (self.points, self.game_points)
        )
        if game and not event.team_rules:
            raise InputError(_("Only a team has game points beside its points."))
        if not (points or game):
            raise InputError(_("Give the points: 0.5 for a bonus, or -1 for a penalty."))
        text = _("The score of {name} is changed by {points}.")
        if event.team_rules:
            text = _("The score of {name} is changed: {points} match points, {game} game points.")
        named = name(event.entrants, self.player)
        summary = text.format(name=named, points=_signed(points), game=_signed(game))
        field = "team_adjustments" if event.team_rules else "adjustments"
        kept = []
        for each in getattr(event, field):
            if (each[0], each.round) != (self.player, number):
                kept.append(each)
            else:
                points, game = points + each[1], game + getattr(each, "game_points", 0)
        if event.team_rules and (points or game):
            kept.append(TeamAdjustment(self.player, points, game, number))
        elif points:
            kept.append(Adjustment(self.player, points, number))
        return settled(section, section.changed(**{field: kept}), summary)


def _signed(points: Fraction) -> str:
    return f"+{show_points(points)}" if points > 0 else show_points(points)
