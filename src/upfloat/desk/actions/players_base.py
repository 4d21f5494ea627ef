"""What the actions that add players or teams have in common."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

import msgspec

from upfloat.desk.actions.base import Changed, RoundNumber, SectionAction, settled
from upfloat.desk.event import Event, Section
from upfloat.desk.players import attendance, namesakes, other_sections
from upfloat.explaining.words import name
from upfloat.language import _
from upfloat.model import ByeKind, PlayerId
from upfloat.pairing import entries

AskedBye = Literal["half-point", "zero-point", "full-point"]
CallerId = Annotated[
    Annotated[int, msgspec.Meta(ge=-(2**53), le=2**53)] | str | None,
    msgspec.Meta(description="The caller's own id, by which the API will know them."),
]
TypedList = Annotated[
    str,
    msgspec.Meta(
        max_length=2_000_000, description="As a typed list: one a line, or a spreadsheet's cells."
    ),
]


class Naming(SectionAction, kw_only=True):
    """An action that can bring a name into a section, and warns if another section has it."""

    def change_in(self, event: Event, section: Section, who: str) -> Changed:
        changed = self.change(section, who)
        warnings = other_sections.warnings(event, section, changed.section)
        return changed._replace(notes=(*changed.notes, *warnings))


class Entering(Naming, kw_only=True):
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
        earliest = entries.entry_round(event)
        first = self.first_round or earliest
        if first != earliest:
            attendance.require_coming(event, first)
        if first > 1:
            late = entries.entering(section.tournament, ids, first, ByeKind(self.missed))
            section = section._replace(tournament=late)
        if first == event.rounds_paired + 1 and (
            self.is_present or attendance.is_checking_in(before)
        ):
            section = attendance.seen(section, ids)
        entrants = section.tournament.entrants
        summary = many.format(count=len(ids))
        is_too_late = first > (event.total_rounds or first)
        if len(ids) == 1:
            text = _("{name} is added, from round {round}.")
            if first == 1 or is_too_late:
                text = _("{name} is added.")
            summary = text.format(name=name(entrants, ids[0]), round=first)
        notes = [*notes, *namesakes.warnings(entrants, ids)]
        if first == earliest and attendance.is_in_play(event):
            text = _("Round {round} is published already. Its page can still seat them.")
            if is_too_late:
                text = _(
                    "The last round, round {round}, is published already. They will have no game "
                    "unless you seat them in it."
                )
            notes.append(text.format(round=event.rounds_paired))
        elif is_too_late:
            notes.append(_("No round is left for them, unless one is added."))
        return settled(before, section, summary, *notes)
