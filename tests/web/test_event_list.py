"""The first page's events, and duplicating, archiving, deleting and restoring them."""

import os

import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from tests.web.client import words
from upfloat import Player, read
from upfloat.desk.errors import InBinError, StorageError
from upfloat.desk.fide import mode
from upfloat.desk.hall.links import Links, Scope
from upfloat.desk.hall.switch import Switches
from upfloat.desk.setup import copying, new_event
from upfloat.desk.storage import facts
from upfloat.desk.storage.folder import Folder
from upfloat.desk.storage.listing import events_on


def titles(folder, shelf="current"):
    return sorted(listed.title for listed in events_on(folder, shelf))


def post(client, url, **fields):
    return client.post(url, data={"csrf": client.token, **fields}, headers={"HX-Request": "true"})


def test_the_first_page_leads_with_the_form_until_there_is_an_event(client, folder):
    assert "<h1>New event</h1>" in client.get("/").text
    stored(folder)
    said = words(client.get("/"))
    assert said.index("Test open") < said.index("Players, one per line")


@pytest.mark.parametrize(
    ("shelf", "said"),
    [("current", "no current events"), ("archived", "archive is empty"), ("bin", "bin is empty")],
)
def test_an_empty_list_says_so(client, shelf, said):
    assert said in words(client.get(f"/events?shelf={shelf}"))


def test_the_first_page_tells_of_a_disputed_result(client, arbiter):
    game = arbiter.start_round().games[0]
    seen = arbiter.file.state().revision
    arbiter.enter(game, "1-0")
    Arbiter(arbiter.file, "Helper").enter(game, "0-1", revision=seen)
    assert "Round 1 of 3 A result is disputed" in words(client.get("/"))


def test_the_first_page_tells_how_far_an_event_has_come(client, arbiter):
    arbiter("pair-round", round=1)
    assert "Round 1 of 3 Not published yet" in words(client.get("/"))
    arbiter("publish-round", round=1)
    first, *others = arbiter.section.tournament.round(1).games
    arbiter.enter(first, "1-0")
    assert "Round 1 of 3 3 results missing" in words(client.get("/"))
    for game in others:
        arbiter.enter(game, "1-0")
    assert "Round 1 of 3 All results are in" in words(client.get("/"))
    arbiter.play_round()
    arbiter.play_round()
    assert "Round 3 of 3 Ready to finish" in words(client.get("/"))


def test_an_old_running_event_leads_and_finished_ones_are_not_loaded(client, folder, monkeypatch):
    os.utime(stored(folder, name="Club season").path, (1, 1))
    content = stored(folder, name="Blitz", is_finished=True).copy()
    for number in range(60):
        folder.path_of(f"blitz-{number}").write_bytes(content)
    loaded, event_of = [], facts.event_of
    monkeypatch.setattr(facts, "event_of", lambda rows: loaded.append(rows) or event_of(rows))
    said = words(client.get("/"))
    assert said.index("Club season") < said.index("Blitz")
    assert ("All events (62)" in said, said.count("Finished"), len(loaded)) == (True, 3, 1)
    assert "Club season" not in words(client.get("/events"))
    assert "Club season" in words(client.get("/events?start=50"))
    assert words(client.get("/events?find=SEASON")).count("Changed") == 1


@pytest.mark.parametrize("with_results", [False, True])
def test_a_duplicate_shares_no_links_permit_or_backups(folder, arbiter, with_results):
    arbiter.play_round()
    arbiter("set-hall", is_open=True)
    links = Links(arbiter.file)
    links.make([Scope(1, player=1)])
    [code], before = links.codes(links.of_section(1)), arbiter.file.copy()
    name = copying.duplicate(folder, "test-open", "", "Ana", with_results=with_results)
    copy = folder.open(name)
    made = copy.state().event
    assert (made.name, made.hall.is_open) == ("Test open (copy)", False)
    assert made.sections[0].tournament.rounds_paired == with_results
    assert (Links(copy).of_section(1), Links(copy).opened_by(code)) == ([], None)
    assert (Switches(folder).open_names(), folder.backups(name)) == (["test-open"], [])
    Arbiter(copy).play_round()
    assert arbiter.file.copy() == before
    assert links.opened_by(code)


def test_a_copy_for_the_next_event_keeps_rules_and_players_only(folder):
    players = [Player(number, f"P{number}", 2000 - number, paid=True) for number in range(1, 9)]
    arbiter = in_fide_mode(folder, event(players, total_rounds=5, tiebreaks=["SB"]))
    arbiter("set-details", city="Split", start_date="2027-03-01")
    arbiter.play_round()
    arbiter("withdraw", player=3)
    arbiter("leave-fide-mode")
    name = copying.duplicate(folder, "test-open", " Next  week ", "Ana", with_results=False)
    [section] = folder.open(name).state().event.sections
    copy = section.tournament
    assert (name, copy.rounds, copy.tiebreaks, copy.total_rounds) == ("next-week", (), ("SB",), 5)
    assert list(copy.players) == [player._replace(paid=False) for player in players]
    assert (copy.details.city, copy.details.start_date) == ("Split", "")
    assert (mode.is_on(section), dict(section.incidents)) == (True, {})


@pytest.mark.parametrize("system", ["round-robin", "knockout", "double-swiss", "swiss-team", "trf"])
def test_a_copy_of_any_kind_of_event_can_be_paired(folder, system):
    if system == "trf":
        stored(folder, read("examples/harbour-open.trf"))
    elif system == "swiss-team":
        Arbiter(stored(folder, team_event(4, roster=2))).start_round()
    else:
        tournament = new_event.tournament_from_list("6", "club", system=system)
        Arbiter(stored(folder, tournament)).play_round()
    name = copying.duplicate(folder, "test-open", "", "Ana", with_results=False)
    copy = Arbiter(folder.open(name))
    assert copy.section.tournament.rounds_paired == 0
    copy.start_round()
    assert copy.section.tournament.rounds_paired == 1


def test_a_double_click_duplicates_once(client, folder, arbiter):
    for _ in range(2):
        post(client, "/events/test-open/duplicate", name="Again", _once="a")
    assert titles(folder) == ["Again", "Test open"]


def test_a_deleted_event_comes_back_whole_with_its_backups(folder, arbiter):
    arbiter.play_round()
    before, backups = arbiter.file.copy(), folder.backups("test-open")
    phones = Folder(folder.path).open("test-open")
    assert [folder.move_to_bin("test-open") for _ in range(2)] == ["test-open"] * 2
    for file in arbiter.file, phones:
        with pytest.raises(InBinError):
            file.state()
    assert (folder.names(), folder.deleted_names(), folder.notices()) == ([], [], [])
    restarted = Folder(folder.path)
    assert stored(restarted).path.stem == "test-open-2"
    assert [restarted.restore_from_bin("test-open") for _ in range(2)] == ["test-open"] * 2
    assert (arbiter.file.copy(), folder.backups("test-open")) == (before, backups)
    assert (folder.notices(), titles(folder, "bin")) == ([], [])


def test_the_bin_never_replaces_a_file_of_the_same_name(folder, arbiter, tmp_path):
    other = stored(Folder(tmp_path / "elsewhere"), name="Another").copy()
    folder.move_to_bin("test-open")
    folder.path_of("test-open").write_bytes(other)
    second = folder.move_to_bin("test-open")
    assert titles(folder, "bin") == ["Another", "Test open"]
    folder.path_of("test-open").write_bytes(other)
    assert folder.restore_from_bin("test-open") not in ("test-open", second)
    assert (titles(folder), titles(folder, "bin")) == (["Another", "Test open"], ["Another"])


def test_a_damaged_file_can_be_deleted_and_restored(folder):
    folder.path_of("broken").write_text("Not an event. " * 20, "utf-8")
    folder.move_to_bin("broken")
    assert (titles(folder), titles(folder, "bin")) == ([], ["broken"])
    folder.restore_from_bin("broken")
    assert folder.path_of("broken").read_text("utf-8") == "Not an event. " * 20


def test_a_file_that_cannot_be_moved_stays_with_its_phones_on(folder, arbiter, monkeypatch):
    def refuse(source, target):
        raise PermissionError(13, "It is open in another program")

    arbiter("set-hall", is_open=True)
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(StorageError, match="could not be moved, so nothing was changed"):
        folder.move_to_bin("test-open")
    assert (Switches(folder).open_names(), folder.binned_names()) == (["test-open"], [])


@pytest.mark.parametrize("away", ["delete", "archive"])
def test_phones_go_off_after_a_question_and_stay_off(client, folder, arbiter, away):
    arbiter("set-hall", is_open=True)
    assert "sharing stops at once" in words(post(client, f"/events/test-open/{away}"))
    assert Switches(folder).is_open("test-open")
    post(client, f"/events/test-open/{away}", _confirmed="true")
    assert titles(folder) == []
    post(client, f"/events/test-open/un{away}")
    assert (titles(folder), Switches(folder).open_names()) == (["Test open"], [])


def test_the_api_moves_an_event_between_the_shelves(client, arbiter):
    def shelf(name):
        return [listed["name"] for listed in client.get(f"/api/shelves/{name}").json()]

    url = "/api/events/test-open"
    copy = client.post(f"{url}/duplicate", json={"title": "Copy", "with_results": True}).json()
    assert copy == {"name": "copy", "shelf": "current"}
    assert client.post(f"{url}/archive", json={}).json()["shelf"] == "archived"
    assert (shelf("current"), shelf("archived")) == (["copy"], ["test-open"])
    assert client.post(f"{url}/delete", json={}).json()["shelf"] == "bin"
    assert client.get(url).json()["details"][0]["code"] == "event-in-bin"
    assert (shelf("bin"), client.get("/api/events").json()) == (["test-open"], ["copy"])
    assert client.post(f"{url}/undelete", json={}).json()["shelf"] == "archived"
    assert client.post(f"{url}/unarchive", json={}).json()["shelf"] == "current"
    for action in "delete", "undelete", "archive", "duplicate":
        assert client.post(f"/api/events/nothing/{action}", json={}).status_code == 404


def test_an_event_is_managed_from_the_first_page(page, new_page, steps, folder, arbiter, axe):
    def choose(item):
        steps.click(page.locator(".event-row summary"))
        steps.click(item)

    arbiter.start_round()
    other = new_page()
    other.goto("/events/test-open/1/round")
    page.goto("/")
    axe(page)
    choose("Rename…")
    steps.fill("New name", "Spring open")
    steps.click("Rename")
    expect(page.get_by_role("link", name="Spring open")).to_be_visible()
    choose("Delete")
    expect(page.get_by_role("heading", name="New event", level=1)).to_be_visible()
    expect(other.locator("#banners")).to_contain_text("This event has been deleted")
    steps.click("Undo")
    expect(other.locator("#banners")).not_to_contain_text("This event has been deleted")
    choose("Duplicate…")
    steps.click("Duplicate")
    expect(page.locator(".event-name")).to_have_text("Spring open (copy)")
    assert folder.names() == ["spring-open-copy", "test-open"]
