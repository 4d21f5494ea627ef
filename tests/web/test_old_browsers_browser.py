"""Browsers that lack the newest interfaces, imitated in a real one."""

from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event

ROUND = "/events/test-open/1/round"
SAFARI_15 = "delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit;"


def without_style_feature(page, feature):
    def misspell(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace(feature, "unknown("))

    page.route("**/*.css*", misspell)


def test_results_are_entered_and_corrected_as_in_safari_15(arbiter, page, steps):
    arbiter.start_round()
    page.add_init_script(SAFARI_15)
    without_style_feature(page, "color-mix(")
    page.goto(ROUND)
    page.keyboard.type("1\n1")
    expect(page.locator("#table-1 .state")).to_have_text("Saved")
    steps.press("1", "Enter", "0")
    steps.click("Confirm")
    assert arbiter.section.tournament.round(1).games[0].result == "0-1"
    expect(page.locator("#undo-result")).to_have_css("border-top-style", "solid")
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.get_by_text("This browser is too old")).to_be_hidden()


def test_a_browser_that_is_too_old_is_told_so(page):
    without_style_feature(page, "has(")
    page.goto("/")
    expect(page.get_by_text("This browser is too old")).to_be_visible()


def test_a_round_robin_is_chosen_instead_as_in_safari_15(folder, page, steps):
    arbiter = Arbiter(stored(folder, event(4, total_rounds=5)))
    page.add_init_script(SAFARI_15)
    page.goto("/events/test-open/1/settings")
    page.locator("[data-choose-system]").dispatch_event("click")
    steps.press()
    assert arbiter.section.tournament.system == "round-robin"
