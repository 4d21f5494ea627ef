"""Doing one thing to several players at once, as one step that can be undone.

Each action is done to all of them or to none. In a team event the players are teams, except in
`SetPlayerDetails`.
"""

from typing import Annotated, ClassVar

from msgspec import UNSET, Meta, UnsetType

from upfloat.desk.actions.attendance import without_entrants
from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction, Text, checked_change
from upfloat.desk.actions.byes import BookBye, ReasonName
from upfloat.desk.actions.players_base import AskedBye
from upfloat.desk.event import Section
from upfloat.desk.players.details import tidy
from upfloat.errors import InputError
from upfloat.messages import Message, some_of, template
from upfloat.model import Player, PlayerId, Tournament
from upfloat.model.absences import reason_title
from upfloat.model.limits import MOST_PLAYERS

NOBODY_SELECTED = Message("nobody-selected", "Select at least one name in the list first.")
_BYE_SUMMARIES = {
    "half-point": template("Half-point bye in round {round}: {names}."),
    "zero-point": template("Absent in round {round}: {names}."),
    "full-point": template("Full-point bye in round {round}: {names}."),
}


class _Selected(SectionAction, kw_only=True):
    players: Annotated[tuple[Id, ...], Meta(max_length=MOST_PLAYERS)] = ()

    def _selected(self, among: Tournament) -> list[Player]:
        """Return each selected player once. Raise if there is none, or if one is not listed."""
        if not self.players:
            raise InputError(NOBODY_SELECTED)
        return [among.player(player) for player in dict.fromkeys(self.players)]


class SetPlayerDetails(_Selected, kw_only=True):
    """Give several players the same club, grade, category or paid mark. What is left out stays."""

    club: Text | UnsetType = UNSET
    grade: Text | UnsetType = UNSET
    category: Text | UnsetType = UNSET
    paid: bool | UnsetType = UNSET

    overwrites: ClassVar[bool] = False

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        details = tidy(
            {"club": self.club, "grade": self.grade, "category": self.category, "paid": self.paid}
        )
        changed = {
            player.id: edited
            for player in self._selected(event)
            if (edited := player._replace(**details)) != player
        }
        if not changed:
            return Changed(section, "")
        text = template("The details of these players have been changed: {names}.")
        if details.keys() == {"paid"}:
            paid, unpaid = (
                template("Marked as paid: {names}."),
                template("Marked as not paid: {names}."),
            )
            text = paid if self.paid else unpaid
        summary = Message("player-details-set", text, names=some_of(list(changed), event.named))
        players = [changed.get(player.id, player) for player in event.players]
        return checked_change(section, section.changed(players=players), summary)


class BookByes(_Selected, kw_only=True):
    """Give several players the same kind of bye in one round, as `book-bye` does for one."""

    round: RoundNumber
    kind: AskedBye = "half-point"
    reason: ReasonName = ""

    def change(self, section: Section, who: str) -> Changed:
        entrants, booked, notes = section.tournament.entrants, section._replace(draft=None), []
        ids = [player.id for player in self._selected(entrants)]
        for entrant in ids:
            action = BookBye(
                player=int(entrant), round=self.round, kind=self.kind, reason=self.reason
            )
            booked, _summary, own_notes = action.change(booked, who)
            notes += [
                Message("note-on-player", "{name}: {note}", name=entrants.named(entrant), note=note)
                for note in own_notes
            ]
        summary = Message(
            "byes-booked",
            template("{reason} in round {round}: {names}.")
            if self.reason
            else _BYE_SUMMARIES[self.kind],
            reason=reason_title(self.reason),
            round=self.round,
            names=some_of(ids, entrants.named),
        )
        after = section._replace(tournament=booked.tournament)
        return checked_change(section, after, summary, *notes)


class WithdrawPlayers(_Selected, kw_only=True):
    """Pair several players no more. All their games stay, and their booked byes go."""

    def change(self, section: Section, who: str) -> Changed:
        paired = section.tournament.rounds_paired
        still_in: list[PlayerId] = [
            player.id
            for player in self._selected(section.tournament.entrants)
            if player.last_round is None or player.last_round > paired
        ]
        return without_entrants(section, still_in, []) if still_in else Changed(section, "")


class RemovePlayers(_Selected, kw_only=True):
    """Take several players off the list. It is refused if any of them has been paired."""

    def change(self, section: Section, who: str) -> Changed:
        selected = self._selected(section.tournament.entrants)
        return without_entrants(section, [], [player.id for player in selected])
