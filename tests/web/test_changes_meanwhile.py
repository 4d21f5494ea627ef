"""The pages hold up when something changes under them."""

import warnings
from types import SimpleNamespace

import jinja2
from playwright.sync_api import expect

from upfloat.web import render
from upfloat.web.app import create_app
from upfloat.web.flash_messages import FlashMessage, FlashStore

SECTION = "/events/test-open/1"


def test_undoing_an_entry_takes_the_draft_that_names_the_player(arbiter, client):
    added = arbiter("add-player", name="Late").entry
    arbiter("pair-round", round=1)
    undone = arbiter.file.undo(added.revision, who="Arbiter").entry
    assert arbiter.section.draft is None
    for url in f"{SECTION}/round", "/api/events/test-open", "/events/test-open/history":
        assert client.get(url).status_code == 200
    for entry in range(2, undone.revision + 1):
        assert client.get(f"/events/test-open/history/{entry}").status_code == 200
    arbiter.file.undo(undone.revision, who="Arbiter")
    assert 9 in arbiter.section.draft.named


def test_a_page_may_have_its_own_value_called_waiting(monkeypatch):
    own = jinja2.DictLoader({"macros.html": "", "own.html": "{{ waiting }}"})
    monkeypatch.setattr(render, "TEMPLATES", render.TEMPLATES.overlay(loader=own))
    desk = SimpleNamespace(flashes=FlashStore())
    desk.flashes.put("token", FlashMessage("Saved."))
    request = SimpleNamespace(
        method="GET", is_htmx=False, token="token", desk=desk, event_context=None
    )
    assert render.page(request, "own.html", waiting=3).content == "3"


def test_the_app_uses_nothing_that_is_deprecated(folder):
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always")
        create_app(folder)
    assert [str(it.message) for it in raised] == []


def test_typed_text_overwrites_a_change_only_after_a_warning(arbiter, page, steps):
    page.goto(f"{SECTION}/players/1")
    steps.fill(page.get_by_label("Name", exact=True), "Mine")
    arbiter("edit-player", player=1, name="Theirs")
    page.evaluate("Upfloat.pulse()")
    expect(page.locator("h1")).to_contain_text("Theirs")
    steps.click("Save details")
    expect(page.get_by_role("alert")).to_be_visible()
    assert arbiter.section.tournament.player(1).name == "Theirs"
    steps.click("Save details")
    expect(page.locator("h1")).to_contain_text("Mine")


def test_every_tab_fits_a_phone(arbiter, new_page):
    page = new_page(viewport={"width": 375, "height": 700})
    page.goto("/events/test-open/history")
    boxes = [tab.bounding_box() for tab in page.locator(".tabs a").all()]
    assert max(box["x"] + box["width"] for box in boxes) <= 375 - 8
    assert page.locator(".tabs").evaluate("it => it.scrollWidth <= it.clientWidth")
