"""What a new School or Club event gives, with nothing typed but names."""

import random

import pytest

from upfloat import Result, pair
from upfloat.desk.setup import new_event, setup_rules


def played_out(tournament, rng):
    for number in range(1, tournament.total_rounds + 1):
        pairing = pair(tournament)
        outcomes = [Result.WHITE_WINS, Result.BLACK_WINS, Result.DRAW]
        results = {board.white: rng.choice(outcomes) for board in pairing.boards}
        tournament = tournament.with_pairing(pairing).with_results(number, results)
    return tournament


@pytest.mark.parametrize("preset", ["school", "club"])
@pytest.mark.parametrize("size", [3, 4, 5, 6, 7, 8, 11, 20])
def test_the_suggested_rounds_can_be_played_with_balanced_colours(preset, size):
    for seed in range(10):
        played = played_out(new_event.tournament_from_list(str(size), preset), random.Random(seed))
        games = [game for held in played.rounds for game in held.games]
        for player in played.players:
            own = [game for game in games if player.id in game[:2]]
            colours = "".join("W" if game.white == player.id else "B" for game in own)
            assert "WWW" not in colours
            assert "BBB" not in colours
            assert abs(colours.count("W") - colours.count("B")) <= 2


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_a_small_field_is_not_warned_about_the_suggested_rounds(size):
    tournament = new_event.tournament_from_list(str(size), "school")
    suggested = 3 if size < 5 else 4
    assert tournament.total_rounds == suggested
    assert setup_rules.may_run_out(tournament) is None
    assert pair(tournament).notes == ()
    assert setup_rules.may_run_out(tournament.replace(total_rounds=suggested + 1)) == suggested
