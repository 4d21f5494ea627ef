"""The Dutch system of 2017, done as the Handbook tells it. It shares no code with the engine.

The order of candidates and the colours are those of 2026, and come from that reference.
"""

from functools import cache
from itertools import combinations

from tests.pairing import literal_dutch
from tests.pairing.literal_cards import DOWN, UP
from tests.pairing.literal_dutch import (
    compatible,
    high_to_low,
    homogeneous_pairings,
    scores,
    transpositions,
    without,
)
from upfloat.model import ByeKind, Colour, Result

CRITERIA = [f"C.{number}" for number in range(5, 20)]


def pair(tournament):
    """The (White, Black) ids in board order and who has the bye; None if no pairing is legal."""
    return RoundPairing(tournament).answer()


def barred_from_bye(tournament):
    """C.2."""
    for held in tournament.rounds[: tournament.rounds_paired]:
        yield from (bye.player for bye in held.byes if bye.kind is ByeKind.PAIRING_ALLOCATED)
        for game in held.games:
            if game.result is Result.WHITE_WINS_BY_FORFEIT:
                yield game.white
            if game.result is Result.BLACK_WINS_BY_FORFEIT:
                yield game.black


class RoundPairing(literal_dutch.RoundPairing):
    def __init__(self, tournament):
        super().__init__(tournament)
        barred, held = set(barred_from_bye(tournament)), tournament.rounds_paired
        for card in self.players:
            card.may_have_bye = card.id not in barred
            for back in (1, 2):  # A.4.b
                if back <= held and not any(
                    card.id in (game.white, game.black) and not game.result.is_forfeit
                    for game in tournament.round(held + 1 - back).games
                ):
                    card.floats[back] = DOWN
        self.next_bracket = cache(self.next_bracket)
        self.brackets = []  # the MDPs, residents, next scoregroup, pairs and downfloaters of each
        self.collapsed = False

    def answer(self):
        """A.9."""
        if not self.can_complete(self.players):
            return None
        groups, mdps = list(self.scoregroups), ()
        while groups:
            residents, *groups = groups
            lower, following = sum(groups, ()), groups[0] if groups else ()
            pairs, floaters = self.best(mdps, residents, following, None if lower else ())
            if not self.can_complete(floaters + lower):
                following, groups, self.collapsed = (), [lower], len(groups) > 1
                pairs, floaters = self.best(mdps, residents, following, lower)
            self.brackets.append((mdps, residents, following, pairs, floaters))
            mdps = floaters
        pairs = [sorted(pair) for bracket in self.brackets for pair in bracket[3]]
        pairs.sort(key=lambda p: (-p[0].score, -p[0].score - p[1].score, p[0].tpn))
        boards = [
            (a.id, b.id) if self.colour_of_higher(a, b) is Colour.WHITE else (b.id, a.id)
            for a, b in pairs
        ]
        return boards, mdps[0].id if mdps else self.given_bye

    def can_complete(self, players):
        return any(self.bye_takers(players)) if len(players) % 2 else self.can_pair_all(players)

    def best(self, mdps, residents, following, lower):
        """B.8. With `lower` players given, C.4 holds; with none of them, it is the last bracket."""
        players = mdps + residents
        for max_pairs in range(len(players) // 2, -1, -1):
            found = []
            for pairs in candidates(mdps, residents, max_pairs):
                floaters = without(players, sum(pairs, ()))
                if lower is None or (
                    (lower or len(floaters) < 2) and self.can_complete(floaters + lower)
                ):
                    found.append((pairs, floaters))
            if found:
                return min(found, key=lambda it: self.measures(residents, following, *it))
        raise AssertionError("the round can be completed, so the bracket has a candidate")

    def measures(self, residents, following, pairs, floaters):
        """C.5 to C.19."""
        pairs = [sorted(pair) for pair in pairs]
        alone = [(card, card.score - (residents[-1].score - 1)) for card in floaters]  # A.8
        down = alone + [(a, a.score - b.score) for a, b in pairs if a.score > b.score]
        up = [(b, a.score - b.score) for a, b in pairs if a.score > b.score]
        repeats = [
            high_to_low(gap for card, gap in floated if card.floats[back] == mark)
            for back in (1, 2)
            for floated, mark in ((down, DOWN), (up, UP))
        ]
        colours = [self.colour_faults(a, b) for a, b in pairs]
        return (
            len(floaters),
            high_to_low([gap for _, gap in alone] + [a.score - b.score for a, b in pairs]),
            self.next_bracket(floaters, following),
            *(sum(faults[criterion] for faults in colours) for criterion in range(4)),
            *map(len, repeats),
            *repeats,
        )

    def next_bracket(self, mdps, residents):
        """C.7. In the last bracket, one who may not have the bye counts three times."""
        if not residents:
            return ()
        players, is_last = mdps + residents, residents[-1] is self.players[-1]
        return min(
            (
                sum(3 if is_last and not card.may_have_bye else 1 for card in left),
                scores(card for card in left if card in mdps),
            )
            for count in range(len(players) % 2, len(players) + 1, 2)
            for left in combinations(players, count)
            if self.can_pair_all(without(players, left), without(mdps, left))
        )


def candidates(mdps, residents, max_pairs):
    """B.7 and D.3, with the most MDPs first."""
    for m1 in range(min(len(mdps), max_pairs), -1, -1):
        if 2 * max_pairs - m1 > len(residents):
            break
        for s1 in sorted(combinations(mdps, m1), key=lambda s1: [-card.score for card in s1]):
            for opponents in transpositions(s1, residents, compatible):
                remainder = without(residents, opponents)
                for pairs in homogeneous_pairings(remainder, max_pairs - m1, compatible):
                    yield tuple(zip(s1, opponents, strict=True)) + pairs
