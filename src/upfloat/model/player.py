"""A player, and the order in which players get their pairing numbers."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

PlayerId = int | str

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")


class Player(NamedTuple):
    """A participant. Games refer to `id`, which never changes; pairing numbers do."""

    id: PlayerId
    name: str = ""
    rating: int | None = None
    title: str = ""
    federation: str = ""
    club: str = ""
    fide_id: str = ""
    birth: str = ""
    sex: str = ""
    number: int | None = None
    """The number shown and written to files, if it is not the place in the list of players."""
    first_round: int = 1
    """A late entry is not paired before this round (C.04.2 2.4)."""
    last_round: int | None = None
    """A withdrawn player is not paired after this round (C.04.2 3.2)."""

    def takes_part_in(self, round_number: int) -> bool:
        return self.first_round <= round_number and (
            self.last_round is None or round_number <= self.last_round
        )


def name_of(player: Player) -> str:
    """The name, or failing that an id that is text."""
    return player.name or (player.id if isinstance(player.id, str) else "")


def counted(number: int, noun: str) -> str:
    """1 player, 2 teams, 3 matches."""
    return f"{number} {noun}{'' if number == 1 else 'es' if noun.endswith('ch') else 's'}"


def in_seeding_order(players: Iterable[Player]) -> tuple[Player, ...]:
    """The players by rating, then title, then name (C.04.2 2.2). Equals keep their order."""

    def key(player: Player) -> tuple[int, int, str]:
        title = player.title.upper()
        title_rank = TITLES.index(title) if title in TITLES else len(TITLES)
        return -(player.rating or 0), title_rank, plain_letters(player.name)

    return tuple(sorted(players, key=key))


def plain_letters(name: str) -> str:
    """A name without case or accents, for sorting and searching."""
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
