import json

import pytest

import upfloat
from tests.ranking.charts import mixed, played
from upfloat.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, *words, event=None, code=0):
        upfloat.write(event or mixed(name="Autumn Open"), tmp_path / "event.trf")
        assert main([command, str(tmp_path / "event.trf"), *map(str, words)]) == code
        return capsys.readouterr()

    return run


def test_standings_as_text(run):
    assert run("standings", "--tiebreaks", "DE,BH/C1,SB").out == (
        "Autumn Open\n"
        "Final standings after round 3 of 3\n"
        "\n"
        "Rank  No.  Name  Rating  Pts  DE  BH/C1    SB\n"
        "----  ---  ----  ------  ---  --  -----  ----\n"
        "   1    1  Ann     2000  3.0   -    3.5  5.00\n"
        "   2    2  Bo      1900  2.0   -    4.5  2.50\n"
        "   3    3  Cy      1800  1.5   -    2.5  2.00\n"
        "   4    5  Ed      1601  1.0   -    4.0  1.00\n"
        "   5    4  Di      1700  1.0   -    3.5  1.25\n"
        "\n"
        "DE     Direct encounter (C.07 6)\n"
        "BH/C1  Buchholz, without the lowest (C.07 8.1)\n"
        "SB     Sonneborn-Berger (C.07 9.1)\n"
        "Tie-break rules: FIDE C.07 of March 2026.\n"
    )


def test_club_tie_breaks_are_not_passed_off_as_fide(run):
    said = run("standings", "--tiebreaks", "OTHER_PLAIN_BH,WIN").out
    assert said.endswith("Plain club tie-breaks, with WIN from FIDE C.07 of March 2026.\n")


def test_the_csv_header_has_the_descriptors_as_given_and_the_edition_is_named(run):
    said = run("standings", "--tiebreaks", "DE,aob,DE", "--format", "csv", "--edition", "2024")
    assert said.out.splitlines()[:2] == ["rank,number,name,points,DE,aob,DE", "1,1,Ann,3,0,5.5,0"]
    assert "August 2024" in said.err


def test_a_name_is_not_run_as_a_formula_and_results_need_no_guard(run):
    event = played("=Ann Bo", "=Ann +- Bo")
    lines = run("crosstable", "--format", "csv", "--tiebreaks", "", event=event).out.splitlines()
    assert lines == ["rank,number,name,rating,round_1,points", "1,1,'=Ann,,2w+,1", "2,2,Bo,,1b-,0"]


def test_open_games_are_named_in_every_format(run):
    event = played("Ann Bo Cy Di", "Ann * Bo, Cy 1-0 Di", total_rounds=1)
    text = run("standings", event=event).out
    assert text.startswith("Provisional standings")
    assert "1 (Ann) against 2 (Bo) is open" in text
    assert "is open" in run("standings", "--format", "csv", event=event).err
    data = json.loads(run("standings", "--format", "json", event=event).out)
    assert (data["provisional"], data["open_games"]) == (
        True,
        [{"round": 1, "white": 1, "black": 2}],
    )


def test_a_value_opens_into_its_terms(run):
    text = run("standings", "--tiebreaks", "BH/C1,TPN", "--player", "ann").out
    assert "BH/C1 = 3.5: Buchholz" in text
    assert "1.5  cut  has 1, but 1.5 with unplayed rounds as draws" in text
    assert "dummy: own score of 3, capped at a draw a round" in text
    assert "TPN = 1" in text
    data = json.loads(run("standings", "--player", "1", "--format", "json").out)
    assert [term["cut"] for term in data["player"]["workings"][0]["terms"]] == [False, True, False]


def test_a_round_robin_has_a_column_for_each_opponent(run):
    event = played("Ann Bo", "Ann 0-1 Bo", "Bo = Ann")
    text = run("crosstable", "--system", "round-robin", "--tiebreaks", "", event=event).out
    assert "Rank  No.  Name   2   1  Pts\n" in text
    assert "   1    2  Bo     x  1=  1.5\n" in text


def test_a_card_has_every_round(run):
    assert run("card", "--player", "di", "--format", "csv").out.splitlines()[1:] == [
        "1,black,3,Cy,1800,1.5,draw,0.5,0.5",
        "2,,,,,,half-point bye,0.5,1",
        "3,white,2,Bo,1900,2,loss,0,1",
    ]
    assert "Rank 5 with 1 point\n" in run("card", "--player", "4").out


@pytest.mark.parametrize("words", [["standings"], ["crosstable"], ["card", "--player", "1"]])
class TestEveryCommand:
    def test_the_suffix_chooses_the_format(self, run, words, tmp_path):
        run(*words, "--after", 2, "-o", tmp_path / "out.json")
        assert json.loads((tmp_path / "out.json").read_text("utf-8"))["after"] == 2

    def test_the_input_is_never_overwritten(self, run, words, tmp_path):
        assert "would lose" in run(*words, "-o", tmp_path / "event.trf", code=3).err
        assert upfloat.read(tmp_path / "event.trf").rounds_paired == 3

    def test_an_event_that_has_not_begun(self, run, words):
        assert "before round 1" in run(*words, event=played("Ann Bo")).out


def test_a_rest_round_is_called_one(run):
    event = played("Ann Bo Cy", "Bo 1-0 Cy", system="round-robin")
    assert " rests " in run("card", "--player", "Ann", event=event).out
    assert " rests " in run("standings", "--player", "Ann", "--tiebreaks", "PS", event=event).out


def test_a_knockout_is_not_said_to_go_by_points(run):
    event = played("Ann Bo", "Ann 1-0 Bo", system="knockout")
    how = (
        "A knockout ranks the players by how far they went, not by points.\n"
        "Those who went equally far share a rank.\n"
    )
    assert run("standings", event=event).out.endswith(f" 0\n\n{how}")
    assert "are ranked by WIN." in run("standings", "--tiebreaks", "WIN", event=event).out
    prizes = run("prizes", "--prizes", "10", event=event).out
    assert prizes.startswith("Prizes: Those of the same rank share")
    assert prizes.endswith(f"Ranked after round 1.\n{how}")


@pytest.mark.parametrize("command", ["card", "standings", "ratings", "norms"])
@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("event.trf --players Ann", "--player 'Ann'"),
        ("event.trf --players 3", "--player '3'"),
        ("--players list.txt --players Ann", "--player 'Ann'"),
        ("--player list.txt --results games.txt", "--players list.txt"),
    ],
)
def test_player_and_players_are_told_apart(capsys, command, words, advice):
    assert main([command, *words.split()]) == 3
    assert f"write: {advice}" in capsys.readouterr().err


def test_a_card_needs_a_player(run):
    assert "whose card it is with --player" in run("card", code=3).err
