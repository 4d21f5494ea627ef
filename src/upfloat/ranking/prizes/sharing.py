"""One prize a player, the most valuable first, with the overall prizes shared in a tie."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from upfloat.model import PlayerId


class Prize(NamedTuple):
    category: str
    """Empty for the overall prizes."""
    place: int
    amount: Fraction


class Entrant(NamedTuple):
    player: PlayerId
    rank: int
    points: Fraction
    scoregroup: Fraction | int
    """The same for players who are tied: their points, or in a knockout their rank."""


class Contest(NamedTuple):
    """A list of prizes, the largest first, and those who may win them, the best first."""

    prizes: Sequence[Prize]
    entrants: Sequence[Entrant]
    method: str = "tiebreak"
    minimum: Fraction = Fraction(0)


class Pot(NamedTuple):
    """Prizes that go together to some players, whose exact shares add up to them."""

    prizes: tuple[Prize, ...]
    shares: dict[PlayerId, Fraction]


def most_valuable_first(contests: Sequence[Contest]) -> list[Pot]:
    """Those with the best offer take it and leave the other lists, where the rest move up.

    Of equal offers, the one from the earlier contest is taken.
    """
    taken: dict[PlayerId, int] = {}
    pots = [list(_pots(contest, contest.entrants)) for contest in contests]
    while offers := [
        (share, -index, player)
        for index, offered in enumerate(pots)
        for pot in offered
        for player, share in pot.shares.items()
        if player not in taken
    ]:
        best = max(offer[:2] for offer in offers)
        winners = {offer[2]: -best[1] for offer in offers if offer[:2] == best}
        taken |= winners
        for index, contest in enumerate(contests):
            if index != -best[1] and any(pot.shares.keys() & winners for pot in pots[index]):
                free = (it for it in contest.entrants if taken.get(it.player, index) == index)
                pots[index] = list(_pots(contest, free))
    return [pot for offered in pots for pot in offered]


def _pots(contest: Contest, entrants: Iterable[Entrant]) -> Iterator[Pot]:
    by_tiebreak = contest.method == "tiebreak"
    left = contest.prizes
    for _, group in groupby(entrants, lambda each: each.rank if by_tiebreak else each.scoregroup):
        if not left:
            return
        tied = list(group)
        prizes, left = left[: len(tied)], left[len(tied) :]
        amounts = [prize.amount for prize in prizes]
        sharing = tied[: _number_sharing(contest, amounts, tied)]
        yield Pot(tuple(prizes), _shares(contest.method, amounts, sharing))


def _number_sharing(contest: Contest, amounts: Sequence[Fraction], tied: Sequence[Entrant]) -> int:
    """The last of the tied are dropped until the smallest share reaches the minimum.

    Nobody on a place with a prize is dropped, nor are players of one rank parted.
    """
    pool = sum(amounts, Fraction(0))
    shared = pool / 2 if contest.method == "hort" else pool
    count = len(tied)
    for fewer in range(len(tied) - 1, len(amounts) - 1, -1):
        if shared >= contest.minimum * count:
            break
        if tied[fewer].rank != tied[fewer - 1].rank:
            count = fewer
    return count


def _shares(
    method: str, amounts: Sequence[Fraction], tied: Sequence[Entrant]
) -> dict[PlayerId, Fraction]:
    even = sum(amounts, Fraction(0)) / len(tied)
    shares: dict[PlayerId, Fraction] = {}
    for _, group in groupby(tied, lambda each: each.rank):
        level = [each.player for each in group]
        # Players whom no tie-break parts share what their places would bring.
        own = sum(amounts[len(shares) : len(shares) + len(level)], Fraction(0)) / len(level)
        shares |= dict.fromkeys(level, (own + even) / 2 if method == "hort" else even)
    return shares
