"""A round robin whose games are not all played in their turn."""

import pytest

from upfloat import InputError, loads_typed, pair, standings

FOUR, FIVE = "A\nB\nC\nD", "A\nB\nC\nD\nE"


def typed(players, games, **options):
    lines = [", ".join(game.split()) for game in games.split(";")]
    return loads_typed(players, "\n".join(lines), **{"system": "round-robin"} | options)


def boards(event):
    pairing = pair(event)
    names = [event.player(player).name for board in pairing.boards for player in board[1:]]
    return pairing.round, "".join(names)


def test_a_postponed_game_skips_no_round_of_the_table():
    event = typed(FOUR, "A D 1-0; D C 1-0; A B 1-0; B C 0-1")
    assert boards(event) == (3, "BDCA")
    assert event.notes == (
        "Games played out of turn were put in their rounds of the Berger table.",
    )


def test_nor_in_a_double_round_robin():
    event = typed(FOUR, "A D 1-0; B D 1-0; C A 1-0; B C 1-0", cycles=2)
    assert boards(event) == (3, "DCAB")


def test_a_missing_game_keeps_the_standings_provisional():
    table = standings(typed(FOUR, "A D 1-0; B C 1-0; D C 1-0; B D 1-0; C A 1-0"))
    assert [(number, game.white, game.black) for number, game in table.open_games] == [(2, 1, 2)]


def test_games_in_any_order_add_no_rounds_to_koya():
    event = typed(FOUR, "A B 1-0; A C 1-0; A D 1-0; B C 1-0; B D 1-0; C D 1-0")
    assert [row.values for row in standings(event, "KS")] == [(1,), (0,), (0,), (0,)]


def test_nor_to_the_half_that_a_withdrawn_player_must_have_played():
    games = "B E 0-1; E C 1-0; A B 1-0; E withdrawn; C A 1-0; A D 1-0; B C 1-0; D B 1-0; C D 1-0"
    table = standings(typed(FIVE, games))
    assert {row.player.name: row.points for row in table} == {
        "A": 3,
        "C": 2,
        "D": 2,
        "E": 2,
        "B": 1,
    }


def test_a_typed_bye_is_a_rest():
    event = typed("A\nB\nC", "B C 1-0; A bye")
    assert (event.scores()[1], "sitting out a round" in event.notes[-1]) == (0, True)


def test_a_late_entry_is_refused_at_once():
    with pytest.raises(InputError, match="cannot take a late entry"):
        pair(typed(FIVE, "A D 1-0; B C 1-0"))
