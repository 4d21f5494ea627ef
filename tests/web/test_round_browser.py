"""The round's pages in a browser."""

from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event, shown

ROUND = "/events/test-open/1/round"


def test_a_draft_is_reviewed_changed_by_keyboard_and_published(folder, page, steps, axe):
    arbiter = Arbiter(stored(folder, event(7, "1 1-0 4, 5 1-0 2, 3 1-0 6, 7 H")))
    page.goto(ROUND)
    steps.click("Pair round 2")
    expect(page.locator("#marks")).to_contain_text("Both should get Black")
    assert shown(arbiter.section.draft.pairing) == "3-1 7-5 2-4 bye 6"

    page.locator("#find").focus()
    steps.press("1", "Enter", "2", "Enter")
    expect(page.locator("#why")).to_contain_text("Suppose Player 1 (1) and Player 2 (2) met")
    axe(page)
    steps.press("Tab", "Tab")
    expect(page.get_by_role("button", name="Swap them")).to_be_focused()
    steps.press("Enter")
    expect(page.locator("dialog")).to_contain_text("played each other in round 1")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    steps.press("Enter")
    assert not arbiter.section.draft.by_hand

    steps.press("Escape", "2", "Enter", "6", "Enter")
    expect(page.locator("#chosen h3")).to_have_text("Player 2 (2) and Player 6 (6)")
    steps.press("Tab", "Tab", "Enter")
    expect(page.get_by_text("This differs from the automatic pairing")).to_be_visible()
    expect(page.locator("#find")).to_be_focused()
    expect(page.locator("#sheet :checked")).to_have_count(0)
    steps.fill("Reason for the change", "Player 2 has to leave early.")
    steps.click("Publish")
    expect(page.locator("#stamp")).to_contain_text("Player 2 has to leave early.")


def test_the_next_step_appears_with_the_last_result(arbiter, page, steps):
    games = arbiter.start_round().games
    page.goto(ROUND)
    expect(page.get_by_role("button", name="Pair round 2")).to_have_count(0)
    for game in games:
        arbiter.enter(game, "1-0")
    steps.click("Pair round 2")
    steps.click("Publish")
    assert arbiter.section.tournament.rounds_paired == 2


def test_a_published_round_is_changed_taken_back_and_restored(arbiter, page, steps):
    arbiter.enter(arbiter.start_round().games[3], "1-0")
    page.goto(ROUND + "/1/boards")
    steps.check("Player 5")
    steps.check("Player 2")
    steps.click("Swap them")
    steps.click("Make the change")
    expect(page.locator("h1")).to_contain_text("Changed by hand")
    changed = arbiter.section
    assert changed.tournament.round(1).games[0][:2] == (1, 2)
    steps.click("Unpair round")
    expect(page.locator("dialog")).to_contain_text("1 result is removed with it")
    steps.click("Unpair")
    expect(page.get_by_role("button", name="Pair round 1")).to_be_visible()
    steps.click("Undo")
    expect(page.locator("#stamp")).to_be_visible()
    assert arbiter.section == changed


def test_a_name_is_found_as_on_the_other_pages(arbiter, page, steps):
    arbiter("edit-player", player=3, name="Łukasz O’Sørensen")
    arbiter("pair-round", round=1)
    page.goto(ROUND)
    page.locator("#find").fill("osorensen, lukasz")
    steps.press("Enter")
    expect(page.locator("#chosen h3")).to_contain_text("Sørensen")
