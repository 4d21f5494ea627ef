"""The Lim system, against the Handbook's examples and the literal reference."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from tests.events import positions
from tests.pairing.literal_lim import Lim
from tests.wall_chart import event, shown
from upfloat import InputError, NoLegalPairingError, Player, pair, steer, ways_on
from upfloat.analysis.look_ahead import look_ahead
from upfloat.matching.bits import mask_of, members
from upfloat.matching.cardinality import Matching
from upfloat.model import Adjustment, Forbidden
from upfloat.pairing.narrowed import NarrowedGraph
from upfloat.systems.lim import prepare_round

# After these, 1 and 2 must have Black, and 3 and 4 must have White.
LOPSIDED = ("1 = 3, 2 = 4", "1 = 4, 2 = 3")


def answer(position):
    try:
        pairing = pair(position)
    except NoLegalPairingError:
        return None
    return sorted((board[1:] for board in pairing.boards), key=str), pairing.bye


def games(pairing):
    return " ".join(sorted("-".join(map(str, sorted(board[1:]))) for board in pairing.boards))


def apart(text):
    return [Forbidden(tuple(map(int, pair))) for pair in text.split()]


def rated(*ratings):
    return [Player(number, f"Player {number}", it) for number, it in enumerate(ratings, 1)]


@pytest.mark.parametrize("system", ["lim", "lim-maxi"])
def test_equals_the_literal_reference(system):
    seen = Counter()
    for seed in range(450):
        for position in positions(seed, 11, pair, by_hand=seed % 3 / 3, system=system):
            literal = Lim(position)
            expected = literal.pair()
            assert answer(position) == expected, (seed, position.rounds_paired)
            seen["refused" if expected is None else "blocked" if literal.undone else "plain"] += 1
    assert seen.total() >= 2000
    assert min(seen["refused"], seen["blocked"]) > 100


def most_pairs(players, compatible):
    """A matching from scratch, where the engine mends one and remembers its failures."""
    cards = list(players)

    def joined(one, other):
        return one != other and compatible(cards[one], cards[other])

    def neighbours(one):
        return mask_of([other for other in range(len(cards)) if joined(one, other)])

    graph = SimpleNamespace(joined=joined, neighbours=neighbours, blocs=[])
    return (len(cards) - len(Matching.largest(graph, range(len(cards))).unmatched)) // 2


@pytest.mark.parametrize("seed", range(12))
def test_equals_the_plain_way_in_larger_fields(seed):
    system = "lim-maxi" if seed % 3 == 0 else "lim"
    for position in positions(seed, 90, pair, fewest_players=40, by_hand=0.2, system=system):
        assert answer(position) == Lim(position, most_pairs).pair()


@pytest.mark.parametrize(
    ("met", "expected"),
    [
        ("", "1-4 2-5 3-6"),
        ("14", "1-5 2-4 3-6"),
        ("14 15", "1-6 2-4 3-5"),
        ("14 15 24", "1-6 2-5 3-4"),
        ("14 15 24 25", "1-6 2-3 4-5"),
    ],
)
def test_the_exchanges_of_six_players(met, expected):
    assert games(pair(event(6, forbidden=apart(met)), "lim")) == expected


def test_of_two_who_need_one_opponent_the_second_floats_with_the_last():
    ahead = [Adjustment(player, 1) for player in range(1, 7)]
    position = event(8, forbidden=apart("12 13 14 15 23 24 25"), adjustments=ahead)
    assert games(pair(position, "lim")) == "1-6 2-7 3-4 5-8"


def test_round_one():
    boards = [board[1:] for board in pair(event(41), "lim").boards]
    assert boards == [(it, it + 20) if it % 2 else (it + 20, it) for it in range(1, 21)]
    assert pair(event(41), "lim").bye == 41


def test_below_the_median_the_last_player_chooses_and_the_lower_ranked_has_the_due_colour():
    position = event(8, "1 1-0 5, 2 1-0 6, 3 1-0 7, 4 1-0 8", forbidden=apart("13 68"))
    assert shown(pair(position, "lim")) == "4-1 3-2 8-5 7-6"


def test_a_blocked_median_group_breaks_up_the_last_pair_above_it():
    position = event(6, "1 1-0 5, 6 0-1 2, 3 = 4")
    assert shown(pair(position, "lim")) == "4-1 2-3 5-6"


def test_a_median_group_may_be_blocked_until_the_whole_field_has_joined_it():
    lead = [Adjustment(player, 1 if player <= 200 else -1) for player in range(1, 401)]
    all_but_one = [Forbidden((401, player)) for player in (*range(2, 401), 402)]
    position = event(402, forbidden=all_but_one, adjustments=lead)
    assert {1, 401} in [set(board[1:]) for board in pair(position, "lim").boards]


def test_only_the_last_round_lifts_the_colour_limits_and_only_between_equal_scores():
    assert games(pair(event(4, *LOPSIDED, total_rounds=3), "lim")) == "1-2 3-4"
    with pytest.raises(NoLegalPairingError, match=r"same colour may not meet \(2.1\)"):
        pair(event(4, *LOPSIDED, total_rounds=4), "lim")
    unequal = event(4, LOPSIDED[0], "1 1-0 4, 2 = 3", total_rounds=3, system="lim")
    with pytest.raises(NoLegalPairingError, match="unless their scores are equal"):
        pair(unequal)
    assert games(ways_on(unequal).pairings["C3"].pairing) == "1-2 3-4"


def test_the_last_rounds_rule_holds_in_every_field_that_is_made_of_it():
    position = event(4, *LOPSIDED, total_rounds=3, system="lim")
    field = prepare_round(position)[1]
    narrowed = NarrowedGraph(field, 0, [1, 2], or_bye=False)
    for each in (
        field,
        field.with_players(field.cards),
        narrowed,
        narrowed.with_players(narrowed.cards),
    ):
        assert each.joined(0, 1)
        assert members(each.neighbours(0) & 15) == [1]
    assert not steer(position, pins=[(1, 2)]).breaches
    assert not ways_on(position)


@pytest.mark.parametrize(
    ("first", "is_dead_end"), [("1 = 3, 2 = 4", False), ("1 1-0 3, 2 0-1 4", True)]
)
def test_a_look_ahead_to_the_last_round_allows_for_equal_scores(first, is_dead_end):
    position = event(4, first, total_rounds=3, system="lim")
    pins = [(1, 4), (2, 3)]
    pairing = steer(position, pins=pins).pairing
    assert bool(look_ahead(position, pairing, pins=pins)) == is_dead_end


@pytest.mark.parametrize(("fourth", "expected"), [(2000, "1-4 2-3"), (1999, "1-3 2-4")])
def test_a_maxi_tournament_exchanges_for_colour_only_within_100_points(fourth, expected):
    players = rated(2300, 2201, 2100, fourth, 1500, 1500, 1500, 1500)
    position = event(players, "1 1-0 5, 6 0-1 2, 3 1-0 7, 8 0-1 4")
    assert games(pair(position, "lim")).startswith("1-4 2-3")
    assert games(pair(position, "lim-maxi")).startswith(expected)
    assert pair(position, "lim-maxi").system == "lim-maxi"


def test_a_maxi_tournament_names_the_players_without_a_rating():
    with pytest.raises(InputError, match=r"No rating is given for .*Player 2.*Player 4"):
        pair(event(rated(2000, None, 1800, None)), "lim-maxi")


def test_the_rest_are_paired_around_a_pin():
    for seed in range(30):
        for position in positions(seed, 11, pair, fewest_players=6, system="lim"):
            if (pure := answer(position)) and pure[0]:
                pin = Random(seed).choice(pure[0])
                literal = Lim(position)
                literal.cards = [card for card in literal.cards if card.id not in pin]
                boards, bye = literal.pair()
                pinned = steer(position, pins=[pin], adjourn=True).pairing
                assert ({it[1:] for it in pinned.boards}, pinned.bye) == ({pin, *boards}, bye)
