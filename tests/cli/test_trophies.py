import json

import pytest

import upfloat
from tests.wall_chart import event
from upfloat import Player
from upfloat.cli import main

PLAYERS = [
    Player(1, "Ann", club="Homeschool", grade="3"),
    Player(2, "Bo", club="Elm", grade="3"),
    Player(3, "Cy", club="Oak", grade="3"),
    Player(4, "Di", club="Oak"),
]
PLAYED = event(PLAYERS, "1 1-0 4, 2 1-0 3", "3 0-1 1, 2 1-0 4", "1 1-0 2, 4 0-1 3", total_rounds=3)


@pytest.fixture
def run(tmp_path, capsys):
    upfloat.write(PLAYED, tmp_path / "open.json")

    def output_of(*words):
        main([*words, str(tmp_path / "open.json")])
        written = capsys.readouterr()
        return written.out or written.err

    return output_of


def test_trophies_and_money_are_given_together(run):
    lists = "--prizes", "Overall: 1 trophy", "--prizes", "Overall: 50", "--one-trophy-each"
    lists += "--category", "each grade: medal", "--category", "teams: cup"
    answer = json.loads(run("prizes", *lists, "--leave-out", "homeschool", "--format", "json"))
    assert [own["winner"]["name"] for own in answer["trophies"]] == ["Ann", "Bo", "Elm"]
    assert [(own["name"], own["amount"]) for own in answer["awards"]] == [("Ann", 50)]
    assert "grade is not known: Di (4)" in " ".join(answer["notes"])


def test_a_misspelt_school_is_not_silently_left_in(run):
    told = run("standings", "--teams", "2", "--leave-out", "Homschool")
    assert "No player has the school or club 'Homschool'" in told


def test_standings_can_be_narrowed_to_a_school(run):
    rows = json.loads(run("standings", "--club", "oak", "--details", "--format", "json"))
    assert [(row["place"], row["rank"], row["grade"]) for row in rows["standings"]] == [
        (1, 3, "3"),
        (2, 4, None),
    ]
    assert "School or club: Oak" in run("print", "standings", "--club", "Oak")


def test_the_ceremony_is_printed_from_the_lowest_place_up(run):
    text = run("print", "awards", "--prizes", "Overall: 2 trophies")
    assert text.index("Bo") < text.index("Ann")
