import pytest

from upfloat import InputError, TeamRules, check, dumps, forecast, loads, simulate

SYSTEMS = ["swiss-team", "olympiad", "olympiad-2010", "team-round-robin", "dutch", "knockout"]


def test_the_players_asked_for_are_teams_in_seeding_order():
    played = simulate(12, 4, 1, system="olympiad", team_rules=TeamRules(3))
    assert [len(team.players) for team in played.teams] == [4] * 12
    ratings = [entrant.rating for entrant in played.entrants.players]
    assert ratings == sorted(ratings, reverse=True)
    assert all(len(held.games) == 3 * len(held.matches) > 0 for held in played.rounds)
    reserves = {team.players[-1] for team in played.teams}
    assert any(game.white in reserves for held in played.rounds for game in held.games)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(3))
def test_a_varied_team_event_passes_the_checker_after_saving(system, seed):
    played = simulate(15 + seed, None, seed, system=system, team_rules=TeamRules(2 + seed))
    saved = loads(dumps(played))
    assert saved == played
    found = check(saved)
    assert (found.agrees, found.ranks) == (True, "agree")


def test_a_team_model_gives_a_team_event():
    model = simulate(14, 4, 2, team_rules=TeamRules(2, primary="game points"))
    again = simulate(None, None, 3, like=model)
    assert (len(again.teams), again.total_rounds) == (14, 4)
    assert (again.system, again.team_rules) == ("swiss-team", model.team_rules)
    assert again.rounds != model.rounds


def test_a_forecast_is_not_made_of_the_players_in_place_of_the_teams():
    with pytest.raises(InputError, match="team event"):
        forecast(simulate(8, 3, 1, system="olympiad").before_round(3))
