"""The desk says what has happened to an event's file, and offers its backups."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.web.client import words
from upfloat.desk.storage import database
from upfloat.desk.storage.folder import Folder

EVENT = "/events/test-open"
REPLACED = "was replaced by a copy that lacks the latest changes"


def results(arbiter):
    return [game.result for game in arbiter.section.tournament.round(1).games]


def two_results_after_a_copy(arbiter):
    games, older = arbiter.start_round().games, arbiter.file.copy()
    arbiter.enter(games[0], "1-0")
    arbiter.enter(games[1], "0-1")
    return older


def opened(client, content):
    return client.send_form("/open", files={"file": ("a.upfloat", content)}, htmx=False)


def test_every_page_and_the_api_say_that_the_file_was_replaced(arbiter, folder, client):
    stored(folder, name="Other")
    arbiter.file.path.write_bytes(two_results_after_a_copy(arbiter))
    pages = "/rating-lists", "/", "/events/other/1/players", f"{EVENT}/1/round", f"{EVENT}/history"
    assert [page for page in pages if REPLACED not in words(client.get(page))] == []
    state = client.get(f"/api{EVENT}").json()
    [notice] = state["notices"]
    assert (notice["kind"], REPLACED in notice["text"]) == ("replaced", True)
    order = {"do": {"action": "rename-event", "name": "New"}, "revision": 5}
    assert client.post(f"/api{EVENT}/actions", json=order).status_code == 409
    order["revision"] = state["revision"]
    assert client.post(f"/api{EVENT}/actions", json=order).json()["notices"] == [notice]
    assert client.post("/api/notices/dismiss", json={"key": notice["key"]}).json() == []
    assert REPLACED not in words(client.get("/"))


def test_the_api_restores_a_deleted_event(arbiter, client):
    two_results_after_a_copy(arbiter)
    arbiter.file.path.unlink()
    gone = client.get(f"/api{EVENT}")
    assert (gone.status_code, "backups" in gone.json()["problems"][0]) == (404, True)
    assert [notice["kind"] for notice in client.get("/api/notices").json()] == ["deleted"]
    latest = client.get(f"/api{EVENT}/backups").json()[0]
    assert (latest["reason"], latest["last_entry"]["revision"]) == ("rescued", 5)
    for file, status in ("../../test-open.upfloat", 404), (latest["file"], 200):
        assert client.post(f"/api{EVENT}/restore", json={"file": file}).status_code == status
    assert results(arbiter) == ["1-0", "0-1", "*", "*"]
    assert client.get("/api/events/nothing/backups").status_code == 404


def test_a_locked_event_is_waited_for_only_briefly_on_the_first_page(
    arbiter, folder, client, monkeypatch
):
    def connect(*given, timeout=0, real=sqlite3.connect, **options):
        waits.append(timeout)
        return real(*given, timeout=0, **options)

    stored(folder, name="Other")
    waits = []
    with closing(sqlite3.connect(arbiter.file.path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(sqlite3, "connect", connect)
        for desk in folder, Folder(folder.path):
            client.app.state.desk.folder = desk
            said = words(client.get("/"))
            assert "test-open.upfloat is in use by another program" in said
            assert ("Other 8 players" in said, "disk is full" in said) == (True, False)
    assert max(waits) == database.BRIEF_WAIT < 1


def test_a_copy_of_an_event_that_is_here_makes_no_second_one(arbiter, folder, client):
    older = two_results_after_a_copy(arbiter)
    assert "You have this event already, exactly" in words(opened(client, arbiter.file.copy()))
    for _click in range(2):
        assert "the copy differs from it" in words(opened(client, older))
    assert (folder.names(), results(arbiter)) == (["test-open"], ["1-0", "0-1", "*", "*"])
    [copy] = [backup.path.name for backup in folder.backups("test-open") if "copy" in backup.reason]
    client.send_form(f"{EVENT}/backups/open", backup=copy)
    separate = Arbiter(folder.open("test-open-copy"))
    assert (separate.file.state().event.name, results(separate)) == ("Test open (copy)", ["*"] * 4)


def test_unnamed_events_of_one_day_have_different_titles(folder, client):
    for once in "abc":
        client.send_form("/new", players="Ana\nBen", _once=once)
    first, *later = sorted(folder.open(name).state().event.name for name in folder.names())
    assert later == [f"{first} (2)", f"{first} (3)"]


def test_events_with_one_title_are_told_apart_by_their_files(folder, client):
    stored(folder), stored(folder)
    said = words(client.get("/"))
    assert ("test-open.upfloat" in said, "test-open-2.upfloat" in said) == (True, True)


@pytest.mark.parametrize("mishap", ["replaced", "deleted", "damaged"])
def test_an_open_page_says_it_and_leads_to_the_lost_results(arbiter, page, server, axe, mishap):
    older = two_results_after_a_copy(arbiter)
    page.goto(f"{EVENT}/1/round")
    if mishap == "deleted":
        arbiter.file.path.unlink()
    else:
        arbiter.file.path.write_bytes(older if mishap == "replaced" else older[:9000])
    expect(page.locator(f"[data-notice={mishap}]")).to_be_visible(timeout=20_000)
    page.get_by_role("link", name="See the backups").click()
    axe(page)
    page.locator(".selected").get_by_role("button", name="Restore").click()
    page.get_by_role("button", name="Restore this backup").click()
    expect(page.get_by_text("The backup has been restored.")).to_be_visible()
    expect(page.locator("[data-notice]")).to_have_count(0)
    assert results(arbiter) == ["1-0", "0-1", "*", "*"]


def test_the_first_page_leads_to_the_backups_of_an_event_deleted_earlier(folder, page):
    earlier = Arbiter(stored(Folder(folder.path)))
    two_results_after_a_copy(earlier)
    earlier.file.path.unlink()
    page.goto("/")
    page.get_by_role("link", name="Bin (1)").click()
    page.get_by_role("link", name="test-open").click()
    page.get_by_role("button", name="Restore").first.click()
    page.get_by_role("button", name="Restore this backup").click()
    expect(page.get_by_text("The backup has been restored.")).to_be_visible()
    assert results(Arbiter(folder.open("test-open"))) == ["1-0", "0-1", "*", "*"]
