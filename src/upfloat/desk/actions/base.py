"""What every action is: a value, and a pure function from an event to another."""

import re
from itertools import chain
from typing import Annotated, ClassVar, NamedTuple

import msgspec

from upfloat.desk.event import Event, Section
from upfloat.desk.rounds import drafts, knockouts
from upfloat.errors import InputError
from upfloat.language import _
from upfloat.model.limits import LONGEST_TEXT, MOST_ROUNDS
from upfloat.pairing import numbering

Id = Annotated[int, msgspec.Meta(ge=1, le=10**9)]
RoundNumber = Annotated[int, msgspec.Meta(ge=1, le=MOST_ROUNDS)]
Text = Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]

_OF_IDS = ("player", "other", "team", "white", "black", "bye")


class Done(NamedTuple):
    event: Event
    summary: str
    """A sentence for the history."""
    notes: tuple[str, ...] = ()
    """What the arbiter should know of it."""


class Changed(NamedTuple):
    section: Section
    summary: str
    notes: tuple[str, ...] = ()

    def within(self, event: Event) -> Done:
        """Among several sections, the summary says which."""
        prefix = f"{self.section.name}: " if len(event.sections) > 1 else ""
        return Done(event.with_section(self.section), prefix + self.summary, self.notes)


def _with_hyphens(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "-", name).lower()


class Action(
    msgspec.Struct, kw_only=True, forbid_unknown_fields=True, tag_field="action", tag=_with_hyphens
):
    overwrites: ClassVar[bool] = True
    """Then it is refused if what it changes has changed since the revision that it names."""
    backs_up: ClassVar[bool] = False

    def apply(self, event: Event, who: str) -> Done:
        """Raises `InputError` or `NoLegalPairingError`."""
        raise NotImplementedError

    def named(self) -> set[tuple[int, int]]:
        """The players and teams that it names, as section and id. A section itself has id 0."""
        section, given = getattr(self, "section", 0), [getattr(self, it, None) for it in _OF_IDS]
        given += [*(getattr(self, "players", None) or ()), *chain(*getattr(self, "pins", ()))]
        return {(section, 0), (getattr(self, "to", 0), 0), *((section, it) for it in given if it)}

    def as_json(self) -> str:
        return msgspec.json.encode(self).decode()


class SectionAction(Action, kw_only=True):
    section: Id = 1

    when_finished: ClassVar[bool] = False
    """Whether it can be done to a section that is finished."""

    def change(self, section: Section, who: str) -> Changed:
        raise NotImplementedError

    def change_in(self, event: Event, section: Section, who: str) -> Changed:
        """Return the changed section. An action that needs the other sections overrides this."""
        return self.change(section, who)

    def apply(self, event: Event, who: str) -> Done:
        section = event.section(self.section)
        if not self.when_finished:
            section.require_unfinished()
        changed = self.change_in(event, section, who)
        knockouts.require_bracket_fits(section, changed.section)
        held = numbering.with_same_group(section.tournament, changed.section.tournament)
        return changed._replace(section=changed.section._replace(tournament=held)).within(event)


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
