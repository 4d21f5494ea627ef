import json
import subprocess
import sys
from pathlib import Path

import pytest

import upfloat
from upfloat.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
LISTS = "--players players.txt --results results.txt"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("players.txt", "results.txt"):
        Path(name).write_bytes((EXAMPLES / name).read_bytes())
    return lambda command: (main(command.split()), *capsys.readouterr())


def test_the_example(run):
    status, out, err = run(f"pair {LISTS} --format typed")
    assert (status, out) == (0, "\nRound 3\nFay, Ana, \nDev, Eli, \nGus, Cara, \nBen, Hana, \n")
    assert err == (
        "Note: The simple system is used. To balance colours, choose the system club or dutch.\n"
    )


def test_a_bare_number(run):
    assert len(json.loads(run("pair --players 16 --format json")[1])["boards"]) == 8
    assert run("pair --players 1000000000")[0] == 4


@pytest.mark.parametrize("system", ["simple", "club", "dutch"])
def test_an_event_by_appending_and_filling_in(run, system):
    names = ["Novak, Ana", 'Robert "Bob" Lee', "José", "Dev", "Eli", "Fay", "Gus"]
    Path("players.txt").write_text("\n".join(names), "utf-8")
    results = ""
    for number in (1, 2, 3):
        Path("results.txt").write_text(results, "utf-8")
        status, out, _ = run(f"pair {LISTS} --system {system} --format typed")
        assert (status, out.split("\n")[1]) == (0, f"Round {number}")
        Path("results.txt").write_text(results + out, "utf-8")
        status, _, err = run(f"pair {LISTS} --system {system}")
        assert (status, err.count("has no result")) == (3, 3)
        results += out.replace(", \n", ", 0-1\n").rstrip()


def test_a_round_robin_prints_the_forfeits_of_a_withdrawn_player(run):
    Path("players.txt").write_text("Ana\nBen\nCara\nDev", "utf-8")
    results = "Ana, Dev, 1-0\nBen, Cara, draw\nDev, withdrawn"
    Path("results.txt").write_text(results, "utf-8")
    out = run(f"pair {LISTS} --system round-robin --format typed")[1]
    assert out == "\nRound 2\nAna, Ben, \nDev, Cara, -+\n"
    event = upfloat.loads_typed("Ana\nBen\nCara\nDev", results + out, system="round-robin")
    assert event.player(4).last_round == 1


def test_a_level_knockout_match_waits_for_a_line(run):
    Path("players.txt").write_text("Ana\nBen\nCara\nDev", "utf-8")
    results = "Ana, Dev, draw\nDev, Ana, draw\nBen, Cara, 1-0\n"
    Path("results.txt").write_text(results, "utf-8")
    assert "Ana, Dev, \n" in run(f"pair {LISTS} --system knockout --format typed")[1]
    Path("results.txt").write_text(results + "Dev, advances", "utf-8")
    assert "Ben, Dev, \n" in run(f"pair {LISTS} --system knockout --format typed")[1]


def test_pairings_saved_as_csv_are_a_results_sheet(run):
    run("pair --players 3 -o sheet.csv")
    event = upfloat.read_typed(3, "sheet.csv")
    assert event.round(1) == upfloat.Round(
        [upfloat.Game(1, 2)], [upfloat.Bye(3, "pairing-allocated")]
    )


def test_an_assumed_number_of_rounds_is_told_and_not_kept(run):
    _, out, err = run(f"pair {LISTS} --system dutch --save event.json")
    assert out.startswith("Round 3: ")
    assert "not to be the last round" in err
    assert upfloat.read("event.json").total_rounds is None
    _, out, err = run(f"pair {LISTS} --system dutch --rounds 3")
    assert out.startswith("Round 3 of 3: ")
    assert "not to be the last round" not in err


def test_acceleration_needs_the_true_number_of_rounds(run):
    status, _, err = run("pair --players 8 --system dutch --acceleration baku")
    assert status == 3
    assert "--rounds" in err


@pytest.mark.parametrize(
    "command", ["pair -o", "pair --format trf -o", "pair --save", "convert --format json -o"]
)
@pytest.mark.parametrize("name", ["players.txt", "results.txt"])
def test_the_lists_are_never_overwritten(run, command, name):
    status, _, err = run(f"{command} ./{name} {LISTS}")
    assert status == 3
    assert "one of your lists" in err
    assert Path(name).read_bytes() == (EXAMPLES / name).read_bytes()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("pair", "or a list of players with --players"),
        ("pair class.xlsx", "write: --players class.xlsx"),
        ("pair players.txt", "--players"),
        ("pair --results results.txt", "--results needs the list of players"),
        ("pair --players players.txt results.txt", "put --results before it"),
        ("pair --players - --results -", "Only one of"),
        ("pair --players 8 --system swis", "no pairing system 'swis'"),
        ("pair --players -3", "no players"),
    ],
)
def test_wrong_calls(run, command, message):
    status, _, err = run(command)
    assert status == 3
    assert message in err


def test_a_trf_is_paired_without_loading_the_typed_reader(run):
    run(f"convert {LISTS} --system dutch --rounds 5 -o event.trf")
    code = (
        "import sys; from upfloat.cli import main; status = main(['pair', 'event.trf']); "
        "sys.exit(status or 'upfloat.formats.typed' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
