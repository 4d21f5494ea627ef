"""Players of one name: telling them apart on a list, and noticing one who is entered twice."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from upfloat.desk.players.finding import words_of
from upfloat.explaining.words import name
from upfloat.language import _
from upfloat.model import Player, PlayerId, Tournament

_MOST_NOTES = 5


def told_apart(numbered: Mapping[int, Player]) -> dict[PlayerId, str]:
    """Namesakes get their clubs, or else their ratings, or else their pairing numbers."""
    alike = defaultdict[tuple[str, ...], dict[int, Player]](dict)
    for number, player in numbered.items():
        alike[words_of(player.name)][number] = player
    names = {it.id: it.name for it in numbered.values()}
    for words, players in alike.items():
        if words and len(players) > 1:
            marks = zip(players.values(), _marks(players), strict=True)
            names |= {it.id: f"{it.name} ({mark})" for it, mark in marks}
    return names


def names_in(event: Tournament) -> dict[PlayerId, str]:
    """Return what to call each player, so that no two look alike and none is blank."""
    names = told_apart({event.number(player.id): player for player in event.players})
    return {player: name or event.label(player) for player, name in names.items()}


def _marks(numbered: Mapping[int, Player]) -> list[str]:
    players = numbered.values()
    clubs = [it.club.strip() for it in players]
    ratings = [_("rated {}").format(it.rating) if it.rating else _("unrated") for it in players]
    for marks in clubs, ratings:
        if all(marks) and len(set(marks)) == len(players):
            return marks
    return [_("no. {}").format(number) for number in numbered]


def warnings(event: Tournament, ids: Sequence[PlayerId]) -> list[str]:
    """Warnings for those of these who share a name or a FIDE ID with another. None is merged."""
    new, first = set(ids), dict[object, PlayerId]()

    def each() -> Iterator[str]:
        for player in sorted(event.players, key=lambda it: it.id in new):
            keys = (tuple(sorted(words_of(player.name))), player.fide_id.lstrip("0"))
            same_name, same_id = (key and first.setdefault(key, player.id) for key in keys)
            if player.id not in new:
                continue
            if same_id and same_id != player.id:
                text = _("{one} has the same FIDE ID as {other}. Both are kept: check them.")
                yield text.format(one=name(event, player.id), other=name(event, same_id))
            elif same_name and same_name != player.id:
                text = _("{one} has the same name as {other}. Both are kept: check them.")
                yield text.format(one=name(event, player.id), other=name(event, same_name))

    notes = list(each())
    if len(notes) > _MOST_NOTES + 1:
        more = _("{count} more may be in the list twice.").format(count=len(notes) - _MOST_NOTES)
        return [*notes[:_MOST_NOTES], more]
    return notes
