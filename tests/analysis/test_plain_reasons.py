"""A "why not?" begins with the reason that a person would give."""

from itertools import combinations

import pytest

from tests.wall_chart import event
from upfloat import Forbidden, explain, simulate


@pytest.mark.parametrize(
    "system", ["dutch", "dutch-2012", "burstein", "dubov", "lim", "club", "simple", "balanced"]
)
def test_a_gap_in_score_comes_first_just_when_no_board_spans_it(system):
    tournament = simulate(14, 5, 3, system=system)
    why, scores = explain(tournament, 3), tournament.scores(2)
    spans = [sorted((scores[white], scores[black])) for _, white, black in why.pairing.boards]
    seated = [player for board in why.pairing.boards for player in (board.white, board.black)]
    told_of_the_gap = 0
    for player, other in combinations(seated, 2):
        verdict = why.why_not(player, against=other)
        low, high = sorted((scores[player], scores[other]))
        is_spanned = low == high or any(least <= low and most >= high for least, most in spans)
        is_told = verdict.text.startswith("Their scores are too far apart")
        assert is_told == (not is_spanned and verdict.kind != "illegal")
        told_of_the_gap += is_told
    assert told_of_the_gap


def test_the_gap_names_both_scores():
    rounds = "1 1-0 5, 6 0-1 2, 3 1-0 7, 8 0-1 4", "4 = 1, 2 = 3, 5 1-0 8, 7 0-1 6"
    verdict = explain(event(8, *rounds, total_rounds=5)).why_not(8, against=1)
    assert verdict.text.startswith(
        "Their scores are too far apart: Player 1 (1) has 1.5 points and Player 8 (8) has 0 points."
    )


@pytest.mark.parametrize("system", ["dutch", "dutch-2017", "dutch-2012"])
def test_a_pair_of_top_against_bottom_is_told_who_else_would_be_out_of_order(system):
    """In a group of five, the 1st against the 3rd would leave the 2nd with nobody to meet."""
    apart = [Forbidden((2, 4)), Forbidden((2, 5))]
    tournament = event(5, total_rounds=3, system=system, forbidden=apart)
    text = explain(tournament).why_not(1, against=3).text
    assert "Player 4 (4) and Player 5 (5) would meet, although both are in its bottom half." in text
    assert "Player 2 (2) would be left over from its top half." in text


def test_a_later_opponent_is_told_with_the_one_who_comes_first():
    text = explain(event(8, total_rounds=3)).why_not(2, against=7).text
    assert "Player 2 (2) would meet Player 7 (7) instead of Player 6 (6), who ranks higher" in text
