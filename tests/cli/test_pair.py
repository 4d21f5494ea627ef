import csv
import io
import json
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import upfloat
from tests.wall_chart import event
from upfloat import Player
from upfloat.analysis import planning
from upfloat.cli import commands, main

ROOT = Path(__file__).parents[2]
TRIANGLES = ("1 = 4, 5 = 2, 3 = 6", "5 = 1, 2 = 6, 4 = 3", "1 = 6, 4 = 2, 3 = 5")
BOARDS = "6\n3 5\n4 2\n11 1\n8 6\n12 10\n7 0\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command beside open.trf, which is the example or else the event given."""
    monkeypatch.chdir(tmp_path)
    Path("open.trf").write_bytes((ROOT / "examples/harbour-open.trf").read_bytes())

    def run(command, tournament=None):
        if tournament is not None:
            upfloat.write(tournament, "open.trf")
        return main(command.split()), *capsys.readouterr()

    return run


def test_the_wall_sheet_accounts_for_everyone(run):
    players = [
        Player(1, "Ann", 2000),
        Player(2, "王小明"),
        Player(3, "Cy", last_round=1),
        Player(4, "Di", first_round=4),
        Player(5, "Ed"),
        Player(6, "Flo"),
        Player(7, "Gil"),
    ]
    position = event(players, "1 1-0 5, 6 = 2, 3 0-1 7", "5 H, 6 Z", name="Club", total_rounds=5)
    assert run("pair open.trf", position) == (
        0,
        "Club\n"
        "Round 2 of 5: FIDE Dutch system, 2026 rules\n"
        "\n"
        "Board  No.  White  Pts  Result  No.  Black  Rating  Pts\n"
        "-----  ---  -----  ---  ------  ---  -----  ------  ---\n"
        "    1    7  Gil    1.0            1  Ann      2000  1.0\n"
        "\n"
        "Not playing\n"
        "No.  Name    Pts  Why\n"
        "---  ------  ---  ---------------------\n"
        "  2  王小明  0.5  pairing-allocated bye\n"
        "  3  Cy      0.0  withdrawn\n"
        "  4  Di      0.0  enters in round 4\n"
        "  5  Ed      0.0  half-point bye\n"
        "  6  Flo     0.5  absent\n"
        "\n"
        "7 players: 2 on 1 board, 5 not playing.\n",
        "",
    )


def test_json_has_the_promised_keys(run):
    answer = json.loads(run("pair open.trf --format json")[1])
    assert (answer["system"], answer["round"], len(answer["boards"])) == ("dutch-2026", 4, 5)
    first = answer["boards"][0]
    assert (first["board"], first["white"]["number"], first["black"]["name"]) == (
        1,
        3,
        "Nair, Meera",
    )
    assert (answer["bye"]["number"], answer["not_paired"][0]["reason"]) == (7, "half-point bye")
    assert json.loads(run("pair open.trf --format json", event(2))[1])["bye"] is None


def test_a_name_stays_text_in_a_spreadsheet(run):
    names = ["=1+1", '@x, "y"', "-2", "+cmd"]
    position = event([Player(number, name) for number, name in enumerate(names, 1)])
    assert run("pair open.trf -o round.csv", position)[:2] == (0, "")
    rows = list(csv.DictReader(io.StringIO(Path("round.csv").read_text("utf-8-sig"))))
    assert [(row["white_name"], row["black_name"]) for row in rows] == [
        ("'=1+1", "'-2"),
        ("'+cmd", '\'@x, "y"'),
    ]


@pytest.mark.parametrize(
    "option", ["-o next.trf", "-o next.trfx", "--save next.json", "--save open.trf"]
)
def test_the_new_round_is_saved_and_not_paired_again(run, option):
    before = upfloat.read("open.trf")
    assert run(f"pair open.trf {option}")[0] == 0
    saved = option.split()[1]
    assert upfloat.read(saved) == before.with_pairing(upfloat.pair(before))
    content = Path(saved).read_bytes()
    status, _, said = run(f"pair {saved} --save {saved}")
    assert (status, Path(saved).read_bytes()) == (3, content)
    assert "Round 4: Lindström, Maja (3) against Nair, Meera (5) has no result" in said
    assert "Round 5 of 5" in run(f"pair {saved} --adjourn")[1]


@pytest.mark.parametrize(
    "command",
    [
        "pair open.trf --format text -o ./open.trf",
        "pair open.trf --format json -o new.json --save new.json",
        "--dutch open.trf -p open.trf",
    ],
)
def test_a_list_of_boards_never_replaces_the_event(run, command):
    content = Path("open.trf").read_bytes()
    status, _, said = run(command)
    assert (status, Path("open.trf").read_bytes()) == (3, content)
    assert "would lose its results" in said


def test_options_override_the_file(run):
    position = event(10, total_rounds=None)
    status, _, said = run("--dutch open.trf -p", position)
    assert (status, "--rounds" in said) == (3, True)
    options = "--rounds 9 --initial-colour BLACK --acceleration baku"
    assert run(f"--dutch open.trf -p {options}")[1] == "5\n4 1\n2 5\n6 3\n9 7\n8 10\n"


def test_the_engine_form_puts_a_bare_name_beside_the_input(run):
    assert run("--dutch open.trf -p") == (0, BOARDS, "")
    os.mkdir("event")
    os.rename("open.trf", "event/open.trf")
    assert run("--dutch-2026 event/open.trf -p pairs") == (0, "", "")
    assert Path("event/pairs").read_text("utf-8") == BOARDS


def test_no_pairing_leaves_the_event_and_an_empty_answer(run):
    status, out, said = run("pair open.trf --save open.trf", event(6, *TRIANGLES))
    assert (status, out, upfloat.read("open.trf").rounds_paired) == (1, "", 3)
    assert "Player 2 (2) and Player 3 (3) can meet only each other" in said
    assert "(C1)" in said
    assert (run("--dutch open.trf -p pairs")[0], Path("pairs").read_text("utf-8")) == (1, "")


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("pair open.trf --format pdf", 3, "invalid choice"),
        ("pair open.trf --system dubious", 3, "no pairing system 'dubious'"),
        ("pair open.trf --rounds 3", 3, "has been paired already"),
        ("standings open.trf --system round-robbin", 3, "no pairing system"),
        ("pair open.trf --cycles 2", 3, "Only a round robin has cycles"),
        ("pair open.trf --lots 2", 3, "--lots is for"),
        ("pear open.trf", 3, "Did you mean pair? See: upfloat --help"),
        ("--dutch open.trf", 3, "-p"),
        ("pair open.trf --rounds 1000", 4, "limit is 999"),
        ("simulate --players 10000 --rounds 9 --seed 1 -o big.trf", 4, "at most 9,999"),
        ("simulate --players 1 --rounds 9 --seed 1 -o one.trf", 3, "whole number of 2 or more"),
        ("simulate --players 4 --rounds 9 --seed 1 -o four.trf", 1, "No valid pairing"),
        ("pair open.trf --save -", 3, "--save needs the name of a file"),
        ("pair open.trf --save nowhere/next.trf", 5, "next.trf"),
        ("pair open.trf -o folder/", 5, "folder/"),
        ("pair nothing.trf", 5, "nothing.trf"),
        ("pair open.trf -o nowhere/round.txt", 5, "round.txt"),
    ],
)
def test_each_kind_of_failure_has_its_exit_code(run, command, status, said):
    got = run(command)
    assert (got[0], got[1], os.listdir()) == (status, "", ["open.trf"])
    assert said in got[2]


def test_a_contradiction_names_the_line_and_leaves_no_answer(run):
    text = Path("open.trf").read_text("utf-8").replace("7 w 1     4 b 0", "7 w 1     4 b 1")
    Path("open.trf").write_text(text, "utf-8")
    status, _, said = run("--dutch open.trf -p pairs")
    assert (status, os.listdir()) == (3, ["open.trf"])
    assert "Line 14: In round 2, Ferreira, Tiago (4)" in said
    assert "Correct one result" in said


def test_closed_streams_change_no_answer(run, monkeypatch):
    upfloat.write(event(2, total_rounds=1, initial_colour=None), "open.trf")
    monkeypatch.setattr(sys, "stderr", None)
    assert run("--dutch open.trf -p")[:2] == (0, "1\n1 2\n")
    monkeypatch.setattr(sys, "stdin", None)
    assert run("--dutch - -p")[:2] == (5, "")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("092 Individual: Swiss-System (Lim)", "and is used"),
        ("013 Lions    1    2", "was kept, but"),
    ],
)
def test_what_is_made_of_another_kind_of_event_is_said(run, line, said):
    Path("open.trf").write_text(
        f"{line}\n{upfloat.dumps(event(2, total_rounds=1))}", newline="", encoding="utf-8"
    )
    assert said in run("pair open.trf")[2]


@pytest.mark.parametrize(("name", "start"), [("round.pdf", b"%PDF"), ("round.xlsx", b"PK")])
def test_the_sheet_has_the_form_of_its_suffix(run, name, start):
    assert run(f"pair open.trf -o {name}")[0] == 0
    assert Path(name).read_bytes().startswith(start)


def test_the_help_lists_every_command_and_each_has_its_own(capsys):
    assert main([]) == 0
    listed = re.findall(r"^  ([a-z][a-z-]+)  +[a-z]", capsys.readouterr().out, re.MULTILINE)
    modules = {it.name.replace("_", "-") for it in pkgutil.iter_modules(commands.__path__)}
    assert sorted(listed) == sorted(modules)
    manual = (ROOT / "docs/command-line.md").read_text("utf-8")
    for name in listed:
        with pytest.raises(SystemExit, match="0"):
            main([name, "--help"])
        assert capsys.readouterr().out.startswith(f"usage: upfloat {name} ")
        assert f"`{name}" in manual


def test_a_fault_of_ours_is_told_apart(run, monkeypatch):
    monkeypatch.setattr(planning, "pair", lambda *_, **__: 1 // 0)
    status, _, said = run("pair open.trf")
    assert (status, "A fault in Upfloat itself" in said, "Traceback" in said) == (2, True, False)


def test_simulate_repeats_itself_and_shows_progress_on_a_terminal(run, monkeypatch):
    command = "simulate --players 21 --rounds 5 --seed 7 -o"
    assert run(f"{command} one.trf") == (0, "", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Played 3 of 5 rounds" in run(f"{command} two.trf")[2]
    assert Path("one.trf").read_bytes() == Path("two.trf").read_bytes()
    assert upfloat.read("one.trf") == upfloat.simulate(21, 5, 7)


def test_cycles_and_lots(run):
    upfloat.write(event(4, "1 = 4, 2 = 3", total_rounds=None), "open.trf")
    assert run("--round-robin open.trf -p")[1] == "2\n4 3\n1 2\n"
    assert run("--round-robin open.trf -p --cycles 2")[1] == "2\n2 4\n3 1\n"
    assert run("pair --players 8 --system club --lots 1 --save drawn.trf")[0] == 0
    drawn = upfloat.read("drawn.trf")
    assert (drawn.lots, drawn.round(1).games[0][:2]) == (1, (1, 7))


def test_rounds(run):
    assert "at least 4 rounds for a clear leader; the usual number is 5." in run("rounds 16")[1]
    assert "round robin" not in run("rounds 16")[1]
    assert "round robin would serve better" in run("rounds 6")[1]
    assert json.loads(run("rounds 6 --format json")[1])["round_robin"] == 5


def test_the_program_reads_json_from_standard_input_and_writes_utf8_in_any_locale():
    site = {"total_rounds": 3, "players": [{"id": "a", "name": "Żak"}, {"id": "b", "name": "Li"}]}
    done = subprocess.run(
        [sys.executable, "-m", "upfloat", "pair", "-", "--format", "json"],
        input=json.dumps(site).encode(),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": str(ROOT / "src"), "PYTHONIOENCODING": "ascii"},
    )
    white = json.loads(done.stdout)["boards"][0]["white"]
    assert (done.returncode, white["id"], white["name"]) == (0, "a", "Żak")


def test_buffered_output_is_not_lost_at_the_exit():
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    done = subprocess.run(
        [sys.executable, "-m", "upfloat"],
        capture_output=True,
        env=buffered | {"PYTHONPATH": str(ROOT / "src")},
    )
    assert (done.returncode, b"exit codes" in done.stdout) == (0, True)
