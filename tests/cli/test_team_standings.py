import json

import pytest

import upfloat
from tests.ranking.test_team_players import league, schools
from tests.ranking.test_teams import five
from tests.team_chart import team_event
from upfloat.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    def run(event, command, *words, code=0):
        upfloat.write(event, tmp_path / "event.json")
        assert main([command, str(tmp_path / "event.json"), *map(str, words)]) == code
        return capsys.readouterr()

    return run


def test_both_scores_are_shown_once(run):
    assert run(five(), "standings", "--tiebreaks", "BH:GP").out.splitlines()[2:5] == [
        "Rank  No.  Team    MP   GP  BH:GP",
        "----  ---  ------  --  ---  -----",
        "   1    1  Team 1   5  7.5   18.5",
    ]
    out = run(five(system="olympiad"), "standings").out
    assert "Rank  No.  Team    MP  S-Berger   GP  Opp. MP" in out
    assert "Tie-break rules: the Olympiad's own." in out


def test_programs_get_both_scores(run):
    out = run(five(), "standings", "--format", "csv", "--tiebreaks", "MPvGP,SSSC/K3").out
    assert out.splitlines()[::2][:2] == [
        "rank,number,name,points,match_points,game_points,MPvGP,SSSC/K3",
        "2,2,Team 2,3,3,7,7,10.67",
    ]
    [first, *_] = json.loads(run(five(), "crosstable", "--format", "json").out)["standings"]
    assert (first["match_points"], first["game_points"]) == (5, 7.5)
    assert [held["game_points"] for held in first["rounds"]] == [3, 2.5, 2]


def test_the_crosstable_has_the_game_points(run):
    assert "2  Team 2  1b1.0    3w+      H   3" in run(five(), "crosstable").out
    rounds = ("1 3-1 2", "2 2.5-1.5 1")
    event = team_event(2, *rounds, system="team-double-round-robin", total_rounds=2)
    assert "1  Team 1        x  3.0/1.5   2" in run(event, "crosstable").out


def test_a_teams_card_and_terms(run):
    out = run(five(), "card", "--player", "team 2").out
    assert "Rank 2 with 3 match points and 7 game points" in out
    assert "1 black 1 Team 1 5 loss 1 3 0 0" in " ".join(out.split())
    out = run(five(), "standings", "--player", 2, "--tiebreaks", "EMGSB").out
    assert "EMGSB = 23" in out
    assert "3 × 4; dummy: own score of 3" in out


def test_the_players_of_a_team_event(run):
    assert "Player 13  Team 1" in run(league(), "standings", "--individual").out
    assert "Player 13, no. 3" in run(league(), "card", "--individual", "--player", 3).out
    assert "add --individual" in run(league(), "card", "--player", "Player 13", code=3).err
    assert "Player 13" in run(league(), "ratings").out


def test_the_boards(run):
    out = run(league(), "standings", "--by-board", "performance", "--min-games", 2).out
    assert "Board 4" in out
    assert "A player needs at least 2 games to be ranked." in out
    assert run(league(), "standings", "--by-board", "--format", "csv").out.splitlines()[:2] == [
        "board,rank,number,name,rating,team,points,games,performance",
        "1,1,1,Player 11,2000,Team 1,1.5,2,1993",
    ]
    data = json.loads(run(league(), "standings", "--by-board", "--format", "json").out)
    assert (data["by"], data["standings"][0]["points"]) == ("points", 1.5)


def test_the_schools(run):
    out = run(schools(), "standings", "--teams", 2, "--tiebreaks", "WIN").out
    assert "1 Hill 4.0 4 Ann (3); Ed (1)" in " ".join(out.split())
    data = json.loads(run(schools(), "standings", "--teams", 2, "--format", "json").out)
    assert [it["name"] for it in data["standings"][1]["players"]] == ["Bo", "Cy"]


def test_prizes_name_the_teams(run):
    out = run(five(), "prizes", "--prizes", "100,50").out
    assert "Those tied on match points share" in out
    assert "Team 3 3 25" in " ".join(out.split())


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("--min-games 3", "Add --by-board"),
        ("--by-board --tiebreaks BH", "--tiebreaks does not go with --by-board"),
        ("--teams 2 --player 1", "--player does not go with --teams"),
        ("--teams 2", "The option is --individual."),
        ("--by-board rating", "points or performance"),
    ],
)
def test_options_that_do_not_fit_are_refused(run, words, problem):
    assert problem in run(league(), "standings", *words.split(), code=3).err
