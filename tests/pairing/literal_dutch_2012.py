"""The 2012 Dutch system by enumeration, step by step. It shares no code with the engine."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

from tests.pairing.literal_cards import ABSOLUTE, DOWN, MILD, STRONG, UP, Card, History
from tests.pairing.literal_dutch import homogeneous_pairings, transpositions
from upfloat.model import Colour


def pair(tournament, seen=None):
    """The (White, Black) ids in board order and who has the bye; None if no pairing is legal.

    `seen` counts the steps that were taken.
    """
    return Walk(tournament, Counter() if seen is None else seen).answer()


def may_meet(a, b):
    """B1a, and B2 as far as it can never be waived."""
    return b.id not in a.may_not_meet and (a.topscorer or b.topscorer or not clash(a, b, ABSOLUTE))


def clash(a, b, weakest=MILD):
    return a.wants is b.wants and min(a.strength, b.strength) >= weakest


def without(players, others):
    return tuple(player for player in players if player not in others)


def without_opponent(players):
    return tuple(a for a in players if not any(may_meet(a, b) for b in players if b is not a))


def x1_and_z1(players, even):
    """A8."""
    mild = Counter(it.wants for it in players if even and it.strength == MILD)
    rest = Counter(it.wants for it in players) - mild
    w, b = mild[Colour.WHITE], mild[Colour.BLACK]
    white, black, a, p0 = rest[Colour.WHITE], rest[Colour.BLACK], rest[None], len(players) // 2
    x1 = p0 - white - w - a if black + b > white + w else p0 - black - b - a
    z1 = p0 - (white if black > white else black) - b - w - a
    return max(0, x1), max(0, z1)


class Bracket:
    """After C1. `aside` has been moved down already."""

    def __init__(self, walk, mdps, residents, lowest, merged=False, aside=()):
        self.walk, self.mdps, self.residents = walk, mdps, residents
        self.lowest, self.merged, self.aside = lowest, merged, aside
        self.players = mdps + residents
        self.p0 = len(self.players) // 2
        self.heterogeneous = 0 < 2 * len(mdps) < len(self.players)  # A3
        self.generated = cache(lambda p1, m1: list(self.generate(p1, m1)))

    def generate(self, p1, m1):
        """C4 to C9: the pairings that B1 allows, in order. With M1 = 0 it is homogeneous."""
        for s1 in combinations(self.mdps, m1):  # D3
            s2 = self.residents if m1 else self.players
            for opponents in transpositions(s1, s2, may_meet):  # D1
                for pairs in homogeneous_pairings(without(s2, opponents), p1 - m1, may_meet):
                    pairs = tuple(zip(s1, opponents, strict=True)) + pairs
                    left = without(self.players, sum(pairs, ()))
                    if not self.lowest or all(it.may_have_bye for it in left):
                        yield tuple(tuple(sorted(two)) for two in pairs), left

    def reaches_remainder(self, m1):
        sets = combinations(self.mdps, m1)
        return any(next(transpositions(s1, self.residents, may_meet), None) for s1 in sets)

    def turns(self, *, backtracking=False):
        """C2, C13 and C14: each (P1, M1), for as long as the caller finds no pairing."""
        m1 = len(self.mdps) if self.heterogeneous else 0
        while m1:
            yield self.p0, m1
            if not self.lowest and self.reaches_remainder(m1):  # C14b1
                yield from ((p1, m1) for p1 in range(self.p0 - 1, m1 - 1, -1))
                assert backtracking
            m1 -= 1  # C14b2
        yield self.p0, 0
        if not self.lowest:  # C14a
            yield from ((p1, 0) for p1 in range(self.p0 - 1, -1, -1))

    def differences(self, candidate, m1):
        """B3, where no step sees to it."""
        if m1 and not self.merged:
            return []
        pairs, left = candidate
        gaps = [it.score - self.players[-1].score + Fraction(1) for it in left]
        return sorted(gaps + [a.score - b.score for a, b in pairs], reverse=True)

    def allowances(self, p1, m1):
        """C3 and C10, the outermost loop first."""
        even = self.walk.round % 2 == 0
        x1, z1 = (max(0, it - (self.p0 - p1)) for it in x1_and_z1(self.players, even))
        down = range(len(self.players) - 2 * p1 + 1)
        up = range(p1 + 1) if m1 else [p1]
        for b2 in range(p1 + 1) if any(it.topscorer for it in self.players) else [0]:
            for a7d in [p1] if even else range(p1 + 1):
                for x in range(x1, p1 + 1):
                    for z in range(z1, x + 1) if even else [p1]:
                        for floats in product(down, down, up, up):
                            yield b2, a7d, x, z, *floats

    def first(self, candidates, p1, m1):
        """C6: the first that meets the requirements in force, as C10 lowers them."""
        if not candidates:
            return None
        gaps = [self.differences(it, m1) for it in candidates]
        least = min(gaps)
        kept = [(it, offences(it)) for it, g in zip(candidates, gaps, strict=True) if g == least]
        for allowed in self.allowances(p1, m1):
            for candidate, found in kept:
                if all(count <= most for count, most in zip(found, allowed, strict=True)):
                    return candidate
        raise AssertionError("The loops end with nothing required.")


def offences(candidate):
    pairs, left = candidate
    return (
        *(sum(clash(*two, it) for two in pairs) for it in (ABSOLUTE, STRONG, MILD, STRONG)),
        *(sum(it.floats[back] == DOWN for it in left) for back in (1, 2)),
        *(sum(a.score > b.score and b.floats[back] == UP for a, b in pairs) for back in (1, 2)),
    )


class Paired:
    def __init__(self, bracket, p1, m1, candidate):
        self.bracket, self.p1, self.m1, self.candidate = bracket, p1, m1, candidate

    def floaters(self, candidate=None):
        return tuple(sorted((candidate or self.candidate)[1] + self.bracket.aside))


@cache
def can_make(players, pairs, mdps, m1, apart, lowest):
    """Whether so many pairs can be made, which take in at least `m1` of the MDPs."""
    if not pairs:
        return m1 <= 0 and (not lowest or all(it.may_have_bye for it in players))
    a, rest = players[0], players[1:]
    for b in rest:
        moved = (a in mdps) + (b in mdps)
        allowed = may_meet(a, b) and not (apart and moved == 2)
        if allowed and can_make(without(rest, [b]), pairs - 1, mdps, m1 - moved, apart, lowest):
            return True
    may_be_left = len(rest) >= 2 * pairs and (not lowest or a.may_have_bye)
    return may_be_left and can_make(rest, pairs, mdps, m1, apart, lowest)


def can_complete(players):
    return can_make(players, len(players) // 2, (), 0, False, True)


class Walk:
    def __init__(self, event, seen):
        can_make.cache_clear()
        self.event, self.seen, self.history = event, seen, History(event)
        self.round = self.history.round
        self.players = sorted(Card(event, it, self.history) for it in self.history.to_be_paired)
        for card in self.players:  # B1b
            card.may_have_bye = not any(
                it.pairing_allocated_bye or (it.colour is None and it.points > event.scoring.loss)
                for it in self.history.entries[card.id]
            )
        self.done = []

    def moved_down(self):
        return self.done[-1].floaters() if self.done else ()

    def answer(self):
        scores = sorted({it.score for it in self.players}, reverse=True)
        groups = [tuple(it for it in self.players if it.score == score) for score in scores]
        for group in groups[:-1]:
            self.done.append(self.pair_bracket(group))
        if groups:
            last = self.pair_bracket(groups[-1], lowest=True) or self.c13(groups)
            if last is None:
                return None
            if self.event.system == "dutch-2012-equalising-bye" and last.floaters():
                last = self.equalised(last)
            self.done.append(last)
        pairs = [two for it in self.done for two in it.candidate[0]]
        pairs.sort(key=lambda two: (-two[0].score, -two[0].score - two[1].score, two[0].tpn))  # F1
        boards = [two if self.colour(*two) is Colour.WHITE else two[::-1] for two in pairs]
        left = self.moved_down()
        return [(a.id, b.id) for a, b in boards], left[0].id if left else self.history.given_bye

    def pair_bracket(self, residents, added=(), *, lowest=False, backtracks=True):
        """None for a lowest bracket that C13 must backtrack from."""
        mdps = self.moved_down() + added
        backtracks = backtracks and bool(mdps)
        players = mdps + residents

        def restart():
            return self.pair_bracket(residents, lowest=lowest, backtracks=False)

        lonely = without_opponent(players)  # C1
        if backtracks and set(lonely) & set(mdps):
            apart = 2 * len(mdps) < len(players)
            if self.c12(residents, len(players) // 2, len(mdps), apart, lowest):
                return restart()
        aside = () if lowest else without(lonely, mdps)
        bracket = Bracket(self, mdps, without(residents, aside), lowest, bool(added), aside)
        turns = bracket.turns()
        takes_bye = len(players) % 2 and len(lonely) == 1 and lonely[0].may_have_bye
        if lowest and lonely and not takes_bye:
            next(turns)  # to C13, which may lower M1
        for p1, m1 in turns:
            if candidate := bracket.first(bracket.generated(p1, m1), p1, m1):
                self.seen["C14"] += p1 < bracket.p0
                self.seen["D3"] += 0 < m1 < len(mdps)
                return Paired(bracket, p1, m1, candidate)
            if backtracks and self.c12(bracket.residents, p1, m1, m1 > 0, lowest):
                return restart()
        return None

    def c12(self, residents, p1, m1, apart, lowest):
        above = self.done[-1]
        bracket, standing = above.bracket, above.candidate

        def scores(candidate):
            return [it.score for it in candidate[1]]

        def serves(candidate):
            mdps = above.floaters(candidate)
            return (
                candidate[1] != standing[1]
                and scores(candidate) <= scores(standing)
                and bracket.differences(candidate, above.m1)
                == bracket.differences(standing, above.m1)
                and can_make(mdps + residents, p1, mdps, m1, apart, lowest)
            )

        others = list(filter(serves, bracket.generated(above.p1, above.m1)))
        if others:
            self.seen["C12"] += 1
            others = [it for it in others if scores(it) == min(map(scores, others))]
            above.candidate = bracket.first(others, above.p1, above.m1)
        return bool(others)

    def c13(self, groups):
        residents, added = groups.pop(), ()
        while self.done:
            above = self.done[-1]
            bracket = above.bracket
            for p1, m1 in bracket.turns(backtracking=True):
                others = [
                    it
                    for it in (bracket.generated(p1, m1) if p1 else ())
                    if can_complete(above.floaters(it) + added + residents)
                ]
                if others:
                    self.seen["C13"] += 1
                    self.done[-1] = Paired(bracket, p1, m1, bracket.first(others, p1, m1))
                    return self.pair_bracket(residents, added, lowest=True, backtracks=False)
            self.done.pop()
            residents, added = added + residents, groups.pop()
            if last := self.pair_bracket(residents, added, lowest=True, backtracks=False):
                self.seen["merged"] += 1
                return last
        return None

    def equalised(self, last):
        """The bye to the lowest player whose removal lets the most others have their colours."""
        whole, p1, m1 = last.bracket, last.p1, last.m1

        def claim(candidate):
            b2, _, clashes, *_ = offences(candidate)
            rank = whole.players.index(candidate[1][0])
            return whole.differences(candidate, m1), b2, clashes, -rank

        bye = min(whole.generated(p1, m1), key=claim)[1]
        self.seen["another bye"] += bye != last.floaters()
        mdps, residents = without(whole.mdps, bye), without(whole.residents, bye)
        rest = Bracket(self, mdps, residents, True, whole.merged, bye)
        return Paired(rest, p1, m1, rest.first(rest.generated(p1, m1), p1, m1))

    def colour(self, higher, lower):
        if higher.wants is None and lower.wants is None:  # E5
            initial = self.event.initial_colour
            number = self.history.paired_by(self.round).index(higher.id) + 1
            return initial if number % 2 else initial.opposite
        if higher.wants != lower.wants:  # E1
            return higher.wants or lower.wants.opposite
        if higher.strength != lower.strength:  # E2
            return higher.wants if higher.strength > lower.strength else higher.wants.opposite
        for own, other in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
            if own != other:  # E3
                return other
        return higher.wants  # E4
