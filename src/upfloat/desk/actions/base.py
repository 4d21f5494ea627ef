"""What every action is: a value, and a pure function from an event to another."""

import re
from itertools import chain
from typing import Annotated, ClassVar, NamedTuple

import msgspec

from upfloat.desk.event import Event, Section
from upfloat.desk.players import home_teams, schedules
from upfloat.desk.rounds import drafts, knockouts
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model.limits import LONGEST_TEXT, MOST_ROUNDS
from upfloat.pairing import numbering, quads

Id = Annotated[int, msgspec.Meta(ge=1, le=10**9)]
RoundNumber = Annotated[int, msgspec.Meta(ge=1, le=MOST_ROUNDS)]
Text = Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]

_ID_FIELDS = ("player", "other", "team", "white", "black", "bye")


class Done(NamedTuple):
    """The outcome of an action: the new event, and what to tell the arbiter."""

    event: Event
    summary: str
    """A `Message` for the history, or an empty string if nothing was changed."""
    notes: tuple[str, ...] = ()
    """Messages that tell the arbiter what follows from the change."""


class Changed(NamedTuple):
    """The outcome of an action on one section. `summary` and `notes` are as in `Done`."""

    section: Section
    summary: str
    notes: tuple[str, ...] = ()

    def within(self, event: Event) -> Done:
        """Return the outcome for the whole event. Among several sections, it says which."""
        summary = self.summary
        if summary and len(event.sections) > 1:
            summary = in_section(self.section, summary)
        return Done(event.with_section(self.section), summary, self.notes)


def in_section(section: Section, text: str) -> Message:
    """Return a message with the name of the section that it is about in front."""
    return Message("in-section", "{section}: {summary}", section=section.name, summary=text)


def _with_hyphens(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "-", name).lower()


class Action(
    msgspec.Struct, kw_only=True, forbid_unknown_fields=True, tag_field="action", tag=_with_hyphens
):
    """A change that somebody asks for, as a value that forms and the API can send."""

    overwrites: ClassVar[bool] = True
    """Whether it is refused if what it changes has changed since the revision that it names."""
    backs_up: ClassVar[bool] = False

    def apply(self, event: Event, who: str) -> Done:
        """Return the changed event, or raise `InputError` or `NoLegalPairingError`."""
        raise NotImplementedError

    def named(self) -> set[tuple[int, int]]:
        """Return the players and teams that it names, as section and id. A section has id 0."""
        section = getattr(self, "section", 0)
        given = [getattr(self, field, None) for field in _ID_FIELDS]
        given += [*(getattr(self, "players", None) or ()), *chain(*getattr(self, "pins", ()))]
        return {
            (section, 0),
            (getattr(self, "to", 0), 0),
            *((section, entrant) for entrant in given if entrant),
        }

    def as_json(self) -> str:
        """Return the action as the history stores it."""
        return msgspec.json.encode(self).decode()


class SectionAction(Action, kw_only=True):
    """An action that changes one section."""

    section: Id = 1

    when_finished: ClassVar[bool] = False
    """Whether it can be done to a section that is finished."""

    def change(self, section: Section, who: str) -> Changed:
        """Return the changed section, or raise `InputError` or `NoLegalPairingError`."""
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
        schedules.require_abandoned_stay_out(event, changed.section)
        grouped = numbering.with_same_group(section.tournament, changed.section.tournament)
        after = home_teams.following_clubs(section, changed.section._replace(tournament=grouped))
        return changed._replace(section=after).within(event)


def checked_change(before: Section, after: Section, summary: str, *notes: str) -> Changed:
    """Return the change, with a note if it makes the draft stale.

    Raise if nobody is left to pair: a round from which everybody is excused would count as played.
    """
    paired = before.tournament.rounds_paired
    if after.tournament.rounds_paired != paired:
        raise InputError(
            Message(
                "nobody-left-to-pair",
                "That would leave nobody to pair in round {round}, so nothing was changed.",
                round=min(paired, after.tournament.rounds_paired) + 1,
            )
        )
    if before.draft and not drafts.is_stale(before) and (not after.draft or drafts.is_stale(after)):
        notes = (
            *notes,
            Message(
                "draft-now-stale",
                "The draft of round {round} has to be paired again.",
                round=paired + 1,
            ),
        )
    growth = quads.notes_on_growth(before.tournament, after.tournament, after.name)
    return Changed(after, summary, (*notes, *growth))
