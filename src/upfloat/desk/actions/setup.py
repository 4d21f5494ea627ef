"""A section's rules. A field that is left out stays as it is."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction, settled
from upfloat.desk.event import Section, is_swiss
from upfloat.desk.fide import mode
from upfloat.desk.setup import setup_rules
from upfloat.desk.standings import ties
from upfloat.errors import InputError
from upfloat.language import _
from upfloat.model import Scoring, Tournament
from upfloat.model.limits import HIGHEST_SEED, MOST_BOARDS, MOST_PLAYERS
from upfloat.model.matches import games_a_match, rounds_as_games
from upfloat.model.points import show_points
from upfloat.model.system import SYSTEMS
from upfloat.pairing import numbering
from upfloat.pairing.schedule import rounds_for
from upfloat.ranking import descriptors
from upfloat.schedules.berger import with_cycles

_Points = Annotated[str, Meta(min_length=1, max_length=20)] | float
_Code = Annotated[str, Meta(max_length=200)]
_FOLLOWERS = {
    "win": ("pairing_allocated_bye", "full_point_bye", "forfeit_win", "black_win"),
    "draw": ("half_point_bye", "adjourned", "black_draw"),
    "loss": ("black_loss",),
}


def _ruled(
    section: Section, after: Tournament, summary: str, notes: list[str], late: str
) -> Changed:
    """`late` says what the change does once a round has been paired."""
    setup_rules.require_acceleration_fits(after)
    if section.tournament.rounds_paired and after != section.tournament:
        notes = [late, *notes]
    return settled(section, section._replace(tournament=after), summary, *notes)


def _require_ordered(win: Any, draw: Any, loss: Any) -> None:
    if not 0 <= loss <= draw <= win:
        raise InputError(_("A draw is worth from a loss to a win, and none is below zero."))


def _shown(points: Any) -> dict[str, str]:
    return {name: show_points(getattr(points, name)) for name in _FOLLOWERS}


class SetPairingRules(SectionAction, kw_only=True):
    """Choose the system and how long it runs. Before round 1, a new system renumbers the list."""

    system: Annotated[str, Meta(min_length=1, max_length=40)] | UnsetType = UNSET
    rounds: RoundNumber | UnsetType | None = UNSET
    """Of a Swiss system; in the Double Swiss, matches. Null leaves the number open."""
    cycles: RoundNumber | UnsetType = UNSET
    """Of a round robin."""
    initial_colour: Literal["white", "black"] | UnsetType | None = UNSET
    """Of the top seed in round 1. Null leaves it to the system."""
    lots: Annotated[int, Meta(ge=0, le=HIGHEST_SEED)] | UnsetType | None = UNSET
    """The seed of a random draw, in the club or balanced system, or a round robin."""
    acceleration: Literal["none", "baku", "classic"] | UnsetType = UNSET

    def change(self, section: Section, who: str) -> Changed:
        before, notes = section.tournament, list[str]()
        after = self._with_draw(self._with_length(self._with_system(section, notes)))
        if (self.system, self.rounds, self.cycles) != (UNSET, UNSET, UNSET):
            setup_rules.require_length(before, after)
            notes += filter(None, [setup_rules.too_many_rounds(after)])
        is_scheduled = after.system != before.system and not is_swiss(after)
        if is_scheduled and (before.forbidden or section.apart):
            notes.append(_("This system follows a schedule, so it keeps nobody apart."))
        if len(after.rounds) > (after.total_rounds or len(after.rounds)):
            notes.append(_("Byes are booked for rounds that will now not be played."))
        late = _("The rounds so far stay as they are. The coming ones follow the new rules.")
        return _ruled(section, after, self._summary(before, after), notes, late)

    def _with_system(self, section: Section, notes: list[str]) -> Tournament:
        event, order = section.tournament, section.rating_rules
        key = UNSET if self.system is UNSET else self.system.strip().lower()
        if key is UNSET or key == setup_rules.system_key(event):
            return event
        if key not in SYSTEMS or (SYSTEMS[key].for_teams and not event.team_rules):
            text = _("This section cannot have the system “{system}”. Choose from: {systems}.")
            raise InputError(text.format(system=key, systems=", ".join(setup_rules.systems(event))))
        if not setup_rules.may_become(event, key):
            raise InputError(
                _(
                    "Once a round is paired, there is no change to or from the Double Swiss, a "
                    "round robin or a knockout. Take the rounds back first."
                )
            )
        new, rounds = SYSTEMS[key], None
        if new.is_swiss and is_swiss(event):
            rounds = setup_rules.rounds(event)
        elif new.is_swiss and self.rounds is UNSET:
            rounds = rounds_for(max(2, len(event.entrants.players))).usual
            notes.append(
                _("The number of rounds is set to {count}. Check it.").format(count=rounds)
            )
        lots = event.lots if new.draws_lots else None
        after = event.replace(system=key, total_rounds=rounds_as_games(key, rounds), lots=lots)
        if event.rounds and games_a_match(key) != games_a_match(event.system):
            notes.append(_("Check the booked byes: in the Double Swiss each game is a round."))
        notes += filter(None, [setup_rules.lacking_ratings(after)])
        if mode.is_on(section) and (unfit := setup_rules.unfit_tiebreaks(after)):
            after = after.replace(tiebreaks=[it for it in after.tiebreaks if it not in unfit])
            notes.append(_("The Buchholz tie-breaks go, since a round robin has none (C.07 8)."))
        if not event.rounds_paired and (seeded := setup_rules.reseeded(after, order)) is not after:
            notes.append(_("The pairing numbers change, to the order that this system asks for."))
            return seeded
        return after

    def _with_length(self, event: Tournament) -> Tournament:
        if self.rounds is not UNSET:
            if not is_swiss(event):
                raise InputError(_("In this system the number of rounds follows from the field."))
            event = event.replace(total_rounds=rounds_as_games(event.system, self.rounds))
        if self.cycles is not UNSET and not event.spec.is_round_robin:
            raise InputError(_("Only a round robin has cycles."))
        return event if self.cycles is UNSET else with_cycles(event, self.cycles)

    def _with_draw(self, event: Tournament) -> Tournament:
        if self.lots not in (UNSET, event.lots):
            if not setup_rules.system_of(event).draws_lots:
                raise InputError(
                    _("Lots are drawn only in the club and balanced systems and round robins.")
                )
            if event.rounds_paired:
                raise InputError(_("Lots are drawn for round 1, and that has been paired."))
            event = event.replace(lots=self.lots)
        if self.initial_colour is not UNSET:
            event = event.replace(initial_colour=self.initial_colour)
        if self.acceleration is UNSET:
            return event
        method = None if self.acceleration == "none" else self.acceleration
        return event.replace(acceleration=method, virtual_points=())

    def _summary(self, before: Tournament, after: Tournament) -> str:
        system, total = setup_rules.system_of(after), after.total_rounds
        said = []
        if after.system != before.system:
            said.append(_("The system is now the {system}.").format(system=system.title))
        if total != before.total_rounds and (self.rounds, self.cycles) != (UNSET, UNSET):
            text = _("The number of rounds is now {count}.")
            said.append(text.format(count=total) if total else _("The number of rounds is open."))
        if after.initial_colour != before.initial_colour:
            said.append(_("The initial colour is changed."))
        if after.lots != before.lots and self.lots is not UNSET:
            said.append(_("The drawing of lots is changed."))
        if (after.acceleration, after.virtual_points) != (
            before.acceleration,
            before.virtual_points,
        ):
            said.append(_("The acceleration is changed."))
        return " ".join(said) or _("The pairing rules stay as they are.")


class NumberRoundRobin(SectionAction, kw_only=True):
    """Before round 1, give everybody their number in the Berger table, as drawn in the hall."""

    players: Annotated[tuple[Id, ...], Meta(max_length=MOST_PLAYERS)]
    numbers: Annotated[tuple[Id, ...], Meta(max_length=MOST_PLAYERS)]
    """One for each of `players`, or in a team event of the teams."""

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        if not event.spec.is_round_robin or event.rounds_paired:
            raise InputError(_("Numbers are given by hand in a round robin, before its round 1."))
        if sorted(self.players) != sorted(it.id for it in event.entrants.players):
            raise InputError(_("Name everybody on the list once. It may have changed meanwhile."))
        if sorted(self.numbers) != list(range(1, len(self.players) + 1)):
            text = _("Give each of the numbers from 1 to {count} once.")
            raise InputError(text.format(count=len(self.players)))
        order = sorted(zip(self.numbers, self.players, strict=True))
        after = numbering.in_order(event, [player for _number, player in order]).replace(lots=None)
        summary = _("The numbers of the round robin are given by hand.")
        return settled(section, section._replace(tournament=after), summary)


class SetScoring(SectionAction, kw_only=True):
    """Set the points of a game. Byes and forfeits that were worth a win or a draw follow it."""

    win: _Points | UnsetType = UNSET
    draw: _Points | UnsetType = UNSET
    loss: _Points | UnsetType = UNSET
    bye: _Points | UnsetType | None = UNSET
    """The pairing-allocated bye. Null makes it worth a win."""

    def change(self, section: Section, who: str) -> Changed:
        event, changes = section.tournament, dict[str, Any]()
        for name, followers in _FOLLOWERS.items():
            if (points := getattr(self, name)) is not UNSET:
                was = getattr(event.scoring, name)
                alike = [it for it in followers if getattr(event.scoring, it) == was]
                changes |= dict.fromkeys((name, *alike), points)
        if self.bye is not UNSET:
            changes["pairing_allocated_bye"] = self.bye
        scoring: Scoring = event.scoring.replace(**changes)
        _require_ordered(scoring.win, scoring.draw, scoring.loss)
        if not 0 <= scoring.pairing_allocated_bye <= scoring.win:
            raise InputError(_("The bye is worth from nothing to a win."))
        text = _("A win scores {win}, a draw {draw}, a loss {loss} and the bye {bye}.")
        if event.team_rules:
            text = _("On each board a win scores {win}, a draw {draw} and a loss {loss}.")
        summary = text.format(**_shown(scoring), bye=show_points(scoring.pairing_allocated_bye))
        late = _("All results so far are scored anew, for the standings and the coming pairings.")
        return _ruled(section, event.replace(scoring=scoring), summary, [], late)


class SetTeamRules(SectionAction, kw_only=True):
    """Set how matches are played and scored. `win`, `draw` and `loss` are match points."""

    boards: Annotated[int, Meta(ge=1, le=MOST_BOARDS)] | UnsetType = UNSET
    """Only before round 1."""
    win: _Points | UnsetType = UNSET
    draw: _Points | UnsetType = UNSET
    loss: _Points | UnsetType = UNSET
    primary: Literal["match points", "game points"] | UnsetType = UNSET
    secondary: bool | UnsetType = UNSET
    """Whether the other score helps to give colours (C.04.6 1.2)."""
    preferences: Literal["A", "B", "none"] | UnsetType = UNSET
    """The type of colour preferences (C.04.6 1.7)."""

    def change(self, section: Section, who: str) -> Changed:
        event, notes = section.tournament, []
        if not (old := event.team_rules):
            raise InputError(_("This is no team event."))
        changes = {it: getattr(self, it, UNSET) for it in old._fields}
        changes = {name: it for name, it in changes.items() if it is not UNSET}
        if self.preferences == "none":
            changes["preferences"] = None
        if self.boards not in (UNSET, old.boards):
            if event.rounds_paired:
                raise InputError(_("The number of boards is fixed once round 1 is paired."))
            changes["colours"] = ""
        rules = old.replace(**changes)
        _require_ordered(rules.win, rules.draw, rules.loss)
        after = event.replace(team_rules=rules)
        if rules.boards != old.boards and numbering.is_seeded(event, section.rating_rules):
            after = setup_rules.reseeded(after, section.rating_rules)
        if rules.unplayed and rules != old:
            notes.append(_("Byes and forfeits keep the points that the imported file gave them."))
        late = _("All matches so far count by the new rules, in standings and coming pairings.")
        return _ruled(section, after, _("The team rules are changed."), notes, late)


class SetTiebreaks(SectionAction, kw_only=True):
    """Set the tie-breaks, in order, by codes such as "BH/C1". With none, the system's default."""

    tiebreaks: Annotated[list[_Code], Meta(max_length=30)]

    def change(self, section: Section, who: str) -> Changed:
        event, seen = section.tournament, set[object]()
        own = {code.upper(): code for code in event.tiebreaks}
        codes = [own.get(it.upper(), it.upper()) for it in descriptors.split(self.tiebreaks)]
        for code in codes:
            if code in event.tiebreaks and descriptors.is_foreign(code):
                continue
            if (found := descriptors.parse(code, event.entrants.entrant))[1:] in seen:
                raise InputError(_("“{title}” is in the list twice.").format(title=found.title))
            seen.add(found[1:])
        after = event.replace(tiebreaks=codes)
        summary = _("The tie-breaks are now the system's usual ones.")
        if codes:
            titles = "; ".join(map(setup_rules.tiebreak_title, codes))
            summary = _("The tie-breaks are now: {titles}.").format(titles=titles)
        notes = setup_rules.tiebreak_caveats(after) if codes else []
        notes += ties.advice(section._replace(tournament=after))
        if event.rounds_paired and after != event:
            notes.insert(0, _("Those on equal points may change places, and prizes with them."))
        return Changed(section._replace(tournament=after), summary, tuple(notes))
