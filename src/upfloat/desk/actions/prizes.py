"""The prize list."""

from typing import Annotated, ClassVar

import msgspec

from upfloat.desk.actions.base import Changed, SectionAction
from upfloat.desk.event import Section
from upfloat.desk.standings.prize_list import awards, with_prizes
from upfloat.messages import Message
from upfloat.ranking.prizes.categories import MissingDateError

_ANY_DAY = "2000-01-01"
"""Stands in for the event's date, so that the rest of a list can be checked without it."""


class SetPrizes(SectionAction, kw_only=True):
    """Check the prize list and store it as it is typed. An empty one removes it."""

    prizes: Annotated[
        str,
        msgspec.Meta(
            max_length=10_000,
            description='Lines such as "Overall: 500, 300", "Best junior = U18: 50", '
            '"Extra: women: 50", "Method: hort", "Minimum: 20", "Unit: 5", "Exclude: NAME" and, '
            'in a team event, "For: players".',
        ),
    ]

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        as_typed = with_prizes(section, self.prizes)  # so that lines keep their numbers
        changed = as_typed._replace(prizes=self.prizes.strip())
        if not changed.prizes:
            return Changed(changed, Message("prize-list-removed", "The prize list is removed."))
        notes = []
        try:
            awards(as_typed)
        except MissingDateError:
            awards(as_typed, date=_ANY_DAY)
            notes.append(
                Message(
                    "age-prizes-need-date",
                    "Some prizes go by age, so enter the first day of the event.",
                )
            )
        return Changed(
            changed, Message("prize-list-saved", "The prize list is saved."), tuple(notes)
        )
