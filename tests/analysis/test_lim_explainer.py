"""The Lim system's explainer, held against every legal round of small fields."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from tests.events import positions
from tests.pairing.literal_lim import Lim, due
from tests.wall_chart import event
from upfloat import Board, Colour, check, explain, pair, simulate
from upfloat.reports.explanation import player_text
from upfloat.systems import explainer_of

SYSTEMS = ("lim", "lim-maxi")


@cache
def rounds():
    return [
        (position, Lim(position), explain(position, position.rounds_paired + 1, adjourn=True))
        for seed in range(70)
        for position in positions(seed, 9, pair, by_hand=seed % 3 / 4, system=SYSTEMS[seed % 2])
        if Lim(position).pair()
    ]


def legal_rounds(literal, cards):
    """Each as its pairs and its bye."""
    if len(cards) % 2:
        for bye in filter(lambda card: card.may_have_bye, cards):
            rest = [card for card in cards if card is not bye]
            yield from ((pairs, bye.id) for pairs, _ in legal_rounds(literal, rest))
    elif not cards:
        yield [], None
    else:
        for other in filter(lambda card: literal.compatible(cards[0], card), cards[1:]):
            rest = [card for card in cards[1:] if card is not other]
            for pairs, _ in legal_rounds(literal, rest):
                yield [(cards[0].id, other.id), *pairs], None


def test_a_why_not_is_illegal_exactly_when_no_legal_round_grants_it():
    for _, literal, explanation in rounds():
        legal, pairing = list(legal_rounds(literal, literal.cards)), explanation.pairing
        possible = {game for pairs, _ in legal for game in pairs}
        made = [set(board[1:]) for board in pairing.boards]
        for one, other in combinations(literal.history.to_be_paired, 2):
            kind = explanation.why_not(one, against=other).kind
            assert (kind == "illegal") == ((one, other) not in possible)
            assert (kind == "same") == ({one, other} in made)
        cards = {card.id: card for card in literal.cards}
        boards = [
            literal.colours(*sorted(game), below=min(game).score < literal.median)
            for game in ([cards[one], cards[other]] for one, other in possible)
            if {card.id for card in game} not in made
        ] + [board[1:] for board in pairing.boards]
        for player in cards:
            kind = explanation.why_not(player, bye=True).kind
            assert (kind == "illegal") == all(bye != player for _, bye in legal)
            assert (kind == "same") == (pairing.bye == player)
            for side, colour in enumerate((Colour.WHITE, Colour.BLACK)):
                kind = explanation.why_not(player, colour=colour).kind
                assert (kind == "illegal") == all(board[side] != player for board in boards)
                assert (kind == "same") == any(it[1 + side] == player for it in pairing.boards)


def test_every_other_legal_round_gets_a_true_verdict():
    rules = Counter()
    for position, literal, explanation in rounds():
        explainer, cards = explainer_of(position), {card.id: card for card in literal.cards}
        made = {frozenset(board[1:]) for board in explanation.pairing.boards}
        for pairs, bye in list(legal_rounds(literal, literal.cards))[:60]:
            verdict = explainer.against_boards([Board(1, *game) for game in pairs], bye)
            rules[verdict.rule] += 1
            assert (verdict.kind == "same") == (set(map(frozenset, pairs)) == made)
            assert verdict.kind != "worse" or verdict.values[0] < verdict.values[1]
            assert verdict.rule not in ("3.2.3", "5.7") or position.system == "lim-maxi"
            named = [cards[player] for player in verdict.players]
            if verdict.rule == "3.10":
                assert literal.floated(named[0])
            elif verdict.rule == "5.2":
                assert due(named[1]) is not due(named[0]).opposite
    on_floaters = {"2.3", "3.9", "3.10", "3.2.2", "3.2.3", "3.2.4"}
    assert rules.keys() == {"", "1.1", "2.6", "3.8", "4.2", "5.2", "5.7", *on_floaters}


def test_reasons_state_facts():
    for _, literal, explanation in rounds():
        pairing, cards = explanation.pairing, {card.id: card for card in literal.cards}
        listed = [set(game) for group in explanation.groups for game in group.pairs]
        assert sorted(map(sorted, listed)) == sorted(sorted(it[1:]) for it in pairing.boards)
        for board in pairing.boards:
            one, other = cards[board.white], cards[board.black]
            reasons = explanation.reasons(one.id) + explanation.reasons(other.id)
            assert {reason.about for reason in reasons} >= {"opponent", "colour"}
            assert one.score == other.score or "float" in {reason.about for reason in reasons}
            chosen = next(reason for reason in reasons if reason.about == "opponent")
            assert set(chosen.players) == {one.id, other.id}
            for reason in reasons:
                if "would have been chosen first" in reason.text:
                    for passed in reason.players:
                        may_meet = literal.compatible(cards[chosen.players[0]], cards[passed])
                        assert may_meet == (reason.rule in ("4.3", "5.2"))
        if pairing.bye in cards:
            passed = {it for reason in explanation.reasons(pairing.bye) for it in reason.players}
            assert passed == {it for it, card in cards.items() if cards[pairing.bye] < card}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_simulated_event_passes_the_check(system):
    assert check(simulate(61, 9, 3, system=system)).agrees


@pytest.mark.parametrize(
    ("first", "rule", "said"),
    [
        ("1 = 5, 4 = 2, 3 = 6", "4.2", "Player 1 (1) would meet Player 5 (5) instead of Player 4"),
        ("4 = 1, 5 = 2, 3 = 6", "7.2", "Player 1 (1) should have White"),
    ],
)
def test_a_planted_change_is_found(first, rule, said):
    (found,) = check(event(6, first, system="lim")).rounds
    assert (found.kind, found.verdicts[0].rule) == ("different", rule)
    assert said in found.verdicts[0].text


@pytest.mark.parametrize(
    ("second", "total", "kind"),
    [
        ("1 = 4, 2 = 3", 3, "identical"),
        ("1 = 4, 2 = 3", 4, "illegal"),
        ("1 1-0 4, 2 = 3", 3, "illegal"),
    ],
)
def test_the_colour_limits_are_checked_as_the_last_round_has_them(second, total, kind):
    played = event(4, "1 = 3, 2 = 4", second, "2 = 1, 3 = 4", total_rounds=total, system="lim")
    assert check(played).rounds[-1].kind == kind


def test_a_floater_is_not_told_to_ask_about_a_game_against_themselves():
    position = event(6, "1 1-0 4, 5 0-1 2, 3 1-0 6", system="lim")
    explanation = explain(position, 2)
    (floater,) = explanation.groups[0].left_over
    text = player_text(position, explanation, floater)
    assert "3.8" in text
    assert f"--against {floater}" not in text
