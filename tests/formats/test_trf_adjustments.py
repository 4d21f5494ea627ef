"""Bonuses and penalties that do not fit the four columns of a record 299."""

from fractions import Fraction

import pytest

from upfloat import Player, Team, TeamRules, Tournament
from upfloat.formats import dumps, loads
from upfloat.formats.trf.columns import exact_points_texts
from upfloat.model import Adjustment, TeamAdjustment
from upfloat.model.limits import MOST_POINTS

PLAYERS = [Player(number, f"Player {number}") for number in range(1, 5)]
AMOUNTS = [Fraction(text) for text in ("-12.5", "-0.25", "0.125", "-0.001", "12.75", "-99.999")]


def without_comments(text):
    return "\n".join(line for line in text.splitlines() if not line.startswith("###"))


def test_every_amount_is_written_exactly_in_values_of_four_columns():
    thousandths = [*range(-1100, 1100), *range(-1000 * MOST_POINTS, 1000 * MOST_POINTS, 997)]
    for amount in (Fraction(count, 1000) for count in (*thousandths, 1000 * MOST_POINTS)):
        texts = exact_points_texts(amount)
        assert sum(map(Fraction, texts)) == amount
        assert {len(text) for text in texts} == {4}


@pytest.mark.parametrize("amount", AMOUNTS, ids=str)
def test_the_records_alone_give_a_player_the_exact_points(amount):
    event = Tournament(PLAYERS, adjustments=[Adjustment(2, amount, 0)])
    text = dumps(event, "trf")
    assert loads(text) == event
    assert loads(without_comments(text)).scores()[2] == amount


@pytest.mark.parametrize("amount", AMOUNTS, ids=str)
def test_the_records_alone_give_a_team_the_exact_points(amount):
    event = Tournament(
        PLAYERS,
        teams=[Team(1, "Lions", (1, 2)), Team(2, "Bears", (3, 4))],
        team_rules=TeamRules(2),
        team_adjustments=[TeamAdjustment(1, amount, 1, 0), TeamAdjustment(2, -1, amount, 0)],
    )
    text = dumps(event, "trf")
    assert loads(text) == event
    assert loads(without_comments(text)).team_scores(0) == {1: (amount, 1), 2: (-1, amount)}
