"""The default folder of events, and the move from the one that Upfloat 0.1.0 used."""

import os
import shutil
import sqlite3
from argparse import Namespace
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from tests.desk.test_backups import crash_while_writing
from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from tests.web.browser import Server
from upfloat.cli import main
from upfloat.cli.options import data_folder
from upfloat.desk.hall.links import Links, Scope
from upfloat.desk.storage import event_file, moving, places
from upfloat.desk.storage.folder import Folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("UPFLOAT_HOME", str(tmp_path.resolve()))
    return tmp_path.resolve()


@pytest.fixture
def old(home):
    """Give the former folder, with an event, its backups and links, a list and a user's file."""
    folder = Folder(home / "Documents" / "Upfloat")
    arbiter = Arbiter(stored(folder, event(4, total_rounds=3)))
    arbiter.play_round()
    links = Links(arbiter.file)
    links.make([Scope(1, 1)])
    links.codes(links.of_section(1))
    (folder.path / "rating-lists").mkdir()
    (folder.path / "rating-lists" / "club-1.sqlite").write_bytes(b"a list")
    (folder.path / "minutes.txt").write_text("not ours", "utf-8")
    return folder


def start():
    return Folder(data_folder.chosen(Namespace(data=None)))


def whole(path, name="test-open"):
    """Return all that a user would miss of an event."""
    folder = Folder(path)
    file = folder.open(name)
    kept = [(backup.reason, backup.path.read_bytes()) for backup in folder.backups(name)]
    return file.state(), file.history(), kept


def codes(folder, name="test-open"):
    links = Links(folder.open(name))
    return links.codes(links.of_section(1))


def left_in(folder):
    return sorted(path.name for path in folder.path.iterdir())


def test_the_default_folder_is_directly_in_the_home_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("UPFLOAT_HOME")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert places.events_folder() == tmp_path / "Upfloat Events"


def test_a_first_start_makes_nothing_in_documents(home, capsys):
    assert start().path == home / "Upfloat Events"
    assert ([path.name for path in home.iterdir()], capsys.readouterr().err) == (
        ["Upfloat Events"],
        "",
    )


def test_events_are_moved_whole_and_the_user_is_told_once(old, home, capsys):
    before, slips = whole(old.path), codes(old)
    new = start()
    assert (whole(new.path), codes(new)) == (before, slips)
    assert (new.path / "rating-lists" / "club-1.sqlite").read_bytes() == b"a list"
    assert left_in(old) == ["Where are my events.txt", "minutes.txt"]
    assert f"moved from {old.path} to {new.path}" in " ".join(capsys.readouterr().err.split())
    [notice] = new.notices()
    new.dismiss(notice.key)
    assert (start().notices(), capsys.readouterr().err) == ([], "")
    if os.name == "posix":
        assert (new.path / ".hall-key").stat().st_mode & 0o077 == 0


def test_a_folder_that_is_named_is_left_alone(old, home):
    assert main(["rating-list", "--data", str(old.path)]) in (0, 1)
    assert (old.names(), (home / "Upfloat Events").exists()) == (["test-open"], False)


def test_crashed_damaged_and_deleted_events_come_too(old):
    known = old.open("test-open").state()
    crash_while_writing(old.path_of("test-open"))
    old.path_of("broken").write_bytes(b"no database" * 99)
    Arbiter(stored(old, name="Gone"))("pair-round", round=1)
    old.path_of("gone").unlink()
    new = start()
    assert new.open("test-open").state() == known
    assert new.path_of("broken").read_bytes() == b"no database" * 99
    assert [backup.reason for backup in new.backups("gone")] == ["rescued", "before-pairing"]
    assert left_in(old) == ["Where are my events.txt", "minutes.txt"]


def test_an_event_of_the_same_name_keeps_its_place(old, home):
    there = Folder(home / "Upfloat Events")
    Arbiter(stored(there)).play_round("0-1")
    Links(there.open("test-open")).make([Scope(1, 2)])
    theirs, slips, ours = whole(there.path), codes(there), whole(old.path)
    new = start()
    assert (whole(new.path), codes(new)) == (theirs, slips)
    assert whole(new.path, "test-open-2") == ours
    assert {notice.kind for notice in new.notices()} == {"moved", "renamed", "links-changed"}


def test_a_move_that_is_interrupted_anywhere_is_finished_by_the_next(old, home, monkeypatch):
    before, slips = whole(old.path), codes(old)
    shutil.copytree(old.path, pristine := home / "pristine")

    def interrupting(step):
        def interrupted(*given, **options):
            if next(steps) == fatal:
                raise KeyboardInterrupt
            return step(*given, **options)

        return interrupted

    for fatal in count():
        steps, is_finished = count(), True
        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", interrupting(os.replace))
            patch.setattr(Path, "unlink", interrupting(Path.unlink))
            try:
                start()
            except KeyboardInterrupt:
                is_finished = False
        new = start()
        assert (new.names(), whole(new.path), codes(new)) == (["test-open"], before, slips), fatal
        assert ([notice.kind for notice in new.notices()], old.names()) == (["moved"], [])
        if is_finished:
            break
        shutil.rmtree(new.path)
        shutil.copytree(pristine, old.path, dirs_exist_ok=True)
    assert fatal > 10


def test_an_event_that_is_locked_stays_until_it_is_free(old, monkeypatch):
    monkeypatch.setattr(moving, "_WAIT", 0)
    known = event_file.read(path := old.path_of("test-open"))
    with closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        new = start()
        assert (new.names(), [notice.kind for notice in new.notices()]) == ([], ["not-moved"])
    assert start().open("test-open").state() == known
    assert [notice.kind for notice in new.notices()] == ["moved"]


def test_nothing_is_moved_from_under_a_running_desk(old, capsys):
    with Server(old) as desk:
        (old.path / ".port").write_text(str(desk.port), "utf-8")
        assert main(["serve", "--no-browser", "--port", "0"]) == 0
        said = capsys.readouterr()
    assert (f":{desk.port}/" in said.out, "still running" in said.err) == (True, True)
    assert (old.names(), start().names()) == (["test-open"], ["test-open"])
