import pytest

from tests.wall_chart import event, shown
from upfloat import InputError, Player, Scoring, VirtualPoints, dumps, loads, pair
from upfloat.pairing.acceleration import virtual_points


@pytest.mark.parametrize("system", ["dutch", "dutch-2017", "dutch-2012", "burstein"])
def test_classic_pairs_the_first_quarter_with_the_second(system):
    assert shown(pair(event(8, acceleration="classic"), system)) == "1-3 4-2 5-7 8-6"


def test_classic_holds_for_two_rounds():
    rounds = "1 1-0 3, 4 0-1 2, 5 1-0 7, 8 0-1 6", "2 = 1, 3 1-0 5, 6 0-1 4, 7 = 8"
    # The top half's losers meet the bottom half's winners.
    assert shown(pair(event(8, rounds[0], acceleration="classic"))) == "2-1 3-5 6-4 7-8"
    after = event(8, *rounds, acceleration="classic")
    assert virtual_points(after) == (VirtualPoints((1, 2, 3, 4), 1, 1, 2),)


def test_classic_gives_a_win_and_takes_in_a_strong_late_entry():
    players = [Player(number, first_round=2 if number == 2 else 1) for number in range(1, 9)]
    position = event(players, acceleration="classic", scoring=Scoring(3, 1))
    assert virtual_points(position) == (VirtualPoints((1, 2, 3, 4), 3, 1, 2),)


@pytest.mark.parametrize("kind", ["trf", "trf16", "json"])
def test_classic_is_stored(kind):
    position = event(8, acceleration="classic", system="dutch")
    text = dumps(position, kind)
    assert loads(text) == position
    assert "BAKU" not in text


def test_other_engines_are_told_the_virtual_points():
    assert "250       1.0 001 002    1    4" in dumps(event(8, acceleration="classic"))


@pytest.mark.parametrize("system", ["lim", "simple", "club", "round-robin", "knockout"])
def test_a_system_without_acceleration_refuses_it(system):
    with pytest.raises(InputError, match="uses acceleration, but its system"):
        pair(event(8, acceleration="baku"), system)
