"""Finding, in the history, what the undo key of a round's results takes back."""

import json
from collections.abc import Iterator, Mapping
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
_IN_ALL_SECTIONS = {"pair-all", "publish-all", "finish-all"}
_ENTRIES_AT_A_TIME = 200


class LastChange(NamedTuple):
    """An action that the undo key would take back."""

    revision: int
    """The revision of the entry to undo: the action's own, or the one that redid it."""
    summary: str
    action: dict[str, Any]
    section: int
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


def last_change(file: EventFile, who: str, rounds: Mapping[int, int]) -> LastChange | None:
    """Return the latest thing that this person did in these sections and that still stands.

    `rounds` has a round's number for each section's id. In each section it looks no further back
    than the publishing of that round.
    """
    rounds = dict(rounds)
    for entry in _latest_first(file):
        if not rounds:
            break
        if entry.undoes and entry.who != who:
            continue
        first, is_undo = history.origin(entry, file.entry)
        action = json.loads(first.action or "{}")
        sections, published = _reach(file, first, action, rounds)
        if is_undo or not (published or (sections and entry.who == who)):
            continue
        _last, stands = history.outcome(entry, file.entry)
        if stands and published:
            rounds = {section: rounds[section] for section in rounds.keys() - published}
        elif stands:
            section = min(sections)
            is_on_boards = action["action"] in _ON_THE_BOARDS and action["round"] == rounds[section]
            return LastChange(entry.revision, first.summary, action, section, is_on_boards)
    return None


def _reach(
    file: EventFile, entry: Entry, action: dict[str, Any], rounds: Mapping[int, int]
) -> tuple[set[int], set[int]]:
    """Return which of these sections an action changed, and in which it published the round."""
    name = action.get("action")
    if name in _IN_ALL_SECTIONS:
        keys = [change.key for change in file.changes(entry.revision)]
        keys = [key for key in keys if key.section in rounds]
        published = (
            key for key in keys if (key.kind, key.round) == ("published", rounds[key.section])
        )
        return {key.section for key in keys}, {key.section for key in published}
    if (section := action.get("section", 0)) not in rounds:
        return set(), set()
    is_publishing = name == "publish-round" and action["round"] == rounds[section]
    return {section}, {section} if is_publishing else set()


def _latest_first(file: EventFile) -> Iterator[Entry]:
    entries = file.history(_ENTRIES_AT_A_TIME)
    while entries:
        yield from entries
        entries = file.history(_ENTRIES_AT_A_TIME, entries[-1].revision - 1)
