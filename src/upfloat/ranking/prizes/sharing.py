"""One prize a player, the most valuable first, with the overall prizes shared in a tie."""

from collections.abc import Iterator, Sequence, Set
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from upfloat.model import PlayerId
from upfloat.ranking.prizes.pots import OVERALL, Contender, Pot, Prize, best_prizes, total


class Sharing(NamedTuple):
    """How the event's regulations divide the overall prizes among tied players."""

    method: str
    minimum: Fraction = Fraction(0)


def most_valuable_first(
    tied: Sequence[Contender], prizes: Sequence[Prize], sharing: Sharing, joined: Set[Prize]
) -> list[Pot]:
    """Give each of the tied players a share of the overall prizes, or a category's prize.

    Those with the best offer take it and leave the other lists, where the rest move up. Of equal
    offers the overall one is taken, then that of the category announced first. `prizes` is in the
    announced order, and those that are `joined` are shared with the overall ones.
    """
    lists = _by_category(prizes, joined)
    chosen: dict[PlayerId, str] = {}

    def pots_of(category: str) -> list[Pot]:
        free = [
            contender
            for contender in tied
            if category in contender.categories
            and chosen.get(contender.player, category) == category
        ]
        if category == OVERALL:
            return list(_shared_pot(lists[OVERALL], free, sharing))
        return list(_by_tiebreak(lists[category], free))

    offered = {category: pots_of(category) for category in lists}
    while offers := [
        (share, category, player)
        for category, pots in offered.items()
        for pot in pots
        for player, share in pot.shares.items()
        if player not in chosen
    ]:
        best_share, best_category, _ = max(offers, key=lambda offer: offer[0])
        winners = {
            player
            for share, category, player in offers
            if category == best_category and share == best_share
        }
        chosen |= dict.fromkeys(winners, best_category)
        for category, pots in offered.items():
            if category != best_category and any(pot.shares.keys() & winners for pot in pots):
                offered[category] = pots_of(category)
    return [pot for pots in offered.values() for pot in pots]


def _by_category(prizes: Sequence[Prize], joined: Set[Prize]) -> dict[str, list[Prize]]:
    """Return each category's prizes, with those that are `joined` among the overall ones."""
    lists: dict[str, list[Prize]] = {OVERALL: []}
    for prize in prizes:
        lists.setdefault(OVERALL if prize in joined else prize.category, []).append(prize)
    lists[OVERALL].sort(key=lambda prize: -prize.amount)
    return lists


def _by_tiebreak(prizes: Sequence[Prize], contenders: Sequence[Contender]) -> Iterator[Pot]:
    """Give the prizes out in ranking order. Players of one rank share those of their places."""
    for _, group in groupby(contenders, lambda contender: contender.rank):
        if not prizes:
            return
        level = [contender.player for contender in group]
        theirs, prizes = prizes[: len(level)], prizes[len(level) :]
        yield Pot(tuple(theirs), dict.fromkeys(level, total(theirs) / len(level)))


def _shared_pot(
    prizes: Sequence[Prize], tied: Sequence[Contender], sharing: Sharing
) -> Iterator[Pot]:
    """Divide the prizes of the tied places, if there are any, equally or by the Hort system."""
    if pool := best_prizes(prizes, tied):
        categories = {prize.category for prize in pool}
        tied = [contender for contender in tied if contender.categories & categories]
        tied = tied[: _number_sharing(pool, tied, sharing)]
        even = total(pool) / len(tied)
        shares = {contender.player: even for contender in tied}
        if sharing.method == "hort":
            shares = dict.fromkeys(shares, even / 2)
            for pot in _by_tiebreak(pool, tied):
                shares |= {player: (own + even) / 2 for player, own in pot.shares.items()}
        yield Pot(tuple(pool), shares)


def _number_sharing(pool: Sequence[Prize], tied: Sequence[Contender], sharing: Sharing) -> int:
    """Return how many share, once the last are dropped until every share reaches the minimum.

    Nobody on a place with a prize is dropped, nor are players of one rank parted.
    """
    shared = total(pool) / 2 if sharing.method == "hort" else total(pool)
    count = len(tied)
    for fewer in range(len(tied) - 1, len(pool) - 1, -1):
        if shared >= sharing.minimum * count:
            break
        if tied[fewer].rank != tied[fewer - 1].rank:
            count = fewer
    return count
