"""Finding a player by a name as it is typed."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property

from upfloat.model import Player, PlayerId
from upfloat.model.letters import plain_letters
from upfloat.model.player import is_blank

_PLAIN_MARKS = str.maketrans('\u2018’`–—\u2011\u2010,;|"', "'''----    ")
_MOST_COMPARED = 2_000


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case, commas and spacing."""
    if not name.isascii():
        name = "" if is_blank(name) else unicodedata.normalize("NFKC", name)
    return " ".join(name.casefold().translate(_PLAIN_MARKS).split())


def _loose_key(name: str) -> str:
    """Return a key that also ignores accents, punctuation and the order of the words."""
    key = name_key(name)
    letters = key if key.isascii() else plain_letters(key)
    return " ".join(sorted(re.sub(r"(?<=\S)-(?=\S)|\.", " ", letters.replace("'", "")).split()))


class NameIndex:
    """The players or teams of a list, to be found by their names."""

    def __init__(self, players: Sequence[Player]) -> None:
        self._players = players
        self.as_listed = {player.name: player.id for player in players}

    @cached_property
    def _by_key(self) -> dict[str, Player]:
        return {name_key(player.name): player for player in self._players}

    @cached_property
    def _by_loose_key(self) -> dict[str, Player | None]:
        found: dict[str, Player | None] = {}
        for player in self._players:
            key = _loose_key(player.name)
            found[key] = None if key in found or not key else player
        return found

    def find(self, name: str, loosely: bool = True) -> PlayerId | None:
        """Return the id of the one who has this name, or None.

        If `loosely`, accents, punctuation and the order of the words may differ, as long as only
        one name fits.
        """
        player = self._by_key.get(name_key(name))
        if player is None and loosely:
            player = self._by_loose_key.get(_loose_key(name))
        return None if player is None else player.id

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
