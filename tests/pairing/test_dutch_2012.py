"""The 2012 Dutch system: its examples, the committee's rulings, and the literal reference."""

from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import combinations
from types import SimpleNamespace

import pytest

from tests.events import positions
from tests.pairing import literal_dutch_2012 as literal
from tests.pairing.literal_cards import MILD, NO_PREFERENCE, STRONG
from tests.wall_chart import event, shown
from upfloat import (
    Bye,
    ByeKind,
    Colour,
    Forbidden,
    Game,
    NoLegalPairingError,
    Player,
    Result,
    Round,
    Tournament,
    pair,
)
from upfloat.model import Adjustment
from upfloat.model.pairing import Pins
from upfloat.model.points import PARTS
from upfloat.pairing.cards import DOWNFLOAT_1, Strength
from upfloat.systems import dutch_2012

SYSTEM, EQUALISING = "dutch-2012", "dutch-2012-equalising-bye"
pair_adjourned = partial(pair, adjourn=True)


def staged(histories, apart=(), scores=None, rounds=9, system=SYSTEM):
    """Players 1 to N, level unless `scores` says otherwise, and who have no floats from games.

    A history has a letter a round: w or b for a draw with someone who has left since, H for a
    half-point bye, and - for an absence. `apart` reads "12 14": those pairs may not meet.
    """
    histories = histories.split()
    players = [Player(number) for number in range(1, len(histories) + 1)]
    held, changes = [], []
    for index, letters in enumerate(zip(*histories, strict=True)):
        games, byes = [], []
        for player, letter in enumerate(letters, 1):
            if letter in "wb":
                guest = len(players) + 1
                players.append(Player(guest, first_round=index + 1, last_round=index + 1))
                games.append(Game(*(player, guest)[:: 1 if letter == "w" else -1], Result.DRAW))
            else:
                byes.append(
                    Bye(player, ByeKind.HALF_POINT if letter == "H" else ByeKind.ZERO_POINT)
                )
            if letter != "-":
                changes.append(Adjustment(player, "-0.5", index + 1))
        held.append(Round(games, byes))
    changes += [
        Adjustment(it, points, len(held)) for it, points in enumerate(scores or (), 1) if points
    ]
    return Tournament(
        players,
        held,
        system=system,
        total_rounds=rounds,
        initial_colour="white",
        adjustments=changes,
        forbidden=[Forbidden(tuple(map(int, two))) for two in apart and apart.split()],
    )


def answer(position):
    try:
        pairing = pair_adjourned(position)
    except NoLegalPairingError:
        return None
    return [(board.white, board.black) for board in pairing.boards], pairing.bye


def paired(position):
    assert answer(position) == literal.pair(position)
    return shown(pair(position))


HALF_POINT_BYE = event(4, "1 = 3, 4 = 2", "1 H, 2 = 3, 4 Z", system=SYSTEM)


def test_r1_a_half_point_bye_is_not_paired_and_scores():
    second = HALF_POINT_BYE.before_round(2)
    assert "1" not in paired(second)
    assert dutch_2012.prepare_round(HALF_POINT_BYE)[0].cards[0].score == PARTS


def test_r2_it_is_no_opponent_no_colour_and_a_downfloat():
    card = dutch_2012.prepare_round(HALF_POINT_BYE)[0].cards[0]
    assert (card.met, card.colours, card.floats) == ([2], "w", DOWNFLOAT_1)
    assert card.preference[:3] == ("b", Strength.STRONG, 1)


def test_r3_it_bars_the_bye():
    position = event(5, "1 = 3, 4 = 2, 5 H", system=SYSTEM)
    assert paired(position) == "2-1 3-5 bye 4"
    assert not dutch_2012.prepare_round(position)[0].cards[4].takes_bye


@pytest.mark.parametrize(
    ("third", "expected"),
    [("--w", "1-2 4-3"), ("w-H", "1-3 4-2"), ("wH-", "1-3 4-2"), ("H-w", "1-2 4-3")],
)
def test_r4_it_protects_against_a_downfloat_for_two_rounds(third, expected):
    assert paired(staged(f"--b --w {third} --b", scores=[1, 1, 1])) == expected


@pytest.mark.parametrize(
    ("histories", "apart", "expected"),
    [
        pytest.param("-bwb bwbw -bwb wbwb", "", "1-4 3-2", id="R5"),
        pytest.param("-bwb bwbw -bwb wbwb", "12 14", "1-3 4-2", id="R6"),
        pytest.param("bwbwb wbwbw bwbwb -wbwb", "", "1-4 3-2", id="R8"),
        pytest.param("b w b w", "", "1-4 3-2", id="R9"),
        pytest.param("b w b w", "14", "1-2 3-4", id="R10"),
        pytest.param("b b w b w", "", "1-3 2-5 bye 4", id="R11"),
        pytest.param("b b w w w", "24", "1-3 2-5 bye 4", id="R11 by the procedure"),
    ],
)
def test_the_committees_rulings(histories, apart, expected):
    assert paired(staged(histories, apart)) == expected


def test_r7_a_mild_preference_counts_towards_x_but_not_z():
    walk = literal.Walk(staged("bwbwb wbwbw bwbwb -wbwb"), Counter())
    assert literal.x1_and_z1(walk.players, even=True) == (1, 0)


@pytest.mark.parametrize(
    ("histories", "apart", "expected"),
    [("b b w b w", "", "1-3 2-5 bye 4"), ("b b w w w", "24", "1-4 2-3 bye 5")],
)
def test_r11_read_literally(histories, apart, expected):
    position = staged(histories, apart, system=EQUALISING)
    assert (paired(position), pair(position).system) == (expected, EQUALISING)


@pytest.mark.parametrize(
    ("even", "counts", "x1", "z1"),
    [
        (False, (5, 0, 2, 0, 1), 1, None),
        (True, (2, 1, 1, 0, 0), 1, 0),
        (True, (1, 0, 6, 1, 0), 3, 2),
    ],
)
def test_x1_and_z1_are_the_clashes_of_a_bracket_in_which_all_may_meet(even, counts, x1, z1):
    kinds = [(it, strength) for it in Colour for strength in (STRONG, MILD)] + [
        (None, NO_PREFERENCE)
    ]
    wishes = [kind for kind, count in zip(kinds, counts, strict=True) for _ in range(count)]
    cards = [SimpleNamespace(wants=colour, strength=strength) for colour, strength in wishes]
    assert literal.x1_and_z1(cards, even)[: 1 + even] == (x1, z1)[: 1 + even]
    history = dict(zip(kinds, ("-b", "wb", "-w", "bw", "--"), strict=True))
    boards = pair(staged(" ".join("-" * even + history[it] for it in wishes))).boards
    pairs = [(cards[board.white - 1], cards[board.black - 1]) for board in boards]
    assert sum(literal.clash(*two) for two in pairs) == x1
    assert not even or sum(literal.clash(*two, STRONG) for two in pairs) == z1


def test_a7d_outranks_the_number_of_clashes():
    position = staged("-b wb -b wb bw bw", "15 16 35 36")
    assert paired(position) == "1-4 3-2 6-5"
    assert {"1-3", "3-1"} & set(shown(pair(position, "dutch")).split())


def opponents(position):
    return {frozenset(board[1:]) for board in pair(position).boards}


def test_d1_and_d2_order_all_pairings_of_six():
    """With only two pairings left legal, the earlier is taken."""
    order = (
        "14 25 36; 14 26 35; 15 24 36; 15 26 34; 16 24 35; 16 25 34; 13 25 46; 13 26 45; "
        "15 23 46; 16 23 45; 13 24 56; 14 23 56; 12 35 46; 12 36 45; 12 34 56"
    )
    everybody = {"".join(two) for two in combinations("123456", 2)}
    for first, later in combinations(order.split("; "), 2):
        apart = " ".join(sorted(everybody.difference(first.split(), later.split())))
        made = opponents(staged("- " * 6, apart))
        assert made == {frozenset(map(int, two)) for two in first.split()}


@pytest.mark.parametrize(
    ("apart", "paired_here"), [("", {1, 2}), ("25", {1, 2}), ("15 25", {1, 3}), ("14 15", {2, 3})]
)
def test_d3_takes_the_first_set_of_mdps_that_can_be_paired(apart, paired_here):
    """1 to 3 come down, and of the group 4 to 7 they may meet only 4 and 5."""
    apart += " 12 13 23 16 17 26 27 36 37"
    position = staged("- " * 8, apart, scores=[2, 2, 2, 1, 1, 1, 1])
    paired(position)
    assert {min(two) for two in opponents(position) if two & {4, 5}} == paired_here


def test_c12_changes_the_floater_for_one_who_can_be_paired():
    assert paired(staged("- " * 6, "34", scores=[2, 2, 2, 1])) == "1-3 4-2 5-6"


def test_c13_gives_up_a_pair_so_that_the_lowest_bracket_can_be_paired():
    assert paired(staged("- " * 6, "56", scores=[1, 1, 1, 1])) == "1-2 3-5 6-4"


def test_c13_merges_brackets_until_the_round_can_be_paired():
    position = staged("- " * 6, "35 36 45 46 56", scores=[2, 2, 1, 1])
    assert paired(position) == "1-5 6-2 3-4"


def test_e2_has_no_regard_to_the_wider_colour_difference():
    position = staged("--ww wwww", scores=[4, 4], rounds=5)
    assert (paired(position), shown(pair(position, "dutch"))) == ("2-1", "1-2")


def test_pins_leave_the_rest_to_the_procedure():
    position = event(7, system=SYSTEM)
    pairing = dutch_2012.pair_round(position, Pins(((1, 2),), 3))
    assert shown(pairing) == "1-2 6-4 5-7 bye 3"


def test_the_engine_equals_the_literal_reference():
    seen, rounds = Counter(), Counter()
    for seed in range(600):
        system = SYSTEM if seed % 7 else EQUALISING
        for position in positions(seed, 9, pair_adjourned, by_hand=seed % 3 / 3, system=system):
            expected = literal.pair(position, seen)
            assert answer(position) == expected, (seed, position.rounds_paired + 1)
            players = tuple(literal.Walk(position, seen).players) if expected is None else ()
            assert expected or not literal.can_complete(players)
            rounds[system] += 1
    assert rounds[SYSTEM] >= 2000
    assert min(seen[it] for it in ("C12", "C13", "C14", "D3", "merged", "another bye")) > 0


@pytest.mark.parametrize("seed", range(20))
def test_shortcuts_change_nothing(seed):
    for position in positions(seed, 70, pair_adjourned, fewest_players=20, system=SYSTEM):
        with suppress(NoLegalPairingError):
            quick = dutch_2012.pair_round(position)
            assert quick == dutch_2012.pair_round(position, shortcuts=False)
