"""Why a bracket takes one candidate and not another: a criterion, or the order (C.04.3 3.8, 4)."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from upfloat.errors import InternalError
from upfloat.pairing.colours import colour_rule
from upfloat.pairing.completion import Completion
from upfloat.systems.dutch.bracket import Bracket, Candidate
from upfloat.systems.dutch.criteria import QUALITY, Criterion, Of
from upfloat.systems.dutch.round import pair_bracket

Measure = int | tuple[int, ...]
"""A count, or a list of scores from the highest."""


class Defeat(NamedTuple):
    """Why a candidate loses: by `criterion`, or with none, by the order of `article`."""

    article: str
    criterion: Criterion | None
    best: Measure = 0
    other: Measure = 0
    sufferers: tuple[int, ...] = ()
    """The players on whom the other candidate falls harder."""


class Offence(NamedTuple):
    """How often one player offends against a criterion, and at which score."""

    times: int
    score: int


def _measure(criterion: Criterion, offenders: dict[int, Offence]) -> Measure:
    if criterion.by_score:
        return tuple(sorted((offence.score for offence in offenders.values()), reverse=True))
    return sum(offence.times for offence in offenders.values())


class Assessment:
    """A candidate as each criterion sees it."""

    criteria = QUALITY

    def __init__(self, bracket: Bracket, candidate: Candidate, completion: Completion) -> None:
        self.bracket, self.candidate, self.completion = bracket, candidate, completion

    def defeat(self, other: Candidate) -> Defeat:
        """Return why this candidate, the best, is preferred to another that completes the round."""
        rival = type(self)(self.bracket, other, self.completion)
        float_alike = self.candidate.downfloaters == other.downfloaters
        for criterion in self.criteria:
            if criterion.judges is Of.NEXT_DOWNFLOATER and float_alike:
                continue
            spared, hit = self.offenders(criterion), rival.offenders(criterion)
            least, found = _measure(criterion, spared), _measure(criterion, hit)
            if least != found:
                sufferers = self.sufferers(criterion, spared, hit) or list(hit)
                return Defeat(criterion.article, criterion, least, found, tuple(sufferers))
        for (article, first), (_, later) in zip(self.order(), rival.order(), strict=True):
            if first != later:
                return Defeat(article, None)
        raise InternalError("Two different candidates have one place in the order.")

    def sufferers(
        self, criterion: Criterion, spared: dict[int, Offence], hit: dict[int, Offence]
    ) -> list[int]:
        """Return the players who offend in the other candidate (`hit`), but not in this one."""
        return [vertex for vertex in hit if vertex not in spared]

    def offenders(self, criterion: Criterion) -> dict[int, Offence]:
        """Return the offences against a criterion, by the player who bears each."""
        bracket, cards = self.bracket, self.bracket.field.cards
        found = {}
        for vertex in self._players(criterion.judges):
            more = (bracket.rounds_held,) if criterion.judges is Of.BYE_TAKER else ()
            found[vertex] = Offence(criterion.offences(cards[vertex], *more), cards[vertex].score)
        for one, other in self.pairs(criterion.judges):
            higher, lower = cards[one], cards[other]
            wish = higher.preference.colour
            denied = wish and colour_rule(higher, lower)[0] != wish
            bearer = one if denied and criterion.judges is not Of.MDP_PAIR else other
            found[bearer] = Offence(criterion.offences(higher, lower), higher.score)
        return {vertex: offence for vertex, offence in sorted(found.items()) if offence.times}

    def _players(self, judges: Of) -> list[int]:
        floating, first = self.candidate.downfloaters, self.bracket.residents.start
        if judges is Of.NEXT_DOWNFLOATER:
            return self.next_downfloaters
        return {
            Of.DOWNFLOATER: floating,
            Of.RESIDENT_DOWNFLOATER: [vertex for vertex in floating if vertex >= first],
            Of.UNPAIRED_MDP: [vertex for vertex in floating if vertex < first],
            Of.BYE_TAKER: floating if self.bracket.has_bye and len(floating) == 1 else [],
        }.get(judges, [])

    def pairs(self, judges: Of) -> list[tuple[int, int]]:
        """Return those of the candidate's pairs that a criterion judges."""
        field, pairs = self.bracket.field, self.candidate.pairs
        if judges is Of.TOPSCORER_PAIR:
            return [pair for pair in pairs if field.is_topscorer(field.cards[pair[0]])]
        if judges is Of.MDP_PAIR:
            return [pair for pair in pairs if pair[0] < self.bracket.residents.start]
        return pairs if judges is Of.PAIR else []

    @cached_property
    def next_downfloaters(self) -> list[int]:
        """The players whom the next bracket leaves unpaired after this candidate."""
        field, below = self.bracket.field, self.bracket.next_residents
        if not below:
            return []
        later = (group for group in field.scoregroups if group.start == below.stop)
        return self.pair_next(next(later, range(field.size, field.size))).downfloaters

    def pair_next(self, beyond: range) -> Candidate:
        """Pair the next bracket after this candidate. `beyond` is the scoregroup after that."""
        bracket, floating = self.bracket, self.candidate.downfloaters
        below = bracket.next_residents
        ahead = Bracket(bracket.field, floating, below, beyond, bracket.rounds_held)
        return pair_bracket(ahead, self.completion)

    def order(self) -> Iterator[tuple[str, list[int]]]:
        """Yield each article on the order of candidates, with this candidate's key under it."""
        return place_in_order(self.bracket, self.candidate)


def place_in_order(bracket: Bracket, candidate: Candidate) -> Iterator[tuple[str, list[int]]]:
    """Yield what article 4 settles, in turn. An exchange is known by the S1 that it leaves."""
    pairs = sorted(candidate.pairs)
    of_mdps = [pair for pair in pairs if pair[0] < bracket.residents.start]
    yield "4.4", [mdp for mdp, _ in of_mdps]
    yield "4.2", [opponent for _, opponent in of_mdps]
    yield "4.3", [higher for higher, _ in pairs[len(of_mdps) :]]
    yield "4.2", [lower for _, lower in pairs[len(of_mdps) :]]
