"""The pages of rating lists and of a section's ratings."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.rating_lists import NATIONAL, fide_mock, load, text, zipped
from tests.wall_chart import event
from tests.web.browser import HeldBack
from tests.web.client import words
from upfloat.desk.rating import ratings
from upfloat.desk.rating.lists import loading
from upfloat.desk.rating.lists.store import RatingListStore
from upfloat.desk.setup import importing, new_event
from upfloat.model import Player

PLAYERS = "/events/test-open/1/players"
ENTERED = [
    Player(1, "Sean O'Neill", 1800, fide_id="1008"),
    Player(2, "Mueller, Joerg", 1700, fide_id="1006"),
    Player(3, "Åke Berg"),
    Player(4, "Anil Kumar"),
]


def outcome(client, folder):
    if running := loading.running(RatingListStore(folder.path)):
        running.wait()
    return words(client.get("/rating-lists"))


def test_a_stale_list_is_updated_in_one_action_and_only_when_asked(
    client, folder, arbiter, monkeypatch
):
    load(folder.path, day=date(2020, 1, 1))
    with fide_mock(monkeypatch, {"/players_list.zip": zipped(text())}) as asked:
        assert "From an earlier month" in outcome(client, folder)
        assert "Update it" in words(client.get(f"{PLAYERS}/ratings/check"))
        assert not asked
        client.send_form("/rating-lists/download", name="fide")
        said = outcome(client, folder)
    assert "FIDE combined is loaded, with 8 players" in said
    assert "earlier month" not in said
    client.send_form("/rating-lists/remove", name="fide")
    assert not RatingListStore(folder.path).lists()


def test_an_upload_needs_the_token_and_a_cut_one_leaves_the_list(client, folder):
    url, headers = (
        "/rating-lists/upload?file=cut.txt",
        {"X-CSRF-Token": client.token, "HX-Request": "true"},
    )
    assert client.post(url, content=text()).status_code == 403
    padding = "\r\n".join([" " * 900] * 5000)  # more than any form may have
    client.post(url, content=text() + padding, headers=headers)
    assert "is loaded, with 8 players" in outcome(client, folder)
    (old,) = RatingListStore(folder.path).lists()
    client.post(url, content=text()[:-50], headers=headers)
    assert re.search("Nothing was loaded.*cut.txt: It ends in the middle", outcome(client, folder))
    assert list(RatingListStore(folder.path).path.iterdir()) == [old.path]


def test_the_check_can_be_switched_off_and_a_changed_list_is_not_applied_unseen(client, folder):
    stored(folder, event(ENTERED))
    load(folder.path)
    assert "have changes for 2 players" in words(client.get(f"{PLAYERS}/ratings/check"))
    assert "ratings/check" in client.get(PLAYERS).text
    client.do("set-rating-rules", is_checked="false")
    assert "ratings/check" not in client.get(PLAYERS).text
    basis = re.search('name="basis" value="(.*?)"', client.get(f"{PLAYERS}/ratings").text)[1]
    load(folder.path)
    assert client.send_form(f"{PLAYERS}/ratings", basis=basis, players=1).status_code == 409


def test_from_a_file_to_a_rated_entry_list(folder, page, steps, axe, tmp_path):
    arbiter = Arbiter(stored(folder, event(ENTERED)))
    load(folder.path, NATIONAL, "Nordic.csv")
    (tmp_path / "players_list.zip").write_bytes(zipped(text()))
    page.goto(f"{PLAYERS}/ratings")
    steps.click("Load or update a list")
    steps.upload(page.locator("[type=file]"), tmp_path / "players_list.zip")
    steps.click("Load")
    expect(page.get_by_text("FIDE combined is loaded, with 8 players.")).to_be_visible()
    axe(page)
    steps.click("Back to the event")
    expect(page.get_by_role("row", name="Sean")).to_contain_text(re.compile(r"1800\s+1850"))
    expect(page.get_by_label("Who is Anil Kumar?")).to_have_value("")
    axe(page)
    page.get_by_label("Update Mueller").uncheck()
    steps.choose("Who is Anil Kumar?", "1003")
    steps.click("Apply the changes")
    steps.click("Move FIDE rapid up")
    assert arbiter.section.rating_rules.lists == ("rapid", "standard", "blitz", "Nordic")

    steps.click("List")
    page.locator("#add-name").press_sequentially("kum")
    expect(page.get_by_role("option", name="Kumar")).to_have_count(3)
    axe(page)
    page.get_by_role("option", name="Kiran").click()
    page.locator("#add-name").fill("ida be")  # nothing of Kiran's may stay
    steps.press("ArrowDown", "Enter")
    expect(page.get_by_role("link", name="Bergman, Ida")).to_be_visible()
    page.keyboard.type("Walk In\n")
    expect(page.get_by_role("link", name="Walk In")).to_be_visible()
    section = arbiter.section
    assert [(it.name, it.fide_id, it.rating) for it in section.tournament.players] == [
        ("Bergman, Ida", "1002", 2410),
        ("Berg, Ake", "1001", 2105),
        ("Sean O'Neill", "1008", 1850),
        ("Kumar, Anil", "1003", 1720),
        ("Mueller, Joerg", "1006", 1700),
        ("Walk In", "", None),
    ]
    assert [ratings.official(section, player).k for player in range(1, 6)] == [20, None, 20, 40, 10]


@pytest.fixture
def entries(folder, page):
    """Return a function that gives the FIDE IDs by name. The box offers three Kumars."""
    load(folder.path)
    arbiter = Arbiter(stored(folder, event([Player(1, "Olsen, Per", 1500)])))
    page.goto(PLAYERS)
    page.locator("#add-name").fill("kum")
    expect(page.get_by_role("option", name="Kumar")).to_have_count(3)
    return lambda: {player.name: player.fide_id for player in arbiter.section.tournament.players}


def test_a_suggestion_for_an_earlier_name_is_not_taken(entries, page, steps):
    steps.press("ArrowDown")
    HeldBack(page, "**/find?*")
    page.locator("#add-name").fill("Kumlin, Eva")
    steps.press("Enter")
    assert entries() == {"Olsen, Per": "", "Kumlin, Eva": ""}


def test_the_next_name_can_be_typed_before_the_suggestions_come(entries, page):
    suggestions = HeldBack(page, "**/find?*")
    page.locator("#add-name").fill("ida be")
    suggestions.reach_server()
    page.keyboard.press("ArrowDown")
    page.keyboard.type("\nWalk In\n")
    suggestions.release()
    expect(page.get_by_role("link", name="Walk In")).to_be_visible()
    assert entries() == {"Olsen, Per": "", "Bergman, Ida": "1002", "Walk In": ""}


def test_names_that_are_typed_while_one_is_being_saved_are_all_added(arbiter, page):
    page.goto(PLAYERS)
    first = HeldBack(page, "**/add-player")
    page.locator("#add-name").press_sequentially("Ann\n\nBo\nCyx")
    for key in "Backspace", "Tab", *"1500", "Enter":
        page.keyboard.press(key)
    first.release()
    expect(page.get_by_role("link", name="Cy")).to_be_visible()
    players = arbiter.section.tournament.players
    added = {player.name: player.rating for player in players if player.id > 8}
    assert added == {"Ann": None, "Bo": None, "Cy": 1500}


def test_names_that_are_typed_after_a_refused_one_wait_in_the_box_for_a_list(arbiter, page):
    page.goto(PLAYERS)
    first = HeldBack(page, "**/add-player")
    page.locator("#add-name").focus()
    for key in *"Ann", "Tab", *"15o0", "Enter", *"Bo", "Enter", *"Cy", "Tab", *"14":
        page.keyboard.press(key)
    first.release()
    waiting = page.locator("#several textarea")
    expect(waiting).to_be_focused()
    page.keyboard.type("00\n")
    assert waiting.input_value() == "Bo\nCy\t1400\n"
    expect(page.locator("#add-name")).to_have_value("Ann")
    expect(page.locator("#add .problems")).to_contain_text("15o0")
    assert len(arbiter.section.tournament.players) == 8


@pytest.mark.parametrize("preset", ["fide", "club"])
def test_a_typed_rating_of_somebody_whom_fide_lacks_becomes_an_estimate(client, folder, preset):
    load(folder.path)
    listed = new_event.tournament_from_list("Berg, Ake 2100\nNewman, Nick 1600", preset)
    file = folder.open(
        new_event.start(folder, importing.normalise_import(listed), "Open", preset, "Ann")
    )
    url = "/events/open/1/players/ratings"
    basis = re.search('name="basis" value="(.*?)"', client.get(url).text)[1]
    client.send_form(url, basis=basis, revision=1, players="2", **{"match-1": "1001"})
    section = file.state().event.sections[0]
    assert [it.rating for it in section.tournament.players] == [2105, 1600]
    official = [it.rating for it in ratings.as_rated(section).players]
    assert official == [2105, None if preset == "fide" else 1600]


def test_both_titles_and_a_wrong_fide_id_in_the_browser(folder, page, steps, axe):
    load(folder.path)
    arbiter = Arbiter(stored(folder, event([Player(1, "Olsen, Per", 1500)], total_rounds=5)))
    arbiter("set-rating-rules", is_long=True)
    page.goto(PLAYERS)
    page.locator("#add-name").press_sequentially("ida be")
    expect(page.get_by_role("option", name="WGM/FM")).to_be_visible()
    steps.press("ArrowDown", "Enter")
    expect(page.get_by_role("link", name="Bergman, Ida")).to_be_visible()
    assert arbiter.section.tournament.player(2).titles == ("WGM", "FM")

    arbiter.play_round()
    page.goto(f"{PLAYERS}/2")
    steps.fill("Later title", "im")
    steps.fill("Later second title", "wgm")
    steps.click("Save for these rounds")
    expect(page.get_by_text("From round 2: 2410 · IM/WGM")).to_be_visible()
    assert arbiter.section.tournament.player(2).titles == ("WGM", "FM")
    axe(page)

    page.goto(f"{PLAYERS}/1")
    steps.fill("FIDE ID", "1001")
    steps.click("Save details")
    expect(page.get_by_text("the ID 1001 belongs to Berg, Ake (SWE, 1990)")).to_be_visible()
