"""Nothing that was acknowledged is lost: not to a kill, a full disk, a move or an upgrade."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.desk_events import Arbiter
from upfloat import InputError, standings
from upfloat.desk.errors import StorageError
from upfloat.desk.hall.links import Links
from upfloat.desk.storage import backups, database, event_file
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.folder import Folder

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs fork and resource limits")
SAMPLE = Path(__file__).with_name("samples") / "version-1.upfloat"


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(each).fetchall() for each in statements][-1]


@posix
def test_the_server_is_killed_200_times_during_result_entry(tmp_path):
    """In a process of its own, which can fork a fresh server without importing it again."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-m", "tests.desk.killing", str(tmp_path), "200"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert done.returncode == 0, done.stderr
    kills, acknowledged, in_a_write = map(int, done.stdout.split())
    assert (kills, acknowledged > 200, in_a_write > 0) == (200, True, True)


@posix
@pytest.mark.parametrize("room", [0, 5000, 30_000])
def test_a_full_disk_is_an_error_and_loses_nothing(arbiter, room):
    """No file may pass `room` bytes, which stops the journal, the event or the backup."""
    import resource

    arbiter.play_round()
    before, limits = arbiter.file.state(), resource.getrlimit(resource.RLIMIT_FSIZE)
    names = "\n".join(f"Late {number}" for number in range(300))
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(StorageError, match="free some space"):
            arbiter("add-players", text=names)
        if room < 30_000:
            with pytest.raises(StorageError, match="Nothing was changed"):
                arbiter("pair-round", round=2)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert arbiter.file.state() == EventFile(arbiter.file.path).state() == before
    assert arbiter("pair-round", round=2).entry.revision == before.revision + 1


def test_a_copy_goes_on_elsewhere_with_its_history(arbiter, tmp_path):
    arbiter.play_round()
    elsewhere = Folder(tmp_path / "other laptop")
    there = elsewhere.open(elsewhere.take_in(arbiter.file.copy()).name)
    assert (there.state(), there.history()) == (arbiter.file.state(), arbiter.file.history())
    assert Arbiter(there).start_round() == arbiter.start_round()


def test_the_file_of_version_1_opens_whole(tmp_path):
    file = EventFile(Path(shutil.copy(SAMPLE, tmp_path)))
    players, teams = file.state().event.sections
    assert players.tournament.scores() == {1: 1, 2: 0.5, 3: 0, 4: 0.5, 5: 0.5}
    assert (players.spare, players.fixed_tables, players.tables(1)) == (5, {2: 9}, (1, 9))
    assert (players.draft.pairing.round, len(players.disputes)) == (2, 1)
    assert teams.tournament.team_scores() == {1: (2, 2.5), 2: (0, 1.5), 3: (1, 2)}
    assert file.undo(file.state().revision, who="Arbiter").state.event.sections[0].disputes == ()


def test_the_file_of_version_2_opens_whole(tmp_path):
    file = EventFile(Path(shutil.copy(SAMPLE.with_stem("version-2"), tmp_path)))
    event = file.state().event
    rated, juniors = event.sections
    assert [row.player.id for row in standings(rated.tournament)] == [3, 5, 4, 2, 1, 6]
    assert [it.games[0][:3] for it in rated.late_corrections] == [(1, 4, "0-1")]
    assert (rated.fide_mode.left_in, [it.item for it in rated.incidents.values()]) == (None, [39])
    assert (rated.ratings[1].fide.k, rated.ratings[1].national.value) == (20, 1990)
    assert (rated.rating_rules.rate, rated.no_half_byes) == ("rapid", (2,))
    assert (rated.reporting.is_chess960, rated.sent[1].day) == (True, "2027-03-03")
    assert (event.hall.short_names, juniors.claims[1].result) == (True, "1-0")
    assert [link.scope.player for link in Links(file).of_section(2)] == [1]
    assert file.undo(file.state().revision, who="Arbiter").state.event.hall.is_open


@pytest.fixture
def migration(tmp_path, monkeypatch):
    def migration(script):
        (step := tmp_path / "later.sql").write_text(script, "utf-8")
        monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, step])

    return migration


def test_an_older_file_is_backed_up_and_migrated(arbiter, migration):
    before, content, path = arbiter.file.state(), arbiter.file.path.read_bytes(), arbiter.file.path
    migration("CREATE TABLE later (anything);")
    assert (event_file.read(path), path.read_bytes()) == (before, content)
    assert (EventFile(path).state(), sql(path, "PRAGMA user_version")) == (
        before,
        [(len(database.MIGRATIONS),)],
    )
    assert [backup.path.read_bytes() for backup in backups.list_backups(path)] == [content]


def test_a_migration_that_fails_changes_nothing(arbiter, migration):
    content = arbiter.file.path.read_bytes()
    migration("DELETE FROM facts; INSERT INTO nowhere VALUES (1);")
    with pytest.raises(StorageError):
        EventFile(arbiter.file.path)
    assert arbiter.file.path.read_bytes() == content


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 99", "newer Upfloat, and has not been touched"),
        ("PRAGMA application_id = 7", "not an Upfloat event file"),
        ("CREATE TRIGGER t AFTER INSERT ON history BEGIN DELETE FROM facts; END", "its tables"),
        ("UPDATE facts SET value = '{\"id\": ' WHERE kind = 'player'", "damaged"),
        ("DELETE FROM facts WHERE kind = 'player' AND item = 3", "damaged"),
        ("DELETE FROM facts WHERE section = 1", "damaged"),
        ("DELETE FROM history", "damaged"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_untouched(arbiter, folder, change, message):
    path = arbiter.file.path
    sql(path, change)
    content = path.read_bytes()
    for opening in lambda: EventFile(path).state(), lambda: folder.take_in(content):
        with pytest.raises(InputError, match=message):
            opening()
    assert (path.read_bytes(), folder.names()) == (content, ["test-open"])


def test_a_file_cut_short_is_refused(arbiter, folder):
    with pytest.raises(InputError, match="damaged"):
        folder.take_in(arbiter.file.copy()[:-5000])
