"""What has been changed by hand at the desk, which a list that does not know it must not undo."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from upfloat.desk.lists.listed import NameKey, name_key

ADDED, REMOVED = "added", "removed"
"""These are among the edits of somebody who was entered or removed by hand."""


class DeskEdits(NamedTuple):
    """The changes by hand, under each player's or team's latest name.

    Names outlast a move to another section, and ids do not.
    """

    details: defaultdict[NameKey, set[str]]
    """The details that were changed, such as "club", "rating", "section" and "bye-3"."""
    former_names: defaultdict[NameKey, set[NameKey]]

    def touch(self, name: str, details: Iterable[str]) -> bool:
        """Return whether any of these details was changed for somebody of this name."""
        return not self.details.get(name_key(name), set()).isdisjoint(details)


def no_edits() -> DeskEdits:
    """Return the edits of an event in which nothing was changed by hand."""
    return DeskEdits(defaultdict(set), defaultdict(set))
