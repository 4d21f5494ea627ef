"""The walk through the first exchanges (C.04.3 4.3) finds what the exact solver finds."""

from random import Random

import upfloat
from tests.events import Chances, random_players, with_random_results
from upfloat.systems.dutch import counting
from upfloat.systems.dutch.round import pair_round


def test_the_first_exchanges_come_in_the_order_of_the_handbook():
    upper = [s1 for s1, _ in counting._subgroups([1, 2, 3, 4, 5, 6], exchanges=True)]
    assert upper[:7] == [
        [1, 2, 3],
        [1, 2, 4],  # 3 for 4
        [1, 2, 5],  # 3 for 5
        [1, 3, 4],  # 2 for 4
        [1, 2, 6],  # 3 for 6
        [1, 3, 5],  # 2 for 5
        [2, 3, 4],  # 1 for 4
    ]


def test_rounds_with_many_small_brackets_are_as_without_shortcuts():
    for seed in range(25):
        rng = Random(seed)
        event = upfloat.Tournament(random_players(24 + seed, rng), total_rounds=7)
        for _ in range(7):
            pairing = pair_round(event)
            assert pairing == pair_round(event, shortcuts=False), seed
            event = with_random_results(event.with_pairing(pairing), Chances(), rng)
