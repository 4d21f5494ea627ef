"""The Burstein system (C.04.4.2), done by enumeration. It shares no code with the engine."""

from functools import cache
from itertools import groupby, takewhile

from tests.pairing import literal_dutch
from tests.pairing.literal_cards import ABSOLUTE, Card, History
from tests.pairing.literal_dutch import scores, without
from upfloat.model import ByeKind, Colour

CRITERIA = ["C5", "C6", "C7", "C8"]


def pair(tournament):
    """The (White, Black) ids in board order and who has the bye; None if no pairing is legal."""
    if is_seeding(tournament):
        return literal_dutch.pair(tournament)
    return RoundPairing(tournament).answer()


def is_seeding(tournament):
    """1.6."""
    return tournament.rounds_paired + 1 <= min(tournament.total_rounds // 2, 4)


def index(history, player):
    """1.7: Buchholz and Sonneborn-Berger."""
    event = history.event

    def score(who):
        return history.pairing_score(who, history.round) - history._virtual_points(
            who, history.round
        )

    def is_zero_point_bye(who, number):
        kinds = [bye.kind for bye in event.round(number).byes if bye.player == who]
        return not history.entries[who][number - 1].paired and kinds in ([], [ByeKind.ZERO_POINT])

    def seen(who):
        run = takewhile(lambda n: is_zero_point_bye(who, n), range(history.round - 1, 0, -1))
        return score(who) + event.scoring.draw * len(list(run))

    values = [
        (seen(entry.opponent) if entry.colour else score(player), entry.points)
        for entry in history.entries[player]
    ]
    return sum(value for value, _ in values), sum(value * points for value, points in values)


def compatible(a, b):
    """C1, C3 and the organiser's prohibitions."""
    clash = a.strength == b.strength == ABSOLUTE and a.wants == b.wants
    return b.id not in a.may_not_meet and not clash


def pairings(players, floats, allowed=compatible):
    """Article 4: the pairs and floaters of `players`, who are in the order of their BSNs."""
    if not players:
        yield from [] if floats else [((), ())]
        return
    first, *rest = players
    for opponent in reversed(rest):
        if allowed(first, opponent):
            for pairs, floaters in pairings(without(rest, [opponent]), floats, allowed):
                yield ((first, opponent), *pairs), floaters
    if floats:
        for pairs, floaters in pairings(rest, floats - 1, allowed):
            yield pairs, (first, *floaters)


class RoundPairing:
    def __init__(self, tournament):
        self.history = history = History(tournament)
        self.players = tuple(sorted(Card(tournament, id_, history) for id_ in history.to_be_paired))
        self.index = {card: index(history, card.id) for card in self.players}
        self.can_pair_all = cache(self.can_pair_all)
        self.candidates = cache(self.candidates)
        self.brackets = []  # the pairs and outgoing floaters of each

    def rank(self, card):
        """1.8."""
        return -self.index[card][0], -self.index[card][1], card.tpn

    def can_pair_all(self, players):
        return not players or any(
            compatible(players[0], other) and self.can_pair_all(without(players[1:], [other]))
            for other in players[1:]
        )

    def answer(self):
        players, bye = self.players, self.history.given_bye
        if len(players) % 2:  # 3.1
            takers = [
                p for p in players if p.may_have_bye and self.can_pair_all(without(players, [p]))
            ]
            if not takers:
                return None
            taker = max(takers, key=lambda p: (-p.score, len(p.colours), self.rank(p)))
            players, bye = without(players, [taker]), taker.id
        if not self.can_pair_all(players):
            return None
        self.scoregroups = [tuple(group) for _, group in groupby(players, lambda p: p.score)]
        floaters = ()
        for bracket in range(len(self.scoregroups)):  # 3.2
            found = self.candidates(bracket, floaters)
            self.brackets.append(min(found, key=lambda it: self.measures(bracket, *it)))
            floaters = self.brackets[-1][1]
        pairs = [pair for pairs, _ in self.brackets for pair in pairs]
        pairs.sort(key=lambda p: (-min(p).score, -p[0].score - p[1].score, min(p).tpn))
        boards = [
            (a.id, b.id) if self.colour_of_higher(a, b) is Colour.WHITE else (b.id, a.id)
            for a, b in pairs
        ]
        return boards, bye

    def candidates(self, bracket, incoming):
        """In order, those with the most pairs under C1 to C4. Incoming floaters may meet."""
        players = sorted(incoming + self.scoregroups[bracket], key=self.rank)
        lower = sum(self.scoregroups[bracket + 1 :], ())
        for floats in range(len(players) % 2, len(players) + 1, 2):
            if found := [
                (pairs, floaters)
                for pairs, floaters in pairings(players, floats)
                if self.can_pair_all(floaters + lower) and (lower or not floaters)
            ]:
                return found
        raise AssertionError("C4 held in the bracket above, so this one has a pairing")

    def measures(self, bracket, pairs, floaters):
        """C5 to C8."""
        ahead = ()
        if bracket + 1 < len(self.scoregroups):
            ahead = min((len(it), scores(it)) for _, it in self.candidates(bracket + 1, floaters))
        denied = sum(a.wants is not None and a.wants == b.wants for a, b in pairs)
        return len(floaters), scores(floaters), ahead, denied

    def colour_of_higher(self, higher, lower):
        if higher.wants is None and lower.wants is None:  # 5.2.1
            initial = self.history.event.initial_colour or Colour.WHITE
            odd = (self.history.paired_by(self.history.round).index(higher.id) + 1) % 2
            return initial if odd else initial.opposite
        if higher.wants != lower.wants:  # 5.2.2
            return higher.wants or lower.wants.opposite
        if higher.strength != lower.strength:  # 5.2.3
            return higher.wants if higher.strength > lower.strength else higher.wants.opposite
        for own, other in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
            if own != other:  # 5.2.4
                return other
        return higher.wants  # 5.2.5
