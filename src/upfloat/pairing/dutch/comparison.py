"""Why a bracket takes one candidate and not another: a criterion (3.8), or else the order (4)."""

from collections.abc import Iterator
from typing import NamedTuple

from upfloat.errors import InternalError
from upfloat.pairing.colours import colour_rule
from upfloat.pairing.completion import Completion
from upfloat.pairing.dutch.bracket import Bracket, Candidate
from upfloat.pairing.dutch.criteria import QUALITY, Criterion, Of
from upfloat.pairing.dutch.round import pair_bracket

Measure = int | tuple[int, ...]
"""A count, or a list of scores from the highest."""


class Defeat(NamedTuple):
    """By `criterion`, or if there is none, by the place in the order of `article`."""

    article: str
    criterion: Criterion | None
    best: Measure = 0
    other: Measure = 0
    sufferers: tuple[int, ...] = ()
    """Those on whom the other candidate falls harder."""


def defeat(bracket: Bracket, best: Candidate, other: Candidate, completion: Completion) -> Defeat:
    """`other` differs from the best candidate, and lets the round be completed as C4 and C5 ask."""
    judged = [_Judged(bracket, it, completion, len(best.downfloaters)) for it in (best, other)]
    for criterion in QUALITY:
        if criterion.judges is Of.NEXT_DOWNFLOATER and best.downfloaters == other.downfloaters:
            continue
        spared, hit = (candidate.offenders(criterion) for candidate in judged)
        least, found = (_measure(criterion, offenders) for offenders in (spared, hit))
        if least != found:
            sufferers = [vertex for vertex in hit if vertex not in spared] or list(hit)
            return Defeat(criterion.article, criterion, least, found, tuple(sufferers))
    for (article, first), (_, later) in zip(
        _order(bracket, best), _order(bracket, other), strict=True
    ):
        if first != later:
            return Defeat(article, None)
    raise InternalError("Two different candidates have one place in the order.")


class _Offence(NamedTuple):
    times: int
    score: int


def _measure(criterion: Criterion, offenders: dict[int, _Offence]) -> Measure:
    if criterion.by_score:
        return tuple(sorted((offence.score for offence in offenders.values()), reverse=True))
    return sum(offence.times for offence in offenders.values())


class _Judged:
    def __init__(
        self, bracket: Bracket, candidate: Candidate, completion: Completion, fewest_floating: int
    ) -> None:
        self._bracket, self._candidate, self._completion = bracket, candidate, completion
        self._counts_c9 = bracket.has_bye and fewest_floating == 1
        self._floating_next: list[int] | None = None

    def offenders(self, criterion: Criterion) -> dict[int, _Offence]:
        """By the player who bears each offence."""
        bracket, cards = self._bracket, self._bracket.field.cards
        found = {}
        for vertex in self._players(criterion.judges):
            more = (bracket.rounds_held,) if criterion.judges is Of.BYE_TAKER else ()
            found[vertex] = _Offence(criterion.offences(cards[vertex], *more), cards[vertex].score)
        for one, other in self._pairs(criterion.judges):
            higher, lower = cards[one], cards[other]
            denied = colour_rule(higher, lower)[0] != higher.preference.colour != ""
            bearer = one if denied and criterion.judges is not Of.MDP_PAIR else other
            found[bearer] = _Offence(criterion.offences(higher, lower), higher.score)
        return {vertex: offence for vertex, offence in sorted(found.items()) if offence.times}

    def _players(self, judges: Of) -> list[int]:
        floating, first = self._candidate.downfloaters, self._bracket.residents.start
        if judges is Of.NEXT_DOWNFLOATER:
            return self._next_downfloaters()
        return {
            Of.DOWNFLOATER: floating,
            Of.RESIDENT_DOWNFLOATER: [vertex for vertex in floating if vertex >= first],
            Of.UNPAIRED_MDP: [vertex for vertex in floating if vertex < first],
            Of.BYE_TAKER: floating if self._counts_c9 else [],
        }.get(judges, [])

    def _pairs(self, judges: Of) -> list[tuple[int, int]]:
        field, pairs = self._bracket.field, self._candidate.pairs
        if judges is Of.TOPSCORER_PAIR:
            return [pair for pair in pairs if field.is_topscorer(field.cards[pair[0]])]
        if judges is Of.MDP_PAIR:
            return [pair for pair in pairs if pair[0] < self._bracket.residents.start]
        return pairs if judges is Of.PAIR else []

    def _next_downfloaters(self) -> list[int]:
        bracket, field = self._bracket, self._bracket.field
        if self._floating_next is None and (below := bracket.next_residents):
            beyond = next((it for it in field.scoregroups if it.start == below.stop), None)
            beyond = beyond or range(field.bye, field.bye)
            ahead = Bracket(field, self._candidate.downfloaters, below, beyond, bracket.rounds_held)
            self._floating_next = pair_bracket(ahead, self._completion).downfloaters
        return self._floating_next or []


def _order(bracket: Bracket, candidate: Candidate) -> Iterator[tuple[str, list[int]]]:
    """What article 4 settles, in turn. The exchange is told by the S1 that it leaves."""
    pairs = sorted(candidate.pairs)
    of_mdps = [pair for pair in pairs if pair[0] < bracket.residents.start]
    yield "4.4", [mdp for mdp, _ in of_mdps]
    yield "4.2", [opponent for _, opponent in of_mdps]
    yield "4.3", [higher for higher, _ in pairs[len(of_mdps) :]]
    yield "4.2", [lower for _, lower in pairs[len(of_mdps) :]]
