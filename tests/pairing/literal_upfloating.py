"""What the literal Dubov and Double-Swiss references share. A player has `may_meet(other)`."""

from functools import cache
from itertools import combinations


def pairings(players):
    """Every way to pair them all."""
    if not players:
        yield ()
        return
    first, *rest = players
    for other in rest:
        if first.may_meet(other):
            for pairs in pairings([it for it in rest if it is not other]):
                yield ((first, other), *pairs)


@cache
def _can_pair(players):
    return next(pairings(sorted(players, key=lambda it: it.tpn)), None) is not None


def can_pair(players):
    return len(players) % 2 == 0 and _can_pair(frozenset(players))


def without(players, gone):
    return [it for it in players if it not in gone]


def give_bye(players):
    """The rest, in order, and who has the bye. None if the round cannot be completed."""
    _can_pair.cache_clear()
    players = sorted(players, key=lambda it: (-it.score, it.tpn))
    if len(players) % 2 == 0:
        return (players, None) if can_pair(players) else None
    able = [it for it in players if it.may_have_bye and can_pair(without(players, [it]))]
    bye = min(able, key=lambda it: (it.score, -it.played, -it.tpn), default=None)
    return bye and (without(players, [bye]), bye)


def legal_sets(residents, lower, size):
    return [
        chosen
        for chosen in combinations(lower, size)
        if can_pair([*residents, *chosen]) and can_pair(without(lower, chosen))
    ]


def best_on_scores(unpaired):
    """The residents, and in order the legal sets with the fewest upfloaters on the best scores."""
    residents = [it for it in unpaired if it.score == unpaired[0].score]
    lower = without(unpaired, residents)
    sets = next(filter(None, (legal_sets(residents, lower, n) for n in range(len(lower) + 1))))
    best = max(sorted(it.score for it in chosen) for chosen in sets)
    return residents, [chosen for chosen in sets if sorted(it.score for it in chosen) == best]


def latest_difference(one, other):
    """The colour that `other` had when their colours last differed."""
    both = zip(reversed(one.colours), reversed(other.colours), strict=False)
    return next((theirs for mine, theirs in both if mine != theirs), None)


def boards(pairs, colour_of_higher):
    """White's id and Black's, in the order of C.04.2 3.6."""
    ranked = [sorted(pair, key=lambda it: (-it.score, it.tpn)) for pair in pairs]
    ranked.sort(key=lambda pair: (-pair[0].score, -pair[0].score - pair[1].score, pair[0].tpn))
    return [(a.id, b.id) if colour_of_higher(a, b) == "white" else (b.id, a.id) for a, b in ranked]
