"""The literal reference against examples on which the Handbook or other engines have spoken."""

from fractions import Fraction

import pytest

from tests.pairing.literal_cards import ABSOLUTE, MILD, STRONG, colour_preference
from tests.pairing.literal_dutch import exchanges, homogeneous_pairings, pair, transpositions
from upfloat.model import (
    Adjustment,
    Bye,
    ByeKind,
    Colour,
    Forbidden,
    Game,
    Player,
    Result,
    Round,
    Tournament,
)

BYES = {"U": ByeKind.PAIRING_ALLOCATED, "H": ByeKind.HALF_POINT, "Z": ByeKind.ZERO_POINT}


def event(players, *rounds, total_rounds=9, **options):
    """Rounds read like "1 1-0 4, 5 = 2, 7 U"."""
    held = []
    for text in rounds:
        entries = [entry.replace("=", Result.DRAW).split() for entry in text.split(",")]
        games = [Game(int(e[0]), int(e[2]), Result(e[1])) for e in entries if len(e) == 3]
        held.append(Round(games, [Bye(int(e[0]), BYES[e[1]]) for e in entries if len(e) == 2]))
    field = [Player(number) for number in range(1, players + 1)]
    return Tournament(field, held, total_rounds=total_rounds, **options)


def anybody(a, b):
    return True


def digits(groups, between):
    return between.join("".join(map(str, group)) for group in groups)


def test_transpositions_of_a_bracket_of_eleven():
    order = list(transpositions([1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11], anybody))
    assert order[:4] == [(6, 7, 8, 9, 10), (6, 7, 8, 9, 11), (6, 7, 8, 10, 9), (6, 7, 8, 10, 11)]
    assert (order[-1], len(order)) == ((11, 10, 9, 8, 7), 720)


def test_transpositions_for_two_moved_down_players():
    order = list(transpositions([1, 2], list(range(3, 12)), anybody))
    assert (order[0], order[7], order[8], order[-1]) == ((3, 4), (3, 11), (4, 3), (11, 10))
    assert len(order) == 72


def test_exchanges_of_a_bracket_of_eleven():
    order = [digits(swap, "/") for swap in exchanges(5, 11)]
    assert " ".join(order[1:11]) == "5/6 5/7 4/6 5/8 4/7 3/6 5/9 4/8 3/7 2/6"
    assert " ".join(order[31:39]) == "54/67 54/68 53/67 54/69 54/78 53/68 52/67 43/67"


def test_all_pairings_of_six_players_in_order():
    order = homogeneous_pairings(range(1, 7), 3, anybody)
    assert "; ".join(digits(sorted(map(sorted, pairs)), " ") for pairs in order) == (
        "14 25 36; 14 26 35; 15 24 36; 15 26 34; 16 24 35; 16 25 34; 13 25 46; 13 26 45; "
        "15 23 46; 16 23 45; 13 24 56; 14 23 56; 12 35 46; 12 36 45; 12 34 56"
    )


@pytest.mark.parametrize(
    ("played", "strength", "wants"),
    [
        ("WB", MILD, Colour.WHITE),
        ("WBW", STRONG, Colour.BLACK),
        ("WWBW", ABSOLUTE, Colour.BLACK),
        ("WWBWBB", ABSOLUTE, Colour.WHITE),
    ],
)
def test_colour_preference(played, strength, wants):
    colours = [Colour.WHITE if letter == "W" else Colour.BLACK for letter in played]
    assert colour_preference(colours) == (strength, wants)


def test_three_rounds_of_seven_players():
    rounds = ("1 1-0 4, 5 0-1 2, 3 = 6, 7 U", "7 0-1 1, 2 1-0 3, 6 0-1 5, 4 U")
    assert [pair(event(7, *rounds[:held], total_rounds=5)) for held in range(3)] == [
        ([(1, 4), (5, 2), (3, 6)], 7),
        ([(7, 1), (2, 3), (6, 5)], 4),
        ([(1, 2), (4, 7), (5, 3)], 6),
    ]


def test_nobody_has_a_second_bye():
    position = event(
        8,
        "1 1-0 5, 6 1-0 2, 4 = 7, 3 Z, 8 H",
        "6 0-1 1, 7 1-0 2, 5 0-1 3, 8 0-1 4",
        "1 0-1 7, 3 = 8, 2 U, 4 H, 5 Z, 6 Z",
        "4 1-0 1, 2 0-1 8, 7 1-0 6, 3 H, 5 U",
        "2 1-0 1, 3 1-0 7, 5 0-1 4, 6 H, 8 H",
        "1 Z",
    )
    pairs, bye = pair(position)
    assert (set(pairs), bye) == ({(4, 2), (7, 5), (6, 3)}, 8)


def test_a_player_who_was_never_paired_has_no_number_for_colours():
    assert pair(event(10, "1 Z, 3 H")) == ([(2, 7), (8, 4), (5, 9), (10, 6)], None)


def test_baku_acceleration():
    assert pair(event(10, acceleration="baku")) == ([(1, 4), (5, 2), (3, 6), (7, 9), (10, 8)], None)


def test_a_bye_allocated_in_advance_is_kept():
    assert pair(event(5, "3 U")) == ([(1, 4), (5, 2)], 3)


def test_a_bonus_moves_a_player_to_another_scoregroup():
    bonus = Adjustment(4, Fraction(1))
    assert pair(event(4, adjustments=[bonus])) == ([(1, 4), (3, 2)], None)


def test_a_forfeit_is_no_meeting_but_a_game_is():
    assert pair(event(2, "1 +- 2")) == ([(1, 2)], None)
    assert pair(event(2, "1 1-0 2")) is None


def test_a_club_of_over_half_the_field_leaves_no_pairing_while_it_is_forbidden():
    assert pair(event(4, forbidden=[Forbidden((1, 2, 3))])) is None
    assert pair(event(4, forbidden=[Forbidden((1, 2, 3), 2)])) == ([(1, 3), (4, 2)], None)
