import csv
import json
from decimal import Decimal

import pytest

import upfloat
from tests.wall_chart import event
from upfloat import Player
from upfloat.cli import main

OPEN = event(
    [
        Player(1, "Novak, Ana", 2000, birth="2010"),
        Player(2, "Berg, Bo", 2100),
        Player(3, "Cruz, Cy", 1500),
        Player(4, "Dahl, Di", 2010),
    ],
    "1 1-0 2, 3 0-1 4",
    "3 = 1, 2 1-0 4",
    "1 0-1 4, 2 1-0 3",
    total_rounds=3,
    name="Spring Open",
    system="dutch",
)


def candidate(results):
    players = [Player(1, "Novak, Ana", 2450, "IM", "SLO")]
    players += [Player(n, f"Master {n}", 2440, "GM", ("GER", "FRA")[n % 2]) for n in range(2, 11)]
    return event(players, *(f"1 {result} {n}" for n, result in enumerate(results, 2)))


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, tournament, *words, status=0):
        path = tmp_path / "event.json"
        upfloat.write(tournament, path)
        assert main([command, str(path), *words]) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return run


def test_a_rating_change_is_explained(run):
    text = run("ratings", OPEN, "--player", "novak", "--k", "20")
    assert "Change: 20 (K) × (1.5 - 1.77) = -5.4, from 2000 to 1995." in text
    assert text.count("400-point rule") == 1
    assert "estimated" not in text


def test_k_is_marked_as_given_or_estimated(run):
    words = "--k", "Berg=10", "--date", "2026-01-01", "--format", "csv"
    rows = list(csv.DictReader(run("ratings", OPEN, *words).splitlines()))
    assert [(row["k"], row["k_source"]) for row in rows[:2]] == [
        ("40", "estimated"),
        ("10", "given"),
    ]


def test_one_players_k_holds_over_everyones(run):
    data = json.loads(run("ratings", OPEN, "--k", "2=10", "--k", "15", "--format", "json"))
    assert [player["k"] for player in data["players"]] == [15, 10, 15, 15]
    assert data["players"][0]["rounds"][1]["difference"] == 400


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ([], "in reach  a win against anyone"),
        ([], "or a draw against anyone rated 2382+"),
        (["*"], "in reach  a draw against Master 10 (10)"),
        (["="], "made    counts as 9 games"),
        (["0-1"], "Norms made: 0."),
    ],
)
def test_norms_before_and_after_the_last_round(run, last, words):
    assert words in run("norms", candidate(["1-0"] * 4 + ["="] * 4 + last))


def test_every_condition_is_shown_as_met_or_not(run):
    missed = candidate(["1-0"] * 3 + ["="] * 6)
    lines = [line.split() for line in run("norms", missed, "--player", "1").splitlines()]
    assert [line[-1] for line in lines if line and line[0].startswith("1.4.")].count("yes") == 8
    assert ["1.4.8", "performance", "2565", "at", "least", "2600", "NO"] in lines
    (norm,) = json.loads(run("norms", missed, "--player", "1", "--format", "json"))["norms"]
    assert [each["name"] for each in norm["conditions"] if not each["met"]] == ["performance"]


def test_the_prize_list(run):
    words = "--prizes", "€300, €125", "--method", "hort", "--tiebreaks", "DE"
    assert run("prizes", OPEN, *words, "--category", "U1800: 50,20") == (
        """\
Spring Open
Prizes: Those tied on points share the overall prizes by the Hort system.

Rank  No.  Name      Rating  Pts  Amount €  Prize
----  ---  --------  ------  ---  --------  --------------------
   1    2  Berg, Bo    2100  2.0    256.25  1st-2nd, shared by 2
   2    4  Dahl, Di    2010  2.0    168.75  1st-2nd, shared by 2
   4    3  Cruz, Cy    1500  0.5     50.00  U1800 1st

Not awarded, since no eligible player is left
Amount €  Prize
--------  ---------
   20.00  U1800 2nd

Prize fund € 495.00: 475.00 awarded, 20.00 not awarded.
U1800: rated 1799 or less; 1 eligible.
Ranked after round 3 by points, DE.
"""
    )


@pytest.mark.parametrize(
    ("form", "mark"),
    [("text", "PROVISIONAL"), ("csv", ",provisional"), ("json", '"provisional": true')],
)
def test_provisional_prizes_are_marked_in_every_format(run, form, mark):
    words = "--prizes", "100", "--after", "2", "--format", form
    assert "--provisional" in run("prizes", OPEN, *words, status=3)
    assert mark in run("prizes", OPEN, *words, "--provisional")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["ratings", "--k", "forty"], "--k 20"),
        (["ratings", "--k", "0"], "from 1 to 100"),
        (["ratings", "--player", "Novac"], "Did you mean"),
        (["norms", "--championship", "national"], "--host"),
        (["prizes"], "--prizes 500"),
        (["prizes", "--prizes", "1,000,500"], "semicolon"),
        (["prizes", "--prizes", "€100", "--extra", "women: $50"], "one currency"),
        (["prizes", "--prizes", "100", "--unit", "0"], "above 0"),
    ],
)
def test_bad_input_is_explained(run, words, message):
    assert message in run(words[0], OPEN, *words[1:], status=3)


@pytest.mark.parametrize("words", [["ratings"], ["norms"], ["prizes", "--prizes", "10"]])
def test_the_event_is_never_overwritten(run, tmp_path, words):
    run(words[0], OPEN, *words[1:], "-o", str(tmp_path / "event.json"), status=3)
    assert upfloat.read(tmp_path / "event.json") == OPEN


@pytest.mark.parametrize(
    "name", ["2005-fide-sample-frankfurt", "2018-madrid-vega", "2026-aeroflot-open"]
)
def test_real_opens(shared, run, name):
    real = upfloat.read(shared / "data" / "real-trf" / f"{name}.trf")
    words = "--prizes", "1000,700,3x100", "--category", "U2400: 250,50", "--method", "hort"
    text = run("prizes", real, *words, "--provisional", "--format", "csv")
    assert sum(Decimal(row["amount"]) for row in csv.DictReader(text.splitlines())) == 2300
    assert len(run("ratings", real, "--format", "csv").splitlines()) == len(real.players) + 1
    assert "Norms made: 0." in run("norms", real)


def test_an_unreadable_date_of_birth_is_not_called_missing(run):
    players = [OPEN.players[0]._replace(birth="01/05/10"), *OPEN.players[1:]]
    unclear, date = OPEN.replace(players=players), ("--date", "2026-01-01")
    text = " ".join(run("prizes", unclear, "--category", "U18: 50", *date).split())
    assert "Left out because their year of birth is not known: " in text
    assert "The date of birth '01/05/10' cannot be read." in text
    assert "'01/05/10'" in run("ratings", unclear, *date)
