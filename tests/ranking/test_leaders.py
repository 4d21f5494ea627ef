"""The top places, found without ranking everybody, are those of the standings."""

from random import Random

import pytest

import upfloat
from tests.ranking.test_settling import by, level
from upfloat.ranking.descriptors import parse
from upfloat.ranking.order import leaders
from upfloat.ranking.result_table import ResultTable

TIEBREAKS = ["DE", "BH/C1", "BH", "SB", "AOB", "FB", "WIN", "BPG", "ARO", "TPR", "KS", "RTNG/R"]


def assert_same_top(event, tiebreaks, top):
    table = upfloat.standings(event, tiebreaks)
    results = ResultTable(event, event.rounds_paired, table.edition)
    found = leaders(results, [parse(text) for text in table.tiebreaks], top)
    ranks = {event.players[place].id: rank for rank, group in found for place in group}
    assert ranks == {row.player.id: row.rank for row in table if row.rank and row.rank <= top}


@pytest.mark.parametrize("system", ["dutch", "keizer", "round-robin", "knockout"])
def test_with_any_tiebreaks(system):
    for seed in range(15):
        rng = Random(seed)
        rounds = 4 if system in ("dutch", "keizer") else None
        event = upfloat.simulate(rng.randint(9, 16), rounds, seed, system=system)
        assert_same_top(event, rng.sample(TIEBREAKS, 3), rng.randint(1, 6))


@pytest.mark.parametrize("top", [1, 2, 4])
def test_with_a_play_off_lots_and_an_expulsion(top):
    settled = by("play-off", "Ed Cy Ann", 2, 1, 0), by("lots", "Flo Bo Di", points=0)
    assert_same_top(level(*settled), None, top)
    assert_same_top(level(expelled=["Ann"]), None, top)
