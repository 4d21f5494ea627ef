"""Every screen can be read in light and dark, fits a phone, and shows where the keyboard is."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.web import screens
from tests.web.browser import settle

OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
HAS_FOCUS_RING = """() => {
  const style = getComputedStyle(document.activeElement);
  return document.activeElement === document.body || style.outlineStyle !== "none";
}"""
GRAVE_FINDINGS = """async (options) => (await axe.run({...options, resultTypes: ["violations"]}))
  .violations.filter((rule) => ["serious", "critical"].includes(rule.impact))
  .map((rule) => `${rule.id}: ${rule.nodes[0].html.slice(0, 150)}`)"""


def faults(page, address):
    """All of axe's rules are run in light. Dark differs only in colours, so in contrast."""
    page.set_viewport_size(screens.DESKTOP)
    page.emulate_media(color_scheme="light")
    assert page.goto(address).ok, address
    settle(page)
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


@pytest.fixture(autouse=True)
def _events(folder):
    screens.store_events(folder)


def test_every_screen_of_the_desk_is_accessible(server, page):
    found = screens.desk_screens(server, page)
    assert {"first-page", "quick", "open-1-standings", "open-1-settings"} <= found.keys()
    assert not [(name, fault) for name, url in found.items() for fault in faults(page, url)]


def test_every_public_screen_is_accessible(new_phone):
    phone, found = new_phone(), screens.PUBLIC
    assert not [(name, fault) for name, url in found.items() for fault in faults(phone, url)]
