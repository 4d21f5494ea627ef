import json

import pytest

import upfloat
from tests.team_chart import team_event
from upfloat.cli import main

ROUND_ONE = "1 3-1 3, 4 2-2 2, 5 U"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda command: (main(command.split()), *capsys.readouterr())


@pytest.fixture
def teams(run):
    upfloat.write(team_event(5, ROUND_ONE, roster=4, total_rounds=3), "teams.json")
    return run


def test_the_sheet_has_match_and_game_points(teams):
    status, sheet, _ = teams("pair teams.json --system olympiad")
    assert status == 0
    assert sheet.splitlines()[2].split()[:7] == [
        "Table",
        "No.",
        "White",
        "MP",
        "GP",
        "Result",
        "No.",
    ]
    assert "5 teams: 4 on 2 tables, 1 not playing." in sheet
    assert "White on boards 1 and 3." in sheet
    first = json.loads(teams("pair teams.json --format json")[1])["boards"][0]
    leader = first["black"] if first["black"]["id"] == 1 else first["white"]
    assert (leader["points"], leader["match_points"], leader["game_points"]) == (2, 2, 3)


@pytest.mark.parametrize("name", ["teams.json", "teams.trf"])
def test_a_saved_round_waits_for_its_results(teams, name):
    assert teams(f"pair teams.json --save {name}")[0] == 0
    assert len(upfloat.read(name).round(2).matches) == 2
    status, _, said = teams(f"pair {name}")
    assert (status, "Round 2:" in said, "Team 1 (1)" in said) == (3, True, True)
    assert teams(f"check {name}")[0] == 0


@pytest.mark.parametrize("scores", ["match", "game"])
def test_the_ranks_that_we_write_pass_the_check_while_matches_are_open(run, scores):
    upfloat.write(team_event(7, "1 3-1 4, 5 1-3 2, 3 2-2 6, 7 U", tiebreaks=["TPN"]), "new.json")
    assert run(f"pair new.json --team-scores {scores} --save new.trf")[0] == 0
    status, report, _ = run("check new.trf")
    assert (status, "Ranks: agree" in report) == (0, True)


def test_an_offer_at_a_dead_end_is_the_round_that_its_options_give(run):
    rounds = "1 3-1 3, 4 2-2 2", "2 1-3 1, 3 4-0 4", "4 2-2 1, 3 1-3 2"
    upfloat.write(team_event(4, *rounds, roster=4), "stuck.json")
    (offer,) = json.loads(run("pair stuck.json --format json")[1])["ways_on"]["pairings"]
    taken = run(f"pair stuck.json --format json {' '.join(offer['options'])}")[1]
    assert offer["pairing"]["boards"] == json.loads(taken)["boards"]


def test_teams_are_pinned_and_explained_by_name(teams):
    assert "pinned" in teams("pair teams.json --pin 1,5")[1]
    answer = teams("explain teams.json --player 1 --against 3")[1]
    assert "played each other in round 1" in " ".join(answer.split())
    assert "No team is called 'Owls'" in teams("explain teams.json --player Owls")[2]


@pytest.mark.parametrize("flag", ["--team", "--swiss-team", ""])
def test_the_engine_form_lists_teams(teams, flag):
    status, pairs, _ = teams(f"{flag} teams.json -p")
    assert (status, pairs.split()[0], pairs.split()[-2:]) == (0, "3", ["3", "0"])


def test_simulate_counts_teams(run):
    command = "simulate --system swiss-team --players 9 --rounds 3 --seed 1 --boards 6 -o t.trf"
    assert run(command)[0] == 0
    played = upfloat.read("t.trf")
    assert (len(played.teams), played.team_rules.boards) == (9, 6)
    assert run(command.replace("swiss-team", "dutch"))[0] == 3
