from fractions import Fraction

import pytest

from upfloat import InputError, LimitError, Scoring, loads
from upfloat.analysis.simulate.recipe import set_up
from upfloat.formats import dumps
from upfloat.formats.generator_config import PLAIN, read_config, trf_dialect


def recipe(text, as_javafo=False, **options):
    return read_config(text, PLAIN, as_javafo=as_javafo, **options).recipe


def test_the_keys_of_bbppairings():
    found = recipe(
        "# comment\rPlayersNumber=30\rRoundsNumber=8\rHighestRating=2000\rLowestRating=1500\r"
        "ForfeitRate=20\rDrawPercentage=30\rRetiredRate=3\rHalfPointByteRate=13\r"
        "PointsForWin=3\rPointsForDraw=1.0\rPointsForForfeitLoss=0.5\r"
    )
    assert (found.players, found.rounds, found.ratings) == (30, 8, range(1500, 2001))
    assert (found.forfeits, found.draws, found.half_point_byes) == (0.05, 0.3, 0.01)
    assert 1 - (1 - found.zero_point_byes) ** 8 == pytest.approx(1 / 3, abs=0.01)
    assert found.scoring == Scoring(3, 1, forfeit_loss=0.5, zero_point_bye=0.5)


def test_the_keys_of_javafo():
    text = "QuickgameRate=5\nZPBRate=10\nHPBRate=20\nFPBRate=1\nWWPoints=3\nBDPoints=.6\nGroups=4"
    found, notes = read_config(text, PLAIN, as_javafo=True)
    rates = found.unrated_games, found.zero_point_byes, found.half_point_byes, found.full_point_byes
    assert rates == (0.005, 0.01, 0.02, 0.001)
    assert found.scoring == Scoring().replace(win=3, black_draw=Fraction(3, 5))
    assert (found.scoring.pairing_allocated_bye, notes) == (
        1,
        ("Groups has no effect in Upfloat.",),
    )


@pytest.mark.parametrize(
    ("other", "as_javafo", "chance"),
    [
        ("", False, 0.02),
        ("", True, 0.05),
        ("HPBRate=1", False, 0.05),
        ("RetiredRate=9", True, 0.02),
    ],
)
def test_the_other_keys_and_then_the_call_say_what_a_forfeit_rate_means(other, as_javafo, chance):
    assert recipe(f"ForfeitRate=50\n{other}", as_javafo).forfeits == chance


@pytest.mark.parametrize(
    "text",
    [
        " playersnumber = 12 \r\n\r\n",
        "! comment\nPlayersNumber: 12",
        'PlayersNumber="12" # a dozen',
        "PlayersNumber=40\nPlayersNumber\t12",
    ],
)
def test_lines_as_people_type_them(text):
    assert recipe(text).players == 12


def test_a_seed_on_the_command_line_wins():
    assert (recipe("FirstSeed=5").seed, recipe("FirstSeed=5", keep_seed=True).seed) == (5, 0)


def test_a_drawn_rating_keeps_to_its_side_of_the_given_one():
    assert recipe("HighestRating=1000").ratings == range(1000, 1001)
    assert recipe("LowestRating=2900").ratings == range(2900, 2901)
    assert {it.rating for it in set_up(recipe("HighestRating=1000"))[0].players} == {1000}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\nPlayerNumber=5", "Line 2: There is no key 'PlayerNumber'. Did you mean PlayersNumber"),
        ("PlayersNumber=", "PlayersNumber is ''"),
        ("PlayersNumber=1,000", "whole number of 2 or more"),
        ("DrawPercentage=101", "from 0 to 100"),
        ("RetiredRate=1", "2 or more"),
        ("ForfeitRate=0", "one game in 0"),
        ("ForfeitRate=1001\nHPBRate=1", "at most 1000"),
        ("PointsForWin=many", "PointsForWin is 'many'"),
        ("PointsForWin=0", "worth more than a loss"),
        ("LowestRating=2000\nHighestRating=1000", "above HighestRating"),
    ],
)
def test_a_slip_is_named(text, said):
    with pytest.raises(InputError, match=said):
        recipe(text)


def test_too_many_rounds():
    with pytest.raises(LimitError):
        recipe("RoundsNumber=1000")


def test_points_for_an_absence_are_written_as_bbppairings_reads_them():
    event = set_up(recipe("PointsForForfeitLoss=0.5"))[0]
    text = dumps(event, trf_dialect(event, as_javafo=False))
    assert ("BBZ  0.5" in text, "162" in text[:200].split(), loads(text)) == (True, False, event)
