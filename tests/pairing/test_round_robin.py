from collections import Counter

import pytest
from gacrux.berger import bergertables

from tests.wall_chart import event, shown
from upfloat import Game, InputError, Player, dumps, loads, pair
from upfloat.schedules.berger import berger_round, table_rounds


def schedule(players, system="round-robin", rounds=None, **settings):
    position = event(players, total_rounds=rounds, system=system, **settings)
    while True:
        try:
            pairing = pair(position)
        except InputError:
            return
        yield pairing
        position = position.with_pairing(pairing)  # no results: they never change the schedule


def test_six_players():
    assert list(map(shown, schedule(6))) == [
        "1-6 2-5 3-4",
        "6-4 5-3 1-2",
        "2-6 3-1 4-5",
        "6-5 1-4 2-3",
        "3-6 4-2 5-1",
    ]


@pytest.mark.parametrize("places", range(4, 32, 2))
def test_the_tables_equal_those_of_gacrux(places):
    theirs = bergertables(places)["pairing"]
    for number in range(1, places):
        boards = [(board["white"], board["black"]) for board in theirs[number].values()]
        assert berger_round(places, number) == boards


def test_the_odd_player_rests_and_scores_nothing():
    rounds = list(schedule(3))
    assert [(shown(r), r.idle[0][0]) for r in rounds] == [("2-3", 1), ("1-2", 3), ("3-1", 2)]
    assert event(3).with_pairing(rounds[0]).scores()[1] == 0


@pytest.mark.parametrize(("system", "rounds"), [("double-round-robin", None), ("round-robin", 6)])
def test_a_double_swaps_the_last_two_rounds_of_its_first_cycle(system, rounds):
    boards = " | ".join(map(shown, schedule(4, system, rounds)))
    assert boards == "1-4 2-3 | 2-4 3-1 | 4-3 1-2 | 4-1 3-2 | 3-4 2-1 | 4-2 1-3"


def test_unless_the_plain_tables_are_asked_for():
    boards = list(map(shown, schedule(4, "berger-round-robin", 6)))
    assert boards[:4] == ["1-4 2-3", "4-3 1-2", "2-4 3-1", "4-1 3-2"]


@pytest.mark.parametrize("players", [2, 3, 7, 10])
def test_in_four_cycles_everyone_has_white_twice_against_everyone(players):
    rounds = schedule(players, rounds=4 * (players - 1 + players % 2), lots=5)
    games = Counter((board.white, board.black) for r in rounds for board in r.boards)
    assert (len(games), set(games.values())) == (players * (players - 1), {2})


def test_a_withdrawn_player_forfeits_and_the_schedule_stands():
    players = [Player(1), Player(2), Player(3, last_round=1), Player(4)]
    position = event(players, "1 = 4, 2 = 3", system="round-robin", total_rounds=None)
    pairing = pair(position)
    assert (shown(pairing), pairing.forfeits) == ("1-2", (Game(4, 3, "+-"),))
    assert position.with_pairing(pairing).round(2).games == (Game(1, 2), Game(4, 3, "+-"))


def test_games_from_another_schedule_are_not_repeated():
    with pytest.raises(
        InputError, match="met in round 1, but the Berger table has that game in round 2"
    ):
        pair(event(4, "1 = 2, 3 = 4", total_rounds=None), "round-robin")


@pytest.mark.parametrize(
    ("code", "rounds"), [("BERGER_DOUBLEROUNDROBIN", 6), ("BERGER_ROUNDROBIN_G3", 9)]
)
def test_a_trf_code_gives_the_cycles(code, rounds):
    read = loads(f"192 {code}\n{dumps(event(4, total_rounds=None))}")
    assert (read.system, read.total_rounds) == ("berger-round-robin", rounds)
    assert f"192 BERGER_ROUNDROBIN_G{rounds // 3}" in dumps(read)


@pytest.mark.parametrize("cycles", [1, 2, 3])
@pytest.mark.parametrize("players", range(2, 10))
def test_each_game_is_traced_back_to_its_round(players, cycles):
    rounds = cycles * (players - 1 + players % 2)
    position = event(players, system="round-robin", total_rounds=rounds, lots=players)
    for _ in range(rounds):
        position = position.with_pairing(pair(position))
    assert {(was, due) for was, _, due in table_rounds(position)} == {
        (number, number) for number in range(1, rounds + 1)
    }
