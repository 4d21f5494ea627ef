"""Checking in for a round. In a team event, `player` is a team."""

from typing import Annotated, Literal

import msgspec

from upfloat.desk.actions.attendance import without_entrants
from upfloat.desk.actions.base import Changed, Id, checked_change
from upfloat.desk.actions.byes import require_byes
from upfloat.desk.actions.players_base import CheckInAction
from upfloat.desk.event import Section
from upfloat.desk.players import attendance, entry_list
from upfloat.errors import InputError
from upfloat.messages import Message, some_of
from upfloat.model import ByeKind
from upfloat.model.limits import MOST_PLAYERS
from upfloat.model.matches import is_second_game
from upfloat.pairing import entries


class CheckIn(CheckInAction, kw_only=True):
    """Mark somebody as present. One who was absent, withdrawn or due later is paired after all."""

    player: Id
    is_present: bool = True
    """False takes the mark away."""
    cancels_bye: bool = False
    """Whether a half-point or full-point bye that they asked for is cancelled, like an absence."""

    def change(self, section: Section, who: str) -> Changed:
        event, number = section.tournament, self.round
        self.require_open(event)
        entrant = event.entrants.player(self.player)
        named = event.entrants.named(self.player)
        if not self.is_present:
            rest = {
                player: last for player, last in section.checked_in.items() if player != self.player
            }
            summary = Message("check-in-cleared", "{name} is no longer checked in.", name=named)
            return Changed(section._replace(checked_in=rest), summary)
        notes, bye = [], dict(event.entrants.round(number).byes).get(self.player)
        if entrant.last_round is not None and entrant.last_round < number:
            event = attendance.with_readmitted(event, self.player)
            notes.append(
                Message("check-in-readmits", "They had withdrawn, and are now back in the event.")
            )
        if entrant.first_round > number and not is_second_game(event.system, number):
            event = entries.with_entrants(event, [self.player], first_round=number)
            event = entries.with_byes(
                event, [self.player], range(number, entrant.first_round), None
            )
            notes.append(
                Message(
                    "check-in-enters-early",
                    "They were due to start later, and now start in round {round}.",
                    round=number,
                )
            )
        elif bye is ByeKind.ZERO_POINT or (bye and self.cancels_bye):
            event = entries.with_byes(event, [self.player], [number], None)
            notes.append(
                Message(
                    "check-in-cancels-absence",
                    "They were marked as absent, and will now be paired.",
                )
            )
        elif bye:
            raise InputError(
                Message(
                    "check-in-has-bye",
                    "{name} has a bye in round {round}. Cancel the bye first if they want to play.",
                    name=named,
                    round=number,
                )
            )
        changed = attendance.with_checked_in(section._replace(tournament=event), [self.player])
        if changed == section:
            return Changed(
                section,
                "",
                (Message("already-checked-in", "{name} is checked in already.", name=named),),
            )
        summary = Message(
            "checked-in", "{name} is present for round {round}.", name=named, round=number
        )
        return (
            checked_change(section, changed, summary, *notes)
            if notes
            else Changed(changed, summary)
        )


class CloseCheckIn(CheckInAction, kw_only=True):
    """Decide what happens to those who did not check in. Any who has meanwhile stays in."""

    players: Annotated[tuple[Id, ...], msgspec.Meta(max_length=MOST_PLAYERS)] | None = None
    """The players to act on. By default they are all who were not seen."""
    outcome: Literal["absent", "withdrawn", "removed"] = "absent"
    """Absent is for this round alone. Whoever has been paired is withdrawn, and not removed."""

    def change(self, section: Section, who: str) -> Changed:
        event, entrants = section.tournament, section.tournament.entrants
        self.require_open(event)
        here, unseen = attendance.expected(section)
        named = {entrants.player(entrant).id for entrant in self.players or ()}
        ids = [player.id for player in unseen if self.players is None or player.id in named]
        notes: list[str] = []
        if came := [player.id for player in here if player.id in named]:
            notes.append(
                Message(
                    "checked-in-meanwhile",
                    "These have just checked in, so they stay in the round: {names}.",
                    names=some_of(came, entrants.named),
                )
            )
        if not ids:
            return Changed(section, "", tuple(notes))
        if len(ids) == len(unseen) and not here:
            raise InputError(
                Message(
                    "nobody-checked-in", "Nobody has checked in, so nobody would be left to pair."
                )
            )
        if self.outcome == "absent":
            require_byes(event)
            event = entries.with_byes(event, ids, [self.round], ByeKind.ZERO_POINT)
            summary = Message(
                "marked-absent",
                "Absent in round {round}: {names}.",
                round=self.round,
                names=some_of(ids, entrants.named),
            )
            return checked_change(section, section._replace(tournament=event), summary, *notes)
        kept = entry_list.who_played(entrants) if self.outcome == "removed" else set(ids)
        leaving = [entrant for entrant in ids if entrant in kept]
        removed = [entrant for entrant in ids if entrant not in kept]
        changed = without_entrants(section, leaving, removed)
        return changed._replace(notes=(*notes, *changed.notes))
