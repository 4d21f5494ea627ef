"""What the actions on the list of players or teams have in common."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal

import msgspec

from upfloat.analysis.words import name
from upfloat.desk import attendance, drafts, entry_list, finding, numbering
from upfloat.desk.actions.base import Changed, RoundNumber, SectionAction
from upfloat.desk.event import Section
from upfloat.desk.text import _
from upfloat.errors import InputError
from upfloat.formats.typed import fields
from upfloat.model import ByeKind, PlayerId, Tournament
from upfloat.model.checks import require, text_problems

AskedBye = Literal["half-point", "zero-point", "full-point"]
TypedList = Annotated[
    str,
    msgspec.Meta(
        max_length=2_000_000, description="As a typed list: one a line, or a spreadsheet's cells."
    ),
]


def settled(before: Section, after: Section, summary: str, *notes: str) -> Changed:
    """A round from which everybody is excused would count as played, so that is refused."""
    paired = before.tournament.rounds_paired
    if after.tournament.rounds_paired != paired:
        raise InputError(
            _("That would leave nobody to pair in round {round}, so nothing was changed.").format(
                round=min(paired, after.tournament.rounds_paired) + 1
            )
        )
    if before.draft and not drafts.is_stale(before) and (not after.draft or drafts.is_stale(after)):
        text = _("The draft of round {round} has to be paired again.")
        notes = (*notes, text.format(round=paired + 1))
    return Changed(after, summary, notes)


def tidy(given: Mapping[str, Any], stored: object = None) -> dict[str, Any]:
    """The details that are given and differ from the stored ones, checked and in a plain form."""
    forms = {
        "name": (".+", _("Give a name.")),
        "title": ("[A-Z]{0,3}", _("A title has up to three letters, such as FM.")),
        "federation": ("([A-Z]{3})?", _("A federation is a code of three letters, such as NOR.")),
        "fide_id": ("[0-9]{0,11}", _("A FIDE ID is a number of up to 11 digits.")),
        "birth": (
            r"([0-9]{4}([-./][0-9]{1,2}){0,2}|([0-9]{1,2}[-./]){2}[0-9]{4})?",
            _("Give the birth as a year or a date, such as 2012 or 2012-05-31."),
        ),
        "sex": ("[mw]?", _("Give the sex as m or w, or leave it out.")),
    }
    found = {}
    for field, value in given.items():
        if value is msgspec.UNSET or value == getattr(stored, field, msgspec.UNSET):
            continue
        if not isinstance(value, str):
            found[field] = value or None
            continue
        text = " ".join(unicodedata.normalize("NFC", value).split())
        require(text_problems(text, f"The {field.replace('_', ' ')}"))
        if field in ("title", "federation"):
            text = text.upper()
        elif field == "sex":
            text = fields.sex(text) or text
        if field in forms and not re.fullmatch(forms[field][0], text):
            raise InputError(forms[field][1])
        found[field] = text
    return found


def corrected(
    section: Section, after: Tournament, entrant: PlayerId, changed: Iterable[str]
) -> tuple[Tournament, list[str]]:
    """Renumbered, if that is still allowed. A mended name moves nobody in an order of its own."""
    before, rules, changed = section.tournament, section.rating_rules, set(changed)
    if changed.isdisjoint(("rating", "title", "strength")) and not (
        ("name" in changed or ("fide_id" in changed and rules.equals == "fide-id"))
        and numbering.may_renumber(before)
        and numbering.is_seeded(before, rules)
    ):
        return after, []
    return renumbered(section, after, [entrant])


def renumbered(
    section: Section, after: Tournament, entrants: Sequence[PlayerId]
) -> tuple[Tournament, list[str]]:
    """These take the numbers that they now earn, if that is still allowed (C.04.2 2.3)."""
    before, rules = section.tournament, section.rating_rules
    is_seeded = not before.rounds_paired and numbering.is_seeded(before, rules)
    if not (is_seeded or before.rounds_paired or attendance.is_swiss(before)):
        return after, []  # its table or bracket has been numbered by hand
    moving = [it.id for it in after.entrants.players] if is_seeded else entrants
    moved = numbering.placed(after, moving, rules)
    if moved is after:
        return after, []
    if numbering.is_closed(before):
        return after, [_("The pairing numbers stay as they are, since play has begun.")]
    if not numbering.may_renumber(before):
        return after, [_("The pairing numbers stay as they are once round 4 has been paired.")]
    notes = acceleration_notes(before, moved)
    if len(entrants) != 1:
        return moved, [_("The pairing numbers follow the new order."), *notes]
    old, new = before.entrants.number(entrants[0]), moved.entrants.number(entrants[0])
    text = _("The pairing number changes from {old} to {new}.").format(old=old, new=new)
    return moved, [text] * (old != new) + notes


def acceleration_notes(before: Tournament, after: Tournament) -> list[str]:
    is_kept = before.rounds_paired and numbering.is_regrouped(before, after)
    return [_("The accelerated group stays as it was in round 1 (C.04.7 1.2).")] if is_kept else []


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
        notes = [*notes, *finding.namesakes(entrants, ids)]
        if first == earliest and attendance.is_in_play(event):
            text = _("Round {round} is published already. Its page can still seat them.")
            notes.append(text.format(round=event.rounds_paired))
        elif first > (event.total_rounds or first):
            notes.append(_("No round is left for them, unless one is added."))
        return settled(before, section, summary, *notes)
