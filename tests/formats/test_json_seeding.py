"""Where a player goes who is added to the plain data of a tournament."""

import pytest

import upfloat
from upfloat import Player, Tournament


def with_a_newcomer(event):
    data = upfloat.to_dict(event)
    assert upfloat.from_dict(data) == event
    data["players"].append({"name": "New", "rating": 2600})
    return [player.id for player in upfloat.from_dict(data).players]


def field(system="dutch", **ratings):
    players = [Player(name, name, rating) for name, rating in ratings.items()]
    return Tournament(players, total_rounds=3, system=system, initial_colour="white")


@pytest.mark.parametrize(
    "ratings",
    [
        {"Ana": 2700, "Bo": 1900, "Cy": 1800},
        {"Ana": 2700, "Zed": 1900, "Bo": 1900, "Yan": None, "Cy": None},
    ],
)
def test_before_round_1_a_new_player_is_seeded_by_rating_and_equals_keep_their_order(ratings):
    first, *others = ratings
    assert with_a_newcomer(field(**ratings)) == [first, "New", *others]


def test_a_rated_player_leads_an_unrated_field():
    assert with_a_newcomer(field(Zed=None, Ana=None)) == ["New", "Zed", "Ana"]


def test_an_order_that_was_fixed_on_purpose_stays():
    assert with_a_newcomer(field(Ana=1500, Bo=1900)) == ["Ana", "Bo", "New"]
    assert with_a_newcomer(field("simple", Ana=1900, Bo=1500)) == ["Ana", "Bo", "New"]


def test_the_order_stays_once_a_round_is_paired():
    event = field(Ana=1900, Bo=1500)
    assert with_a_newcomer(event.with_pairing(upfloat.pair(event))) == ["Ana", "Bo", "New"]
