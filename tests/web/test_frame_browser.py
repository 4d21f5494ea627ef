from playwright.sync_api import expect


def test_smoke(arbiter, client, page, steps, axe):
    assert client.get("/events/test-open/history").status_code == 200
    assert client.do("pair-round", round="x").status_code == 400
    assert client.get("/events/nope/history").status_code == 404
    page.goto("/events/test-open/history")
    steps.click("Pair")
    expect(page.locator("main")).to_contain_text("paired as a draft")
    page.screenshot(path="/tmp/shell/a.png")
    axe(page)
    steps.click("Undo")
    expect(page.locator("main")).to_contain_text("Undone")
