"""Reasons and why-nots of the systems other than the Dutch."""

from contextlib import suppress
from itertools import permutations

import pytest

from tests.events import positions
from tests.wall_chart import event
from upfloat import Forbidden, NoLegalPairingError, explain, pair, simulate


def can_pair(players, banned):
    return not players or any(
        (players[0], other) not in banned
        and can_pair([p for p in players[1:] if p != other], banned)
        for other in players[1:]
    )


def can_complete(players, banned, had_bye):
    if len(players) % 2 == 0:
        return can_pair(players, banned)
    return any(can_pair([p for p in players if p != bye], banned) for bye in set(players) - had_bye)


def informal_rounds(system, seed):
    for position in positions(seed, 9, pair, portable=True, system=system):
        with suppress(NoLegalPairingError):
            yield position, explain(position, position.rounds_paired + 1, system=system)


@pytest.mark.parametrize("system", ["simple", "club"])
@pytest.mark.parametrize("seed", range(30))
def test_a_wish_is_illegal_exactly_when_no_round_grants_it(system, seed):
    for position, explanation in informal_rounds(system, seed):
        number, pairing = explanation.pairing.round, explanation.pairing
        players = [position.players[place].id for place in position.to_be_paired(number)]
        past = position.rounds[: number - 1]
        apart = [it[:2] for held in past for it in held.games if not it.result.is_forfeit]
        apart += [group.players for group in position.forbidden if group.holds_in(number)]
        banned = {two for group in apart for two in permutations(group, 2)}
        had_bye = {it.player for held in past for it in held.byes if it.kind == "pairing-allocated"}
        for two in permutations(players, 2):
            rest = [player for player in players if player not in two]
            possible = two not in banned and can_complete(rest, banned, had_bye)
            assert (explanation.why_not(two[0], against=two[1]).kind != "illegal") == possible
        for player in players:
            rest = [other for other in players if other != player]
            possible = player not in had_bye and can_pair(rest, banned)
            assert (explanation.why_not(player, bye=True).kind != "illegal") == possible
            topics = {reason.about for reason in explanation.reasons(player)}
            assert ("bye" if player == pairing.bye else "opponent") in topics
        made = [frozenset(two) for group in explanation.groups for two in group.pairs]
        assert set(made) == {frozenset(board[1:]) for board in pairing.boards}


def test_simple_names_the_first_choice_that_would_change():
    explanation = explain(event(6, system="simple"))
    verdict = explanation.why_not(4, against=6)
    assert (verdict.kind, verdict.players) == ("later", (3,))
    assert "Player 5 (5) instead of Player 4 (4)" in verdict.text


def test_simple_says_who_was_passed_over():
    explanation = explain(event(4, system="simple", forbidden=[Forbidden((1, 2))]))
    assert [(it.rule, it.players) for it in explanation.reasons(1)] == [
        ("simple", (3,)),
        ("forbidden", (2,)),
    ]


@pytest.mark.parametrize(
    ("question", "kind", "words"),
    [
        ({"against": 3}, "later", "Player 2 (2) would move down"),
        ({"against": 5}, "later", "Player 1 (1) would move down"),
        ({"against": 4}, "illegal", "played each other in round 1"),
        ({"colour": "white"}, "worse", "Colours never change who meets whom"),
    ],
)
def test_club(question, kind, words):
    verdict = explain(event(6, "1 1-0 4, 5 0-1 2, 3 1-0 6", system="club")).why_not(1, **question)
    assert (verdict.kind, words in verdict.text) == (kind, True)


def test_club_makes_the_most_pairs_first():
    verdict = explain(event(4, "1 1-0 3, 4 0-1 2", system="club")).why_not(1, against=4)
    assert (verdict.kind, verdict.values, verdict.players) == ("worse", (0, 2), (1, 2))


def test_a_round_robin_says_when_two_players_meet():
    explanation = explain(event(5, "2 = 5, 3 = 4", system="round-robin", total_rounds=5))
    assert explanation.why_not(1, against=3).text.partition(". ")[0].endswith("in round 3")
    assert explanation.why_not(2, against=5).kind == "illegal"
    assert "sits out in turn" in explanation.reasons(4)[0].text


def test_a_knockout_follows_its_bracket():
    explanation = explain(event(8, "1 1-0 8, 4 1-0 5, 2 1-0 7, 3 1-0 6", system="knockout"))
    assert "different matches" in explanation.why_not(1, against=2).text
    assert "lost at an earlier stage" in explanation.why_not(1, against=8).text
    assert "knocked out" in explanation.reasons(8)[0].text


@pytest.mark.parametrize(("system", "rounds"), [("round-robin", 11), ("knockout", 4)])
@pytest.mark.parametrize("seed", range(6))
def test_a_fixed_draw_answers_every_question(system, rounds, seed):
    played = simulate(11 + seed, rounds, seed, system=system)
    ids = [player.id for player in played.players]
    for number in range(1, played.rounds_paired + 1):
        explanation = explain(played, number)
        boards = [board[1:] for board in explanation.pairing.boards]
        for one, other in permutations(ids, 2):
            meet = (one, other) in boards or (other, one) in boards
            assert (explanation.why_not(one, against=other).kind == "same") == meet
        for player in ids:
            is_white = any(white == player for white, _ in boards)
            assert (explanation.why_not(player, colour="white").kind == "same") == is_white
            assert explanation.why_not(player, bye=True).text
