from fractions import Fraction
from random import Random

import pytest

from benchmarks.tiebreak_events import of_players
from tests.ranking.charts import mixed
from upfloat import InputError, standings
from upfloat.ranking.tiebreaks import TIEBREAKS

SUMS = "BH BH/C2 BH/M1/P FB/C1 SB SB/C1 KS PS/C1 WIN BPG REP STD OTHER_PLAIN_BH/C1 OTHER_PLAIN_SB"


@pytest.mark.parametrize("edition", ["2026", "2024", "virtual"])
@pytest.mark.parametrize("seed", range(5))
def test_the_terms_that_are_not_cut_add_up_to_the_value(seed, edition):
    table = standings(of_players(Random(seed), swiss=seed != 4), SUMS, edition=edition)
    for row in table:
        for value, working in zip(row.values, table.explain(row.player.id), strict=True):
            assert working.value == value
            assert sum(term.value for term in working.terms if not term.cut) == (value or 0)


def test_the_terms_of_a_count_read_as_numbers():
    table = standings(mixed(), "WIN WON BPG BWG REP")
    workings = [working for row in table for working in table.explain(row.player.id)]
    assert {str(term.value) for working in workings for term in working.terms} == {"0", "1"}


def test_every_tiebreak_says_how_it_is_worked_out():
    table = standings(mixed(), [name for name, it in TIEBREAKS.items() if it.only_for != "team"])
    assert all(working.remark for row in table for working in table.explain(row.player.id))


def test_unplayed_rounds_are_shown_with_their_dummies_and_cuts():
    [working] = standings(mixed(), "SB/C1").explain("Di")
    assert [(t.round, t.outcome, t.value, t.cut, t.remark) for t in working.terms] == [
        (1, "draw", Fraction(3, 4), False, "1.5 × 0.5"),
        (2, "half-point", Fraction(1, 2), True, "1 × 0.5; dummy: own score of 1"),
        (3, "loss", 0, False, "2 × 0"),
    ]


def test_the_virtual_opponent_is_named():
    [working] = standings(mixed(), "BH", edition="virtual").explain("Ann")
    assert working.terms[2].remark.startswith("virtual opponent")


def test_an_unknown_player_cannot_be_explained():
    with pytest.raises(InputError, match="Zed"):
        standings(mixed()).explain("Zed")
