import configparser
import json
import shlex
import subprocess
import sys

import pytest

from tests.desk_events import Arbiter, stored
from tests.file_names import names_take_accents
from tests.wall_chart import event
from upfloat.cli import main
from upfloat.cli.commands.launcher import launcher
from upfloat.desk.event import Event, Section
from upfloat.desk.storage.folder import Folder

ODD_FOLDER = 'Chess & $HOME\'s "100%" é'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Arbiter(stored(Folder(tmp_path))).play_round()
    return lambda command: (main(shlex.split(command)), *capsys.readouterr())


def test_the_commands_read_an_event_file(run):
    assert run("standings test-open.upfloat")[1].startswith("Test open\nStandings after round 1")
    assert json.loads(run("pair test-open.upfloat --format json")[1])["round"] == 2
    assert run("--dutch test-open.upfloat -p")[1].startswith("4\n")
    assert run("check test-open.upfloat")[0] == 0


def test_a_section_is_chosen_by_name_or_place(run, tmp_path):
    sections = Section(1, "Open", event(4)), Section(3, "Élèves", event(6))
    Folder(tmp_path).create(Event("Two", "club", sections), "Arbiter", "Started.")
    assert "--section: 1 (Open), 2 (Élèves)" in run("pair two.upfloat")[2]
    for section in "eleves", "2":
        assert run(f"pair two.upfloat --section {section}")[1].startswith("Two, Élèves\n")


@pytest.mark.parametrize(
    "command",
    ["pair {0} --save {0}", "pair {0} --format trf -o {0}", "convert {0} --format json -o {0}"],
)
def test_no_command_writes_over_an_event_file(run, tmp_path, command):
    before = (tmp_path / "test-open.upfloat").read_bytes()
    assert run(command.format("test-open.upfloat"))[0] == 3
    assert (tmp_path / "test-open.upfloat").read_bytes() == before


def test_what_is_no_event_file_is_told(run, tmp_path):
    (tmp_path / "text.upfloat").write_text("Ana\nBen\n" * 50, "utf-8")
    (tmp_path / "test-open.upfloat").rename(tmp_path / "open.trf")
    assert "is not an event file" in run("pair text.upfloat")[2]
    assert "ends in .upfloat" in run("pair open.trf")[2]
    assert run("pair gone.upfloat")[0] == 5


@pytest.mark.skipif(sys.platform != "linux", reason="it is a desktop entry")
@names_take_accents
def test_the_launcher_starts_the_desk_on_its_folder(run, tmp_path):
    assert run(f"launcher --to . --data {shlex.quote(ODD_FOLDER)}")[0] == 0
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / "Upfloat.desktop", "utf-8")
    tail = r'''Chess & \\$HOME's \\"100%%\\" é"'''
    assert entry["Desktop Entry"]["Exec"].endswith(f'"serve" "--data" "{tmp_path}/{tail}')
    assert (tmp_path / "Upfloat.desktop").stat().st_mode & 0o100


@pytest.mark.skipif(sys.platform == "win32", reason="it is a shell script")
@names_take_accents
def test_the_launcher_for_macos_keeps_a_name_as_text():
    script = launcher(["printf", "%s", ODD_FOLDER], "darwin")[1]
    assert subprocess.run(["sh", "-c", script], capture_output=True).stdout.decode() == ODD_FOLDER


def test_the_launcher_for_windows_keeps_a_name_as_text():
    name, script = launcher(["C:\\A & B\\python.exe", "100%", "D:\\"], "win32")
    assert name == "Upfloat.cmd"
    assert script.splitlines()[-1] == '"C:\\A & B\\python.exe" "100%%" "D:\\\\" || pause'
