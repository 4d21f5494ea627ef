"""Late entry, withdrawal, byes and check-in. In a team event, `player` is a team."""

from typing import Annotated, ClassVar, Literal

import msgspec

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction, settled
from upfloat.desk.actions.players_base import AskedBye
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Section, is_swiss
from upfloat.desk.players import attendance, entry_list
from upfloat.desk.standings import annulments
from upfloat.errors import InputError
from upfloat.explaining.words import name, names
from upfloat.language import _
from upfloat.model import ByeKind, PlayerId, Tournament
from upfloat.model.limits import MOST_PLAYERS, MOST_ROUNDS
from upfloat.model.matches import is_second_game
from upfloat.pairing import entries


class EnterLate(SectionAction, kw_only=True):
    """Change the first round of somebody in the list, or what the rounds before it score."""

    player: Id
    first_round: RoundNumber
    missed: AskedBye = "zero-point"

    def change(self, section: Section, who: str) -> Changed:
        event, first = section.tournament, self.first_round
        entrant, named = event.entrants.player(self.player), name(event.entrants, self.player)
        if first != entrant.first_round:
            attendance.require_coming(event, first)
            if self.player in entry_list.who_played(event.entrants):
                text = _("{name} has been paired already. Book byes instead.")
                raise InputError(text.format(name=named))
        event = entries.entering(event, [self.player], first, ByeKind(self.missed))
        text = {
            "zero-point": _("{name} enters in round {round}."),
            "half-point": _("{name} enters in round {round}, with half-point byes before it."),
            "full-point": _("{name} enters in round {round}, with full-point byes before it."),
        }[self.missed if first > 1 else "zero-point"]
        summary = text.format(name=named, round=first)
        return settled(section, section._replace(tournament=event), summary)


class _Leaving(SectionAction, kw_only=True):
    player: Id
    is_member: bool = False
    """In a team event: `player` is on a roster, and is no team."""

    def _is_member(self, event: Tournament) -> bool:
        return self.is_member and bool(event.team_rules)

    def _of_member(self, section: Section, last: int | None, text: str) -> Changed:
        event = section.tournament
        old = event.player(self.player)
        players = [it._replace(last_round=last) if it is old else it for it in event.players]
        summary = text.format(name=name(event, old.id), round=last)
        return Changed(section.changed(players=players), summary)


class Withdraw(_Leaving, kw_only=True):
    """Pair them no more. All their games stay, and byes booked for later rounds go."""

    last_round: Annotated[int, msgspec.Meta(ge=0, le=MOST_ROUNDS)] | None = None
    """By default the last that is published."""

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        paired = event.rounds_paired
        last = max(self.last_round or 0, paired)
        if last > paired:
            attendance.require_coming(event, last)
        entrant = (event if self.is_member else event.entrants).player(self.player)
        if entrant.last_round is not None and entrant.last_round <= paired:
            return Changed(section, "")
        text = _("{name} is withdrawn.")
        if last > paired:
            text = _("{name} leaves after round {round}.")
        if self._is_member(event):
            return self._of_member(section, last, text)
        event = entries.withdrawn(event, [self.player], last)
        summary = text.format(name=name(event.entrants, self.player), round=last)
        notes = _waiting(event, [self.player]) + _annulled(section.tournament, event)
        return settled(section, section._replace(tournament=event), summary, *notes)


def _annulled(before: Tournament, after: Tournament) -> list[str]:
    return [annulment.announcement for annulment in annulments.caused_by(before, after)]


def _waiting(event: Tournament, ids: list[PlayerId]) -> list[str]:
    text = _(
        "{opponent} is left waiting in round {round}. Unless the game is played, enter a forfeit "
        "or find another opponent on the round’s page."
    )
    if not is_swiss(event):
        text = _(
            "{opponent} is left waiting in round {round}. Unless the game is played, enter a "
            "forfeit."
        )
    return [
        text.format(opponent=name(event.entrants, opponent), round=event.rounds_paired)
        for entrant, opponent in attendance.left_waiting(event)
        if entrant in ids
    ]


class Readmit(_Leaving, kw_only=True):
    """Let somebody who has withdrawn return. The rounds that they missed stay absences."""

    def change(self, section: Section, who: str) -> Changed:
        event, text = section.tournament, _("{name} is back in the event.")
        if self._is_member(event):
            return self._of_member(section, None, text)
        changed = section._replace(tournament=attendance.returned(event, self.player))
        return settled(section, changed, text.format(name=name(event.entrants, self.player)))


def _require_byes(event: Tournament) -> None:
    if not is_swiss(event):
        raise InputError(
            _("A round robin or a knockout has no byes. Postpone the game, or enter a forfeit.")
        )


class BookBye(SectionAction, kw_only=True):
    """Leave somebody out of a coming round, in place of any other bye that they have in it.

    In a published round, it corrects the bye or the absence of somebody who has no game.
    """

    player: Id
    round: RoundNumber
    kind: AskedBye = "half-point"

    def change(self, section: Section, who: str) -> Changed:
        event, kind = section.tournament, ByeKind(self.kind)
        entrants = event.entrants
        words = {"name": name(entrants, self.player), "round": self.round}
        _require_byes(event)
        is_missed = self.round in attendance.missed_rounds(event, self.player)
        if not is_missed:
            attendance.require_coming(event, self.round)
        if not entrants.player(self.player).takes_part_in(self.round):
            raise InputError(_("{name} is not in round {round} anyway.").format(**words))
        if is_second_game(event.system, self.round) and kind is not ByeKind.ZERO_POINT:
            raise InputError(_("A bye is for a whole match. Book it for the match’s first game."))
        summary = {
            "half-point": _("{name} has a half-point bye in round {round}."),
            "zero-point": _("{name} is absent in round {round}, for no points."),
            "full-point": _("{name} has a full-point bye in round {round}."),
        }[self.kind]
        notes = []
        earlier = [
            str(number)
            for number, held in enumerate(entrants.rounds, 1)
            if number != self.round and (self.player, kind) in held.byes
        ]
        if kind is ByeKind.HALF_POINT and earlier:
            text = _("They have one in round {rounds} too. Check that the rules allow another.")
            notes.append(text.format(rounds=", ".join(earlier)))
        elif kind is ByeKind.FULL_POINT:
            notes.append(_("After it they cannot get the bye that an odd number of players gives."))
        if is_missed:
            event = entries.with_byes(event, [self.player], [self.round], kind)
        else:
            event = event.with_bye(self.round, self.player, kind)
        return settled(section, section._replace(tournament=event), summary.format(**words), *notes)


class CancelBye(SectionAction, kw_only=True):
    """Take back a bye that was booked for a coming round."""

    player: Id
    round: RoundNumber

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        summary = _("The bye of {name} in round {round} is cancelled.").format(
            name=name(event.entrants, self.player), round=self.round
        )
        if self.round <= event.rounds_paired:
            attendance.require_coming(event, self.round)
        event = entries.with_byes(event, [self.player], [self.round], None)
        return settled(section, section._replace(tournament=event), summary)


class _AtTheDesk(SectionAction, kw_only=True):
    round: RoundNumber
    """The next to be paired."""

    overwrites: ClassVar[bool] = False

    def _require_open(self, event: Tournament) -> None:
        if self.round != (coming := event.rounds_paired + 1):
            text = _("Nothing was saved: the check-in is for round {next} now, not round {round}.")
            raise ConflictError(text.format(next=coming, round=self.round))


class CheckIn(_AtTheDesk, kw_only=True):
    """Mark somebody as present. One who was absent, withdrawn or due later is paired after all."""

    player: Id
    is_present: bool = True
    """False takes the mark away."""

    def change(self, section: Section, who: str) -> Changed:
        event, number = section.tournament, self.round
        self._require_open(event)
        entrant = event.entrants.player(self.player)
        words = {"name": name(event.entrants, self.player), "round": number}
        if not self.is_present:
            rest = {it: n for it, n in section.checked_in.items() if it != self.player}
            summary = _("{name} is no longer checked in.").format(**words)
            return Changed(section._replace(checked_in=rest), summary)
        notes, bye = [], dict(event.entrants.round(number).byes).get(self.player)
        if entrant.last_round is not None and entrant.last_round < number:
            event = attendance.returned(event, self.player)
            notes.append(_("They had withdrawn, and are now back in the event."))
        if entrant.first_round > number and not is_second_game(event.system, number):
            event = entries.with_entrants(event, [self.player], first_round=number)
            event = entries.with_byes(
                event, [self.player], range(number, entrant.first_round), None
            )
            notes.append(_("They were due later, and now enter in round {round}.").format(**words))
        elif bye is ByeKind.ZERO_POINT:
            event = entries.with_byes(event, [self.player], [number], None)
            notes.append(_("They were down as absent, and will now be paired."))
        elif bye:
            text = _("{name} has a bye in round {round}. Cancel it first, if they are to play.")
            raise InputError(text.format(**words))
        changed = attendance.seen(section._replace(tournament=event), [self.player])
        if changed == section:
            return Changed(section, "", (_("{name} is checked in already.").format(**words),))
        summary = _("{name} is present for round {round}.").format(**words)
        return settled(section, changed, summary, *notes) if notes else Changed(changed, summary)


class CloseCheckIn(_AtTheDesk, kw_only=True):
    """Settle those who were not seen. Any of them who has checked in meanwhile stays in."""

    players: Annotated[tuple[Id, ...], msgspec.Meta(max_length=MOST_PLAYERS)] | None = None
    """By default everybody who was not seen."""
    outcome: Literal["absent", "withdrawn", "removed"] = "absent"
    """Absent is for this round alone. Whoever has been paired is withdrawn, and not removed."""

    def change(self, section: Section, who: str) -> Changed:
        event, entrants = section.tournament, section.tournament.entrants
        self._require_open(event)
        here, unseen = attendance.expected(section)
        named = {entrants.player(it).id for it in self.players or ()}
        ids = [it.id for it in unseen if self.players is None or it.id in named]
        notes = []
        if came := [it.id for it in here if it.id in named]:
            text = _("Checked in meanwhile, and so still in: {names}.")
            notes.append(text.format(names=names(entrants, came)))
        if not ids:
            return Changed(section, "", tuple(notes))
        if len(ids) == len(unseen) and not here:
            raise InputError(_("Nobody has checked in, so nobody would be left to pair."))
        if self.outcome == "absent":
            _require_byes(event)
            event = entries.with_byes(event, ids, [self.round], ByeKind.ZERO_POINT)
            text = _("Absent in round {round}: {names}.")
            summary = text.format(round=self.round, names=names(entrants, ids))
            return settled(section, section._replace(tournament=event), summary, *notes)
        kept = entry_list.who_played(entrants) if self.outcome == "removed" else set(ids)
        leaving, going = [it for it in ids if it in kept], [it for it in ids if it not in kept]
        changed = section._replace(tournament=entries.withdrawn(event, leaving, self.round - 1))
        if going:
            without = entry_list.without_teams if event.team_rules else entry_list.without_players
            changed = without(changed, going)
        told = (_("Removed: {names}."), going), (_("Withdrawn: {names}."), leaving)
        summary = " ".join(text.format(names=names(entrants, it)) for text, it in told if it)
        notes += _waiting(changed.tournament, leaving) + _annulled(event, changed.tournament)
        return settled(section, changed, summary, *notes)
