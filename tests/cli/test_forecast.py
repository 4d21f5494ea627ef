import csv
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import upfloat
from upfloat.cli import main

ROOT = Path(__file__).parents[2]
HARBOUR = upfloat.read(ROOT / "examples/harbour-open.trf")
RUNNING = HARBOUR.with_results(3, {6: "*", 5: "*"})
PROGRAM = [sys.executable, "-m", "upfloat", "forecast"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "src")}


@pytest.fixture
def path(tmp_path):
    upfloat.write(RUNNING, tmp_path / "event.json")
    return str(tmp_path / "event.json")


@pytest.fixture
def run(path, capsys):
    def run(*words, code=0):
        assert main(["forecast", path, "--runs", "20", "--jobs", "1", *words]) == code
        return capsys.readouterr()

    return run


def test_the_text_says_what_is_exact_and_states_the_model(run):
    text = " ".join(run().out.split())
    for words in ("2 games still open", "all 9 combinations", "forfeit", "35%", "35 rating points"):
        assert words in text


def test_a_sampled_board_is_never_called_certain(run, path):
    event = upfloat.simulate(40, 4, 1).before_round(4)
    lowest = event.round(3).games[-10:]
    upfloat.write(event.with_results(3, {game.white: "*" for game in lowest}), path)
    assert "boards that are seen in every run" in run().out
    assert {it["certain"] for it in json.loads(run("--format", "json").out)["boards"]} == {False}


def test_one_player_in_every_form(run):
    (own,) = json.loads(run("--player", "maja", "--format", "json").out)["prospects"]
    rows = list(csv.DictReader(run("--player", "maja", "--format", "csv").out.splitlines()))
    assert [int(row["opponent"]) for row in rows] == [it["number"] for it in own["opponents"]]
    assert sum(float(row["chance"]) for row in rows) == pytest.approx(1, abs=1e-5)
    text = run("--player", "maja").out
    assert len(rows) > 1
    assert all(HARBOUR.player(it["number"]).name in text for it in own["opponents"])
    assert "Sato, Yuki (9) has no game" in run("--player", "sato").out


def test_the_csv_has_a_row_for_each_player(run):
    answer = run("--format", "csv")
    assert len(list(csv.DictReader(answer.out.splitlines()))) == 12
    assert "Results follow the ratings" in answer.err


@pytest.mark.parametrize(
    ("words", "code"),
    [("--jobs 0", 3), ("--top 13", 3), ("--seed -1", 3), ("--player zz", 3), ("--runs 2000000", 4)],
)
def test_bad_options(run, words, code):
    answer = run(*words.split(), code=code)
    assert (answer.out, answer.err[:6]) == ("", "Error:")


def test_worker_processes_give_the_same_answer_and_leave_quietly(run, path):
    words = ["--runs", "120", "--format", "json"]
    command = [*PROGRAM, path, *words, "--jobs", "3"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=ENVIRONMENT)
    assert (done.returncode, done.stderr, done.stdout) == (0, "", run(*words).out)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a terminal and process groups")
def test_a_terminal_shows_the_estimate_and_ctrl_c_gives_one_line(path):
    screen, terminal = os.openpty()
    command = [*PROGRAM, path, "--runs", "100000", "--jobs", "2"]
    with subprocess.Popen(
        command,
        stderr=terminal,
        env=ENVIRONMENT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while shown.count(b"% done. First place: ") < 2:
            shown += os.read(screen, 1024)
        os.killpg(process.pid, signal.SIGINT)
        with suppress(OSError):  # raised once every process has let go of it
            while more := os.read(screen, 1024):
                shown += more
    os.close(screen)
    assert (process.returncode, shown.count(b"\n")) == (130, 1)
    assert re.search(rb"First place: \d+% \(\d+-\d+%\) \w+", shown)
    assert shown.endswith(b"Interrupted.\r\n")
