"""What a printout is asked for with."""

from typing import NamedTuple

from upfloat.desk.event import Event, Section
from upfloat.desk.rounds import roll_call
from upfloat.desk.standings.tables import Choice
from upfloat.errors import InputError
from upfloat.language import _
from upfloat.messages import Message
from upfloat.model import Player, PlayerId, Tournament
from upfloat.reports.table import Column


class Job(NamedTuple):
    """A request for a printout: the section, and the choices that were made."""

    event: Event
    section: Section
    round: int | None = None
    """The round to print, by default the latest that is published. A draft is never printed."""
    choice: Choice = Choice()
    entrant: PlayerId | None = None
    """The player or team, if only one card is wanted."""
    url: str = ""
    bare: bool = False
    """Whether it is for programs, as CSV is, and so has no decoration."""
    all_sections: bool = False
    """Whether a printout that can cover the whole event is to do so."""
    top: int | None = None
    """How many of each round's first tables a list of games has, if not all."""

    @property
    def sections(self) -> tuple[Section, ...]:
        """The sections to print."""
        return self.event.sections_in_use if self.all_sections else (self.section,)

    @property
    def tournament(self) -> Tournament:
        """The section's tournament."""
        return self.section.tournament

    @property
    def number(self) -> int:
        """The round to print. It raises `InputError` if that round is not published."""
        paired = self.tournament.rounds_paired
        if not paired:
            raise InputError(
                Message(
                    "no-round-published",
                    "No round has been published yet. Pair and publish round 1 first.",
                )
            )
        if self.round is not None and not 1 <= self.round <= paired:
            raise InputError(
                Message(
                    "round-not-published",
                    "Round {round} has not been published. Choose one from 1 to {last}.",
                    round=self.round,
                    last=paired,
                )
            )
        return self.round or paired

    @property
    def name(self) -> str:
        """The name of the event, and that of the section if there are several."""
        names = self.event.name, self.section.name if len(self.event.sections) > 1 else ""
        return ", ".join(filter(None, names))

    def heading(self, title: str, number: int | None = None) -> list[str]:
        """Return the two lines of a heading. By default it names the latest round."""
        entrants = self.tournament.entrants
        number = number or entrants.rounds_paired
        when = roll_call.title(entrants, number) if number else _("Before round 1")
        return [self.name, f"{title} · {when}" if title else when]


def columns(**headings: str) -> list[Column]:
    """Return a table's columns, from their keys and headings."""
    return [Column(*heading) for heading in headings.items()]


def named(event: Tournament, player: Player) -> str:
    """Return the player's name as people read it, or their pairing number if they have none."""
    return event.shown_name(player.id) or _("No. {number}").format(number=event.number(player.id))
