"""The Dubov system (C.04.4.1) by enumeration. It shares no code with the engine."""

from fractions import Fraction
from itertools import combinations, permutations
from math import floor

from tests.pairing import literal_upfloating as common
from tests.pairing.literal_cards import ABSOLUTE, MILD, UP, Card, History
from tests.pairing.literal_upfloating import pairings, without
from upfloat.model import Colour


class Player(Card):
    def __init__(self, event, player, history):
        super().__init__(event, player, history)
        if not self.colours:  # 1.6.4
            self.strength, self.wants = MILD, Colour.BLACK
        ratings = [event.player(it.opponent).rating for it in history.entries[player] if it.colour]
        self.played = len(ratings)
        self.aro = floor(Fraction(sum(ratings), len(ratings) or 1) + Fraction(1, 2))
        self.upfloats = sum(history.float_in(player, n) == UP for n in range(1, history.round))
        self.is_maximum = self.upfloats >= 2 + event.total_rounds // 5

    def may_meet(self, other):
        clash = self.strength == other.strength == ABSOLUTE and self.wants == other.wants
        return other.id not in self.may_not_meet and not clash


def players_of(event):
    history = History(event)
    return [Player(event, player, history) for player in history.to_be_paired]


def pair(event):
    """The boards and the bye, or None."""
    history = History(event)
    if not (start := common.give_bye(players_of(event))):
        return None
    (unpaired, bye), pairs = start, []
    while unpaired:
        residents, sets = common.best_on_scores(unpaired)
        is_last = history.round == event.total_rounds
        chosen = min(sets, key=lambda it: quality(residents, it)[: 1 if is_last else 4])
        pairs += pair_bracket([*residents, *chosen])
        unpaired = without(unpaired, [*residents, *chosen])
    return common.boards(pairs, colour_rule(event)), bye.id if bye else history.given_bye


def colour_rule(event):
    numbered = History(event).paired_by(event.rounds_paired + 1)

    def colour(higher, lower):
        if not higher.colours and not lower.colours:
            is_odd = numbered.index(higher.id) % 2 == 0
            return event.initial_colour if is_odd else event.initial_colour.opposite
        if higher.wants != lower.wants or higher.strength > lower.strength:
            return higher.wants
        if higher.strength < lower.strength:
            return lower.wants.opposite
        return common.latest_difference(higher, lower) or higher.wants

    return colour


def denied(pairs):
    return sum(one.wants == other.wants for one, other in pairs)


def quality(residents, upfloaters):
    """C7 to C10."""
    return (
        min(map(denied, pairings([*residents, *upfloaters]))),
        sum(it.is_maximum for it in upfloaters),
        sum(it.upfloats for it in upfloaters if it.is_maximum),
        sum(it.floats[1] == UP for it in upfloaters),
    )


def shifter_order(players):
    """4.3."""
    listed = sorted(players, key=lambda it: (it.aro if it.wants == Colour.WHITE else 0, it.tpn))
    return [listed.pop((len(listed) - 1) // 2) for _ in players]


def pair_bracket(bracket):
    """3.2.3 to 3.2.6."""
    bracket = sorted(bracket, key=lambda it: it.tpn)
    g1 = [it for it in bracket if it.wants == Colour.WHITE]
    if not any(it.colours for it in bracket):
        g1 = bracket[: len(bracket) // 2]
    g2 = without(bracket, g1)
    smaller, larger = (g1, g2) if len(g1) <= len(g2) else (g2, g1)
    legal = list(pairings(bracket))
    best = min(map(denied, legal))
    p = min(sum(a in smaller and b in smaller for a, b in pairs) for pairs in legal)
    for out in combinations(shifter_order(smaller), p):
        for back in combinations(shifter_order(larger), p + (len(larger) - len(smaller)) // 2):
            first = [it for it in bracket if (it in g1) != (it in out + back)]
            s1 = sorted(first, key=lambda it: (it.aro, it.tpn))
            for t2 in permutations(without(bracket, first)):
                pairs = list(zip(s1, t2, strict=True))
                if all(a.may_meet(b) for a, b in pairs) and denied(pairs) == best:
                    return pairs
    raise AssertionError("A legal bracket has no pairing.")
