"""The projector's screen, its controls, and the desk beside it."""

import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat import Player

PROJECTOR = "/events/test-open/projector"
CUT_CELLS = """() => [...document.querySelectorAll("#screen td, #screen td *")]
  .filter((cell) => cell.scrollWidth > cell.clientWidth + 1
    || cell.scrollHeight > cell.clientHeight + 2)
  .map((cell) => cell.textContent)"""


@pytest.mark.parametrize("view", ["names", "boards", "standings"])
def test_long_names_and_namesakes_are_shown_to_their_ends(folder, page, view):
    long_name = "Maria Fernanda de los Santos Rodriguez y Fernandez"
    players = [Player(number, f"Player {number}") for number in range(1, 37)]
    players += [Player(37, f"{long_name} Alonso"), Player(38, f"{long_name} Blanco")]
    players += [
        Player(39, long_name, club="St Mary’s North"),
        Player(40, long_name, club="St Mary’s South"),
    ]
    Arbiter(stored(folder, event(players))).start_round()
    page.goto(f"{PROJECTOR}?show={view}")
    page.keyboard.press("p")
    shown = ""
    for _ in range(int((page.locator("#count").inner_text() or "1").split()[-1])):
        assert page.evaluate(CUT_CELLS) == []
        shown += page.locator("#screen").inner_text()
        page.keyboard.press("ArrowRight")
    assert all(ending in shown for ending in ("Alonso", "Blanco", "North)", "South)"))


def test_the_controls_cover_no_row_and_leave_full_screen_on(folder, page):
    Arbiter(stored(folder, event(120))).start_round()
    page.clock.install()
    page.goto(PROJECTOR)
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function("() => document.fullscreenElement")
    page.get_by_role("button", name="Pause").click()
    page.keyboard.press("ArrowRight")
    controls = page.locator("#controls").bounding_box()
    first_row = page.locator("#screen tbody tr").first.bounding_box()
    assert controls["y"] + controls["height"] <= first_row["y"]
    page.clock.run_for(5000)
    expect(page.locator("#controls")).to_have_css("opacity", "0")
    expect(page.get_by_text("Paused")).to_be_visible()
    page.get_by_role("link", name="By table").click()
    expect(page.locator("#screen th").first).to_have_text("Table")
    assert page.url.endswith("?show=boards")
    assert page.evaluate("document.fullscreenElement !== null")


def test_six_projector_windows_leave_the_desk_a_connection(arbiter, page):
    windows = [page.context.new_page() for _ in range(6)]
    for window in windows:
        window.goto(PROJECTOR)
    arbiter.start_round()
    for window in windows:
        expect(window.locator("#heading")).to_have_text("Round 1 of 3", timeout=20_000)
    assert page.goto("/events/test-open/history").status == 200


def test_without_a_wake_lock_a_live_video_keeps_the_screen_on(arbiter, new_phone):
    arbiter("set-hall", is_open=True)
    screen = new_phone()
    screen.add_init_script("delete Navigator.prototype.wakeLock")  # as on plain HTTP
    screen.goto(PROJECTOR)
    is_playing = """() => {
      const video = document.querySelector("video");
      return video?.srcObject.active && video.videoWidth > 0 && !video.paused;
    }"""
    screen.wait_for_function(is_playing)
    expect(screen.locator("video")).to_be_in_viewport(ratio=1)
