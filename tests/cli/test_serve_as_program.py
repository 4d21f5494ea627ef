"""What the installed program asks of `upfloat serve`: to open a file, and to quit."""

import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import httpx
import pytest

from tests.desk_events import stored
from tests.file_names import names_take_accents
from upfloat.cli import main
from upfloat.desk.storage import outside_files, places
from upfloat.desk.storage.folder import Folder
from upfloat.web import server

SOURCE = {"PYTHONPATH": str(Path(__file__).parents[2] / "src")}


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The links that the browser is sent to."""
    links = []
    monkeypatch.setenv("UPFLOAT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(server, "open_browser", links.append)
    return links


@pytest.fixture
def briefly(monkeypatch, opened):
    """A desk that only announces itself."""
    monkeypatch.setattr(server, "serve", lambda *given, **_hall: given[3]("desk/"))


def event_in(path):
    folder = Folder(path)
    stored(folder)
    return folder.path_of("test-open")


@names_take_accents
def test_a_running_desk_opens_files_and_quits(tmp_path, opened, capsys):
    inside = event_in(tmp_path / "club").rename(tmp_path / "club" / "Köln #1 & 100%.upfloat")
    outside = shutil.copy(inside, tmp_path / "copy.upfloat")
    data = ["--data", str(inside.parent)]
    with subprocess.Popen(
        [sys.executable, "-m", "upfloat", "serve", inside, *data, "--port", "0", "--no-browser"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | SOURCE,
    ) as process:
        try:
            link = re.search(r"http://\S+", process.stdout.readline().decode())[0]
            # Without --data too, a file is opened by the desk that runs on its folder.
            assert (main(["serve", str(inside)]), main(["serve", str(outside), *data])) == (0, 0)
            assert opened[0] == link
            event, explanation = (
                httpx.get(page, trust_env=False, timeout=30, follow_redirects=True).text
                for page in opened
            )
            assert "Test open" in event
            assert 'id="quit"' in event
            assert "already in your events folder" in explanation
            assert main(["serve", "--quit", *data]) == 0
            assert not (inside.parent / ".port").exists()
            assert (process.wait(30), process.stderr.read()) == (0, b"")
        finally:
            process.kill()
    assert main(["serve", "--quit", *data]) == 0
    assert capsys.readouterr().out.endswith("Upfloat has stopped.\nUpfloat was not running.\n")


def test_a_second_start_waits_for_a_desk_that_is_still_starting(tmp_path, opened, monkeypatch):
    """The first look finds nothing, as when the two start in the same moment."""
    started, running = threading.Event(), server.running
    first = threading.Thread(
        target=server.serve, args=(tmp_path, "127.0.0.1", 0, lambda *_: started.set()), daemon=True
    )
    first.start()
    assert started.wait(60)
    looks = iter([lambda *_: None, running])
    monkeypatch.setattr(server, "running", lambda *given: next(looks, running)(*given))
    try:
        assert main(["serve", "--data", str(tmp_path), "--port", "0"]) == 0
        assert opened == [running(tmp_path)]
    finally:
        assert server.stop(tmp_path)
        first.join(60)


def test_a_file_from_elsewhere_is_not_copied_by_the_start(tmp_path, opened, briefly):
    file = event_in(tmp_path / "memory stick")
    assert main(["serve", str(file)]) == 0
    assert outside_files.file_for(opened[0].removeprefix("desk/opened/")) == file
    assert not list(places.events_folder().iterdir())


def test_a_file_that_the_start_moves_leads_to_the_first_page(opened, briefly):
    assert main(["serve", str(event_in(places.former_events_folder()))]) == 0
    assert opened == ["desk/"]
    assert Folder(places.events_folder()).names() == ["test-open"]


def test_a_file_that_is_no_event_starts_nothing(tmp_path, opened, briefly, capsys):
    (tmp_path / "notes.upfloat").write_text("Bring the clocks", "utf-8")
    assert main(["serve", str(tmp_path / "notes.upfloat")]) == 3
    assert "notes.upfloat is not an Upfloat event file" in capsys.readouterr().err
    assert main(["serve", str(tmp_path / "gone.upfloat")]) == 5
    assert "gone.upfloat" in capsys.readouterr().err
    assert main(["serve", str(event_in(tmp_path)), "--host", "localhost"]) == 3
    assert not opened
