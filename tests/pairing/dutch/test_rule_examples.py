import pytest

from tests.wall_chart import event, shown
from upfloat import (
    Forbidden,
    InputError,
    NoLegalPairingError,
    Player,
    Scoring,
    VirtualPoints,
    pair,
)
from upfloat.pairing.cards import Strength, colour_preference

ROUND_1 = "1 1-0 4, 5 0-1 2, 3 = 6, 7 U"
ROUND_2 = "7 0-1 1, 2 1-0 3, 6 0-1 5, 4 U"


@pytest.mark.parametrize(
    ("rounds", "expected"),
    [
        ((), "1-4 5-2 3-6 bye 7"),
        ((ROUND_1,), "7-1 2-3 6-5 bye 4"),
        ((ROUND_1, ROUND_2), "1-2 4-7 5-3 bye 6"),
    ],
)
def test_three_rounds_of_seven_players(rounds, expected):
    assert shown(pair(event(7, *rounds, total_rounds=5))) == expected


@pytest.mark.parametrize(
    ("colours", "wanted", "strength"),
    [
        ("", "", Strength.NONE),
        ("wb", "w", Strength.MILD),
        ("wbw", "b", Strength.STRONG),
        ("bww", "b", Strength.ABSOLUTE),
        ("wwbw", "b", Strength.ABSOLUTE),
        ("wwbwbb", "w", Strength.ABSOLUTE),
        ("wwwbb", "w", Strength.ABSOLUTE),
    ],
)
def test_colour_preference(colours, wanted, strength):
    assert colour_preference(colours)[:2] == (wanted, strength)


def test_someone_never_paired_does_not_count_for_odd_and_even():
    assert shown(pair(event(10, "1 Z, 3 Z"))) == "2-7 8-4 5-9 10-6"


def test_the_initial_colour_is_read_from_round_one_or_else_assumed():
    late = [Player(n, first_round=2 if n > 4 else 1) for n in range(1, 7)]
    inferred = pair(event(late, "3 1-0 1, 2 1-0 4", initial_colour=None))
    assert (inferred.initial_colour, inferred.notes) == ("black", ())
    assumed = pair(event(4, initial_colour=None))
    assert shown(assumed) == "1-3 4-2"
    assert "White is assumed" in assumed.notes[0]


def test_a_forfeit_does_not_bar_a_later_meeting():
    assert shown(pair(event(2, "1 +- 2"))) == "1-2"
    with pytest.raises(NoLegalPairingError):
        pair(event(2, "1 0-0 2"))


def test_a_topscorer_lifts_the_ban_on_one_colour_only_in_the_last_round():
    rounds = ("1 1-0 3, 2 1-0 4, 5 = 6, 7 = 8", "1 1-0 5, 2 1-0 6, 3 = 8, 4 = 7")
    assert "1-2" not in shown(pair(event(8, *rounds, total_rounds=4))).replace("2-1", "1-2")
    assert shown(pair(event(8, *rounds, total_rounds=3))).startswith("2-1 ")


def test_a_forbidden_pair_holds_only_in_its_rounds():
    assert shown(pair(event(4, forbidden=[Forbidden((1, 3))]))) == "1-4 3-2"
    assert shown(pair(event(4, forbidden=[Forbidden((1, 3), 2, 3)]))) == "1-3 4-2"


def test_baku_acceleration_of_ten_players():
    assert shown(pair(event(10, acceleration="baku"))) == "1-4 5-2 3-6 7-9 10-8"


def test_baku_does_not_count_those_absent_from_round_one():
    assert shown(pair(event(10, "9 Z, 10 Z", acceleration="baku"))) == "1-3 4-2 5-7 8-6"


def test_baku_is_refused_with_three_points_for_a_win():
    with pytest.raises(InputError, match="worth two draws"):
        pair(event(10, acceleration="baku", scoring=Scoring(3, 1)))


def test_boards_are_ordered_by_the_pairing_score():
    accelerated = event(4, virtual_points=[VirtualPoints((3, 4), 1, 1, 1)])
    assert shown(pair(accelerated)) == "3-4 1-2"


def test_the_bye_never_goes_to_one_player_twice_even_with_tiny_scoregroups():
    position = event(
        8,
        "1 1-0 5, 6 1-0 2, 4 = 7, 3 Z, 8 H",
        "6 0-1 1, 7 1-0 2, 5 0-1 3, 8 0-1 4",
        "1 0-1 7, 3 = 8, 2 U, 4 H, 5 Z, 6 Z",
        "4 1-0 1, 2 0-1 8, 7 1-0 6, 3 H, 5 U",
        "2 1-0 1, 3 1-0 7, 5 0-1 4, 6 H, 8 H",
        "1 Z",
    )
    assert shown(pair(position)) == "4-2 7-5 6-3 bye 8"


def test_a_half_point_pairing_allocated_bye_is_not_given_twice():
    position = event(
        5,
        "1 1-0 3, 4 0-1 2, 5 U",
        "2 0-1 1, 3 1-0 5, 4 U",
        total_rounds=5,
        scoring=Scoring(pairing_allocated_bye="0.5"),
    )
    assert sorted(shown(pair(position)).split()) == sorted(["1-4", "5-2", "bye", "3"])


def test_a_bye_given_in_advance_is_kept_and_the_same_round_is_paired():
    pairing = pair(event(5, "3 U"))
    assert (pairing.round, shown(pairing)) == (1, "1-4 5-2 bye 3")


def test_a_bye_given_in_advance_cannot_call_for_a_second():
    with pytest.raises(InputError, match="which leaves 5 to pair"):
        pair(event(6, "3 U"))


def test_a_requested_bye_takes_no_part_in_its_own_round():
    assert shown(pair(event(5, "1 1-0 3, 4 0-1 2, 5 U", "5 H"))) == "2-1 3-4"


def test_late_entries_and_withdrawals_are_left_out():
    players = [Player(1), Player(2, first_round=2), Player(3), Player(4, last_round=0), Player(5)]
    assert shown(pair(event(players))) == "1-3 bye 5"


@pytest.mark.parametrize(
    ("position", "note"),
    [
        (event(5, "3 U", total_rounds=2), "Player 3 (3) was given the bye for round 1"),
        (
            event(5, "1 = 2, 4 = 5, 3 U", "3 U"),
            "The rules do not allow Player 3 (3) to have the bye",
        ),
        (event(2, "1 Z, 2 Z"), "This is round 2, because everybody had a bye in round 1."),
        (event(6, "1 +- 4"), "most players did not play in the previous round"),
        (event(6, "1 Z, 2 Z, 3 Z, 4 Z", total_rounds=1), "Most players (4)"),
        (event(6, total_rounds=5), "impossible to pair the rounds after round 3 of 5"),
    ],
)
def test_what_the_arbiter_may_not_have_meant_is_noted(position, note):
    assert note in pair(position).notes[-1]


def test_c10_and_c11_count_players_even_after_colours_that_broke_the_rules():
    """1 has had White four times, and ends beyond +2 whatever happens. bbpPairings and Gacrux
    count only pairs who both want one colour, and give 4-1 6-2 7-5."""
    rounds = (
        "1 = 7, 2 = 3, 5 = 6, 4 H",
        "1 = 2, 6 = 3, 4 = 7, 5 Z",
        "1 = 6, 2 = 7, 3 = 5, 4 F",
        "1 = 3, 2 = 4, 6 = 7, 5 Z",
    )
    assert sorted(shown(pair(event(7, *rounds, total_rounds=5))).split()) == sorted(
        ["5-1", "6-2", "3-4", "bye", "7"]
    )


def test_the_only_one_who_may_take_the_bye_hides_no_opponent_with_the_same_colours():
    """14 and 16 both want White, as 10 would like of an opponent, but 14 must have the bye."""
    rounds = (
        "1 1-0 9, 10 0-1 2, 3 1-0 11, 12 0-1 4, 5 +- 13, 14 0-1 6, 7 = 15, 16 +- 8, 17 U",
        "5 1-0 1, 16 0-1 3, 4 1-0 17, 6 = 7, 15 1-0 8, 9 1-0 12, 13 = 10, 11 0-1 14, 2 Z",
        "1 1-0 15, 2 1-0 14, 3 0-1 5, 6 0-1 4, 7 1-0 16, 8 +- 13, 17 0-1 9, 10 1-0 11, 12 U",
        "2 0-1 1, 9 0-1 3, 4 0-1 5, 15 0-1 6, 10 0-1 7, 8 1-0 16, 12 0-1 17, 14 -+ 13, 11 U",
        "3 Z, 15 Z",
    )
    assert shown(pair(event(17, *rounds, total_rounds=5))).endswith(" 16-10 11-12 bye 14")
