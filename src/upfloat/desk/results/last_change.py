"""Finding, in the history, what the undo key of a round's results takes back."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from upfloat.desk.event import Dispute, Section
from upfloat.desk.hall.claims import table_of
from upfloat.desk.storage import history
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.history import Entry

_ON_THE_BOARDS = {
    "enter-result",
    "correct-result",
    "withdraw-correction",
    "swap-colours",
    "set-rated",
    "exchange-players",
    "set-lineup",
    "set-lineups",
    "fill-lineups",
}
_ENTRIES_AT_A_TIME = 200


class LastChange(NamedTuple):
    """An action that the undo key would take back."""

    revision: int
    """The revision of the entry to undo: the action's own, or the one that redid it."""
    summary: str
    action: dict[str, Any]
    is_on_boards: bool
    """Whether it changed this round's boards. Anything else is undone from the history."""

    def table_in(self, section: Section) -> str:
        """Return the label of the table that it changed. It is empty if that is not one table."""
        action = self.action
        is_match = action.get("is_match") or action["action"] == "set-lineups"
        white, black = action.get("white", 0), action.get("black", 0)
        if action["action"] == "swap-colours":
            white, black = black, white
        return table_of(section, Dispute(action["round"], white, black, bool(is_match), "", ""))


def last_change(file: EventFile, who: str, section: int, number: int) -> LastChange | None:
    """Return the latest thing that this person did in the section and that still stands.

    It looks no further back than the publishing of round `number`.
    """
    for entry in _latest_first(file):
        if entry.undoes and entry.who != who:
            continue
        first, is_undo = history.origin(entry, file.entry)
        action = json.loads(first.action or "{}")
        if is_undo or action.get("section") != section:
            continue
        is_publishing = action.get("action") == "publish-round" and action["round"] == number
        if not (is_publishing or entry.who == who):
            continue
        _last, stands = history.outcome(entry, file.entry)
        if stands and is_publishing:
            return None
        if stands:
            is_on_boards = action.get("action") in _ON_THE_BOARDS and action["round"] == number
            return LastChange(entry.revision, first.summary, action, is_on_boards)
    return None


def _latest_first(file: EventFile) -> Iterator[Entry]:
    entries = file.history(_ENTRIES_AT_A_TIME)
    while entries:
        yield from entries
        entries = file.history(_ENTRIES_AT_A_TIME, entries[-1].revision - 1)
