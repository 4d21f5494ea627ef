from playwright.sync_api import expect

from tests.web.browser import Steps, settle
from tests.web.quick import on_boards
from upfloat.web.quick import EXAMPLE


def test_a_teacher_runs_a_round_on_a_phone_and_keeps_the_event(new_page, folder, axe):
    page = new_page(viewport={"width": 360, "height": 700}, color_scheme="dark")
    steps, results = Steps(page), page.get_by_label("Results so far")
    page.goto("/quick")
    steps.fill(page.get_by_label("Players", exact=True), "Zoë\nBen\nŁukasz\nDev\nEli")
    steps.click("Clear the results")
    assert on_boards(page) == ["Zoë", "Ben", "Łukasz", "Dev"]
    page.get_by_role("button", name="Start this round").dblclick()
    settle(page)
    page.evaluate("scrollTo(0, 450)")
    steps.click("0–1: Ben won")
    expect(page.get_by_label("Ben won")).to_be_focused()
    assert page.evaluate("new Promise(requestAnimationFrame).then(() => scrollY)") == 450
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    steps.click("1–0: Łukasz won")
    steps.click("Undo")
    steps.click("½: Łukasz and Dev drew")
    played = "Round 1\nZoë, Ben, 0-1\nŁukasz, Dev, draw\nEli, bye\n"
    expect(results).to_have_value(played)
    assert on_boards(page) == ["Ben", "Dev", "Eli", "Łukasz"]

    page.once("dialog", lambda dialog: dialog.dismiss())
    steps.click("Start again")
    page.reload()
    expect(results).to_have_value(played)
    expect(page.locator("#coming h2")).to_have_text("Round 2")
    assert not folder.names()
    page.get_by_role("button", name="Save as an event").click()
    page.wait_for_url("**/events/**")
    event = folder.open(*folder.names()).state().event.sections[0].tournament
    scores = {event.player(player).name: points for player, points in event.scores().items()}
    assert scores == {"Zoë": 0, "Ben": 1, "Łukasz": 0.5, "Dev": 0.5, "Eli": 1}


def test_errors_late_answers_and_a_lost_server_leave_the_text_alone(page, steps):
    page.goto("/quick")
    results = page.get_by_label("Results so far")
    steps.fill(results, "Ana, Ben, 1-0\nCara, Dve, draw\nEli, Fay, 0-1")
    expect(page.locator("#keep")).to_be_disabled()
    expect(results).to_have_attribute("aria-invalid", "true")
    steps.click("Results, line 2")
    page.keyboard.insert_text("Cara, Dev, draw")
    settle(page)
    expect(results).to_have_value("Ana, Ben, 1-0\nCara, Dev, draw\nEli, Fay, 0-1")

    held = []
    page.route("**/quick", lambda route: held.append(route))
    with page.expect_request("**/quick"):
        results.fill("Ana, Nobody, 1-0")
    results.fill("")
    page.get_by_role("button", name="Start this round").click()
    expect(results).to_have_value("")
    with page.expect_request("**/quick"):
        held[0].continue_()
    expect(page.locator("#answer[aria-busy]")).not_to_contain_text("Nobody")
    held[1].abort()
    expect(page.get_by_text("Upfloat did not answer")).to_be_visible()
    page.unroute("**/quick")
    steps.click("Try again")
    assert on_boards(page) == EXAMPLE["players"].split()


def test_copy_download_and_print(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/quick")
    page.click("#coming-copy")
    expect(page.locator("#coming-copy")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("Round 3: simple Swiss system")
    with page.expect_download() as download:
        page.click("#standings-download")
    assert download.value.suggested_filename == "standings.csv"
    assert download.value.path().read_text("utf-8-sig").split("\n")[1].startswith("1,6,Fay,")
    page.evaluate("window.print = () => {}; 0")
    page.click("#coming-print")
    page.emulate_media(media="print")
    expect(page.locator("#coming")).to_be_visible()
    expect(page.locator("#standings")).to_be_hidden()
    expect(page.locator("#typed")).to_be_hidden()
