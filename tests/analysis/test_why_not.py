"""The Dutch system's answers, held against the literal reference."""

import re
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from tests.events import positions
from tests.pairing import literal_dutch
from tests.pairing.literal_why_not import CRITERIA, WhyNot
from upfloat import Colour, explain, pair

SEEDS = (*range(50), 116, 191, 301, 322)  # the last four bring up C10, C19, C20 and C11
# The reference has words of its own where no criterion decides.
OUTSIDE_THE_CRITERIA = {
    "C.04.1 3": "even",
    "C.04.1 6": "against nobody",
    "C.04.1 7": "against nobody",
    "5.2": "against nobody",
}


@cache
def rounds_of(seed):
    return [
        (explain(position, position.rounds_paired + 1), WhyNot(position))
        for position in positions(seed, 10, pair, by_hand=seed % 3 / 3)
        if literal_dutch.pair(position)
    ]


def decider(verdict):
    if verdict.kind in ("same", "later"):
        return verdict.kind
    assert (verdict.kind == "worse") == (verdict.rule in ("C5", *CRITERIA))
    if verdict.kind == "worse":
        assert verdict.values[0] < verdict.values[1]
        assert verdict.players
    return OUTSIDE_THE_CRITERIA.get(verdict.rule, verdict.rule)


@cache
def deciders(seed):
    found = Counter()
    for explanation, literal in rounds_of(seed):
        for player, opponent in combinations(literal.cards, 2):
            found[expected := literal.against(player, opponent)] += 1
            for one, other in ((player, opponent), (opponent, player)):
                verdict = explanation.why_not(one, against=other)
                assert decider(verdict) == expected, (explanation, one, other)
        for player in literal.cards:
            found[expected := literal.the_bye(player)] += 1
            assert decider(explanation.why_not(player, bye=True)) == expected, (explanation, player)
            for colour in Colour:
                found[expected := literal.colour(player, colour)] += 1
                verdict = explanation.why_not(player, colour=colour)
                assert decider(verdict) == expected, (explanation, player, colour)
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_every_why_not_names_what_the_reference_does(seed):
    deciders(seed)


def test_the_events_bring_up_every_kind_of_answer():
    found = sum(map(deciders, SEEDS), Counter())
    assert {f"C{number}" for number in range(1, 22)} | {"forbidden", "later"} <= found.keys()


def ids(cards):
    return tuple(card.id for card in cards)


@pytest.mark.parametrize("seed", SEEDS)
def test_groups_are_the_references_brackets(seed):
    for explanation, literal in rounds_of(seed):
        assert [
            (*group[:3], set(group.pairs), group.left_over) for group in explanation.groups
        ] == [
            (group[0].score, ids(mdps), ids(group), {ids(sorted(p)) for p in pairs}, ids(floaters))
            for group, (mdps, pairs, floaters) in zip(
                literal.paired.scoregroups, literal.brackets, strict=True
            )
        ]


@pytest.mark.parametrize("seed", SEEDS)
def test_reasons_state_facts(seed):
    for explanation, literal in rounds_of(seed):
        cards = literal.cards
        opponents = {a: cards[b] for board in literal.boards for a, b in (board, board[::-1])}
        for player, card in cards.items():
            reasons = explanation.reasons(player)
            topics = {reason.about for reason in reasons}
            if player == literal.bye:
                assert topics == {"bye"}
                barred = [it for reason in reasons if reason.rule == "C2" for it in reason.players]
                assert barred == [p for p, it in cards.items() if card < it and not it.may_have_bye]
                continue
            opponent = opponents[player]
            assert topics - {"float"} == {"opponent", "colour"}
            assert ("float" in topics) == (card.score > opponent.score)
            higher, lower = sorted((card, opponent))
            for reason in reasons:
                if reason.about == "colour" and reason.rule == "C12":
                    made = next(made for _, made, _ in literal.brackets if card in sum(made, ()))
                    due = sum(it.wants is card.wants for it in sum(made, ()))
                    counted = (
                        rf"{due} players should get {card.wants.title()}, .* {len(made)} board"
                    )
                    assert card.wants is opponent.wants
                    assert bool(re.search(counted, reason.text)) == (due > len(made))
                elif reason.about == "colour":
                    assert (reason.rule == "5.2.5") == (card.wants is opponent.wants is None)
                    clash = card.wants is opponent.wants is not None
                    assert (reason.rule in ("5.2.2", "5.2.3", "5.2.4")) == clash
                elif reason.about == "opponent" and reason.rule in ("C1", "C3", "forbidden"):
                    for passed in reason.players:
                        assert cards[passed] < lower
                        assert literal.against(higher.id, passed) == reason.rule
