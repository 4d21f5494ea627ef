"""What the actions that add players or teams have in common."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

import msgspec

from upfloat.analysis.words import name
from upfloat.desk.actions.base import Changed, RoundNumber, SectionAction, settled
from upfloat.desk.event import Section
from upfloat.desk.players import attendance, entry_list, namesakes
from upfloat.desk.text import _
from upfloat.model import ByeKind, PlayerId

AskedBye = Literal["half-point", "zero-point", "full-point"]
TypedList = Annotated[
    str,
    msgspec.Meta(
        max_length=2_000_000, description="As a typed list: one a line, or a spreadsheet's cells."
    ),
]


class Entering(SectionAction, kw_only=True):
    first_round: RoundNumber | None = None
    """By default the next that is to be paired."""
    missed: AskedBye = "zero-point"
    """Each round before the first scores as this kind of bye."""
    is_present: bool = False
    """Checks them in. While a check-in is under way, that is done anyway."""

    overwrites: ClassVar[bool] = False

    def entered(
        self,
        before: Section,
        added: tuple[Section, list[PlayerId]],
        many: str,
        notes: Sequence[str],
    ) -> Changed:
        """`many` is the summary for several, with a place for their count."""
        (section, ids), event = added, before.tournament
        earliest = entry_list.entry_round(event)
        first = self.first_round or earliest
        if first != earliest:
            attendance.require_coming(event, first)
        if first > 1:
            late = attendance.entering(section.tournament, ids, first, ByeKind(self.missed))
            section = section._replace(tournament=late)
        if first == event.rounds_paired + 1 and (
            self.is_present or attendance.is_checking_in(before)
        ):
            section = attendance.seen(section, ids)
        entrants = section.tournament.entrants
        summary = many.format(count=len(ids))
        if len(ids) == 1:
            text = (
                _("{name} is added.") if first == 1 else _("{name} is added, from round {round}.")
            )
            summary = text.format(name=name(entrants, ids[0]), round=first)
        notes = [*notes, *namesakes.warnings(entrants, ids)]
        if first == earliest and attendance.is_in_play(event):
            text = _("Round {round} is published already. Its page can still seat them.")
            notes.append(text.format(round=event.rounds_paired))
        elif first > (event.total_rounds or first):
            notes.append(_("No round is left for them, unless one is added."))
        return settled(before, section, summary, *notes)
