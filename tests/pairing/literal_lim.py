"""The Lim system (C.04.4.3), step by step as an arbiter would do it, and with no shortcut."""

from functools import cache
from itertools import pairwise

from tests.pairing.literal_cards import ABSOLUTE, Card, History
from upfloat.model import Colour


def pair(event, most_pairs=None):
    """The boards as (White, Black), sorted as text, and the bye; or None if there is no pairing."""
    return Lim(event, most_pairs).pair()


class Lim:
    def __init__(self, event, most_pairs=None):
        """`most_pairs(players, compatible)` stands in for the enumeration in a large field."""
        self.event, self.history = event, History(event)
        self.cards = [Card(event, player, self.history) for player in self.history.to_be_paired]
        self.median = (self.history.round - 1) * event.scoring.win / 2
        self.undone = 0
        self.compatible = cache(self.compatible)
        count = (lambda it: most_pairs(it, self.compatible)) if most_pairs else self.enumerated
        self.count = cache(count)

    def compatible(self, a, b):
        """2.1 and 6."""
        clash = a.strength == b.strength == ABSOLUTE and a.wants is b.wants
        lifted = self.history.round == self.event.total_rounds and a.score == b.score
        return b.id not in a.may_not_meet and (lifted or not clash)

    def enumerated(self, players):
        if len(players) < 2:
            return 0
        rest = players - {first := min(players, key=number)}
        paired = [1 + self.count(rest - {it}) for it in rest if self.compatible(first, it)]
        return max([self.count(rest), *paired])

    def most_pairs(self, players, *without):
        return self.count(frozenset(players) - set(without))

    def pairable(self, players, *without):
        return 2 * self.most_pairs(players, *without) == len(players) - len(without)

    def pair(self):
        players, bye = list(self.cards), self.history.given_bye
        if len(players) % 2:  # 1.1
            takers = [it for it in players if it.may_have_bye and self.pairable(players, it)]
            if not takers:
                return None
            players.remove(max(takers))
            bye = max(takers).id
        scores = sorted({it.score for it in players} | {self.median})
        groups = {score: [it for it in players if it.score == score] for score in scores}
        middle = scores.index(self.median)
        upper, from_above = self.side([groups[it] for it in scores[middle:][::-1]], up=False)
        lower, from_below = self.side([groups[it] for it in scores[: middle + 1]], up=True)
        while not self.pairable(group := from_above + groups[self.median] + from_below):  # 2.6
            if lower and (len(from_above) > len(from_below) or not upper):
                from_below += lower.pop()
            elif upper:
                from_above += upper.pop()
            else:
                return None
            self.undone += 1
        upper += self.pairs(group, self.median, up=False)
        boards = [self.colours(*sorted(it), below=False) for it in upper]
        boards += [self.colours(*sorted(it), below=True) for it in lower]
        return sorted(boards, key=str), bye

    def side(self, groups, up):
        """The last of the groups is the median, which is not paired here."""
        pairs, floaters = [], []
        for residents, beyond in pairwise(groups):
            group, floaters = floaters + residents, []
            while not self.pairable(group):
                floaters.append(self.floater(group, residents, beyond, up))
                group.remove(floaters[-1])
            pairs += self.pairs(group, residents[0].score, up)
        return pairs, floaters

    def floater(self, group, residents, beyond, up):
        def kind(card):  # 3.9, 3.10
            stranded = not any(self.compatible(card, it) for it in beyond)
            return card not in residents, stranded, self.floated(card)

        most, dues = self.most_pairs(group), [due(it) for it in group]
        spare = [it for it in group if self.most_pairs(group, it) == most]
        best = min(map(kind, spare))
        spare = sorted((it for it in spare if kind(it) == best), key=number, reverse=not up)
        excess = [it for it in Colour if dues.count(it) > dues.count(it.opposite)]
        return self.first(iter(spare), excess[0] if excess else None)

    def floated(self, card):
        entries = self.history.entries[card.id]
        played = bool(entries) and entries[-1].colour is not None
        return played and card.floats[1] is not None

    def first(self, choices, colour):
        """The first who is due the colour, else the first. 3.2.3, 3.8 and 5.7 limit the change."""
        first = card = next(choices)
        while card and colour:
            if due(card) is colour and self.may_change(first, card):
                return card
            card = next(choices, None)
        return first

    def may_change(self, a, b):
        if self.event.system != "lim-maxi":
            return True
        return abs(self.event.player(a.id).rating - self.event.player(b.id).rating) <= 100

    def pairs(self, group, score, up):
        group, pairs = list(group), []

        def take(chooser, order):
            available = (
                it
                for it in order
                if it is not chooser
                and self.compatible(chooser, it)
                and self.pairable(group, chooser, it)
            )
            pairs.append([chooser, self.first(available, due(chooser) and due(chooser).opposite)])
            for card in pairs[-1]:
                group.remove(card)

        down = sorted(it for it in group if it.score > score)  # 3.6
        for floater in down + sorted((it for it in group if it.score < score), reverse=True):  # 3.7
            if floater in group:
                take(floater, sorted(group, key=number, reverse=floater not in down))  # 3.8
        while group:  # 4
            group.sort(key=number, reverse=up)
            half = len(group) // 2
            take(group[0], group[half:] + group[:half][::-1])
        return pairs

    def colours(self, higher, lower, below):
        boards = {Colour.WHITE: (higher.id, lower.id), Colour.BLACK: (lower.id, higher.id)}
        legal = [it for it in Colour if allows(higher, it) and allows(lower, it.opposite)]
        if len(legal) == 1:
            return boards[legal[0]]
        if due(higher) is not due(lower):
            return boards[due(higher) or due(lower).opposite]
        if due(higher):  # 5.4
            for mine, theirs in zip(higher.colours[::-1], lower.colours[::-1], strict=False):
                if mine is not theirs:
                    return boards[theirs]
            return boards[due(higher).opposite if below else due(higher)]
        better = min(higher, lower, key=number)  # 7.2
        is_odd = self.history.paired_by(self.history.round).index(better.id) % 2 == 0
        drawn = self.event.initial_colour
        return boards[drawn if is_odd == (better is higher) else drawn.opposite]


def number(card):
    return card.tpn


def due(card):
    if card.difference:
        return Colour.BLACK if card.difference > 0 else Colour.WHITE
    return card.colours[-1].opposite if card.colours else None


def allows(card, colour):
    return card.strength != ABSOLUTE or card.wants is colour
