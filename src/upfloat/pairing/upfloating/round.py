"""A round (C.04.4.1 1.9; C.04.5 3.3; C.04.6 3.3): the bye, then the brackets from the top."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from upfloat.matching.cardinality import Matching
from upfloat.pairing.bye_first import Claim, without_bye
from upfloat.pairing.cards import Card
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.round_input import RoundInput
from upfloat.pairing.upfloating.counting import Unpaired, first_perfect
from upfloat.pairing.upfloating.criteria import Counts, Pair, UpfloatBracket, UpfloatCriterion
from upfloat.pairing.upfloating.exact import first_best

# Upfloaters seldom come from further down than this many scoregroups.
_DEPTH = 2


class Procedure(NamedTuple):
    """What a system adds to the fewest upfloaters, on the highest scores."""

    claim: Claim
    for_upfloaters: Sequence[UpfloatCriterion]
    """One at most counts clashes, and is judged by the best pairing that the bracket allows."""
    for_pairs: Sequence[UpfloatCriterion]
    pair_bracket: Callable[
        [PairingGraph, UpfloatBracket, Sequence[UpfloatCriterion], bool], list[Pair]
    ]
    """The first pairing of those best on `for_pairs`, with or without shortcuts."""


def pair_field(
    round_input: RoundInput, field: PairingGraph, procedure: Procedure, shortcuts: bool = True
) -> tuple[list[tuple[Card, Card]], Card | None]:
    """Return the pairs and the bye.

    Without `shortcuts` every step is a matching, with the same answer.
    """
    field, bye = without_bye(round_input, field, procedure.claim)
    matching, pairs = round_input.completion(field).matching, []
    for bracket in _brackets(field, matching, procedure, next_scores(round_input), shortcuts):
        pairs += procedure.pair_bracket(field, bracket, procedure.for_pairs, shortcuts)
    return field.verified_cards(pairs)[0], bye


def next_scores(round_input: RoundInput) -> dict[int, int]:
    """Return the next lower score for each, among all in the round, before anybody is paired."""
    scores = sorted({card.score for card in (*round_input.playing, round_input.bye) if card})
    return dict(zip(scores[1:], scores, strict=False))


def _brackets(
    field: PairingGraph,
    matching: Matching,
    procedure: Procedure,
    below: dict[int, int],
    shortcuts: bool,
) -> Iterator[UpfloatBracket]:
    cards, unpaired = field.cards, Unpaired(matching)
    groups = [list(group) for group in field.scoregroups]
    while groups:
        residents = groups[0]
        has_next = len(groups) > 1 and cards[groups[1][0]].score == below[cards[residents[0]].score]
        criteria = [
            criterion
            for criterion in procedure.for_upfloaters
            if has_next or criterion.counts is not Counts.NEXT_GROUP
        ]
        chosen = first_perfect(field, groups, criteria, unpaired) if shortcuts else None
        if chosen is None:
            chosen = first_best(field, groups, criteria, _DEPTH if shortcuts else len(groups))
        yield UpfloatBracket(residents, chosen)
        unpaired.remove(residents + chosen)
        del groups[0]
        if gone := set(chosen):
            left = (
                group if group[0] > chosen[-1] else sorted(set(group) - gone) for group in groups
            )
            groups = [group for group in left if group]
