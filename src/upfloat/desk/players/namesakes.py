"""Players of one name: what the desk calls them, and noticing one who is entered twice."""

from collections.abc import Iterator, Sequence

from upfloat.messages import Message
from upfloat.model import PlayerId, Tournament
from upfloat.model.letters import words_of

_MOST_NOTES = 5


def names_in(event: Tournament) -> dict[PlayerId, str]:
    """Return what to call each player, so that no two look alike and none is blank."""
    return {
        player.id: event.shown_name(player.id) or str(event.number(player.id))
        for player in event.players
    }


def warnings(event: Tournament, ids: Sequence[PlayerId]) -> list[str]:
    """Return notes on those who share a name or a FIDE ID with another. None is merged."""
    new, first = set(ids), dict[object, PlayerId]()

    def duplicates() -> Iterator[str]:
        for player in sorted(event.players, key=lambda player: player.id in new):
            keys = (tuple(sorted(words_of(player.name))), player.fide_id.lstrip("0"))
            same_name, same_id = (key and first.setdefault(key, player.id) for key in keys)
            if player.id not in new:
                continue
            if same_id and same_id != player.id:
                yield Message(
                    "possible-duplicate-fide-id",
                    "{one} has the same FIDE ID as {other}. Both are kept: check them.",
                    one=event.named(player.id),
                    other=event.named(same_id),
                )
            elif same_name and same_name != player.id:
                yield Message(
                    "possible-duplicate-name",
                    "{one} has the same name as {other}. Both are kept: check them.",
                    one=event.named(player.id),
                    other=event.named(same_name),
                )

    notes = list(duplicates())
    if len(notes) > _MOST_NOTES + 1:
        more = Message(
            "more-possible-duplicates",
            "{count} more may be in the list twice.",
            count=len(notes) - _MOST_NOTES,
        )
        return [*notes[:_MOST_NOTES], more]
    return notes
