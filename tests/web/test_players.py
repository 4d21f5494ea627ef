"""The pages of players and teams, and the check-in."""

import pytest
from playwright.sync_api import expect

from tests.desk.test_teams import ROSTERS
from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from tests.web.client import words
from upfloat import Player, TeamRules, Tournament

LIST = "/events/test-open/1/players"
DESK = f"{LIST}/check-in"
NAMES = ["Ann Lee", "Annette Leeds", "José Núñez", "Bo Wu", "Cy Fox", "<script>'; DROP"]


@pytest.fixture
def club(folder):
    players = [Player(number, name) for number, name in enumerate(NAMES, 1)]
    return Arbiter(stored(folder, event(players, total_rounds=3, system="club")))


@pytest.fixture
def league(folder):
    arbiter = Arbiter(stored(folder, Tournament([], team_rules=TeamRules(2), total_rounds=3)))
    arbiter("add-teams", text=ROSTERS)
    return arbiter


@pytest.mark.parametrize("system", ["dutch", "double-swiss", "round-robin", "knockout"])
def test_every_page_opens_at_every_stage(client, folder, system):
    rounds = 2 if system in ("dutch", "double-swiss") else None
    arbiter = Arbiter(stored(folder, event(5, system=system, total_rounds=rounds)))
    for step in lambda: None, arbiter.start_round, lambda: arbiter("withdraw", player=4):
        step()
        for path in "", "/1", "/4", "/apart", "/check-in", "/check-in/4", "/check-in/close":
            assert client.get(LIST + path).status_code == 200, path
    assert "has no opponent in round 1" in words(client.get(LIST))
    assert client.get(f"{LIST}/9").status_code == 404


def test_the_list_is_searched_and_names_stay_text(client, club):
    found = words(client.get(LIST, params={"q": "nunez"}))
    assert "3 José Núñez" in found
    assert "Ann" not in found
    for path in "", "/6", "/apart", "/check-in", "/check-in/6":
        assert "&lt;script&gt;&#39;; DROP" in client.get(LIST + path).text


def test_a_long_list_comes_in_parts(client, folder):
    stored(folder, event(501))
    assert "Player 501" not in words(client.get(LIST))
    assert "501 to 501 of 501 Previous" in words(client.get(LIST, params={"start": 9999}))


def test_an_emptied_field_is_cleared_and_one_left_out_is_kept(client, club):
    client.do("edit-player", player=1, rating=1500, club="Oaks", title="cm")
    client.do("edit-player", player=1, rating="", club="")
    assert club.section.tournament.player(1) == Player(1, "Ann Lee", title="CM")
    assert "at most 9999" in words(client.do("edit-player", player=1, rating=10450))


@pytest.mark.parametrize(
    ("typed", "said"), [("ann", "2 names match"), ("zed", "No name matches"), ("", "Type")]
)
def test_letters_that_do_not_fit_one_name_check_nobody_in(client, club, typed, said):
    assert said in words(client.send_form(DESK, q=typed, round=1))
    assert not club.section.checked_in


def test_the_pages_of_a_team_event(client, league):
    assert "Oaks" not in words(client.get(LIST, params={"q": "gus"}))
    assert "Reserve Cy 1300" in words(client.get(f"{LIST}/1"))
    assert '<option value="2">Elms</option>' in client.get(f"{LIST}/member/1").text
    client.do("add-teams", text="Team,Name,Rating\nAshes,Jo,1500")
    league.start_round()
    league("adjust-score", player=1, points="-1")
    for path in "", "/1", "/member/1", "/apart", "/check-in", "/check-in/1":
        assert client.get(LIST + path).status_code == 200, path


def test_typing_names_one_after_another_then_a_bye_and_keeping_apart(page, steps, axe, club):
    page.goto(LIST)
    page.get_by_label("Name", exact=True).focus()
    for name, rating in ("Di Roy", "1500"), ("Ed Kay", ""), ("Flo Ito", "10450"):
        page.keyboard.type(name)
        page.keyboard.press("Tab")
        page.keyboard.type(rating)
        steps.press("Enter")
    expect(page.locator(".problem")).to_contain_text("at most 9999")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Flo Ito")
    assert [it[1:3] for it in club.section.tournament.players[::7]] == [
        ("Di Roy", 1500),
        ("Ed Kay", None),
    ]
    axe(page)
    steps.fill("Find a player", "jose")
    page.keyboard.press("Enter")
    steps.click("Give the bye")
    expect(page.locator("#head")).to_contain_text("Half-point bye in round 1")
    axe(page)
    steps.click("Keep apart from…")
    page.keyboard.type("fox\n")
    expect(page.get_by_label("Cy Fox")).to_be_checked()
    steps.click("Keep them apart")
    expect(page.locator("#kept")).to_contain_text("José Núñez · Cy Fox")
    axe(page)


def test_two_desks_check_in_by_keys_and_by_rows_and_close(page, new_page, steps, axe, club):
    page.goto(DESK)
    door = new_page()
    door.goto(DESK)
    box = page.get_by_label("Type a few letters")
    page.keyboard.type("nun")
    steps.press("Enter")
    expect(page.locator(".message")).to_contain_text("José Núñez (3) is present for round 1.")
    expect(box).to_have_value("")
    page.keyboard.type("ann")
    expect(page.locator(".arrival")).to_have_count(2)
    steps.press("ArrowDown", "ArrowDown", "Enter")
    expect(box).to_be_focused()
    door.get_by_role("button", name="Bo Wu").click()
    expect(page.locator("li.here")).to_have_count(3)
    page.keyboard.type("Zoe Ng")
    steps.click("Add as a walk-in")
    steps.press("Enter")
    steps.click(page.locator("li", has_text="Cy Fox").get_by_role("button", name="Bye…"))
    steps.click("Give the bye")
    axe(page)
    steps.click("Close the check-in")
    page.get_by_label("Ann Lee").uncheck()
    steps.click("Remove")
    page.get_by_label("Ann Lee").check()
    steps.click("Absent this round")
    page.wait_for_url("**/round/1")
    after = club.section
    assert after.checked_in == dict.fromkeys((2, 3, 4, 7), 1)
    assert dict(after.tournament.round(1).byes) == {5: "half-point", 1: "zero-point"}
    assert [it.id for it in after.tournament.players] == [1, 2, 3, 4, 5, 7]


def test_a_roster_is_filled_and_ordered(page, steps, axe, league):
    page.goto(f"{LIST}/4")
    steps.fill(page.get_by_label("Name", exact=True), "Jo")
    steps.press("Enter")
    steps.click("Move Jo up")
    steps.press("Enter")
    assert league.section.tournament.team(4).players == (10, 8, 9)
    axe(page)
