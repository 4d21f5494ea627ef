"""How many rounds a field needs."""

from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.model.checks import check_size

GIVE_ROUNDS = Remedy("Give the number of rounds.", setting="rounds")


class RoundsAdvice(NamedTuple):
    """The numbers of rounds that suit a number of players."""

    least: int
    """The fewest rounds that leave a clear leader, if nobody draws."""
    usual: int
    round_robin: int
    """The rounds that it takes for everybody to meet everybody."""
    safe: int
    """Up to this many, a Swiss round without rematches exists whatever the earlier pairings."""

    @property
    def round_robin_is_better(self) -> bool:
        """Whether the field is so small that a round robin suits it better than a Swiss."""
        return self.usual > self.safe or self.usual >= self.round_robin


def rounds_for(players: int) -> RoundsAdvice:
    """Return the numbers of rounds that suit this many players."""
    if type(players) is not int or players < 2:
        raise InputError(
            Message(
                "bad-number-of-players",
                "The number of players is {value!r}.",
                value=players,
                remedy=Remedy("Give a whole number of 2 or more."),
            )
        )
    check_size(players, 0)
    least = (players - 1).bit_length()
    round_robin = players - 1 + players % 2
    return RoundsAdvice(least, min(least + 1, round_robin), round_robin, safe_rounds(players))


def safe_rounds(players: int, looks_ahead: bool = False) -> int:
    """Return how many rounds can be paired without a rematch, whatever the earlier pairings.

    By Dirac's theorem, all can be paired while each can still meet half the field.

    Three or four players have only three different rounds, and can play them in any order.
    With five or six, only one choice of round 3 leaves no round 4, which looking ahead avoids.
    """
    if looks_ahead and players in (5, 6):
        return 4
    return 3 if players in (3, 4) else (players + 1) // 2
