"""Byes and absences that are booked for a round. In a team event, `player` is a team."""

from typing import Annotated

import msgspec

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction, checked_change
from upfloat.desk.actions.players_base import AskedBye
from upfloat.desk.event import Section, is_swiss
from upfloat.desk.players import attendance
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import ByeKind, Tournament
from upfloat.model.absences import reason_title
from upfloat.model.limits import LONGEST_TEXT
from upfloat.model.matches import is_second_game
from upfloat.pairing import entries

ReasonName = Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]


def require_byes(event: Tournament) -> None:
    """Raise `InputError` unless the event is a Swiss, in which a player can miss a round."""
    if not is_swiss(event):
        raise InputError(
            Message(
                "schedule-has-no-byes",
                "A round robin or a knockout has no byes. Postpone the game, or enter a forfeit.",
            )
        )


class BookBye(SectionAction, kw_only=True):
    """Leave somebody out of a coming round, in place of any other bye that they have in it.

    In a published round, it corrects the bye or the absence of somebody who has no game.
    """

    player: Id
    round: RoundNumber
    kind: AskedBye = "half-point"
    reason: ReasonName = ""
    """A reason for absence, such as "with-notice". If the event scores it, `kind` is not used."""

    def change(self, section: Section, who: str) -> Changed:
        event, kind = section.tournament, ByeKind(self.kind)
        entrants = event.entrants
        named = entrants.named(self.player)
        require_byes(event)
        is_missed = self.round in attendance.missed_rounds(event, self.player)
        if not is_missed:
            attendance.require_coming(event, self.round)
        if not entrants.player(self.player).takes_part_in(self.round):
            raise InputError(
                Message(
                    "not-in-that-round",
                    "{name} is not in round {round}, so no bye is needed.",
                    name=named,
                    round=self.round,
                )
            )
        if is_second_game(event.system, self.round) and kind is not ByeKind.ZERO_POINT:
            raise InputError(
                Message(
                    "bye-is-for-a-match",
                    "A bye covers a whole match. Give it for the first game of the match.",
                )
            )
        if self.reason:
            return self._with_reason(section, named)
        summary = {
            "half-point": Message(
                "half-point-bye-booked",
                "{name} has a half-point bye in round {round}.",
                name=named,
                round=self.round,
            ),
            "zero-point": Message(
                "absence-booked",
                "{name} is absent in round {round}, and gets no points.",
                name=named,
                round=self.round,
            ),
            "full-point": Message(
                "full-point-bye-booked",
                "{name} has a full-point bye in round {round}.",
                name=named,
                round=self.round,
            ),
        }[self.kind]
        notes = []
        earlier = [
            number
            for number, round_ in enumerate(entrants.rounds, 1)
            if number != self.round and (self.player, kind) in round_.byes
        ]
        if kind is ByeKind.HALF_POINT and earlier:
            notes.append(
                Message.plural(
                    "another-half-point-bye",
                    "They also have one in round {rounds}. Check that the rules allow another.",
                    "They also have one in rounds {rounds}. Check that the rules allow another.",
                    len(earlier),
                    rounds=tuple(earlier),
                )
            )
        elif kind is ByeKind.FULL_POINT:
            notes.append(
                Message(
                    "full-point-bye-bars-bye",
                    "After this, they cannot get the automatic bye when the number of players is "
                    "odd.",
                )
            )
        if is_missed:
            event = entries.with_byes(event, [self.player], [self.round], kind)
        else:
            event = event.with_bye(self.round, self.player, kind)
        return checked_change(section, section._replace(tournament=event), summary, *notes)

    def _with_reason(self, section: Section, named: str) -> Changed:
        event = section.tournament
        kind = "zero-point" if event.spec.has_place_values else self.kind
        event = event.with_absence(self.round, self.player, self.reason, kind)
        summary = Message(
            "absence-with-reason-booked",
            "{name} misses round {round}: {reason}.",
            name=named,
            round=self.round,
            reason=reason_title(self.reason),
        )
        return checked_change(section, section._replace(tournament=event), summary)


class CancelBye(SectionAction, kw_only=True):
    """Take back a bye that was booked for a coming round."""

    player: Id
    round: RoundNumber

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        summary = Message(
            "bye-cancelled",
            "The bye of {name} in round {round} has been cancelled.",
            name=event.entrants.named(self.player),
            round=self.round,
        )
        if self.round <= event.rounds_paired:
            attendance.require_coming(event, self.round)
        event = entries.with_byes(event, [self.player], [self.round], None)
        return checked_change(section, section._replace(tournament=event), summary)
