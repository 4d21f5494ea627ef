"""The Dutch system of 1 February 2026, done as the Handbook (C.04.3) tells it.

It shares no code with the engine. It generates candidates one by one, so it is for brackets of up
to about 12 players. Numbers in comments are the Handbook's articles.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, groupby

from tests.pairing.literal_cards import ABSOLUTE, DOWN, STRONG, UP, Card, History, colour_difference
from upfloat.model import Colour, PlayerId, Tournament

Players = tuple[Card, ...]
Pairs = tuple[tuple[Card, Card], ...]
Answer = tuple[list[tuple[PlayerId, PlayerId]], PlayerId | None]


def pair(tournament: Tournament) -> Answer | None:
    """The (White, Black) ids in board order and who has the bye; None if no pairing is legal."""
    return RoundPairing(tournament).answer()


def transpositions(s1: Sequence, s2: Sequence, allowed: Callable) -> Iterator[tuple]:
    """4.2: the first N1 entries of each ordering of S2, lexicographically.

    An ordering is passed over as soon as it makes a pair that is not allowed.
    """
    if not s1:
        yield ()
        return
    for place, opponent in enumerate(s2):
        if allowed(s1[0], opponent):
            for others in transpositions(s1[1:], s2[:place] + s2[place + 1 :], allowed):
                yield (opponent, *others)


def exchanges(n1: int, size: int) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """4.3: the BSNs that leave the original S1 and those that enter it; first, none at all."""
    s1, s2 = range(n1, 0, -1), range(n1 + 1, size + 1)
    for swapped in range(n1 + 1):
        yield from sorted(
            ((out, in_) for out in combinations(s1, swapped) for in_ in combinations(s2, swapped)),
            key=lambda swap: (sum(swap[1]) - sum(swap[0]), [-bsn for bsn in swap[0]], swap[1]),
        )


def homogeneous_pairings(players: Sequence, max_pairs: int, allowed: Callable) -> Iterator[tuple]:
    """3.6, for a homogeneous bracket or a remainder, which is numbered afresh."""
    seen = set()
    for out, in_ in exchanges(max_pairs, len(players)):
        in_s1 = set(range(1, max_pairs + 1)).difference(out).union(in_)
        s1 = [player for bsn, player in enumerate(players, 1) if bsn in in_s1]
        s2 = [player for bsn, player in enumerate(players, 1) if bsn not in in_s1]
        for opponents in transpositions(s1, s2, allowed):
            pairs = tuple(zip(s1, opponents, strict=True))
            if (unordered := frozenset(map(frozenset, pairs))) not in seen:
                seen.add(unordered)
                yield pairs


def compatible(a: Card, b: Card) -> bool:
    """C1, C3 and the organiser's prohibitions."""
    clash = a.strength == b.strength == ABSOLUTE and a.wants == b.wants
    return b.id not in a.may_not_meet and (not clash or a.topscorer or b.topscorer)


def without(players: Iterable[Card], gone: Sequence[Card]) -> Players:
    return tuple(player for player in players if player not in gone)


def high_to_low(values: Iterable) -> tuple:
    return tuple(sorted(values, reverse=True))


def scores(players: Iterable[Card]) -> tuple:
    return high_to_low(player.score for player in players)


class RoundPairing:
    def __init__(self, tournament: Tournament) -> None:
        history = History(tournament)
        self.players = tuple(sorted(Card(tournament, id_, history) for id_ in history.to_be_paired))
        self.scoregroups = [tuple(group) for _, group in groupby(self.players, lambda p: p.score)]
        self.given_bye = history.given_bye
        self.initial_colour = tournament.initial_colour or Colour.WHITE
        self.numbered = history.paired_by(history.round)
        self.bye_score = None
        self.can_pair_all = cache(self.can_pair_all)
        self.best_downfloaters = cache(self.best_downfloaters)
        self.colour_faults = cache(self.colour_faults)

    def answer(self) -> Answer | None:
        if len(self.players) % 2 and self.given_bye is None:
            self.bye_score = min(scores(self.bye_takers(self.players)), default=None)
        if not self.can_complete(self.players):  # 1.9.3
            return None
        pairs, mdps = [], ()
        for bracket in range(len(self.scoregroups)):  # 1.9.2
            made, mdps = self.pair_bracket(bracket, mdps)
            pairs += map(sorted, made)
        pairs.sort(key=lambda p: (-p[0].score, -p[0].score - p[1].score, p[0].tpn))  # C.04.2 3.6
        boards = [
            (a.id, b.id) if self.colour_of_higher(a, b) is Colour.WHITE else (b.id, a.id)
            for a, b in pairs
        ]
        return boards, mdps[0].id if mdps else self.given_bye

    # Article 2: the criteria.

    def can_pair_all(self, players: Players, mdps: Players = ()) -> bool:
        """Is there a compatible opponent for each, with no two of `mdps` together?"""
        return not players or any(
            compatible(players[0], other)
            and self.can_pair_all(without(players[1:], [other]), without(mdps, players[:1]))
            for other in without(players[1:], mdps)
        )

    def bye_takers(self, players: Players) -> Iterator[Card]:
        """Who can have the bye (C2) and leave the others a complete pairing."""
        return (p for p in players if p.may_have_bye and self.can_pair_all(without(players, [p])))

    def can_complete(self, players: Players) -> bool:
        """C4, with the bye on the lowest score that the whole round allows (C5)."""
        if len(players) % 2:
            return any(player.score == self.bye_score for player in self.bye_takers(players))
        return self.can_pair_all(players)

    def best_downfloaters(self, bracket: int, mdps: Players) -> list[Players]:
        """Every set that a candidate passing C1-C5 can leave unpaired and that is best on C6-C7."""
        players = mdps + self.scoregroups[bracket]
        lower = sum(self.scoregroups[bracket + 1 :], ())
        for count in range(len(players) % 2, len(players) + 1, 2):
            possible = [
                floaters
                for floaters in combinations(players, count)
                if (lower or count <= 1)
                and self.can_pair_all(without(players, floaters), without(mdps, floaters))
                and self.can_complete(floaters + lower)
            ]
            if possible:
                lowest = min(map(scores, possible))
                return [floaters for floaters in possible if scores(floaters) == lowest]
        raise AssertionError("C4 held in the bracket above, so this one has a candidate")

    def next_bracket(self, bracket: int, floaters: Players) -> tuple:
        """C8: the best that the next bracket can do on C6 and C7."""
        if bracket + 1 == len(self.scoregroups):
            return ()
        best = self.best_downfloaters(bracket + 1, floaters)[0]
        return len(best), scores(best)

    def colour_faults(self, a: Card, b: Card) -> tuple[int, int, int, int]:
        """What one pair adds to C10, C11, C12 and C13."""
        a, b = sorted((a, b))
        colour = self.colour_of_higher(a, b)
        after = [[*a.colours, colour], [*b.colours, colour.opposite]]
        watched = after if a.topscorer or b.topscorer else []
        denied = a.wants is not None and a.wants == b.wants
        return (
            sum(abs(colour_difference(colours)) > 2 for colours in watched),
            sum(colours[-3:] == [colours[-1]] * 3 for colours in watched),
            int(denied),
            int(denied and min(a.strength, b.strength) == STRONG),
        )

    def quality(self, bracket: int, mdps: Players, pairs: Pairs, floaters: Players) -> tuple:
        """C9 to C21. Lower is better, and nothing but zeros and empty lists is perfect."""
        takes_bye = (
            len(floaters) == 1
            and self.bye_score is not None
            and self.bye_score >= self.scoregroups[bracket][0].score
        )
        colours = [self.colour_faults(a, b) for a, b in pairs]
        residents = without(floaters, mdps)
        limbo = without(floaters, residents)
        mdp_pairs = [(a, b) for a, b in pairs if a in mdps]

        def upfloaters(back: int) -> tuple:
            return high_to_low(a.score - b.score for a, b in mdp_pairs if b.floats[back] == UP)

        return (
            floaters[0].unplayed if takes_bye else 0,  # C9
            *(sum(faults[criterion] for faults in colours) for criterion in range(4)),  # C10-C13
            sum(player.floats[1] == DOWN for player in residents),  # C14
            len(upfloaters(1)),  # C15
            sum(player.floats[2] == DOWN for player in residents),  # C16
            len(upfloaters(2)),  # C17
            scores(player for player in limbo if player.floats[1] == DOWN),  # C18
            upfloaters(1),  # C19
            scores(player for player in limbo if player.floats[2] == DOWN),  # C20
            upfloaters(2),  # C21
        )

    # Articles 3 and 4: the candidates, in order.

    def pair_bracket(self, bracket: int, mdps: Players) -> tuple[Pairs, Players]:
        """3.8: the best candidate, and among equals the one generated first."""
        players = mdps + self.scoregroups[bracket]
        # C4-C8 look only at who floats, so their best is known before any candidate is made.
        harm = {f: self.next_bracket(bracket, f) for f in self.best_downfloaters(bracket, mdps)}
        acceptable = [floaters for floaters in harm if harm[floaters] == min(harm.values())]
        best = None
        for pairs in candidates(mdps, self.scoregroups[bracket], acceptable[0]):
            floaters = without(players, sum(pairs, ()))
            if floaters in acceptable:
                quality = self.quality(bracket, mdps, pairs, floaters)
                if not any(quality):  # 3.4
                    return pairs, floaters
                if best is None or quality < best[0]:
                    best = quality, pairs, floaters
        return best[1:]

    # Article 5: colours.

    def colour_of_higher(self, higher: Card, lower: Card) -> Colour:
        if higher.wants is None and lower.wants is None:  # 5.2.5
            odd = (self.numbered.index(higher.id) + 1) % 2
            return self.initial_colour if odd else self.initial_colour.opposite
        if higher.wants != lower.wants:  # 5.2.1
            return higher.wants or lower.wants.opposite
        claims = [
            (player.strength, abs(player.difference) if player.strength == ABSOLUTE else 0)
            for player in (higher, lower)
        ]
        if claims[0] != claims[1]:  # 5.2.2
            return higher.wants if claims[0] > claims[1] else higher.wants.opposite
        for own, other in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
            if own != other:  # 5.2.3
                return other
        return higher.wants  # 5.2.4


def candidates(mdps: Players, residents: Players, best_floaters: Players) -> Iterator[Pairs]:
    """3.7. One set of downfloaters that is best on C6 and C7 gives MaxPairs and M1 (3.1)."""
    max_pairs = (len(mdps) + len(residents) - len(best_floaters)) // 2
    paired_mdps = without(mdps, best_floaters)
    m1 = len(paired_mdps)
    for s1 in combinations(mdps, m1):  # 4.4.2
        if scores(s1) == scores(paired_mdps):  # 4.4.1
            for opponents in transpositions(s1, residents, compatible):
                mdp_pairing = tuple(zip(s1, opponents, strict=True))
                remainder = without(residents, opponents)
                for pairs in homogeneous_pairings(remainder, max_pairs - m1, compatible):
                    yield mdp_pairing + pairs
