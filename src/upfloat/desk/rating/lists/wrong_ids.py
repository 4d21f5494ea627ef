"""Noticing a FIDE ID that the loaded lists give to somebody else."""

from collections.abc import Iterator, Sequence

from upfloat.desk.errors import StorageError
from upfloat.desk.event import Event
from upfloat.desk.rating.lists.index import ListEntry
from upfloat.desk.rating.lists.lookup import Lists, is_same
from upfloat.desk.rating.lists.store import RatingListStore
from upfloat.desk.records.ratings import RatingRules
from upfloat.messages import Message
from upfloat.model import Player

_MOST_WARNINGS = 10


def found_among(
    store: RatingListStore, players: Sequence[Player]
) -> list[tuple[Player, ListEntry]]:
    """Return each of these players whose FIDE ID is somebody else's, with that person."""
    players = [player for player in players if player.fide_id]
    if not players:
        return []
    try:
        with store.open() as indexes:
            lists = Lists(indexes, RatingRules())
            entries = [(player, lists.entry(player.fide_id)) for player in players]
    except StorageError:  # a damaged list is reported where it is used, and must not stop a save
        return []
    return [(player, entry) for player, entry in entries if entry and not is_same(player, entry)]


def sentence(player: Player, entry: ListEntry) -> str:
    """Return a warning that says whose the ID is."""
    person = ", ".join(filter(None, (entry.federation, entry.birth)))
    return Message(
        "fide-id-of-other-person",
        "In FIDE’s list, the ID {id} belongs to {owner} ({details}). Check the ID of {name}.",
        id=player.fide_id,
        owner=entry.name,
        details=person,
        name=player.name,
    )


def warnings(store: RatingListStore, before: Event, after: Event) -> list[str]:
    """Return a warning for each wrong FIDE ID that a change has brought in."""
    found = found_among(store, list(_newly_identified(before, after)))
    return [sentence(player, entry) for player, entry in found[:_MOST_WARNINGS]]


def _newly_identified(before: Event, after: Event) -> Iterator[Player]:
    earlier = {section.id: section.tournament.players for section in before.sections}
    for section in after.sections:
        old, new = earlier.get(section.id, ()), section.tournament.players
        if new is not old:
            known = {(player.fide_id, player.name) for player in old}
            yield from (player for player in new if (player.fide_id, player.name) not in known)
