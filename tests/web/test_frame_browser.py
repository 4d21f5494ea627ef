"""The frame in a real browser, on the history page."""

from playwright.sync_api import expect

HISTORY = "/events/test-open/history"


def test_the_history_follows_the_event_and_undoes(arbiter, page, steps, axe):
    game = arbiter.start_round().games[0]
    page.goto(HISTORY)
    steps.click(page.locator("#entry-2"))
    expect(page.locator("main")).to_contain_text("Draft of the next round")
    arbiter.enter(game, "1-0")
    arbiter.enter(game, "0-1")
    expect(page.locator("#banners")).to_contain_text("two different results", timeout=15_000)
    page.locator("#undo-5").dblclick()
    expect(page.locator("#banners")).to_have_text("")
    assert arbiter.file.state().revision == 6
    expect(page.locator("#undo-5")).to_be_focused()
    expect(page.locator("main")).to_contain_text("Draft of the next round")
    steps.click(page.locator("#undo-3"))
    expect(page.get_by_role("alert")).to_contain_text("changed this again later")
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        axe(page)


def test_a_form_outlives_a_stopped_server(arbiter, server, page, steps):
    page.goto(HISTORY)
    steps.click("Your name")
    steps.fill(page.get_by_role("textbox"), "Zoë")
    server.stop()
    steps.click("Save")
    expect(page.get_by_role("alert")).to_contain_text("may not have been saved")
    expect(page.locator("#offline")).to_be_visible()
    server.start()
    steps.click("Save")
    expect(page.locator("#who")).to_have_text("Zoë")
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.get_by_role("dialog")).to_be_hidden()
