"""Names for a list in which everybody must find their own table."""

from collections import defaultdict
from collections.abc import Mapping

from upfloat.desk.finding import words_of
from upfloat.desk.text import _
from upfloat.model import Player, PlayerId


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


def _marks(numbered: Mapping[int, Player]) -> list[str]:
    players = numbered.values()
    clubs = [it.club.strip() for it in players]
    ratings = [_("rated {}").format(it.rating) if it.rating else _("unrated") for it in players]
    for marks in clubs, ratings:
        if all(marks) and len(set(marks)) == len(players):
            return marks
    return [_("no. {}").format(number) for number in numbered]
