"""Backups are made at the right moments, none is overwritten, and each can be restored safely."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import InputError, to_dict
from upfloat.desk.errors import ConflictError, NotFoundError, StorageError
from upfloat.desk.hall import claims
from upfloat.desk.hall.links import Links, Scope
from upfloat.desk.storage import backups, event_file, journal
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.folder import Folder

SAMPLES = Path(__file__).with_name("samples")


def results(state, number=1):
    return [game.result for game in state.event.sections[0].tournament.round(number).games]


def put_in_place(content, path, *, by_rename=True):
    if by_rename:
        path.with_suffix(".new").write_bytes(content)
        path.with_suffix(".new").replace(path)
    else:
        path.write_bytes(content)


def reasons(folder):
    return [backup.reason for backup in reversed(folder.backups("test-open"))]


def rescued(folder):
    [notice] = folder.notices()
    return notice.kind, folder.backup(notice.name, notice.detail).path


def test_each_pairing_each_completed_round_and_the_finish_are_backed_up(folder):
    arbiter = Arbiter(stored(folder, event(4, total_rounds=2)))
    arbiter.play_round()
    arbiter.play_round("0-1")
    complete = arbiter.file.state()
    finished = arbiter("finish-section").state
    assert reasons(folder) == [
        *("before-pairing", "after-round-1", "before-pairing", "after-round-2", "finished")
    ]
    latest = [event_file.read(backup.path) for backup in folder.backups("test-open")[:2]]
    assert latest == [finished, complete]


def test_a_round_is_backed_up_when_a_phone_sends_its_last_result(arbiter, folder):
    *others, last = arbiter.start_round().games
    for game in others:
        arbiter.enter(game, "1-0")
    at_the_hall = Folder(folder.path).open("test-open")
    scope, seat = Scope(1, None, "Sam", 1, 4), {"white": last.white, "black": last.black}
    action = claims.PhoneResult(scope=scope, round=1, result="0-1", **seat)
    claims.send(at_the_hall, action, at_the_hall.state().revision)
    assert results(event_file.read(folder.backups("test-open")[0].path)) == [*["1-0"] * 3, "0-1"]


def test_a_round_is_backed_up_again_when_its_postponed_game_is_played(arbiter, folder):
    first, *others = arbiter.start_round().games
    arbiter.enter(first, "?")
    for game in others:
        arbiter.enter(game, "1-0")
    arbiter.enter(first, "0-1")
    assert reasons(folder) == ["before-pairing", "after-round-1", "after-round-1"]
    assert results(event_file.read(folder.backups("test-open")[0].path))[0] == "0-1"


def test_a_round_of_matches_is_backed_up_after_its_last_board(folder):
    arbiter = Arbiter(stored(folder, team_event(4, roster=4)))
    arbiter.start_round()
    arbiter("fill-lineups", round=1)
    for game in arbiter.section.tournament.round(1).games:
        assert reasons(folder) == ["before-pairing"]
        arbiter.enter(game, "1-0")
    assert reasons(folder) == ["before-pairing", "after-round-1"]


def test_a_refused_pairing_makes_no_backup(arbiter, folder):
    arbiter.start_round()
    with pytest.raises(InputError):
        arbiter("pair-round", round=2)
    assert reasons(folder) == ["before-pairing"]


def test_a_backup_of_the_same_name_is_not_overwritten(arbiter, folder):
    taken = backups.folder_of(arbiter.file.path) / "test-open-000001-before-pairing.upfloat"
    taken.parent.mkdir(parents=True)
    taken.write_bytes(b"from another time")
    before = arbiter.file.state()
    arbiter("pair-round", round=1)
    assert taken.read_bytes() == b"from another time"
    assert event_file.read(taken.with_stem(f"{taken.stem}-2")) == before


@pytest.mark.parametrize("by_rename", [True, False])
@pytest.mark.parametrize("is_restarted", [False, True])
def test_what_a_replaced_file_lacks_is_saved_with_its_history(
    arbiter, folder, by_rename, is_restarted
):
    games, older = arbiter.start_round().games, arbiter.file.copy()
    for game in games[:3]:
        arbiter.enter(game, "1-0")
    known, entries = arbiter.file.state(), arbiter.file.history()
    put_in_place(older, arbiter.file.path, by_rename=by_rename)
    desk = Folder(folder.path) if is_restarted else folder
    now = desk.open("test-open").state()
    assert (results(now), now.revision) == (["*"] * 4, known.revision + 1)
    kind, backup = rescued(desk)
    elsewhere = Folder(folder.path / "elsewhere")
    saved = elsewhere.open(elsewhere.take_in(backup.read_bytes()).name)
    assert (kind, saved.state(), saved.history()) == ("replaced", known, entries)


def test_a_result_that_only_the_phones_process_has_seen_is_saved_too(arbiter, folder):
    games, older = arbiter.start_round().games, arbiter.file.copy()
    at_the_hall = Folder(folder.path).open("test-open")
    known = Arbiter(at_the_hall).enter(games[0], "0-1").state
    put_in_place(older, arbiter.file.path)
    assert event_file.read(rescued(folder)[1]) == known
    assert at_the_hall.state() == arbiter.file.state()
    assert [entry.revision for entry in at_the_hall.history()] == [5, 3, 2, 1]
    assert reasons(folder) == ["before-pairing", "rescued"]


def test_what_the_desk_knew_is_saved_even_if_the_whole_folder_goes(arbiter, folder):
    known = arbiter.enter(arbiter.start_round().games[0], "1-0").state
    shutil.rmtree(folder.path)
    kind, backup = rescued(folder)
    assert (kind, event_file.read(backup)) == ("deleted", known)


@pytest.mark.parametrize("has_gone_on", [False, True])
def test_a_stale_window_hits_no_other_entry(arbiter, tmp_path, has_gone_on):
    games, copy = arbiter.start_round().games, tmp_path / "copy.upfloat"
    copy.write_bytes(arbiter.file.copy())
    mine = arbiter.enter(games[0], "1-0").entry.revision
    if has_gone_on:
        assert Arbiter(EventFile(copy), "Other").enter(games[1], "0-1").entry.revision == mine
    copy.replace(arbiter.file.path)
    if not has_gone_on:
        Arbiter(arbiter.file, "Other").enter(games[1], "0-1")
    with pytest.raises(NotFoundError):
        arbiter.file.undo(mine, who="Arbiter")
    with pytest.raises(ConflictError, match="replaced"):
        arbiter.enter(games[1], "1-0", "correct-result", revision=mine)
    assert results(arbiter.file.state()) == ["*", "0-1", "*", "*"]
    [theirs] = [entry for entry in arbiter.file.history() if entry.who == "Other"]
    assert results(arbiter.file.undo(theirs.revision, who="Other").state) == ["*"] * 4


def test_a_copy_that_only_went_further_is_no_loss(arbiter, folder, tmp_path):
    games, copy = arbiter.start_round().games, tmp_path / "copy.upfloat"
    copy.write_bytes(arbiter.file.copy())
    further = Arbiter(EventFile(copy)).enter(games[0], "1-0").state
    copy.replace(arbiter.file.path)
    assert (arbiter.file.state(), folder.notices()) == (further, [])


def test_a_file_that_is_renamed_back_works_again(arbiter, folder):
    known, path = arbiter.enter(arbiter.start_round().games[0], "1-0").state, arbiter.file.path
    path.rename(path.with_stem("other"))
    assert rescued(folder)[0] == "deleted"
    path.with_stem("other").rename(path)
    assert (folder.notices(), arbiter.file.state()) == ([], known)


@pytest.mark.parametrize("content", [None, b"", b"SQLite format 3\0 and no more" * 99], ids=bool)
@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_deleted_or_damaged_event_is_restored_whole(arbiter, folder, content, is_restarted):
    known, path = arbiter.enter(arbiter.start_round().games[0], "1-0").state, arbiter.file.path
    if content is None:
        path.unlink()
    else:
        path.write_bytes(content)
    desk = Folder(folder.path) if is_restarted else folder
    desk.restore("test-open", desk.backups("test-open")[0].path.name, "Arbiter")
    now = desk.open("test-open").state()
    assert (now.event, now.revision > known.revision, desk.notices()) == (known.event, True, [])
    kept = [each.read_bytes() for each in backups.folder_of(path).glob("*.damaged")]
    assert kept == ([] if content is None else [content])


def test_a_deleted_event_is_whole_after_the_computer_is_renamed(arbiter, folder, monkeypatch):
    known = arbiter.enter(arbiter.start_round().games[0], "1-0").state
    arbiter.file.path.unlink()
    monkeypatch.setattr("platform.node", lambda: "on-the-halls-network")
    assert event_file.read(Folder(folder.path).backups("test-open")[0].path) == known


def test_a_restore_can_be_taken_back_and_revives_no_revoked_link(arbiter, folder):
    links = Links(arbiter.file)
    links.make([Scope(1, 1), Scope(1, 2)])
    known = arbiter.enter(arbiter.start_round().games[0], "1-0").state
    links.revoke(1, links.of_section(1)[0].salt)
    links.make([Scope(1, 3)])
    standing = links.of_section(1)
    folder.restore("test-open", "test-open-000001-before-pairing.upfloat", "Arbiter")
    assert (arbiter.section.tournament.rounds_paired, links.of_section(1)) == (0, standing)
    with pytest.raises(InputError, match="restore a backup"):
        arbiter.file.undo(arbiter.file.state().revision, who="Arbiter")
    folder.restore("test-open", "test-open-000004-before-restoring.upfloat", "Arbiter")
    assert (arbiter.file.state().event, folder.notices()) == (known.event, [])
    assert arbiter.file.as_published(1, 1).round(1).games[0].result == "*"


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_copy_with_the_same_history_revives_no_revoked_link(arbiter, folder, is_restarted):
    links = Links(arbiter.file)
    links.make([Scope(1, 1), Scope(1, 2)])
    (leaked, kept), copy = links.of_section(1), arbiter.file.copy()
    codes = links.codes([leaked, kept])
    links.revoke(1, leaked.salt)
    put_in_place(copy, arbiter.file.path)
    if is_restarted:
        links = Links(Folder(folder.path).open("test-open"))
    assert [links.opened_by(code) for code in codes] == [None, kept]
    links.make([leaked.scope])
    assert [link.scope for link in links.of_section(1)] == [kept.scope, leaked.scope]
    assert [links.opened_by(code) for code in codes] == [None, kept]


@pytest.mark.parametrize("is_restored", [True, False])
def test_going_back_to_an_older_copy_gives_out_no_id_again(folder, is_restored):
    arbiter = Arbiter(stored(folder, event(4)))
    older = arbiter.file.copy()
    arbiter.start_round()
    arbiter("add-player", name="Late")
    arbiter("add-section", name="Juniors")
    if is_restored:
        folder.restore("test-open", "test-open-000001-before-pairing.upfloat", "Arbiter")
    else:
        put_in_place(older, arbiter.file.path)
    with pytest.raises(InputError, match="restore a backup"):
        arbiter.file.undo(arbiter.file.state().revision, who="Arbiter")
    arbiter("add-player", name="Another")
    first, added = arbiter("add-section", name="Seniors").state.event.sections
    assert sorted(player.id for player in first.tournament.players) == [1, 2, 3, 4, 6]
    assert added.id == 3


def test_a_damaged_backup_is_not_restored(arbiter, folder):
    known, [backup] = arbiter("pair-round", round=1).state, folder.backups("test-open")
    backup.path.write_bytes(backup.path.read_bytes()[:-5000])
    with pytest.raises(InputError, match="damaged"):
        folder.restore("test-open", backup.path.name, "Arbiter")
    assert arbiter.file.state() == known


@pytest.mark.parametrize("seed", range(4))
def test_no_walk_of_mishaps_loses_an_entry_or_reuses_its_number(folder, seed):
    chance, arbiter = random.Random(seed), Arbiter(stored(folder))
    games, path = arbiter.start_round().games, arbiter.file.path
    copies, numbered, written, acknowledged = [arbiter.file.copy()], {}, {}, set()
    for step in range(40):
        mishap = chance.choice(["replace", "delete", "restore", "restart", *["none"] * 6])
        if mishap == "replace":
            put_in_place(chance.choice(copies), path, by_rename=chance.random() < 0.5)
        if mishap == "delete":
            path.unlink()
        if mishap in ("delete", "restore"):
            folder.restore("test-open", chance.choice(folder.backups("test-open")).path.name, "A")
        if mishap == "restart":
            folder = Folder(folder.path)
        arbiter = Arbiter(folder.open("test-open"), f"Step {step}")
        if not arbiter.section.tournament.rounds_paired:
            arbiter.start_round()
        result = chance.choice(["1-0", "0-1", "1/2-1/2"])
        if arbiter.enter(chance.choice(games), result, "correct-result").entry:
            acknowledged.add(arbiter.who)
        copies.append(arbiter.file.copy())
        assert event_file.read(path) == arbiter.file.state()
        for entry in arbiter.file.history(1000):
            assert numbered.setdefault(entry.revision, entry[1:4]) == entry[1:4]
        for backup in backups.list_backups(path):
            assert written.setdefault(backup.path, backup.path.read_bytes()) == (
                backup.path.read_bytes()
            )
    kept = set()
    for file in path, *written:
        with closing(sqlite3.connect(file)) as connection:
            kept.update(who for (who,) in connection.execute("SELECT who FROM history"))
    assert acknowledged <= kept


def crash_while_writing(path):
    """Leave the file half written, and its journal, as a kill in the middle of a commit does."""
    program = """if True:
        import os, sqlite3, sys
        database = sqlite3.connect(sys.argv[1], isolation_level=None)
        database.executescript('''
            PRAGMA cache_size = 1; BEGIN;
            UPDATE facts SET value = value || zeroblob(3000); DELETE FROM changes;
        ''')
        os._exit(0)
    """
    subprocess.run([sys.executable, "-c", program, str(path)], check=True)
    assert journal.path_of(path).exists()


@pytest.fixture
def crashed(folder):
    """Give the state of an event whose desk was then killed, and an earlier backup of it."""
    arbiter = Arbiter(stored(folder, event(120, total_rounds=3)))
    for game in arbiter.start_round().games[:5]:
        known = arbiter.enter(game, "1-0").state
    [backup] = folder.backups("test-open")
    crash_while_writing(arbiter.file.path)
    return known, backup.path


def test_a_journal_mends_the_file_that_it_belongs_to(crashed, folder):
    desk = Folder(folder.path)
    assert (desk.open("test-open").state(), desk.notices()) == (crashed[0], [])


@pytest.mark.parametrize("by_rename", [True, False])
def test_a_backup_copied_in_after_a_crash_is_not_damaged_by_the_journal(crashed, folder, by_rename):
    (known, backup), path = crashed, folder.path_of("test-open")
    put_in_place(backup.read_bytes(), path, by_rename=by_rename)
    assert event_file.read(path) == event_file.read(backup)
    desk = Folder(folder.path)
    assert desk.open("test-open").state().event == event_file.read(backup).event
    assert event_file.read(rescued(desk)[1]) == known


@pytest.mark.parametrize("is_deleted", [False, True])
def test_the_desk_restores_a_backup_after_a_crash(crashed, folder, is_deleted):
    (known, backup), desk = crashed, Folder(folder.path)
    if is_deleted:
        desk.path_of("test-open").unlink()
    desk.restore("test-open", backup.name, "Arbiter")
    assert desk.open("test-open").state().event == event_file.read(backup).event
    assert event_file.read(desk.backups("test-open")[0].path) == known


@contextmanager
def read_only(*files):
    """Give a folder with copies of the files, in which this process may not write."""
    with tempfile.TemporaryDirectory() as scratch:
        for file in files:
            Path(shutil.copy(file, scratch)).chmod(0o444)
        Path(scratch).chmod(0o555)
        is_root = os.geteuid() == 0
        try:
            if is_root:  # who may write anywhere
                os.seteuid(65534)
            yield Folder(Path(scratch))
        finally:
            if is_root:
                os.seteuid(0)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX permissions")
@pytest.mark.parametrize("version", [1, 2, "present"])
def test_an_event_in_a_read_only_folder_opens_and_says_why_it_cannot_be_changed(arbiter, version):
    source = arbiter.file.path if version == "present" else SAMPLES / f"version-{version}.upfloat"
    expected = event_file.read(source)
    with read_only(source) as folder:
        file = folder.open(source.stem)
        assert (file.state(), Links(file).of_section(1)) == (expected, [])
        with pytest.raises(StorageError, match="its folder is read-only") as refusal:
            Arbiter(file)("rename-event", name="Another")
        with pytest.raises(StorageError, match="its folder is read-only"):
            stored(folder, name="New")
    assert "disk is full" not in str(refusal.value)


def test_an_undo_and_a_restart_keep_the_order_of_byes_and_of_a_matchs_games(folder):
    players = Arbiter(stored(folder, name="Players"))
    for player in 7, 2, 5:
        players("book-bye", player=player, round=2, kind="half-point")
    teams = Arbiter(stored(folder, team_event(4, roster=4), name="Teams"))
    teams.start_round()
    teams("fill-lineups", round=1)
    for arbiter in players, teams:
        before = to_dict(arbiter.section.tournament)
        arbiter.file.undo(arbiter("rename-event", name="Other").entry.revision, who="Arbiter")
        restarted = Arbiter(EventFile(arbiter.file.path))
        assert (
            to_dict(arbiter.section.tournament) == before == to_dict(restarted.section.tournament)
        )
