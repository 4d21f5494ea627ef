import time

import pytest

from tests.ranking.charts import places, played
from upfloat import Game, Player, Round, Tournament, standings


@pytest.mark.parametrize("order", [1, -1])
def test_both_games_of_a_double_round_robin_count_in_either_order(order):
    rounds = ["Ann 1-0 Bo", "Bo 1-0 Ann"][::order]
    table = standings(played("Ann Bo", *rounds, system="round-robin"), "DE,TPN/R")
    assert places(table) == "1.Bo 2.Ann"
    assert [row.values[0] for row in table] == [0, 0]


def test_a_forfeit_is_an_encounter_only_if_asked():
    event = played("Ann Bo Cy", "Ann -+ Bo, Cy Z", "Ann 1-0 Cy, Bo Z")
    assert places(standings(event, "DE")) == "1.Ann 1.Bo 3.Cy"
    assert places(standings(event, "DE/P")) == "1.Bo 2.Ann 3.Cy"


def test_a_certain_leader_is_placed_though_not_all_have_met():
    event = played("Ann Bo Cy", "Cy 1-0 Ann, Bo F", "Cy 1-0 Bo, Ann F", "Ann F, Bo F, Cy Z")
    assert places(standings(event, "DE")) == "1.Cy 2.Ann 2.Bo"
    assert places(standings(event, "OTHER_PLAIN_DE")) == "1.Ann 1.Bo 1.Cy"


def test_plain_direct_encounter_decides_when_all_have_met():
    event = played("Ann Bo", "Ann 0-1 Bo", "Ann F, Bo Z")
    assert places(standings(event, "OTHER_PLAIN_DE")) == "1.Bo 2.Ann"


def test_a_huge_tied_group_takes_no_time_over_its_pairs():
    size = 20_000  # 200 million pairs
    draws = Round(Game(n, n + 1, "1/2-1/2") for n in range(0, size, 2))
    event = Tournament(map(Player, range(size)), [draws])
    start = time.process_time()
    assert {row.rank for row in standings(event, "DE")} == {1}
    assert time.process_time() - start < 3
