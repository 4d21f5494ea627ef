"""What the organiser has set, as the desk's pages and the public ones show it."""

from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from tests.web.client import words
from upfloat import Player

OPEN = "/events/test-open/1"
PUPILS = [Player(n, f"Pupil {n}", club="Oak" if n % 2 else "Elm") for n in range(1, 17)]


def change_the_round(page, steps, move, *names):
    for name in names:
        steps.check(name)
    steps.click(move)
    steps.click("Make the change")
    expect(page.locator("h1")).to_contain_text("Changed by hand")


def test_schoolmates_stay_apart_in_a_new_section_with_its_own_tables(folder, page, steps, client):
    arbiter = Arbiter(stored(folder, event(PUPILS, system="balanced", total_rounds=3)))
    page.goto(OPEN + "/players/apart")
    steps.check("Players from the same club or school")
    steps.click("Save choices")
    expect(page.locator("#messages")).to_contain_text("kept apart if possible")
    page.goto("/events/test-open/sections")
    steps.fill("Name of a new section", "Minor")
    steps.click("Add the section")
    expect(page.locator("#messages")).to_contain_text("Minor has been added")
    arbiter("move-players", to=2, players=tuple(range(9, 17)))

    page.goto("/events/test-open/2/round")
    steps.click("Pair round 1")
    expect(page.locator("#review")).to_contain_text("Players were kept apart")
    expect(page.locator("#review .notice")).to_have_count(0)
    expect(page.locator("#sheet tbody th")).to_have_text(["5", "6", "7", "8"])
    steps.click("Publish")
    expect(page.locator("#stamp")).to_contain_text("Published")
    expect(page.locator("h1")).not_to_contain_text("Changed by hand")

    page.goto("/events/test-open/2/settings#group-names")
    expect(page.get_by_label("First table")).to_have_value("")
    steps.click("Save settings")
    expect(page.locator("#messages")).to_contain_text("There was nothing to change")


def test_the_public_is_not_told_that_a_wish_was_a_change_by_hand(folder, hall):
    arbiter = Arbiter(stored(folder, event(PUPILS, system="balanced"), apart=("club",)))
    arbiter("set-hall", is_open=True)
    arbiter.start_round()
    assert arbiter.section.published[1].by_wish
    assert "not changed by hand" in words(hall.get("/events/test-open/1-round.html"))
    assert "by hand" not in words(hall.get("/events/test-open/projector")).lower()


def test_two_who_share_an_open_board_can_be_parted_from_the_keep_apart_page(arbiter, page, steps):
    arbiter.start_round()
    page.goto(OPEN + "/players/apart")
    steps.check("Player 1")
    steps.check("Player 5")
    steps.click("Keep them apart")
    expect(page.locator("#kept")).to_contain_text("already paired with each other in round 1")
    page.get_by_role("link", name="Change the boards of round 1").click()
    change_the_round(page, steps, "Swap them", "Player 5", "Player 2")
    page.goto(OPEN + "/players/apart")
    expect(page.locator("#kept .notice")).to_have_count(0)


def test_late_entries_in_the_last_round_are_seated_from_the_list(folder, page, steps):
    arbiter = Arbiter(stored(folder, event(4, total_rounds=1)))
    arbiter.start_round()
    arbiter("add-player", name="Zoe")
    page.goto(OPEN + "/players")
    page.locator("#add-name").fill("Yan")
    steps.click("Add player")
    expect(page.locator("#messages")).to_contain_text("The last round, round 1, is published")
    expect(page.locator("body")).not_to_contain_text("round 2")
    page.get_by_role("link", name="Add them to this round").click()
    change_the_round(page, steps, "Pair them together", "Zoe", "Yan")
    assert len(arbiter.section.tournament.round(1).games) == 3


def test_a_knockout_offers_only_what_works_and_warns_of_a_level_final(folder, page, steps):
    cup = Arbiter(stored(folder, event(2, system="knockout", total_rounds=None)))
    cup.play_round("--")
    page.goto(OPEN + "/round")
    expect(page.get_by_role("button", name="Withdraw: Player 1")).to_be_visible()
    expect(page.get_by_role("button", name="Absent")).to_have_count(0)
    steps.click("Finish after round 1")
    expect(page.locator("dialog")).to_contain_text("the knockout has no winner")
    assert not cup.section.is_finished


def test_a_system_without_colours_names_none_on_the_rounds_pages(folder, client):
    Arbiter(stored(folder, event(4, system="simple"))).start_round()
    for view in "boards", "names", "chosen?p=1":
        text = words(client.get(f"{OPEN}/round/1/{view}"))
        assert "Player 1" in text
        assert not {"White", "Black", "colours"} & set(text.split())


def test_the_page_and_the_api_refuse_a_knockout_correction_alike(folder, client):
    cup = Arbiter(stored(folder, event(4, system="knockout", total_rounds=None)))
    cup.play_round()
    cup.play_round()
    fields = {"round": 1, "white": 1, "black": 4, "result": "0-1"}
    action = {"action": "correct-result", **fields}
    by_api = client.post(
        "/api/events/test-open/actions",
        json={"revision": cup.file.state().revision, "do": action, "who": "A site"},
    )
    for answer in client.do("correct-result", **fields), by_api:
        assert (answer.status_code, "Unpair round 2 first" in words(answer)) == (422, True)
