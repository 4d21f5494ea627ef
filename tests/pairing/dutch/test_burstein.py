"""The Burstein system, which is built on the Dutch brackets: examples, and a literal reference."""

from fractions import Fraction

import pytest

from tests.events import positions
from tests.pairing import literal_burstein
from tests.pairing.answers import answer
from tests.wall_chart import event, shown
from upfloat import InputError, VirtualPoints, explain, pair
from upfloat.model.points import PARTS
from upfloat.pairing.round_input import collect_players
from upfloat.systems.burstein.index import indexes

NAME = "burstein"
WORKED = event(
    11,
    "1 = 6, 7 0-1 2, 3 0-1 8, 9 = 4, 5 = 10, 11 U",
    "8 = 1, 2 0-1 11, 10 = 3, 4 1-0 5, 6 1-0 9, 7 U",
    "1 1-0 7, 10 = 2, 9 1-0 3, 11 = 4, 8 1-0 6, 5 U",
    total_rounds=5,
    system=NAME,
)


def index_of(position):
    return [
        (Fraction(buchholz, PARTS), Fraction(berger, PARTS**2))
        for buchholz, berger in indexes(collect_players(position))
    ]


def test_a_worked_example():
    buchholz, berger = zip(*index_of(WORKED), strict=True)
    assert buchholz == (5, 5, 5.5, 5.5, 5, 6, 4.5, 4, 4, 3.5, 6)
    assert berger == (3, 1.75, 0.75, 3.5, 2.25, 2.5, 1, 3, 1.5, 1.75, 5)
    assert shown(pair(WORKED)) == "11-8 4-1 2-9 6-10 5-7 bye 3"
    explanation = explain(WORKED)
    assert explanation.groups[2].residents == (6, 5, 2, 9, 10)
    assert explanation.why_not(5, against=2).rule == "C8"


def test_the_handbooks_order_of_six_players_with_two_floaters():
    order = [
        " ".join(f"{a}{b}" for a, b in pairs)
        for pairs, _ in literal_burstein.pairings(range(1, 7), 2, lambda a, b: True)
    ]
    assert order[:7] == ["16 25", "16 24", "16 23", "16 35", "16 34", "16 45", "15 26"]
    assert (len(order), order[30], order[-1]) == (45, "26 35", "34 56")


def test_a_bracket_with_no_constraints_is_folded():
    assert shown(pair(event(6, total_rounds=1, system=NAME))) == "1-6 5-2 3-4"


@pytest.mark.parametrize(("planned", "seeding"), [(1, 0), (5, 2), (7, 3), (8, 4), (11, 4)])
def test_the_first_rounds_are_dutch(planned, seeding):
    position, alike = event(24, total_rounds=planned, system=NAME), []
    for _ in range(seeding + 1):
        pairing = pair(position)
        assert pairing.system == NAME
        alike.append(pairing.boards == pair(position, "dutch").boards)
        results = {board.white: "1/2-1/2" for board in pairing.boards}
        position = position.with_pairing(pairing).with_results(pairing.round, results)
    assert alike == [True] * seeding + [False]


def test_the_number_of_rounds_is_needed():
    with pytest.raises(InputError, match="Give the number of rounds"):
        pair(event(6, total_rounds=None, system=NAME))


@pytest.mark.parametrize(
    ("later", "buchholz"),
    [
        (("1 1-0 3, 2 Z, 4 H", "1 1-0 4, 2 Z, 3 H"), 1 + 1.5 + 0.5),
        (("1 1-0 3, 2 Z, 4 H", "1 1-0 4, 2 -+ 3"), 0 + 2 + 0.5),
    ],
    ids=["a run of absences counts as draws", "a forfeit ends it"],
)
def test_the_index_of_an_absent_players_opponent(later, buchholz):
    assert index_of(event(4, "1 1-0 2, 3 1-0 4", *later))[0][0] == buchholz


def test_virtual_points_are_left_out_of_the_index():
    accelerated = WORKED.replace(virtual_points=[VirtualPoints((1, 2, 3), 1, 1, 4)])
    assert index_of(accelerated) == index_of(WORKED)


@pytest.mark.usefixtures("no_thresholds")
def test_small_events_are_paired_as_enumeration_pairs_them():
    rounds = dead_ends = 0
    for seed in range(900):
        for position in positions(seed, 10, pair, by_hand=seed % 3 / 3, system=NAME):
            is_seeding = literal_burstein.is_seeding(position)
            if not is_seeding or seed < 30:
                expected = literal_burstein.pair(position)
                assert answer(position) == expected, seed
                rounds += not is_seeding
                dead_ends += expected is None
    assert rounds >= 2000
    assert dead_ends > 50


def test_the_shortcuts_change_nothing():
    for seed in range(20):
        for position in positions(seed, 90, pair, fewest_players=14, system=NAME):
            if not literal_burstein.is_seeding(position):
                assert answer(position) == answer(position, shortcuts=False), seed
