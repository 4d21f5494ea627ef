import pytest

from tests.ranking.charts import places, played, values, withdrawn
from upfloat import standings

SIX = "A B C D E F"
START = ("A 0-1 F, B 1-0 E, C = D", "F 1-0 D, E 0-1 C, A 1-0 B")


def six(*rounds):
    return played(SIX, *START, *rounds, system="round-robin", total_rounds=5)


@pytest.mark.parametrize("name", ["round-robin", "double-round-robin", "BERGER_ROUNDROBIN_G3"])
def test_a_forfeit_is_an_ordinary_game_and_a_rest_is_nothing(name):
    event = played("A B C", "B +- C, A Z", "A 1-0 B", "C = A", system=name)
    assert standings(event).tiebreaks == ("DE", "WIN", "SB", "KS")
    assert values(event, "SB") == {"A": 1 + 0.25, "B": 0.5, "C": 0.75}
    assert values(event, "SB/C1")["A"] == 1


def test_buchholz_is_not_used():
    table = standings(six(), "BH")
    assert {row.values for row in table} == {(None,)}
    assert "does not apply to round robins" in table.notes[0]


def test_withdrawing_after_two_games_of_five_annuls_them():
    table = standings(withdrawn(six("B +- F, C = A, D = E"), "F", 2), "SB")
    assert places(table) == "1.C 2.A 3.D 4.B 5.E None.F"
    assert [row.points for row in table] == [2, 1.5, 1, 1, 0.5, 0]
    assert table[-1].values == (None,)
    assert "do not count for anybody" in table.notes[0]


def test_koyas_limit_goes_by_the_games_that_count_while_the_event_is_unfinished():
    """After three rounds all have rested or met E, so 2 points are possible and 1 is enough."""
    rounds = "B 1-0 E, C = D", "E -+ C, A 1-0 B", "C 1-0 A, D +- E"
    event = played("A B C D E", *rounds, system="round-robin", total_rounds=5)
    koya = values(withdrawn(event, "E", 1), "KS")
    assert koya == {"A": 0, "B": 0, "C": 1, "D": 0.5, "E": None}


def test_a_withdrawal_does_not_change_earlier_standings():
    assert None not in [row.rank for row in standings(withdrawn(six(), "F", 2), after=1)]


def test_after_three_games_of_five_they_stand_and_the_rest_are_forfeited():
    event = withdrawn(six("B 0-1 F, C = A, D = E", "F * E, A = D, B = C"), "F", 3)
    table = standings(event)
    assert {row.player.id: row.points for row in table if row.player.id in "EF"} == {
        "F": 3,
        "E": 1.5,
    }
    assert table.open_games == ()


def test_the_half_is_of_all_cycles():
    event = withdrawn(six("B 0-1 F, C = A, D = E"), "F", 3)
    assert standings(event)[0].player.id == "F"
    assert standings(event.replace(total_rounds=10))[-1].rank is None


def test_one_that_names_no_system_is_not_silently_ranked_as_a_swiss():
    event = played("A B C", "B = C", "A 1-0 B", "C = A")
    assert standings(event).notes[0].remedy.params == {"setting": "system", "set_to": "round-robin"}
    assert standings(event.replace(rounds=event.rounds[:2])).notes == ()


def test_the_forfeits_count_even_if_nobody_entered_them():
    event = withdrawn(six("B 0-1 F, C = A, D = E", "A = D, B = C", "D = B, E = A"), "F", 3)
    points = {row.player.id: row.points for row in standings(event)}
    assert (points["E"], points["C"], points["F"]) == (2, 3.5, 3)
