"""Every screen can be read in light and dark, fits a phone, and shows where the keyboard is."""

import pytest
from playwright.sync_api import expect

from tests.web import screens
from tests.web.accessibility import Axe
from tests.web.browser import settle

OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
HAS_FOCUS_RING = """() => {
  const style = getComputedStyle(document.activeElement);
  return document.activeElement === document.body || style.outlineStyle !== "none";
}"""
GRAVE_FINDINGS = """async (options) => (await axe.run({...options, resultTypes: ["violations"]}))
  .violations.filter((rule) => ["serious", "critical"].includes(rule.impact))
  .map((rule) => `${rule.id}: ${rule.nodes[0].html.slice(0, 150)}`)"""


def faults(page, name, address):
    """All of axe's rules are run in light. Dark differs only in colours, so in contrast."""
    page.set_viewport_size(screens.DESKTOP)
    page.emulate_media(color_scheme="light")
    screens.visit(page, name, address)
    page.evaluate(Axe().axe_script)
    yield from page.evaluate(GRAVE_FINDINGS, {})
    page.emulate_media(color_scheme="dark")
    yield from page.evaluate(GRAVE_FINDINGS, {"runOnly": ["color-contrast"]})
    page.keyboard.press("Tab")
    if not page.evaluate(HAS_FOCUS_RING):
        yield "The focus is not shown."
    page.set_viewport_size(screens.PHONE)
    yield from page.evaluate(GRAVE_FINDINGS, {"runOnly": ["scrollable-region-focusable"]})
    if page.evaluate(OVERFLOW) > 0:
        yield "It is wider than a phone."


@pytest.fixture
def events(folder):
    screens.store_events(folder)


def test_every_screen_of_the_desk_is_accessible(server, page, events):
    found = screens.desk_screens(server, page)
    assert {"first-page", "quick", "open-1-standings", "open-1-settings"} <= found.keys()
    assert not [(name, fault) for name, url in found.items() for fault in faults(page, name, url)]


def test_every_screen_of_a_club_and_its_season_is_accessible(page, folder):
    found = screens.club_screens(folder)
    assert not [(name, fault) for name, url in found.items() for fault in faults(page, name, url)]


def test_every_public_screen_is_accessible(new_phone, folder, events):
    phone, found = new_phone(), screens.public_screens(folder)
    assert not [(name, fault) for name, url in found.items() for fault in faults(phone, name, url)]


def test_a_round_is_run_by_keyboard_alone(page, events):
    def tab_to(name):
        for _ in range(60):
            page.keyboard.press("Tab")
            assert page.evaluate(HAS_FOCUS_RING)
            if page.evaluate("document.activeElement.textContent.trim()") == name:
                page.keyboard.press("Enter")
                return settle(page)
        raise AssertionError(f"Tab does not reach {name}.")

    page.goto(f"/events/{screens.OPEN}/2/round")
    tab_to("Publish")
    expect(page.locator("#table-box")).to_be_focused()
    page.keyboard.type("\n1=01")
    expect(page.get_by_role("button", name="Pair round 3")).to_be_visible()
    tab_to("Standings")
    expect(page.locator("main")).to_contain_text("After round 2 of 4")
    tab_to("Crosstable")
    expect(page.locator(".played b")).to_have_count(16)
