import pytest

from tests.wall_chart import event, shown
from upfloat import Advance, InputError, Player, pair, standings
from upfloat.pairing import idle


def knockout(players, *rounds, **settings):
    return event(players, *rounds, system="knockout", total_rounds=None, **settings)


def test_eight_seeds():
    assert shown(pair(knockout(8))) == "1-8 4-5 2-7 3-6"


@pytest.mark.parametrize("players", [2, 5, 16, 37])
def test_with_no_upsets_the_seeds_of_a_match_add_up_to_the_places_left_plus_one(players):
    position, places = knockout(players), 1 << (players - 1).bit_length()
    while places > 1:
        pairing = pair(position)
        assert {board.white + board.black for board in pairing.boards} == {places + 1}
        assert len(pairing.boards) == min(players, places) - places // 2
        results = {board.white: "1-0" for board in pairing.boards}
        position = position.with_pairing(pairing).with_results(pairing.round, results)
        places //= 2
    with pytest.raises(InputError, match=r"over: Player 1 \(1\) has won"):
        pair(position)


def test_empty_places_are_byes_for_the_top_seeds():
    pairing = pair(knockout(6))
    assert (shown(pairing), [player for player, _ in pairing.idle]) == ("4-5 3-6", [1, 2])


def test_a_level_match_waits_for_a_further_game_or_a_word():
    level = "1 = 4, 2 0-1 3"
    waiting = pair(knockout(4, level))
    assert (shown(waiting), dict(waiting.idle)) == ("4-1", {2: "knocked out", 3: "is through"})
    assert shown(pair(knockout(4, level, "4 1-0 1"))) == "3-4"
    assert shown(pair(knockout(4, level, advances=[Advance(1, 1)]))) == "1-3"


def test_a_match_is_all_the_games_between_its_players():
    assert shown(pair(knockout(4, "1 0-1 4, 2 1-0 3", "4 0-1 1, 3 = 2", "1 1-0 4"))) == "1-2"


def test_the_losing_semi_finalists_may_play_for_third_place():
    semi_finals = "1 1-0 4, 2 1-0 3"
    assert "Player 3 (3) and Player 4 (4) may play" in pair(knockout(4, semi_finals)).notes[-1]
    assert shown(pair(knockout(4, semi_finals, "3 1-0 4"))) == "1-2"


def test_a_withdrawal_lets_the_opponent_through():
    players = [Player(1, last_round=1), *map(Player, range(2, 9))]
    pairing = pair(knockout(players, "1 1-0 8, 4 1-0 5, 2 1-0 7, 3 1-0 6"))
    assert (shown(pairing), dict(pairing.idle)[4]) == ("2-3", "goes on without a match")


def test_a_game_outside_the_bracket_is_an_error():
    with pytest.raises(InputError, match=r"Player 1 \(1\) and Player 2 \(2\) do not meet"):
        pair(knockout(4, "1 1-0 2"))
    with pytest.raises(InputError, match="do not meet in the bracket"):
        standings(knockout(4, "1 1-0 2"))


def test_a_level_match_for_third_place_is_played_on():
    assert shown(pair(knockout(4, "1 1-0 4, 2 1-0 3", "1 1-0 2, 3 = 4"))) == "4-3"


def test_standings_go_by_how_far_each_player_went():
    def ranks(*rounds):
        return [(row.rank, row.player.id) for row in standings(knockout(6, *rounds))]

    first, semi_finals = "4 1-0 5, 3 0-1 6", "1 1-0 4, 2 0-1 6"
    assert ranks(first) == [(1, 1), (1, 2), (1, 4), (1, 6), (5, 3), (5, 5)]
    assert ranks(first, semi_finals, "1 1-0 6")[:4] == [(1, 1), (2, 6), (3, 2), (3, 4)]
    assert ranks(first, semi_finals, "1 1-0 6, 2 1-0 4")[:4] == [(1, 1), (2, 6), (3, 2), (4, 4)]


@pytest.mark.parametrize("leaving", [(3,), (4,), (3, 4)])
def test_beaten_semi_finalists_who_go_home_share_third_place_unless_they_played_for_it(leaving):
    def ranks(last_round, final):
        players = [
            Player(seed, last_round=last_round if seed in leaving else None) for seed in range(1, 5)
        ]
        table = standings(knockout(players, "1 1-0 4, 2 1-0 3", final))
        return {row.player.id: row.rank for row in table}

    assert ranks(1, "1 1-0 2") == {1: 1, 2: 2, 3: 3, 4: 3}
    assert ranks(2, "1 1-0 2, 3 0-1 4") == {1: 1, 2: 2, 4: 3, 3: 4}


def test_a_walkover_stands_when_its_winner_withdraws_later():
    players = [Player(1), Player(2, last_round=1), Player(3, last_round=2), Player(4)]
    played = knockout(players, "1 1-0 4, 2 = 3", "1 1-0 3")
    assert [row.player.id for row in standings(played)[:2]] == [1, 3]


def test_a_reason_for_having_no_game_has_a_code_even_when_stored_as_text():
    [(_player, reason)] = pair(event(3, system="knockout")).idle
    assert idle.code_of(reason) == idle.code_of("goes on without a match") == idle.WALKOVER.code
    assert idle.code_of("something else") == ""
