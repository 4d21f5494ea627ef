"""Players of one name: telling them apart on a list, and noticing one who is entered twice."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from upfloat.desk.players.finding import words_of
from upfloat.language import _
from upfloat.messages import Message
from upfloat.model import Player, PlayerId, Tournament

_MOST_NOTES = 5


def told_apart(numbered: Mapping[int, Player]) -> dict[PlayerId, str]:
    """Return each player's name, with a club, rating or pairing number added for namesakes."""
    alike = defaultdict[tuple[str, ...], dict[int, Player]](dict)
    for number, player in numbered.items():
        alike[words_of(player.name)][number] = player
    names = {player.id: player.name for player in numbered.values()}
    for words, players in alike.items():
        if words and len(players) > 1:
            marks = zip(players.values(), _marks(players), strict=True)
            names |= {player.id: f"{player.name} ({mark})" for player, mark in marks}
    return names


def names_in(event: Tournament) -> dict[PlayerId, str]:
    """Return what to call each player, so that no two look alike and none is blank."""
    names = told_apart({event.number(player.id): player for player in event.players})
    return {player: name or str(event.number(player)) for player, name in names.items()}


def _marks(numbered: Mapping[int, Player]) -> list[str]:
    players = numbered.values()
    clubs = [player.club.strip() for player in players]
    ratings = [
        _("rated {rating}").format(rating=player.rating) if player.rating else _("unrated")
        for player in players
    ]
    for marks in clubs, ratings:
        if all(marks) and len(set(marks)) == len(players):
            return marks
    return [_("no. {number}").format(number=number) for number in numbered]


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
