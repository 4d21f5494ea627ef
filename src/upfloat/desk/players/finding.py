"""Finding players by a few letters."""

from collections.abc import Callable, Sequence

from upfloat.desk.errors import NotFoundError
from upfloat.messages import Message
from upfloat.model import Player, PlayerId, Tournament
from upfloat.model.letters import words_of


def by_name(players: Sequence[Player]) -> list[Player]:
    """Return the players in alphabetical order."""
    return sorted(players, key=lambda player: words_of(player.name))


def find_players(
    event: Tournament, typed: str, also: Callable[[Player], str] | None = None
) -> list[Player]:
    """Return the players who match the typed text best, in the order of the list.

    Best is the pairing number; then the whole name; the beginnings of its words, in any order; and
    at last any part of it or of what `also` gives.
    """
    wanted, players = words_of(typed[:100]), event.players
    tests: list[Callable[[Player], object]] = [
        lambda player: (
            len(wanted) == 1 and wanted[0] in (str(event.number(player.id)), player.fide_id)
        ),
        lambda player: len(wanted) > 1 and sorted(words_of(player.name)) == sorted(wanted),
        lambda player: begins(words_of(player.name), wanted),
        lambda player: _holds(
            " ".join(words_of(f"{player.name} {also(player) if also else ''}")), wanted
        ),
    ]
    for test in tests if wanted else ():
        if matching := list(filter(test, players)):
            return matching
    return [] if wanted else list(players)


def begins(words: Sequence[str], beginnings: Sequence[str]) -> bool:
    """Return whether each beginning starts a different word: "ann a" is not Ann Lee."""
    left = list(words)
    for beginning in sorted(beginnings, key=len, reverse=True):
        word = next((word for word in left if word.startswith(beginning)), None)
        if word is None:
            return False
        left.remove(word)
    return True


def _holds(text: str, parts: Sequence[str]) -> bool:
    return all(part in text for part in parts)


def player_by_id(event: Tournament, player: PlayerId) -> Player:
    """Return the player with an id from an address. Raise `NotFoundError` if they are gone."""
    if own := next((entrant for entrant in event.players if entrant.id == player), None):
        return own
    raise NotFoundError(
        Message(
            "entrant-not-in-list",
            "This player or team is not in the list. It may have been removed.",
        )
    )
