"""The Dubov system, against its literal reference and worked examples."""

from itertools import combinations
from random import Random

import pytest

from tests.events import positions
from tests.pairing import literal_dubov
from tests.pairing.upfloating_events import answer, dubov_positions
from tests.wall_chart import event, shown
from upfloat import (
    Adjustment,
    Forbidden,
    InputError,
    NoLegalPairingError,
    Player,
    loads_typed,
    pair,
    steer,
)
from upfloat.formats.typed import open_ended
from upfloat.matching.bits import mask_of
from upfloat.pairing.cards import Card
from upfloat.pairing.upfloating.order import Opponents
from upfloat.systems.dubov import round as dubov


def rated(count, *rounds, **settings):
    players = [Player(n, f"Player {n}", 2450 - 50 * n) for n in range(1, count + 1)]
    return event(players, *rounds, system="dubov", **settings)


EXAMPLE = (
    "1 = 6, 7 0-1 2, 3 = 8, 9 0-1 4, 5 0-1 10, 11 U",
    "2 0-1 4, 10 = 11, 8 0-1 1, 6 1-0 3, 7 = 5, 9 U",
    "1 0-1 10, 4 = 6, 11 0-1 2, 3 1-0 7, 5 1-0 9, 8 U",
)


def test_small_rounds_equal_the_literal_reference():
    rounds = dead_ends = 0
    for seed in range(430):
        for position in dubov_positions(seed, 11):
            expected = literal_dubov.pair(position)
            assert answer(position) == expected, (seed, position.rounds_paired)
            rounds += 1
            dead_ends += expected is None
    assert rounds >= 2000
    assert dead_ends > 50


@pytest.mark.parametrize("seed", [9, 11, 181, 371])
def test_maximum_upfloaters_are_spared_as_in_the_reference(seed):
    """Rounds paired at random give many upfloats. In these events C8 decides, or in the last C9."""
    for position in positions(seed, 12, pair, system="dubov", fewest_players=10, by_hand=1):
        assert answer(position) == literal_dubov.pair(position)


@pytest.mark.parametrize(
    ("upfloats", "moved_up"),
    [
        pytest.param({3: 3, 4: 3, 5: 7}, {5, 6}, id="C8: one maximum upfloater, though with more"),
        pytest.param({3: 5, 4: 3, 5: 3, 6: 3}, {5, 6}, id="C9: as many, with fewer upfloats"),
        pytest.param({3: 3, 4: 3, 5: 3, 6: 3}, {3, 4}, id="4.2: the first of equals"),
    ],
)
def test_fewest_maximum_upfloaters_come_before_their_fewest_upfloats(upfloats, moved_up):
    """1 and 2 can take only 3 and 4, or 5 and 6. Those have lost to guests on more points."""
    guests = range(7, 14)
    rounds = [
        ", ".join(
            ("{1} 1-0 {0}" if number % 2 else "{0} 0-1 {1}").format(player, guests[number - player])
            for player, times in upfloats.items()
            if number < times
        )
        for number in range(7)
    ]
    allowed = {(1, 3), (2, 4), (3, 4), (1, 5), (2, 6), (5, 6)}
    position = rated(
        13,
        *(games or "7 = 8" for games in rounds),
        adjustments=[Adjustment(player, 1) for player in (1, 2, *guests)],
        forbidden=[Forbidden(it) for it in combinations(range(1, 7), 2) if it not in allowed],
    )
    for guest in guests:
        position = position.with_bye(8, guest, "zero-point")
    boards = [{board.white, board.black} for board in pair(position).boards]
    assert {max(board) for board in boards if board & {1, 2}} == moved_up
    assert answer(position) == literal_dubov.pair(position)


@pytest.mark.parametrize("seed", range(16))
def test_shortcuts_change_nothing(seed):
    for position in dubov_positions(seed, 130, fewest_players=14):
        assert answer(position) == answer(position, dubov.pair_round, shortcuts=False)


def test_worked_example():
    played = rated(11, *EXAMPLE, total_rounds=5)
    assert shown(pair(played)) == "10-4 2-6 5-1 11-3 9-8 bye 7"
    aros = [card.aro for card in dubov.prepare_round(played)[0].cards]
    assert aros == [2050, 2083, 2100, 2167, 2017, 2317, 2283, 2350, 2225, 2167, 2150]
    for number in (1, 2, 3):
        boards = {board[1:] for board in pair(played.before_round(number)).boards}
        assert boards == {game[:2] for game in played.round(number).games}


@pytest.mark.parametrize(("listed", "order"), [("ABCDEFG", "DCEBFAG"), ("ABCDEF", "CDBEAF")])
def test_shifters_are_taken_from_the_middle_outward(listed, order):
    assert "".join(dubov.from_the_middle(listed)) == order


@pytest.mark.parametrize("order", ["ABC", "ACB", "BAC", "BCA", "CAB", "CBA"])
def test_permutations_come_in_the_handbooks_order(order):
    """Whatever a graph allows, the first permutation that fits is found."""
    orders, rng = ["ABC", "ACB", "BAC", "BCA", "CAB", "CBA"], Random(order)
    cards = [Card(place, place) for place in range(6)]
    for _ in range(20):
        edges = {*enumerate(order), *((n, rng.choice("ABC")) for n in range(3))}
        joined = {(n, 3 + "ABC".index(letter)) for n, letter in edges}
        pairs = Opponents(cards, [3, 4, 5]).first_permutation(
            [0, 1, 2], lambda v, joined=joined: mask_of([sum(it) - v for it in joined if v in it])
        )
        first = next(it for it in orders if edges >= set(enumerate(it)))
        assert "".join("ABC"[opponent - 3] for _, opponent in pairs) == first


@pytest.mark.parametrize(("rounds", "most"), [(4, 2), (5, 3), (9, 3), (10, 4), (14, 4)])
def test_most_upfloats(rounds, most):
    assert dubov.most_upfloats(dubov.prepare_round(rated(4, total_rounds=rounds))[0]) == most


def test_the_bye_goes_to_the_most_games_played_on_a_score():
    assert pair(rated(5, "1 1-0 3, 2 +- 4, 5 U")).bye == 3


def test_colours_bind_the_leaders_in_the_last_round_too():
    rounds = "1 1-0 3, 2 1-0 4", "1 1-0 4, 2 1-0 3"
    with pytest.raises(NoLegalPairingError, match=r"C\.04\.4\.1 1\.9\.3"):
        pair(rated(4, *rounds, total_rounds=3))


def test_players_without_a_rating_are_named():
    players = [Player(1, "Ana", 2000), Player(2, "Ben"), Player(3, "Cy", 1800), Player(4, "Di", 0)]
    with pytest.raises(InputError, match=r"Ben \(2\) and Di \(4\).*estimated rating"):
        pair(event(players, system="dubov"))


def test_the_rest_are_paired_around_a_pin():
    assert shown(steer(rated(6), pins=[(2, 1)]).pairing) == "2-1 3-5 6-4"


def test_typed_lists_must_give_the_rounds_once_upfloats_can_reach_their_limit():
    players = "Ana, 2000\nBen, 1900\nCy, 1800\nDi, 1700"
    results = "Ana, Cy, 1-0\nDi, Ben, 0-1\n"
    assert pair(open_ended(loads_typed(players, results, system="dubov"))).round == 2
    later = loads_typed(players, results + "Ben, Ana, draw\nCy, Di, draw", system="dubov")
    assert open_ended(later) is None
    with pytest.raises(InputError, match="Give the number of rounds"):
        pair(later)
