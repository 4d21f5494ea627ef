"""One prize a player, with all the prizes open to a scoregroup pooled (US Chess rule 32B)."""

from collections.abc import Iterator, Mapping, Sequence, Set
from fractions import Fraction
from itertools import groupby

from upfloat.model import PlayerId
from upfloat.ranking.prizes.sharing import Contest, Entrant, Pot, Prize

_Eligible = Mapping[str, Set[PlayerId]]


def pooled(contests: Sequence[Contest], entrants: Sequence[Entrant]) -> list[Pot]:
    eligible = {
        contest.prizes[0].category: {each.player for each in contest.entrants}
        for contest in contests
    }
    # The sort is stable: of equal prizes the overall one comes first, then the announced order.
    left = sorted((p for each in contests for p in each.prizes), key=lambda prize: -prize.amount)
    pots = []
    for _, group in groupby(entrants, lambda each: each.scoregroup):
        for pot in list(_divide([each.player for each in group], left, eligible)):
            pots.append(pot)
            left = [prize for prize in left if prize not in pot.prizes]
    return pots


def _divide(tied: Sequence[PlayerId], left: Sequence[Prize], eligible: _Eligible) -> Iterator[Pot]:
    open_to = {name: [it for it in tied if it in players] for name, players in eligible.items()}
    while pool := _best_prizes(left, open_to):
        sharing = {player for prize in pool for player in open_to[prize.category]}
        leaving, theirs = _better_off_alone(pool, open_to, len(sharing))
        if not leaving:
            yield Pot(tuple(pool), _capped(pool, left, open_to))
            return
        yield from _divide([it for it in tied if it in leaving], theirs, eligible)
        left = [prize for prize in left if prize not in theirs]
        open_to = {name: [it for it in some if it not in leaving] for name, some in open_to.items()}


def _best_prizes(left: Sequence[Prize], open_to: Mapping[str, Sequence[PlayerId]]) -> list[Prize]:
    """The most valuable prizes that can each be given to a different player."""
    holds: dict[PlayerId, str] = {}

    def place(category: str, tried: set[str]) -> bool:
        """Find the category one more holder, moving others between categories if need be."""
        tried.add(category)
        for player in sorted(open_to[category], key=holds.__contains__):
            if player not in holds or (holds[player] not in tried and place(holds[player], tried)):
                holds[player] = category
                return True
        return False

    return [prize for prize in left if open_to[prize.category] and place(prize.category, set())]


def _better_off_alone(
    pool: Sequence[Prize], open_to: Mapping[str, Sequence[PlayerId]], sharing: int
) -> tuple[set[PlayerId], list[Prize]]:
    """The players of a category who get more from the prizes that only they can win, and those."""
    best = sum(prize.amount for prize in pool) / Fraction(sharing)
    found: tuple[set[PlayerId], list[Prize]] = set(), []
    categories = dict.fromkeys(prize.category for prize in pool)
    for category in categories:
        players = set(open_to[category])
        within = {other for other in categories if players.issuperset(open_to[other])}
        theirs = [prize for prize in pool if prize.category in within]
        if (share := sum(prize.amount for prize in theirs) / Fraction(len(players))) > best:
            best, found = share, (players, theirs)
    return found


def _capped(
    pool: Sequence[Prize], left: Sequence[Prize], open_to: Mapping[str, Sequence[PlayerId]]
) -> dict[PlayerId, Fraction]:
    """Equal shares, but none above the largest prize that its player could have won alone."""
    caps: dict[PlayerId, Fraction] = {}
    for category, amount in {prize.category: prize.amount for prize in reversed(left)}.items():
        for player in open_to[category]:
            caps[player] = max(amount, caps.get(player, amount))
    rest = sum((prize.amount for prize in pool), Fraction(0))
    shares: dict[PlayerId, Fraction] = {}
    for player in sorted(caps, key=caps.__getitem__):
        shares[player] = min(caps[player], rest / (len(caps) - len(shares)))
        rest -= shares[player]
    return shares
