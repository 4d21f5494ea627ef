"""Checks and explanations under the 2012 Dutch system."""

from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest

from tests.events import positions
from tests.pairing import literal_dutch_2012 as literal
from tests.pairing.test_dutch_2012 import EQUALISING, SYSTEM, pair_adjourned, staged
from upfloat import Board, Colour, NoLegalPairingError, check, explain, pair, simulate
from upfloat.systems import explainer_of


@pytest.mark.parametrize("system", [SYSTEM, EQUALISING])
def test_a_simulated_event_passes_the_check_and_a_planted_swap_does_not(system):
    event = simulate(41, 7, 3, system=system, half_point_byes=0.05)
    assert check(event).agrees
    start = event.before_round(1)
    pairing = pair(start)
    first, second, *rest = pairing.boards
    swapped = (first._replace(black=second.white), second._replace(white=first.black), *rest)
    (found,) = check(start.with_pairing(pairing._replace(boards=swapped))).rounds
    assert [(it.kind, it.rule) for it in found.verdicts] == [("later", "D1")]


@pytest.mark.parametrize(
    ("position", "player", "opponent", "rule"),
    [
        (staged("-bwb bwbw -bwb wbwb"), 1, 3, "A7d"),
        (staged("bwbwb wbwbw bwbwb -wbwb"), 1, 3, "A7e"),
        (staged("b w b w"), 1, 3, "B4"),
        (staged("b w b w"), 1, 2, "D2"),
        (staged("--b --w w-H --b", scores=[1, 1, 1]), 1, 2, "B5"),
        (staged("--b --w wH- --b", scores=[1, 1, 1]), 1, 2, "B6"),
        (staged("- " * 6, "34", scores=[2, 2, 2, 1]), 1, 2, "C12"),
        (staged("- " * 4, scores=[1, 1]), 1, 3, "A11"),
        (staged("b b w w w", "24", system=EQUALISING), 2, 5, "A5"),
    ],
)
def test_a_verdict_names_what_decides(position, player, opponent, rule):
    verdict = explain(position, position.rounds_paired + 1).why_not(player, against=opponent)
    assert verdict.rule == rule
    assert verdict.text.endswith(f"See pairing rule {rule}.")


def explained(seeds):
    for seed in seeds:
        system = SYSTEM if seed % 3 else EQUALISING
        for position in positions(seed, 9, pair_adjourned, by_hand=seed % 2 / 2, system=system):
            with suppress(NoLegalPairingError):
                explanation = explain(position, position.rounds_paired + 1)
                yield position, explanation, literal.Walk(position, Counter())


def test_a_wish_is_illegal_exactly_when_no_round_grants_it():
    rules = set()
    for _, explanation, walk in explained(range(40)):
        cards, wishes = tuple(walk.players), []
        granted = {card.id: set() for card in cards}
        for one, other in combinations(cards, 2):
            rest = literal.without(cards, (one, other))
            if possible := literal.may_meet(one, other) and literal.can_complete(rest):
                granted[one.id].add(colour := walk.colour(one, other))
                granted[other.id].add(colour.opposite)
            wishes.append((one, {"against": other.id}, possible))
        for card in cards:
            possible = len(cards) % 2 and literal.can_complete(literal.without(cards, [card]))
            wishes.append((card, {"bye": True}, bool(possible and card.may_have_bye)))
            wishes += [(card, {"colour": it}, it in granted[card.id]) for it in Colour]
        for card, wish, possible in wishes:
            verdict = explanation.why_not(card.id, **wish)
            assert (verdict.kind != "illegal") == possible
            assert verdict.kind != "same" or "Suppose" not in verdict.text
            assert not verdict.values or verdict.values[0] < verdict.values[1]
            rules.add(verdict.rule)
    assert {"A3", "A5", "A7d", "A11", "B3", "B4", "B5", "B6", "C12", "C13", "D1", "D2"} <= rules


def rounds_of(cards):
    """Every legal round, as its pairs and its bye."""
    if len(cards) % 2:
        for bye in (card for card in cards if card.may_have_bye):
            yield from ((pairs, bye.id) for pairs, _ in rounds_of(literal.without(cards, [bye])))
    elif not cards:
        yield [], None
    else:
        for other in (card for card in cards[1:] if literal.may_meet(cards[0], card)):
            for pairs, _ in rounds_of(literal.without(cards[1:], [other])):
                yield [(cards[0].id, other.id), *pairs], None


def test_every_other_legal_round_loses_and_only_c12_passes_over_a_better_bracket():
    for position, explanation, walk in explained(range(40, 70)):
        explainer = explainer_of(position)
        ours = {frozenset(board[1:]) for board in explanation.pairing.boards}
        for pairs, bye in rounds_of(tuple(walk.players)):
            verdict = explainer.against_boards([Board(1, *two) for two in pairs], bye)
            assert (verdict.kind == "same") == (set(map(frozenset, pairs)) == ours)
            if verdict.rule == "C12":
                group = next(it for it in explanation.groups if it.score == verdict.score)
                assert "C12" in group.text


def test_groups_and_reasons_follow_the_references_brackets():
    for _, explanation, walk in explained(range(70, 130)):
        walk.answer()
        assert [(set(it.pairs), it.left_over) for it in explanation.groups] == [
            ({(a.id, b.id) for a, b in it.candidate[0]}, tuple(card.id for card in it.floaters()))
            for it in walk.done
        ]
        floated = {card.id for it in walk.done for card in it.floaters()}
        for card in walk.players:
            topics = {reason.about for reason in explanation.reasons(card.id)}
            expected = {"opponent", "colour", *["float"] * (card.id in floated)}
            assert topics == ({"bye"} if card.id == explanation.pairing.bye else expected)
