"""Late entry, withdrawal and return. In a team event, `player` is a team."""

from typing import Annotated

import msgspec

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction, checked_change
from upfloat.desk.actions.players_base import AskedBye
from upfloat.desk.event import Section, is_swiss
from upfloat.desk.players import attendance, entry_list
from upfloat.desk.standings import annulments
from upfloat.errors import InputError
from upfloat.messages import Message, sentences, some_of, template
from upfloat.model import ByeKind, PlayerId, Tournament
from upfloat.model.limits import MOST_ROUNDS
from upfloat.pairing import entries


class EnterLate(SectionAction, kw_only=True):
    """Change the first round of somebody in the list, or what the rounds before it score."""

    player: Id
    first_round: RoundNumber
    missed: AskedBye = "zero-point"

    def change(self, section: Section, who: str) -> Changed:
        event, first = section.tournament, self.first_round
        entrant, named = event.entrants.player(self.player), event.entrants.named(self.player)
        if first != entrant.first_round:
            attendance.require_coming(event, first)
            if self.player in entry_list.who_played(event.entrants):
                raise InputError(
                    Message(
                        "paired-cannot-enter-late",
                        "{name} has already been paired, so their first round cannot be changed. "
                        "Give them byes instead.",
                        name=named,
                    )
                )
        event = entries.with_entry(event, [self.player], first, ByeKind(self.missed))
        summary = {
            "zero-point": Message(
                "enters-late", "{name} enters in round {round}.", name=named, round=first
            ),
            "half-point": Message(
                "enters-with-half-point-byes",
                "{name} enters in round {round}, with half-point byes before it.",
                name=named,
                round=first,
            ),
            "full-point": Message(
                "enters-with-full-point-byes",
                "{name} enters in round {round}, with full-point byes before it.",
                name=named,
                round=first,
            ),
        }[self.missed if first > 1 else "zero-point"]
        return checked_change(section, section._replace(tournament=event), summary)


class _Leaving(SectionAction, kw_only=True):
    player: Id
    is_member: bool = False
    """Whether `player` is a member of a team's roster, and not a team."""

    def _is_member(self, event: Tournament) -> bool:
        return self.is_member and bool(event.team_rules)

    def _change_member(self, section: Section, last: int | None, summary: Message) -> Changed:
        event = section.tournament
        old = event.player(self.player)
        players = [
            player._replace(last_round=last) if player is old else player
            for player in event.players
        ]
        return Changed(section.changed(players=players), summary)


class Withdraw(_Leaving, kw_only=True):
    """Pair them no more. All their games stay, and byes booked for later rounds go."""

    last_round: Annotated[int, msgspec.Meta(ge=0, le=MOST_ROUNDS)] | None = None
    """The last round to play, by default the last that is published."""

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        paired = event.rounds_paired
        last = max(self.last_round or 0, paired)
        if last > paired:
            attendance.require_coming(event, last)
        field = event if self.is_member else event.entrants
        entrant, named = field.player(self.player), field.named(self.player)
        if entrant.last_round is not None and entrant.last_round <= paired:
            return Changed(section, "")
        summary = Message("entrant-withdrawn", "{name} is withdrawn.", name=named)
        if last > paired:
            summary = Message(
                "leaves-after-round", "{name} leaves after round {round}.", name=named, round=last
            )
        if self._is_member(event):
            return self._change_member(section, last, summary)
        event = entries.with_withdrawal(event, [self.player], last)
        notes = _waiting_notes(event, [self.player]) + _annulment_notes(section.tournament, event)
        return checked_change(section, section._replace(tournament=event), summary, *notes)


def _annulment_notes(before: Tournament, after: Tournament) -> list[str]:
    return [annulment.announcement for annulment in annulments.caused_by(before, after)]


def _waiting_notes(event: Tournament, ids: list[PlayerId]) -> list[str]:
    """Return a note on each opponent whom these withdrawals leave without a game."""
    text = template(
        "{opponent} has no opponent in round {round}. If the game will not be played, enter a "
        "forfeit or find another opponent on the round’s page."
    )
    if not is_swiss(event):
        text = template(
            "{opponent} has no opponent in round {round}. If the game will not be played, enter a "
            "forfeit."
        )
    return [
        Message(
            "opponent-left-waiting",
            text,
            opponent=event.entrants.named(opponent),
            round=event.rounds_paired,
        )
        for entrant, opponent in attendance.left_waiting(event)
        if entrant in ids
    ]


class Readmit(_Leaving, kw_only=True):
    """Let somebody who has withdrawn return. The rounds that they missed stay absences."""

    def change(self, section: Section, who: str) -> Changed:
        event, is_member = section.tournament, self._is_member(section.tournament)
        named = (event if is_member else event.entrants).named(self.player)
        summary = Message("entrant-readmitted", "{name} is back in the event.", name=named)
        if is_member:
            return self._change_member(section, None, summary)
        changed = section._replace(tournament=attendance.with_readmitted(event, self.player))
        return checked_change(section, changed, summary)


def without_entrants(section: Section, leaving: list[PlayerId], removed: list[PlayerId]) -> Changed:
    """Return the change that withdraws some entrants now, and removes others from the list."""
    event, entrants = section.tournament, section.tournament.entrants
    changed = section._replace(
        tournament=entries.with_withdrawal(event, leaving, event.rounds_paired)
    )
    summary = []
    if removed:
        without = entry_list.without_teams if event.team_rules else entry_list.without_players
        changed = without(changed, removed)
        summary.append(
            Message("entrants-removed", "Removed: {names}.", names=some_of(removed, entrants.named))
        )
    if leaving:
        summary.append(
            Message(
                "entrants-withdrawn",
                "Withdrawn: {names}.",
                names=some_of(leaving, entrants.named),
            )
        )
    waiting = _waiting_notes(changed.tournament, leaving)
    annulled = _annulment_notes(event, changed.tournament)
    return checked_change(section, changed, sentences(*summary), *waiting, *annulled)
