"""Finding a player by a name as it is typed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from upfloat.model import Player, PlayerId
from upfloat.model.letters import plain_letters
from upfloat.model.player import is_blank

_PLAIN_MARKS = str.maketrans('\u2018’`–—\u2011\u2010,;|"“”„', "'''----       ")
_MOST_COMPARED = 2_000
_WITH_RATING = re.compile(r"(.+) \(?([0-9]{3,4})[?*]?\)?(?: \(?[A-Z]{3}\)?)?")


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case, commas and spacing."""
    if not name.isascii():
        name = "" if is_blank(name) else unicodedata.normalize("NFKC", name)
    return " ".join(name.casefold().translate(_PLAIN_MARKS).split())


def _loose_key(name: str) -> str:
    """Return a key that also ignores accents, punctuation and the order of the words."""
    key = name_key(name)
    letters = key if key.isascii() else plain_letters(key)
    return " ".join(sorted(re.sub(r"(?<=\S)-(?=\S)|[.()]", " ", letters.replace("'", "")).split()))


def marks_of(player: Player) -> tuple[str, ...]:
    """Return what may follow a name in brackets, to tell the player from a namesake."""
    grade = player.grade and (player.grade if len(player.grade) > 4 else f"grade {player.grade}")
    marks = (
        player.club,
        grade,
        f"rated {player.rating}" if player.rating else "unrated",  # not prose
        player.federation,
        player.category,
        player.section,
        str(player.born.year or "") if player.birth else "",
        player.fide_id,
        *(own.id for own in player.national_ids),
        player.birth,
        player.title,
        player.sex,
        f"{player.club}, {grade}" if player.club and grade else "",
        str(player.rating or ""),
    )
    return tuple(name_key(mark) and mark for mark in marks)


def typed_names(players: Sequence[Player]) -> dict[PlayerId, list[str]]:
    """Return the ways to type the name of each player who has a namesake, the best first.

    None of them holds a pairing number, since a late entry would change that.
    """
    alike: dict[str, list[Player]] = {}
    for player in players:
        alike.setdefault(name_key(player.name), []).append(player)
    found = {}
    for group in (group for key, group in alike.items() if key and len(group) > 1):
        marks = {player.id: [*filter(None, marks_of(player))] for player in group}
        counts = Counter(key for own in marks.values() for key in set(map(name_key, own)))
        for player in group:
            unique = [
                mark
                for mark in marks[player.id]
                if counts[name_key(mark)] == 1 and name_key(f"{player.name} ({mark})") not in alike
            ]
            all_marks = " ".join(["only", *dict.fromkeys(marks[player.id])])
            found[player.id] = [f"{player.name} ({mark})" for mark in (*unique, all_marks)]
    return found


class NameIndex:
    """The players or teams of a list, to be found by their names."""

    def __init__(self, players: Sequence[Player]) -> None:
        marked = typed_names(players)
        self._namesakes: dict[str, list[str]] = {}
        for player in (player for player in players if player.id in marked):
            self._namesakes.setdefault(_loose_key(player.name), []).append(marked[player.id][0])
        self._players = [player for player in players if player.id not in marked] + [
            player._replace(name=name) for player in players for name in marked.get(player.id, ())
        ]
        self.as_listed = {player.name: player.id for player in self._players}

    @cached_property
    def _by_key(self) -> dict[str, Player]:
        return {name_key(player.name): player for player in self._players}

    @cached_property
    def _by_loose_key(self) -> dict[str, Player | None]:
        found: dict[str, Player | None] = dict.fromkeys(self._namesakes)
        for player in self._players:
            # The list may have had a title in the name, and the results may repeat that.
            for name in {player.name, f"{player.title} {player.name}".strip()}:
                key = _loose_key(name)
                other = found.get(key, player)
                found[key] = player if key and other and other.id == player.id else None
        return found

    def namesakes(self, name: str) -> list[str]:
        """Return how to type each of the players who share this name, if several do."""
        return self._namesakes.get(_loose_key(name), [])

    def find(self, name: str, loosely: bool = True) -> PlayerId | None:
        """Return the id of the one who has this name, or None.

        If `loosely`, accents, punctuation and the order of the words may differ, as long as only
        one name fits.
        """
        player = self._by_key.get(name_key(name))
        if player is None and loosely:
            player = self._by_loose_key.get(_loose_key(name)) or self._with_rating(name)
        return None if player is None else player.id

    def _with_rating(self, text: str) -> Player | None:
        """Return the player whose line of the list a text repeats, as in "Ana 1850? GER"."""
        found = _WITH_RATING.fullmatch(text[:200])
        player = self._by_key.get(name_key(found[1])) if found else None
        return player if found and player and player.rating == int(found[2]) else None

    def nearest(self, name: str) -> str | None:
        """Return a name that holds all these words, or else the one that is spelled most alike."""
        from difflib import get_close_matches
        from heapq import nlargest

        key = name_key(name)[:100]
        words = set(key.split())
        for other, player in self._by_key.items():
            if words and words <= set(other.split()):
                return player.name
        pairs = {key[at : at + 2] for at in range(len(key))}
        likely = nlargest(
            _MOST_COMPARED, self._by_key, key=lambda other: sum(pair in other for pair in pairs)
        )
        close = get_close_matches(key, likely, 1, 0.2)
        return self._by_key[close[0]].name if close else None
