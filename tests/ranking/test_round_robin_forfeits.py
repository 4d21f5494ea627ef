"""Forfeits in the tie-breaks that count a player's own games (C.07 15.2)."""

import pytest

from upfloat import Game, Player, Round, Tournament, standings


@pytest.mark.parametrize(
    ("system", "edition", "counted"),
    [("round-robin", "2026", 1), ("round-robin", "2024", 0), ("dutch", "2026", 0)],
)
def test_only_a_round_robins_forfeit_win_is_a_game(system, edition, counted):
    games = [Game(1, 4, "-+"), Game(2, 3, "+-")]
    event = Tournament(map(Player, range(1, 5)), [Round(games)], system=system)
    table = standings(event, ["WON", "BPG", "BWG"], edition=edition)
    assert {row.player.id: row.values for row in table} == {
        4: (counted, counted, counted),
        2: (counted, 0, 0),
        1: (0, 0, 0),
        3: (0, 0, 0),
    }
